//! How a call's arguments and a definition's values are written for a person and for the log.

use std::borrow::Cow;

use serde_json::json;

use crate::{
    document::{Kind, Node, NodeId},
    secrets::{self, MASK, is_secret_name},
};

/// Bytes of one string, and of all arguments, that the log keeps.
const LOGGED_STRING: usize = 256;
const LOGGED: usize = 2048;
/// A longer number may be a PIN or a one-time code.
const LOGGED_DIGITS: usize = 3;

/// A value as JSON for a person who must judge it: all of it but the `hidden` values, which are sorted, and secret
/// material of a known form.
pub(super) fn for_review(value: Node, hidden: &[NodeId]) -> String {
    let mut out = String::with_capacity(128);
    write_for_review(value, hidden, &mut out);
    out
}

fn write_for_review(node: Node, hidden: &[NodeId], out: &mut String) {
    match node.kind() {
        _ if hidden.binary_search(&node.id()).is_ok() => out.extend(["\"", MASK, "\""]),
        Kind::String => match secrets::mask(node.text()) {
            Cow::Borrowed(_) => node.write_string(out),
            Cow::Owned(masked) => out.push_str(&json!(masked).to_string()),
        },
        Kind::Array | Kind::Object => write_inside(node, usize::MAX, out, |key, value, out| {
            if let Some(key) = key {
                write_for_review(key, hidden, out);
                out.push(':');
            }
            write_for_review(value, hidden, out);
        }),
        _ => node.write_json(out),
    }
}

/// Writes a call's arguments for the log. A password can be any word, so the log has the arguments' names and shapes,
/// and a value only if it is known to be harmless or the policy asks for it.
pub(super) struct ForLog<'a> {
    /// The approved definition of the tool, as JSON. What it spells out, such as a choice, is no secret.
    pub definition: &'a str,
    /// The values that `allow_secrets` covers, sorted.
    pub hidden: &'a [NodeId],
    /// The values that `log_values` covers, sorted.
    pub wanted: &'a [NodeId],
}

#[cfg_attr(not(feature = "live"), expect(dead_code, reason = "only the relay logs calls"))]
impl ForLog<'_> {
    pub(super) fn json(&self, arguments: Node) -> String {
        let mut out = String::with_capacity(128);
        self.write(arguments, true, false, &mut out);
        out
    }

    fn write(&self, node: Node, is_top: bool, is_wanted: bool, out: &mut String) {
        let is_wanted = is_wanted || self.wanted.binary_search(&node.id()).is_ok();
        let text = node.text();
        match node.kind() {
            _ if self.hidden.binary_search(&node.id()).is_ok() => out.extend(["\"", MASK, "\""]),
            Kind::Array | Kind::Object => write_inside(node, LOGGED, out, |key, value, out| {
                if let Some(key) = key {
                    // Deeper keys may be data, as in a map from passwords to users.
                    let is_name = is_top && secrets::launch::is_variable(&key.text().replace('-', "_"));
                    self.write_string(key, is_wanted || is_name, out);
                    out.push(':');
                }
                match key.is_some_and(|key| is_secret_name(key.text())) {
                    true => out.extend(["\"", MASK, "\""]),
                    false => self.write(value, false, is_wanted, out),
                }
            }),
            Kind::String => self.write_string(node, is_wanted, out),
            Kind::Number if text.len() > if is_wanted { LOGGED_STRING } else { LOGGED_DIGITS } => {
                out.extend(["\"", MASK, "\""]);
            }
            _ => node.write_json(out),
        }
    }

    fn write_string(&self, node: Node, is_wanted: bool, out: &mut String) {
        let text = node.text();
        let shown: Cow<str> = if !is_wanted && text.len() > LOGGED_STRING {
            format!("{MASK} ({} bytes)", text.len()).into()
        } else if is_wanted && let Some(pattern) = secrets::find(text) {
            // A value with one secret may hold more that no pattern knows.
            format!("[masked: {}]", pattern.summary).into()
        } else if text.len() > LOGGED_STRING {
            format!("{}… ({} bytes)", &text[..text.floor_char_boundary(LOGGED_STRING)], text.len()).into()
        } else if is_wanted || self.is_in_definition(text) {
            return node.write_string(out);
        } else if text.len() > LOGGED_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit()) {
            MASK.into()
        } else {
            // A token can be dressed as something harmless, such as the name of a file.
            Some(secrets::launch::shown_value(text)).filter(|it| secrets::find(it).is_none()).unwrap_or(MASK.into())
        };
        out.push_str(&json!(shown).to_string());
    }

    fn is_in_definition(&self, text: &str) -> bool {
        let is_quoted =
            |(at, _)| self.definition[..at].ends_with('"') && self.definition[at + text.len()..].starts_with('"');
        text.is_empty() || self.definition.match_indices(text).any(is_quoted)
    }
}

/// Writes the brackets and commas of an array or object, and stops once `out` is longer than `most`.
fn write_inside<'d>(
    node: Node<'d>,
    most: usize,
    out: &mut String,
    mut write: impl FnMut(Option<Node<'d>>, Node<'d>, &mut String),
) {
    let (open, more, close) =
        if node.kind() == Kind::Array { ('[', "\"…\"", ']') } else { ('{', "\"…\":\"…\"", '}') };
    let members =
        node.elements().map(|value| (None, value)).chain(node.entries().map(|(key, value)| (Some(key), value)));
    out.push(open);
    for (position, (key, value)) in members.enumerate() {
        out.push_str(if position > 0 { "," } else { "" });
        if out.len() > most {
            out.push_str(more);
            break;
        }
        write(key, value, out);
    }
    out.push(close);
}
