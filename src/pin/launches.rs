//! How what is launched differs from what was approved.

use std::{collections::BTreeSet, sync::OnceLock};

use super::{Change, ChangeKind, Definition, FieldChange, Lockfile, PinnedServer, Program, program::imitates};
use crate::{
    clients::Launched,
    input::{Item, ItemKind, Server},
};

/// Each entry of a server that would be started, with what it launches.
pub(super) fn of(server: &Server) -> impl Iterator<Item = (&Item, Launched)> {
    let entries = server.of_kind(ItemKind::Launch).filter(|entry| !entry.is_disabled);
    entries.filter_map(|entry| Some((entry, Launched::of(entry.node())?)))
}

impl Lockfile {
    /// The name under which a program of this lockfile admits a launch: `own` if it does, or else any.
    pub(crate) fn name_for(&self, own: &str, launched: &Launched) -> Option<&str> {
        let mut servers = self.servers.get_key_value(own).into_iter().chain(&self.servers);
        let program = Program::of(launched);
        // Comparing word by word is slow, so the few of the same shape are picked first.
        let admits = |pinned: &PinnedServer| {
            pinned.programs().any(|it| it.has_shape_of(&program) && it.differences(launched).is_empty())
        };
        servers.find(|(_, pinned)| admits(pinned)).map(|(name, _)| name.as_str())
    }

    /// A change for each entry of `server` that launches something unapproved. Nothing is started.
    pub(crate) fn compare_launches(&self, server: &Server) -> Vec<Change> {
        let pinned = self.servers.get(&server.name);
        let change = |(entry, launched): (&Item, Launched)| {
            let (before, meanings) = match pinned {
                Some(pinned) => pinned.mismatch(&launched).map(|it| (Some(it.approved), it.differences))?,
                None => (None, Vec::new()),
            };
            let location = Some(entry.name_node().unwrap_or(entry.node()).location());
            let change = launch_change(&server.name, before, Some(&Program::of(&launched)));
            Some(Change { meanings, location, unreviewed: pinned.is_none(), ..change })
        };
        of(server).filter_map(change).collect()
    }
}

/// The names of all approved packages and images, which are gathered at the first need.
pub struct ApprovedPackages<'l> {
    pub(super) lockfile: &'l Lockfile,
    names: OnceLock<BTreeSet<String>>,
}

impl<'l> ApprovedPackages<'l> {
    /// Those of this lockfile.
    pub fn of(lockfile: &'l Lockfile) -> Self {
        Self { lockfile, names: OnceLock::new() }
    }

    /// A phrase for each package of `server` that is not approved, and could be taken for one that is.
    pub fn imitations(&self, server: &Server) -> Vec<String> {
        let programs = || self.lockfile.servers.values().flat_map(PinnedServer::programs);
        let approved = || self.names.get_or_init(|| programs().flat_map(Program::packages).collect());
        let packages: BTreeSet<_> = of(server).flat_map(|(_, launched)| Program::of(&launched).packages()).collect();
        let phrase = |name: &String| {
            let original = approved().iter().find(|original| imitates(name, original))?;
            Some(format!("the package `{name}` imitates the approved `{original}`"))
        };
        packages.iter().filter(|name| !approved().contains(*name)).filter_map(phrase).collect()
    }
}

pub(super) fn launch_change(server: &str, before: Option<&Program>, after: Option<&Program>) -> Change {
    let kind = match (before, after) {
        (None, _) => ChangeKind::Added,
        (_, None) => ChangeKind::Removed,
        _ => ChangeKind::Changed,
    };
    let [before, after] =
        [before, after].map(|side| side.map(|it| Definition::trusted(serde_json::json!(it.to_string()).to_string())));
    let fields = vec![FieldChange { pointer: "/launch".to_owned(), before, after }];
    Change { fields, ..Change::new(server, ItemKind::Launch, "", kind) }
}
