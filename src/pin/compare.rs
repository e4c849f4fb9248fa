//! Pairs the old definitions of a server with the new.

use std::collections::BTreeMap;

use super::{Change, ChangeKind, Definition, Form, Lockfile, Pin, PinnedServer, Snapshot, fields, meaning};
use crate::{
    input::{Item, ItemKind, Server},
    model::Location,
};

/// One definition, and its item unless it comes from a lockfile.
#[derive(Clone, Copy)]
struct Part<'a> {
    kind: ItemKind,
    name: &'a str,
    definition: &'a Definition,
    item: Option<&'a Item>,
}

impl<'a> Part<'a> {
    fn pinned(pin: &'a Pin) -> Self {
        Self { kind: pin.kind, name: &pin.name, definition: &pin.definition, item: None }
    }

    fn content(self) -> (ItemKind, &'a str, &'a Definition) {
        (self.kind, self.name, self.definition)
    }

    fn location(self) -> Option<Location> {
        self.item.map(|item| item.name_node().unwrap_or(item.node()).location())
    }
}

impl Snapshot<'_> {
    fn listed(&self) -> Vec<Part<'_>> {
        let parts = self.parts.iter();
        parts
            .map(|(item, definition)| Part { kind: item.kind, name: item.name(), definition, item: Some(item) })
            .collect()
    }
}

/// How a server differs from an older version; `old` is `None` if there was none. Findings are not filled in.
pub fn changes_between(old: Option<&Server>, new: &Server) -> Vec<Change> {
    let (old, new) = (old.map(Snapshot::of), Snapshot::of(new));
    compare(&new, old.as_ref().map(Snapshot::listed), new.listed())
}

/// The changes that are certain. What is missing from a server that was not read whole may only seem gone.
pub fn certain(mut changes: Vec<Change>, is_read_whole: bool) -> Vec<Change> {
    changes.retain(|change| is_read_whole || change.change != ChangeKind::Removed);
    changes
}

impl Lockfile {
    /// How a server differs from what was approved. Findings are not filled in.
    pub fn compare(&self, server: &Server) -> Vec<Change> {
        self.compare_snapshot(&Snapshot::of(server))
    }

    /// As [`Self::compare`].
    pub(crate) fn compare_snapshot(&self, snapshot: &Snapshot) -> Vec<Change> {
        match self.servers.get(&snapshot.server.name) {
            Some(pinned) => {
                let mut changes = pinned.compare_definitions(snapshot);
                changes.splice(..0, self.compare_launches(snapshot.server));
                changes
            }
            None => {
                let mut listed = snapshot.listed();
                listed.retain(|part| !snapshot.denies(part.kind, part.name, None));
                compare(snapshot, None, listed)
            }
        }
    }
}

impl PinnedServer {
    /// The changes from the nearest of the forms that are launched alike, or of all if none is.
    pub(super) fn compare_definitions(&self, snapshot: &Snapshot) -> Vec<Change> {
        let is_wanted = |part: &Part| !snapshot.denies(part.kind, part.name, Some(self));
        let mut listed: Vec<_> = snapshot.listed().into_iter().filter(is_wanted).collect();
        for part in &mut listed {
            if let Some(pin) = self.pin_of(part.kind, part.name, part.definition) {
                part.definition = &pin.definition;
            }
        }
        listed.sort_by_key(|part| part.content());
        listed.dedup_by_key(|part| part.content());

        let changes_from = |forms: &[&Form]| {
            let pins = self.pins.iter().filter(|pin| forms.is_empty() || forms.iter().any(|form| form.has(pin)));
            compare(snapshot, Some(pins.map(Part::pinned).filter(is_wanted).collect()), listed.clone())
        };
        if self.forms.len() <= 1 {
            return changes_from(&[]);
        }
        let is_alike = |form: &&Form| snapshot.launches.iter().any(|launched| form.admits(launched));
        let alike: Vec<_> = self.forms.iter().filter(is_alike).collect();
        let forms = if alike.is_empty() { self.forms.iter().collect() } else { alike };
        // Two configs may start two forms under one name.
        forms.chunks(1).chain([&forms[..]]).map(changes_from).min_by_key(Vec::len).unwrap_or_default()
    }
}

/// Both lists are sorted, and hold no equal copies.
fn compare<'a>(snapshot: &Snapshot, old: Option<Vec<Part<'a>>>, new: Vec<Part<'a>>) -> Vec<Change> {
    let (unreviewed, old) = (old.is_none(), old.unwrap_or_default());
    if old.iter().map(|part| part.content()).eq(new.iter().map(|part| part.content())) {
        return Vec::new();
    }
    let mut namesakes: BTreeMap<_, [Vec<Part>; 2]> = BTreeMap::new();
    for (side, parts) in [old, new].into_iter().enumerate() {
        parts.into_iter().for_each(|part| namesakes.entry((part.kind, part.name)).or_default()[side].push(part));
    }
    let mut changes = Vec::new();
    for [old, new] in namesakes.values() {
        let missing_from =
            |parts: &[Part], part: &Part| parts.binary_search_by(|p| p.definition.cmp(part.definition)).is_err();
        let mut gone = old.iter().filter(|part| missing_from(new, part));
        for (index, after) in new.iter().filter(|part| missing_from(old, part)).enumerate() {
            // One more copy under an approved name is a change to that tool, and not a new tool.
            let replaced = gone.next();
            let before = replaced.or(old.first().filter(|_| index == 0));
            let mut change = describe(snapshot, before.copied(), Some(*after), after);
            if !old.is_empty() {
                change.change = ChangeKind::Changed;
            }
            if new.len() > 1 {
                change
                    .meanings
                    .insert(0, format!("the name is listed {} times, with different definitions", new.len()));
            }
            changes.push(Change { unreviewed, ..change });
        }
        changes.extend(gone.map(|before| describe(snapshot, Some(*before), None, before)));
    }
    changes
}

fn describe(snapshot: &Snapshot, before: Option<Part>, after: Option<Part>, part: &Part) -> Change {
    let kind = match (before, after) {
        (None, _) => ChangeKind::Added,
        (_, None) => ChangeKind::Removed,
        _ => ChangeKind::Changed,
    };
    let change = Change { location: part.location(), ..Change::new(&snapshot.server.name, part.kind, part.name, kind) };
    if !snapshot.has_details {
        return change;
    }
    let prefix = match part.kind {
        ItemKind::Tool => String::new(),
        kind if kind.is_named() => fields::step(kind.key()) + &fields::step(part.name),
        kind => fields::step(kind.key()),
    };
    let [old, new] = [before, after].map(|side| side.map(|part| part.definition.parse()));
    let fields = fields::between(&prefix, old.as_deref(), new.as_deref());
    let meanings = match kind {
        ChangeKind::Changed if part.kind.is_file() => vec!["content changed".to_owned()],
        ChangeKind::Changed => meaning::of(&fields),
        _ => Vec::new(),
    };
    Change { fields, meanings, ..change }
}
