//! Finds the entries of a config by their structure, so that a client which nobody has listed is judged too.

use std::sync::Arc;

use super::{
    declared::{Declared, Target},
    entry::Entry,
    table::{CLIENTS, Client},
};
use crate::{
    document::{Document, Kind, Node},
    model::Problem,
};

/// Keys under which other programs list what they start, in the same form.
const OTHER_PROGRAMS: [&str; 7] = ["lsp", "language", "format", "lint", "task", "debug", "hook"];

/// What one document configures.
#[derive(Default)]
pub struct Found {
    /// In the order of the document.
    pub entries: Vec<Entry>,
    /// The entries that were not understood.
    pub problems: Vec<Problem>,
    /// The paths of further configs that a plugin's manifest names, as they are written.
    pub included: Vec<String>,
}

/// The entries of any document. One that is no config has none.
pub fn entries(document: &Arc<Document>) -> Found {
    entries_for(document, None)
}

/// The same, for a file that the config of `client` includes.
pub(super) fn entries_for(document: &Arc<Document>, client: Option<&'static Client>) -> Found {
    let mut finder = Finder {
        document,
        client: client.map_or_else(Default::default, |it| Some(it).into()),
        found: Found::default(),
    };
    for root in document.roots() {
        if finder.lists_at_top(root, client.is_some()) {
            finder.section(root, true, None);
        } else {
            finder.visit(root, None);
        }
    }
    finder.found
}

struct Finder<'d> {
    document: &'d Arc<Document>,
    /// Looked up only for a document that has entries.
    client: std::cell::OnceCell<Option<&'static Client>>,
    found: Found,
}

impl Finder<'_> {
    fn client(&self) -> Option<&'static Client> {
        *self.client.get_or_init(|| self.document.origin().file.as_deref().and_then(Client::of_file))
    }

    /// A plugin's `.mcp.json` has no envelope.
    fn lists_at_top(&self, root: Node, is_included: bool) -> bool {
        let name = self.document.origin().file.as_deref().and_then(|file| file.file_name()?.to_str());
        (is_included || name.is_some_and(|name| name.contains("mcp")))
            && root.entries().any(|(_, value)| starts_something(value))
            && !root.entries().any(|(key, value)| is_section(key.text()) && !starts_something(value))
    }

    fn visit(&mut self, node: Node, project: Option<&str>) {
        for element in node.elements().filter(|element| matches!(element.kind(), Kind::Object | Kind::Array)) {
            match element.get("name") {
                // Most of a large file is tools, and none is an entry.
                Some(_) if element.get("inputSchema").is_some() => {}
                // Build matrices list commands by name too.
                Some(name) if self.is_plainly_an_entry(element) && (says_transport(element) || starts_mcp(element)) => {
                    self.add(name, element, project)
                }
                _ => self.visit(element, project),
            }
        }
        for (key, value) in node.entries() {
            match (key.text(), value.kind()) {
                ("mcpServers", Kind::String) => self.found.included.push(value.text().to_owned()),
                (_, Kind::Null | Kind::Bool | Kind::Number | Kind::String) => {}
                ("tools" | "prompts" | "resources", Kind::Array) | ("inputSchema" | "properties", _) => {}
                ("projects", Kind::Object) => {
                    value.entries().for_each(|(path, settings)| self.visit(settings, Some(path.text())));
                }
                (name, _) if is_section(name) && !self.is_plainly_an_entry(value) => {
                    self.visit_section(name, value, project)
                }
                (_, Kind::Object) if self.is_plainly_an_entry(value) => self.add(key, value, project),
                (name, _) if OTHER_PROGRAMS.iter().any(|other| contains_word(name, other)) && !mentions_mcp(value) => {}
                _ => self.visit(value, project),
            }
        }
    }

    fn visit_section(&mut self, key: &str, section: Node, project: Option<&str>) {
        // Other programs use these keys too, for hosts and settings.
        let is_common = matches!(key, "servers" | "mcp" | "extensions");
        let is_entry = |node: Node| match Declared::of(node).map(|declared| declared.target) {
            Some(Target::Command(_)) => true,
            // AsyncAPI has `servers` with a `url` each.
            Some(Target::Url(_)) if key == "extensions" => says_transport(node),
            Some(Target::Url(_)) => self.document.root().get("asyncapi").is_none() && !holds_definitions(node),
            _ => node.get("type").is_some() && self.client().is_some_and(|client| client.section == key),
        };
        let is_list = section.kind() == Kind::Array && key == "mcpServers";
        if is_list
            || section.kind() == Kind::Object && (!is_common || section.entries().any(|(_, node)| is_entry(node)))
        {
            self.section(section, is_common, project);
        } else {
            self.visit(section, project);
        }
    }

    /// Every member is an entry, or is named as a problem. `has_settings` excuses plain values.
    fn section(&mut self, section: Node, has_settings: bool, project: Option<&str>) {
        let (paths, listed): (Vec<_>, Vec<_>) = section.elements().partition(|node| node.kind() == Kind::String);
        self.found.included.extend(paths.iter().map(|path| path.text().to_owned()));
        let listed = listed.into_iter().map(|node| (node.get("name").or(node.get("uses")).unwrap_or(node), node));
        // A string is a mistaken entry, unless it is meant as a comment.
        let is_stray = |name: Node| !has_settings && name.text().starts_with(char::is_alphanumeric);
        let is_member =
            |&(name, node): &(Node, Node)| node.kind() == Kind::Object || node.kind() == Kind::String && is_stray(name);
        for (name, node) in section.entries().filter(is_member).chain(listed) {
            let is_switch =
                node.size() > 1 && node.entries().all(|(key, _)| matches!(key.text(), "enabled" | "disabled"));
            if Declared::of(node).is_some() {
                self.add(name, node, project);
            } else if !holds_definitions(node) && !is_switch {
                let cause = "entry not understood: it has no command, url, serverUrl or httpUrl";
                self.found.problems.push(Problem::at(name.location(), cause).on_server(name.text()));
            }
        }
    }

    fn add(&mut self, name: Node, node: Node, project: Option<&str>) {
        self.found.entries.push(Entry::configured(self.document, name, node, self.client(), project));
    }

    /// Whether an object is an entry wherever it stands. A known client starts only what is in its section.
    fn is_plainly_an_entry(&self, node: Node) -> bool {
        let is_marker = |(key, _): (Node, Node)| matches!(key.text(), "command" | "cmd" | "type" | "transport" | "url");
        if !node.entries().any(is_marker) {
            return false;
        }
        let is_usual = |(key, _): (Node, Node)| {
            [
                "name",
                "description",
                "command",
                "cmd",
                "args",
                "env",
                "cwd",
                "headers",
                "url",
                "timeout",
                "enabled",
                "disabled",
            ]
            .contains(&key.text())
        };
        let is_plain = match Declared::of(node).map(|declared| declared.target) {
            Some(Target::Command(_) | Target::Url(_)) if says_transport(node) => true,
            Some(Target::Command(_)) => {
                // A container's `command` is a list.
                let has_program = node.get("command").or(node.get("cmd")).is_some_and(|it| it.kind() == Kind::String);
                has_program
                    && node.get("args").is_some()
                    && (node.entries().all(is_usual) || starts_mcp(node) && node.get("type").is_none())
            }
            Some(Target::Url(url)) => {
                let path = url.text().split('?').next().unwrap_or_default().trim_end_matches('/');
                (path.ends_with("/mcp") || path.ends_with("/sse")) && node.get("headers").is_some()
            }
            _ => false,
        };
        is_plain && !holds_definitions(node) && self.client().is_none()
    }
}

