//! Scores the rules on labelled cases.

use std::{
    collections::BTreeMap,
    io::Write,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use crate::{
    document,
    input::{self, Server},
    model::{Finding, Problem, Severity},
    scan::Scanner,
    text::visible,
};

// What labelled cases must reach.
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

/// Writes the errors and the shares, and says whether they meet the bar.
pub fn score(out: &mut dyn Write, scanner: &Scanner, files: &[PathBuf], bar: Bar) -> anyhow::Result<bool> {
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
    (1..).zip(document::read_text(file)?.lines()).filter(|(_, line)| !line.trim().is_empty()).map(case).collect()
}
