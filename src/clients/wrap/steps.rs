//! The smallest edits that give an entry of a TOML or YAML config new members.

use serde_json::Value;

use super::members::Members;
use crate::document::Node;

/// One turn on the way from the root of a file to an entry.
pub(super) enum Turn {
    Key(String),
    Index(usize),
}

/// One edit of an entry's member.
#[derive(Clone, Copy)]
pub(super) enum Step<'v> {
    /// Gives it a value, whether it had one or not.
    Set(&'v Value),
    /// Puts elements at the start of its list.
    Prepend(&'v [Value]),
    /// Takes that many from the start of its list.
    DropFirst(usize),
    Remove,
}

/// The way from `from` to a node inside it.
pub(super) fn path(from: Node, to: Node) -> Option<Vec<Turn>> {
    let (mut path, mut node) = (Vec::new(), from);
    while node.id() != to.id() {
        let members = node.entries().map(|(key, value)| (Turn::Key(key.text().to_owned()), value));
        let elements = node.elements().enumerate().map(|(index, element)| (Turn::Index(index), element));
        // Ids rise in document order.
        let (turn, inner) = members.chain(elements).take_while(|(_, inner)| inner.id() <= to.id()).last()?;
        path.push(turn);
        node = inner;
    }
    Some(path)
}

/// The steps from `old` to `new`, each with its key. Removals come last, so that the entry is never empty.
pub(super) fn between<'v>(old: &'v Members, new: &'v Members) -> Vec<(&'v str, Step<'v>)> {
    let step = |old: Option<&Value>, new: &'v Value| match (old, new) {
        (Some(Value::Array(old)), Value::Array(new)) if !old.is_empty() && new.ends_with(old) => {
            Step::Prepend(&new[..new.len() - old.len()])
        }
        (Some(Value::Array(old)), Value::Array(new)) if !new.is_empty() && old.ends_with(new) => {
            Step::DropFirst(old.len() - new.len())
        }
        _ => Step::Set(new),
    };
    let changed = new.iter().filter(|(key, value)| old.get(*key) != Some(value));
    let mut steps: Vec<_> = changed.map(|(key, value)| (key.as_str(), step(old.get(key), value))).collect();
    steps.sort_by_key(|(key, _)| !matches!(*key, "command" | "cmd"));
    steps.extend(old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.as_str(), Step::Remove)));
    steps
}
