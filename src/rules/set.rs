//! The rules that a scan runs: the built-in ones, and a user's.

use std::sync::{Arc, LazyLock, OnceLock};

use regex::Regex;

#[cfg(feature = "cli")]
use super::language::{Clause, WrittenClause};
use super::{
    language::{self, Compiled, Fact, PackError, PackText, Target, Written},
    second_opinion::SecondOpinion,
};
use crate::model::Rule;

const SAME_TYPES: &str = "the build script wrote this with the same types";

/// Decoded on first need, since a scan with the built-in rules never asks.
static WRITTEN_BUILTIN: LazyLock<Written> =
    LazyLock::new(|| postcard::from_bytes(include_bytes!(concat!(env!("OUT_DIR"), "/written"))).expect(SAME_TYPES));

/// Rules, with the word classes and signals that they use.
#[derive(Clone, Debug)]
pub struct RuleSet {
    pub(crate) compiled: Compiled,
    /// `None` until a pack is added to the built-in ones.
    written: Option<Arc<Written>>,
    /// By clause, compiled on first need.
    regexes: Vec<OnceLock<Option<Regex>>>,
    pub(crate) second_opinion: Option<Arc<dyn SecondOpinion>>,
}

impl RuleSet {
    /// The compiled-in packs.
    pub fn builtin() -> Self {
        let bytes = include_bytes!(concat!(env!("OUT_DIR"), "/compiled"));
        Self::new(postcard::from_bytes(bytes).expect(SAME_TYPES), None, None)
    }

    fn new(compiled: Compiled, written: Option<Arc<Written>>, second_opinion: Option<Arc<dyn SecondOpinion>>) -> Self {
        Self { regexes: vec![OnceLock::new(); compiled.clauses.len()], compiled, written, second_opinion }
    }

    /// Adds packs, which may use the words, patterns, places and signals that are already here.
    pub fn with_packs(self, packs: &[PackText]) -> Result<Self, PackError> {
        if packs.is_empty() {
            return Ok(self);
        }
        let written = self.written().clone();
        let (compiled, written) = language::compile(self.compiled, written, packs)?;
        Ok(Self::new(compiled, Some(Arc::new(written)), self.second_opinion))
    }

    /// Keeps only the rules that `keep` accepts. Words, patterns, places and signals all stay.
    pub fn retain(mut self, keep: impl Fn(&Rule) -> bool) -> Self {
        let Compiled { rules, clauses, .. } = &mut self.compiled;
        let mut kept = 0..;
        let renumbered: Vec<_> = rules.iter().map(|rule| if keep(rule) { kept.next() } else { None }).collect();
        rules.retain(|rule| keep(rule));
        clauses.retain_mut(|clause| match &mut clause.target {
            Target::Rule(rule) => renumbered[*rule].map(|number| *rule = number).is_some(),
            Target::Signal(_) => true,
        });
        Self::new(self.compiled, self.written, self.second_opinion)
    }

    /// Lets the clauses that ask for a second opinion have one.
    #[cfg(feature = "deep")]
    pub(crate) fn with_second_opinion(self, second_opinion: Arc<dyn SecondOpinion>) -> Self {
        Self { second_opinion: Some(second_opinion), ..self }
    }

    /// Whether a clause cannot fire, because it asks for a second opinion and there is none.
    pub(crate) fn is_idle(&self, clause: usize) -> bool {
        self.second_opinion.is_none() && self.compiled.clauses[clause].looks_for(Fact::SecondOpinion)
    }

    /// Drops each rule whose clauses are all idle, so that no report or baseline takes it for a rule that ran.
    pub(crate) fn without_idle_rules(self) -> Self {
        let rule_of = |clause: usize| self.compiled.rule_of(clause);
        let (idle, working): (Vec<_>, Vec<_>) =
            (0..self.compiled.clauses.len()).partition(|&clause| self.is_idle(clause));
        let never_fires =
            |rule: &&Arc<Rule>| working.iter().all(|&clause| rule_of(clause).is_none_or(|its| its.id != rule.id));
        let dropped: Vec<_> =
            idle.into_iter().filter_map(rule_of).filter(never_fires).map(|rule| rule.id.clone()).collect();
        self.retain(|rule| !dropped.contains(&rule.id))
    }

    /// The rules, in pack order.
    pub fn rules(&self) -> &[Arc<Rule>] {
        &self.compiled.rules
    }

    /// Whether `text` satisfies the clause's `regex`, or the clause has none.
    pub(crate) fn confirms(&self, clause: usize, text: &str) -> bool {
        self.compiled.clauses[clause].regex.as_ref().is_none_or(|pattern| {
            let regex = self.regexes[clause].get_or_init(|| language::compile_regex(pattern).ok());
            regex.as_ref().is_some_and(|regex| regex.is_match(text))
        })
    }

    pub(super) fn written(&self) -> &Written {
        self.written.as_deref().unwrap_or_else(|| &WRITTEN_BUILTIN)
    }
}

/// What the `rules` command needs to test and explain each clause.
#[cfg(feature = "cli")]
impl RuleSet {
    /// The clauses of a rule or a signal, each with its number.
    pub(crate) fn clauses_of(&self, target: Target) -> impl Iterator<Item = (usize, &WrittenClause)> {
        let clauses = self.compiled.clauses.iter().enumerate().filter(move |(_, clause)| clause.target == target);
        clauses.map(|(number, clause)| (number, &self.written().clauses[clause.written]))
    }

    /// These rules, with no rule's clause but this one.
    pub(crate) fn only_clause(&self, clause: usize) -> Self {
        let (mut compiled, wanted) = (self.compiled.clone(), self.compiled.clauses[clause].written);
        compiled.clauses.retain(|other| other.written == wanted || matches!(other.target, Target::Signal(_)));
        Self::new(compiled, self.written.clone(), self.second_opinion.clone())
    }

    /// These rules, with an edit made to each clause of a rule.
    pub(crate) fn with_clauses_edited(&self, edit: fn(&mut Clause)) -> Self {
        let mut compiled = self.compiled.clone();
        compiled.clauses.iter_mut().filter(|clause| matches!(clause.target, Target::Rule(_))).for_each(edit);
        Self::new(compiled, self.written.clone(), self.second_opinion.clone())
    }

    /// The built-in word classes that a user's packs have added to.
    pub(crate) fn extended_classes(&self) -> impl Iterator<Item = &str> {
        let has_grown = |(name, entries): &(&String, &Vec<String>)| self.written().words[*name].len() > entries.len();
        WRITTEN_BUILTIN.words.iter().filter(has_grown).map(|(name, _)| name.as_str())
    }

    /// Whether a clause is from a built-in pack.
    pub(crate) fn is_builtin(&self, clause: usize) -> bool {
        self.compiled.clauses[clause].written < WRITTEN_BUILTIN.clauses.len()
    }
}
