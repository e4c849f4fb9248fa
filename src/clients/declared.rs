//! An entry as it is written, whichever client's spelling it has.

use crate::{
    document::{Kind, Node},
    secrets::launch::command_line,
    shell::{self, Package, Word},
};

/// The keys that hold a server's URL.
pub(super) const URL_KEYS: [&str; 4] = ["httpUrl", "serverUrl", "url", "uri"];

/// An entry as it is written, in any client's spelling, with its placeholders unfilled.
pub struct Declared<'d> {
    /// What it starts or reaches.
    pub target: Target<'d>,
    /// Its environment variables and headers.
    pub settings: Vec<Setting<'d>>,
    /// Those that the client takes from its own environment.
    pub(super) passed: Vec<Passed<'d>>,
}

/// What an entry starts or reaches.
pub enum Target<'d> {
    /// A program and its arguments.
    Command(Vec<Node<'d>>),
    /// A URL.
    Url(Node<'d>),
    /// A package in a registry's `server.json`.
    Package {
        /// Such as `npm`, `pypi` or `oci`.
        registry: &'d str,
        /// Its name there.
        identifier: Node<'d>,
        /// Its version or, of a bundle, its hash.
        version: Option<Node<'d>>,
        /// The names and values of the arguments for its runtime and for itself.
        arguments: Vec<Node<'d>>,
    },
    /// A server that only the client can start, such as that of a Zed extension.
    Provided,
}

/// An environment variable or a header.
#[derive(Clone, Copy)]
pub struct Setting<'d> {
    /// Its name.
    pub name: &'d str,
    /// Its value.
    pub value: Node<'d>,
}

/// A variable or header whose value is that of a variable of the client.
#[derive(Clone, Copy)]
pub(super) struct Passed<'d> {
    pub name: &'d str,
    pub variable: &'d str,
    /// `Bearer` goes before the value.
    pub is_bearer: bool,
}

impl<'d> Declared<'d> {
    /// Reads an entry. `None` if it names nothing to start or reach.
    /// Of an entry that starts a guard, it reads the server behind the guard.
    pub fn of(node: Node<'d>) -> Option<Self> {
        let outer = Self::outermost(node)?;
        Some(outer.behind_guard().unwrap_or(outer))
    }

    pub(super) fn outermost(entry: Node<'d>) -> Option<Self> {
        // Zed once nested everything under `command`, and Cline does under `transport`.
        let nested = |key| entry.get(key).filter(|value| value.kind() == Kind::Object);
        let transport = nested("transport").filter(|it| it.size() > 3 && package(entry).is_none());
        let node = nested("command").or(transport).unwrap_or(entry);
        let string = |key: &str| node.get(key).filter(|value| value.as_str().is_some_and(|text| !text.is_empty()));
        let list = |key: &str| node.get(key).into_iter().flat_map(Node::elements);
        let program =
            string("command").or(string("cmd")).or_else(|| string("path").filter(|_| node.get("args").is_some()));
        let words: Vec<_> = program.into_iter().chain(list("command")).collect();
        let says_remote = string("type").is_some_and(|kind| !matches!(kind.text(), "stdio" | "local"));
        let (target, keys): (_, &[_]) = match URL_KEYS.into_iter().find_map(string) {
            Some(url) if words.is_empty() || says_remote => (Target::Url(url), &["headers", "http_headers"]),
            _ if words.is_empty() && is_provided(node) => (Target::Provided, &[]),
            _ if words.is_empty() => (package(node)?, &["environmentVariables", "environment_variables"]),
            _ => (Target::Command(words.into_iter().chain(list("args")).collect()), &["env", "environment", "envs"]),
        };
        let nested = node.get("requestOptions").and_then(|options| options.get("headers"));
        let settings = keys.iter().filter_map(|key| node.get(key)).chain(nested).flat_map(settings).collect();
        Some(Self { passed: passed(node, &target), target, settings })
    }

    /// The options and the command of `toolvet guard`, if that is what it starts.
    pub(super) fn guard(&self) -> Option<(&[Node<'d>], &[Node<'d>])> {
        let Target::Command(words) = &self.target else { return None };
        let [program, subcommand, rest @ ..] = words.as_slice() else { return None };
        let is_guard = program.text().rsplit(['/', '\\']).next()?.starts_with("toolvet") && subcommand.is("guard");
        let (options, command) = rest.split_at(rest.iter().position(|word| word.is("--")).unwrap_or(rest.len()));
        is_guard.then(|| (options, command.get(1..).unwrap_or_default()))
    }

