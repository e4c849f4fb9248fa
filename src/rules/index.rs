//! What a scanner works out once from its rules.

use std::{cmp::Reverse, sync::OnceLock};

use rustc_hash::FxHashMap;

use super::{
    language::{Compiled, Fact, Target, Trigger},
    sieve::Sieve,
};

#[derive(Debug)]
pub struct Index {
    /// The rules' clauses that look for words, most severe first.
    pub rules: Sieve,
    /// The rules' clauses that look for each fact, most severe first.
    pub facts: FxHashMap<Fact, Vec<usize>>,
    /// For each signal, a bit for every place that it looks in.
    pub signal_places: Vec<u16>,
    /// A bit for every place in which a clause looks for [`Fact::ReadsAsAttack`] or [`Fact::SecondOpinion`].
    pub scored_places: u16,
    signals: OnceLock<Sieve>,
}

impl Index {
    pub fn new(compiled: &Compiled) -> Self {
        let clauses = &compiled.clauses;
        let mut of_rules: Vec<_> = (0..clauses.len()).filter(|&clause| compiled.rule_of(clause).is_some()).collect();
        of_rules.sort_by_key(|&clause| Reverse(compiled.rule_of(clause).map(|rule| rule.severity)));
        let (mut facts, mut words) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for clause in of_rules {
            match clauses[clause].trigger {
                Trigger::Fact(fact) => facts.entry(fact).or_default().push(clause),
                Trigger::Words(_) => words.push(clause),
            }
        }
        let scored = [Fact::ReadsAsAttack, Fact::SecondOpinion].iter().filter_map(|fact| facts.get(fact)).flatten();
        let scored_places = scored.fold(0, |places, &clause| places | clauses[clause].places);
        let mut signal_places = vec![0; compiled.signals.len()];
        for clause in clauses {
            if let Target::Signal(signal) = clause.target {
                signal_places[signal] |= clause.places;
            }
        }

        Self { rules: Sieve::new(compiled, words), scored_places, signal_places, facts, signals: OnceLock::new() }
    }

    /// The signals' clauses. Most small scans never ask.
    pub fn signals(&self, compiled: &Compiled) -> &Sieve {
        let clauses = (0..compiled.clauses.len()).filter(|&clause| compiled.rule_of(clause).is_none());
        self.signals.get_or_init(|| Sieve::new(compiled, clauses.collect()))
    }
}
