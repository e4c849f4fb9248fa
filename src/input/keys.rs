//! Keys as different SDKs spell them: `inputSchema`, `input_schema`, `InputSchema`.

use crate::document::Node;

/// Whether `key` is some spelling of `plain`, which is lower case and has no separators.
#[inline]
pub fn spells(key: &str, plain: &str) -> bool {
    let letters = key.bytes().filter(|byte| !matches!(byte, b'_' | b'-' | b' '));
    let starts_alike =
        key.bytes().next().is_some_and(|first| first == b'_' || Some(first | 0x20) == plain.bytes().next());
    starts_alike
        && key.len() >= plain.len()
        && (key == plain || letters.map(|byte| byte.to_ascii_lowercase()).eq(plain.bytes()))
}

/// Whether `key` spells any of `plain`.
#[inline]
pub fn spells_any(key: &str, plain: &[&str]) -> bool {
    plain.iter().any(|plain| spells(key, plain))
}

/// Every value of `object` whose key spells any of `plain`.
pub fn values<'d>(object: Node<'d>, plain: &[&str]) -> impl Iterator<Item = Node<'d>> {
    object.entries().filter(|(key, _)| spells_any(key.text(), plain)).map(|(_, value)| value)
}

/// The string under the first of `plain` that has one. Of duplicates it is the last, as most clients read it,
/// and the exact spelling wins over another.
pub fn string<'d>(object: Node<'d>, plain: &[&str]) -> Option<Node<'d>> {
    plain.iter().find_map(|plain| {
        let found = object.entries().filter(|(key, value)| spells(key.text(), plain) && value.as_str().is_some());
        found.max_by_key(|(key, _)| key.text() == *plain).map(|(_, value)| value)
    })
}
