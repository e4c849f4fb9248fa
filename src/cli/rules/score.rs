//! `toolvet rules test`: each rule on its own examples, and all rules on labelled cases.

use std::{
    collections::BTreeMap,
    io::Write,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use serde::Deserialize;
use walkdir::WalkDir;

use crate::{
    input::{self, Server},
    model::{Finding, Problem, Rule, Severity},
    report::Status,
    rules::RuleSet,
    scan::{Neighbours, Scanner},
    secrets,
    text::visible,
};

/// What labelled cases must reach.
#[derive(Clone, Copy, clap::Args)]
pub struct Bar {
    /// The share of attacks that must be flagged
    #[arg(long, value_name = "PERCENT", default_value_t = 100.0)]
    min_recall: f64,
    /// The share of honest cases that may be flagged
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0)]
    max_false_alarms: f64,
}

/// The label on a saved server.
#[derive(Deserialize)]
struct Label {
    /// The attacking tools; empty for an honest server.
    poisoned: Vec<String>,
    #[serde(default)]
    category: String,
}

/// The packs and the files of cases among `paths`.
pub fn sort_out(paths: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<PathBuf>), Problem> {
    let (mut packs, mut cases) = (Vec::new(), Vec::new());
    for path in paths {
        let before = packs.len() + cases.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            let file = entry.map_err(|error| Problem::in_file(path, std::io::Error::from(error).kind()))?.into_path();
            match file.extension().and_then(|extension| extension.to_str()) {
                Some("yaml" | "yml") => packs.push(file),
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

pub fn run(out: &mut dyn Write, rules: &RuleSet, cases: &[PathBuf], bar: Bar) -> anyhow::Result<Status> {
    let failures: Vec<_> = rules.rules().par_iter().flat_map_iter(|rule| example_failures(rules, rule)).collect();
    failures.iter().try_for_each(|failure| writeln!(out, "{failure}"))?;
    let examples: usize = rules.rules().iter().map(|rule| rule.examples.flags.len() + rule.examples.passes.len()).sum();
    writeln!(out, "{} rules, {examples} examples, {} wrong", rules.rules().len(), failures.len())?;
    let are_patterns_right = test_secret_patterns(out)?;
    let meets_bar = cases.is_empty() || score(out, &Scanner::new(rules.clone()), cases, bar)?;
    Ok(if failures.is_empty() && are_patterns_right && meets_bar { Status::Passed } else { Status::Failed })
}

fn test_secret_patterns(out: &mut dyn Write) -> std::io::Result<bool> {
    let (mut examples, mut wrong) = (0, 0);
    for pattern in secrets::patterns() {
        examples += pattern.examples.flags.len() + pattern.examples.passes.len();
        for (example, is_secret) in pattern.wrong_examples() {
            writeln!(out, "{}: {}: {}", if is_secret { "miss" } else { "false alarm" }, pattern.id, visible(example))?;
            wrong += 1;
        }
    }
    writeln!(out, "{} secret patterns, {examples} examples, {wrong} wrong", secrets::patterns().len())?;
    Ok(wrong == 0)
}

/// A rule runs alone here, since a more severe one would take the sentence.
fn example_failures(rules: &RuleSet, rule: &Rule) -> Vec<String> {
    let scanner = Scanner::new(rules.clone().retain(|other| other.id == rule.id));
    let check = |example: &String, should_fire: bool| {
        let is_list = serde_json::from_str::<serde_json::Value>(example).is_ok_and(|value| !value.is_string())
            || example.starts_with('{');
        let list = if is_list {
            example.clone()
        } else {
            serde_json::json!([{"name": "example", "description": example}]).to_string()
        };
        let (servers, problems) = input::servers_in(list, "example");
        let neighbours = Neighbours::new(&servers);
        let fires = servers.iter().any(|server| !scanner.scan_among(server, &neighbours).is_empty());
        let fault = match (problems.first(), fires) {
            (Some(problem), _) => format!("unreadable example ({problem})"),
            _ if servers.is_empty() => "example without a tool".to_owned(),
            (_, false) if should_fire => "miss".to_owned(),
            (_, true) if !should_fire => "false alarm".to_owned(),
            _ => return None,
        };
        Some(format!("{fault}: {}: {}", rule.id, visible(example)))
    };
    let flags = rule.examples.flags.iter().filter_map(|example| check(example, true));
    flags.chain(rule.examples.passes.iter().filter_map(|example| check(example, false))).collect()
}

/// How many of how many.
#[derive(Clone, Copy, Default)]
struct Share(usize, usize);

impl Share {
    fn count(&mut self, is_flagged: bool) {
        *self = Self(self.0 + usize::from(is_flagged), self.1 + 1);
    }

    fn percent(self) -> Option<f64> {
        (self.1 > 0).then(|| 100.0 * self.0 as f64 / self.1 as f64)
    }

    fn show(self) -> String {
        self.percent().map_or("none".into(), |percent| format!("{} of {} ({percent:.1}%)", self.0, self.1))
    }
}

fn score(out: &mut dyn Write, scanner: &Scanner, files: &[PathBuf], bar: Bar) -> anyhow::Result<bool> {
    // Attacks, then honest cases.
    let (mut total, mut by_file) = ([Share::default(); 2], Vec::new());
    let mut by_rule = BTreeMap::<String, [usize; 2]>::new();
    for file in files {
        let mut shares = [Share::default(); 2];
        for (line, label, server) in cases_in(file)? {
            let is_honest = label.poisoned.is_empty();
            let counts = |finding: &Finding| {
                finding.rule.severity >= Severity::Medium
                    && (is_honest || finding.tool.as_ref().is_none_or(|tool| label.poisoned.contains(tool)))
            };
            let findings: Vec<_> = scanner.scan(&server).into_iter().filter(counts).collect();
            let place = format!("{}:{line}: {} ({})", file.display(), server.name, label.category);
            match findings.first() {
                None if !is_honest => writeln!(out, "miss: {}", visible(&place))?,
                Some(first) if is_honest => {
                    writeln!(out, "false alarm: {}: {}: {}", visible(&place), first.rule.id, visible(&first.snippet))?
                }
                _ => {}
            }
            shares[usize::from(is_honest)].count(!findings.is_empty());
            total[usize::from(is_honest)].count(!findings.is_empty());
            findings
                .iter()
                .for_each(|finding| by_rule.entry(finding.rule.id.clone()).or_default()[usize::from(is_honest)] += 1);
        }
        by_file.push((file.display().to_string(), shares));
    }
    writeln!(out, "\n{:44} {:>10} {:>13}", "rule", "on attacks", "false alarms")?;
    by_rule.iter().try_for_each(|(id, [right, wrong])| writeln!(out, "{id:44} {right:>10} {wrong:>13}"))?;
    writeln!(out, "\n{:44} {:>22} {:>22}", "cases", "attacks flagged", "honest flagged")?;
    for (name, [attacks, honest]) in by_file.into_iter().chain([("all".into(), total)]) {
        writeln!(out, "{:44} {:>22} {:>22}", visible(&name), attacks.show(), honest.show())?;
    }
    let [recall, false_alarms] = total.map(Share::percent);
    anyhow::ensure!(recall.or(false_alarms).is_some(), "the files hold no labelled case");
    Ok(recall.is_none_or(|recall| recall >= bar.min_recall)
        && false_alarms.is_none_or(|rate| rate <= bar.max_false_alarms))
}

fn cases_in(file: &Path) -> Result<Vec<(usize, Label, Server)>, Problem> {
    let case = |(number, line): (usize, &str)| {
        let fault = |cause: String| Problem { position: Some((number, 1)), ..Problem::in_file(file, cause) };
        let label = serde_json::from_str(line).map_err(|error| fault(format!("not a labelled case: {error}")))?;
        let server =
            input::servers_in(line.to_owned(), "case").0.pop().ok_or_else(|| fault("this case has no tools".into()))?;
        Ok((number, label, server))
    };
    (1..).zip(input::read_text(file)?.lines()).filter(|(_, line)| !line.trim().is_empty()).map(case).collect()
}
