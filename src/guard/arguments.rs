//! A call's arguments: the values at a path, and the secrets among them.

use std::borrow::Cow;

use crate::{
    document::{Kind, Node, NodeId},
    secrets::{self, Pattern, is_secret_name},
};

/// A key as a parser that ignores case compares it. Go's takes `ſ` for `s`, and the Kelvin sign for `k`.
pub(super) fn fold_case(key: &str) -> Cow<'_, str> {
    match key.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        true => Cow::Borrowed(key),
        false => Cow::Owned(key.to_uppercase().to_lowercase()),
    }
}

/// The values at a path.
#[derive(Default)]
pub(super) struct Selection<'d> {
    pub values: Vec<Node<'d>>,
    /// The path leads into a string that looks like JSON. Servers on the official Python SDK would parse that.
    pub is_in_doubt: bool,
}

impl<'d> Selection<'d> {
    /// Adds the values at `path`, which is folded, and has dots between its steps. `*` is any key, a number may be an
    /// index, and a list stands for its elements.
    pub(super) fn add(&mut self, node: Node<'d>, path: &str) {
        let after = |step: &str| {
            path.strip_prefix(step).and_then(|rest| rest.strip_prefix('.').or(rest.is_empty().then_some("")))
        };
        match node.kind() {
            Kind::Array => {
                let index = path.split('.').next().filter(|step| step.parse::<usize>().is_ok());
                for (position, element) in node.elements().enumerate() {
                    match index {
                        Some(_) => after(&position.to_string()).into_iter().for_each(|rest| self.add(element, rest)),
                        None => self.add(element, after("*").unwrap_or(path)),
                    }
                }
            }
            Kind::Null => {}
            _ if path.is_empty() => self.values.push(node),
            Kind::String => {
                self.is_in_doubt |= matches!(node.text().trim().as_bytes(), [b'{', .., b'}'] | [b'[', .., b']']);
            }
            _ => {
                for (key, value) in node.entries() {
                    if let Some(rest) = after("*").or_else(|| after(&fold_case(key.text()))) {
                        self.add(value, rest);
                    }
                }
            }
        }
    }
}

/// Secret material in a call.
#[derive(Debug)]
pub struct Secret {
    /// The keys that lead to it, with dots between them.
    pub path: String,
    /// What it is.
    pub pattern: &'static Pattern,
}

/// The first secret in any key or value, at any depth, but for the values in `excused`, which is sorted.
pub(super) fn find_secret(node: Node, excused: &[NodeId]) -> Option<Secret> {
    let here = |pattern| Secret { path: String::new(), pattern };
    let under = |step: &str, Secret { path, pattern }| Secret {
        path: if path.is_empty() { step.to_owned() } else { format!("{step}.{path}") },
        pattern,
    };
    match node.kind() {
        _ if excused.binary_search(&node.id()).is_ok() => None,
        Kind::String => secrets::find(node.text()).map(here),
        Kind::Array => node
            .elements()
            .enumerate()
            .find_map(|(index, element)| Some(under(&index.to_string(), find_secret(element, excused)?))),
        _ => node.entries().find_map(|(key, value)| {
            // A credential file may come parsed, and then its names are keys.
            let as_setting = || {
                let is_candidate = (8..=1024).contains(&value.text().len()) && is_secret_name(key.text());
                let is_checked = is_candidate && excused.binary_search(&value.id()).is_err();
                is_checked.then(|| secrets::find(&format!("{}={}", key.text(), value.text()))).flatten().map(here)
            };
            let in_value = || Some(under(key.text(), find_secret(value, excused).or_else(as_setting)?));
            secrets::find(key.text()).map(here).or_else(in_value)
        }),
    }
}
