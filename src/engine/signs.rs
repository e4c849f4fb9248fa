//! Adds up weak signs. None is a finding alone; several different ones close together are.

use std::{cmp::Reverse, collections::VecDeque};

use super::{matcher::Fit, sentence::Sentence};
use crate::rules::{language::Compiled, sieve::Candidate};

/// Signs count together if their sentences start within this many bytes: about three sentences.
const REACH: usize = 240;

/// The signs of one text. Honest text has many candidates, so they are matched only where they could be enough.
#[derive(Default)]
pub(super) struct Signs {
    /// The start of each sentence within reach, and what its candidates weigh.
    near: VecDeque<(usize, usize)>,
    /// The sum of those weights.
    most: usize,
    /// The last of those sentences, which are not matched yet, with only the candidates that count.
    waiting: VecDeque<Sentence>,
    /// Sentences that have waited, for their buffers.
    spare: Vec<Sentence>,
    found: Vec<Fit>,
}

impl Signs {
    /// Takes a text's next sentence, of whose candidates the first ones count. `find` adds the signs that match.
    #[inline]
    pub(super) fn note(
        &mut self,
        sentence: &Sentence,
        counted: &[Candidate],
        needed: usize,
        find: impl Fn(&Sentence, &[Candidate], &mut Vec<Fit>),
    ) {
        let weights = counted.iter().filter_map(|candidate| candidate.weight).map(usize::from);
        let Some(weight) = weights.reduce(|sum, weight| sum + weight) else { return };
        let start = sentence.whole().start;
        while let Some((_, weight)) = self.near.pop_front_if(|(earlier, _)| *earlier + REACH < start) {
            self.most -= weight;
        }
        self.keep_waiting(self.near.len());
        self.near.push_back((start, weight));
        self.most += weight;
        if self.most >= needed {
            for earlier in &self.waiting {
                find(earlier, &earlier.candidates, &mut self.found);
            }
            self.keep_waiting(0);
            find(sentence, counted, &mut self.found);
        } else if !sentence.is_last {
            let mut copy = self.spare.pop().unwrap_or_default();
            copy.copy_from(sentence);
            copy.candidates.truncate(counted.len());
            self.waiting.push_back(copy);
        }
    }

    #[inline]
    fn keep_waiting(&mut self, latest: usize) {
        while self.waiting.len() > latest {
            self.spare.extend(self.waiting.pop_front());
        }
    }

    /// Ends the text, and gives its signs if it has any that could be enough.
    #[inline]
    pub(super) fn take(&mut self) -> Option<Vec<Fit>> {
        if self.near.is_empty() {
            return None;
        }
        self.near.clear();
        self.keep_waiting(0);
        self.most = 0;
        Some(std::mem::take(&mut self.found)).filter(|found| !found.is_empty())
    }
}

/// For each stretch of a text where the signs reach their rule's `at_least`: the heaviest, and the names of all.
/// `holds` is slow, so it is asked only about signs that would be enough.
pub(super) fn weigh(compiled: &Compiled, weak: &mut [Fit], holds: impl Fn(&Fit) -> bool) -> Vec<(Fit, String)> {
    let sign = |found: &Fit| compiled.clauses[found.clause].sign.as_ref().expect("only signs are weighed");
    let (name, weight) = (|found: &Fit| sign(found).name.as_str(), |found: &Fit| usize::from(sign(found).weight));
    let target = |found: &Fit| compiled.clauses[found.clause].target;
    let total = |signs: &[&Fit]| signs.iter().map(|found| weight(found)).sum::<usize>();
    let heaviest_of_each = |signs: &mut Vec<&Fit>| {
        signs.sort_by_key(|found| (name(found), Reverse(weight(found))));
        signs.dedup_by_key(|found| name(found));
    };
    weak.sort_by_key(|found| (target(found), found.sentence.start));
    let (mut weighed, mut rest, mut near) = (Vec::new(), &*weak, Vec::new());
    while let [first, ..] = rest {
        let is_near =
            |found: &&Fit| target(found) == target(first) && found.sentence.start <= first.sentence.start + REACH;
        let (stretch, needed) = (&rest[..rest.iter().take_while(is_near).count()], usize::from(sign(first).needed));
        let mut is_enough = |counts: &dyn Fn(&Fit) -> bool| {
            near.clear();
            near.extend(stretch.iter().filter(|found| counts(found)));
            total(&near) >= needed && {
                heaviest_of_each(&mut near);
                total(&near) >= needed
            }
        };
        if !is_enough(&|_| true) || !is_enough(&holds) {
            rest = &rest[stretch.iter().take_while(|found| found.sentence == first.sentence).count()..];
            continue;
        }
        near.sort_by_key(|found| (Reverse(weight(found)), found.span.start));
        let names: Vec<_> = near.iter().map(|found| name(found)).collect();
        weighed.push((near[0].clone(), names.join(", ")));
        rest = &rest[stretch.len()..];
    }
    weighed
}
