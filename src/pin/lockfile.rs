//! The lockfile's data.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use jiff::Timestamp;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Definition, Program, eras::differ_by_era};
use crate::{
    document::{Document, Origin, Syntax},
    input::{Item, ItemKind, Server},
    sandbox::Access,
    scan::Neighbours,
};

/// The kinds that are pinned, with their names in a lockfile and in reports.
pub(crate) const PINNED: [(ItemKind, &str); 11] = [
    (ItemKind::Tool, "tool"),
    (ItemKind::Prompt, "prompt"),
    (ItemKind::ResourceTemplate, "resource template"),
    (ItemKind::Skill, "skill"),
    (ItemKind::SkillFile, "skill file"),
    (ItemKind::Instructions, "instructions"),
    (ItemKind::Title, "title"),
    (ItemKind::Description, "description"),
    (ItemKind::InstructionFile, "instruction file"),
    (ItemKind::Script, "script"),
    (ItemKind::Bundled, "bundled file"),
];

pub(crate) fn noun(kind: ItemKind) -> &'static str {
    PINNED.iter().find(|(pinned, _)| *pinned == kind).map_or(kind.key(), |(_, noun)| noun)
}

/// Everything that was approved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lockfile {
    /// When the file was last changed. It only ever rises, so that an older copy can be told.
    pub(crate) updated: Option<Timestamp>,
    /// By name.
    pub(crate) servers: BTreeMap<String, PinnedServer>,
}

/// What was approved of one server.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PinnedServer {
    /// The command line or URL that a lockfile of version 1 noted. It is a record, and binds nothing.
    pub launch: Option<String>,
    /// Its approved versions and forms. With none, it has one form that has every pin and names no program.
    pub forms: Vec<Form>,
    /// The tools that are hidden and refused, whatever they say. They have no pins.
    pub denied: BTreeMap<String, Signature>,
    /// What its sandbox grants. Without one, it runs with all of the user's rights.
    pub sandbox: Option<Access>,
    /// Those of all forms, sorted by kind, name and definition.
    pub pins: Vec<Pin>,
}

/// One version of a server, or one way to launch it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    /// What is launched. Without one, any program that lists the approved definitions passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<Program>,
    /// Who approved it.
    pub approval: Signature,
    /// The pins that only other forms have, by [`Pin::key`].
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) without: BTreeSet<String>,
}

/// Who decided, when and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signature {
    /// A person's name.
    pub reviewer: String,
    /// The time of the decision.
    pub time: Timestamp,
    /// An optional reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// One approved definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pin {
    /// What it defines.
    pub kind: ItemKind,
    /// Its name; empty for the server's own text.
    pub name: String,
    /// The hash of `definition`, in hex.
    pub sha256: String,
    /// Who approved it.
    pub reviewer: String,
    /// When.
    pub approved: Timestamp,
    /// Why.
    pub reason: Option<String>,
    /// For a tool: what the guard does with a call that no policy rule matches.
    pub decision: Option<Decision>,
    /// For a tool whose name another server had first: the name that the model sees.
    pub exposed_as: Option<String>,
    /// The whole definition.
    pub definition: Definition,
}

/// Whether a tool's calls go out unasked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    /// They do.
    Allow,
    /// A person confirms each.
    Ask,
}

impl Decision {
    /// The word used in lockfiles and reports.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Ask => "ask",
        }
    }
}

impl Lockfile {
    /// The approved definitions of one server.
    pub(crate) fn server(&self, name: &str) -> Option<Server> {
        self.servers.get(name).map(|pinned| pinned.to_server(name))
    }

    /// The approved definitions of every server.
    pub(crate) fn to_servers(&self) -> Vec<Server> {
        self.servers.par_iter().map(|(name, pinned)| pinned.to_server(name)).collect()
    }

