//! `--format json`, and the records that it shares with `jsonl`. These types are the published shape.

use std::{
    borrow::Cow,
    io::{self, BufWriter, Seek, Write},
    path::Path,
};

use serde::{Serialize, Serializer};
use tempfile::SpooledTempFile;

use super::{Counts, Report, ServerReport};
use crate::{
    model::{Finding, Problem, Severity},
    text::visible_json,
};

/// Rises when a key is removed or changes its meaning.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct SummaryRecord<'a> {
    status: &'static str,
    files: usize,
    files_without_tools: usize,
    servers: usize,
    servers_not_started: usize,
    tools: usize,
    #[serde(flatten)]
    texts: Option<super::Texts>,
    findings: Counts,
    servers_by_worst_finding: Counts,
    hidden: usize,
    accepted: usize,
    notes: &'a [String],
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

#[derive(Serialize)]
pub(super) struct FindingRecord<'a> {
    server: &'a str,
    tool: Option<&'a str>,
    rule: &'a str,
    severity: Severity,
    message: &'a str,
    pointer: &'a str,
    file: Option<Cow<'a, str>>,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    snippet: &'a str,
    words: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    unquoted: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<HiddenRecord<'a>>,
    fingerprint: &'a str,
}

#[derive(Serialize)]
struct HiddenRecord<'a> {
    encoding: &'a str,
    text: &'a str,
}

impl<'a> From<&'a Finding> for FindingRecord<'a> {
    fn from(finding: &'a Finding) -> Self {
        let location = &finding.location;
        Self {
            server: &finding.server,
            tool: finding.tool.as_deref(),
            rule: &finding.rule.id,
            severity: finding.rule.severity,
            message: &finding.message,
            pointer: &finding.pointer,
            file: location.file.as_deref().map(Path::to_string_lossy),
            line: location.line,
            column: location.column,
            end_line: location.end_line,
            end_column: location.end_column,
            snippet: &finding.snippet,
            words: &finding.snippet[finding.highlight.clone()],
            unquoted: Some(finding.unquoted).filter(|&characters| characters > 0),
            hidden: finding.hidden.as_ref().map(|it| HiddenRecord { encoding: it.encoding, text: &it.text }),
            fingerprint: &finding.fingerprint,
        }
    }
}

#[derive(Serialize)]
struct ErrorRecord<'a> {
    file: Option<Cow<'a, str>>,
    line: Option<usize>,
    column: Option<usize>,
    server: Option<&'a str>,
    message: &'a str,
}

impl<'a> From<&'a Problem> for ErrorRecord<'a> {
    fn from(problem: &'a Problem) -> Self {
        let (line, column) = problem.position.unzip();
        let file = problem.file.as_deref().map(Path::to_string_lossy);
        Self { file, line, column, server: problem.server.as_deref(), message: &problem.message }
    }
}

/// The elements of `findings`, written as they come. The summary stands before them and is known only at the end.
pub(super) struct Findings {
    written: BufWriter<SpooledTempFile>,
    is_empty: bool,
}

impl Findings {
    /// Past `bytes_in_memory`, they wait in a temporary file that has no name.
    pub(super) fn new(bytes_in_memory: usize) -> Self {
        Self { written: BufWriter::new(SpooledTempFile::new(bytes_in_memory)), is_empty: true }
    }

    pub(super) fn add(&mut self, server: &ServerReport) -> io::Result<()> {
        for finding in server.all_findings() {
            let comma = if std::mem::take(&mut self.is_empty) { "" } else { "," };
            write!(self.written, "{comma}\n    {}", indented(&FindingRecord::from(finding), "\n    ")?)?;
        }
        Ok(())
    }

    fn copy_to(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.written.rewind()?;
        write!(out, "[")?;
        io::copy(self.written.get_mut(), out)?;
        write!(out, "{}]", if self.is_empty { "" } else { "\n  " })
    }
}

/// Writes a report that is all in memory.
pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut findings = Findings::new(usize::MAX);
    report.servers.iter().try_for_each(|server| findings.add(server))?;
    write_with(report, &mut findings, out)
}

/// Writes a report whose findings were set aside.
pub(super) fn write_with(report: &Report, findings: &mut Findings, out: &mut dyn Write) -> io::Result<()> {
    let summary = &report.summary;
    write!(out, "{{\n  \"version\": {VERSION}")?;
    let record = SummaryRecord {
        status: summary.status().as_str(),
        files: summary.files.read,
        files_without_tools: summary.files.without_tools,
        servers: summary.servers,
        servers_not_started: summary.launch_only,
        tools: summary.tools,
        texts: summary.texts.are_any().then_some(summary.texts),
        findings: summary.shown,
        servers_by_worst_finding: summary.triage.servers.by_worst_finding,
        hidden: summary.hidden.total(),
        accepted: summary.accepted,
        notes: &summary.notes,
    };
    write_member(out, "summary", &record)?;
    write!(out, ",\n  \"findings\": ")?;
    findings.copy_to(out)?;
    if summary.job.compares() {
        write_member(out, "changes", &Vec::from_iter(report.servers.iter().flat_map(|server| &server.changes)))?;
    }
    if let Some(reviews) = report.reviews() {
        write_member(out, "reviews", &reviews)?;
    }
    write_member(out, "errors", &Vec::from_iter(report.problems.iter().map(ErrorRecord::from)))?;
    writeln!(out, "\n}}")
}

fn write_member(out: &mut dyn Write, key: &str, value: &impl Serialize) -> io::Result<()> {
    write!(out, ",\n  \"{key}\": {}", indented(value, "\n  ")?)
}

/// JSON over several lines, for a place inside other JSON. No string in it holds a raw line end.
fn indented(value: &impl Serialize, line_start: &str) -> io::Result<String> {
    Ok(visible_json(&serde_json::to_string_pretty(value)?).replace('\n', line_start))
}

/// Writes JSON and a line end.
pub(super) fn write_line(json: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", visible_json(json))
}