    /// The values of one option of the guard.
    pub(super) fn guard_option(&self, option: &'static str) -> impl Iterator<Item = Node<'d>> {
        let options = self.guard().map_or(&[][..], |(options, _)| options);
        options.windows(2).filter(move |pair| pair[0].is(option)).map(|pair| pair[1])
    }

    /// `None` if there is no guard, or if only the guard itself can tell.
    fn behind_guard(&self) -> Option<Self> {
        let (_, command) = self.guard()?;
        if self.guard_option("--env").chain(self.guard_option("--header")).next().is_some() {
            return None;
        }
        if !command.is_empty() {
            let (settings, passed) = (self.settings.clone(), self.passed.clone());
            return Some(Self { target: Target::Command(command.to_vec()), settings, passed });
        }
        let value = |name: &str| self.settings.iter().find(|setting| setting.name == name).map(|setting| setting.value);
        let url = self.guard_option("--url").next().or_else(|| value(self.guard_option("--url-env").next()?.text()))?;
        let (mut settings, mut passed) = (Vec::new(), Vec::new());
        for header in self.guard_option("--header-env") {
            let (name, variable) = header.text().split_once('=')?;
            match value(variable) {
                Some(value) => settings.push(Setting { name, value }),
                None => passed.push(Passed { name, variable, is_bearer: false }),
            }
        }
        passed.extend(self.guard_option("--bearer-env").map(bearer));
        Some(Self { target: Target::Url(url), settings, passed })
    }

    /// The strings of the command line, of the URL, or of a package's arguments.
    pub fn arguments(&self) -> &[Node<'d>] {
        match &self.target {
            Target::Command(nodes) | Target::Package { arguments: nodes, .. } => nodes,
            Target::Url(node) => std::slice::from_ref(node),
            Target::Provided => &[],
        }
    }

    /// The words of [`Self::arguments`].
    pub fn words(&self) -> Vec<Word<'d>> {
        let mut words = shell::words(&self.arguments().iter().map(|node| node.text()).collect::<Vec<_>>());
        if let (Target::Package { .. }, Some(first)) = (&self.target, words.first_mut()) {
            first.joint = shell::Joint::Space;
        }
        words
    }

    /// What it fetches at every start, given its [`Self::words`].
    pub fn packages<'w>(&'w self, words: &'w [Word]) -> Vec<Package<'w>> {
        match self.target {
            Target::Package { registry, identifier, version, .. } => {
                vec![Package { registry, name: identifier.text(), version: version.map(Node::text), word: 0 }]
            }
            _ => shell::packages(words),
        }
    }

    /// The command line, URL or package, without secrets.
    pub fn summary(&self) -> String {
        match &self.target {
            Target::Package { registry, identifier, version, .. } => {
                let shown = [*registry, identifier.text()].into_iter().chain(version.map(Node::text));
                shown.map(|word| command_line(&[word])).collect::<Vec<_>>().join(" ")
            }
            Target::Provided => "provided by its client".to_owned(),
            _ => command_line(&self.arguments().iter().map(|word| word.text()).collect::<Vec<_>>()),
        }
    }
}

/// A Zed extension has only `settings`, Goose has built-in servers, and Continue `uses` a block from its hub.
fn is_provided(node: Node) -> bool {
    let is_for_zed = |(key, _): (Node, Node)| matches!(key.text(), "settings" | "source" | "enabled" | "remote");
    (node.get("settings").or(node.get("source")).is_some() && node.entries().all(is_for_zed))
        || node.get("type").is_some_and(|kind| matches!(kind.text(), "builtin" | "platform" | "frontend"))
        || node.get("uses").is_some()
}

/// The members of `{"NAME": value}` or, in a `server.json`, of `[{"name": "NAME", "value": value}]`.
fn settings(node: Node<'_>) -> impl Iterator<Item = Setting<'_>> {
    let listed =
        node.elements().filter_map(|item| Some((item.get("name")?, item.get("value").or(item.get("default"))?)));
    let all = node.entries().chain(listed).filter(|(_, value)| value.kind() != Kind::Null);
    all.map(|(name, value)| Setting { name: name.text(), value })
}

/// What Codex and Goose take from the environment by name.
fn passed<'d>(node: Node<'d>, target: &Target) -> Vec<Passed<'d>> {
    if let Target::Url(_) = target {
        let headers = node.get("env_http_headers").into_iter().flat_map(Node::entries);
        let headers =
            headers.map(|(name, variable)| Passed { name: name.text(), variable: variable.text(), is_bearer: false });
        return headers.chain(node.get("bearer_token_env_var").map(bearer)).collect();
    }
    let names = ["env_vars", "env_keys"].into_iter().filter_map(|key| node.get(key)).flat_map(Node::elements);
    names
        .map(|item| item.get("name").unwrap_or(item).text())
        .map(|name| Passed { name, variable: name, is_bearer: false })
        .collect()
}

fn bearer(variable: Node<'_>) -> Passed<'_> {
    Passed { name: "Authorization", variable: variable.text(), is_bearer: true }
}

/// Reads an element of a `server.json`'s `packages`, in today's spelling or the earlier snake case.
fn package(node: Node<'_>) -> Option<Target<'_>> {
    let any = |keys: &[&str]| keys.iter().find_map(|key| node.get(key));
    let registry = any(&["registryType", "registry_type", "registry_name"])?.as_str()?;
    let identifier = any(&["identifier", "name"])?;
    let version = if registry == "mcpb" { any(&["fileSha256", "file_sha256"]) } else { node.get("version") };
    let lists = [any(&["runtimeArguments", "runtime_arguments"]), any(&["packageArguments", "package_arguments"])];
    let arguments = lists.into_iter().flatten().flat_map(Node::elements);
    let arguments = arguments.flat_map(|item| [item.get("name"), item.get("value").or(item.get("default"))]).flatten();
    Some(Target::Package { registry, identifier, version, arguments: arguments.collect() })
}
