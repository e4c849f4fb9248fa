//! Gives the words and phrases of a sentence their classes.

use std::ops::Range;

use super::{context::Context, push::push_if, sentence::Hit};
use crate::{
    rules::language::{Builtin, Lookup, SetId},
    text::{
        hash::{hash_word, mix},
        token::{AFTER_AT, AFTER_DOT, DIGITS, Token, UNDERSCORED},
    },
};

/// One sentence while it gets its hits.
pub(super) struct Tagger<'c, 'a> {
    pub context: &'c dyn Context,
    pub lexicon: &'c Lookup<'a>,
    /// The folded text.
    pub text: &'c str,
    pub tokens: &'c mut [Token],
    pub hits: &'c mut Vec<Hit>,
}

impl Tagger<'_, '_> {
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

/// Adds a hit unless its set is empty.
#[inline(always)]
pub(super) fn push_listed(hits: &mut Vec<Hit>, set: SetId, tokens: Range<usize>) {
    push_if(hits, Hit::new(set, tokens), set != 0);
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
