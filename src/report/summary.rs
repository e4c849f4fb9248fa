//! What a run counted, in numbers and in words, and the exit status that follows.

use std::{path::PathBuf, process::ExitCode};

use super::{Counts, Job, ServerReport, Texts, Triage, shown::count};
use crate::model::Severity;

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Everything was checked, and nothing reached the threshold.
    Passed = 0,
    /// Findings, drift or a refused approval.
    Failed = 1,
    /// Something could not be checked.
    Incomplete = 2,
}

impl Status {
    /// What could not be checked outranks what failed.
    pub fn of(is_incomplete: bool, has_failed: bool) -> Self {
        match (is_incomplete, has_failed) {
            (true, _) => Self::Incomplete,
            (_, true) => Self::Failed,
            _ => Self::Passed,
        }
    }

    /// The word used in reports.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Incomplete => "incomplete",
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// The files of a run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Files {
    /// How many were read.
    pub read: usize,
    /// How many of those held no tools.
    pub without_tools: usize,
    /// How many were not opened, being links out of the folder or no regular files.
    pub skipped: usize,
}

/// The totals of a run.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// What the run was for.
    pub job: Job,
    /// The mildest severity that fails the run, if any does.
    pub fail_on: Option<Severity>,
    /// Files.
    pub files: Files,
    /// Servers.
    pub servers: usize,
    /// Servers of which only the launch entry was judged.
    pub launch_only: usize,
    /// Tools.
    pub tools: usize,
    /// Skills, instruction files, hooks and results.
    pub texts: Texts,
    /// Findings in the report.
    pub shown: Counts,
    /// Which servers have the worst findings.
    pub triage: Triage,
    /// Findings too mild to be shown.
    pub hidden: Counts,
    /// Findings that a baseline accepts.
    pub accepted: usize,
    /// Definitions that were added, removed or changed.
    pub changes: usize,
    /// Servers with at least one of those.
    pub changed_servers: usize,
    /// Things that could not be checked.
    pub problems: usize,
    /// What else a reader should know, such as the settings in force.
    pub notes: Vec<String>,
    /// The files and folders that the run was given.
    pub inputs: Vec<PathBuf>,
}

impl Summary {
    /// Counts a server, and takes its findings below `min_severity` out.
    pub fn admit(&mut self, server: &mut ServerReport, min_severity: Severity) {
        self.servers += usize::from(!server.texts.are_any());
        self.texts.add(server.texts);
        self.triage.add(&server.name, server.texts.are_any(), server.counts());
        self.launch_only += usize::from(server.launch_only);
        self.tools += server.tools;
        self.changes += server.changes.len();
        self.changed_servers += usize::from(!server.changes.is_empty());
        server.retain_findings(|finding| {
            let is_shown = finding.rule.severity >= min_severity;
            if is_shown { &mut self.shown } else { &mut self.hidden }.add(finding.rule.severity);
            is_shown
        });
    }

    /// The exit status.
    pub fn status(&self) -> Status {
        Status::of(self.problems > 0, self.changes + self.failing(self.shown) + self.failing(self.hidden) > 0)
    }

    fn failing(&self, counts: Counts) -> usize {
        let threshold = self.fail_on.filter(|_| !self.job.compares());
        threshold.map_or(0, |mildest| counts.at_least(mildest))
    }

    /// The result in a few words. It never sounds clean if something was not read.
    pub(super) fn headline(&self) -> String {
        let found = match self.shown.total() {
            0 if self.failing(self.hidden) > 0 => {
                Some(format!("Failed on {}", count(self.failing(self.hidden), "hidden finding")))
            }
            0 => None,
            total => Some(format!("{}: {}", count(total, "finding"), self.shown)),
        };
        let noun = if self.texts.are_any() { "source" } else { "server" };
        let changes = format!("{} in {}", count(self.changes, "change"), count(self.changed_servers, noun));
        let found = match found {
            _ if self.changes == 0 => found,
            Some(found) => Some(format!("{changes}, bringing in {found}")),
            None => Some(changes),
        };
        let nothing = match self.hidden.worst() {
            _ if self.job.compares() => "No changes",
            Some(Severity::Low) | None => "No findings",
            Some(_) => "No findings shown",
        };
        match (found, self.problems) {
            (None, 0) if self.servers == 0 && !self.texts.are_any() => "Nothing to check".to_owned(),
            (None, 0) if self.launch_only == self.servers && !self.texts.are_any() => {
                format!("{nothing} in the launch entries")
            }
            (None, 0) if self.launch_only > 0 || self.left_something_unread() && !self.job.compares() => {
                format!("{nothing} in what was read")
            }
            (None, 0) => nothing.to_owned(),
            (Some(found), 0) => found,
            (None, problems) => format!("Incomplete: {}", count(problems, "error")),
            (Some(found), problems) => format!("Incomplete: {}. {found}", count(problems, "error")),
        }
    }

    fn left_something_unread(&self) -> bool {
        self.texts.not_judged + self.texts.hooks + self.files.skipped > 0
    }

    /// The sentences that follow the headline. Notes may hold hostile text.
    pub(super) fn sentences(&self) -> Vec<String> {
        let verb = if self.job.compares() { "Compared" } else { "Scanned" };
        let mut scope = format!("{verb} {} of {}", count(self.tools, "tool"), count(self.servers, "server"));
        if self.files.read > 0 {
            scope += &format!(" in {}", count(self.files.read, "file"));
        }
        if self.files.without_tools > 0 {
            let noun = if self.files.read > 0 { "other file" } else { "file" };
            scope += &format!("; no tools in {}", count(self.files.without_tools, noun));
        }
        let mut sentences = Vec::from_iter((self.servers > 0 || !self.texts.are_any()).then(|| scope + "."));
        let texts = self.texts.listed();
        sentences.extend((!texts.is_empty()).then(|| format!("{verb} {texts}.")));
        if self.texts.not_judged > 0 {
            let files = count(self.texts.not_judged, "bundled file");
            sentences.push(match self.job.compares() {
                true => format!("Compared by hash: {files}."),
                false => format!("Not judged, being no Markdown, .txt, .rst or shell script: {files}."),
            });
        }
        if self.texts.hooks > 0 && !self.job.compares() {
            sentences.push("Of the programs that hooks start, only shell scripts in a hooks folder are read.".into());
        }
        if self.launch_only > 0 {
            let servers = count(self.launch_only, "server");
            sentences.push(format!("The tools of {servers} were not read: only the launch entry was judged."));
        }
        if let Some(mildest) = self.hidden.iter().filter(|&(_, n)| n > 0).map(|(severity, _)| severity).last() {
            sentences.push(format!("Hidden: {}; show with --min-severity {mildest}.", self.hidden));
        }
        if self.accepted > 0 {
            sentences.push(format!("{} accepted by the baseline.", count(self.accepted, "finding")));
        }
        sentences.extend(self.notes.iter().cloned());
        sentences
    }
}
