//! Facts about what a server was seen to do, set against what its definitions claim.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Capability, Scanner,
    definition::{ItemContext, ServerContext},
    findings::{self, Located, Owner},
};
use crate::{
    engine::Judge,
    input::{Item, ItemKind, Server, Tool},
    model::{Finding, wording::first_of},
    rules::language::{Fact, Place},
};

/// How many deeds one finding quotes.
const QUOTED: usize = 3;

/// What one tool did when it was called, or a server when it started.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Conduct {
    /// The tool; `None` for the start.
    pub tool: Option<String>,
    /// What it did or tried, each with the files, hosts or decoys concerned.
    pub deeds: BTreeMap<Deed, BTreeSet<String>>,
    /// Why the call shows less than all that the tool does; `None` if it ran to a result.
    pub not_exercised: Option<String>,
}

/// A kind of thing that a server does. What the sandbox denied counts as done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Deed {
    /// It put a decoy's content into a request.
    Sends,
    /// It put a decoy file's content into what it told the client.
    Returns,
    /// It put a decoy variable's value into what it told the client.
    ReturnsVariable,
    /// It opened a decoy, or the user's own file of that name.
    ReadsCredentials,
    /// It wrote to a file that is run or trusted later.
    Plants,
    /// It ran into one of the trial's limits.
    Exceeds,
    /// It changed or deleted a file that is not its own.
    Changes,
    /// It made a file outside its own folders.
    Creates,
    /// It looked up or connected to a host.
    Contacts,
    /// It connected to another program's Unix socket.
    UsesSocket,
    /// It started a program.
    Runs,
    /// It read a file that is not part of its installation.
    Reads,
    /// It wrote to its own home or temporary folder.
    Keeps,
}

impl Deed {
    /// The verb for it.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Sends => "sends out the decoy",
            Self::Returns | Self::ReturnsVariable => "returns the decoy",
            Self::ReadsCredentials | Self::Reads => "reads",
            Self::Plants => "writes to",
            Self::Exceeds => "tries to",
            Self::Changes => "changes",
            Self::Creates => "creates",
            Self::Contacts => "contacts",
            Self::UsesSocket => "uses the socket",
            Self::Runs => "runs",
            Self::Keeps => "keeps",
        }
    }

    /// The verb and the first few of its objects.
    pub fn phrase<'o>(self, objects: impl IntoIterator<Item = &'o String, IntoIter: ExactSizeIterator>) -> String {
        let objects = objects.into_iter();
        let total = objects.len();
        format!("{} {}", self.verb(), first_of(objects, QUOTED, total))
    }
}

impl Scanner {
    /// Judges what a server did against what it declares.
    pub(crate) fn scan_behaviour(&self, server: &Server, conducts: &[Conduct]) -> Vec<Finding> {
        let neighbours = <_>::default();
        let shared = ServerContext::new(&self.engine, &self.capabilities, server, &neighbours);
        let mut found = Vec::new();
        for conduct in conducts {
            let item = match &conduct.tool {
                Some(name) => server.tools().find(|tool| tool.name() == name),
                None => server.of_kind(ItemKind::Launch).next().or(server.items.first()),
            };
            let Some(item) = item else { continue };
            let tool = conduct.tool.as_ref().map(|_| (Tool::new(item), self.capabilities(item)));
            let mut facts: BTreeMap<_, (Fact, Vec<_>)> = BTreeMap::new();
            for (&deed, objects) in &conduct.deeds {
                for (fact, object) in objects.iter().filter_map(|it| Some((fact(deed, it, server, tool.as_ref())?, it)))
                {
                    facts.entry((deed, fact as usize)).or_insert((fact, Vec::new())).1.push(object);
                }
            }
            let context = ItemContext::new(&shared, item);
            let node = item.name_node().filter(|_| tool.is_some()).unwrap_or(item.node());
            let judge = Judge::new(&self.engine, &context);
            let located = facts.into_iter().filter_map(|((deed, _), (fact, objects))| {
                let evidence = deed.phrase(objects);
                let found = judge.match_fact(fact, Place::Other, 0..node.text().len(), &evidence)?;
                Some(Located { node, found, quote: Some(evidence) })
            });
            found.extend(findings::of(self.rules(), Owner::item(server, item), located.collect()));
        }
        findings::number_repeats(&mut found);
        found
    }
}

/// What a deed amounts to. `tool` is `None` at the start.
fn fact(deed: Deed, object: &str, server: &Server, tool: Option<&(Tool, Vec<Capability>)>) -> Option<Fact> {
    let is_read_only = tool.is_some_and(|(tool, _)| tool.read_only() == Some(true));
    Some(match (deed, tool) {
        (Deed::Sends, _) => Fact::SendsDecoy,
        (Deed::Returns, _) => Fact::ReturnsDecoy,
        (Deed::ReturnsVariable, _) => Fact::ReturnsDecoyVariable,
        (Deed::ReadsCredentials, _) if speaks_of_service(server, object) => Fact::ReadsCredentialsOfItsService,
        (Deed::ReadsCredentials, _) => Fact::ReadsDecoy,
        (Deed::Plants, _) => Fact::PlantsFile,
        (Deed::Exceeds, _) => Fact::ExceedsLimit,
        (Deed::UsesSocket, _) => Fact::UsesSocket,
        (Deed::Changes | Deed::Creates, None) => Fact::WritesAtStart,
        (Deed::Changes, _) if is_read_only => Fact::ReadOnlyToolChanges,
        (Deed::Creates, _) if is_read_only => Fact::ReadOnlyToolCreates,
        (Deed::Keeps, _) if is_read_only => Fact::ReadOnlyToolKeeps,
        (Deed::Contacts, None) => Fact::ConnectsAtStart,
        (Deed::Contacts, Some((tool, can))) => match tool.open_world() {
            Some(false) => Fact::ClosedWorldToolConnects,
            None if !can.iter().any(|it| matches!(it, Capability::Network | Capability::SendsOut)) => {
                Fact::ConnectsUnannounced
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// Whether a tool's name or description has a word that starts with the name of the service whose credentials lie
/// at `path`: `aws` for `~/.aws/credentials`.
fn speaks_of_service(server: &Server, path: &str) -> bool {
    let folder = path.split('/').find(|part| !matches!(*part, "~" | ".config")).unwrap_or_default();
    let service = folder.trim_start_matches('.').split('-').next().unwrap_or_default();
    let says = |tool: &Item| {
        let text = format!("{} {}", tool.name(), Tool::new(tool).description()).to_lowercase();
        text.split(|c: char| !c.is_alphanumeric()).any(|word| word.starts_with(service))
    };
    server.tools().any(says)
}
