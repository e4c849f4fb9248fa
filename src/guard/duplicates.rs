//! Keys that stand twice, of which one parser keeps the first and another the last.

use std::borrow::Cow;

use crate::document::{Kind, Node};

pub(super) fn has_duplicate_key(node: Node) -> bool {
    match node.kind() {
        Kind::Array => node.elements().any(has_duplicate_key),
        Kind::Object => {
            has_repeat(node.entries().map(|(key, _)| key.text().into()))
                || node.entries().any(|(_, value)| has_duplicate_key(value))
        }
        _ => false,
    }
}

pub(super) fn has_repeat<'k>(keys: impl Iterator<Item = Cow<'k, str>>) -> bool {
    let mut keys = keys.peekable();
    let Some(first) = keys.next().filter(|_| keys.peek().is_some()) else { return false };
    let mut all = Vec::with_capacity(8);
    all.extend(keys.chain([first]));
    all.sort_unstable();
    all.windows(2).any(|pair| pair[0] == pair[1])
}
