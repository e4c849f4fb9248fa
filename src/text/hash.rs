//! The hashes by which words, phrases and names are compared.
//!
//! The classifier's weights are stored by the hashes of words, so a change to those needs a new training.

use super::{
    chars::is_word_byte,
    lanes::{WIDTH, first_bytes, padded},
};

/// Sets the bit that makes a letter small, in every byte.
const SMALL: u64 = u64::from_le_bytes([0x20; 8]);

/// As `hex::encode`, but quicker, for the digests that are made of every pin and finding.
pub fn to_hex(digest: &[u8]) -> String {
    let mut digits = vec![0; 2 * digest.len()];
    hex::encode_to_slice(digest, &mut digits).expect("there are two digits for a byte");
    String::from_utf8(digits).expect("digits are ASCII")
}

/// Extends a phrase's hash by its next token.
#[inline(always)]
pub const fn mix(hash: u64, next: u64) -> u64 {
    hash.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(next)
}

/// The hash of an ASCII punctuation mark.
#[inline(always)]
pub const fn hash_mark(byte: u8) -> u64 {
    (byte as u64 + 1).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// Extends a word's hash by the first `length` bytes of a chunk in lower case.
#[inline(always)]
const fn mix_chunk(hash: u64, [low, high]: [u64; 2], length: usize) -> u64 {
    // Each constant has a byte that UTF-8 lacks, so no word makes a factor 0.
    let [low_mask, high_mask] = halves(&first_bytes(length).to_le_bytes());
    let (left, right) = (hash ^ (low & low_mask) ^ 0xa076_1df8_78bd_642f, (high & high_mask) ^ 0xe703_7ed1_a0fb_28db);
    let product = left as u128 * right as u128;
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
const fn halves(chunk: &[u8; WIDTH]) -> [u64; 2] {
    let bytes = u128::from_le_bytes(*chunk);
    [bytes as u64, (bytes >> 64) as u64]
}

/// [`hash_word`] of the first `length` bytes of `chunk`, which are ASCII letters and digits.
#[inline(always)]
pub const fn hash_plain(chunk: &[u8; WIDTH], length: usize) -> u64 {
    let [low, high] = halves(chunk);
    mix_chunk(0, [low | SMALL, high | SMALL], length)
}

/// The hash of the word that is the first `length` bytes of `text`, whatever the case of its ASCII letters.
#[inline(always)]
pub fn hash_word(text: &[u8], length: usize) -> u64 {
    let (mut hash, mut start) = (0, 0);
    while start < length {
        let chunk = padded(&text[start..]);
        hash = mix_chunk(hash, halves(&chunk).map(|half| half | (!half >> 2 & SMALL)), WIDTH.min(length - start));
        start += WIDTH;
    }
    hash
}

/// One hash for `send_email`, `send-email` and `sendEmail`.
pub fn hash_name(name: &str) -> u64 {
    /// The factor and the addend of each byte. Those of a separator leave the hash as it is.
    const STEPS: [[u64; 2]; 256] = {
        let (mut steps, mut byte) = ([[1, 0]; 256], 0);
        while byte < 256 {
            if is_word_byte(byte as u8) {
                let letter = hash_plain(&[byte as u8; WIDTH], 1);
                steps[byte] = [letter.rotate_left(32) | 1, letter];
            }
            byte += 1;
        }
        steps
    };
    name.bytes()
        .map(|byte| &STEPS[usize::from(byte)])
        .fold(0, |hash, &[factor, addend]| hash.wrapping_mul(factor).wrapping_add(addend))
}
