//! The quarantine: which of a server's definitions the client may see and use.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Holding, Names, OnChange, duplicates::has_duplicate_key, eras};
use crate::{
    input::{Item, ItemKind, Server},
    pin::{Lockfile, Namespace, Pin, PinnedServer},
};

/// Why a name cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Barred {
    /// It is not both approved and listed.
    Unapproved,
    /// Its definition has changed, or another's has and that suspends it.
    Suspended,
    /// The lockfile can no longer be read.
    NoLockfile,
}

pub(super) struct Catalog {
    pub server: String,
    namespace: Namespace,
    on_change: OnChange,
    /// It holds this server only. `None` while the file cannot be read.
    lock: Option<Lockfile>,
    /// The latest definitions of each kind that the server has shown.
    seen: BTreeMap<ItemKind, Vec<Item>>,
    /// The approvals that were replaced during this connection.
    earlier: Vec<PinnedServer>,
    /// Changed definitions, kept until they are held, so that changing back ends no suspension.
    changed: BTreeMap<(ItemKind, String), Vec<Item>>,
    /// The names with a change that any guard holds for review.
    held: Names,
    /// All that is to be held.
    unapproved: Vec<Item>,
    /// What passes, in the server's order, each with the name that the client sees.
    offered: Vec<(Item, String)>,
    /// By that name.
    usable: FxHashMap<ItemKind, FxHashMap<String, Result<Arc<Pin>, Barred>>>,
}

impl Catalog {
    pub(super) fn new(server: String, lock: Lockfile, namespace: Namespace, on_change: OnChange) -> Self {
        let mut catalog = Self {
            server,
            namespace,
            on_change,
            lock: None,
            seen: BTreeMap::new(),
            earlier: Vec::new(),
            changed: BTreeMap::new(),
            held: Names::new(),
            unapproved: Vec::new(),
            offered: Vec::new(),
            usable: FxHashMap::default(),
        };
        catalog.approve(Some(lock));
        catalog
    }

    /// Takes up a lockfile, and says whether it differs for this server.
    pub(super) fn approve(&mut self, mut lock: Option<Lockfile>) -> bool {
        lock.iter_mut().for_each(|lock| lock.servers.retain(|name, _| *name == self.server));
        if lock == self.lock {
            return false;
        }
        if lock.is_some() && self.lock.is_some() {
            self.changed.clear();
        }
        let replaced = std::mem::replace(&mut self.lock, lock);
        self.earlier.extend(replaced.into_iter().flat_map(|lock| lock.servers.into_values()));
        self.judge();
        true
    }

    /// Takes all that the server now declares of one kind.
    pub(super) fn see(&mut self, kind: ItemKind, items: Vec<Item>) {
        self.seen.insert(kind, items);
        self.judge();
    }

    /// Takes the names whose change waits for review. The state remembers those now, so that a review can end them.
    pub(super) fn suspend(&mut self, held: Names) {
        self.changed.retain(|name, _| !held.contains(name) && !self.held.contains(name));
        self.held = held;
        self.judge();
    }

    fn judge(&mut self) {
        let pinned = self.lock.as_ref().and_then(|lock| lock.servers.get(&self.server));
        let pin = |item: &Item| pinned?.copies(item.kind, item.name()).first();
        let key = |item: &Item| (item.kind, item.name().to_owned());
        let is_approved = |item: &Item| pinned.is_some_and(|pinned| eras::is_approved(pinned, item));
        let all = || self.seen.values().flatten();

        let (mut others, mut changed, mut suspended) = (Vec::new(), BTreeMap::<_, Vec<_>>::new(), Names::new());
        for item in all().filter(|item| !is_approved(item)) {
            suspended.extend(pin(item).map(|_| key(item)));
            // If the approval has moved on and this process has not, that must not suspend the server's other guards.
            let is_change = pin(item).is_some() && !self.earlier.iter().any(|pinned| eras::is_approved(pinned, item));
            if is_change { changed.entry(key(item)).or_default() } else { &mut others }.push(item.clone());
        }
        self.changed.append(&mut changed);
        // An approval replaces every pin of a name, so an approved copy that is listed beside a changed one is held too.
        others.extend(all().filter(|item| suspended.contains(&key(item)) && is_approved(item)).cloned());
        self.unapproved = self.changed.values().flatten().cloned().chain(others).collect();
        suspended.extend(self.changed.keys().chain(&self.held).cloned());

        let all_suspended = self.on_change == OnChange::Server && !suspended.is_empty();
        let ambiguous: FxHashSet<_> = all().filter(|item| has_duplicate_key(item.node())).map(key).collect();
        self.offered.clear();
        self.usable.clear();
        for (item, pin) in all().filter_map(|item| Some((item, pin(item)?))) {
            let is_tool = item.kind == ItemKind::Tool;
            let shown = if is_tool { pin.shown_name(&self.server, self.namespace) } else { pin.name.clone() };
            let status = if is_tool && all_suspended || suspended.contains(&key(item)) {
                Err(Barred::Suspended)
            } else if ambiguous.contains(&key(item)) {
                Err(Barred::Unapproved)
            } else {
                self.offered.push((item.clone(), shown.clone()));
                Ok(Arc::new(pin.clone()))
            };
            self.usable.entry(item.kind).or_default().insert(shown, status);
        }
    }

    /// The approval behind the name that the client uses.
    pub(super) fn find(&self, kind: ItemKind, shown: &str) -> Result<Arc<Pin>, Barred> {
        let otherwise = if self.lock.is_some() { Barred::Unapproved } else { Barred::NoLockfile };
        self.usable.get(&kind).and_then(|names| names.get(shown)).cloned().unwrap_or(Err(otherwise))
    }

    /// The original name of a pinned tool, for the log.
    pub(super) fn original_name<'n>(&'n self, shown: &'n str) -> &'n str {
        let mut tools = self.lock.iter().flat_map(|lock| lock.servers.values()).flat_map(|pinned| pinned.tools());
        tools.find(|pin| pin.shown_name(&self.server, self.namespace) == shown).map_or(shown, |pin| &pin.name)
    }

    pub(super) fn offered(&self, kind: ItemKind) -> impl Iterator<Item = (&Item, &str)> {
        self.offered.iter().filter(move |(item, _)| item.kind == kind).map(|(item, shown)| (item, shown.as_str()))
    }

    /// Whether the client would see all that the server declares of this kind.
    pub(super) fn offers_all(&self, kind: ItemKind) -> bool {
        self.offered(kind).count() == self.seen.get(&kind).map_or(0, Vec::len)
    }

    /// The approvals, unless they cannot be read.
    pub(super) fn lock(&self) -> Option<&Lockfile> {
        self.lock.as_ref()
    }

    /// What to keep for review.
    pub(super) fn holding(&self) -> Option<Holding<'_>> {
        Some(Holding {
            unapproved: Server { name: self.server.clone(), items: self.unapproved.clone() },
            changed: self.changed.keys().cloned().collect(),
            seen: self.seen.keys().copied().collect(),
            lock: self.lock()?,
        })
    }
}
