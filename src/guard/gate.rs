//! The guard's decisions for a gateway that carries the messages itself.

use std::collections::BTreeMap;

use super::{
    call::{self, Refusal},
    policy::{Action, Policy},
    quarantine::Quarantine,
};
use crate::{
    document::{Document, Origin, Syntax},
    input::{Item, ItemKind, Server},
    pin::{Lockfile, Namespace},
};

/// Decides the calls to one server, by the same quarantine and policy as `toolvet guard`. It does no I/O.
pub struct Gate {
    quarantine: Quarantine,
    policy: Policy,
}

/// What to do with a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// Forward it, ask a person first, or refuse it.
    pub action: Action,
    /// Why, in words that hold no secret.
    pub reason: String,
}

impl Gate {
    /// A gate for the server that `lockfile` calls `server`. It denies every call until it has seen the server's tools.
    pub fn new(server: &str, lockfile: Lockfile, policy: Policy) -> Self {
        Self { quarantine: Quarantine::new(server.to_owned(), lockfile, Namespace::Never, policy.on_change), policy }
    }

    /// Takes what the server declares now, with all of its tools. A change stays suspended even if it is undone.
    pub fn see(&mut self, server: &Server) {
        let mut kinds = BTreeMap::from([(ItemKind::Tool, Vec::new())]);
        server.items.iter().for_each(|item| kinds.entry(item.kind).or_default().push(item.clone()));
        kinds.into_iter().for_each(|(kind, items)| self.quarantine.see(kind, items));
    }

    /// The tools that the model may be shown.
    pub fn approved_tools(&self) -> impl Iterator<Item = &Item> {
        self.quarantine.offered(ItemKind::Tool).map(|(tool, _)| tool)
    }

    /// Decides a call. `arguments` is the JSON object as it will be sent.
    pub fn decide(&self, tool: &str, arguments: &str) -> Ruling {
        let deny = |reason: &str| Ruling { action: Action::Deny, reason: reason.to_owned() };
        let Ok(arguments) = Document::parse(arguments.to_owned(), Syntax::StrictJson, Origin::default()) else {
            return deny("the arguments are not JSON");
        };
        match call::decide(&self.quarantine, &self.policy, tool, Some(arguments.root())) {
            Ok((_, verdict)) => Ruling { action: verdict.action, reason: verdict.ground.to_string() },
            Err(Refusal::Malformed(reason)) => deny(reason),
            Err(Refusal::Barred(barred)) => deny(barred.reason()),
        }
    }
}
