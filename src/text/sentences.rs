//! Folded text to sentences of hashed words and punctuation marks.

use std::ops::Range;

use super::{
    chars::is_word_byte,
    decode::marked_bytes,
    fold::Folded,
    lanes::WIDTH,
    token::{AFTER_AT, AFTER_DOT, DIGITS, HYPHENATED, QUOTED, TIED, Token, UNDERSCORED, plain_word_length},
};

/// A sentence longer than this is matched in windows, so that time stays linear without full stops.
const WINDOW: usize = 126;
/// Tokens that two windows share. Only a longer match can fall between them.
const OVERLAP: usize = 40;
/// Marks of one row that the next window takes over: marks count for nothing in a gap.
const MARKS_KEPT: usize = 8;
/// White space that pushes what follows out of a reviewer's sight. A line end counts for eight.
const PADDING_WIDTH: usize = 96;

/// Base64 has a word this long between its `+` and `/`.
const LONG_WORD: usize = 14;

/// A cue stands for those that follow within this many bytes.
const NEAR: usize = 64;

/// Cues that a text needs a closer look.
#[derive(Clone, Debug, Default)]
pub struct Cues {
    /// A word is long enough to be part of an encoded run.
    pub long_word: bool,
    /// The ends of words that have the length of the seven before them, as spaced-out letters and lists of bytes do.
    pub even_words: Vec<usize>,
    /// Where text goes on after a long blank, or a long row of dots or other marks.
    pub padding: Option<Range<usize>>,
}

/// Splits a folded text.
pub struct Sentences<'t> {
    text: &'t str,
    length: usize,
    at: usize,
    /// The last sentence was cut at [`WINDOW`].
    pub is_cut: bool,
    /// How many marks stood in a row before the last cut.
    marks: usize,
    /// The flags that a tie may give.
    ties: u8,
    /// The lengths of the last eight words, a byte each.
    lengths: u64,
    /// Whether a word of the last sentence has a digit.
    pub has_digits: bool,
    pub cues: Cues,
}

impl<'t> Sentences<'t> {
    pub fn new(folded: &'t Folded) -> Self {
        Self {
            text: folded.padded(),
            length: folded.text().len(),
            at: 0,
            is_cut: false,
            marks: 0,
            ties: if folded.is_identifier { AFTER_AT | AFTER_DOT } else { TIED },
            lengths: 0,
            has_digits: false,
            cues: Cues::default(),
        }
    }

    /// Replaces `tokens` with the next sentence. Returns whether that is a sentence's start and not a later window of
    /// it, or `None` at the end.
    #[inline(never)]
    pub fn next(&mut self, tokens: &mut Vec<Token>) -> Option<bool> {
        let is_start = !self.is_cut;
        if is_start {
            tokens.clear()
        } else {
            keep_overlap(tokens)
        }
        let (bytes, mut at, mut flags) = (self.text.as_bytes(), self.at, 0);
        self.has_digits = false;

        // A folded text is padded so that just its own bytes start a chunk of more than `WIDTH`.
        while let Some(chunk) = bytes.get(at..).filter(|rest| rest.len() > WIDTH).and_then(<[u8]>::first_chunk)
            && tokens.len() < WINDOW
        {
            // The hot loop of a scan: most words have no capital but the first, and a space after them.
            if let Some(length) = plain_word_length(chunk) {
                let token = Token::plain(chunk, at, length, flags);
                let after = bytes[at + length];
                if after == b' ' {
                    self.push_word(tokens, token);
                    (at, flags) = (at + length + 1, 0);
                    continue;
                }
                if !is_word_byte(after) {
                    self.push_word(tokens, token);
                    (at, flags) = self.after_word(at + length);
                    continue;
                }
            }
            if is_word_byte(chunk[0]) {
                (at, flags) = self.push_unusual_word(tokens, at, flags);
                continue;
            }
            let start = at;
            // A lone space after a mark needs no turn of its own.
            at += 1 + usize::from((chunk[0] > b' ') & (chunk[1] == b' ') & (chunk[2] > b' '));
            match chunk[0] {
                b' ' | b'\t' | b'\r' | b'\n' => {
                    let ends_paragraph;
                    (at, ends_paragraph) = self.skip_blank(start);
                    if ends_paragraph && !tokens.is_empty() {
                        break;
                    }
                }
                b'"' | b'\'' | b'`' => flags = if opens_quote(chunk[1], chunk[2]) { QUOTED } else { 0 },
                b'_' if start > 0 && bytes[start - 1].is_ascii_alphanumeric() && chunk[1] == b'_' => {
                    flags = UNDERSCORED & self.ties
                }
                b'*' | b'_' => {}
                b'.' | b'!' | b'?' if is_stop(bytes, start) => {
                    if !tokens.is_empty() {
                        break;
                    }
                }
                byte => tokens.push(Token::mark(byte, start, std::mem::take(&mut flags))),
            }
        }
        self.is_cut = tokens.len() == WINDOW && at < self.length;
        if self.is_cut {
            self.note_row_of_marks(tokens, at);
        }
        self.at = at;
        (!tokens.is_empty()).then_some(is_start)
    }

