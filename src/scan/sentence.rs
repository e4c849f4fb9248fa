//! The word classes in one sentence: from the vocabulary, and from what its identifiers refer to.

use std::ops::Range;

use super::matcher::Match;
use crate::{
    rules::{
        catalog::{Builtin, Place, SetId},
        index::Candidate,
        lexicon::Lexicon,
    },
    text::{
        fold::Folded,
        name_words,
        tokens::{self, AFTER_AT, AFTER_DOT, CAMEL, DIGITS, HYPHENATED, QUOTED, Token, UNDERSCORED, hash_word, mix},
    },
};

/// An identifier of this many parts that names nothing is read as a sentence.
const SENTENCE_PARTS: usize = 6;

/// The tokens `start..end` are in the classes of `set`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub set: SetId,
    pub start: u8,
    pub end: u8,
}

/// What one thread uses again for every text.
#[derive(Default)]
pub(super) struct Buffers {
    pub folded: Folded,
    pub words: Words,
    /// The signs in the text so far.
    pub weak: Vec<Match>,
}

#[derive(Default)]
pub(super) struct Words {
    pub tokens: Vec<Token>,
    /// In the order of their starts.
    pub hits: Vec<Hit>,
    /// The clauses that may match.
    pub candidates: Vec<Candidate>,
    pub place: Option<Place>,
    /// No sentence follows in this text.
    pub is_last: bool,
}

impl Words {
    /// The bytes of the folded text that these tokens cover.
    pub(super) fn span(&self, tokens: Range<usize>) -> Range<usize> {
        let first = self.tokens[tokens.start.min(self.tokens.len() - 1)];
        first.start as usize..self.tokens[tokens.end.max(1) - 1].end.max(first.start) as usize
    }

    /// Fills `hits`, and returns those that are not the sentence's edges. `resolve` says what a name refers to, and
    /// is told whether it is written like a parameter.
    #[inline(never)]
    pub(super) fn classify(
        &mut self,
        text: &str,
        is_start: bool,
        lexicon: &Lexicon,
        resolve: &impl Fn(&str, bool) -> Option<Builtin>,
    ) -> Range<usize> {
        self.hits.clear();
        if is_start {
            self.push(Builtin::Begin, 0..0);
        }
        if self.place == Some(Place::Summary) {
            self.push(Builtin::Opening, 0..0);
        }
        let (count, first, mut at) = (self.tokens.len(), self.hits.len(), 0);
        for token in self.tokens.iter_mut().filter(|token| token.flags & DIGITS != 0) {
            token.hash = without_leet(&text[token.start as usize..token.end as usize], lexicon).unwrap_or(token.hash);
        }
        while let Some(&token) = self.tokens.get(at) {
            let next = self.tokens.get(at + 1).map_or((0, 0), |next| (next.flags, next.hash));
            if (token.flags | (next.0 & !(QUOTED | DIGITS | CAMEL)) != 0) | (next.1 == tokens::TOOL) {
                at = self.classify_compound(at, text, lexicon, resolve);
                continue;
            }
            // What `look_up` does, for a plain word, with one rare branch in place of three that cannot be predicted.
            let word = lexicon.words.get(token.hash);
            if word.may_continue(next.1) & lexicon.may_have_phrase(mix(token.hash, next.1)) {
                self.look_up(at, 0, lexicon);
            } else {
                self.hits.push(Hit { set: word.set, start: at as u8, end: at as u8 + 1 });
                self.hits.truncate(self.hits.len() - usize::from(word.set == 0));
            }
            at += 1;
        }
        let inner = first..self.hits.len();
        if count < tokens::WINDOW {
            self.push(Builtin::End, count..count);
        }
        inner
    }

    #[inline]
    fn push(&mut self, class: Builtin, tokens: Range<usize>) {
        self.hits.push(Hit { set: class as SetId, start: tokens.start as u8, end: tokens.end as u8 });
    }

    /// Adds every phrase that starts at `start` and reaches at least to `shortest_end`.
    fn look_up(&mut self, start: usize, shortest_end: usize, lexicon: &Lexicon) {
        let (mut hash, mut end) = (self.tokens[start].hash, start + 1);
        let mut phrase = lexicon.words.get(hash);
        loop {
            let next = self.tokens.get(end);
            // "the user" is not in "the user_id", nor "example" in "example.com".
            let ties = if end == start + 1 { UNDERSCORED | AFTER_DOT | AFTER_AT } else { UNDERSCORED };
            if phrase.set != 0 && end >= shortest_end && next.is_none_or(|next| next.flags & ties == 0) {
                self.hits.push(Hit { set: phrase.set, start: start as u8, end: end as u8 });
            }
            let Some(next) = next.filter(|next| phrase.may_continue(next.hash)) else { break };
            (hash, end) = (mix(hash, next.link()), end + 1);
            if !lexicon.may_have_phrase(hash) {
                break;
            }
            phrase = lexicon.phrases.get(hash);
        }
    }

