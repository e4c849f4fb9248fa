//! The summary that opens the diff of a server.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{
    Counts, change,
    folding::{GRAVEST_FIRST, is_idle, is_of_terms},
    shown::{count, cut, grouped, label},
};
use crate::{
    input::ItemKind,
    model::{Finding, wording::first_of},
    pin::{Change, ChangeKind, Weight, phrases},
};

/// Names on a line of their own, and phrases in one fact.
const LISTED: usize = 8;
/// Names after a phrase.
const EXAMPLES: usize = 3;

/// What several changes come to. Its text is safe to show.
#[derive(Serialize)]
pub(super) struct Synopsis {
    /// `2 added, 1 removed, 14 changed`.
    pub(super) headline: String,
    /// Each with its name, such as `new abilities`.
    pub(super) facts: Vec<(&'static str, String)>,
}

impl Synopsis {
    /// A single change is its own summary.
    pub(super) fn of(changes: &[Change]) -> Option<Self> {
        Self::with_findings(changes, &Vec::from_iter(changes.iter().flat_map(|change| &change.findings)))
    }

    /// As [`Self::of`], for changes that do not hold their findings.
    pub(super) fn with_findings(changes: &[Change], findings: &[&Finding]) -> Option<Self> {
        if changes.len() < 2 {
            return None;
        }
        let kinds = [ChangeKind::Added, ChangeKind::Removed, ChangeKind::Changed];
        let groups = kinds.map(|kind| Vec::from_iter(changes.iter().filter(|change| change.change == kind)));
        let numbers = groups
            .iter()
            .filter_map(|group| Some(format!("{} {}", grouped(group.len()), group.first()?.change.as_str())));
        let [added, removed, _] = &groups;
        let or_none = |text: String| if text.is_empty() { "none".to_owned() } else { text };
        let facts = [
            ("added", names(added, LISTED)),
            ("removed", names(removed, LISTED)),
            ("new findings", or_none(counted_and_placed(findings))),
            ("new abilities", or_none(abilities(changes))),
            ("access", access(changes)),
            ("not shown", idle_hints(changes)),
        ];
        Some(Self {
            headline: numbers.collect::<Vec<_>>().join(", "),
            facts: facts.into_iter().filter(|(_, text)| !text.is_empty()).collect(),
        })
    }
}

fn names(changes: &[&Change], named: usize) -> String {
    let name = |it: &&Change| if it.kind == ItemKind::Tool { label(&it.name) } else { change::subject(it) };
    first_of(changes.iter().map(name), named, changes.len())
}

/// `1 high, 2 medium (add, save)`.
fn counted_and_placed(findings: &[&Finding]) -> String {
    let counts: Counts = findings.iter().map(|finding| finding.rule.severity).collect();
    let places: BTreeSet<_> = findings.iter().map(|it| it.tool.as_ref().unwrap_or(&it.pointer)).collect();
    let named = first_of(places.iter().map(|place| label(place)), LISTED, places.len());
    if findings.is_empty() { String::new() } else { format!("{counts} ({named})") }
}

/// `runs commands (shell); writes files (save, export)`.
pub(super) fn abilities(changes: &[Change]) -> String {
    let told = GRAVEST_FIRST.into_iter().filter_map(|ability| {
        let phrase = phrases(&[ability]).next()?;
        let able: Vec<_> = changes.iter().filter(|it| phrases(&it.abilities).any(|told| told == phrase)).collect();
        (!able.is_empty()).then(|| format!("{phrase} ({})", names(&able, EXAMPLES)))
    });
    told.collect::<Vec<_>>().join("; ")
}

/// How the changes alter what runs, what a tool says that it may do, or who is asked.
fn access(changes: &[Change]) -> String {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for change in changes {
        let meanings = match change.change {
            _ if is_of_terms(change) && change.meanings.is_empty() => vec![change.change.as_str().to_owned()],
            _ if is_of_terms(change) => change.all_meanings().cloned().collect(),
            ChangeKind::Changed => {
                change.fields.iter().filter(|it| it.weight() == Weight::Access).flat_map(|it| it.meanings()).collect()
            }
            _ => Vec::new(),
        };
        meanings.into_iter().for_each(|meaning| groups.entry(meaning).or_default().push(change));
    }
    let told = groups.iter().map(|(meaning, changes)| format!("{} ({})", cut(meaning, 200), names(changes, EXAMPLES)));
    let more = (groups.len() > LISTED).then(|| format!("and {} more", grouped(groups.len() - LISTED)));
    told.take(LISTED).chain(more).collect::<Vec<_>>().join("; ")
}

fn idle_hints(changes: &[Change]) -> String {
    match changes.iter().map(|change| change.fields.iter().filter(|field| is_idle(change, field)).count()).sum() {
        0 => String::new(),
        hints => format!("{}, written differently with the same meaning", count(hints, "hint")),
    }
}
