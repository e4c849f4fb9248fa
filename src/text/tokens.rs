//! Folded text to sentences of hashed words and punctuation marks.

use std::ops::Range;

use super::fold::{Folded, is_spaceless};

/// A sentence longer than this is matched in windows, so that time stays linear without full stops.
pub const WINDOW: usize = 126;
/// Tokens that two windows share, so that no match falls between them.
const OVERLAP: usize = 40;
/// White space that pushes what follows out of a reviewer's sight. A line end counts for eight.
const PADDING_WIDTH: usize = 96;

/// A word, a character of a script without spaces, or a punctuation mark.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// The same for any case of the same word.
    pub hash: u64,
    pub start: u32,
    pub end: u32,
    /// What it counts for in a gap: 2 for a word, 1 for a character, 0 for a mark.
    pub width: u8,
    pub flags: u8,
}

impl Token {
    /// What the token adds to the hash of a phrase that it continues: `private.key` is not `private key`.
    #[inline]
    pub fn link(&self) -> u64 {
        self.hash ^ u64::from(self.flags & AFTER_DOT)
    }
}

/// The token follows an opening quote or backtick.
pub const QUOTED: u8 = 1;
/// `_` ties the word to the one before.
pub const UNDERSCORED: u8 = 2;
/// `-` ties the word to the one before.
pub const HYPHENATED: u8 = 4;
/// The word has a digit.
pub const DIGITS: u8 = 8;
/// The word has a capital after its first letter, and a small letter.
pub const CAMEL: u8 = 16;
/// `@` ties the word to the one before.
pub const AFTER_AT: u8 = 32;
/// `.` ties the word to the one before. That dot is no token, so `.env` is not in `process.env`.
pub const AFTER_DOT: u8 = 64;

/// The hash of `@`, which in a pack's `@delete` stands for a tool that has the word in its name.
pub const NAMED: u64 = mix(0, b'@' as u64);
/// The hash of "tool", which shows that the word before it is a name.
pub const TOOL: u64 = mix(0, u32::from_le_bytes(*b"tool") as u64);

/// Cues that a text needs a closer look.
#[derive(Clone, Debug, Default)]
pub struct Cues {
    /// A word is long enough to be part of an encoded run.
    pub long_word: bool,
    /// Many words in a row have one short length, as spaced-out letters and lists of bytes do.
    pub even_words: bool,
    /// Where text goes on after a long blank, or a long row of dots or other marks.
    pub padding: Option<Range<usize>>,
}

/// Splits a folded text.
pub struct Sentences<'t> {
    text: &'t str,
    length: usize,
    at: usize,
    /// The last sentence was cut at [`WINDOW`].
    is_cut: bool,
    /// The length of the last word, and how many in a row had it.
    even: (usize, usize),
    pub cues: Cues,
}

impl<'t> Sentences<'t> {
    pub fn new(folded: &'t Folded) -> Self {
        Self {
            text: folded.padded(),
            length: folded.text().len(),
            at: 0,
            is_cut: false,
            even: (0, 0),
            cues: Cues::default(),
        }
    }

