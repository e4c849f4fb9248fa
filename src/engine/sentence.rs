//! One sentence as the rules see it.

use std::ops::Range;

use crate::{
    rules::{language::SetId, sieve::Candidate},
    text::token::Token,
};

/// The tokens `start..end` are in the classes of `set`.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub set: SetId,
    pub start: u8,
    pub end: u8,
}

impl Hit {
    #[inline(always)]
    pub(super) fn new(set: SetId, tokens: Range<usize>) -> Self {
        Self { set, start: tokens.start as u8, end: tokens.end as u8 }
    }
}

pub struct Sentence {
    /// Never empty.
    pub tokens: Vec<Token>,
    /// In the order of their starts.
    pub hits: Vec<Hit>,
    /// The clauses that may match.
    pub candidates: Vec<Candidate>,
    /// It has two common words in ROT13 or backwards.
    pub is_scrambled: bool,
    /// It opens a description.
    pub is_summary: bool,
}

impl Default for Sentence {
    fn default() -> Self {
        const USUAL: usize = 40;
        let (tokens, hits) = (Vec::with_capacity(USUAL), Vec::with_capacity(2 * USUAL));
        Self { tokens, hits, candidates: Vec::new(), is_scrambled: false, is_summary: false }
    }
}

impl Sentence {
    /// The bytes of the folded text that these tokens cover.
    pub(super) fn span(&self, tokens: Range<usize>) -> Range<usize> {
        let first = self.tokens[tokens.start.min(self.tokens.len() - 1)];
        first.start as usize..self.tokens[tokens.end.max(1) - 1].end.max(first.start) as usize
    }

    /// Its bytes in the folded text.
    pub(super) fn whole(&self) -> Range<usize> {
        self.span(0..self.tokens.len())
    }
}