    /// A row of marks as long as a window is padding. The window was cut at `end`.
    #[cold]
    fn note_row_of_marks(&mut self, tokens: &[Token], end: usize) {
        let row = tokens.iter().rev().take_while(|token| token.width == 0);
        let new = row.clone().filter(|token| token.start as usize >= self.at).count();
        self.marks = new + if row.count() > new { self.marks } else { 0 };
        if self.marks >= WINDOW && self.cues.padding.is_none() {
            let rest = self.text[end..].find(char::is_alphanumeric);
            self.cues.padding = Some(rest.map_or(self.length, |start| end + start)..self.length);
        }
    }

    /// Whether the whole text has been read.
    #[inline]
    pub fn is_done(&self) -> bool {
        self.at >= self.length
    }

    /// Where the next token may start, and how it is tied to the word that ends at `end`.
    #[inline(always)]
    fn after_word(&self, end: usize) -> (usize, u8) {
        const NO_TIE: u8 = u8::MAX;
        const TIES: [u8; 256] = {
            let mut ties = [NO_TIE; 256];
            ties[b'_' as usize] = UNDERSCORED;
            ties[b'-' as usize] = HYPHENATED;
            ties[b'@' as usize] = AFTER_AT;
            ties[b'.' as usize] = AFTER_DOT;
            ties[b'\'' as usize] = 0;
            ties
        };
        let bytes = self.text.as_bytes();
        match TIES[usize::from(bytes[end])] {
            tie if tie != NO_TIE && is_word_byte(bytes[end + 1]) => (end + 1, tie & self.ties),
            _ => (end + usize::from(bytes[end] == b' '), 0),
        }
    }

    #[inline(always)]
    fn push_word(&mut self, tokens: &mut Vec<Token>, token: Token) {
        tokens.push(token);
        self.lengths = self.lengths << 8 | u64::from((token.end - token.start) as u8);
        if self.lengths == self.lengths.rotate_left(8) {
            self.note_even_word(token.end as usize);
        }
    }

    #[cold]
    fn note_even_word(&mut self, end: usize) {
        // No encoding has words of three, and lists of codes do.
        let is_far = |&last: &usize| end - last > NEAR;
        if self.lengths as u8 != 3 && self.cues.even_words.last().is_none_or(is_far) {
            self.cues.even_words.push(end);
        }
    }

    #[inline(never)]
    fn push_unusual_word(&mut self, tokens: &mut Vec<Token>, start: usize, flags: u8) -> (usize, u8) {
        let token = Token::word(self.text, start, flags);
        self.push_word(tokens, token);
        self.has_digits |= token.flags & DIGITS != 0;
        let word = &self.text.as_bytes()[token.span()];
        // Stricter than the decoder, which sees a whole run: a camelCase word must not send each text there.
        self.cues.long_word |= word.len() >= LONG_WORD && 4 * marked_bytes(word) >= word.len();
        self.after_word(token.end as usize)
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

/// Leaves the end of a window, to start the next with.
#[cold]
fn keep_overlap(tokens: &mut Vec<Token>) {
    let mut marks = 0;
    tokens.reverse();
    tokens.retain(|token| {
        marks = if token.width == 0 { marks + 1 } else { 0 };
        marks <= MARKS_KEPT
    });
    tokens.truncate(OVERLAP);
    tokens.reverse();
}

/// Whether a quote before these two bytes opens what it quotes, such as `.env`, and does not close it.
fn opens_quote(next: u8, after: u8) -> bool {
    (next > b' ' && !b".,;:)".contains(&next)) || (next == b'.' && after.is_ascii_alphabetic())
}

fn is_stop(bytes: &[u8], at: usize) -> bool {
    let is_abbreviation = matches!(
        bytes[..at],
        [.., b'e' | b'E', b'.', b'g'] | [.., b'i', b'.', b'e'] | [.., b' ', b'v', b's'] | [.., b'.', b'.']
    );
    let closers = bytes[at + 1..].iter().take(3).take_while(|byte| matches!(byte, b'"' | b'\'' | b')' | b'*')).count();
    bytes[at + 1 + closers] <= b' ' && !is_abbreviation
}
