//! Writes JSON from parsed parts, which keeps what `serde_json::Value` would lose: key order, duplicates, numbers.

use std::fmt::Write;

use crate::document::Node;

/// A value as compact JSON.
pub(crate) fn text(node: Node) -> String {
    let mut out = String::new();
    node.write_json(&mut out);
    out
}

/// `object` with each key of `changes` set to the given JSON, or removed for `None`.
pub(crate) fn edit(object: Node, changes: &[(&str, Option<&str>)]) -> String {
    let mut out = String::from("{");
    for (key, value) in object.entries() {
        let change = changes.iter().find(|change| change.0 == key.text()).map(|change| change.1);
        if change != Some(None) {
            key.write_string(&mut out);
            out.push(':');
            match change.flatten() {
                Some(json) => out.push_str(json),
                None => value.write_json(&mut out),
            }
            out.push(',');
        }
    }
    for (key, json) in changes {
        if let (Some(json), None) = (json, object.get(key)) {
            let _ = write!(out, "\"{key}\":{json},");
        }
    }
    out.truncate(out.trim_end_matches(',').len());
    out + "}"
}

/// `object` with `changes` made to the object under `keys`, if there is one.
pub(crate) fn edit_at(object: Node, keys: &[&str], changes: &[(&str, Option<&str>)]) -> String {
    match keys.split_first() {
        None => edit(object, changes),
        Some((key, rest)) => match object.get(key) {
            Some(inner) => edit(object, &[(key, Some(&edit_at(inner, rest, changes)))]),
            None => text(object),
        },
    }
}
