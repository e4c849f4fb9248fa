//! A Bloom filter of hashes that is small enough to stay in the processor's cache.
//!
//! Every pair of neighbouring words may start a phrase, and few do. Asking the table of phrases about each would take a
//! trip to memory for every word of a scan.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// The top bits of a hash choose one of this many blocks.
const BLOCKS: usize = 1 << 12;

/// Eight bytes for each block.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Filter(#[serde(borrow)] Cow<'static, [u8]>);

impl Filter {
    /// Only the top 24 bits of each hash count.
    pub(super) fn new(hashes: impl Iterator<Item = u64>) -> Self {
        let mut blocks = vec![0_u64; BLOCKS];
        for (block, bits) in hashes.map(block_and_bits) {
            blocks[block] |= bits;
        }
        Self(blocks.into_iter().flat_map(u64::to_le_bytes).collect())
    }

    #[inline(always)]
    pub(super) fn open(&self) -> Bits<'_> {
        Bits(self.0.as_chunks().0.try_into().expect("a filter has one size"))
    }
}

/// A view of a [`Filter`].
#[derive(Clone, Copy)]
pub(super) struct Bits<'f>(&'f [[u8; 8]; BLOCKS]);

impl Bits<'_> {
    /// True of every hash that it was made of, and of a few percent of the others.
    #[inline(always)]
    pub(super) fn may_hold(self, hash: u64) -> bool {
        let (block, bits) = block_and_bits(hash);
        u64::from_le_bytes(self.0[block]) & bits == bits
    }
}

#[inline(always)]
fn block_and_bits(hash: u64) -> (usize, u64) {
    ((hash >> 52) as usize, 1 << (hash >> 46 & 63) | 1 << (hash >> 40 & 63))
}
