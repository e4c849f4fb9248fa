//! The options that choose rules.

use std::{path::PathBuf, str::FromStr};

use globset::{Glob, GlobMatcher};
use walkdir::WalkDir;

use super::encoder;
use crate::{
    rules::{self, RuleSet},
    scan::Scanner,
};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct PackArgs {
    /// Add a YAML rule pack, or a folder of them (repeatable)
    #[arg(long = "rules", value_name = "PATH", global = true)]
    pub packs: Vec<PathBuf>,
    /// Drop the built-in rules; their word classes and signals stay usable
    #[arg(long, global = true)]
    pub no_builtin_rules: bool,
    /// Add a second opinion, from a small language model that `toolvet model fetch` downloads
    #[arg(long, global = true)]
    pub deep: bool,
    /// Take that model from this folder; implies --deep
    #[arg(long, value_name = "DIR", global = true)]
    pub model: Option<PathBuf>,
}

impl PackArgs {
    /// The rules, to be read by a person.
    pub fn rules(&self) -> anyhow::Result<RuleSet> {
        let packs = self.packs.iter().map(|path| rules::read_packs(path)).collect::<Result<Vec<_>, _>>()?.concat();
        let builtin = if self.no_builtin_rules { RuleSet::builtin().retain(|_| false) } else { RuleSet::builtin() };
        let rules = builtin.with_packs(&packs)?;
        anyhow::ensure!(!rules.rules().is_empty(), "there is no rule to run: add a pack with --rules");
        Ok(rules)
    }

    /// The rules, with the model that they need to run.
    pub fn rules_to_run(&self) -> anyhow::Result<RuleSet> {
        let rules = self.rules()?;
        if self.deep || self.model.is_some() { encoder::add_to(rules, self.model.as_deref()) } else { Ok(rules) }
    }

    pub fn scanner(&self) -> anyhow::Result<Scanner> {
        self.rules_to_run().map(Scanner::new)
    }

    /// The files that the packs are in.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let found = self.packs.iter().flat_map(WalkDir::new).flatten();
        found.filter(|entry| entry.depth() == 0 || rules::is_pack(entry.path())).map(walkdir::DirEntry::into_path)
    }
}

/// A rule's id, its group, or a glob over ids.
#[derive(Clone, Debug)]
pub struct RulePattern(GlobMatcher);

impl FromStr for RulePattern {
    type Err = globset::Error;

    fn from_str(pattern: &str) -> Result<Self, Self::Err> {
        Ok(Self(Glob::new(pattern)?.compile_matcher()))
    }
}

impl RulePattern {
    /// Whether it names this rule.
    pub fn matches(&self, id: &str) -> bool {
        self.0.is_match(id) || id.split_once('/').is_some_and(|(group, _)| group == self.as_str())
    }

    /// Fails if it names no rule, since a misspelling would pass unnoticed.
    pub fn check(&self, rules: &RuleSet) -> anyhow::Result<()> {
        let is_known = rules.rules().iter().any(|rule| self.matches(&rule.id));
        anyhow::ensure!(is_known, "no rule in use matches `{}`; `toolvet rules list` shows them", self.as_str());
        Ok(())
    }

    /// As the user wrote it.
    pub fn as_str(&self) -> &str {
        self.0.glob().glob()
    }
}
