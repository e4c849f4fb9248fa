//! Finds, reads and rewrites the configs of MCP clients.

mod declared;
mod editor;
mod entry;
mod guarded;
#[cfg(feature = "live")]
mod launching;
mod package;
mod rewrite;
mod table;
mod variables;
pub mod wrapping;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub use declared::{Declared, Setting, Target};
pub use entry::{Entry, is_enabled};
pub use package::{Package, Word};
pub use rewrite::rewrite;
pub use table::{CLIENTS, Client};

use crate::{
    document::{self, Document, Kind, Node, Origin, Syntax},
    model::Problem,
};

/// The entries of some config files.
#[derive(Debug, Default)]
pub struct Configs {
    /// In file order.
    pub entries: Vec<Entry>,
    /// How many files were read.
    pub files: usize,
    /// Files that could not be read and entries that were not understood.
    pub problems: Vec<Problem>,
}

/// Reads one client config. A file that names no server is a problem.
pub fn read(path: &Path) -> Configs {
    let mut configs = read_all([path.to_owned()]);
    if configs.entries.is_empty() && configs.problems.is_empty() {
        let keys = SECTIONS.join(", ");
        configs.problems.push(Problem::in_file(path, format_args!("no servers found under any of: {keys}")));
    }
    configs
}

/// Reads the configs at `paths` and, if asked to, those of every known client for this user and the current folder.
/// A file counts once however often it is named.
pub fn read_each(paths: &[PathBuf], and_installed: bool) -> Configs {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut is_new = |path: &PathBuf| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()));
    let mut parts: Vec<_> = paths.iter().filter(|path| is_new(path)).map(|path| read(path)).collect();
    parts.extend(and_installed.then(|| read_all(table::installed_files().into_iter().filter(is_new))));
    parts.into_iter().fold(Configs::default(), |mut all, part| {
        all.entries.extend(part.entries);
        all.problems.extend(part.problems);
        Configs { files: all.files + part.files, ..all }
    })
}

fn read_all(paths: impl IntoIterator<Item = PathBuf>) -> Configs {
    let mut configs = Configs::default();
    for path in paths {
        match parse(&path) {
            Ok(document) => {
                let (entries, problems) = entries(&Arc::new(document));
                configs.files += 1;
                configs.entries.extend(entries);
                configs.problems.extend(problems);
            }
            Err(problem) => configs.problems.push(problem),
        }
    }
    configs
}

/// The language of a config file, by its extension.
pub fn syntax_of(path: &Path) -> Syntax {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("toml") => Syntax::Toml,
        Some("yaml" | "yml") => Syntax::Yaml,
        _ => Syntax::Json,
    }
}

fn parse(path: &Path) -> Result<Document, Problem> {
    let text = document::read_text(path)?;
    // Clients leave empty files behind.
    let text = if text.trim().is_empty() && syntax_of(path) == Syntax::Json { "{}".to_owned() } else { text };
    Document::parse(text, syntax_of(path), Origin::file(path))
}

/// The keys under which clients list their servers.
const SECTIONS: [&str; 5] = ["mcpServers", "servers", "mcp_servers", "context_servers", "mcp"];

/// The entries of a client config, and a problem for each that is not understood.
pub fn entries(document: &Arc<Document>) -> (Vec<Entry>, Vec<Problem>) {
    let mut reader = Reader { document, entries: Vec::new(), problems: Vec::new() };
    document.roots().for_each(|root| reader.scope(root, None));
    (reader.entries, reader.problems)
}

struct Reader<'d> {
    document: &'d Arc<Document>,
    entries: Vec<Entry>,
    problems: Vec<Problem>,
}

impl Reader<'_> {
    fn scope(&mut self, scope: Node, project: Option<&str>) {
        for (key, value) in scope.entries() {
            match key.text() {
                "projects" => value.entries().for_each(|(path, settings)| self.scope(settings, Some(path.text()))),
                // Editor settings, workspace files and dev containers nest the usual section.
                "settings" | "customizations" | "vscode" => self.scope(value, project),
                "mcp" if value.get("servers").is_some_and(|servers| Declared::of(servers).is_none()) => {
                    self.scope(value, project)
                }
                key if SECTIONS.contains(&key) => self.section(key, value, project),
                _ => {}
            }
        }
    }

    fn section(&mut self, key: &str, section: Node, project: Option<&str>) {
        // Other programs use these keys too, for hosts and settings.
        let is_common = matches!(key, "servers" | "mcp");
        let listed = section.elements().filter(|_| key == "mcpServers");
        let listed = listed.map(|node| (node.get("name").or(node.get("uses")).unwrap_or(node), node));
        // Under a key that only clients use, a string is a mistaken entry, unless it is meant as a comment.
        let is_stray = |name: Node| !is_common && name.text().starts_with(char::is_alphanumeric);
        let members = || {
            section
                .entries()
                .filter(|&(name, node)| node.kind() == Kind::Object || node.kind() == Kind::String && is_stray(name))
        };
        let client = self.document.origin().file.as_deref().and_then(Client::of_file);
        if is_common && !members().any(|(_, node)| self.is_mcp_entry(node, client)) {
            return;
        }
        for (name, node) in members().chain(listed) {
            let is_switch = || node.entries().all(|(key, _)| matches!(key.text(), "enabled" | "disabled"));
            if Declared::of(node).is_some() {
                self.entries.push(Entry::configured(self.document, name, node, client, project));
            } else if !holds_definitions(node) && (!is_switch() || node.entries().next().is_none()) {
                let cause = "entry not understood: it has no command, url, serverUrl or httpUrl";
                self.problems.push(Problem::at(name.location(), cause).on_server(name.text()));
            }
        }
    }

    fn is_mcp_entry(&self, node: Node, client: Option<&Client>) -> bool {
        match Declared::of(node).map(|declared| declared.target) {
            Some(Target::Command(_)) => true,
            // AsyncAPI has `servers` with a `url` each.
            Some(Target::Url(_)) => self.document.root().get("asyncapi").is_none() && !holds_definitions(node),
            _ => client.is_some() && node.get("type").is_some(),
        }
    }
}

/// Whether this is a saved tool list, and so another reader's.
fn holds_definitions(node: Node) -> bool {
    node.get("tools").is_some_and(|tools| tools.elements().any(|tool| tool.kind() == Kind::Object))
}
