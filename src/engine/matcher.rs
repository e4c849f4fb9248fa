//! Matches one clause against the classes of one sentence.
//!
//! A sentence has at most 126 tokens, so a set of positions is one `u128`. A sequence is matched term by term: the
//! positions where the terms so far can end, widened by the gap, are the positions where the next term may start.

use std::{cell::Cell, ops::Range};

use super::sentence::Sentence;
use crate::{
    rules::{
        language::{Builtin, ClassId, Clause, Members, Step},
        sieve::Candidate,
    },
    text::token::Token,
};

const ABSENT_SLOTS: usize = 16;

/// Words that fit a clause. The ranges are bytes of the folded text.
#[derive(Clone)]
pub(super) struct Fit {
    pub clause: usize,
    pub span: Range<usize>,
    pub sentence: Range<usize>,
    /// The first and the last of the words that the clause's `foreign` asks about.
    pub foreign: Option<[Range<usize>; 2]>,
}

pub(super) struct Matcher<'a> {
    sentence: &'a Sentence,
    members: &'a Members,
    /// Classes that the sentence is known to lack.
    absent: [Cell<ClassId>; ABSENT_SLOTS],
}

impl<'a> Matcher<'a> {
    pub(super) fn new(sentence: &'a Sentence, members: &'a Members) -> Self {
        Self { sentence, members, absent: Default::default() }
    }

    /// The first match that the clause's `with` and `unless` let stand.
    pub(super) fn find(&self, clause: &Clause, candidate: Candidate) -> Option<Fit> {
        let (found, sentence) = (self.tokens(clause, candidate.sequence)?, self.sentence);
        let foreign = match clause.foreign {
            None => None,
            Some(class) if class == Builtin::Match as ClassId => Some([sentence.span(found.clone()), 0..0]),
            Some(class) => {
                let hits = sentence.hits.iter().filter(|hit| self.members.of(class).has(hit.set));
                let mut spans = hits.map(|hit| sentence.span(hit.start.into()..hit.end.into()));
                Some([spans.next()?, spans.next_back().unwrap_or(0..0)])
            }
        };
        Some(Fit { clause: candidate.clause, span: sentence.span(found), sentence: sentence.whole(), foreign })
    }

    fn tokens(&self, clause: &Clause, sequence: usize) -> Option<Range<usize>> {
        let steps = &clause.trigger.sequences()[sequence];
        let (context, steps) = steps.split_at(usize::from(steps[0].is_context));
        let allowed = if context.is_empty() {
            u128::MAX
        } else {
            self.within(self.ends(context, u128::MAX, &(0..0)), steps[0].gap)
        };
        if allowed == 0 || (steps.len() > 1 && self.ends(steps, allowed, &(0..0)) == 0) {
            return None;
        }
        let first = self.members.of(steps[0].class);
        let starts = self
            .sentence
            .hits
            .iter()
            .filter(|hit| first.has(hit.set) && allowed >> hit.start & 1 == 1)
            .map(|hit| usize::from(hit.start));
        let is_relative = |steps: &&Vec<Step>| steps.iter().any(|step| step.class == Builtin::Match as ClassId);
        let stands = |found: &Range<usize>, relative: bool| {
            let occurs = |steps: &Vec<Step>| self.ends(steps, u128::MAX, found) != 0;
            clause.with.iter().filter(|steps| is_relative(steps) == relative).all(occurs)
                && !clause.unless.iter().filter(|steps| is_relative(steps) == relative).any(occurs)
        };
        if !stands(&(0..0), false) {
            return None;
        }
        let matches = starts.map(|start| (start, self.ends(steps, 1 << start, &(0..0)))).filter(|&(_, ends)| ends != 0);
        matches.map(|(start, ends)| start..ends.trailing_zeros() as usize).find(|found| stands(found, true))
    }

    /// Where the steps can end if they start at one of `starts`. `found` is what `$match` stands for.
    fn ends(&self, steps: &[Step], mut starts: u128, found: &Range<usize>) -> u128 {
        // Many clauses share their exceptions, and most sentences have none of them.
        let absent = &self.absent[steps[0].class as usize % ABSENT_SLOTS];
        if absent.get() == steps[0].class {
            return 0;
        }
        let (mut ends, is_anywhere) = (0, starts == u128::MAX && steps[0].class != Builtin::Match as ClassId);
        for (position, step) in steps.iter().enumerate() {
            if position > 0 {
                starts = self.within(ends, step.gap);
            }
            ends = if step.class == Builtin::Match as ClassId {
                (starts >> found.start & 1) << found.end
            } else {
                let (members, last) = (self.members.of(step.class), 127 - starts.leading_zeros() as u8);
                let hits = self.sentence.hits.iter().take_while(|hit| hit.start <= last);
                hits.filter(|hit| members.has(hit.set)).fold(0, |ends, hit| ends | (starts >> hit.start & 1) << hit.end)
            };
            if ends == 0 {
                if position == 0 && is_anywhere {
                    absent.set(step.class);
                }
                break;
            }
        }
        ends
    }

    /// The positions that are at most `gap` words after one of `ends`. Marks do not count.
    fn within(&self, mut ends: u128, gap: u8) -> u128 {
        let mut reach = 0;
        while ends != 0 {
            let (from, mut room) = (ends.trailing_zeros() as usize, 2 * gap);
            let fits = |token: &&Token| room.checked_sub(token.width).map(|rest| room = rest).is_some();
            let passed = self.sentence.tokens[from..].iter().take_while(fits).count();
            reach |= ((2 << passed) - 1) << from;
            ends &= ends - 1;
        }
        reach
    }
}
