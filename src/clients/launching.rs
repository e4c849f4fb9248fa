//! An entry as it would be started: with its placeholders filled, and in the folder that its client would use.

use std::{cell::RefCell, collections::BTreeMap, env, path::Path, sync::Arc};

use super::{
    declared::{Declared, Passed, Setting, Target},
    entry::Entry,
    plugins,
    scope::Scope,
    table,
};
use crate::{
    document::{self, Document, Node, Origin, Syntax},
    mcp::{Launch, UrlTransport},
    model::Problem,
};

impl Entry {
    /// A server named on the command line. Nothing in it is expanded, and its item has only the names of
    /// variables and headers.
    pub fn given(name: &str, launch: Launch) -> Self {
        let json = match &launch {
            Launch::Stdio { command, args, env, .. } => {
                let names: Vec<_> = env.iter().map(|(name, _)| name).collect();
                serde_json::json!({ name: { "command": command, "args": args, "env_vars": names } })
            }
            Launch::Remote { url, headers, .. } => {
                let names: BTreeMap<_, _> = headers.iter().map(|(name, _)| (name, "")).collect();
                serde_json::json!({ name: { "url": url, "env_http_headers": names } })
            }
        };
        let document = Document::parse(json.to_string(), Syntax::StrictJson, Origin::default());
        let document = Arc::new(document.expect("serde_json writes JSON"));
        let (key, node) = document.root().entries().next().expect("one entry was written");
        Self { name: name.to_owned(), given: Some(launch), ..Self::configured(&document, key, node, None, None) }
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
        self.fill(Declared::of, variable).map_err(|cause| self.located(cause))
    }

    /// What the client itself starts, which may be a guard.
    #[cfg(feature = "cli")]
    pub(super) fn outermost_launch(&self) -> Result<Launch, String> {
        self.fill(Declared::outermost, &|name| env::var(name).ok())
    }

    /// This entry as it would be with another text, in JSON.
    #[cfg(feature = "cli")]
    pub(super) fn respelled(&self, text: &str) -> Option<Self> {
        let origin = Origin { file: self.file(), lines_before: 0 };
        let document = Arc::new(Document::parse(text.to_owned(), Syntax::Json, origin).ok()?);
        let root = document.root().id();
        Some(Self { document, key: root, node: root, ..self.clone() })
    }

    /// A problem with this entry, at its place. A server may echo what its placeholders stood for, so that is masked.
    pub fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        let filled = RefCell::new(Vec::new());
        let variable = |name: &str| env::var(name).ok().inspect(|value| filled.borrow_mut().push(value.clone()));
        let _ = self.given.is_none().then(|| self.fill(Declared::of, &variable));
        self.located(crate::secrets::quotable(&cause.to_string(), filled.borrow().iter().map(String::as_str)))
    }

    fn located(&self, cause: String) -> Problem {
        let place = self.given.is_none().then(|| self.key());
        place.map_or(Problem::new(&cause), |name| Problem::at(name.location(), &cause)).on_server(&self.name)
    }

    /// Some text of this entry, with its placeholders filled.
    pub(super) fn expand(&self, text: &str) -> Result<String, Problem> {
        self.in_scope(&|name| env::var(name).ok(), |scope| scope.expand(text)).map_err(|cause| self.located(cause))
    }

    fn in_scope<T>(&self, variable: &dyn Fn(&str) -> Option<String>, then: impl FnOnce(&Scope) -> T) -> T {
        let file = self.file().and_then(|file| std::path::absolute(file).ok()).unwrap_or_default();
        let plugin = plugins::installed(&file).map(|(_, folder)| folder).or(plugins::root_of(&file));
        let is_manifest = file.parent().is_some_and(|folder| folder.ends_with(".claude-plugin"));
        let project = self.project.clone().or_else(|| table::project_of(&file).filter(|_| !is_manifest));
        let project = project.filter(|folder| folder.is_dir()).or_else(|| env::current_dir().ok()).unwrap_or_default();
        let (folder, plugin) = (file.parent().unwrap_or(&project), plugin.unwrap_or(&project));
        then(&Scope { dialect: self.dialect(), project: &project, folder, plugin, variable })
    }

    /// `read` says whether to look through a guard.
    fn fill<'e>(
        &'e self,
        read: fn(Node<'e>) -> Option<Declared<'e>>,
        variable: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Launch, String> {
        self.in_scope(variable, |scope| self.fill_in(read(self.node()).ok_or("entry not understood")?, scope))
    }

    fn fill_in(&self, declared: Declared, scope: &Scope) -> Result<Launch, String> {
        let node = self.body();
        let path = |key| {
            node.get(key).and_then(Node::as_str).map(|path| Ok::<_, String>(scope.project.join(scope.expand(path)?)))
        };
        let mut settings = path("envFile").transpose()?.map_or(Ok(Vec::new()), |file| env_file(&file))?;
        for Setting { name, value } in declared.settings {
            settings.push((name.to_owned(), scope.expand(value.text())?));
        }
        for Passed { name, variable, is_bearer } in declared.passed {
            let prefix = if is_bearer { "Bearer " } else { "" };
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
                    Some("sse") => UrlTransport::Sse,
                    Some("streamable-http" | "streamableHttp" | "streamable_http") => UrlTransport::Http,
                    // Clients fall back to HTTP+SSE from a plain `http`.
                    _ => UrlTransport::Auto,
                };
                Ok(Launch::Remote { url, headers: settings, transport })
            }
            Target::Package { .. } => Err("a registry's package is judged, never started".to_owned()),
            Target::Provided => Err("only its client can start it".to_owned()),
        }
    }
}

fn env_file(path: &Path) -> Result<Vec<(String, String)>, String> {
    let text = document::read_text(path).map_err(|error| format!("cannot read its envFile: {error}"))?;
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with('#'));
    let pairs = lines.filter_map(|line| line.strip_prefix("export ").unwrap_or(line).split_once('='));
    let unquoted = |value: &str| {
        let quoted = ['"', '\''].into_iter().find_map(|quote| Some(value.strip_prefix(quote)?.rsplit_once(quote)?.0));
        quoted.unwrap_or_else(|| value.split(" #").next().unwrap_or(value).trim_end()).to_owned()
    };
    Ok(pairs.map(|(name, value)| (name.trim().to_owned(), unquoted(value.trim()))).collect())
}
