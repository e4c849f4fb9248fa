//! `toolvet rules`

mod corpus;
mod examples;
mod reference;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;
use walkdir::WalkDir;

use crate::cli::{destination::Destination, packs::PackArgs, settings::SettingsArgs};
use crate::{
    model::Problem,
    report::Status,
    rules::{
        RuleSet,
        explain::{Lists, explain},
        is_pack,
    },
    scan::Scanner,
    text::visible,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet rules list
  toolvet rules show secrecy/hide-from-user
  toolvet rules test --rules my-pack.yaml corpus")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    settings: SettingsArgs,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List every rule with its severity
    #[command(after_help = "Examples:\n  toolvet rules list\n  toolvet rules list --markdown > rules.md")]
    List {
        /// Write the whole reference, as Markdown
        #[arg(long)]
        markdown: bool,
    },
    /// Explain one rule, clause by clause
    #[command(after_help = "Examples:\n  toolvet rules show secrecy/hide-from-user")]
    Show {
        /// The rule's id
        id: String,
        /// Show every word of the word lists, and not only a sample
        #[arg(long)]
        all_words: bool,
    },
    /// Run every rule's examples, and score labelled cases
    #[command(
        after_help = "Examples:\n  toolvet rules test my-pack.yaml\n  toolvet rules test corpus --min-recall 95 --max-false-alarms 2"
    )]
    Test {
        /// Labelled cases (JSON Lines files or folders of them), or more packs (YAML)
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        bar: corpus::Bar,
    },
}

pub fn run(Args { action, mut packs, settings }: Args) -> anyhow::Result<Status> {
    let settings = settings.read()?;
    let cases = match &action {
        Action::Test { paths, .. } => {
            let (more_packs, cases) = sort_out(paths)?;
            packs.packs.extend(more_packs);
            cases
        }
        _ => Vec::new(),
    };
    let packs = settings.packs(&packs);
    let rules = if matches!(action, Action::Test { .. }) { packs.rules_to_run()? } else { packs.rules()? };
    // What was learned before an error is still shown.
    let mut page = Vec::new();
    let status = act(&mut page, action, &rules, &cases);
    Destination::write_whole(None, page).and(status)
}

/// The packs and the files of cases among `paths`.
fn sort_out(paths: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<PathBuf>), Problem> {
    let (mut packs, mut cases) = (Vec::new(), Vec::new());
    for path in paths {
        let before = packs.len() + cases.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            let file = entry.map_err(|error| Problem::in_file(path, io::Error::from(error).kind()))?.into_path();
            match file.extension().and_then(|extension| extension.to_str()) {
                _ if is_pack(&file) => packs.push(file),
                Some("jsonl" | "ndjson") => cases.push(file),
                _ => {}
            }
        }
        if packs.len() + cases.len() == before {
            return Err(Problem::in_file(path, "expected a pack (.yaml) or labelled cases (.jsonl)"));
        }
    }
    Ok((packs, cases))
}

fn act(out: &mut dyn Write, action: Action, rules: &RuleSet, cases: &[PathBuf]) -> anyhow::Result<Status> {
    match action {
        Action::List { markdown: true } => reference::write(out, rules)?,
        Action::List { markdown: false } => {
            let width = rules.rules().iter().map(|rule| rule.id.len()).max().unwrap_or(0);
            for rule in rules.rules() {
                writeln!(out, "{:width$}  {:8}  {}", rule.id, rule.severity, visible(&rule.summary))?;
            }
        }
        Action::Show { id, all_words } => {
            let number = rules.rules().iter().position(|rule| rule.id == id);
            let number = number.with_context(|| format!("no rule has the id `{id}`; see `toolvet rules list`"))?;
            write!(out, "{}", explain(rules, number, if all_words { Lists::Whole } else { Lists::Samples }))?;
        }
        Action::Test { bar, .. } => {
            let are_right = examples::test(out, rules)?;
            let meets_bar = cases.is_empty() || corpus::score(out, &Scanner::new(rules.clone()), cases, bar)?;
            return Ok(Status::of(false, !(are_right && meets_bar)));
        }
    }
    Ok(Status::Passed)
}
