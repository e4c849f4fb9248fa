//! How two lockfiles differ in the terms of an approval: its programs, its sandbox, its denied tools, and each tool's
//! decision and the name that the model sees.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    Change, ChangeKind, Decision, Definition, FieldChange, Lockfile, Pin, PinnedServer, launches::launch_change,
};
use crate::{input::ItemKind, sandbox::Access};

impl Lockfile {
    /// Adds to `changes` what has changed since `old` in the terms of each tool of `server` that both pin.
    pub(crate) fn add_changed_terms(&self, old: &Self, server: &str, changes: &mut Vec<Change>) {
        let (Some(old), Some(new)) = (old.servers.get(server), self.servers.get(server)) else { return };
        changes.splice(..0, changed_programs(server, old, new));
        changes.extend(old.widening(server, new.sandbox.as_ref()));
        add_denials(server, old, new, changes);
        let tools = changes.iter().enumerate().filter(|(_, change)| change.kind == ItemKind::Tool);
        let changed = tools.filter(|(_, change)| change.change == ChangeKind::Changed);
        let mut places: FxHashMap<_, _> = changed.map(|(place, change)| (change.name.clone(), place)).collect();
        let mut pins: Vec<_> = new.tools().collect();
        // The guard goes by the first copy of a name.
        pins.dedup_by_key(|pin| &pin.name);
        for pin in pins {
            for (field, meaning) in old.tool(&pin.name).into_iter().flat_map(|before| differences(before, pin)) {
                let place = *places.entry(pin.name.clone()).or_insert(changes.len());
                changes.extend(
                    (place == changes.len()).then(|| Change::new(server, pin.kind, &pin.name, ChangeKind::Changed)),
                );
                changes[place].fields.push(field);
                changes[place].meanings.push(meaning.to_owned());
            }
        }
    }
}

impl PinnedServer {
    /// The change, if a sandbox with `access`, or none at all, would let the server reach more than was approved.
    pub fn widening(&self, server: &str, access: Option<&Access>) -> Option<Change> {
        let approved = self.sandbox.as_ref()?;
        let meaning = match access.map(|access| access.beyond(approved)) {
            Some(more) if more.is_empty() => return None,
            Some(more) => format!("its access is widened by {}", more.command_line()),
            None => "it now runs without a sandbox".to_owned(),
        };
        Some(Change { meanings: vec![meaning], ..Change::new(server, ItemKind::Launch, "", ChangeKind::Changed) })
    }
}

fn changed_programs(server: &str, old: &PinnedServer, new: &PinnedServer) -> Vec<Change> {
    let [before, after] = [old, new].map(|pinned| pinned.programs().collect::<BTreeSet<_>>());
    let mut gone = before.difference(&after).copied();
    let mut changes: Vec<_> =
        after.difference(&before).map(|it| launch_change(server, gone.next(), Some(it))).collect();
    changes.extend(gone.map(|program| launch_change(server, Some(program), None)));
    if old.names_programs() && !new.names_programs() {
        let meanings = vec!["any program may now serve it".to_owned()];
        changes.push(Change { meanings, ..Change::new(server, ItemKind::Launch, "", ChangeKind::Changed) });
    }
    changes
}

fn add_denials(server: &str, old: &PinnedServer, new: &PinnedServer, changes: &mut Vec<Change>) {
    for (one, other, meaning) in [(new, old, "it is now denied"), (old, new, "it is no longer denied")] {
        for name in one.denied.keys().filter(|name| !other.denied.contains_key(*name)) {
            let known = changes.iter().position(|change| change.kind == ItemKind::Tool && change.name == *name);
            let place = known.unwrap_or(changes.len());
            changes.extend(known.is_none().then(|| Change::new(server, ItemKind::Tool, name, ChangeKind::Changed)));
            changes[place].meanings.push(meaning.to_owned());
        }
    }
}

fn differences<'p>(before: &'p Pin, after: &'p Pin) -> impl Iterator<Item = (FieldChange, &'static str)> {
    let calls = match after.decision_in_force() {
        Decision::Allow => "its calls now go out unasked",
        Decision::Ask => "a person now confirms each call",
    };
    let terms = [
        ("/decision", [before, after].map(|pin| Some(pin.decision_in_force().as_str())), calls),
        ("/exposedAs", [before, after].map(|pin| pin.exposed_as.as_deref()), "the model sees it under another name"),
    ];
    terms.into_iter().filter(|(_, [before, after], _)| before != after).map(|(pointer, sides, meaning)| {
        let [before, after] =
            sides.map(|side| side.map(|text| Definition::trusted(serde_json::json!(text).to_string())));
        (FieldChange { pointer: pointer.to_owned(), before, after }, meaning)
    })
}
