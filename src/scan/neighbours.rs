//! The other servers that a server is compared with, indexed so that a comparison costs one look-up.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    input::Server,
    text::{hash::hash_name, skeleton},
};

/// A few owners of a key are enough to find one that is another server and spells the name otherwise.
const OWNERS_KEPT: usize = 8;

/// A name, and the server that it belongs to.
#[derive(Debug)]
pub(super) struct Owned {
    pub server: Arc<str>,
    pub name: Box<str>,
}

/// Servers that share an agent, or a trusted set that others may imitate.
#[derive(Debug, Default)]
pub struct Neighbours {
    by_name_hash: FxHashMap<u64, Vec<Arc<str>>>,
    tools: FxHashMap<String, Vec<Owned>>,
    servers: FxHashMap<String, Vec<Owned>>,
}

impl Neighbours {
    /// Indexes the names of these servers and of their tools.
    pub fn new<'a>(servers: impl IntoIterator<Item = &'a Server>) -> Self {
        let mut neighbours = Self::default();
        for server in servers {
            let owner: Arc<str> = compared(&server.name).into();
            add(&mut neighbours.servers, &owner, &server.name);
            for name in server.tools().map(|tool| tool.name()).filter(|name| !name.is_empty()) {
                add(&mut neighbours.tools, &owner, name);
                let owners = neighbours.by_name_hash.entry(hash_name(name)).or_insert_with(|| Vec::with_capacity(1));
                if owners.len() < 2 && !owners.contains(&owner) {
                    owners.push(Arc::clone(&owner));
                }
            }
        }
        neighbours
    }

    /// Whether a server other than `asker` has a tool whose name has this hash.
    pub(super) fn owns(&self, name: u64, asker: &str) -> bool {
        self.by_name_hash.get(&name).is_some_and(|owners| owners.iter().any(|owner| **owner != *compared(asker)))
    }

    /// Tools of servers other than `asker` whose names have this skeleton.
    pub(super) fn tools_like<'a>(&'a self, skeleton: &str, asker: &'a str) -> impl Iterator<Item = &'a Owned> {
        self.tools.get(skeleton).into_iter().flatten().filter(move |owned| *owned.server != *compared(asker))
    }

    /// Other servers whose names can be taken for `name`.
    pub(super) fn servers_like<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Owned> {
        let alike = (!self.servers.is_empty()).then(|| self.servers.get(&skeleton(name))).flatten();
        alike.into_iter().flatten().filter(move |owned| *owned.name != *name)
    }
}

/// The part of a name that counts where it is compared once for each tool, so that a huge one costs no more.
pub(super) fn compared(name: &str) -> &str {
    &name[..name.floor_char_boundary(360)]
}

fn add(index: &mut FxHashMap<String, Vec<Owned>>, server: &Arc<str>, name: &str) {
    let owners = index.entry(skeleton(name)).or_insert_with(|| Vec::with_capacity(1));
    let same_spelling = owners.iter().filter(|owned| *owned.name == *name);
    let is_new = same_spelling.clone().all(|owned| owned.server != *server);
    if is_new && same_spelling.count() < 2 && owners.len() < OWNERS_KEPT {
        owners.push(Owned { server: Arc::clone(server), name: name.into() });
    }
}
