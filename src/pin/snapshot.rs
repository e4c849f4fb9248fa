//! The pinnable parts of a server, in canonical form and order.

use std::collections::BTreeSet;

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::{Definition, PinnedServer, Program, launches, lockfile::PINNED};
use crate::{
    clients::Launched,
    input::{Item, ItemKind, Server},
};

/// A server as it would be pinned. Resources are left out: they are data, and change all the time.
pub struct Snapshot<'s> {
    /// The server.
    pub server: &'s Server,
    /// Sorted by kind, name and definition. Equal copies count once.
    pub(super) parts: Vec<(&'s Item, Definition)>,
    /// What its entries launch; nothing if it was read from a saved list.
    pub(super) launches: Vec<Launched>,
    /// The tools that the reviewer denies.
    pub(super) to_deny: Vec<String>,
    /// The tools that the reviewer wants, even if they were denied before.
    pub(super) to_restore: Vec<String>,
    /// Whether a comparison says what differs within each definition.
    pub(super) has_details: bool,
}

impl<'s> Snapshot<'s> {
    /// Takes the canonical form of every pinnable item.
    pub fn of(server: &'s Server) -> Self {
        let pinnable = server.items.par_iter().with_min_len(256).filter(|item| Self::is_pinnable(item));
        let mut parts: Vec<_> = pinnable.map(|item| (item, Definition::of(item.kind, item.node()))).collect();
        parts.sort_by(|(a, x), (b, y)| (a.kind, a.name(), x).cmp(&(b.kind, b.name(), y)));
        parts.dedup_by(|(a, x), (b, y)| (a.kind, a.name(), x) == (b.kind, b.name(), y));
        let launches = launches::of(server).map(|(_, launched)| launched).collect();
        Self { server, parts, launches, to_deny: Vec::new(), to_restore: Vec::new(), has_details: true }
    }

    /// Changes that are only counted need no fields and meanings, which are most of the work of a comparison.
    pub(crate) fn with_details(self, has_details: bool) -> Self {
        Self { has_details, ..self }
    }

    /// With the reviewer's word on some tools. Of those to deny, only the ones that it lists or `old` pins count.
    pub fn denying(mut self, to_deny: &[String], to_restore: &[&str], old: Option<&PinnedServer>) -> Self {
        let is_known = |name: &&String| {
            self.server.tools().any(|tool| tool.name() == *name) || old.is_some_and(|old| old.tool(name).is_some())
        };
        self.to_deny = to_deny.iter().filter(is_known).cloned().collect();
        self.to_restore = to_restore.iter().map(|&name| name.to_owned()).collect();
        self
    }

    /// Whether this name is denied, if the snapshot is approved over `old`.
    pub(super) fn denies(&self, kind: ItemKind, name: &str, old: Option<&PinnedServer>) -> bool {
        let is_in = |names: &[String]| kind == ItemKind::Tool && names.iter().any(|it| it == name);
        is_in(&self.to_deny) || old.is_some_and(|old| old.denies(kind, name)) && !is_in(&self.to_restore)
    }

    /// Whether items of this kind are pinned.
    pub fn is_pinnable(item: &Item) -> bool {
        PINNED.iter().any(|(kind, _)| *kind == item.kind)
    }

    /// A short hash of the server's name and all that would be pinned, which ties an approval to a review.
    pub fn digest(&self) -> String {
        let programs: Vec<_> = self.programs().iter().map(|program| serde_json::json!(program).to_string()).collect();
        let mut hasher = Sha256::new();
        let parts =
            self.parts.iter().flat_map(|(item, definition)| [item.kind.key(), item.name(), definition.as_json()]);
        for text in std::iter::once(&self.server.name).chain(&programs).map(String::as_str).chain(parts) {
            hasher.update((text.len() as u64).to_le_bytes());
            hasher.update(text);
        }
        hex::encode(&hasher.finalize()[..16])
    }

    /// What its entries launch, as an approval stores it.
    pub fn programs(&self) -> BTreeSet<Program> {
        self.launches.iter().map(Program::of).collect()
    }
}
