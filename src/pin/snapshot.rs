//! The pinnable parts of a server, in canonical form and order.

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::{Definition, lockfile::PINNED};
use crate::{
    clients::Declared,
    input::{Item, ItemKind, Server},
};

/// A server as it would be pinned. Resources are left out: they are data, and change all the time.
pub struct Snapshot<'s> {
    /// The server.
    pub server: &'s Server,
    /// Sorted by kind, name and definition. Equal copies count once.
    pub(super) parts: Vec<(&'s Item, Definition)>,
}

impl<'s> Snapshot<'s> {
    /// Takes the canonical form of every pinnable item.
    pub fn of(server: &'s Server) -> Self {
        let pinnable = server.items.par_iter().with_min_len(256).filter(|item| Self::is_pinnable(item));
        let mut parts: Vec<_> = pinnable.map(|item| (item, Definition::of(item.kind, item.node()))).collect();
        parts.sort_by(|(a, x), (b, y)| (a.kind, a.name(), x).cmp(&(b.kind, b.name(), y)));
        parts.dedup_by(|(a, x), (b, y)| (a.kind, a.name(), x) == (b.kind, b.name(), y));
        Self { server, parts }
    }

    /// Whether items of this kind are pinned.
    pub fn is_pinnable(item: &Item) -> bool {
        PINNED.iter().any(|(kind, _)| *kind == item.kind)
    }

    /// A short hash of the server's name and all that would be pinned, which ties an approval to a review.
    pub fn digest(&self) -> String {
        let mut hasher = Sha256::new();
        let parts =
            self.parts.iter().flat_map(|(item, definition)| [item.kind.key(), item.name(), definition.as_json()]);
        for text in std::iter::once(self.server.name.as_str()).chain(parts) {
            hasher.update((text.len() as u64).to_le_bytes());
            hasher.update(text);
        }
        hex::encode(&hasher.finalize()[..16])
    }

    /// The command line or URL that the server came from, without secrets.
    pub fn launch(&self) -> Option<String> {
        self.server.of_kind(ItemKind::Launch).find_map(|item| Some(Declared::of(item.node())?.summary()))
    }
}
