//! `--format text`: diagnostics as a compiler prints them, with ANSI styles.

mod finding;
mod layout;
mod overview;

use std::io::{self, Write};

pub use finding::write_findings;
use layout::{BAD, GOOD, WARNING};

use super::{
    Report, Status, Summary,
    shown::{cut, line},
};
use crate::model::Problem;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    if report.is_bulk() {
        overview::write(report, out)?;
    } else {
        report.servers.iter().try_for_each(|server| write_findings(out, &server.findings))?;
    }
    report.problems.iter().try_for_each(|problem| write_problem(out, problem))?;
    if !report.problems.is_empty() {
        writeln!(out)?;
    }
    write_summary(out, &report.summary)
}

/// Writes one line about something that could not be checked.
pub fn write_problem(out: &mut dyn Write, problem: &Problem) -> io::Result<()> {
    writeln!(out, "{BAD}error{BAD:#}: {}", cut(&problem.to_string(), 2000))
}

/// Writes the closing lines.
pub fn write_summary(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let style = match summary.status() {
        Status::Passed if summary.shown.total() == 0 => GOOD,
        Status::Passed => WARNING,
        Status::Failed | Status::Incomplete => BAD,
    };
    writeln!(out, "{style}{}.{style:#}", summary.headline())?;
    summary.sentences().iter().try_for_each(|sentence| writeln!(out, "{}", line(sentence)))
}
