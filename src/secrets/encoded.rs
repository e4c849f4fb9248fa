//! What a text says under base64, hex or percent-encoding.
//!
//! Every argument of every call comes through here, so ordinary text is skipped in strides, and of decoded bytes only
//! the stretches that are text are handed on. The scanner's decoder looks for words in short fields instead.

use std::ops::Range;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

/// A byte that is no part of the encoding.
const OUTSIDE: u8 = 0;
/// A byte that may stand between digits, such as a line end.
const FILLER: u8 = 1;

/// Bytes of a long run that are decoded at a time, so that memory does not grow with it.
pub(super) const WINDOW: usize = 128 << 10;
/// What one window shares with the next: more than any pattern needs to see, under every layer of encoding.
const OVERLAP: usize = 8 << 10;

struct Encoding {
    /// For each byte: its usual spelling as a digit, [`FILLER`] or [`OUTSIDE`].
    digits: [u8; 256],
    /// Digits that decode together. Text glued to the front shifts the groups, so each offset is tried.
    group: usize,
    /// The digit for zero bits.
    zero: u8,
    /// Digits in the shortest secret.
    shortest: usize,
    decode: fn(&[u8]) -> Option<Vec<u8>>,
}

const fn table(digits: &[u8], fillers: &[u8]) -> [u8; 256] {
    let (mut table, mut index) = ([OUTSIDE; 256], 0);
    while index < digits.len() + fillers.len() {
        match index.checked_sub(digits.len()) {
            Some(filler) => table[fillers[filler] as usize] = FILLER,
            None => table[digits[index] as usize] = digits[index],
        }
        index += 1;
    }
    table
}

static ENCODINGS: [Encoding; 2] = [
    Encoding {
        digits: {
            let mut digits = table(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", b"\r\n");
            (digits[b'-' as usize], digits[b'_' as usize]) = (b'+', b'/');
            digits
        },
        group: 4,
        zero: b'A',
        shortest: 26,
        decode: |digits| STANDARD_NO_PAD.decode(digits).ok(),
    },
    Encoding {
        digits: table(b"0123456789abcdefABCDEF", b"\r\n :"),
        group: 2,
        zero: b'0',
        shortest: 40,
        decode: |digits| {
            // Without a branch for each digit, this is several times as fast as the hex crate.
            let value = |digit: u8| (digit & 15) + 9 * (digit >> 6);
            Some(digits.as_chunks().0.iter().map(|&[high, low]| value(high) << 4 | value(low)).collect())
        },
    },
];

/// Calls `read` with the span of each encoded stretch of `text`, and the text that it may stand for.
pub(super) fn each_reading(text: &[u8], read: &mut dyn FnMut(Range<usize>, &[u8])) {
    for encoding in &ENCODINGS {
        for span in encoding.runs(text) {
            for start in span.clone().step_by(WINDOW) {
                let window = &text[start..span.end.min(start + WINDOW + OVERLAP)];
                encoding.each_decoding(window, &mut |stretch| read(span.clone(), stretch));
            }
        }
    }
    let mut done = 0;
    for at in memchr::memchr_iter(b'%', text) {
        if at >= done && text.get(at + 1..at + 3).is_some_and(|pair| pair.iter().all(u8::is_ascii_hexdigit)) {
            let start = text[..at].iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1);
            done = text[at..].iter().position(u8::is_ascii_whitespace).map_or(text.len(), |space| at + space);
            read(start..done, &percent_encoding::percent_decode(&text[start..done]).collect::<Vec<_>>());
        }
    }
}

impl Encoding {
    fn each_decoding(&self, run: &[u8], read: &mut dyn FnMut(&[u8])) {
        let mut digits = Vec::with_capacity(run.len() + self.group);
        digits.extend(run.iter().map(|&byte| self.digits[byte as usize]));
        if memchr::memchr(FILLER, &digits).is_some() {
            digits.retain(|&digit| digit != FILLER);
        }
        let length = digits.len();
        digits.resize(length + self.group, self.zero);
        for offset in (0..self.group).filter(|_| length >= self.shortest) {
            let whole_groups = &digits[offset..offset + (length - offset).next_multiple_of(self.group)];
            text_stretches(&(self.decode)(whole_groups).unwrap_or_default()).for_each(&mut *read);
        }
    }

    fn runs<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        let is_outside = |byte: &u8| self.digits[*byte as usize] == OUTSIDE;
        let mut start = 0;
        std::iter::from_fn(move || {
            // A run fills a whole window, so the last foreign byte of one rules out all before it.
            while let Some(foreign) = text.get(start..start + self.shortest)?.iter().rposition(is_outside) {
                start += foreign + 1;
            }
            let end = text[start..].iter().position(is_outside).map_or(text.len(), |length| start + length);
            Some(std::mem::replace(&mut start, end)..end)
        })
    }
}

/// The stretches of printable ASCII that are long enough to fill an aligned word.
fn text_stretches(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_text = |byte: &u8| matches!(byte, b' '..=b'~' | b'\t' | b'\n' | b'\r');
    let mut done = 0;
    std::iter::from_fn(move || {
        let words = bytes[done..].as_chunks::<8>().0;
        let inside = done + 8 * words.iter().position(|word| word.is_ascii() && word.iter().all(is_text))?;
        let start = bytes[..inside].iter().rposition(|byte| !is_text(byte)).map_or(0, |at| at + 1);
        done = bytes[inside..].iter().position(|byte| !is_text(byte)).map_or(bytes.len(), |length| inside + length);
        Some(&bytes[start..done])
    })
}
