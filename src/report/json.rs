//! `--format json`, and the records that it shares with `jsonl`. These types are the published shape.

use std::{
    borrow::Cow,
    io::{self, Write},
    path::Path,
};

use serde::{Serialize, Serializer};

use super::{Counts, Report, ServerReport};
use crate::{
    model::{Finding, Problem, Severity},
    pin::Change,
    text::visible_json,
    vet::Review,
};

/// Rises when a key is removed or changes its meaning.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Top<'a> {
    version: u32,
    summary: SummaryRecord<'a>,
    findings: Vec<FindingRecord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<&'a Change>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reviews: Option<Vec<&'a Review>>,
    errors: Vec<ErrorRecord<'a>>,
}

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

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let summary = &report.summary;
    let top = Top {
        version: VERSION,
        summary: SummaryRecord {
            status: summary.status().as_str(),
            files: summary.files.read,
            files_without_tools: summary.files.without_tools,
            servers: summary.servers,
            servers_not_started: summary.launch_only,
            tools: summary.tools,
            texts: summary.texts.are_any().then_some(summary.texts),
            findings: summary.shown,
            hidden: summary.hidden.total(),
            accepted: summary.accepted,
            notes: &summary.notes,
        },
        findings: report.servers.iter().flat_map(ServerReport::all_findings).map(Into::into).collect(),
        changes: summary.job.compares().then(|| report.servers.iter().flat_map(|server| &server.changes).collect()),
        reviews: report.reviews(),
        errors: report.problems.iter().map(Into::into).collect(),
    };
    write_line(&serde_json::to_string_pretty(&top)?, out)
}

/// Writes JSON and a line end.
pub(super) fn write_line(json: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", visible_json(json))
}
