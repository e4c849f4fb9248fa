//! `--format sarif`: one run, shaped for what GitHub code scanning reads and accepts.

mod rules;
mod uri;

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    io::{self, Write},
};

use rules::{descriptor, level};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use uri::Uris;

use super::{
    Report, ServerReport, change,
    json::write_line,
    shown::{count, cut, grouped, label, line, quote},
};
use crate::{
    model::{Finding, Location, Problem, Rule, wording::abridged},
    pin::{Change, Edit},
};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// GitHub refuses a run with more results.
pub(super) const MAX_RESULTS: usize = 25_000;
/// GitHub refuses over 10 MB of gzip. The structure compresses to almost nothing, but quoted text may not shrink.
const MAX_QUOTED_BYTES: usize = 8_000_000;
const MAX_ERRORS: usize = 200;
const MAX_MESSAGE_CHARS: usize = 2000;

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    tool: Value,
    invocations: [Value; 1],
    column_kind: &'static str,
    results: Vec<SarifResult<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    properties: Option<Value>,
}

/// Typed, unlike the rest of the log, because there may be thousands.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifResult<'a> {
    #[serde(skip)]
    rule: &'a Rule,
    rule_id: &'a str,
    rule_index: usize,
    level: &'static str,
    message: Message,
    locations: [Place; 1],
    partial_fingerprints: Fingerprints,
}

#[derive(Serialize)]
struct Message {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Place {
    physical_location: PhysicalLocation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: Artifact,
    region: Region,
}

#[derive(Serialize)]
struct Artifact {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: usize,
    start_column: usize,
    end_line: usize,
    end_column: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fingerprints {
    primary_location_line_hash: String,
}

/// Returns a warning if results were left out.
pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<Option<String>> {
    let mut builder = Builder { uris: Uris::new(), seen: FxHashMap::default() };
    let mut results = Vec::new();
    for server in &report.servers {
        results.extend(server.changes.iter().map(|change| builder.change(server, change)));
        results.extend(server.all_findings().map(|finding| builder.finding(server, finding)));
    }

    let mut notifications: Vec<_> = report.problems.iter().take(MAX_ERRORS).map(|it| builder.error(it)).collect();
    if report.problems.len() > MAX_ERRORS {
        notifications.push(notification("error", &count(report.problems.len() - MAX_ERRORS, "more error")));
    }
    let omission = keep_within_limits(&mut results, report.summary.shown.total() + report.summary.changes);
    notifications.extend(omission.iter().map(|warning| notification("warning", warning)));
    notifications.extend(report.summary.sentences().iter().map(|sentence| notification("note", sentence)));

    let rules: BTreeMap<_, _> = results.iter().map(|result| (result.rule_id, result.rule)).collect();
    let rules: Vec<_> = rules.into_values().collect();
    for result in &mut results {
        result.rule_index = rules.partition_point(|rule| rule.id.as_str() < result.rule_id);
    }
    let run = Run {
        tool: json!({"driver": {
            "name": "toolvet",
            "semanticVersion": env!("CARGO_PKG_VERSION"),
            "rules": rules.into_iter().map(descriptor).collect::<Vec<_>>(),
        }}),
        invocations: [json!({
            // On `false`, GitHub drops every result. What was not read is in the notifications and the exit status.
            "executionSuccessful": true,
            "toolExecutionNotifications": notifications,
        })],
        column_kind: "unicodeCodePoints",
        results,
        properties: report.reviews().map(|reviews| json!({"reviews": reviews})),
    };
    write_line(&serde_json::to_string_pretty(&Log { schema: SCHEMA, version: "2.1.0", runs: [run] })?, out)?;
    Ok(omission)
}

/// Puts the worst results first, drops those that GitHub has no room for, and says so if it did. A run may have
/// `counted` more than it kept for this format.
fn keep_within_limits(results: &mut Vec<SarifResult>, counted: usize) -> Option<String> {
    results.sort_by_key(|result| Reverse(result.rule.severity));
    let (all, mut bytes) = (results.len().max(counted), 0);
    let fits = |result: &&SarifResult| {
        bytes += result.message.text.len() + result.locations[0].physical_location.artifact_location.uri.len();
        bytes <= MAX_QUOTED_BYTES
    };
    let kept = results.iter().take(MAX_RESULTS).take_while(fits).count();
    results.truncate(kept);
    let (kept, all) = (kept < all).then(|| (grouped(kept), grouped(all)))?;
    Some(format!("To stay within GitHub's limits, this file holds only the {kept} most severe of {all} results."))
}

struct Builder<'a> {
    uris: Uris<'a>,
    /// How often each fingerprint has come up, as it does when two files hold the same server.
    seen: FxHashMap<(String, String), usize>,
}

impl<'a> Builder<'a> {
    fn finding(&mut self, server: &'a ServerReport, finding: &'a Finding) -> SarifResult<'a> {
        let mut text = format!("{}. In ", line(finding.message.trim_end_matches('.')));
        if let Some(tool) = &finding.tool {
            text += &format!("'{}' of ", label(tool));
        }
        let noun = if server.texts.are_any() { "" } else { "server " };
        text += &format!("{noun}'{}', at {}", label(&finding.server), label(&finding.pointer));
        if !finding.snippet.is_empty() {
            text += &format!(": \"{}\"", quote(finding).concat());
        }
        if let Some(hidden) = &finding.hidden {
            text += &format!(". Hidden in {}: \"{}\"", hidden.encoding, line(&hidden.text));
        }
        let place = self.place(server, Some(&finding.location));
        self.result(&finding.rule, &(text + "."), place, &finding.fingerprint)
    }

