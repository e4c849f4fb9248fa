//! The form of the rules that the engine reads. Every name of a pack is a number here.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    builtin::BuiltinSignal,
    fact::Fact,
    lexicon::Lexicon,
    members::Members,
    place::Place,
    vocabulary::{ClassId, Vocabulary},
};
use crate::model::Rule;

/// The most words that may stand between two terms.
pub const LARGEST_GAP: u8 = 60;

/// Rules, their clauses, and the words and signals that those use.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound(deserialize = "Lexicon: Deserialize<'de>, Members: Deserialize<'de>"))]
pub struct Compiled {
    pub rules: Vec<Arc<Rule>>,
    /// Names of what `if` can ask about a tool: every [`BuiltinSignal`], then the packs' signals.
    pub signals: Vec<String>,
    pub clauses: Vec<Clause>,
    pub vocabulary: Vocabulary,
    pub members: Members,
}

impl Compiled {
    /// The rule that a clause belongs to; `None` for a signal's clause.
    pub fn rule_of(&self, clause: usize) -> Option<&Arc<Rule>> {
        match self.clauses[clause].target {
            Target::Rule(rule) => Some(&self.rules[rule]),
            Target::Signal(_) => None,
        }
    }
}

impl Default for Compiled {
    fn default() -> Self {
        let signals = BuiltinSignal::named().map(|(name, _)| name.to_owned()).collect();
        let vocabulary = Vocabulary::new();
        Self { rules: Vec::new(), signals, clauses: Vec::new(), members: Members::new(&vocabulary, &[]), vocabulary }
    }
}

/// One way for a rule to fire, or for a signal to hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clause {
    pub target: Target,
    pub trigger: Trigger,
    /// A bit for each [`Place`] that it looks in.
    pub places: u16,
    pub with: Vec<Sequence>,
    pub unless: Vec<Sequence>,
    /// Some words of this class in the sentence must have nothing to do with the tool's purpose.
    pub foreign: Option<ClassId>,
    pub regex: Option<String>,
    /// Signals that must hold of the tool.
    pub when: Vec<usize>,
    /// Signals that must not hold of the rest of the tool.
    pub when_not: Vec<usize>,
    /// The least score: that of its fact, or else the classifier's score of the sentence.
    pub score: u8,
    /// Those of its places that its rule's `also` added, and the least score there.
    pub further_places: u16,
    pub score_there: u8,
    /// Its position among the clauses as they were written, which stays when rules are dropped.
    pub written: usize,
}

impl Clause {
    /// The least score of a sentence in this place.
    pub fn least_score(&self, place: Place) -> u8 {
        if self.further_places & place.bit() == 0 { self.score } else { self.score.max(self.score_there) }
    }

    pub fn looks_for(&self, fact: Fact) -> bool {
        matches!(self.trigger, Trigger::Fact(wanted) if wanted == fact)
    }
}

/// What a clause belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Target {
    Rule(usize),
    Signal(usize),
}

/// What a clause looks for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Trigger {
    /// Any one of these sequences.
    Words(Vec<Sequence>),
    Fact(Fact),
}

impl Trigger {
    pub fn sequences(&self) -> &[Sequence] {
        if let Self::Words(sequences) = self { sequences } else { &[] }
    }
}

/// Terms that must come in this order.
pub type Sequence = Vec<Step>;

/// One term of a [`Sequence`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub class: ClassId,
    /// The most words between the step before and this one.
    pub gap: u8,
    /// The step must be there, but the match starts after it.
    pub is_context: bool,
}

/// Compiles a rule's regular expression, with a bound on its size.
pub fn compile_regex(pattern: &str) -> Result<regex::Regex, regex::Error> {
    regex::RegexBuilder::new(pattern).case_insensitive(true).size_limit(1 << 22).build()
}