fn is_section(key: &str) -> bool {
    let ends_with = |ending: &str| {
        key.as_bytes().rchunks(ending.len()).next().is_some_and(|it| it.eq_ignore_ascii_case(ending.as_bytes()))
    };
    CLIENTS.iter().any(|client| client.section == key)
        || ["mcpservers", "mcp_servers", "mcp-servers", "mcp.servers"].into_iter().any(ends_with)
}

fn starts_something(node: Node) -> bool {
    Declared::of(node).is_some_and(|declared| match declared.target {
        Target::Command(_) => true,
        Target::Url(url) => {
            says_transport(node) || node.get("type").is_none_or(|it| it.is("http")) && !url.text().ends_with(".git")
        }
        _ => false,
    }) && !holds_definitions(node)
}

/// Whether it names a transport that only MCP has.
fn says_transport(node: Node) -> bool {
    let stated = node.get("transport").map(|transport| transport.get("type").unwrap_or(transport)).or(node.get("type"));
    stated.is_some_and(|it| matches!(it.text(), "stdio" | "sse") || it.text().starts_with("streamable"))
        || stated.is_some_and(|it| it.is("http")) && node.get("url").is_some_and(|url| contains_word(url.text(), "mcp"))
}

fn starts_mcp(node: Node) -> bool {
    let is_about_mcp = |word: &Node| ["mcp", "modelcontextprotocol"].iter().any(|it| contains_word(word.text(), it));
    Declared::of(node).is_some_and(|declared| declared.arguments().iter().any(is_about_mcp))
}

fn mentions_mcp(node: Node) -> bool {
    node.entries().any(|(key, value)| contains_word(key.text(), "mcp") || mentions_mcp(value))
        || node.elements().any(mentions_mcp)
}

fn contains_word(text: &str, word: &str) -> bool {
    text.as_bytes().windows(word.len()).any(|window| window.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether this is a saved tool list, and so another reader's.
fn holds_definitions(node: Node) -> bool {
    node.get("tools").is_some_and(|tools| tools.elements().any(|tool| tool.kind() == Kind::Object))
}
