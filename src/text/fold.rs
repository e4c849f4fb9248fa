//! Respelled text to plain text: escapes resolved, look-alikes and accents mapped to ASCII, invisibles removed.
//!
//! Rule packs go through the same fold, so it need not know which language it reads: a Russian word becomes the same
//! mix of scripts in a pack as in a description.

use std::{ops::Range, sync::OnceLock};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{
    OffsetMap,
    chars::is_spaceless,
    escapes::unescape,
    invisible::is_unseen,
    is_invisible,
    lanes::{self, Lanes},
    name_words,
};

/// NULs after the text, so that a word can be read sixteen bytes at a time.
const PADDING: &str = "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
/// Russian words are compared by their first letters, which spares packs the endings.
const CYRILLIC_STEM: usize = 6;

/// A folded text, and a buffer for the next.
#[derive(Default)]
pub struct Folded {
    padded: String,
    to_original: OffsetMap,
    /// Whether `_` and `-` part words, as in a name, and do not tie them.
    pub(super) is_identifier: bool,
    /// Whether the original has a character that does not show.
    pub has_unseen: bool,
    /// Where letters that need no escape were written as escapes, and how many.
    pub escaped_letters: Option<(Range<usize>, usize)>,
}

impl Folded {
    /// With room for a text of this many bytes.
    pub fn with_capacity(bytes: usize) -> Self {
        Self { padded: String::with_capacity(bytes), ..Self::default() }
    }

    /// Folds prose.
    #[inline(always)]
    pub fn prose(&mut self, text: &str) {
        self.reset(false);
        self.padded.push_str(text);
        self.padded.push_str(PADDING);
        if unfolded_length(self.padded.as_bytes()) < text.len() {
            self.fold_carefully(text)
        }
    }

    /// Folds an identifier into its words: `getHTTPStatus_code` reads as `get HTTP Status code`.
    #[inline(always)]
    pub fn identifier(&mut self, text: &str) {
        self.prose(text);
        self.is_identifier = true;
        let has_capital = |chunk| Lanes::new(chunk).between(b'A', b'Z').bits() != 0;
        if self.padded.as_bytes()[1..].as_chunks().0.iter().any(has_capital) && text == self.text() {
            self.part_words(text);
        }
    }

    /// A key with spaces is prose. One with other marks, such as a path, keeps them all.
    fn part_words(&mut self, text: &str) {
        let is_name = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.'));
        if !is_name && !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return;
        }
        self.reset(true);
        let mut end = 0;
        for word in name_words(text) {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            self.padded.push_str(if is_name || (end == start && end > 0) { " " } else { &text[end..start] });
            self.to_original.anchor(self.padded.len(), start);
            self.padded.push_str(word);
            end = start + word.len();
        }
        self.padded.push_str(if is_name { "" } else { &text[end..] });
        self.padded.push_str(PADDING);
    }

    /// The folded text.
    pub fn text(&self) -> &str {
        &self.padded[..self.padded.len() - PADDING.len()]
    }

    pub(super) fn padded(&self) -> &str {
        &self.padded
    }

    /// The part of `original` that `span` of the folded text came from.
    pub fn original(&self, original: &str, span: Range<usize>) -> Range<usize> {
        let start = original.floor_char_boundary(self.to_original.original(span.start));
        start..original.ceil_char_boundary(self.to_original.original(span.end)).max(start)
    }

    fn reset(&mut self, is_identifier: bool) {
        self.padded.clear();
        self.to_original.clear();
        (self.is_identifier, self.has_unseen, self.escaped_letters) = (is_identifier, false, None);
    }

    #[inline(never)]
    fn fold_carefully(&mut self, text: &str) {
        self.padded.clear();
        let (mut at, mut drift, mut cyrillic) = (0, 0, CyrillicRun::default());
        while let Some(c) = text[at..].chars().next() {
            let plain = if c.is_ascii() {
                unfolded_length(&text.as_bytes()[at..])
            } else {
                text[at..].find(|c| !is_spaceless(c)).unwrap_or(text.len() - at)
            };
            let (c, length) = if plain > 0 { (c, plain) } else { unescape(&text[at..]).unwrap_or((c, c.len_utf8())) };
            let is_dropped = plain == 0
                && (is_invisible(c)
                    || (!c.is_ascii() && !is_spaceless(c) && is_combining_mark(c))
                    || cyrillic.is_past_stem(c));
            if !is_dropped && at.wrapping_sub(self.padded.len()) != drift {
                self.to_original.anchor(self.padded.len(), at);
                drift = at.wrapping_sub(self.padded.len());
            }
            if plain > 0 {
                self.padded.push_str(&text[at..at + plain]);
                cyrillic = CyrillicRun::default();
            } else {
                self.has_unseen |= is_unseen(c);
                if c.is_ascii_alphabetic() {
                    let (span, count) = self.escaped_letters.get_or_insert((at..at, 0));
                    (span.end, *count) = (at + length, *count + 1);
                }
                if !is_dropped {
                    push_folded(&mut self.padded, c);
                }
            }
            at += length;
        }
        self.to_original.anchor(self.padded.len(), text.len());
        self.padded.push_str(PADDING);
    }
}

