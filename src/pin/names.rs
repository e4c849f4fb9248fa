//! The names under which the model sees tools, so that it never sees one name for two servers.

use rustc_hash::{FxHashMap, FxHashSet};
use sha2::{Digest, Sha256};

use super::{Lockfile, Pin, PinnedServer};
use crate::{input::ItemKind, text::skeleton};

/// The longest tool name that every client takes.
const LONGEST: usize = 64;

/// When a tool's name gets its server's in front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Namespace {
    /// When it could be taken for a tool of a server that was approved earlier.
    #[default]
    Auto,
    /// For every tool.
    Always,
    /// For none: the client adds prefixes by itself.
    Never,
}

impl Pin {
    /// The name that the model sees for this tool of `server`.
    pub fn shown_name(&self, server: &str, namespace: Namespace) -> String {
        match (namespace, &self.exposed_as) {
            (Namespace::Never, _) | (Namespace::Auto, None) => self.name.clone(),
            (_, Some(settled)) => settled.clone(),
            (Namespace::Always, None) => prefixed(server, &self.name, 0),
        }
    }
}

/// Every name that a pinned tool can appear under, by its skeleton, with its server; `None` for several.
pub(super) struct Names(FxHashMap<String, Option<String>>);

impl Names {
    pub(super) fn of(lockfile: &Lockfile) -> Self {
        let mut names = Self(FxHashMap::default());
        lockfile.servers.iter().for_each(|(server, pinned)| pinned.tools().for_each(|pin| names.claim(server, pin)));
        names
    }

    /// Gives an exposed name to each tool that is new since `old` and could be taken for another server's.
    pub(super) fn settle(&mut self, server: &str, new: &mut PinnedServer, old: Option<&PinnedServer>) {
        let siblings: FxHashSet<_> = new.tools().map(|pin| pin.shown_name(server, Namespace::Auto)).collect();
        let is_new = |pin: &&mut Pin| pin.kind == ItemKind::Tool && old.is_none_or(|old| old.tool(&pin.name).is_none());
        let aliases: FxHashSet<_> = new.tools().filter_map(|pin| pin.exposed_as.clone()).collect();
        for pin in new.pins.iter_mut().filter(is_new) {
            let is_taken = |name: &str| {
                aliases.contains(name)
                    || self.0.get(&skeleton(name)).is_some_and(|owner| owner.as_deref() != Some(server))
            };
            if is_taken(&pin.name) || is_taken(&prefixed(server, &pin.name, 0)) {
                let mut candidates = (0..).map(|attempt| prefixed(server, &pin.name, attempt));
                pin.exposed_as = candidates.find(|name| !is_taken(name) && !siblings.contains(name));
            }
            self.claim(server, pin);
        }
    }

    fn claim(&mut self, server: &str, pin: &Pin) {
        for name in [&pin.name, &pin.shown_name(server, Namespace::Always)] {
            let owner = self.0.entry(skeleton(name)).or_insert_with(|| Some(server.to_owned()));
            owner.take_if(|owner| owner != server);
        }
    }
}

/// `server__tool`. A hash is added where that must be cut or respelled, and on every `attempt` after the first.
fn prefixed(server: &str, tool: &str, attempt: u32) -> String {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let plain = format!("{server}__{tool}");
    if attempt == 0 && plain.len() <= LONGEST && plain.chars().all(is_allowed) && plain.find("__") == Some(server.len())
    {
        return plain;
    }
    let respelled =
        |name: &str, most| name.chars().map(|c| if is_allowed(c) { c } else { '_' }).take(most).collect::<String>();
    let hash = hex::encode(&Sha256::digest(format!("{attempt} {} {plain}", server.len()))[..6]);
    let stem = format!("{}__{}", respelled(server, 20), respelled(tool, LONGEST));
    format!("{}_{hash}", respelled(&stem, LONGEST - 1 - hash.len()))
}
