//! YAML packs to one immutable, compiled rule set.

pub(crate) mod catalog;
pub(crate) mod index;
pub(crate) mod members;
pub(crate) mod sieve;

use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

use catalog::{Catalog, Target};
pub use catalog::{PackError, PackText};
use regex::Regex;
use walkdir::WalkDir;

use crate::{
    document,
    model::{Problem, Rule},
};

/// Rules, with the word classes and signals that they use.
#[derive(Clone, Debug)]
pub struct RuleSet {
    pub(crate) catalog: Catalog,
    /// By clause, compiled on first need.
    regexes: Vec<OnceLock<Option<Regex>>>,
}

impl RuleSet {
    /// The compiled-in packs.
    pub fn builtin() -> Self {
        let compiled = include_bytes!(concat!(env!("OUT_DIR"), "/catalog"));
        Self::new(postcard::from_bytes(compiled).expect("the build script wrote this with the same types"))
    }

    fn new(catalog: Catalog) -> Self {
        Self { regexes: vec![OnceLock::new(); catalog.clauses.len()], catalog }
    }

    /// Adds packs, which may use and extend the words and signals that are already here.
    pub fn with_packs(self, packs: &[PackText]) -> Result<Self, PackError> {
        if packs.is_empty() { Ok(self) } else { self.catalog.with_packs(packs).map(Self::new) }
    }

    /// Keeps only the rules that `keep` accepts. Words and signals all stay.
    pub fn retain(mut self, keep: impl Fn(&Rule) -> bool) -> Self {
        let Catalog { rules, clauses, .. } = &mut self.catalog;
        let mut kept = 0..;
        let renumbered: Vec<_> = rules.iter().map(|rule| if keep(rule) { kept.next() } else { None }).collect();
        rules.retain(|rule| keep(rule));
        clauses.retain_mut(|clause| match &mut clause.target {
            Target::Rule(rule) => renumbered[*rule].map(|number| *rule = number).is_some(),
            Target::Signal(_) => true,
        });
        Self::new(self.catalog)
    }

    /// The rules, in pack order.
    pub fn rules(&self) -> &[Arc<Rule>] {
        &self.catalog.rules
    }

    /// Whether `text` satisfies the clause's `regex`, or the clause has none.
    pub(crate) fn confirms(&self, clause: usize, text: &str) -> bool {
        self.catalog.clauses[clause].regex.as_ref().is_none_or(|pattern| {
            let regex = self.regexes[clause].get_or_init(|| catalog::compile_regex(pattern).ok());
            regex.as_ref().is_some_and(|regex| regex.is_match(text))
        })
    }
}

/// Reads a pack, or every `.yaml` and `.yml` file directly in a folder.
pub fn read_packs(path: &Path) -> Result<Vec<PackText>, Problem> {
    let mut packs = Vec::new();
    for entry in WalkDir::new(path).max_depth(1).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| Problem::in_file(path, std::io::Error::from(error).kind()))?;
        if !entry.file_type().is_dir() && (entry.depth() == 0 || is_pack(entry.path())) {
            packs.push(PackText { text: document::read_text(entry.path())?, path: entry.into_path() });
        }
    }
    if packs.is_empty() { Err(Problem::in_file(path, "no rule pack (*.yaml) in this folder")) } else { Ok(packs) }
}

/// Whether a file in a folder is taken for a pack.
pub(crate) fn is_pack(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
}