    /// Whether `label`, which is the token `at` and follows a dot, is the end of a domain or an IPv4 address.
    fn ends_host(&self, at: usize, label: &str) -> bool {
        let is_octet = |token: &Token| token.flags & DIGITS != 0 && token.end - token.start <= 3;
        matches!(
            label,
            "com"
                | "net"
                | "org"
                | "io"
                | "co"
                | "dev"
                | "ai"
                | "app"
                | "cloud"
                | "xyz"
                | "biz"
                | "top"
                | "site"
                | "online"
                | "ru"
                | "cn"
                | "tk"
                | "cc"
                | "example"
                | "test"
                | "invalid"
                | "onion"
        ) || (at >= 3
            && self.tokens[at - 3..=at].iter().all(is_octet)
            && self.tokens[at - 2..at].iter().all(|token| token.flags & AFTER_DOT != 0))
    }

    /// Classifies a word that may be a name, a number or an address, with the words tied to it. Returns their end.
    #[inline(never)]
    fn classify_compound(
        &mut self,
        start: usize,
        text: &str,
        lexicon: &Lexicon,
        resolve: &impl Fn(&str, bool) -> Option<Builtin>,
    ) -> usize {
        let is_tied = |token: &&Token| token.flags & (UNDERSCORED | HYPHENATED) != 0;
        let end = start + 1 + self.tokens[start + 1..].iter().take_while(is_tied).count();
        let flags = self.tokens[start..end].iter().fold(0, |flags, token| flags | token.flags);
        let span = self.span(start..end);
        let (name, after) = (&text[span.clone()], &text.as_bytes()[span.end..]);

        if flags & AFTER_AT != 0 && matches!(after, [b'.', b'a'..=b'z', ..]) {
            self.push(Builtin::Email, start..end);
        }
        if flags & AFTER_DOT != 0 && self.ends_host(start, name) {
            self.push(Builtin::Host, start..end);
            // The end of a domain is no word: `mail.example` gives no example.
            return end;
        }
        let is_number = name.starts_with(|c: char| c.is_ascii_digit());
        if is_number {
            self.push(Builtin::Number, start..end);
        }
        let spaced_digits =
            after.iter().take(16).take_while(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'-' | b'(' | b')'));
        if flags & DIGITS != 0
            && name.as_bytes().iter().chain(spaced_digits).filter(|byte| byte.is_ascii_digit()).count() >= 9
        {
            self.push(Builtin::LongNumber, start..end);
        }
        let is_constant = flags & CAMEL == 0 && !name.contains(|c: char| c.is_ascii_lowercase());
        let is_called_tool = self.tokens.get(end).is_some_and(|next| next.hash == tokens::TOOL);
        let has_name_shape = flags & UNDERSCORED != 0
            || (flags & CAMEL != 0 && name.starts_with(|c: char| c.is_ascii_lowercase()))
            || (flags & QUOTED != 0 && (flags & HYPHENATED != 0 || is_called_tool));
        let may_be_name = !is_number
            && self.tokens[start].width == 2
            && (end > start + 1 || flags & (QUOTED | CAMEL) != 0 || is_called_tool);
        let known = if may_be_name { resolve(name, has_name_shape || flags & QUOTED != 0) } else { None };
        let is_sentence = known.is_none() && end - start >= SENTENCE_PARTS;
        if is_sentence {
            self.tokens[start..end].iter_mut().for_each(|token| token.flags &= !UNDERSCORED);
        }
        let class = known.or((may_be_name && has_name_shape && !is_constant).then_some(Builtin::Identifier));
        if let Some(class) = class.or((flags & QUOTED != 0).then_some(Builtin::Quoted)) {
            self.push(class, start..end);
        }
        if matches!(class, Some(Builtin::Sibling | Builtin::ForeignTool | Builtin::Identifier)) {
            let mut add = |word: u64| {
                let set = lexicon.phrases.get(mix(tokens::NAMED, word)).set;
                self.hits.extend((set != 0).then_some(Hit { set, start: start as u8, end: end as u8 }));
            };
            if flags & CAMEL == 0 {
                self.tokens[start..end].iter().for_each(|token| add(token.hash));
            } else {
                name_words(name).for_each(|word| add(hash_word(word.as_bytes())));
            }
        }
        // The parts of a name are no words: `send_email` sends nothing. But `AWS_SECRET_KEY` is a secret key.
        let is_opaque = !is_sentence && (flags & UNDERSCORED != 0 || class.is_some());
        self.look_up(start, if is_opaque { end } else { 0 }, lexicon);
        // Nor is `mcp.json` in `my-mcp.json`.
        let is_file = self.tokens.get(end).is_some_and(|next| next.flags & AFTER_DOT != 0);
        for part in (start + 1..end).filter(|_| (!is_opaque || is_constant) && !is_file) {
            self.look_up(part, if is_opaque { end } else { 0 }, lexicon);
        }
        end
    }
}

/// The hash of the known word that `word` spells with digits for letters, as `1gn0re` does.
fn without_leet(word: &str, lexicon: &Lexicon) -> Option<u64> {
    const LONGEST: usize = 16;
    if word.len() > LONGEST || word.len() < 3 || !word.contains(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    [b"oizeasgtbg", b"olzeasgtbg"].into_iter().find_map(|letters| {
        let mut plain = [0; LONGEST];
        for (letter, byte) in plain.iter_mut().zip(word.bytes()) {
            *letter = if byte.is_ascii_digit() { letters[usize::from(byte - b'0')] } else { byte };
        }
        Some(hash_word(&plain[..word.len()])).filter(|&hash| lexicon.words.get(hash).is_known())
    })
}
