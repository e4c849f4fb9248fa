//! The quarantine: which of a server's definitions the client may see and use.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    duplicates::has_duplicate_key,
    policy::OnChange,
    state::{Holding, Names, name_of},
};
use crate::{
    input::{Item, ItemKind, Server},
    pin::{Definition, Lockfile, Namespace, Pin, PinnedServer},
};

/// Why a name cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Barred {
    /// It is not both approved and listed.
    Unapproved,
    /// Its definition has changed, or another's has and that suspends it.
    Suspended,
    /// A reviewer has denied it.
    Denied,
    /// The server, or this launch of it, is no longer approved.
    Revoked,
    /// The lockfile can no longer be read.
    NoLockfile,
}

impl Barred {
    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::Unapproved => "the server has no approved definition of this name",
            Self::Suspended => "the server has changed a definition since its approval",
            Self::Denied => "a reviewer has denied this tool",
            Self::Revoked => "the server is not approved as it was launched",
            Self::NoLockfile => "the lockfile cannot be read or trusted",
        }
    }
}

pub(super) struct Quarantine {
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

impl Quarantine {
    pub(super) fn new(server: String, lock: Lockfile, namespace: Namespace, on_change: OnChange) -> Self {
        let mut quarantine = Self {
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
        quarantine.approve(Some(lock));
        quarantine
    }

    /// Takes up a lockfile, and says whether it differs for this server.
    pub(super) fn approve(&mut self, mut lock: Option<Lockfile>) -> bool {
        if let Some(lock) = &mut lock {
            lock.updated = None;
            lock.servers.retain(|name, _| *name == self.server);
        }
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

    /// Takes some of what the server declares of one kind. What it showed before under other names still counts.
    pub(super) fn see_also(&mut self, kind: ItemKind, items: &[Item]) {
        /// A server must not fill the memory with new names.
        const REMEMBERED: usize = 4096;
        let names: FxHashSet<_> = items.iter().map(Item::name).collect();
        let earlier = self.seen.remove(&kind).unwrap_or_default();
        let others = earlier.into_iter().filter(|item| !names.contains(item.name())).take(REMEMBERED);
        self.see(kind, items.iter().cloned().chain(others).collect());
    }

    /// Whether a resource is an approved file of a skill, or lies in the folder of a skill that is approved or was listed.
    pub(super) fn is_of_skill(&self, uri: &str) -> bool {
        let pins = self.pinned().into_iter().flat_map(|pinned| &pinned.pins).map(|pin| (pin.kind, pin.name.as_str()));
        pins.chain(self.all_seen().map(|item| (item.kind, item.name()))).any(|(kind, name)| match kind {
            ItemKind::Skill => name.rfind('/').is_some_and(|end| uri.starts_with(&name[..=end])),
            kind => kind == ItemKind::SkillFile && name == uri,
        })
    }

    /// Takes the names whose change waits for review. The state remembers those now, so that a review can end them.
    pub(super) fn suspend(&mut self, held: Names) {
        self.changed.retain(|name, _| !held.contains(name) && !self.held.contains(name));
        self.held = held;
        self.judge();
    }

    /// Works out anew what is held and what is offered.
    fn judge(&mut self) {
        let departed = self.sort_out_unapproved();
        let waiting_for_review = self.changed.keys().chain(&self.held).cloned();
        self.offer_all_but(&departed.into_iter().chain(waiting_for_review).collect());
    }

    fn pinned(&self) -> Option<&PinnedServer> {
        self.lock.as_ref()?.servers.get(&self.server)
    }

    /// The approval of the item's name, whatever the item says now.
    fn pin_of_name(&self, item: &Item) -> Option<&Pin> {
        self.pinned()?.copies(item.kind, item.name()).first()
    }

    fn is_approved(&self, item: &Item) -> bool {
        self.pinned().is_some_and(|pinned| pinned.approves(item))
    }

    /// A denied tool is neither held nor offered, whatever it says.
    fn all_seen(&self) -> impl Iterator<Item = &Item> {
        self.seen.values().flatten().filter(|item| !self.is_denied(item.kind, item.name()))
    }

    fn is_denied(&self, kind: ItemKind, name: &str) -> bool {
        self.pinned().is_some_and(|pinned| pinned.denies(kind, name))
    }

    /// Fills `changed` and `unapproved`. Returns the approved names under which the server now shows something else.
    fn sort_out_unapproved(&mut self) -> Names {
        let (mut departed, mut changed, mut others) = (Names::new(), BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for item in self.all_seen().filter(|item| !self.is_approved(item)) {
            let has_approved_name = self.pin_of_name(item).is_some();
            // If the approval has moved on and this process has not, that must not suspend the server's other guards.
            let was_approved = || self.earlier.iter().any(|pinned| pinned.approves(item));
            if has_approved_name && !was_approved() {
                changed.entry(name_of(item)).or_default().push(item.clone());
            } else {
                others.push(item.clone());
            }
            departed.extend(has_approved_name.then(|| name_of(item)));
        }
        // An approval replaces every pin of a name, so an approved copy that is listed beside a changed one is held too.
        let beside_a_change =
            self.all_seen().filter(|item| departed.contains(&name_of(item)) && self.is_approved(item));
        others.extend(beside_a_change.cloned());
        self.changed.append(&mut changed);
        self.unapproved = self.changed.values().flatten().cloned().chain(others).collect();
        departed
    }

    /// Fills `offered` and `usable` from what the server shows under approved names.
    fn offer_all_but(&mut self, suspended: &Names) {
        let suspends_every_tool = self.on_change == OnChange::Server && !suspended.is_empty();
        let ambiguous: FxHashSet<_> =
            self.all_seen().filter(|item| has_duplicate_key(item.node())).map(name_of).collect();
        let (mut offered, mut usable) = (Vec::new(), FxHashMap::<_, FxHashMap<_, _>>::default());
        for (item, pin) in self.all_seen().filter_map(|item| Some((item, self.pin_of_name(item)?))) {
            let is_tool = item.kind == ItemKind::Tool;
            let shown = if is_tool { pin.shown_name(&self.server, self.namespace) } else { pin.name.clone() };
            let status = if is_tool && suspends_every_tool || suspended.contains(&name_of(item)) {
                Err(Barred::Suspended)
            } else if ambiguous.contains(&name_of(item)) {
                Err(Barred::Unapproved)
            } else {
                offered.push((item.clone(), shown.clone()));
                // Of several approved forms, the log must name the one that is served.
                let served = self.pinned().and_then(|pinned| pinned.pin_for(item)).unwrap_or(pin);
                Ok(Arc::new(Pin { decision: pin.decision, ..served.clone() }))
            };
            usable.entry(item.kind).or_default().insert(shown, status);
        }
        (self.offered, self.usable) = (offered, usable);
    }

    /// The approval behind the name that the client uses.
    pub(super) fn find(&self, kind: ItemKind, shown: &str) -> Result<Arc<Pin>, Barred> {
        let otherwise = match self.pinned() {
            _ if self.lock.is_none() => Barred::NoLockfile,
            None => Barred::Revoked,
            Some(pinned) if pinned.denies(kind, shown) => Barred::Denied,
            Some(_) => Barred::Unapproved,
        };
        self.usable.get(&kind).and_then(|names| names.get(shown)).cloned().unwrap_or(Err(otherwise))
    }

    /// The original name of a pinned tool, for the log.
    pub(super) fn original_name<'n>(&'n self, shown: &'n str) -> &'n str {
        let mut tools = self.lock.iter().flat_map(|lock| lock.servers.values()).flat_map(|pinned| pinned.tools());
        tools.find(|pin| pin.shown_name(&self.server, self.namespace) == shown).map_or(shown, |pin| &pin.name)
    }

    /// The hash of a tool's definition as the server shows it or, if it does not, as it was approved.
    pub(super) fn sha256_of(&self, tool: &str) -> Option<String> {
        let pin = self.pinned().and_then(|pinned| pinned.tool(tool));
        let usable = pin.and_then(|pin| self.find(ItemKind::Tool, &pin.shown_name(&self.server, self.namespace)).ok());
        let shown = || self.seen.get(&ItemKind::Tool)?.iter().find(|item| item.name() == tool);
        let served = || shown().map(|item| Definition::of(item.kind, item.node()).sha256());
        usable.map(|pin| pin.sha256.clone()).or_else(served).or_else(|| pin.map(|pin| pin.sha256.clone()))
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
        // What a revoked server declares is not up for review: that would approve it without its program.
        self.pinned()?;
        Some(Holding {
            unapproved: Server { name: self.server.clone(), items: self.unapproved.clone() },
            changed: self.changed.keys().cloned().collect(),
            seen: self.seen.keys().copied().collect(),
            lock: self.lock()?,
        })
    }
}
