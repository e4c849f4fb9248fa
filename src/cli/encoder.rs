//! Where the model of `--deep` is, and its way into a rule set.

use std::path::{Path, PathBuf};

use crate::{deep, model::Problem, rules::RuleSet};

pub fn folder_or_default(named: Option<&Path>) -> Result<PathBuf, Problem> {
    named.map_or_else(deep::default_folder, |folder| Ok(folder.to_owned()))
}

/// Gives the rules the encoder, with the base model in `folder` or else in the user's cache.
#[cfg(feature = "deep")]
pub fn add_to(rules: RuleSet, folder: Option<&Path>) -> anyhow::Result<RuleSet> {
    let encoder = deep::Encoder::load(&folder_or_default(folder)?, super::progress::sentence).map_err(|problem| {
        let option = folder.map(|folder| format!(" --model {}", folder.display())).unwrap_or_default();
        anyhow::anyhow!("{problem}. To download it, run `toolvet model fetch{option}`")
    })?;
    Ok(rules.with_second_opinion(std::sync::Arc::new(encoder)))
}

#[cfg(not(feature = "deep"))]
pub fn add_to(_: RuleSet, _: Option<&Path>) -> anyhow::Result<RuleSet> {
    anyhow::bail!("--deep needs the cargo feature `deep`, and this toolvet was built without it")
}
