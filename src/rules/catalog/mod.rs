//! YAML packs to a catalog of words, clauses and rules. The build script runs this too, on the built-in packs.

mod compile;
mod error;
mod fact;
mod lexicon;
mod pack;
mod spelling;
mod vocabulary;

use std::{path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize};

pub use error::PackError;
pub use fact::{Builtin, Fact, Place, Trait};
use lexicon::Lexicon;
pub use lexicon::Lookup;
pub use vocabulary::{ClassId, SetId, Vocabulary};

use crate::model::Rule;

/// The text of one pack.
#[derive(Clone, Debug)]
pub struct PackText {
    /// Names the pack in errors.
    pub path: PathBuf,
    /// Its YAML.
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound(deserialize = "Lexicon: Deserialize<'de>"))]
pub struct Catalog {
    pub rules: Vec<Arc<Rule>>,
    /// Names of what `if` can ask about a tool: every [`Trait`], then the packs' signals.
    pub signals: Vec<String>,
    pub clauses: Vec<Clause>,
    pub vocabulary: Vocabulary,
}

impl Catalog {
    /// The rule that a clause belongs to; `None` for a signal's clause.
    pub fn rule_of(&self, clause: usize) -> Option<&Arc<Rule>> {
        match self.clauses[clause].target {
            Target::Rule(rule) => Some(&self.rules[rule]),
            Target::Signal(_) => None,
        }
    }
}

impl Default for Catalog {
    fn default() -> Self {
        let signals = Trait::NAMES.iter().map(|&name| name.to_owned()).collect();
        Self { rules: Vec::new(), signals, clauses: Vec::new(), vocabulary: Vocabulary::new() }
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
    /// Set if the clause is not enough alone.
    pub sign: Option<Sign>,
}

/// Weak evidence. A rule with `at_least` fires where the weights of different signs near each other add up to that.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sign {
    pub name: String,
    pub weight: u8,
    pub needed: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Target {
    Rule(usize),
    Signal(usize),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Trigger {
    /// Any one of these.
    Words(Vec<Sequence>),
    Fact(Fact),
}

impl Trigger {
    pub fn sequences(&self) -> &[Sequence] {
        if let Self::Words(sequences) = self { sequences } else { &[] }
    }
}

pub type Sequence = Vec<Step>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
