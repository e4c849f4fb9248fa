//! The baseline options of `scan`.

use std::path::PathBuf;

use anyhow::Context;
use rustc_hash::FxHashSet;

use super::overwrite::real_path;
use crate::{
    atomic::AtomicFile,
    baseline::{Baseline, Judged, Subject},
    model::{Severity, wording::count},
    report::{ServerReport, Summary},
    rules::RuleSet,
};

/// Stale entries that the summary names one by one.
const NAMED: usize = 20;

// The options that accept findings.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Accepted findings")]
pub struct BaselineArgs {
    /// Leave out the findings that FILE accepts, for as long as their text stays the same
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Accept the findings that this run would show: add them to FILE, and drop its stale entries
    #[arg(long, value_name = "FILE")]
    pub write_baseline: Option<PathBuf>,
    /// Why the new entries are accepted
    #[arg(long, value_name = "TEXT", requires = "write_baseline")]
    pub reason: Option<String>,
}

/// The baselines at work in one run.
pub(super) struct Acceptor {
    args: BaselineArgs,
    /// That of `--baseline`, unless it is also the one to be written.
    given: Baseline,
    written: Baseline,
    /// The ids of the rules in use.
    rules: FxHashSet<String>,
    added: usize,
}

impl Acceptor {
    /// A file that is to be written is read first: its entries and reasons stay, and another kind of file is refused.
    pub(super) fn open(args: BaselineArgs, rules: &RuleSet) -> anyhow::Result<Self> {
        let (mut given, mut written) = (Baseline::default(), Baseline::default());
        // The settings may name a baseline that this run is the first to write.
        let target = args.write_baseline.as_deref().map(real_path);
        args.baseline.iter().filter(|path| Some(real_path(path)) != target).try_for_each(|path| given.read(path))?;
        args.write_baseline.iter().filter(|path| path.is_file()).try_for_each(|path| written.read(path))?;
        let rules = rules.rules().iter().map(|rule| rule.id.clone()).collect();
        Ok(Self { args, given, written, rules, added: 0 })
    }

    /// Takes out the findings that either baseline accepts, and returns their number.
    pub(super) fn sift(&mut self, server: &mut ServerReport) -> usize {
        let judged =
            Judged { launch: server.anchor.is_some(), definitions: !server.launch_only, together: server.together };
        self.given.meet(&server.name, judged);
        self.written.meet(&server.name, judged);
        // Both are asked, so that an entry which stands in both is stale in neither.
        server.findings.extract_if(.., |finding| self.given.accepts(finding) | self.written.accepts(finding)).count()
    }

    /// With `--write-baseline`, accepts and takes out the findings from `mildest` up, and returns their number.
    pub(super) fn accept(&mut self, server: &mut ServerReport, mildest: Severity) -> usize {
        if self.args.write_baseline.is_none() {
            return 0;
        }
        let accepted: Vec<_> = server.findings.extract_if(.., |finding| finding.rule.severity >= mildest).collect();
        accepted.iter().for_each(|finding| self.written.accept(finding, self.args.reason.as_deref(), server.together));
        self.added += accepted.len();
        accepted.len()
    }

    /// Writes the baseline if asked to, and notes what became of its entries.
    pub(super) fn finish(mut self, summary: &mut Summary) -> anyhow::Result<()> {
        // An entry may only seem stale because its tool could not be read.
        let is_complete = summary.problems == 0;
        let [(mut stale, untried), (mut dropped, also_untried)] =
            [&self.given, &self.written].map(|baseline| baseline.unused(|rule| self.rules.contains(rule)));
        if !is_complete {
            (stale, dropped) = (Vec::new(), Vec::new());
        }
        if let Some(path) = self.args.write_baseline.as_ref().filter(|_| summary.servers > 0 || summary.texts.are_any())
        {
            self.written.remove(&dropped);
            let written = AtomicFile::write(path, self.written.to_json().as_bytes());
            written.with_context(|| format!("cannot write {}", path.display()))?;
            let added = count(self.added, "finding");
            summary.notes.push(format!("Wrote {}: {added} added, {} stale dropped.", path.display(), dropped.len()));
        }
        for Subject { server, tool, rule, pointer, .. } in stale.iter().take(NAMED) {
            let tool = tool.as_ref().map(|tool| format!(".{tool}")).unwrap_or_default();
            summary.notes.push(format!("Stale in the baseline: {rule} on {server}{tool} at {pointer}."));
        }
        if !stale.is_empty() {
            summary.notes.push(format!("--write-baseline drops stale entries ({} in all).", stale.len()));
        }
        let untried = untried.len() + also_untried.len();
        if untried > 0 {
            let findings = count(untried, "accepted finding");
            summary.notes.push(format!(
                "Possibly stale: {findings} whose server, tools, neighbours or rule this run did not include."
            ));
        }
        Ok(())
    }
}
