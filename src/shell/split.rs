//! Cuts a script into words as a POSIX shell does, and well enough for PowerShell and `cmd`.
//!
//! A backslash escapes only what a shell gives a meaning to, so that Windows paths stay whole.

use std::{borrow::Cow, mem};

use super::word::{Joint, Word};

pub(super) struct Splitter<'t> {
    text: &'t str,
    at: usize,
    /// The joint of the next word.
    joint: Joint,
    /// The quote that is open.
    quote: Option<u8>,
    /// For each open substitution or group: the byte that closes it, and the quote that was open around it.
    open: Vec<(u8, Option<u8>)>,
    here_document: HereDocument,
}

#[derive(Default)]
enum HereDocument {
    #[default]
    None,
    /// The next word is the tag that ends it.
    Announced,
    /// It starts on the next line.
    Tagged(String),
}

impl<'t> Splitter<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self { text, at: 0, joint: Joint::Command, quote: None, open: Vec::new(), here_document: HereDocument::None }
    }

    fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Takes the space or operator that comes next, if one does.
    fn skip_operator(&mut self) -> bool {
        let closer = self.open.last().map(|(closer, _)| closer);
        let (length, joint) = match self.rest() {
            [byte, ..] if Some(byte) == closer && (self.quote.is_none() || *byte == b'`') => {
                self.quote = self.open.pop().and_then(|(_, quote)| quote);
                (1, Joint::Space)
            }
            [b'`', ..] => (1, self.enter(b'`', Joint::Substitution)),
            [b'$', b'(', ..] => (2, self.enter(b')', Joint::Substitution)),
            _ if self.quote.is_some() => return false,
            [b'<', b'(', ..] => (2, self.enter(b')', Joint::Substitution)),
            [b'(', ..] if self.joint == Joint::Command => (1, self.enter(b')', Joint::Command)),
            [b'(', ..] => (1, self.enter(b')', Joint::Substitution)),
            [b'<', b'<', b'<', ..] => (3, Joint::Space),
            // Within brackets it is arithmetic.
            [b'<', b'<', ..] if self.open.len() > 1 => (2, Joint::Space),
            [b'<', b'<', ..] => {
                self.here_document = HereDocument::Announced;
                (2, Joint::Space)
            }
            [b'>', b'&', ..] => (2, Joint::Space),
            [b'&', b'>', ..] => (2, Joint::Output),
            [b'>', ..] => (1, Joint::Output),
            [b'<', ..] => (1, Joint::Space),
            [b'|', b'|', ..] => (2, Joint::Command),
            [b'|', b'&', ..] => (2, Joint::Pipe),
            [b'|', ..] => (1, Joint::Pipe),
            [b'\n', ..] if matches!(self.joint, Joint::Pipe | Joint::Substitution) => (1, self.joint),
            [b';' | b'&' | b'\n' | b')', ..] => (1, Joint::Command),
            [b'\\', b'\r', b'\n', ..] => (3, self.joint),
            [b'\\', b'\n', ..] => (2, self.joint),
            [b' ' | b'\t' | b'\r', ..] => (1, self.joint),
            _ => return false,
        };
        (self.at, self.joint) = (self.at + length, joint);
        true
    }

    fn enter(&mut self, closer: u8, joint: Joint) -> Joint {
        self.open.push((closer, self.quote.take()));
        joint
    }

    fn word(&mut self) -> Word<'t> {
        let (start, mut from, mut text) = (self.at, self.at, Cow::Borrowed(""));
        loop {
            // How many bytes to leave out of the text, and how many to pass.
            let (dropped, passed) = match (self.quote, self.rest()) {
                (_, []) => break,
                (Some(quote), [byte, ..]) if quote == *byte => {
                    self.quote = None;
                    (1, 1)
                }
                (Some(b'\''), _) => (0, 1),
                (_, [b'`', ..] | [b'$', b'(', ..]) => break,
                (Some(_), [b'\\', b'"' | b'$' | b'`' | b'\\', ..]) => (1, 2),
                (Some(_), _) => (0, 1),
                (None, [b'\\', b'\n', ..]) => (2, 2),
                (None, [b'\\', byte, ..]) if b" \"'$`;&|()<>#".contains(byte) => (1, 2),
                (None, [quote @ (b'"' | b'\''), ..]) => {
                    self.quote = Some(*quote);
                    (1, 1)
                }
                (None, [byte, ..]) if b" \t\r\n;&|()<>".contains(byte) => break,
                (None, _) => (0, 1),
            };
            if dropped > 0 {
                text += &self.text[from..self.at];
                from = self.at + dropped;
            }
            self.at += passed;
        }
        text += &self.text[from..self.at];
        if matches!(self.here_document, HereDocument::Announced) {
            self.here_document = HereDocument::Tagged(text.trim_start_matches('-').to_owned());
        }
        let joint = mem::replace(&mut self.joint, Joint::Space);
        Word { raw: &self.text[start..self.at], text, argument: 0, start, joint }
    }

    /// The next `length` bytes as one word.
    fn verbatim(&mut self, length: usize, joint: Joint) -> Word<'t> {
        let (start, raw) = (self.at, &self.text[self.at..self.at + length]);
        self.at += length;
        Word { raw, text: raw.into(), argument: 0, start, joint }
    }

    /// The lines up to the one that is `tag`, which is passed too.
    fn here_document(&mut self, tag: &str) -> Word<'t> {
        self.at += 1;
        let lines = self.text[self.at..].split_inclusive('\n');
        let word = self.verbatim(lines.take_while(|line| line.trim() != tag).map(str::len).sum(), Joint::Input);
        self.at += self.line_length();
        word
    }

    fn line_length(&self) -> usize {
        memchr::memchr(b'\n', self.rest()).unwrap_or(self.rest().len())
    }
}

impl<'t> Iterator for Splitter<'t> {
    type Item = Word<'t>;

    fn next(&mut self) -> Option<Word<'t>> {
        loop {
            match (self.quote, *self.rest().first()?) {
                (None, b'\n') if let HereDocument::Tagged(tag) = mem::take(&mut self.here_document) => {
                    return Some(self.here_document(&tag));
                }
                (None, b'#') => return Some(self.verbatim(self.line_length(), Joint::Comment)),
                _ if self.skip_operator() => {}
                _ => return Some(self.word()),
            }
        }
    }
}