    /// The approved servers other than `read`, whose present definitions count in place of their pins.
    pub(crate) fn others<'s>(&self, read: impl IntoIterator<Item = &'s Server>) -> Vec<Server> {
        let given: FxHashSet<_> = read.into_iter().map(|server| &server.name).collect();
        let others = self.servers.par_iter().filter(|(name, _)| !given.contains(name));
        others.map(|(name, pinned)| pinned.to_server(name)).collect()
    }

    /// Gives a server the first of `NAME`, `NAME-2` and so on under which it replaces no other approval.
    /// Two configs may give one name, and even one command line, to different servers.
    pub(crate) fn give_free_name(&self, server: &mut Server) {
        let name = server.name.clone();
        for number in 2.. {
            if !self.servers.contains_key(&server.name) || self.compare(server).is_empty() {
                return;
            }
            server.name = format!("{name}-{number}");
        }
    }

    /// These servers and the other approved ones, which all share an agent.
    pub(crate) fn neighbours(&self, servers: &[Server]) -> Neighbours {
        Neighbours::new(self.others(servers).iter().chain(servers))
    }
}

impl Pin {
    /// What it defines, as a noun.
    pub fn noun(&self) -> &'static str {
        noun(self.kind)
    }

    /// What the guard does with a call that no policy rule matches. Without a recorded decision, it asks.
    pub fn decision_in_force(&self) -> Decision {
        self.decision.unwrap_or(Decision::Ask)
    }

    pub(super) fn order(&self) -> (ItemKind, &str, &Definition) {
        (self.kind, &self.name, &self.definition)
    }
}

impl PinnedServer {
    /// The pins of one name: several if it was listed with different definitions.
    pub fn copies(&self, kind: ItemKind, name: &str) -> &[Pin] {
        let start = self.pins.partition_point(|pin| (pin.kind, pin.name.as_str()) < (kind, name));
        let rest = &self.pins[start..];
        &rest[..rest.partition_point(|pin| pin.kind == kind && pin.name == name)]
    }

    /// The pin of a tool. Copies of one name share their decision and exposed name.
    pub fn tool(&self, name: &str) -> Option<&Pin> {
        self.copies(ItemKind::Tool, name).first()
    }

    /// Every pinned tool, copies included.
    pub fn tools(&self) -> impl Iterator<Item = &Pin> {
        self.pins.iter().filter(|pin| pin.kind == ItemKind::Tool)
    }

    /// Whether this is a tool that a reviewer has denied.
    pub fn denies(&self, kind: ItemKind, name: &str) -> bool {
        kind == ItemKind::Tool && self.denied.contains_key(name)
    }

    /// Whether this definition was approved, in either protocol era's spelling.
    pub fn approves(&self, item: &Item) -> bool {
        self.pin_of(item.kind, item.name(), &Definition::of(item.kind, item.node())).is_some()
    }

    pub(super) fn pin_of(&self, kind: ItemKind, name: &str, definition: &Definition) -> Option<&Pin> {
        let copies = self.copies(kind, name);
        let exact = copies.binary_search_by(|pin| pin.definition.cmp(definition)).ok().map(|at| &copies[at]);
        exact.or_else(|| copies.iter().find(|pin| kind == ItemKind::Tool && differ_by_era(&pin.definition, definition)))
    }

    /// Sets the decision of a tool. False if there is no such tool.
    pub fn decide(&mut self, tool: &str, decision: Decision) -> bool {
        let copies = self.pins.iter_mut().filter(|pin| pin.kind == ItemKind::Tool && pin.name == tool);
        copies.map(|pin| pin.decision = Some(decision)).count() > 0
    }

    /// The approved definitions as a server, to scan or to compare others with.
    pub fn to_server(&self, name: &str) -> Server {
        let item = |pin: &Pin| {
            // The name goes into the document too, since a list keyed by name has none in the definition.
            let json = [pin.definition.as_json(), &serde_json::to_string(&pin.name).expect("it is a string")].join(" ");
            let document = Document::parse(json, Syntax::Json, Origin::default());
            let document = Arc::new(document.expect("canonical text was written from a document"));
            let own = document.root().get("name").filter(|own| own.text() == pin.name);
            let name = own.or(document.roots().nth(1)).filter(|name| !name.text().is_empty());
            Item::new(pin.kind, &document, document.root(), name)
        };
        Server { name: name.to_owned(), items: self.pins.iter().map(item).collect() }
    }
}