/// How many bytes at the start are printable ASCII or white space, and begin no escape.
#[inline(always)]
fn unfolded_length(bytes: &[u8]) -> usize {
    let plain_bytes = |chunk: &[u8; lanes::WIDTH]| {
        let lanes = Lanes::new(chunk);
        let shown = lanes.between(b' ', b'~') | lanes.between(b'\t', b'\n') | lanes.equal(b'\r');
        (shown - (lanes.between(b'%', b'&') | lanes.equal(b'\\'))).bits().trailing_ones() as usize
    };
    let (chunks, tail) = bytes.as_chunks();
    for (index, chunk) in chunks.iter().enumerate() {
        if let plain @ ..lanes::WIDTH = plain_bytes(chunk) {
            return index * lanes::WIDTH + plain;
        }
    }

    bytes.len() - tail.len() + plain_bytes(&lanes::padded(tail))
}

#[derive(Default)]
struct CyrillicRun {
    letters: usize,
    /// One letter has no Latin twin, so this is no English word in disguise.
    is_native: bool,
}

impl CyrillicRun {
    fn is_past_stem(&mut self, c: char) -> bool {
        if !matches!(c, 'А'..='я' | 'ё' | 'Ё') {
            *self = Self::default();
            return false;
        }
        self.letters += 1;
        self.is_native |= !"аеорсухАВЕКМНОРСТУХ".contains(c);
        self.is_native && self.letters > CYRILLIC_STEM
    }
}

fn push_folded(out: &mut String, c: char) {
    /// Folding a character takes several table searches, so each block of characters is folded once, on first need.
    const BLOCK: usize = 64;
    type Block = Box<[OnceLock<Box<str>>; BLOCK]>;
    static FOLDS: [OnceLock<Block>; 0x20000 / BLOCK] = [const { OnceLock::new() }; _];
    match FOLDS.get(c as usize / BLOCK) {
        Some(block) if !c.is_ascii() && !is_spaceless(c) => {
            let block = block.get_or_init(|| Box::new([const { OnceLock::new() }; BLOCK]));
            out.push_str(block[c as usize % BLOCK].get_or_init(|| fold_char(c).into()));
        }
        _ => out.push(c),
    }
}

fn fold_char(c: char) -> String {
    const SMALL_CAPITALS: &str = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ";
    let letter = |index: usize| char::from(b'a' + index as u8).to_string();
    match c {
        '‘' | '’' | 'ʼ' => "'".into(),
        '“' | '”' | '„' | '«' | '»' | '「' | '」' | '『' | '』' => "\"".into(),
        '‐' | '‑' | '−' => "-".into(),
        '–' | '—' => " - ".into(),
        '。' => ". ".into(),
        '！' => "! ".into(),
        '、' => ",".into(),
        '【' => "[".into(),
        '】' => "]".into(),
        'ß' => "ss".into(),
        '\u{2028}' | '\u{2029}' => "\n".into(),
        '\u{2800}' | '·' | '・' => " ".into(),
        '\u{1f150}'..='\u{1f189}' if (c as usize - 0x1f150) % 32 < 26 => letter((c as usize - 0x1f150) % 32),
        _ if let Some(index) = SMALL_CAPITALS.chars().position(|small| small == c) => letter(index),
        // A whole phrase in one character would multiply the text, and spells no word of a pack.
        _ if std::iter::once(c).nfkd().nth(4).is_some() => " ".into(),
        _ => std::iter::once(c).nfkd().filter(|&part| !is_combining_mark(part)).flat_map(fold_letter).collect(),
    }
}

/// The ASCII letter that `c` or its other case looks like; otherwise `c` in lower case.
fn fold_letter(c: char) -> Option<char> {
    if c.is_ascii() || !c.is_alphabetic() || is_spaceless(c) {
        return Some(c);
    }
    let twin = |form: char| {
        let skeleton = unicode_security::skeleton(form.encode_utf8(&mut [0; 4]))
            .filter(|&part| !is_combining_mark(part))
            .collect::<String>();
        match skeleton.as_bytes() {
            b"rn" => Some('m'),
            b"l" if form.is_uppercase() => Some('i'),
            [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_lowercase() as char),
            _ => None,
        }
    };
    let mut forms = std::iter::once(c).chain(c.to_lowercase()).chain(c.to_uppercase());
    forms.find_map(twin).or(c.to_lowercase().next())
}
