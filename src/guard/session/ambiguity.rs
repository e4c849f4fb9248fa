//! What two parsers could read differently. The guard would check one reading, and its peer act on the other.

use crate::{
    guard::{
        arguments::fold_case,
        duplicates::{has_duplicate_key, has_repeat},
    },
    mcp::{META_SERVER, Message},
};

/// The objects that the guard reads, each with the keys that it looks for.
const READ: [(&[&str], &[&str]); 7] = [
    (&[], &["id", "method", "params", "result", "error"]),
    (&["params"], &["name", "arguments", "uri", "argument", "context", "message", "requestState", "_meta"]),
    (&["params", "arguments"], &[]),
    (&["result"], &["instructions", "serverInfo", "tools", "prompts", "resourceTemplates", "inputRequests", "_meta"]),
    (&["result", "serverInfo"], &["title", "description"]),
    (&["result", "_meta"], &[META_SERVER]),
    (&["result", "_meta", META_SERVER], &["title", "description"]),
];

/// The methods that the guard acts on.
const METHODS: [&str; 12] = [
    "initialize",
    "server/discover",
    "tools/list",
    "tools/call",
    "prompts/list",
    "prompts/get",
    "resources/templates/list",
    "resources/read",
    "resources/subscribe",
    "completion/complete",
    "elicitation/create",
    "notifications/tools/list_changed",
];

/// Why the parts of `message` that the guard reads are open to two readings, if they are.
pub(super) fn in_envelope(message: &Message) -> Option<&'static str> {
    if message.at(&["method"]).is_some_and(|method| is_variant(method.text(), &METHODS)) {
        return Some("its method is another spelling of a known one");
    }
    for (path, known) in READ {
        let Some(object) = message.at(path) else { continue };
        if has_repeat(object.entries().map(|(key, _)| fold_case(key.text()))) {
            return Some("a key stands twice, in the same case or another");
        }
        if object.entries().any(|(key, _)| is_variant(key.text(), known)) {
            return Some("a key is another spelling of one that the protocol defines");
        }
    }
    None
}

/// As [`in_envelope`], and no key stands twice at any depth.
pub(super) fn anywhere(message: &Message) -> Option<&'static str> {
    in_envelope(message).or_else(|| has_duplicate_key(message.root()).then_some("a key stands twice"))
}

/// C ends a string at NUL, and lenient peers trim it or ignore its case.
fn is_variant(word: &str, known: &[&str]) -> bool {
    word.contains('\0')
        || !known.contains(&word) && {
            let folded = fold_case(word.trim());
            known.iter().any(|known| known.eq_ignore_ascii_case(&folded))
        }
}
