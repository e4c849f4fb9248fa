//! Keys as different SDKs spell them: `inputSchema`, `input_schema`, `InputSchema`.

use crate::document::{Kind, Node};

/// Whether `key` is some spelling of `plain`, which is lower case and has no separators.
#[inline(always)]
pub fn spells(key: impl AsRef<[u8]>, plain: &str) -> bool {
    let (key, plain) = (key.as_ref(), plain.as_bytes());
    let starts_alike = |&first| first == b'_' || Some(&(first | 0x20)) == plain.first();
    key.len() >= plain.len() && key.first().is_some_and(starts_alike) && (key == plain || respells(key, plain))
}

fn respells(key: &[u8], plain: &[u8]) -> bool {
    let letters = key.iter().filter(|byte| !matches!(byte, b'_' | b'-' | b' '));
    letters.map(u8::to_ascii_lowercase).eq(plain.iter().copied())
}

/// Whether `key` spells any of `plain`.
#[inline(always)]
pub fn spells_any(key: impl AsRef<[u8]>, plain: &[&str]) -> bool {
    plain.iter().any(|plain| spells(&key, plain))
}

/// Every value of `object` whose key spells any of `plain`.
pub fn values<'d>(object: Node<'d>, plain: &[&str]) -> impl Iterator<Item = Node<'d>> {
    object.entries().filter(|(key, _)| spells_any(key.bytes(), plain)).map(|(_, value)| value)
}

/// The string under the first of `plain` that has one. Of duplicates it is the last, as most clients read it,
/// and the exact spelling wins over another.
#[inline(always)]
pub fn string<'d>(object: Node<'d>, plain: &[&str]) -> Option<Node<'d>> {
    let (mut best, mut best_rank) = (None, usize::MAX);
    for (key, value) in object.entries().filter(|(_, value)| value.kind() == Kind::String) {
        let key = key.bytes();
        for (position, plain) in plain.iter().enumerate() {
            if spells(key, plain)
                && let rank = 2 * position + usize::from(key != plain.as_bytes())
                && rank <= best_rank
            {
                (best, best_rank) = (Some(value), rank);
            }
        }
    }
    best
}
