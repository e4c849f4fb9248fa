//! The baseline options of `scan`.

use std::path::{PathBuf, absolute};

use anyhow::Context;

use crate::{
    baseline::{Baseline, Subject},
    input::AtomicFile,
    model::{Severity, wording::count},
    report::{ServerReport, Summary},
};

/// Stale entries that the summary names one by one.
const NAMED: usize = 20;

/// The options that accept findings.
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

/// A baseline at work in one run.
#[derive(Default)]
pub(super) struct Acceptor {
    args: BaselineArgs,
    baseline: Baseline,
    added: usize,
}

impl Acceptor {
    /// A file that is to be written is read first: its entries and reasons stay, and another kind of file is refused.
    pub(super) fn open(args: &BaselineArgs) -> anyhow::Result<Self> {
        let mut baseline = Baseline::default();
        // The settings may name a baseline that this run is the first to write.
        let written = args.write_baseline.as_ref().and_then(|path| absolute(path).ok());
        let given = args.baseline.iter().filter(|path| absolute(path).ok() != written);
        for path in given.chain(args.write_baseline.iter().filter(|path| path.is_file())) {
            baseline.read(path)?;
        }
        Ok(Self { args: args.clone(), baseline, added: 0 })
    }

    /// Takes out the findings that the baseline accepts, and returns their number.
    pub(super) fn sift(&mut self, server: &mut ServerReport) -> usize {
        self.baseline.sift(&server.name, &mut server.findings)
    }

    /// With `--write-baseline`, accepts and takes out the findings from `mildest` up, and returns their number.
    pub(super) fn accept(&mut self, server: &mut ServerReport, mildest: Severity) -> usize {
        if self.args.write_baseline.is_none() {
            return 0;
        }
        let accepted: Vec<_> = server.findings.extract_if(.., |finding| finding.rule.severity >= mildest).collect();
        accepted.iter().for_each(|finding| self.baseline.accept(finding, self.args.reason.as_deref()));
        self.added += accepted.len();
        accepted.len()
    }

    /// Writes the baseline if asked to, and notes what became of its entries.
    pub(super) fn finish(mut self, summary: &mut Summary) -> anyhow::Result<()> {
        // An entry may only seem stale because its tool could not be read.
        let is_complete = summary.problems == 0;
        if let Some(path) = self.args.write_baseline.as_ref().filter(|_| summary.servers > 0) {
            let dropped = if is_complete { self.baseline.drop_stale() } else { 0 };
            let written = AtomicFile::write(path, self.baseline.to_json().as_bytes());
            written.with_context(|| format!("cannot write {}", path.display()))?;
            let added = count(self.added, "finding");
            summary.notes.push(format!("Wrote {}: {added} added, {dropped} stale dropped.", path.display()));
        }
        let stale: Vec<_> = self.baseline.stale().filter(|_| is_complete).collect();
        for Subject { server, tool, rule, pointer, .. } in stale.iter().take(NAMED) {
            let tool = tool.as_ref().map(|tool| format!(".{tool}")).unwrap_or_default();
            summary.notes.push(format!("Stale in the baseline: {rule} on {server}{tool} at {pointer}."));
        }
        if !stale.is_empty() {
            summary.notes.push(format!("--write-baseline drops stale entries ({} in all).", stale.len()));
        }
        let untried = self.baseline.untried().count();
        if untried > 0 {
            let findings = count(untried, "accepted finding");
            summary.notes.push(format!("Possibly stale: {findings} of servers that this run did not include."));
        }
        Ok(())
    }
}
