//! Writes an approval into a lockfile.

use jiff::Timestamp;
use rayon::prelude::*;

use super::{Decision, Lockfile, Pin, PinnedServer, Snapshot, names::Names};
use crate::input::{Item, ItemKind};

/// Who approves, when and why.
#[derive(Clone, Debug)]
pub struct Signature {
    /// A person's name.
    pub reviewer: String,
    /// The time of approval.
    pub time: Timestamp,
    /// An optional reason.
    pub reason: Option<String>,
}

/// Which pins of a server an approval replaces.
#[derive(Clone, Copy, Debug)]
pub enum Extent<'a> {
    /// All: what the server no longer lists loses its pin.
    Whole,
    /// Those of the names that the server lists.
    Listed,
    /// Those of these tools.
    Tools(&'a [String]),
}

impl Extent<'_> {
    /// Whether it covers this name. `is_listed` says whether the server lists it now.
    pub fn covers(self, kind: ItemKind, name: &str, is_listed: bool) -> bool {
        match self {
            Self::Whole => true,
            Self::Listed => is_listed,
            Self::Tools(tools) => kind == ItemKind::Tool && tools.iter().any(|tool| tool == name),
        }
    }
}

/// Gives the decision for a tool of the named server.
type Propose<'a> = dyn Fn(&str, &Item) -> Decision + Sync + 'a;

impl Lockfile {
    /// Pins each snapshot, in order. A definition that was pinned already keeps its signature.
    ///
    /// `propose` gives a new tool its decision. A changed tool keeps an earlier `ask`, and any tool its exposed name.
    pub fn approve(&mut self, approvals: &[(&Snapshot, &Signature)], extent: Extent, propose: &Propose) {
        let pin = |(snapshot, signature): &(&Snapshot, &Signature)| {
            let none = PinnedServer::default();
            pinned(snapshot, self.servers.get(&snapshot.server.name).unwrap_or(&none), extent, signature, propose)
        };
        let servers: Vec<_> = approvals.par_iter().map(pin).collect();
        let mut names = Names::of(self);
        for ((snapshot, _), mut server) in approvals.iter().zip(servers) {
            let name = &snapshot.server.name;
            names.settle(name, &mut server, self.servers.get(name));
            self.servers.insert(name.clone(), server);
        }
    }

    /// As [`Self::approve`], with the decisions that a reviewer made in `draft`, which began as `base`. A decision
    /// that this reviewer left alone stays as it is now, since another may have set it meanwhile.
    pub fn approve_as_drafted(
        &mut self,
        approvals: &[(&Snapshot, &Signature)],
        extent: Extent,
        base: &Self,
        draft: &Self,
    ) {
        self.approve(approvals, extent, &|server, tool| draft.decision(server, tool.name()).unwrap_or(Decision::Ask));
        for name in approvals.iter().map(|(snapshot, _)| &snapshot.server.name) {
            let pins = self.servers.get_mut(name).into_iter().flat_map(|pinned| &mut pinned.pins);
            for pin in pins.filter(|pin| pin.kind == ItemKind::Tool) {
                let chosen = draft.decision(name, &pin.name).filter(|&it| Some(it) != base.decision(name, &pin.name));
                pin.decision = chosen.or(pin.decision);
            }
        }
    }

    fn decision(&self, server: &str, tool: &str) -> Option<Decision> {
        self.servers.get(server)?.tool(tool)?.decision
    }
}

fn pinned(
    snapshot: &Snapshot,
    old: &PinnedServer,
    extent: Extent,
    signature: &Signature,
    propose: &Propose,
) -> PinnedServer {
    let is_listed = |pin: &Pin| {
        snapshot.parts.binary_search_by(|(item, _)| (item.kind, item.name()).cmp(&(pin.kind, &pin.name))).is_ok()
    };
    let mut pins: Vec<_> =
        old.pins.iter().filter(|pin| !extent.covers(pin.kind, &pin.name, is_listed(pin))).cloned().collect();
    for copies in snapshot.parts.chunk_by(|(a, _), (b, _)| (a.kind, a.name()) == (b.kind, b.name())) {
        let (kind, name) = (copies[0].0.kind, copies[0].0.name());
        if !extent.covers(kind, name, true) {
            continue;
        }
        let earlier = old.copies(kind, name).first();
        let fresh = copies
            .iter()
            .filter(|(_, definition)| kind == ItemKind::Tool && old.pin_of(kind, name, definition).is_none());
        let decision = fresh
            .map(|(item, _)| propose(&snapshot.server.name, item))
            .chain(earlier.and_then(|pin| pin.decision))
            .max();
        pins.extend(copies.iter().map(|(_, definition)| match old.pin_of(kind, name, definition) {
            Some(pin) => Pin { decision, ..pin.clone() },
            None => Pin {
                kind,
                name: name.to_owned(),
                sha256: definition.sha256(),
                reviewer: signature.reviewer.clone(),
                approved: signature.time,
                reason: signature.reason.clone(),
                decision,
                exposed_as: earlier.and_then(|pin| pin.exposed_as.clone()),
                definition: definition.clone(),
            },
        }));
    }
    pins.sort_by(|a, b| a.order().cmp(&b.order()));
    pins.dedup_by(|a, b| a.order() == b.order());
    let launch = if pins == old.pins {
        old.launch.clone().or_else(|| snapshot.launch())
    } else {
        snapshot.launch().or_else(|| old.launch.clone())
    };
    PinnedServer { launch, pins }
}
