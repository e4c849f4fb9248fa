//! From the key of a feature to its weight. The table is used where it lies in the program, so starting up builds nothing.
//!
//! The top of a key picks a bucket of four entries, each with two more bytes of a key and a weight. A look-up adds up the
//! weights of the entries whose bytes agree: it takes no branch, and gives 0 for a feature that has no weight.

use serde::{Deserialize, Serialize};
use wide::{bytemuck, i32x4};

/// A weight of 1.0 as it is stored.
#[cfg(feature = "train")]
pub const ONE: f32 = 1024.0;

const _: () = assert!(cfg!(target_endian = "little"), "the entries are read as they are stored");

const ENTRY: usize = 4;
const BUCKET: usize = 4 * ENTRY;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Table<'a>(&'a [u8]);

impl<'a> Table<'a> {
    #[inline(always)]
    pub fn weight(&self, key: u64) -> i32 {
        let buckets = self.0.as_chunks::<BUCKET>().0;
        let entries: i32x4 = bytemuck::cast(buckets[bucket(key, buckets.len())]);
        let agree = (entries & i32x4::splat(0xffff)).simd_eq(i32x4::splat(u16::from_le_bytes(check(key)).into()));
        (agree & (entries >> 16_u32)).reduce_add()
    }

    /// A table of these weights, written to `store`. The rare weight whose bucket is full is left out, so the most
    /// important come first.
    #[cfg(feature = "train")]
    pub fn new(weights: &[(u64, f32)], store: &'a mut Vec<u8>) -> Self {
        let mut buckets = vec![[0; BUCKET]; weights.len() * 2 / 5 + 1];
        for &(key, weight) in weights {
            let position = bucket(key, buckets.len());
            if let Some(free) = buckets[position].as_chunks_mut().0.iter_mut().find(|entry| **entry == [0; ENTRY]) {
                let ([a, b], [low, high]) = (check(key), ((weight * ONE).round() as i16).to_le_bytes());
                *free = [a, b, low, high];
            }
        }
        *store = buckets.into_flattened();
        Self(store)
    }
}

#[inline(always)]
fn bucket(key: u64, buckets: usize) -> usize {
    (((key >> 32) * buckets as u64) >> 32) as usize
}

#[inline(always)]
fn check(key: u64) -> [u8; 2] {
    ((key >> 8) as u16).to_le_bytes()
}
