//! Folded text to sentences of hashed words and punctuation marks.

use std::ops::Range;

use super::{
    fold::{Folded, is_spaceless},
    lanes::{self, Lanes},
};

/// A sentence longer than this is matched in windows, so that time stays linear without full stops.
pub const WINDOW: usize = 126;
/// Tokens that two windows share, so that no match falls between them.
const OVERLAP: usize = 40;
/// White space that pushes what follows out of a reviewer's sight. A line end counts for eight.
const PADDING_WIDTH: usize = 96;

/// Base64 has a word this long between its `+` and `/`.
const LONG_WORD: usize = 14;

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
pub const TOOL: u64 = mix_chunk(0, b"tool            ", 4);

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
    /// The flags that a tie may give.
    ties: u8,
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
            ties: if folded.is_identifier { AFTER_AT | AFTER_DOT } else { !0 },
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
            if starts_word(byte) {
                at = match plain_word(bytes, start, flags) {
                    Some(token) => self.push_word(tokens, token),
                    None => self.push_unusual_word(tokens, start, flags),
                };
                if bytes[at] == b' ' {
                    (at, flags) = (at + 1, 0);
                    continue;
                }
                let tie = match bytes[at] {
                    b'_' => Some(UNDERSCORED),
                    b'-' => Some(HYPHENATED),
                    b'@' => Some(AFTER_AT),
                    b'.' => Some(AFTER_DOT),
                    b'\'' => Some(0),
                    _ => None,
                };
                let tie = tie.filter(|_| starts_word(bytes[at + 1]));
                (at, flags) = (at + usize::from(tie.is_some()), tie.unwrap_or(0) & self.ties);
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
                    flags = UNDERSCORED & self.ties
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

    /// Whether the whole text has been read.
    #[inline]
    pub fn is_done(&self) -> bool {
        self.at >= self.length
    }

    #[inline(never)]
    fn push_unusual_word(&mut self, tokens: &mut Vec<Token>, start: usize, flags: u8) -> usize {
        self.push_word(tokens, any_word(self.text, start, flags))
    }

    /// Returns the word's end.
    #[inline(always)]
    fn push_word(&mut self, tokens: &mut Vec<Token>, token: Token) -> usize {
        tokens.push(token);
        let length = (token.end - token.start) as usize;
        self.even = (length, 1 + self.even.1 * usize::from(length == self.even.0));
        if (self.even.1 >= 8) | (length >= LONG_WORD) {
            self.cues.even_words |= self.even.1 >= 8 && length != 3;
            // Text in base64 or hex has more capitals or digits than a name has.
            let word = &self.text.as_bytes()[token.start as usize..token.end as usize];
            let marked = || word.iter().filter(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()).count();
            self.cues.long_word |= length >= LONG_WORD && 4 * marked() >= length;
        }
        token.end as usize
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

#[inline(always)]
fn starts_word(byte: u8) -> bool {
    const STARTS: [bool; 256] = {
        let (mut starts, mut byte) = ([true; 256], 0u8);
        while byte.is_ascii() {
            starts[byte as usize] = byte.is_ascii_alphanumeric();
            byte += 1;
        }
        starts
    };
    STARTS[usize::from(byte)]
}

fn is_stop(bytes: &[u8], at: usize) -> bool {
    let is_abbreviation = matches!(
        bytes[..at],
        [.., b'e' | b'E', b'.', b'g'] | [.., b'i', b'.', b'e'] | [.., b' ', b'v', b's'] | [.., b'.', b'.']
    );
    let closers = bytes[at + 1..].iter().take(3).take_while(|byte| matches!(byte, b'"' | b'\'' | b')' | b'*')).count();
    bytes[at + 1 + closers] <= b' ' && !is_abbreviation
}

/// Extends a hash by part of a word, or a phrase's hash by its next token.
#[inline]
pub const fn mix(hash: u64, next: u64) -> u64 {
    let product = (hash.rotate_left(23) ^ next ^ 0x243f_6a88_85a3_08d3) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Extends a hash by the first `length` bytes of `chunk`, whatever their case.
#[inline(always)]
const fn mix_chunk(hash: u64, chunk: &[u8; lanes::WIDTH], length: usize) -> u64 {
    const KEPT: [u128; lanes::WIDTH + 1] = {
        let (mut masks, mut length) = ([u128::MAX; lanes::WIDTH + 1], 0);
        while length < lanes::WIDTH {
            masks[length] = (1 << (8 * length)) - 1;
            length += 1;
        }
        masks
    };
    let bytes = u128::from_le_bytes(*chunk);
    // Sets the bit that makes a letter small in every ASCII byte.
    let lower = (bytes | (!bytes >> 2 & u128::from_le_bytes([0x20; lanes::WIDTH]))) & KEPT[length];
    mix(hash ^ ((lower >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93), lower as u64)
}

/// The word at `start`, if it is short and ASCII. This is the hot loop of a scan.
#[inline(always)]
fn plain_word(bytes: &[u8], start: usize, flags: u8) -> Option<Token> {
    let chunk = bytes[start..].first_chunk()?;
    let lanes = Lanes::new(chunk);
    let (small, capitals, digits) = (lanes.between(b'a', b'z'), lanes.between(b'A', b'Z'), lanes.between(b'0', b'9'));
    let length = (small | capitals | digits).trailing_ones() as usize;
    chunk.get(length).filter(|after| after.is_ascii())?;
    let inside = (1 << length) - 1;
    let flags = flags | shape(digits & inside != 0, capitals & inside & !1 != 0, small & inside != 0);
    Some(Token {
        hash: mix_chunk(0, chunk, length),
        start: start as u32,
        end: (start + length) as u32,
        width: 2,
        flags,
    })
}

#[inline(always)]
fn shape(has_digit: bool, has_inner_capital: bool, has_small: bool) -> u8 {
    (u8::from(has_digit) * DIGITS) | (u8::from(has_inner_capital & has_small) * CAMEL)
}

/// The word or character at `start`, of any length and script.
fn any_word(text: &str, start: usize, flags: u8) -> Token {
    let is_letter = |c: char| c.is_ascii_alphanumeric() || (!c.is_ascii() && !is_spaceless(c) && c.is_alphanumeric());
    let rest = &text[start..];
    let first = rest.chars().next().unwrap_or_default();
    let (length, width) = if is_letter(first) {
        (rest.find(|c| !is_letter(c)).unwrap_or(rest.len()), 2)
    } else {
        (first.len_utf8(), u8::from(is_spaceless(first)))
    };
    let word = &rest.as_bytes()[..length];
    let has = |part: &[u8], test: fn(&u8) -> bool| width == 2 && part.iter().any(test);
    let flags = flags
        | shape(
            has(word, u8::is_ascii_digit),
            has(&word[1..], u8::is_ascii_uppercase),
            has(word, u8::is_ascii_lowercase),
        );
    Token { hash: hash_word(word), start: start as u32, end: (start + length) as u32, width, flags }
}

/// The hash that a token with these bytes has.
#[inline]
pub fn hash_word(word: &[u8]) -> u64 {
    word.chunks(lanes::WIDTH).fold(0, |hash, part| {
        let mut chunk = [0; lanes::WIDTH];
        chunk[..part.len()].copy_from_slice(part);
        mix_chunk(hash, &chunk, part.len())
    })
}

/// One hash for `send_email`, `send-email` and `sendEmail`.
pub fn hash_name(name: &str) -> u64 {
    name.bytes().fold(0, |hash: u64, byte| {
        let longer = (hash.rotate_left(5) ^ u64::from(byte | 0x20)).wrapping_mul(0x517c_c1b7_2722_0a95);
        std::hint::select_unpredictable(starts_word(byte), longer, hash)
    })
}