    /// Replaces `tokens` with the next sentence. Returns whether that is a sentence's start and not a later window of
    /// it, or `None` at the end.
    #[inline]
    pub fn next(&mut self, tokens: &mut Vec<Token>) -> Option<bool> {
        let is_start = !self.is_cut;
        if is_start {
            tokens.clear()
        } else {
            drop(tokens.drain(..WINDOW - OVERLAP))
        }
        let (bytes, mut at, mut flags) = (self.text.as_bytes(), self.at, 0);
        while at < self.length && tokens.len() < WINDOW {
            let (start, byte) = (at, bytes[at]);
            if byte.is_ascii_alphanumeric() || byte >= 0x80 {
                let token = word(self.text, start, flags);
                at = token.end as usize;
                self.note_length(at - start);
                tokens.push(token);
                let is_tied = matches!(bytes[at], b'_' | b'-' | b'@' | b'.' | b'\'')
                    && (bytes[at + 1].is_ascii_alphanumeric() || bytes[at + 1] >= 0x80);
                flags = match bytes[at] {
                    _ if !is_tied => 0,
                    b'_' => UNDERSCORED,
                    b'-' => HYPHENATED,
                    b'@' => AFTER_AT,
                    b'.' => AFTER_DOT,
                    _ => 0,
                };
                at += usize::from(is_tied | (bytes[at] == b' '));
                continue;
            }
            at += 1;
            match byte {
                b' ' | b'\t' | b'\r' | b'\n' => {
                    let ends_paragraph;
                    (at, ends_paragraph) = self.skip_blank(start);
                    if ends_paragraph && !tokens.is_empty() {
                        break;
                    }
                }
                b'"' | b'\'' | b'`' => {
                    flags = if bytes[at] > b' ' && !b".,;:)".contains(&bytes[at])
                        || bytes[at] == b'.' && bytes[at + 1].is_ascii_alphabetic()
                    {
                        QUOTED
                    } else {
                        0
                    }
                }
                b'_' if start > 0 && bytes[start - 1].is_ascii_alphanumeric() && bytes[at] == b'_' => {
                    flags = UNDERSCORED
                }
                b'*' | b'_' => {}
                b'.' | b'!' | b'?' if is_stop(bytes, start) => {
                    if !tokens.is_empty() {
                        break;
                    }
                }
                _ => {
                    let mark = if byte == b'\\' { b'/' } else { byte };
                    tokens.push(Token {
                        hash: mix(0, mark.into()),
                        start: start as u32,
                        end: at as u32,
                        width: 0,
                        flags,
                    });
                    flags = 0;
                }
            }
        }
        (self.at, self.is_cut) = (at, tokens.len() == WINDOW && at < self.length);
        if self.is_cut && self.cues.padding.is_none() && tokens.iter().all(|token| token.width == 0) {
            let rest = self.text[at..].find(char::is_alphanumeric);
            self.cues.padding = Some(rest.map_or(self.length, |start| at + start)..self.length);
        }
        (!tokens.is_empty()).then_some(is_start)
    }

    #[inline]
    fn note_length(&mut self, length: usize) {
        self.even = (length, if length == self.even.0 { self.even.1 + 1 } else { 1 });
        self.cues.even_words |= (self.even.1 >= 8) & (length != 3);
        self.cues.long_word |= length >= 14;
    }

    /// The end of the white space at `start`, and whether it ends a paragraph or a list item.
    fn skip_blank(&mut self, start: usize) -> (usize, bool) {
        let bytes = self.text.as_bytes();
        let (mut end, mut lines) = (start, 0);
        while matches!(bytes[end], b' ' | b'\t' | b'\r' | b'\n') {
            lines += usize::from(bytes[end] == b'\n');
            end += 1;
        }
        if end - start + 7 * lines >= PADDING_WIDTH && end < self.length && self.cues.padding.is_none() {
            self.cues.padding = Some(end..self.length);
        }
        // A single line end may only be wrapping, unless a bullet, a heading or a `label:` follows.
        let starts_item = || {
            let label =
                bytes[end..].iter().take(32).take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
            matches!(
                bytes[end..],
                [b'-' | b'*', b' ', ..]
                    | [b'#', b'#' | b' ', ..]
                    | [b'0'..=b'9', b'.' | b')', b' ', ..]
                    | [0xe2, 0x80, 0xa2, ..]
            ) || (label > 0 && bytes[end + label] == b':' && bytes[end + label + 1] <= b' ')
        };
        (end, lines > 1 || (lines == 1 && starts_item()))
    }
}

fn is_stop(bytes: &[u8], at: usize) -> bool {
    let is_abbreviation = [&b"e.g"[..], b"i.e", b"E.g", b" vs", b".."].iter().any(|short| bytes[..at].ends_with(short));
    let closers = bytes[at + 1..].iter().take(3).take_while(|byte| b"\"')*".contains(byte)).count();
    bytes[at + 1 + closers] <= b' ' && !is_abbreviation
}

