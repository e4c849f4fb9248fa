//! `--format text`: diagnostics as a compiler prints them, with ANSI styles.

#[cfg(feature = "cli")]
mod approval;
mod change;
mod finding;
mod layout;
mod overview;
mod review;

use std::io::{self, Write};

#[cfg(feature = "cli")]
pub use approval::ApprovalPage;
use finding::write_findings;
#[cfg(feature = "cli")]
pub use layout::aligned;
use layout::{BAD, GOOD, WARNING};

use super::{
    Job, Report, ServerReport, Status, Summary,
    shown::{self, line},
};
use crate::model::Problem;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    if report.is_bulk() {
        overview::write(report, out)?;
    } else {
        report.worst_servers().into_iter().try_for_each(|server| write_server(out, server, report))?;
    }
    report.problems.iter().try_for_each(|problem| write_problem(out, problem))?;
    if !report.problems.is_empty() {
        writeln!(out)?;
    }
    write_summary(out, &report.summary)
}

fn write_server(out: &mut dyn Write, server: &ServerReport, report: &Report) -> io::Result<()> {
    if let Some(review) = &server.review {
        review::write(out, review, &server.findings)
    } else if report.summary.job == Job::Verify && server.is_new() && !report.details {
        change::write_unreviewed(out, server)
    } else {
        write_findings(out, &server.findings)?;
        change::write_changes(out, &server.changes)
    }
}

/// Writes one line about something that could not be checked.
pub fn write_problem(out: &mut dyn Write, problem: &Problem) -> io::Result<()> {
    writeln!(out, "{BAD}error{BAD:#}: {}", shown::problem(problem))
}

/// Writes the closing lines.
pub fn write_summary(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let style = match summary.status() {
        Status::Passed if summary.shown.total() == 0 => GOOD,
        Status::Passed => WARNING,
        Status::Failed | Status::Incomplete => BAD,
    };
    writeln!(out, "{style}{}.{style:#}", summary.headline())?;
    summary.triage.advice().iter().try_for_each(|advice| writeln!(out, "{advice}"))?;
    summary.sentences().iter().try_for_each(|sentence| writeln!(out, "{}", line(sentence)))
}
