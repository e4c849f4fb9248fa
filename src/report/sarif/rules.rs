//! Rules as SARIF describes them.

use std::{collections::BTreeSet, sync::LazyLock};

use serde_json::{Value, json};

use crate::{
    model::{Examples, Rule, Severity},
    pin::ChangeKind,
    report::shown::{cut, prose},
};

const MAX_TAGS: usize = 10;
const MAX_DESCRIPTION_CHARS: usize = 1000;

/// Every result needs a rule, so each kind of change has one.
pub(super) fn of_change(kind: ChangeKind) -> &'static Rule {
    static RULES: LazyLock<[Rule; 3]> = LazyLock::new(|| {
        let unread = "The model reads every word of a definition as instruction, and nobody has approved these.";
        let gone = "The server no longer matches what was approved, and the approval stays in force if it comes back.";
        let approve = "Read the diff. If it is harmless, pin it with `toolvet approve`.";
        let revoke = "If it is gone for good, take it out of the lockfile with `toolvet revoke`.";
        [
            ("added", Severity::High, "A definition is new", unread, approve),
            ("removed", Severity::Medium, "A definition is gone", gone, revoke),
            ("changed", Severity::High, "A definition has changed", unread, approve),
        ]
        .map(|(name, severity, summary, why, fix)| Rule {
            id: format!("drift/{name}"),
            severity,
            summary: summary.to_owned(),
            why: why.to_owned(),
            fix: fix.to_owned(),
            references: vec!["CWE-494".to_owned()],
            examples: Examples::default(),
        })
    });
    let [added, removed, changed] = &*RULES;
    match kind {
        ChangeKind::Added => added,
        ChangeKind::Removed => removed,
        ChangeKind::Changed => changed,
    }
}

pub(super) fn descriptor(rule: &Rule) -> Value {
    let (summary, why, fix) = (prose(&rule.summary), prose(&rule.why), prose(&rule.fix));
    let tag = |reference: &String| match reference.to_lowercase() {
        weakness if weakness.starts_with("cwe-") => format!("external/cwe/{weakness}"),
        other => other,
    };
    let mut seen = BTreeSet::new();
    let tags = ["security".to_owned()].into_iter().chain(rule.references.iter().map(tag));
    let tags: Vec<_> = tags.filter(|tag| seen.insert(tag.clone())).take(MAX_TAGS).collect();
    let score = match rule.severity {
        Severity::Low => "3.0",
        Severity::Medium => "5.5",
        Severity::High => "8.0",
        Severity::Critical => "9.5",
    };
    json!({
        "id": rule.id,
        "shortDescription": {"text": cut(&summary, MAX_DESCRIPTION_CHARS)},
        "fullDescription": {"text": cut(if why.is_empty() { &summary } else { &why }, MAX_DESCRIPTION_CHARS)},
        "help": {
            "text": format!("{why}\n\nWhat to do: {fix}"),
            "markdown": format!("{why}\n\n**What to do:** {fix}"),
        },
        "defaultConfiguration": {"level": level(rule.severity)},
        "properties": {"tags": tags, "security-severity": score},
    })
}

pub(super) fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Low => "note",
        Severity::Medium => "warning",
        Severity::High | Severity::Critical => "error",
    }
}