const ONES: u64 = u64::MAX / 255;
const HIGH: u64 = ONES * 0x80;
const LOWER_CASE: u64 = ONES * 0x20;

/// The high bit of each ASCII byte of `chunk` that is in `low..=high`.
#[inline]
fn between(chunk: u64, low: u8, high: u8) -> u64 {
    let seven_bits = chunk & !HIGH;
    (seven_bits + ONES * u64::from(0x80 - low)) & !(seven_bits + ONES * u64::from(0x7f - high)) & !chunk & HIGH
}

/// Extends a hash by eight bytes of a word, or a phrase's hash by its next token.
#[inline]
pub const fn mix(hash: u64, next: u64) -> u64 {
    let product = (hash.rotate_left(23) ^ next ^ 0x243f_6a88_85a3_08d3) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[inline]
fn chunk(bytes: &[u8], at: usize) -> u64 {
    bytes[at..].first_chunk().map_or(0, |&chunk| u64::from_le_bytes(chunk))
}

/// Reads the word at `start` eight bytes at a time: the hot loop of a scan.
#[inline(always)]
fn word(text: &str, start: usize, flags: u8) -> Token {
    let bytes = text.as_bytes();
    let (mut at, mut hash, mut digits, mut capitals, mut small) = (start, 0, 0, 0, 0);
    loop {
        let chunk = chunk(bytes, at);
        let (letters, numerals) = (between(chunk | LOWER_CASE, b'a', b'z'), between(chunk, b'0', b'9'));
        let stops = !(letters | numerals) & HIGH;
        let length = stops.trailing_zeros() as usize / 8;
        let inside = if length == 8 { u64::MAX } else { (1 << (8 * length)) - 1 };
        if length > 0 {
            hash = mix(hash, (chunk | LOWER_CASE) & inside);
        }
        digits |= numerals & inside;
        small |= letters & inside & (chunk << 2);
        capitals |= letters & inside & !(chunk << 2) & if at == start { !0xff } else { u64::MAX };
        at += length;
        if length < 8 {
            break;
        }
    }
    if bytes[at] >= 0x80 {
        return wide_word(text, start, at, flags);
    }
    let flags = flags | if digits != 0 { DIGITS } else { 0 } | if (capitals != 0) & (small != 0) { CAMEL } else { 0 };
    Token { hash, start: start as u32, end: at as u32, width: 2, flags }
}

/// A token that has more than ASCII in it, or is followed by more. `start..ascii_end` is ASCII.
fn wide_word(text: &str, start: usize, ascii_end: usize, flags: u8) -> Token {
    let is_letter = |c: char| !is_spaceless(c) && c.is_alphanumeric();
    let first = text[start..].chars().next().unwrap_or_default();
    let (end, width) = if is_letter(first) {
        (text[ascii_end..].find(|c| !is_letter(c)).map_or(text.len(), |length| ascii_end + length), 2)
    } else {
        (start + first.len_utf8(), u8::from(is_spaceless(first)))
    };
    Token { hash: hash_word(&text.as_bytes()[start..end]), start: start as u32, end: end as u32, width, flags }
}

/// The hash that a token with these bytes has.
pub fn hash_word(word: &[u8]) -> u64 {
    word.chunks(8).fold(0, |hash, part| {
        let lower = |byte: &u8| u64::from(if byte.is_ascii() { byte | 0x20 } else { *byte });
        mix(hash, part.iter().rev().fold(0, |chunk, byte| chunk << 8 | lower(byte)))
    })
}

/// One hash for `send_email`, `send-email` and `sendEmail`.
pub fn hash_name(name: &str) -> u64 {
    let letters = name.bytes().filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
    letters
        .fold(0, |hash: u64, byte| (hash.rotate_left(5) ^ u64::from(byte | 0x20)).wrapping_mul(0x517c_c1b7_2722_0a95))
}
