//! The verdict, and the reasons for it.

use super::{Review, ToolAbilities, Verdict, company, some_of};
use crate::model::Severity;

pub(super) fn of(
    review: &Review,
    able: &[ToolAbilities],
    has_changed: bool,
    is_read_whole: bool,
) -> (Verdict, Vec<String>) {
    let mut reasons: Vec<(Verdict, String)> = Vec::new();
    let mut rules = rustc_hash::FxHashSet::default();
    for rule in review
        .findings
        .iter()
        .map(|finding| &finding.rule)
        .filter(|rule| rule.severity > Severity::Low && rules.insert(&rule.id))
    {
        let findings = review.findings.iter().filter(|finding| finding.rule.id == rule.id);
        let mut places: Vec<_> = findings
            .map(|finding| {
                finding.tool.as_deref().unwrap_or_else(|| finding.pointer.split('/').nth(1).unwrap_or_default())
            })
            .collect();
        places.dedup();
        let verdict = if rule.severity >= Severity::High { Verdict::Reject } else { Verdict::Review };
        reasons.push((verdict, format!("{} ({}, in {}).", rule.summary, rule.severity, some_of(places))));
    }
    let mut review_if_any = |opening: &str, mut names: Vec<&str>| {
        names.dedup();
        reasons.extend((!names.is_empty()).then(|| (Verdict::Review, format!("{opening}: {}.", some_of(names)))));
    };
    let disagreeing = review.tools.iter().filter(|tool| tool.disagreement.is_some());
    review_if_any("Hints disagree with what a tool does", disagreeing.map(|tool| tool.name.as_str()).collect());
    review_if_any(
        "Names collide with those of other servers",
        review.collisions.iter().map(|it| it.tool.as_str()).collect(),
    );
    review_if_any(
        "It speaks of other servers' tools",
        review.mentions.iter().filter_map(|it| it.other_tool.as_deref()).collect(),
    );
    let unexercised = review.behaviour.iter().filter(|it| it.not_exercised.is_some());
    review_if_any("Some tools could not be exercised", unexercised.filter_map(|it| it.tool.as_deref()).collect());
    let unjudged = review.files.iter().filter(|file| !file.judged);
    review_if_any(
        "No rule reads some of its files, so read them yourself",
        unjudged.map(|file| file.name.as_str()).collect(),
    );
    let takes_part = able.iter().any(|it| company::EXPOSING.iter().any(|capability| it.can.contains(capability)));
    let is_rejected = reasons.iter().any(|(verdict, _)| *verdict == Verdict::Reject);
    let is_unread = able.is_empty() && review.files.is_empty();
    let others = [
        (has_changed, "It has changed since it was approved."),
        (is_unread, "No tools were read, so nothing is known of what it does."),
        (!is_unread && !is_read_whole, "It could not be read whole."),
        (is_rejected && review.approve.is_some(), "Approving it anyway takes --accept-findings REASON."),
        (
            review.exposure.is_complete() && takes_part,
            "With it, the agent can read private data, take in untrusted content and send data out.",
        ),
    ];
    reasons
        .extend(others.iter().filter(|(holds, _)| *holds).map(|(_, reason)| (Verdict::Review, (*reason).to_owned())));
    match reasons.iter().map(|(verdict, _)| *verdict).max() {
        Some(verdict) => (verdict, reasons.into_iter().map(|(_, reason)| reason).collect()),
        None => {
            (Verdict::NothingFound, vec!["No rule fired at medium or above. That is no proof of safety.".to_owned()])
        }
    }
}
