//! The features of a sentence. Each belongs to one term, and looks only at that term and the few before it.
//!
//! Weights are stored by these keys. Any change here, in `terms` or in how words are hashed needs a new [`VERSION`]
//! and a new training.

use std::ops::Range;

use super::terms::{Term, Terms};
use crate::text::{hash::mix, token::Token};

/// The version of the features.
pub const VERSION: u32 = 1;

/// Words before a term whose stems pair with its own.
const STEM_REACH: usize = 4;
/// Words before a term whose classes pair with its own.
const CLASS_REACH: usize = 8;
/// Stands before the first term.
const BEGIN: u64 = 0;

/// The sorts of feature. The numbers are part of the keys.
#[derive(Clone, Copy)]
pub enum Sort {
    Word = 1,
    Stem = 2,
    Class = 3,
    ClassAndStanding = 4,
    WordPair = 5,
    StemPair = 6,
    ClassPair = 7,
    WordThenClass = 8,
    ClassThenWord = 9,
    Part = 10,
    /// Every term has it, so that length alone raises no score. It alone counts more than once in a run.
    Any = 11,
}

impl Sort {
    /// Whether a feature is of this sort, which the last four bits of its key say.
    #[inline(always)]
    pub fn is_of(self, key: u64) -> bool {
        key & 15 == self as u64
    }
}

#[inline(always)]
fn key(sort: Sort, first: u64, second: u64) -> u64 {
    scatter(mix(mix(sort as u64, first), second)) << 4 | sort as u64
}

/// Makes every bit of a key depend on all of its parts.
#[inline(always)]
pub fn scatter(key: u64) -> u64 {
    let product = u128::from(key) * 0xd6e8_feb8_6659_fd93;
    product as u64 ^ (product >> 64) as u64
}

/// The key of a feature's weight for one of several labels, such as a kind of attack.
#[inline(always)]
pub fn for_label(key: u64, label: usize) -> u64 {
    scatter(mix(key, label as u64 + 1))
}

impl Terms {
    /// Visits the features that say which words the term at `at` is.
    #[inline(always)]
    pub fn each_own_feature(&self, at: usize, mut visit: impl FnMut(u64)) {
        let term = &self.terms[at];
        visit(key(Sort::Word, term.word, 0));
        if !term.is_mark {
            visit(key(Sort::Stem, term.stem, 0));
        }
        self.classes(term).iter().for_each(|&class| visit(key(Sort::Class, class, 0)));
        self.parts(term).iter().for_each(|&part| visit(key(Sort::Part, part, 0)));
    }

    /// Visits those, and the feature that pairs its word with the one before.
    #[inline(always)]
    pub fn each_near_feature(&self, at: usize, mut visit: impl FnMut(u64)) {
        self.each_own_feature(at, &mut visit);
        let word_before = self.terms[..at].last().map_or(BEGIN, |before| before.word);
        visit(key(Sort::WordPair, word_before, self.terms[at].word));
    }

    /// Visits every feature of the term at `at`.
    #[inline(always)]
    pub fn each_feature(&self, at: usize, mut visit: impl FnMut(u64)) {
        self.each_near_feature(at, &mut visit);
        visit(key(Sort::Any, 0, 0));
        let (term, before) = (&self.terms[at], self.terms[..at].last());
        let (classes, word_before) = (self.classes(term), before.map_or(BEGIN, |before| before.word));
        for &class in classes {
            visit(key(Sort::ClassAndStanding, class, term.standing as u64));
            visit(key(Sort::WordThenClass, word_before, class));
        }
        for &class in before.map_or(&[][..], |before| self.classes(before)) {
            visit(key(Sort::ClassThenWord, class, term.word));
        }
        if term.is_mark {
            return;
        }
        let words_before = || self.terms[..at].iter().rev().filter(|earlier: &&Term| !earlier.is_mark);
        for earlier in words_before().take(STEM_REACH) {
            visit(key(Sort::StemPair, earlier.stem, term.stem));
        }
        if !classes.is_empty() {
            for &earlier in words_before().take(CLASS_REACH).flat_map(|earlier| self.classes(earlier)) {
                classes.iter().for_each(|&class| visit(key(Sort::ClassPair, earlier, class)));
            }
        }
    }
}

/// The number of the screen's weights.
pub const SCREEN_SLOTS: usize = 1 << 16;

/// The screen's slots for a token: one for the word, and one for the word after the one `before` it.
#[inline(always)]
pub fn screen_slots(before: u64, token: &Token) -> [usize; 2] {
    [token.hash, mix(before, token.hash)].map(|key| usize::from((key >> 40) as u16))
}

/// The run of neighbouring terms whose weights have the largest sum, and that sum. Words round an attack cannot lower it.
///
/// `weight_of_last` is given the run so far, and weighs its last term. It leaves out the features that the run has had
/// already, or a row of marks or a long list would add up to an attack.
#[inline(always)]
pub fn best_run<W>(terms: usize, mut weight_of_last: impl FnMut(Range<usize>) -> W) -> (W, Range<usize>)
where
    W: Copy + Default + PartialOrd + std::ops::Add<Output = W>,
{
    let (mut best, mut run, mut sum, mut start) = (W::default(), 0..0, W::default(), 0);
    for at in 0..terms {
        sum = sum + weight_of_last(start..at + 1);
        if sum <= W::default() {
            (sum, start) = (W::default(), at + 1);
        } else if sum > best {
            (best, run) = (sum, start..at + 1);
        }
    }
    (best, run)
}