    fn change(&mut self, server: &'a ServerReport, change: &'a Change) -> SarifResult<'a> {
        let (subject, verb) = (change::subject(change), change.change.as_str());
        let mut text = format!("Server '{}': {subject} {verb}.", label(&change.server));
        let unreviewed = change.unreviewed.then(|| "the whole server is unreviewed".to_owned());
        let meanings: Vec<_> = unreviewed.into_iter().chain(change::meanings(change)).collect();
        if !meanings.is_empty() {
            text += &format!(" Meaning: {}.", meanings.join("; "));
        }
        let mut digest = Sha256::new_with_prefix(json!([server.name, change.noun(), change.name]).to_string());
        for field in change::fields(change) {
            text += &format!(" At {}:", label(&field.pointer));
            for (edit, words) in change::words(field).into_iter().filter(|(edit, _)| *edit != Edit::Same) {
                text += &format!(" {} \"{words}\"", if edit == Edit::Added { "added" } else { "removed" });
            }
            text.push('.');
            // A dismissed alert must not cover the next change to the same tool.
            digest.update(field.pointer.as_bytes());
            digest.update(field.after.as_ref().map_or("", |after| after.as_json()));
        }
        let place = self.place(server, change.location.as_ref());
        let fingerprint = hex::encode(&digest.finalize()[..16]);
        self.result(rules::of_change(change.change), &abridged(&text, MAX_MESSAGE_CHARS), place, &fingerprint)
    }

    fn result(&mut self, rule: &'a Rule, text: &str, place: Place, fingerprint: &str) -> SarifResult<'a> {
        let uri = place.physical_location.artifact_location.uri.clone();
        let copy = self.seen.entry((uri, fingerprint.to_owned())).and_modify(|seen| *seen += 1).or_insert(1);
        SarifResult {
            rule,
            rule_id: &rule.id,
            rule_index: 0,
            level: level(rule.severity),
            message: Message { text: escape(text) },
            locations: [place],
            partial_fingerprints: Fingerprints { primary_location_line_hash: format!("{fingerprint}:{copy}") },
        }
    }

    /// GitHub refuses the whole upload for one result without a file, so the last resort is a made-up name.
    fn place(&mut self, server: &'a ServerReport, location: Option<&'a Location>) -> Place {
        let in_file = [location, server.anchor.as_ref()].into_iter().flatten().find_map(|location| {
            let &Location { line, column, end_line, end_column, .. } = location;
            let region = Region { start_line: line, start_column: column, end_line, end_column };
            Some((self.uris.of(location.file.as_ref()?), region))
        });
        let (uri, region) = in_file.unwrap_or_else(|| {
            let uri = format!("mcp-servers/{}.json", uri::segment(label(&server.name).as_bytes()));
            (uri, Region { start_line: 1, start_column: 1, end_line: 1, end_column: 1 })
        });
        Place { physical_location: PhysicalLocation { artifact_location: Artifact { uri }, region } }
    }

    fn error(&mut self, problem: &'a Problem) -> Value {
        let mut error = notification("error", &problem.to_string());
        if let Some(file) = &problem.file {
            error["locations"] = json!([{"physicalLocation": {"artifactLocation": {"uri": self.uris.of(file)}}}]);
        }
        error
    }
}

fn notification(level: &str, text: &str) -> Value {
    json!({"level": level, "message": {"text": escape(&cut(text, MAX_MESSAGE_CHARS))}})
}

/// Even a plain SARIF message has `{0}` placeholders and `[text](target)` links.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '{' | '}' => escaped.push(c),
            '[' | ']' | '\\' => escaped.push('\\'),
            _ => {}
        }
        escaped.push(c);
    }
    escaped
}
