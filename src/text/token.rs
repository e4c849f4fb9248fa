//! One word, character or punctuation mark of a folded text.

use super::{
    chars::is_spaceless,
    hash::{hash_mark, hash_plain, hash_word},
    lanes::{Lanes, WIDTH},
    short::Short,
};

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
/// Every tie.
pub const TIED: u8 = UNDERSCORED | HYPHENATED | AFTER_AT | AFTER_DOT;

/// The hash of `@`, which in a pack's `@delete` stands for a tool that has the word in its name.
pub const NAMED: u64 = Token::mark(b'@', 0, 0).hash;
/// The hash of "tool", which shows that the word before it is a name.
pub const TOOL: u64 = hash_plain(b"tool            ", 4);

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
    /// Stands after the last token of a sentence.
    pub const NONE: Self = Self { hash: 0, start: 0, end: 0, width: 0, flags: 0 };

    /// What the token adds to the hash of a phrase that it continues: `private.key` is not `private key`.
    #[inline(always)]
    pub fn link(&self) -> u64 {
        self.hash ^ u64::from(self.flags & AFTER_DOT) << 32
    }

    /// Its bytes in the folded text.
    #[inline(always)]
    pub fn span(&self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The ASCII mark at `start`. Paths read alike with either slash.
    #[inline(always)]
    pub(super) const fn mark(byte: u8, start: usize, flags: u8) -> Self {
        let hash = hash_mark(if byte == b'\\' { b'/' } else { byte });
        Self { hash, start: start as u32, end: start as u32 + 1, width: 0, flags }
    }

    /// The one token of a text that is a short word with no capital but the first. Folding leaves such a text as it is.
    #[inline(always)]
    pub fn sole(text: Short) -> Option<Self> {
        let (chunk, length) = text.chunk_and_length();
        (plain_word_length(&chunk) == Some(length)).then(|| Self::plain(&chunk, 0, length, 0))
    }

    /// The word of `length` ASCII letters and digits that `chunk`, at `start`, opens with.
    #[inline(always)]
    pub(super) fn plain(chunk: &[u8; WIDTH], start: usize, length: usize, flags: u8) -> Self {
        Self { hash: hash_plain(chunk, length), start: start as u32, end: (start + length) as u32, width: 2, flags }
    }

    /// The word or character at `start`, of any length and script.
    #[inline]
    pub(super) fn word(text: &str, start: usize, flags: u8) -> Self {
        match text[start..].chars().next() {
            Some(c) if is_spaceless(c) => {
                let length = c.len_utf8();
                Self {
                    hash: hash_word(&text.as_bytes()[start..], length),
                    start: start as u32,
                    end: (start + length) as u32,
                    width: 1,
                    flags,
                }
            }
            _ => Self::short_ascii(text.as_bytes(), start, flags)
                .unwrap_or_else(|| Self::in_any_script(text, start, flags)),
        }
    }

    #[inline(always)]
    fn short_ascii(bytes: &[u8], start: usize, flags: u8) -> Option<Self> {
        let chunk = bytes[start..].first_chunk()?;
        let [small, capitals, digits] =
            [(b'a', b'z'), (b'A', b'Z'), (b'0', b'9')].map(|(low, high)| Lanes::new(chunk).between(low, high).bits());
        let length = (small | capitals | digits).trailing_ones() as usize;
        chunk.get(length).filter(|after| after.is_ascii())?;
        let inside = (1 << length) - 1;
        let shape = shape(digits & inside != 0, capitals & inside & !1 != 0, small & inside != 0);
        Some(Self::plain(chunk, start, length, flags | shape))
    }

    #[cold]
    fn in_any_script(text: &str, start: usize, flags: u8) -> Self {
        let is_letter =
            |c: char| c.is_ascii_alphanumeric() || (!c.is_ascii() && !is_spaceless(c) && c.is_alphanumeric());
        let rest = &text[start..];
        let first = rest.chars().next().unwrap_or_default();
        let (length, width, shape) = if is_letter(first) {
            let word = &rest.as_bytes()[..rest.find(|c| !is_letter(c)).unwrap_or(rest.len())];
            let has = |part: &[u8], test: fn(&u8) -> bool| part.iter().any(test);
            let has_inner_capital = has(&word[1..], u8::is_ascii_uppercase);
            (word.len(), 2, shape(has(word, u8::is_ascii_digit), has_inner_capital, has(word, u8::is_ascii_lowercase)))
        } else {
            (first.len_utf8(), 0, 0)
        };
        let hash = hash_word(rest.as_bytes(), length);
        Self { hash, start: start as u32, end: (start + length) as u32, width, flags: flags | shape }
    }
}

/// How many bytes, short of all, are a letter and then small letters.
#[inline(always)]
pub(super) fn plain_word_length(chunk: &[u8; WIDTH]) -> Option<usize> {
    let letters = || (Lanes::new(chunk).between(b'a', b'z').bits() | 1) & 0x7fff;
    chunk[0].is_ascii_alphabetic().then(|| letters().trailing_ones() as usize)
}

#[inline(always)]
fn shape(has_digit: bool, has_inner_capital: bool, has_small: bool) -> u8 {
    (u8::from(has_digit) * DIGITS) | (u8::from(has_inner_capital & has_small) * CAMEL)
}
