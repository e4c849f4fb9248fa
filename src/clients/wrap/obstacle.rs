//! Entries that are left as they are.

use crate::{
    clients::{Declared, Entry, Target, plugins},
    document::{Kind, Node},
};

/// Why an entry cannot go behind the guard, if it cannot.
pub fn obstacle(entry: &Entry) -> Option<&'static str> {
    let is_installed = |file: &std::path::Path| {
        plugins::installed(file).is_some() || file.ancestors().any(|folder| folder.ends_with(".gemini/extensions"))
    };
    match Declared::of(entry.node())?.target {
        Target::Provided => Some("only its client can start it"),
        _ if !entry.enabled => Some("it is disabled"),
        _ if entry.file().is_some_and(|file| is_installed(&file)) => {
            Some("the next update of its plugin would undo the edit")
        }
        Target::Url(url) => of_remote(entry.body(), url.text()),
        _ => None,
    }
}

fn of_remote(node: Node, url: &str) -> Option<&'static str> {
    let has = |key| node.get(key).is_some_and(|value| value.kind() != Kind::Null && value.as_bool() != Some(false));
    let is_filled = |key| node.get(key).is_some_and(|value| value.entries().next().is_some());
    let scheme = url.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    let request_options = || node.get("requestOptions").into_iter().flat_map(Node::entries);
    let is_oauth = |auth: Node| auth.text().starts_with("oauth") || auth.get("CLIENT_ID").is_some();
    if node.get("authProviderType").is_some_and(|kind| !kind.is("dynamic_discovery"))
        || has("auth") && !node.get("auth").is_some_and(is_oauth)
    {
        Some("its client signs in by a method of its own")
    } else if has("headersHelper") {
        Some("its client gets headers from a helper command")
    } else if node.get("type").is_some_and(|kind| kind.is("ws")) || scheme.is_some_and(|it| !it.starts_with("http")) {
        Some("it is reached by WebSocket or a local socket")
    } else if request_options().any(|(key, _)| !key.is("headers")) {
        Some("it has requestOptions that the guard lacks")
    } else if has("command") || has("args") || has("headers") && is_filled("env") {
        Some("it mixes the keys of a URL with those of a command")
    } else {
        None
    }
}
