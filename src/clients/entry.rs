//! One server of a client config: as it is written, and as it would be started.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    declared::{Declared, Passed, Setting, Target},
    placeholders::{Dialect, next_placeholder},
    table::Client,
};
use crate::{
    document::{Document, Kind, Node, NodeId, Syntax},
    secrets,
};

/// One server that a config or the command line names.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The server's name.
    pub name: String,
    /// Whether to start it: its client would, and the entry says how.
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
        let outer = Declared::outermost(node);
        let pinned_name = outer.as_ref().and_then(|outer| outer.guard_option("--name").next());
        let is_provided = outer.as_ref().is_some_and(|outer| matches!(outer.target, Target::Provided));
        Self {
            name: pinned_name.unwrap_or(key).text().to_owned(),
            enabled: !is_off(node) && !is_provided,
            guarded: outer.is_some_and(|outer| outer.guard().is_some()),
            client,
            document: Arc::clone(document),
            key: key.id(),
            node: node.id(),
            project: project.map(PathBuf::from),
            #[cfg(feature = "live")]
            given: None,
        }
    }

    /// Whether its guard is the installed program, and no file that is only named alike.
    pub fn has_real_guard(&self) -> bool {
        self.guarded && Declared::outermost(self.node()).is_some_and(|outer| outer.is_real_guard())
    }

    /// The lockfile that its guard is given.
    pub fn guard_lockfile(&self) -> Option<PathBuf> {
        Some(Declared::outermost(self.node())?.guard_option("--lock").next()?.text().into())
    }

    /// Whether its client leaves it alone. One that only the client can start is not `enabled`, and yet may run.
    pub fn is_switched_off(&self) -> bool {
        let is_provided = Declared::of(self.node()).is_some_and(|it| matches!(it.target, Target::Provided));
        if is_provided { is_off(self.node()) } else { !self.enabled }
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

    /// The object that holds its command or URL, which Cline nests.
    pub(super) fn body(&self) -> Node<'_> {
        self.node().get("transport").filter(|it| it.kind() == Kind::Object && it.size() > 3).unwrap_or(self.node())
    }

    pub(super) fn syntax(&self) -> Syntax {
        self.file().and_then(|file| Syntax::of_file(&file)).unwrap_or(Syntax::Json)
    }

    /// What a person consents to: the command line or URL, and what it is given. It holds no secret.
    pub fn describe(&self) -> String {
        let node = self.body();
        let Some(declared) = Declared::of(self.node()) else { return String::new() };
        let written = declared.settings.iter().map(|Setting { name, value }| {
            let placeholder = next_placeholder(value.text(), self.dialect()).map(|(_, name)| name);
            let is_reference = |name: &&str| secrets::launch::hidden_values(&["a", &format!("${{{name}}}")]).is_empty();
            match placeholder.and_then(|name| name.split(":-").next()).filter(is_reference) {
                Some(source) => format!("{name}=${{{source}}}"),
                None => format!("{name}={}", secrets::MASK),
            }
        });
        let named = declared.passed.iter().map(|&Passed { name, variable, is_bearer }| {
            format!("{name}={}${{{variable}}}", if is_bearer { "Bearer " } else { "" })
        });
        let places =
            ["envFile", "cwd"].into_iter().filter_map(|key| Some(format!("{key} {}", node.get(key)?.as_str()?)));
        let given = written.chain(named).chain(places).collect::<Vec<_>>().join(", ");
        if given.is_empty() { declared.summary() } else { format!("{} (with {given})", declared.summary()) }
    }

    pub(super) fn dialect(&self) -> Dialect {
        // Only Codex has a config in TOML.
        let usual = if self.syntax() == Syntax::Toml { Dialect::Literal } else { Dialect::Braces };
        self.client.map_or(usual, |client| client.dialect)
    }
}

fn is_off(entry: Node) -> bool {
    let switch = |key| entry.get(key).and_then(Node::as_bool);
    switch("enabled") == Some(false) || switch("disabled") == Some(true)
}
