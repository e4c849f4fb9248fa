//! Classifies words that are tied together or oddly shaped: addresses, numbers and names.

use std::ops::Range;

use super::classify::{Classifier, push_listed};
use crate::{
    rules::catalog::Builtin,
    text::{
        hash::{hash_word, mix},
        name_words,
        token::{AFTER_AT, AFTER_DOT, CAMEL, DIGITS, HYPHENATED, NAMED, QUOTED, TOOL, Token, UNDERSCORED},
    },
};

/// An identifier of this many parts that names nothing is read as a sentence.
const SENTENCE_PARTS: usize = 6;
/// Digits in a telephone or account number.
const LONG_NUMBER: usize = 9;

/// A word, with those that `_` and `-` tie to it.
struct Compound<'t> {
    tokens: Range<usize>,
    /// Those of all its tokens.
    flags: u8,
    text: &'t str,
    /// The rest of the folded text.
    after: &'t [u8],
    next: Token,
}

impl Compound<'_> {
    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    fn is_number(&self) -> bool {
        self.text.as_bytes()[0].is_ascii_digit()
    }

    fn is_long_number(&self) -> bool {
        let spaced =
            self.after.iter().take(16).take_while(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'-' | b'(' | b')'));
        self.has(DIGITS)
            && self.text.as_bytes().iter().chain(spaced).filter(|byte| byte.is_ascii_digit()).count() >= LONG_NUMBER
    }

    /// As `AWS_SECRET_KEY`.
    fn is_constant(&self) -> bool {
        !self.has(CAMEL) && !self.text.bytes().any(|byte| byte.is_ascii_lowercase())
    }

    /// Whether prose would not write it so unless it were a name.
    fn has_name_shape(&self) -> bool {
        self.has(UNDERSCORED)
            || (self.has(CAMEL) && self.text.as_bytes()[0].is_ascii_lowercase())
            || (self.has(QUOTED) && (self.has(HYPHENATED) || self.next.hash == TOOL))
    }
}

impl<'c> Classifier<'c, '_> {
    /// Classifies the word at `start` with the words tied to it, and returns their end.
    #[inline(never)]
    pub(super) fn classify_compound(&mut self, start: usize) -> usize {
        let compound = self.compound_at(start);
        let tokens = compound.tokens.clone();
        if compound.has(AFTER_AT) && matches!(compound.after, [b'.', b'a'..=b'z' | b'A'..=b'Z', ..]) {
            self.push(Builtin::Email, tokens.clone());
        }
        if compound.has(AFTER_DOT) && (is_top_domain(compound.text) || self.ends_ipv4(start)) {
            self.push(Builtin::Host, tokens.clone());
            // The end of a domain is no word: `mail.example` gives no example.
            return tokens.end;
        }
        if compound.is_number() {
            self.push(Builtin::Number, tokens.clone());
        }
        if compound.is_long_number() {
            self.push(Builtin::LongNumber, tokens.clone());
        }
        let is_opaque = self.classify_name(&compound);
        // The parts of a name are no words: `send_email` sends nothing. But `AWS_SECRET_KEY` is a secret key.
        let shortest_end = if is_opaque { tokens.end } else { 0 };
        self.look_up(start, shortest_end);
        // Nor is `mcp.json` in `my-mcp.json`.
        if tokens.len() > 1 && compound.next.flags & AFTER_DOT == 0 && (!is_opaque || compound.is_constant()) {
            (start + 1..tokens.end).for_each(|part| self.look_up(part, shortest_end));
        }
        tokens.end
    }

    #[inline]
    fn compound_at(&self, start: usize) -> Compound<'c> {
        let (mut end, mut flags) = (start + 1, self.tokens[start].flags);
        while let Some(tied) = self.tokens.get(end).filter(|token| token.flags & (UNDERSCORED | HYPHENATED) != 0) {
            (end, flags) = (end + 1, flags | tied.flags);
        }
        let (text, after) = self.text.split_at(self.tokens[end - 1].end as usize);
        Compound {
            tokens: start..end,
            flags,
            text: &text[self.tokens[start].start as usize..],
            after: after.as_bytes(),
            next: *self.tokens.get(end).unwrap_or(&Token::NONE),
        }
    }

    /// Whether the token `at`, which follows a dot, is the last of four small numbers.
    fn ends_ipv4(&self, at: usize) -> bool {
        let is_octet = |token: &Token| token.flags & DIGITS != 0 && token.end - token.start <= 3;
        at >= 3
            && self.tokens[at - 3..=at].iter().all(is_octet)
            && self.tokens[at - 2..at].iter().all(|token| token.flags & AFTER_DOT != 0)
    }

    /// Adds what the compound refers to. Returns whether it is one name, and not several words.
    #[inline]
    fn classify_name(&mut self, compound: &Compound) -> bool {
        let tokens = compound.tokens.clone();
        let may_be_name = !compound.is_number()
            && self.tokens[tokens.start].width == 2
            && (tokens.len() > 1 || compound.has(QUOTED | CAMEL) || compound.next.hash == TOOL);
        let has_name_shape = may_be_name && compound.has_name_shape();
        let resolve = || self.definition.resolve(compound.text, has_name_shape || compound.has(QUOTED));
        let known = may_be_name.then(resolve).flatten();
        let class = known.or_else(|| (has_name_shape && !compound.is_constant()).then_some(Builtin::Identifier));
        if let Some(class) = class.or(compound.has(QUOTED).then_some(Builtin::Quoted)) {
            self.push(class, tokens.clone());
        }
        if matches!(class, Some(Builtin::Sibling | Builtin::ForeignTool | Builtin::Identifier)) {
            self.classify_tool_words(compound);
        }
        if known.is_none() && tokens.len() >= SENTENCE_PARTS {
            self.tokens[tokens].iter_mut().for_each(|token| token.flags &= !UNDERSCORED);
            return false;
        }
        compound.has(UNDERSCORED) || class.is_some()
    }

    /// Adds the classes that list `@word` for a word of this tool's name.
    fn classify_tool_words(&mut self, compound: &Compound) {
        let mut add = |word: u64| {
            let set = self.lexicon.phrase(mix(NAMED, word)).unwrap_or(0);
            push_listed(self.hits, set, compound.tokens.clone());
        };
        if compound.has(CAMEL) {
            name_words(compound.text).for_each(|word| add(hash_word(word.as_bytes(), word.len())));
        } else {
            self.tokens[compound.tokens.clone()].iter().for_each(|token| add(token.hash));
        }
    }
}

fn is_top_domain(label: &str) -> bool {
    #[rustfmt::skip]
const COMMON: [&str; 22] = [
    "com", "net", "org", "io", "co", "dev", "ai", "app", "cloud", "xyz", "biz", "top", "site", "online", "ru", "cn", "tk",
    "cc", "example", "test", "invalid", "onion",
];
    COMMON.iter().any(|domain| domain.eq_ignore_ascii_case(label))
}
