//! One server of a client config: as it is written, and as it would be started.

use std::{
    cell::RefCell,
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Client, Declared, Launch, Setting, Target, Transport, clients,
    guarded::Guarded,
    masking,
    variables::{Dialect, Scope, next_placeholder},
};
use crate::{
    document::{Document, Node, Origin, Syntax},
    input::{Item, ItemKind},
    model::Problem,
    secrets,
};

/// One server that a config or the command line names.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The server's name.
    pub name: String,
    /// The entry in its document, for the rules that judge it.
    pub item: Item,
    /// Whether its client would start it.
    pub enabled: bool,
    /// Whether it starts `toolvet guard`. Its name and launch are then those of the server behind the guard.
    pub guarded: bool,
    /// The client that the file belongs to, if its path tells.
    pub client: Option<&'static Client>,
    /// The project that the entry is listed under.
    project: Option<PathBuf>,
    given: Option<Launch>,
}

impl Entry {
    pub(super) fn configured(item: Item, client: Option<&'static Client>, project: Option<&str>) -> Self {
        let enabled = is_enabled(&item);
        let guard = Declared::outermost(item.node()).and_then(|outer| Guarded::of(&outer));
        let (guarded, name) = (guard.is_some(), guard.and_then(|guard| guard.name).unwrap_or(item.name()).to_owned());
        Self { name, item, enabled, guarded, client, project: project.map(PathBuf::from), given: None }
    }

    /// A server named on the command line. Nothing in it is expanded, and its item holds no variable or header.
    pub fn given(name: &str, launch: Launch) -> Self {
        let json = match &launch {
            Launch::Stdio { command, args, .. } => serde_json::json!({ name: { "command": command, "args": args } }),
            Launch::Remote { url, .. } => serde_json::json!({ name: { "url": url } }),
        };
        let document = Document::parse(json.to_string(), Syntax::StrictJson, Origin::default());
        let document = Arc::new(document.expect("serde_json writes JSON"));
        let (key, node) = document.root().entries().next().expect("one entry was written");
        let item = Item::new(ItemKind::Launch, &document, node, Some(key));
        Self { name: name.to_owned(), given: Some(launch), ..Self::configured(item, None, None) }
    }

    /// The config file; `None` for the command line.
    pub fn file(&self) -> Option<Arc<Path>> {
        self.item.document().origin().file.clone()
    }

    /// The entry as it is spelled in its file. It may hold secrets.
    pub fn source(&self) -> &str {
        &self.item.document().source()[self.item.node().span()]
    }

    /// Whether two readings of one file show this entry alike.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        (self.item.name(), &self.project, self.source()) == (other.item.name(), &other.project, other.source())
    }

    /// What a person consents to: the command line or URL, and what it is given. It holds no secret.
    pub fn describe(&self) -> String {
        let node = self.item.node();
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

    /// How to start or reach the server, with placeholders filled from this process's environment.
    pub fn launch(&self) -> Result<Launch, Problem> {
        self.launch_with(&|name| env::var(name).ok())
    }

    /// As [`Self::launch`], with variables from `variable`.
    pub fn launch_with(&self, variable: &dyn Fn(&str) -> Option<String>) -> Result<Launch, Problem> {
        if let Some(launch) = &self.given {
            return Ok(launch.clone());
        }
        self.fill(variable).map_err(|cause| self.located(cause))
    }

    /// A problem with this entry, at its place. A server may echo what its placeholders stood for, so that is masked.
    pub fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        let filled = RefCell::new(Vec::new());
        let variable = |name: &str| env::var(name).ok().inspect(|value| filled.borrow_mut().push(value.clone()));
        let _ = self.given.is_none().then(|| self.fill(&variable));
        self.located(masking::without(&cause.to_string(), filled.borrow().iter().map(String::as_str)))
    }

    fn located(&self, cause: String) -> Problem {
        let place = self.item.name_node().filter(|_| self.given.is_none());
        place.map_or(Problem::new(&cause), |name| Problem::at(name.location(), &cause)).on_server(&self.name)
    }

    fn dialect(&self) -> Dialect {
        self.client.map_or(Dialect::Braces, |client| client.dialect)
    }

    fn fill(&self, variable: &dyn Fn(&str) -> Option<String>) -> Result<Launch, String> {
        let project = self.project.clone().or_else(|| clients::project_of(&self.file()?));
        let project = project.filter(|folder| folder.is_dir()).or_else(|| env::current_dir().ok()).unwrap_or_default();
        let scope = Scope { dialect: self.dialect(), project: &project, variable };
        let node = self.item.node();
        let declared = Declared::of(node).ok_or("entry not understood")?;
        let path = |key| {
            node.get(key).and_then(Node::as_str).map(|path| Ok::<_, String>(scope.project.join(scope.expand(path)?)))
        };
        let mut settings = path("envFile").transpose()?.map_or(Ok(Vec::new()), |file| env_file(&file))?;
        for Setting { name, value } in declared.settings {
            settings.push((name.to_owned(), scope.expand(value.text())?));
        }
        for (name, prefix, variable) in by_variable(node) {
            settings.extend((scope.variable)(variable).map(|value| (name.to_owned(), format!("{prefix}{value}"))));
        }
        match declared.target {
            Target::Command(words) => {
                let mut args = words.iter().map(|word| scope.expand(word.text())).collect::<Result<Vec<_>, _>>()?;
                let cwd = path("cwd").transpose()?.unwrap_or_else(|| scope.project.to_owned());
                Ok(Launch::Stdio { command: args.remove(0), args, env: settings, cwd: Some(cwd) })
            }
            Target::Url(url) => {
                let url = scope.expand(url.text())?;
                if !["http://", "https://"].iter().any(|scheme| url.to_ascii_lowercase().starts_with(scheme)) {
                    return Err("only http and https URLs are supported".to_owned());
                }
                let transport = match node.get("type").map(Node::text) {
                    Some("ws") => return Err("WebSocket servers are not supported".to_owned()),
                    Some("sse") => Transport::Sse,
                    Some("streamable-http" | "streamableHttp") => Transport::Http,
                    // Clients fall back to HTTP+SSE from a plain `http`.
                    _ => Transport::Auto,
                };
                Ok(Launch::Remote { url, headers: settings, transport })
            }
            Target::Package { .. } => Err("a registry's package is judged, never started".to_owned()),
        }
    }
}

/// Whether the client would start the entry that this [`ItemKind::Launch`] stands for.
pub fn is_enabled(entry: &Item) -> bool {
    let switch = |key| entry.node().get(key).and_then(Node::as_bool);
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

fn env_file(path: &Path) -> Result<Vec<(String, String)>, String> {
    let text = crate::input::read_text(path).map_err(|error| format!("cannot read its envFile: {error}"))?;
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with('#'));
    let pairs = lines.filter_map(|line| line.strip_prefix("export ").unwrap_or(line).split_once('='));
    let unquoted = |value: &str| {
        let quoted = ['"', '\''].into_iter().find_map(|quote| Some(value.strip_prefix(quote)?.rsplit_once(quote)?.0));
        quoted.unwrap_or_else(|| value.split(" #").next().unwrap_or(value).trim_end()).to_owned()
    };
    Ok(pairs.map(|(name, value)| (name.trim().to_owned(), unquoted(value.trim()))).collect())
}
