//! Sixteen bytes at once. Each test gives one bit for each byte, the first byte in the lowest bit.

use wide::u8x16;

pub const WIDTH: usize = 16;

#[derive(Clone, Copy)]
pub struct Lanes(u8x16);

impl Lanes {
    #[inline(always)]
    pub fn new(bytes: &[u8; WIDTH]) -> Self {
        Self(u8x16::from_array(*bytes))
    }

    #[inline(always)]
    pub fn between(self, low: u8, high: u8) -> u32 {
        let above_low = self.0 - u8x16::splat(low);
        above_low.min(u8x16::splat(high - low)).simd_eq(above_low).to_bitmask()
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> u32 {
        self.0.simd_eq(u8x16::splat(byte)).to_bitmask()
    }
}
