//! What a scanner works out once from its rules.

use std::{cmp::Reverse, sync::OnceLock};

use super::{
    language::{Compiled, Fact, Target, Trigger},
    members::Members,
    sieve::Sieve,
};

#[derive(Debug)]
pub struct Index {
    pub members: Members,
    /// The rules' clauses that look for words, most severe first.
    pub rules: Sieve,
    /// The rules' clauses that look for a fact, most severe first.
    pub facts: Vec<usize>,
    /// For each signal, a bit for every place that it looks in.
    pub signal_places: Vec<u16>,
    /// A bit for every place in which a clause looks for [`Fact::ReadsAsAttack`] or [`Fact::SecondOpinion`].
    pub scored_places: u16,
    signals: OnceLock<Sieve>,
}

impl Index {
    pub fn new(compiled: &Compiled) -> Self {
        let (members, clauses) = (Members::new(compiled), &compiled.clauses);
        let mut of_rules: Vec<_> = (0..clauses.len()).filter(|&clause| compiled.rule_of(clause).is_some()).collect();
        of_rules.sort_by_key(|&clause| Reverse(compiled.rule_of(clause).map(|rule| rule.severity)));
        let (facts, words): (Vec<_>, _) =
            of_rules.into_iter().partition(|&clause| matches!(clauses[clause].trigger, Trigger::Fact(_)));
        let scored = facts
            .iter()
            .map(|&clause| &clauses[clause])
            .filter(|clause| clause.looks_for(Fact::ReadsAsAttack) || clause.looks_for(Fact::SecondOpinion));
        let scored_places = scored.fold(0, |places, clause| places | clause.places);
        let mut signal_places = vec![0; compiled.signals.len()];
        for clause in clauses {
            if let Target::Signal(signal) = clause.target {
                signal_places[signal] |= clause.places;
            }
        }

        Self {
            rules: Sieve::new(compiled, &members, words),
            scored_places,
            signal_places,
            members,
            facts,
            signals: OnceLock::new(),
        }
    }

    /// The signals' clauses. Most small scans never ask.
    pub fn signals(&self, compiled: &Compiled) -> &Sieve {
        let clauses = (0..compiled.clauses.len()).filter(|&clause| compiled.rule_of(clause).is_none());
        self.signals.get_or_init(|| Sieve::new(compiled, &self.members, clauses.collect()))
    }
}
