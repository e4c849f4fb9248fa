//! The changes of one server as a person reads them: the riskiest first, and an edit that several share only once.

use std::{borrow::Cow, cmp::Reverse, collections::BTreeMap};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    change,
    shown::{count, label},
};
use crate::{
    input::ItemKind,
    model::Severity,
    pin::{Change, ChangeKind, FieldChange, Weight},
    scan::Capability,
};

/// The abilities that make a change risky.
pub(super) const GRAVEST_FIRST: [Capability; 7] = [
    Capability::RunsCommands,
    Capability::Credentials,
    Capability::Destructive,
    Capability::WritesFiles,
    Capability::Network,
    Capability::Writes,
    Capability::ReadsFiles,
];

/// One block of a diff.
pub(super) struct Entry<'a> {
    pub(super) change: Cow<'a, Change>,
    /// The names of the tools that all changed in this way. It is empty if the entry is about one definition.
    alike: Vec<&'a str>,
}

impl Entry<'_> {
    /// `tool add`, `12 tools`.
    pub(super) fn subject(&self) -> String {
        if self.alike.is_empty() { change::subject(&self.change) } else { count(self.alike.len(), "tool") }
    }

    /// The tools that the subject only counts.
    pub(super) fn names(&self) -> Option<String> {
        (!self.alike.is_empty()).then(|| self.alike.iter().map(|name| label(name)).collect::<Vec<_>>().join(", "))
    }
}

/// Every field of `changes` is in some entry, except hints that mean what they meant before.
pub(super) fn entries(changes: &[Change]) -> Vec<Entry<'_>> {
    // A single change has no summary that would say what is left out.
    if let [only] = changes {
        return vec![Entry { change: Cow::Borrowed(only), alike: Vec::new() }];
    }
    let mut holders: FxHashMap<&FieldChange, Vec<usize>> = FxHashMap::default();
    for (place, change) in changes.iter().enumerate().filter(|(_, change)| may_fold(change)) {
        change.fields.iter().for_each(|field| holders.entry(field).or_default().push(place));
    }
    holders.retain(|field, places| places.len() > 1 && field.weight() != Weight::Nothing);
    let mut shared: BTreeMap<&[usize], Vec<FieldChange>> = BTreeMap::new();
    holders.iter().for_each(|(&field, places)| shared.entry(places).or_default().push(field.clone()));

    let own = changes.iter().filter_map(|change| {
        let is_folded = may_fold(change);
        without(change, |field| is_idle(change, field) || is_folded && holders.contains_key(field))
    });
    let own = own.map(|change| Entry { change, alike: Vec::new() });
    let mut entries: Vec<_> =
        own.chain(shared.into_iter().map(|(places, fields)| folded(changes, places, fields))).collect();
    entries.sort_by_cached_key(|entry| Reverse(Risk::of(&entry.change)));
    entries
}

/// Whether the field is a hint that is written differently and means the same.
pub(super) fn is_idle(change: &Change, field: &FieldChange) -> bool {
    is_changed_tool(change) && field.weight() == Weight::Nothing
}

/// Whether the change is to the terms on which a server runs, and not to what it says.
pub(super) fn is_of_terms(change: &Change) -> bool {
    let is_term = |field: &FieldChange| field.weight() == Weight::Access && !field.pointer.starts_with("/annotations/");
    change.kind == ItemKind::Launch
        || is_changed_tool(change) && (change.fields.is_empty() || change.fields.iter().any(is_term))
}

fn is_changed_tool(change: &Change) -> bool {
    change.kind == ItemKind::Tool && change.change == ChangeKind::Changed
}

/// A change that brings in a finding stays whole, so that the cause stands next to it.
fn may_fold(change: &Change) -> bool {
    is_changed_tool(change) && change.findings.is_empty() && !is_of_terms(change)
}

/// What is left of a change without some fields and their meanings, if anything is.
fn without<'a>(change: &'a Change, is_elsewhere: impl Fn(&FieldChange) -> bool) -> Option<Cow<'a, Change>> {
    if !change.fields.iter().any(&is_elsewhere) {
        return Some(Cow::Borrowed(change));
    }
    let mut rest = change.clone();
    let moved = rest.fields.extract_if(.., |field| is_elsewhere(field));
    let mut told: FxHashSet<_> = moved.flat_map(|field| field.meanings()).collect();
    for meaning in rest.fields.iter().flat_map(FieldChange::meanings) {
        told.remove(&meaning);
    }
    rest.meanings.retain(|meaning| !told.contains(meaning));
    let is_empty = rest.fields.is_empty() && rest.findings.is_empty() && rest.all_meanings().next().is_none();
    (!is_empty).then_some(Cow::Owned(rest))
}

/// The entry for `fields`, which the changes at `places` all have.
fn folded<'a>(changes: &'a [Change], places: &[usize], mut fields: Vec<FieldChange>) -> Entry<'a> {
    fields.sort_by(|a, b| a.pointer.cmp(&b.pointer));
    let change = Change::of_fields(&changes[places[0]].server, fields);
    Entry { change: Cow::Owned(change), alike: places.iter().map(|&place| changes[place].name.as_str()).collect() }
}

/// What makes a change worth reading, in falling order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Risk {
    finding: Option<Severity>,
    imitates: bool,
    changes_terms: bool,
    abilities: [bool; GRAVEST_FIRST.len()],
    weight: Weight,
}

impl Risk {
    fn of(change: &Change) -> Self {
        let heaviest = change.fields.iter().map(FieldChange::weight).max().unwrap_or(Weight::Shape);
        Self {
            finding: change.worst(),
            imitates: !change.imitations.is_empty(),
            changes_terms: is_of_terms(change),
            abilities: GRAVEST_FIRST.map(|ability| change.abilities.contains(&ability)),
            weight: match change.change {
                ChangeKind::Added => Weight::Access,
                ChangeKind::Changed => heaviest,
                ChangeKind::Removed => Weight::Nothing,
            },
        }
    }
}
