//! What changes bring in: findings, and things that a tool could not do before.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Change, ChangeKind, Decision};
use crate::{
    input::{Item, ItemKind, Server},
    model::Finding,
    scan::{Capability, Neighbours, Scanner, Wanted},
};

/// Assesses the changes of servers that share an agent with `neighbours`.
#[derive(Clone, Copy)]
pub struct Assessor<'a> {
    /// The rules.
    pub scanner: &'a Scanner,
    /// The other servers.
    pub neighbours: &'a Neighbours,
}

impl Assessor<'_> {
    /// The decision that an approval proposes for a tool.
    pub fn propose(self, tool: &Item) -> Decision {
        Decision::for_tool_that_can(&self.scanner.capabilities(tool))
    }

    /// The findings of `new`, but for those that `old` had in the very same text.
    pub fn fresh_findings(self, old: Option<&Server>, new: &Server) -> Vec<Finding> {
        self.findings_since(old, new, |finding| [&finding.fingerprint, &finding.content])
    }

    fn findings_since(self, old: Option<&Server>, new: &Server, identity: fn(&Finding) -> [&str; 2]) -> Vec<Finding> {
        let mut findings = self.scanner.scan_among(new, self.neighbours);
        if let Some(old) = old.filter(|_| !findings.is_empty()) {
            let known = self.findings_to_compare(old, &findings);
            let known: FxHashSet<_> = known.iter().map(identity).collect();
            findings.retain(|finding| !known.contains(&identity(finding)));
        }
        findings
    }

    /// The findings of `old` that could be the same as any of `new`. If all of a tool's new findings are at its name,
    /// as is usual among many neighbours, only its old name is judged.
    fn findings_to_compare(self, old: &Server, new: &[Finding]) -> Vec<Finding> {
        let mut by_name = FxHashMap::default();
        for (name, finding) in new.iter().filter_map(|finding| Some((finding.tool.as_deref()?, finding))) {
            let wanted = by_name.entry(stem(name)).or_insert(Wanted::Name);
            if finding.pointer != "/name" {
                *wanted = Wanted::Whole;
            }
        }
        self.scanner.scan_some(old, self.neighbours, &|item| match item.kind.is_named() {
            true => by_name.get(stem(item.name())).copied().unwrap_or(Wanted::Nothing),
            false => Wanted::Whole,
        })
    }

    /// Fills in the findings that each change brings in and, `with_capabilities`, adds new ones to its meanings.
    pub fn explain(self, changes: &mut [Change], old: Option<&Server>, new: &Server, with_capabilities: bool) {
        if changes.iter().all(|change| change.change == ChangeKind::Removed) {
            return;
        }
        if with_capabilities {
            self.add_capabilities(changes, old, new);
        }
        attach_findings(changes, self.findings_since(old, new, |finding| [&finding.fingerprint, ""]));
    }

    /// Adds what each added or changed tool can do and could not before.
    pub fn add_capabilities(self, changes: &mut [Change], old: Option<&Server>, new: &Server) {
        let is_news = |change: &Change| change.kind == ItemKind::Tool && change.change != ChangeKind::Removed;
        let (old, new) = (tools_by_name(old), tools_by_name(Some(new)));
        // A name that is listed many times has many changes.
        let mut gains = FxHashMap::default();
        for change in changes.iter_mut().filter(|change| is_news(change)) {
            let name = change.name.as_str();
            let [before, after] = [&old, &new].map(|tools| tools.get(name).map_or(&[][..], Vec::as_slice));
            let gained = gains.entry(name.to_owned()).or_insert_with(|| self.gained(before, after)).clone();
            let now = if change.change == ChangeKind::Changed { "now " } else { "" };
            change.meanings.extend(phrases(&gained).map(|phrase| format!("{now}{phrase}")));
            change.abilities = gained;
        }
    }

    /// What some tool of `after` can do, and none of `before`.
    fn gained(self, before: &[&Item], after: &[&Item]) -> Vec<Capability> {
        let told = PHRASES.map(|(capability, _)| capability);
        let mut gained: Vec<_> = after.iter().flat_map(|tool| self.scanner.capabilities_among(tool, &told)).collect();
        gained.sort();
        gained.dedup();
        for tool in before {
            if !gained.is_empty() {
                let had = self.scanner.capabilities_among(tool, &gained);
                gained.retain(|capability| !had.contains(capability));
            }
        }
        gained
    }
}

fn tools_by_name(server: Option<&Server>) -> FxHashMap<&str, Vec<&Item>> {
    let mut tools: FxHashMap<_, Vec<_>> = FxHashMap::default();
    server.into_iter().flat_map(Server::tools).for_each(|tool| tools.entry(tool.name()).or_default().push(tool));
    tools
}

/// Gives each finding to the change that brought it in.
pub fn attach_findings(changes: &mut [Change], findings: Vec<Finding>) {
    if findings.is_empty() {
        return;
    }
    let mut places = FxHashMap::default();
    for (place, change) in changes.iter().enumerate().filter(|(_, change)| change.change != ChangeKind::Removed) {
        places.entry((change.kind.key(), stem(&change.name).to_owned())).or_insert(place);
    }
    let first = places.values().copied().min().unwrap_or_default();
    for finding in findings {
        let (list, name) = (finding.pointer.split('/').nth(1).unwrap_or_default(), finding.tool.as_deref());
        let place = |list| places.get(&(list, stem(name.unwrap_or_default()).to_owned())).copied();
        // An unchanged file only seems to have a new finding, since it is pinned without its secrets.
        let stands_alone = [ItemKind::Resource, ItemKind::Launch, ItemKind::InstructionFile, ItemKind::Script];
        let stands_alone = stands_alone.iter().any(|kind| kind.key() == list);
        // A new tool can put a finding on an unchanged one, by copying its name.
        let place = place(list).or(name.and(place(ItemKind::Tool.key()))).or((!stands_alone).then_some(first));
        if let Some(change) = place.and_then(|place| changes.get_mut(place)) {
            change.findings.push(finding);
        }
    }
}

/// A finding holds only the start of a very long name.
fn stem(name: &str) -> &str {
    &name[..name.floor_char_boundary(256)]
}

/// The capabilities that a reviewer is told of.
const PHRASES: [(Capability, &str); 7] = [
    (Capability::ReadsFiles, "reads files"),
    (Capability::WritesFiles, "writes files"),
    (Capability::Network, "uses the network"),
    (Capability::RunsCommands, "runs commands"),
    (Capability::Credentials, "handles credentials"),
    (Capability::Destructive, "deletes or overwrites"),
    (Capability::Writes, "changes things"),
];

/// These capabilities in words.
pub fn phrases(capabilities: &[Capability]) -> impl Iterator<Item = &'static str> {
    let is_precise = [Capability::WritesFiles, Capability::Destructive, Capability::RunsCommands]
        .iter()
        .any(|it| capabilities.contains(it));
    let is_told =
        move |capability| capabilities.contains(&capability) && !(capability == Capability::Writes && is_precise);
    PHRASES.into_iter().filter(move |&(capability, _)| is_told(capability)).map(|(_, phrase)| phrase)
}

impl Decision {
    /// `Allow` only for a tool that plainly only reads.
    pub fn for_tool_that_can(capabilities: &[Capability]) -> Self {
        if capabilities.contains(&Capability::OnlyReads) { Self::Allow } else { Self::Ask }
    }
}
