//! Sixteen bytes at once.

use std::ops::{BitOr, Sub};

use wide::i8x16;

pub const WIDTH: usize = 16;

/// The first [`WIDTH`] bytes, with NULs where there are fewer.
#[inline(always)]
pub const fn padded(bytes: &[u8]) -> [u8; WIDTH] {
    if let Some(chunk) = bytes.first_chunk() {
        return *chunk;
    }
    let mut chunk = [0; WIDTH];
    chunk.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
    chunk
}

/// The mask that keeps the first `count` bytes of a little-endian chunk.
#[inline(always)]
pub const fn first_bytes(count: usize) -> u128 {
    const MASKS: [u128; WIDTH + 1] = {
        let (mut masks, mut count) = ([u128::MAX; WIDTH + 1], 0);
        while count < WIDTH {
            masks[count] = (1 << (8 * count)) - 1;
            count += 1;
        }
        masks
    };
    MASKS[count]
}

#[derive(Clone, Copy)]
pub struct Lanes(i8x16);

/// The bytes that passed a test.
#[derive(Clone, Copy)]
pub struct Passed(i8x16);

impl Lanes {
    #[inline(always)]
    pub fn new(bytes: &[u8; WIDTH]) -> Self {
        Self(i8x16::from_array(bytes.map(u8::cast_signed)))
    }

    /// Moves the range to the top of the signed bytes, where one comparison finds it.
    #[inline(always)]
    pub fn between(self, low: u8, high: u8) -> Passed {
        let moved = self.0 + i8x16::splat(i8::MAX - high.cast_signed());
        Passed(moved.simd_gt(i8x16::splat(i8::MAX - 1 - (high - low).cast_signed())))
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> Passed {
        Passed(self.0.simd_eq(i8x16::splat(byte.cast_signed())))
    }
}

impl Passed {
    /// One bit for each byte, the first byte in the lowest bit.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.to_bitmask()
    }
}

impl BitOr for Passed {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Passed {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
