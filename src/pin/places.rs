//! Where servers and pins stand in a lockfile, for reports that point into it.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::Change;
use crate::{
    document::{self, Document, Node, NodeId, Origin, Syntax},
    model::{Location, Problem},
};

/// The text of a lockfile, with its positions.
pub struct Places {
    document: Document,
    servers: FxHashMap<String, NodeId>,
}

impl Places {
    /// Reads the lockfile at `path`.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let document = Document::parse(document::read_text(path)?, Syntax::StrictJson, Origin::file(path))?;
        let entries = document.root().get("servers").into_iter().flat_map(Node::elements);
        let servers = entries.map(|entry| (text(entry, "server").to_owned(), entry.id())).collect();
        Ok(Self { document, servers })
    }

    /// Points each change that is in no file at the hash of its pin, and gives the place for all else about `server`:
    /// its name, or the list that it is missing from.
    pub fn point(&self, server: &str, changes: &mut [Change]) -> Location {
        let (root, entry) = (self.document.root(), self.servers.get(server).map(|&id| self.document.node(id)));
        let pins = entry.and_then(|entry| entry.get("pins")).into_iter().flat_map(Node::elements);
        let pins: FxHashMap<_, _> = pins.map(|pin| ((text(pin, "kind"), text(pin, "name")), pin)).collect();
        for change in changes.iter_mut().filter(|change| change.location.as_ref().is_none_or(|it| it.file.is_none())) {
            let hash = pins.get(&(change.noun(), change.name.as_str())).and_then(|pin| pin.get("sha256"));
            change.location = hash.map(Node::location);
        }
        let list = || root.entries().map(|(key, _)| key).find(|key| key.text() == "servers");
        entry.and_then(|entry| entry.get("server")).or_else(list).unwrap_or(root).location()
    }
}

fn text<'d>(object: Node<'d>, key: &str) -> &'d str {
    object.get(key).map_or("", Node::text)
}
