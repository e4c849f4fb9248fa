//! A short text as one number, which compares without a loop.

use super::lanes::{WIDTH, first_bytes, padded};

/// Fewer than [`WIDTH`] bytes, then NULs, then their count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Short(pub u128);

impl Short {
    /// The first `length` bytes of `text`, if they are few enough. It is quickest if more bytes follow them.
    #[inline(always)]
    pub const fn new(text: &[u8], length: usize) -> Option<Self> {
        if length >= WIDTH {
            return None;
        }
        Some(Self(u128::from_le_bytes(padded(text)) & first_bytes(length) | (length as u128) << (8 * (WIDTH - 1))))
    }

    #[inline(always)]
    pub(super) fn chunk_and_length(self) -> ([u8; WIDTH], usize) {
        let chunk = self.0.to_le_bytes();
        (chunk, usize::from(chunk[WIDTH - 1]) % WIDTH)
    }
}
