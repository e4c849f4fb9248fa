//! `--format html`: one file that holds the results as JSON, and a script that draws only what is in view.

use std::io::{self, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{
    Job, Report, ServerReport, change,
    folding::{self, Entry},
    review::{self, Section},
    shown::{self, Repeated, label, line, place, prose, quote},
    synopsis::Synopsis,
};
use crate::{model::Severity, pin::Edit};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
const SHARED_SENTENCES: usize = 50;

// These types mirror the typedefs at the top of page.js.

#[derive(Serialize)]
struct Data<'a> {
    job: &'static str,
    provenance: String,
    status: &'static str,
    headline: String,
    triage: Option<String>,
    sentences: Vec<String>,
    errors: Vec<String>,
    severities: Vec<(Severity, usize)>,
    rules: Vec<RuleData<'a>>,
    shared: Vec<(usize, String, usize)>,
    servers: Vec<ServerData>,
}

#[derive(Serialize)]
struct RuleData<'a> {
    id: &'a str,
    severity: Severity,
    why: String,
    fix: String,
    references: Vec<String>,
    findings: usize,
}

#[derive(Serialize)]
struct ServerData {
    name: String,
    contents: Contents,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    findings: Vec<FindingData>,
    #[serde(skip_serializing_if = "Option::is_none")]
    synopsis: Option<Synopsis>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changes: Vec<ChangeData>,
    changed: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<ReviewData>,
    #[serde(skip_serializing_if = "Option::is_none")]
    observed: Option<Section>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Contents {
    /// `None` if the server was not started.
    Tools(Option<usize>),
    Texts {
        kind: &'static str,
        listed: String,
    },
}

#[derive(Serialize)]
struct FindingData {
    rule: usize,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    tool: Option<String>,
    pointer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    quote: [String; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<(&'static str, String)>,
    others: Vec<String>,
}

#[derive(Serialize)]
struct ChangeData {
    verb: &'static str,
    subject: String,
    meanings: Vec<String>,
    fields: Vec<FieldData>,
}

#[derive(Serialize)]
struct FieldData {
    pointer: String,
    pieces: Vec<(&'static str, String)>,
}

#[derive(Serialize)]
struct ReviewData {
    verdict: &'static str,
    reasons: Vec<String>,
    sections: Vec<Section>,
}

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    // No `<` is left to close the element or open a comment.
    let json = serde_json::to_string(&data(report))?.replace('<', "\\u003c");
    let [style_hash, script_hash] = [STYLE, SCRIPT].map(|source| STANDARD.encode(Sha256::digest(source)));
    let (job, headline) = (report.summary.job.as_str(), report.summary.headline());
    write!(
        out,
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>toolvet {job}: {headline}</title>
<style>{STYLE}</style>
</head>
<body>
<noscript><h1>{headline}</h1><p>The details need JavaScript. <code>--format markdown</code> has them without.</p></noscript>
<script type="application/json" id="data">{json}</script>
<script>{SCRIPT}</script>
</body>
</html>
"#
    )
}

fn data(report: &Report) -> Data<'_> {
    let summary = &report.summary;
    let rules: Vec<_> = (report.by_rule().into_iter())
        .map(|group| {
            let rule = &group.first.rule;
            let references = rule.references.iter().map(|reference| label(reference)).collect();
            let (why, fix) = (prose(&rule.why), prose(&rule.fix));
            RuleData { id: &rule.id, severity: rule.severity, why, fix, references, findings: group.findings }
        })
        .collect();
    let rule_index: FxHashMap<_, _> = rules.iter().enumerate().map(|(index, rule)| (rule.id, index)).collect();
    let shared = (report.shared_sentences().into_iter().take(SHARED_SENTENCES))
        .map(|group| (rule_index[group.first.rule.id.as_str()], quote(group.first).concat(), group.servers));
    let mut servers = report.worst_servers();
    servers.extend(report.servers.iter().filter(|server| server.is_quiet()));
    Data {
        job: summary.job.as_str(),
        provenance: report.provenance(),
        status: summary.status().as_str(),
        headline: summary.headline(),
        triage: summary.triage.sentence(),
        sentences: summary.sentences().iter().map(|sentence| line(sentence)).collect(),
        errors: report.problems.iter().map(shown::problem).collect(),
        // A bar of 0 would deny the findings that were hidden.
        severities: summary.shown.iter().filter(|&(severity, _)| Some(severity) > summary.hidden.worst()).collect(),
        shared: shared.collect(),
        servers: servers.into_par_iter().map(|server| server_data(server, summary.job, &rule_index)).collect(),
        rules,
    }
}

fn server_data(server: &ServerReport, job: Job, rule_index: &FxHashMap<&str, usize>) -> ServerData {
    let finding = |group: Repeated| FindingData {
        rule: rule_index[group.first.rule.id.as_str()],
        message: line(&group.first.message),
        tool: group.first.tool.as_deref().map(label),
        pointer: label(&group.first.pointer),
        place: place(&group.first.location),
        quote: quote(group.first),
        hidden: group.first.hidden.as_ref().map(|hidden| (hidden.encoding, line(&hidden.text))),
        others: group.other_places().collect(),
    };
    ServerData {
        name: label(&server.name),
        contents: match server.texts.are_any() {
            true => Contents::Texts { kind: server.texts.kind(&server.name), listed: server.texts.listed() },
            false => Contents::Tools((!server.launch_only).then_some(server.tools)),
        },
        remark: server.remark(job),
        findings: Repeated::group(server.all_findings()).into_iter().map(finding).collect(),
        synopsis: Synopsis::of(&server.changes),
        changes: folding::entries(&server.changes).iter().map(change_data).collect(),
        changed: server.changes.len(),
        observed: review::observed(&server.behaviour),
        review: server.review.as_ref().map(|it| ReviewData {
            verdict: it.verdict.as_str(),
            reasons: review::reasons(it),
            sections: review::sections(it),
        }),
    }
}

fn change_data(entry: &Entry) -> ChangeData {
    let change = &*entry.change;
    let piece = |(edit, text)| match edit {
        Edit::Same => ("same", text),
        Edit::Removed => ("removed", text),
        Edit::Added => ("added", text),
    };
    let fields = change::shown_fields(change).into_iter().map(|field| FieldData {
        pointer: field.pointer,
        pieces: field.lines.join(&(Edit::Same, "\n".to_owned())).into_iter().map(piece).collect(),
    });
    ChangeData {
        verb: change.change.as_str(),
        subject: entry.subject(),
        meanings: entry.names().into_iter().chain(change::meanings(change)).collect(),
        fields: fields.collect(),
    }
}
