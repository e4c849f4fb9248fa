//! The options that choose rules.

use std::path::PathBuf;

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
}

impl PackArgs {
    pub fn rules(&self) -> anyhow::Result<RuleSet> {
        let packs = self.packs.iter().map(|path| rules::read_packs(path)).collect::<Result<Vec<_>, _>>()?.concat();
        let builtin = if self.no_builtin_rules { RuleSet::builtin().retain(|_| false) } else { RuleSet::builtin() };
        let rules = builtin.with_packs(&packs)?;
        anyhow::ensure!(!rules.rules().is_empty(), "there is no rule to run: add a pack with --rules");
        Ok(rules)
    }

    pub fn scanner(&self) -> anyhow::Result<Scanner> {
        self.rules().map(Scanner::new)
    }
}
