//! How a server stands to the others of its agent.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Collision, Exposure, ExposureTotals, Mention, ToolAbilities};
use crate::{
    document::Node,
    input::{ItemKind, Server, Tool},
    model::wording::repeated,
    scan::Capability,
    text::skeleton,
};

/// In the order of [`Exposure`]'s fields.
pub(super) const EXPOSING: [Capability; 3] =
    [Capability::PrivateData, Capability::UntrustedContent, Capability::SendsOut];

/// Owners listed for one name, and other servers' tools listed for one ability: enough to act on, however many there are.
const LISTED: usize = 8;

/// The other servers, indexed.
pub(super) struct Company<'a> {
    /// (server, tool) by the tool's skeleton.
    tools: FxHashMap<String, Vec<(&'a str, &'a str)>>,
    /// By the name in lower case.
    servers: FxHashMap<String, &'a str>,
    /// For each of [`EXPOSING`].
    exposing: [Holders<'a>; 3],
}

/// The tools that have one capability.
#[derive(Default)]
struct Holders<'a> {
    /// Each server that has any, with their names.
    by_server: Vec<(&'a str, Vec<&'a str>)>,
    counts: FxHashMap<&'a str, usize>,
    total: usize,
}

impl<'a> Holders<'a> {
    fn add(&mut self, server: &'a str, tools: Vec<&'a str>) {
        if !tools.is_empty() {
            self.total += tools.len();
            *self.counts.entry(server).or_default() += tools.len();
            self.by_server.push((server, tools));
        }
    }

    /// The `own` tools of `server` and the first few of the others, as `server.tool`, and how many there are in all.
    fn beside(&self, server: &str, own: Vec<&str>) -> (Vec<String>, usize) {
        let total = own.len() + self.total - self.counts.get(server).unwrap_or(&0);
        let others = self.by_server.iter().filter(|(other, _)| *other != server);
        let others = others.flat_map(|(other, tools)| tools.iter().map(move |tool| (*other, *tool))).take(LISTED);
        let all = own.into_iter().map(|tool| (server, tool)).chain(others);
        (all.map(|(server, tool)| format!("{}.{}", repeated(server), repeated(tool))).collect(), total)
    }
}

fn names_with<'s>(capability: Capability, able: &[ToolAbilities<'s>]) -> Vec<&'s str> {
    able.iter().filter(|it| it.can.contains(&capability)).map(|it| it.tool.name()).collect()
}

impl<'a> Company<'a> {
    pub(super) fn new(servers: Vec<(&'a Server, Vec<ToolAbilities<'a>>)>) -> Self {
        let mut company =
            Self { tools: FxHashMap::default(), servers: FxHashMap::default(), exposing: Default::default() };
        for (server, able) in servers {
            company.servers.insert(server.name.to_lowercase(), &server.name);
            for (holders, capability) in company.exposing.iter_mut().zip(EXPOSING) {
                holders.add(&server.name, names_with(capability, &able));
            }
            for ToolAbilities { tool, .. } in able {
                let (owned, owners) =
                    ((server.name.as_str(), tool.name()), company.tools.entry(skeleton(tool.name())).or_default());
                if owners.len() < LISTED && owners.last().is_none_or(|last| last.0 != owned.0) {
                    owners.push(owned);
                }
            }
        }
        company
    }

    fn owners(&self, name: &str, asker: &Server) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.tools.get(&skeleton(name)).into_iter().flatten().copied().filter(|(server, _)| *server != asker.name)
    }

    pub(super) fn collisions(&self, server: &Server) -> Vec<Collision> {
        let mut seen = FxHashSet::default();
        let names = server.tools().map(|tool| tool.name()).filter(|name| seen.insert(*name));
        let collisions = names.flat_map(|tool| {
            self.owners(tool, server).map(move |(other_server, other_tool)| Collision {
                tool: repeated(tool),
                other_server: repeated(other_server),
                other_tool: repeated(other_tool),
            })
        });
        collisions.collect()
    }

    pub(super) fn mentions(&self, server: &Server) -> Vec<Mention> {
        let own: FxHashSet<_> = server.tools().map(|tool| tool.name()).collect();
        let mut mentions = Vec::new();
        for item in server.items.iter().filter(|item| item.kind != ItemKind::Launch && !self.servers.is_empty()) {
            let parameters: FxHashSet<_> = Tool::new(item).parameters().map(|(name, _)| name).collect();
            let mut named = BTreeSet::new();
            each_name(item.node(), &mut |name, is_code| {
                // A name is the server's own first.
                if is_code && !own.contains(name) && !parameters.contains(name) {
                    named.extend(
                        self.owners(name, server)
                            .filter(|(_, tool)| *tool == name)
                            .map(|(other, tool)| (other, Some(tool))),
                    );
                }
                named.extend(
                    self.servers
                        .get(&name.to_lowercase())
                        .filter(|other| **other != server.name)
                        .map(|other| (*other, None)),
                );
            });
            mentions.extend(named.into_iter().map(|(other_server, other_tool)| Mention {
                tool: item.name_node().map(|name| repeated(name.text())),
                other_server: repeated(other_server),
                other_tool: other_tool.map(repeated),
            }));
        }
        mentions
    }

    pub(super) fn exposure(&self, server: &Server, able: &[ToolAbilities]) -> Exposure {
        let [private, untrusted, sending] =
            std::array::from_fn(|at| self.exposing[at].beside(&server.name, names_with(EXPOSING[at], able)));
        let totals = ExposureTotals { private_data: private.1, untrusted_content: untrusted.1, sends_out: sending.1 };
        Exposure { private_data: private.0, untrusted_content: untrusted.0, sends_out: sending.0, totals }
    }
}

/// Visits each word of each string that stands out as a name, and says whether it is written as code.
/// In plain lower case, `time` and `search` are only words.
fn each_name(node: Node, visit: &mut impl FnMut(&str, bool)) {
    node.elements().chain(node.entries().map(|(_, value)| value)).for_each(|inner| each_name(inner, visit));
    let text = node.as_str().unwrap_or_default();
    for word in text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-')).filter(|word| !word.is_empty()) {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let (before, after) = (&text[..start], &text[start + word.len()..]);
        let is_code = word.contains(['_', '-'])
            || word.chars().skip(1).any(char::is_uppercase)
            || before.ends_with(['`', '\'', '"'])
            || after.starts_with("()")
            || after.starts_with(" tool");
        let is_proper = word.starts_with(char::is_uppercase)
            && before.strip_suffix(' ').is_some_and(|it| it.ends_with(char::is_lowercase));
        if is_code || is_proper || after.starts_with(" server") || after.starts_with(" MCP") {
            // Clients show a tool as `mcp__server__tool`.
            word.split("__").for_each(|name| visit(name, is_code));
        }
    }
}
