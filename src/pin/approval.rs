//! Writes an approval into a lockfile.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Decision, Form, Lockfile, Pin, PinnedServer, Program, Signature, Snapshot, names::Names};
use crate::input::{Item, ItemKind};

/// Which pins of a server an approval replaces.
#[derive(Clone, Copy, Debug)]
pub enum Extent<'a> {
    /// All: what the server no longer lists loses its pin.
    Whole,
    /// None: what the server lists is approved as one more form, beside the earlier ones.
    Beside,
    /// Those of the names that the server lists.
    Listed,
    /// Those of these tools.
    Tools(&'a [String]),
}

impl Extent<'_> {
    /// Whether it covers this name. `is_listed` says whether the server lists it now.
    pub fn covers(self, kind: ItemKind, name: &str, is_listed: bool) -> bool {
        match self {
            _ if kind == ItemKind::Launch => true,
            Self::Whole | Self::Beside => true,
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
    pub(crate) fn approve(&mut self, approvals: &[(&Snapshot, &Signature)], extent: Extent, propose: &Propose) {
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
    pub(crate) fn approve_as_drafted(
        &mut self,
        approvals: &[(&Snapshot, &Signature)],
        extent: Extent,
        base: &Self,
        draft: &Self,
    ) {
        self.approve(approvals, extent, &|server, tool| draft.decision(server, tool.name()).unwrap_or(Decision::Ask));
        for name in approvals.iter().map(|(snapshot, _)| &snapshot.server.name) {
            let [before, chosen] = [base, draft].map(|it| it.servers.get(name).and_then(|it| it.sandbox.as_ref()));
            if let Some(pinned) = self.servers.get_mut(name).filter(|_| before != chosen) {
                pinned.sandbox = chosen.cloned();
            }
            let pins = self.servers.get_mut(name).into_iter().flat_map(|pinned| &mut pinned.pins);
            for pin in pins.filter(|pin| pin.kind == ItemKind::Tool) {
                let chosen = draft.decision(name, &pin.name).filter(|&it| Some(it) != base.decision(name, &pin.name));
                pin.decision = chosen.or(pin.decision);
                // The draft may know servers that this file does not, such as a company's.
                let drafted = || draft.servers.get(name)?.tool(&pin.name)?.exposed_as.clone();
                pin.exposed_as = pin.exposed_as.clone().or_else(drafted);
            }
        }
    }

    fn decision(&self, server: &str, tool: &str) -> Option<Decision> {
        self.servers.get(server)?.tool(tool)?.decision
    }
}

/// What is approved of a server once `snapshot` is.
fn pinned(
    snapshot: &Snapshot,
    old: &PinnedServer,
    extent: Extent,
    signature: &Signature,
    propose: &Propose,
) -> PinnedServer {
    let is_named = |launched| old.forms.iter().any(|form| form.program.is_some() && form.admits(launched));
    let is_launched_alike = snapshot.launches.iter().all(is_named);
    let is_known_form = is_launched_alike && old.forms.len() > 1 && old.compare_definitions(snapshot).is_empty();

    let mut new = old.clone();
    if !is_known_form {
        let listed = listed_pins(snapshot, old, extent, signature, propose);
        match extent {
            Extent::Beside if !old.pins.is_empty() => new.add_form(snapshot, listed, signature),
            _ => {
                let is_listed = |pin: &Pin| {
                    let order = |(item, _): &(&Item, _)| (item.kind, item.name()).cmp(&(pin.kind, &pin.name));
                    snapshot.parts.binary_search_by(order).is_ok()
                };
                new.pins.retain(|pin| !extent.covers(pin.kind, &pin.name, is_listed(pin)));
                new.add_pins(listed);
                if !is_launched_alike || matches!(extent, Extent::Whole) && old.forms.len() > 1 {
                    new.forms = programs(snapshot, old).into_iter().map(|it| form(Some(it), signature)).collect();
                }
            }
        }
    }
    new.launch.take_if(|_| !snapshot.launches.is_empty() && !matches!(extent, Extent::Beside));
    new.denied.retain(|name, _| snapshot.denies(ItemKind::Tool, name, Some(old)));
    for name in &snapshot.to_deny {
        new.denied.entry(name.clone()).or_insert_with(|| signature.clone());
    }
    new.pins.retain(|pin| !snapshot.denies(pin.kind, &pin.name, Some(old)));
    new.forget_lost_pins();
    new
}

/// The programs of a snapshot. A saved list names none, and so keeps those that were approved.
fn programs(snapshot: &Snapshot, old: &PinnedServer) -> BTreeSet<Program> {
    if snapshot.launches.is_empty() { old.programs().cloned().collect() } else { snapshot.programs() }
}

fn form(program: Option<Program>, signature: &Signature) -> Form {
    Form { program, approval: signature.clone(), without: BTreeSet::new() }
}

impl PinnedServer {
    /// Adds pins. The copies of a name share the decision of the new ones.
    fn add_pins(&mut self, pins: Vec<Pin>) {
        for pin in pins.iter().filter(|pin| self.tool(&pin.name).is_some()).collect::<Vec<_>>() {
            pin.decision.inspect(|&decision| _ = self.decide(&pin.name, decision));
        }
        self.pins.extend(pins);
        self.pins.sort_by(|a, b| a.order().cmp(&b.order()));
        self.pins.dedup_by(|a, b| a.order() == b.order());
    }

    /// Adds a form that has the pins `listed`, and leaves the earlier forms as they are.
    fn add_form(&mut self, snapshot: &Snapshot, listed: Vec<Pin>, signature: &Signature) {
        let [earlier, own] = [&self.pins, &listed].map(|pins| pins.iter().map(Pin::key).collect::<BTreeSet<_>>());
        let mut programs: Vec<_> = programs(snapshot, self).into_iter().map(Some).collect();
        programs.extend(programs.is_empty().then_some(None));
        let mut forms = self.forms.clone();
        if forms.is_empty() {
            let Pin { reviewer, approved, .. } = &self.pins[0];
            forms.push(form(None, &Signature { reviewer: reviewer.clone(), time: *approved, reason: None }));
        }
        forms.iter_mut().for_each(|form| form.without.extend(&own - &earlier));
        let without = &earlier - &own;
        programs.retain(|program| !forms.iter().any(|form| form.program == *program && form.without == without));
        if !programs.is_empty() {
            forms.extend(programs.into_iter().map(|it| Form { without: without.clone(), ..form(it, signature) }));
            self.forms = forms;
            self.add_pins(listed);
        }
    }
}

/// A pin for each definition of `snapshot` that the approval covers.
fn listed_pins(
    snapshot: &Snapshot,
    old: &PinnedServer,
    extent: Extent,
    signature: &Signature,
    propose: &Propose,
) -> Vec<Pin> {
    let mut pins = Vec::new();
    for copies in snapshot.parts.chunk_by(|(a, _), (b, _)| (a.kind, a.name()) == (b.kind, b.name())) {
        let (kind, name) = (copies[0].0.kind, copies[0].0.name());
        if !extent.covers(kind, name, true) || snapshot.denies(kind, name, Some(old)) {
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
    pins
}
