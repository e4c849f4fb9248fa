//! `toolvet.toml`: a project's defaults for the options. The command line wins, and adds to its lists.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    str::FromStr,
};

use serde::{Deserialize, Deserializer, de};

use super::{
    baseline::BaselineArgs,
    output::{FailOn, OutputArgs},
    overwrite::real_path,
    packs::{PackArgs, RulePattern},
};
use crate::{
    document,
    document::Origin,
    input::Excludes,
    model::{Problem, Severity},
    scan::Scanner,
};

/// Looked for in the working directory only: not in a parent, and not in a folder that is named as a source.
const FILE: &str = "toolvet.toml";

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct SettingsArgs {
    /// Read packs, excludes, thresholds and rules turned off from FILE [default: toolvet.toml, if it is there]
    #[arg(long, value_name = "FILE", global = true)]
    pub settings: Option<PathBuf>,
    /// Ignore toolvet.toml
    #[arg(long, conflicts_with = "settings", global = true)]
    pub no_settings: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    #[serde(skip)]
    file: Option<PathBuf>,
    rules: Vec<PathBuf>,
    #[serde(alias = "no_builtin_rules")]
    no_builtin_rules: bool,
    deep: bool,
    disable: Vec<Parsed<RulePattern>>,
    pub exclude: Vec<String>,
    #[serde(alias = "fail_on")]
    fail_on: Option<Parsed<FailOn>>,
    #[serde(alias = "min_severity")]
    min_severity: Option<Parsed<Severity>>,
    baseline: Option<PathBuf>,
}

/// A value written as it is on the command line.
struct Parsed<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(de::Error::custom)
    }
}

impl SettingsArgs {
    pub fn read(&self) -> Result<Settings, Problem> {
        let found = || Some(Path::new(FILE)).filter(|path| !self.no_settings && path.is_file());
        self.settings.as_deref().or_else(found).map_or_else(|| Ok(Settings::default()), Settings::read)
    }
}

impl Settings {
    fn read(file: &Path) -> Result<Self, Problem> {
        let text = document::read_text(file)?;
        let mut settings: Self = toml::from_str(&text).map_err(|error| {
            Problem::at(Origin::file(file).locate(&text, error.span().unwrap_or_default()), error.message())
        })?;
        Excludes::new(&settings.exclude).map_err(|problem| Problem::in_file(file, problem))?;
        let folder = file.parent().unwrap_or(file);
        settings.rules.iter_mut().chain(&mut settings.baseline).for_each(|path| *path = folder.join(&path));
        Ok(Self { file: Some(file.to_owned()), ..settings })
    }

    /// The packs of both the file and the command line.
    pub fn packs(&self, args: &PackArgs) -> PackArgs {
        let mut packs = [self.rules.as_slice(), &args.packs].concat();
        let mut seen = rustc_hash::FxHashSet::default();
        packs.retain(|path| seen.insert(real_path(path)));
        let no_builtin_rules = self.no_builtin_rules || args.no_builtin_rules;
        PackArgs { packs, no_builtin_rules, deep: self.deep || args.deep, model: args.model.clone() }
    }

    /// A scanner with [`Self::packs`], less the rules that are turned off.
    pub fn scanner(&self, args: &PackArgs) -> anyhow::Result<Scanner> {
        let rules = self.packs(args).rules_to_run()?;
        let Some(file) = self.file.as_deref().filter(|_| !self.disable.is_empty()) else {
            return Ok(Scanner::new(rules));
        };
        for Parsed(pattern) in self.disable.iter().filter(|_| !args.no_builtin_rules) {
            pattern.check(&rules).map_err(|error| Problem::in_file(file, format!("disable: {error}")))?;
        }
        let rules = rules.retain(|rule| !self.disable.iter().any(|Parsed(pattern)| pattern.matches(&rule.id)));
        anyhow::ensure!(!rules.rules().is_empty(), Problem::in_file(file, "disable: no rule is left to run"));
        Ok(Scanner::new(rules))
    }

    /// The report's options, with the file's thresholds where the command line has none.
    pub fn output(&self, args: &OutputArgs) -> OutputArgs {
        let fail_on = args.fail_on.or(self.fail_on.as_ref().map(|it| it.0));
        let min_severity = args.min_severity.or(self.min_severity.as_ref().map(|it| it.0));
        OutputArgs { fail_on, min_severity, ..args.clone() }
    }

    /// The baseline's options, with the file's baseline where the command line has none.
    pub fn baseline(&self, args: &BaselineArgs) -> BaselineArgs {
        BaselineArgs { baseline: args.baseline.clone().or(self.baseline.clone()), ..args.clone() }
    }

    /// The file itself, and its baseline.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.file.iter().chain(&self.baseline)
    }

    /// Names the file, and whatever in it can make a run look cleaner. Thresholds count only for a `report`.
    pub fn sentence(&self, report: Option<&OutputArgs>) -> Option<String> {
        let disabled: Vec<_> = self.disable.iter().map(|it| it.0.as_str()).collect();
        let fail_on = self.fail_on.as_ref().filter(|_| report.is_some_and(|args| args.fail_on.is_none()));
        let mildest = self.min_severity.as_ref().filter(|_| report.is_some_and(|args| args.min_severity.is_none()));
        let effects = [
            self.no_builtin_rules.then(|| "no built-in rules".to_owned()),
            (!disabled.is_empty()).then(|| format!("rules off: {}", disabled.join(", "))),
            (!self.exclude.is_empty()).then(|| format!("excluded: {}", self.exclude.join(", "))),
            fail_on.map(|it| format!("fail-on: {}", it.0.as_str())),
            mildest.map(|it| format!("min-severity: {}", it.0)),
        ];
        let effects: String = effects.iter().flatten().map(|effect| format!("; {effect}")).collect();
        Some(format!("Settings from {}{effects}.", self.file.as_ref()?.display()))
    }
}
