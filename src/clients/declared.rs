//! An entry as it is written, whichever client's spelling it has.

use super::guarded::Guarded;
use crate::{
    document::{Kind, Node},
    secrets::launch::command_line,
};

/// The keys that hold a server's URL.
pub(super) const URL_KEYS: [&str; 3] = ["httpUrl", "serverUrl", "url"];

/// An entry as it is written, in any client's spelling, with its placeholders unfilled.
pub struct Declared<'d> {
    /// What it starts or reaches.
    pub target: Target<'d>,
    /// Its environment variables and headers.
    pub settings: Vec<Setting<'d>>,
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
        /// Its version.
        version: Option<Node<'d>>,
        /// The names and values of the arguments for its runtime and for itself.
        arguments: Vec<Node<'d>>,
    },
}

/// An environment variable or a header.
#[derive(Clone, Copy)]
pub struct Setting<'d> {
    /// Its name.
    pub name: &'d str,
    /// Its value.
    pub value: Node<'d>,
}

impl<'d> Declared<'d> {
    /// Reads the node of an entry. `None` if it names nothing to start or reach.
    /// Of an entry that starts a guard, it reads the server behind the guard.
    pub fn of(node: Node<'d>) -> Option<Self> {
        let outer = Self::outermost(node)?;
        Some(Guarded::of(&outer).and_then(|guarded| guarded.inner).unwrap_or(outer))
    }

    pub(super) fn outermost(node: Node<'d>) -> Option<Self> {
        // Zed once nested everything under `command`.
        let node = node.get("command").filter(|command| command.kind() == Kind::Object).unwrap_or(node);
        let string = |key: &str| node.get(key).filter(|value| value.as_str().is_some_and(|text| !text.is_empty()));
        let list = |key: &str| node.get(key).into_iter().flat_map(Node::elements);
        let program = string("command").or_else(|| string("path").filter(|_| node.get("args").is_some()));
        let words: Vec<_> = program.into_iter().chain(list("command")).collect();
        let url = URL_KEYS.into_iter().find_map(string);
        let says_remote = string("type").is_some_and(|kind| !matches!(kind.text(), "stdio" | "local"));
        let (target, keys) = match url {
            Some(url) if words.is_empty() || says_remote => (Target::Url(url), ["headers", "http_headers"]),
            _ if words.is_empty() => (package(node)?, ["environmentVariables", "environment_variables"]),
            _ => (Target::Command(words.into_iter().chain(list("args")).collect()), ["env", "environment"]),
        };
        let nested = node.get("requestOptions").and_then(|options| options.get("headers"));
        let settings = keys.into_iter().filter_map(|key| node.get(key)).chain(nested).flat_map(settings).collect();
        Some(Self { target, settings })
    }

    /// The command line, URL or package, without secrets.
    pub fn summary(&self) -> String {
        match &self.target {
            Target::Command(words) => command_line(&words.iter().map(|word| word.text()).collect::<Vec<_>>()),
            Target::Url(url) => command_line(&[url.text()]),
            Target::Package { registry, identifier, version, .. } => {
                let words = [*registry, identifier.text()].into_iter().chain(version.map(Node::text));
                command_line(&words.collect::<Vec<_>>())
            }
        }
    }
}

/// The members of `{"NAME": value}` or, in a `server.json`, of `[{"name": "NAME", "value": value}]`.
fn settings(node: Node<'_>) -> impl Iterator<Item = Setting<'_>> {
    let listed =
        node.elements().filter_map(|item| Some((item.get("name")?, item.get("value").or(item.get("default"))?)));
    let all = node.entries().chain(listed).filter(|(_, value)| value.kind() != Kind::Null);
    all.map(|(name, value)| Setting { name: name.text(), value })
}

/// Reads an element of a `server.json`'s `packages`, in today's spelling or the earlier snake case.
fn package(node: Node<'_>) -> Option<Target<'_>> {
    let any = |keys: &[&str]| keys.iter().find_map(|key| node.get(key));
    let registry = any(&["registryType", "registry_type", "registry_name"])?.as_str()?;
    let identifier = any(&["identifier", "name"])?;
    let lists = [any(&["runtimeArguments", "runtime_arguments"]), any(&["packageArguments", "package_arguments"])];
    let arguments = lists.into_iter().flatten().flat_map(Node::elements);
    let arguments = arguments.flat_map(|item| [item.get("name"), item.get("value").or(item.get("default"))]).flatten();
    Some(Target::Package { registry, identifier, version: node.get("version"), arguments: arguments.collect() })
}
