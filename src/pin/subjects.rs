//! Which of the servers that were read can be approved, or compared with an approval.

use rustc_hash::FxHashSet;

use super::Snapshot;
use crate::{
    input::{self, Item, ItemKind, Server, Tally},
    model::Problem,
};

/// The servers of a source, one for each name.
pub struct Subjects {
    /// Those whose definitions were read, if only in part.
    pub servers: Vec<Server>,
    /// The names of those that were read in part.
    pub partial: FxHashSet<String>,
    /// Those of which there is only an entry of a config that was not started.
    pub unstarted: Vec<Server>,
    /// The names of disabled entries.
    pub disabled: Vec<String>,
}

impl Subjects {
    /// Sorts the servers. `tally` says which were not read whole.
    /// `are_live` says that every enabled entry was started, so that one with nothing to show declares nothing.
    pub fn new(servers: Vec<Server>, tally: &Tally, are_live: bool) -> Self {
        let mut servers = input::merge(servers);
        // Hooks are judged, and have no pins.
        servers.retain(|server| server.is_mcp_server() || server.items.iter().any(Snapshot::is_pinnable));
        let partial = partial(&servers, tally);
        let (mut read, mut unstarted, mut disabled) = (Vec::new(), Vec::new(), Vec::new());
        for server in servers {
            match unstarted_entry(&server, are_live) {
                _ if partial.contains(&server.name) && is_entry_only(&server) => {}
                Some(_) if server.of_kind(ItemKind::Launch).all(|it| it.is_disabled) => disabled.push(server.name),
                Some(_) => unstarted.push(server),
                None => read.push(server),
            }
        }
        Self { servers: read, partial, unstarted, disabled }
    }

    /// A problem for each unstarted server, for a command that needs definitions.
    pub fn unread(&self) -> impl Iterator<Item = Problem> {
        let cause = "its tools were not read: give the config with --config to start it";
        self.unstarted.iter().map(move |it| Problem::at(it.items[0].node().location(), cause).on_server(&it.name))
    }
}

/// The entry of a server that was not started, if that is all that there is of it.
pub fn unstarted_entry(server: &Server, are_live: bool) -> Option<&Item> {
    server.of_kind(ItemKind::Launch).next().filter(|entry| is_entry_only(server) && (entry.is_disabled || !are_live))
}

fn is_entry_only(server: &Server) -> bool {
    server.of_kind(ItemKind::Launch).next().is_some() && !server.items.iter().any(Snapshot::is_pinnable)
}

/// The names of the servers that a problem names, or whose file has a problem that names no server.
pub fn partial(servers: &[Server], tally: &Tally) -> FxHashSet<String> {
    let unnamed = tally.problems.iter().filter(|problem| problem.server.is_none());
    let files: FxHashSet<_> = unnamed.map(|problem| &problem.file).collect();
    let is_in_one = |server: &&Server| server.items.iter().any(|item| files.contains(&item.document().origin().file));
    let named = tally.problems.iter().filter_map(|problem| problem.server.clone());
    named.chain(servers.iter().filter(is_in_one).map(|server| server.name.clone())).collect()
}
