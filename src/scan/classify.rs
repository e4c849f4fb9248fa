//! Gives the words and phrases of a sentence their classes.

use std::ops::Range;

use super::{definition::Definition, sentence::Hit};
use crate::{
    rules::catalog::{Builtin, Lookup, SetId},
    text::{
        hash::{hash_word, mix},
        token::{AFTER_AT, AFTER_DOT, DIGITS, TIED, TOOL, Token, UNDERSCORED},
    },
};

pub(super) struct Classifier<'c, 'a> {
    pub definition: &'c Definition<'a>,
    pub lexicon: &'c Lookup<'a>,
    /// The folded text.
    pub text: &'c str,
    pub tokens: &'c mut [Token],
    pub hits: &'c mut Vec<Hit>,
}

impl Classifier<'_, '_> {
    /// Fills `hits`, and returns those that are not the sentence's edges.
    #[inline(always)]
    pub(super) fn classify(&mut self, is_start: bool, is_end: bool, is_summary: bool) -> Range<usize> {
        self.hits.clear();
        if is_start {
            self.push(Builtin::Begin, 0..0);
        }
        if is_summary {
            self.push(Builtin::Opening, 0..0);
        }
        let (count, first, mut at) = (self.tokens.len(), self.hits.len(), 0);
        loop {
            at = add_single_words(self.tokens, at, self.lexicon, self.hits);
            if at == count {
                break;
            }
            if is_compound(&self.tokens[at], self.tokens.get(at + 1).unwrap_or(&Token::NONE)) {
                at = self.classify_compound(at);
            } else {
                self.look_up(at, 0);
                at += 1;
            }
        }
        let inner = first..self.hits.len();
        if is_end {
            self.push(Builtin::End, count..count);
        }
        inner
    }

    #[inline(always)]
    pub(super) fn push(&mut self, class: Builtin, tokens: Range<usize>) {
        self.hits.push(Hit::new(class as SetId, tokens));
    }

    /// Adds every phrase that starts at `start` and reaches at least to `shortest_end`.
    pub(super) fn look_up(&mut self, start: usize, shortest_end: usize) {
        let mut hash = self.tokens[start].hash;
        let mut set = if shortest_end <= start + 1 { self.lexicon.word(hash) } else { 0 };
        // "the user" is not in "the user_id", nor "example" in "example.com".
        let mut ties = UNDERSCORED | AFTER_DOT | AFTER_AT;
        for end in start + 1..self.tokens.len() + 1 {
            let next = self.tokens.get(end).unwrap_or(&Token::NONE);
            if end >= shortest_end && next.flags & ties == 0 {
                push_listed(self.hits, set, start..end);
            }
            hash = mix(hash, next.link());
            let Some(longer) = self.lexicon.phrase(hash) else { break };
            (set, ties) = (longer, UNDERSCORED);
        }
    }

    /// Reads each word that spells a known one with digits for letters, as `1gn0re` does, as that word.
    pub(super) fn undo_leet(&mut self) {
        for token in self.tokens.iter_mut().filter(|token| token.flags & DIGITS != 0) {
            token.hash = without_leet(&self.text.as_bytes()[token.span()], self.lexicon).unwrap_or(token.hash);
        }
    }
}

/// Whether a word may be, or start, a name, a number or an address.
#[inline(always)]
fn is_compound(token: &Token, next: &Token) -> bool {
    token.flags != 0 || next.flags & TIED != 0 || next.hash == TOOL
}

/// Classifies tokens from `at` on, up to the first that is a compound or may start a phrase. Most are neither.
#[inline(never)]
fn add_single_words(tokens: &[Token], mut at: usize, lexicon: &Lookup, hits: &mut Vec<Hit>) -> usize {
    while let [token, next, ..] = &tokens[at..] {
        if is_compound(token, next) || lexicon.may_have_phrase(mix(token.hash, next.hash)) {
            return at;
        }
        push_listed(hits, lexicon.word(token.hash), at..at + 1);
        at += 1;
    }
    if let Some(last) = tokens.get(at).filter(|last| !is_compound(last, &Token::NONE)) {
        push_listed(hits, lexicon.word(last.hash), at..at + 1);
        at += 1;
    }
    at
}

/// Adds a hit unless its set is empty. Takes no branch, since nothing could predict which words a pack lists.
#[inline(always)]
pub(super) fn push_listed(hits: &mut Vec<Hit>, set: SetId, tokens: Range<usize>) {
    let before = hits.len();
    hits.push(Hit::new(set, tokens));
    hits.truncate(before + usize::from(set != 0));
}

fn without_leet(word: &[u8], lexicon: &Lookup) -> Option<u64> {
    const LONGEST: usize = 16;
    if word.len() > LONGEST || word.len() < 3 || !word.iter().any(u8::is_ascii_alphabetic) {
        return None;
    }
    [b"oizeasgtbg", b"olzeasgtbg"].into_iter().find_map(|letters| {
        let mut plain = [0; LONGEST];
        for (letter, &byte) in plain.iter_mut().zip(word) {
            *letter = if byte.is_ascii_digit() { letters[usize::from(byte - b'0')] } else { byte };
        }
        Some(hash_word(&plain, word.len())).filter(|&hash| lexicon.has_word(hash))
    })
}
