//! What packs say beyond what the engine needs: names, examples and spellings. A plain scan never loads this.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{compiled::Sequence, vocabulary::ClassId};
use crate::model::Examples;

/// For explaining and testing rules, and for compiling further packs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Written {
    /// The entries of each named word class.
    pub words: BTreeMap<String, Vec<String>>,
    /// The term that each class without a name was made for.
    pub terms: BTreeMap<ClassId, String>,
    pub patterns: BTreeMap<String, Vec<Sequence>>,
    /// For each group of places, a bit for every place in it.
    pub places: BTreeMap<String, u16>,
    pub clauses: Vec<WrittenClause>,
}

/// A clause before its patterns are merged into it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WrittenClause {
    pub name: Option<String>,
    pub examples: Examples,
    pub sentence: Vec<Part>,
    pub any_order: bool,
    pub with: Vec<Part>,
    /// Its own, and then its rule's.
    pub unless: Vec<Part>,
}

/// One entry of a list of sequences: a sequence, or a pattern with all of its sequences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub pattern: Option<String>,
    pub sequences: Vec<Sequence>,
}
