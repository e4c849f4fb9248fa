//! One server of a client config: as it is written, and as it would be started.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Client, Declared, Setting,
    guarded::Guarded,
    variables::{Dialect, next_placeholder},
};
use crate::{
    document::{Document, Node, NodeId},
    secrets,
};

/// One server that a config or the command line names.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The server's name.
    pub name: String,
    /// Whether its client would start it.
    pub enabled: bool,
    /// Whether it starts `toolvet guard`. Its name and launch are then those of the server behind the guard.
    pub guarded: bool,
    /// The client that the file belongs to, if its path tells.
    pub client: Option<&'static Client>,
    pub(super) document: Arc<Document>,
    pub(super) key: NodeId,
    pub(super) node: NodeId,
    /// The project that the entry is listed under.
    pub(super) project: Option<PathBuf>,
    /// The launch, if it was given on the command line.
    #[cfg(feature = "live")]
    pub(super) given: Option<crate::mcp::Launch>,
}

impl Entry {
    pub(super) fn configured(
        document: &Arc<Document>,
        key: Node,
        node: Node,
        client: Option<&'static Client>,
        project: Option<&str>,
    ) -> Self {
        let guard = Declared::outermost(node).and_then(|outer| Guarded::of(&outer));
        Self {
            name: guard.as_ref().and_then(|guard| guard.name).unwrap_or(key.text()).to_owned(),
            enabled: is_enabled(node),
            guarded: guard.is_some(),
            client,
            document: Arc::clone(document),
            key: key.id(),
            node: node.id(),
            project: project.map(PathBuf::from),
            #[cfg(feature = "live")]
            given: None,
        }
    }

    /// The document that it stands in.
    pub fn document(&self) -> &Arc<Document> {
        &self.document
    }

    /// The string that names it there.
    pub fn key(&self) -> Node<'_> {
        self.document.node(self.key)
    }

    /// The entry itself.
    pub fn node(&self) -> Node<'_> {
        self.document.node(self.node)
    }

    /// The config file; `None` for the command line.
    pub fn file(&self) -> Option<Arc<Path>> {
        self.document().origin().file.clone()
    }

    /// The entry as it is spelled in its file. It may hold secrets.
    pub fn source(&self) -> &str {
        &self.document().source()[self.node().span()]
    }

    /// Whether two readings of one file show this entry alike.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        (self.key().text(), &self.project, self.source()) == (other.key().text(), &other.project, other.source())
    }

    /// What a person consents to: the command line or URL, and what it is given. It holds no secret.
    pub fn describe(&self) -> String {
        let node = self.node();
        let Some(declared) = Declared::of(node) else { return String::new() };
        let written = declared.settings.iter().map(|Setting { name, value }| {
            let placeholder = next_placeholder(value.text(), self.dialect()).map(|(_, name)| name);
            match placeholder.and_then(|name| name.split(":-").next()) {
                Some(source) => format!("{name}=${{{source}}}"),
                None => format!("{name}={}", secrets::MASK),
            }
        });
        let named = by_variable(node).into_iter().map(|(name, _, variable)| format!("{name}=${{{variable}}}"));
        let places =
            ["envFile", "cwd"].into_iter().filter_map(|key| Some(format!("{key} {}", node.get(key)?.as_str()?)));
        let given = written.chain(named).chain(places).collect::<Vec<_>>().join(", ");
        if given.is_empty() { declared.summary() } else { format!("{} (with {given})", declared.summary()) }
    }

    pub(super) fn dialect(&self) -> Dialect {
        self.client.map_or(Dialect::Braces, |client| client.dialect)
    }
}

/// Whether the client would start this entry.
pub fn is_enabled(entry: Node) -> bool {
    let switch = |key| entry.get(key).and_then(Node::as_bool);
    switch("enabled") != Some(false) && switch("disabled") != Some(true)
}

/// Settings that Codex takes from the environment by name, as (setting, text before the value, variable).
pub(super) fn by_variable(node: Node<'_>) -> Vec<(&str, &'static str, &str)> {
    let passed = node.get("env_vars").into_iter().flat_map(Node::elements);
    let passed = passed.map(|item| item.get("name").unwrap_or(item).text()).map(|name| (name, "", name));
    let headers = node.get("env_http_headers").into_iter().flat_map(Node::entries);
    let bearer = node.get("bearer_token_env_var").map(|variable| ("Authorization", "Bearer ", variable.text()));
    passed.chain(headers.map(|(name, variable)| (name.text(), "", variable.text()))).chain(bearer).collect()
}
