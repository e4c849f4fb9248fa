//! The guard's decisions for a gateway that carries the messages itself.

use std::collections::BTreeMap;

use super::{
    Action, Policy,
    arguments::fold_case,
    catalog::{Barred, Catalog},
    duplicates::{has_duplicate_key, has_repeat},
};
use crate::{
    document::{Document, Kind, Origin, Syntax},
    input::{Item, ItemKind, Server},
    pin::{Lockfile, Namespace},
};

/// Decides the calls to one server, by the same quarantine and policy as `toolvet guard`. It does no I/O.
pub struct Gate {
    catalog: Catalog,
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
        Self { catalog: Catalog::new(server.to_owned(), lockfile, Namespace::Never, policy.on_change), policy }
    }

    /// Takes what the server declares now, with all of its tools. A change stays suspended even if it is undone.
    pub fn see(&mut self, server: &Server) {
        let mut kinds = BTreeMap::from([(ItemKind::Tool, Vec::new())]);
        server.items.iter().for_each(|item| kinds.entry(item.kind).or_default().push(item.clone()));
        kinds.into_iter().for_each(|(kind, items)| self.catalog.see(kind, items));
    }

    /// The tools that the model may be shown.
    pub fn approved_tools(&self) -> impl Iterator<Item = &Item> {
        self.catalog.offered(ItemKind::Tool).map(|(tool, _)| tool)
    }

    /// Decides a call. `arguments` is the JSON object as it will be sent.
    pub fn decide(&self, tool: &str, arguments: &str) -> Ruling {
        let deny = |reason: &str| Ruling { action: Action::Deny, reason: reason.to_owned() };
        let pin = match self.catalog.find(ItemKind::Tool, tool) {
            Ok(pin) => pin,
            Err(Barred::Suspended) => return deny("the server has changed a definition since its approval"),
            Err(Barred::Unapproved | Barred::NoLockfile) => return deny("the tool is not both approved and listed"),
        };
        let document = Document::parse(arguments.to_owned(), Syntax::StrictJson, Origin::default());
        let Some(arguments) = document.as_ref().ok().map(Document::root).filter(|it| it.kind() == Kind::Object) else {
            return deny("the arguments are not a JSON object");
        };
        if has_duplicate_key(arguments) || has_repeat(arguments.entries().map(|(key, _)| fold_case(key.text()))) {
            return deny("an argument stands twice, in the same case or another");
        }
        let verdict = self.policy.decide(&self.catalog.server, tool, Some(arguments), pin.decision_in_force());
        Ruling { action: verdict.action, reason: verdict.ground.to_string() }
    }
}
