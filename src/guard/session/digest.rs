//! Tells a request that is made again from every other.

use sha2::{Digest, Sha256};

use crate::document::{Kind, Node};

/// Equal for the same `names` and `values`, in whatever order a model writes the keys of an object the second time.
pub(super) fn digest<'d>(names: &[&str], values: impl IntoIterator<Item = Node<'d>>) -> String {
    let mut hasher = Sha256::new();
    names.iter().for_each(|name| add_framed(b'"', name.as_bytes(), &mut hasher));
    values.into_iter().for_each(|value| add(value, &mut hasher));
    hex::encode(hasher.finalize())
}

fn add(node: Node, hasher: &mut Sha256) {
    let mut entries: Vec<_> = node.entries().collect();
    entries.sort_by_key(|(key, _)| key.text());
    // Half a surrogate pair reads as U+FFFD, and only its JSON tells it from that.
    match node.kind() == Kind::String && node.text().contains('\u{fffd}') {
        true => add_framed(b'?', crate::mcp::json::text(node).as_bytes(), hasher),
        false => add_framed(node.kind() as u8, node.bytes(), hasher),
    }
    entries.into_iter().flat_map(<[Node; 2]>::from).chain(node.elements()).for_each(|part| add(part, hasher));
    hasher.update("\n");
}

fn add_framed(sort: u8, bytes: &[u8], hasher: &mut Sha256) {
    hasher.update([sort]);
    hasher.update((bytes.len() as u64).to_le_bytes());
    hasher.update(bytes);
}
