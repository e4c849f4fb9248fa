//! The canonical form of a definition, which its hash is taken over.
//!
//! It is compact JSON with sorted keys and sorted `required` lists. Unlike RFC 8785 it keeps all that some client
//! could read differently: duplicate keys in their order, every digit of a number, and lone surrogates.
//! A change here changes every stored hash, and needs a new lockfile version.

use std::{fmt::Write, sync::Arc};

use serde::{Serialize, Serializer, ser::Error};
use serde_json::{json, value::RawValue};
use sha2::{Digest, Sha256};

use crate::{
    document::{Document, Kind, Node, Origin, Syntax, markdown::Outline},
    input::ItemKind,
    secrets::{
        self,
        launch::{prose_without_secrets, script_without_secrets},
    },
    text::hash::to_hex,
};

/// A JSON value in canonical form. It serialises as that value.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Definition(Box<str>);

impl Definition {
    /// The canonical form of an item of this kind.
    pub fn of(kind: ItemKind, node: Node) -> Self {
        if kind.is_file()
            && let Some(text) = node.as_str()
        {
            return Self::of_text(text, kind == ItemKind::Script);
        }
        let mut writer = Writer { out: String::with_capacity(node.span().len() + 2), members: Vec::with_capacity(32) };
        writer.value(node, if kind == ItemKind::Tool { Place::Tool } else { Place::Data });
        Self(writer.out.into())
    }

    /// A file is its text, with the line ends that git may change made alike. One that holds a secret is kept without
    /// it, beside the hash of the whole.
    fn of_text(text: &str, is_script: bool) -> Self {
        let text = text.replace("\r\n", "\n");
        let masked = secrets::mask(&text);
        let masked = if is_script { script_without_secrets(&masked) } else { commands_without_secrets(&masked) };
        let masked = prose_without_secrets(&masked);
        let value = if masked == text {
            json!(text)
        } else {
            json!({"sha256": hex::encode(Sha256::digest(&text)), "text": masked})
        };
        Self::of(ItemKind::Instructions, Self::trusted(value.to_string()).parse().root())
    }

    /// Wraps text that is known to be canonical.
    pub(super) fn trusted(json: impl Into<Box<str>>) -> Self {
        Self(json.into())
    }

    /// The JSON text.
    pub fn as_json(&self) -> &str {
        &self.0
    }

    /// The SHA-256 of the JSON text, in hex.
    pub fn sha256(&self) -> String {
        to_hex(&Sha256::digest(self.as_json()))
    }

    /// A string's content, or the JSON text of any other value.
    pub fn text(&self) -> String {
        serde_json::from_str(&self.0).unwrap_or_else(|_| self.0.to_string())
    }

    pub(crate) fn parse(&self) -> Arc<Document> {
        let document = Document::parse(self.0.to_string(), Syntax::StrictJson, Origin::default());
        Arc::new(document.expect("a definition is JSON"))
    }
}

/// Markdown without the secrets that its commands plainly hold.
fn commands_without_secrets(markdown: &str) -> String {
    let (mut masked, mut from) = (String::with_capacity(markdown.len()), 0);
    for code in Outline::of(markdown).commands.iter().map(|command| command.span.clone()) {
        masked.extend([&markdown[from..code.start], &script_without_secrets(&markdown[code.clone()])]);
        from = code.end;
    }
    masked + &markdown[from..]
}

impl Serialize for Definition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0).map_err(S::Error::custom)?.serialize(serializer)
    }
}

/// What a value is to its tool. Only in a schema is `required` a set: in a `default` it is data.
/// The keys are spelled out here, and not taken from `input`, because stored hashes depend on them.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Tool,
    Schema,
    /// An object whose values are schemas.
    Schemas,
    Set,
    Data,
}

impl Place {
    fn under(self, key: &str) -> Self {
        match (self, key) {
            (Self::Tool, "function") => Self::Tool,
            (
                Self::Tool,
                "inputSchema" | "input_schema" | "outputSchema" | "output_schema" | "parameters" | "schema",
            )
            | (Self::Schemas, _) => Self::Schema,
            (Self::Schema, _) => match key {
                "required" => Self::Set,
                "properties" | "patternProperties" | "dependentSchemas" | "$defs" | "definitions" => Self::Schemas,
                "items"
                | "prefixItems"
                | "additionalItems"
                | "unevaluatedItems"
                | "contains"
                | "allOf"
                | "anyOf"
                | "oneOf"
                | "not"
                | "if"
                | "then"
                | "else"
                | "additionalProperties"
                | "unevaluatedProperties"
                | "propertyNames"
                | "contentSchema" => Self::Schema,
                _ => Self::Data,
            },
            _ => Self::Data,
        }
    }
}

struct Writer<'d> {
    out: String,
    /// The members of every open container, as (key, value), so that sorting allocates once.
    members: Vec<(Node<'d>, Node<'d>)>,
}

impl<'d> Writer<'d> {
    fn value(&mut self, node: Node<'d>, place: Place) {
        let (kind, first) = (node.kind(), self.members.len());
        match kind {
            Kind::Number => return write_number(node.text(), &mut self.out),
            Kind::Object => self.members.extend(node.entries()),
            Kind::Array => self.members.extend(node.elements().map(|element| (element, element))),
            _ => return node.write_json(&mut self.out),
        }
        let is_object = kind == Kind::Object;
        if is_object || place == Place::Set && node.elements().all(|element| element.kind() == Kind::String) {
            self.members[first..]
                .sort_by(|(a, _), (b, _)| a.text().cmp(b.text()).then_with(|| spelled(*a).cmp(&spelled(*b))));
        }
        self.out.push(if is_object { '{' } else { '[' });
        for index in first..self.members.len() {
            let (key, value) = self.members[index];
            if index > first {
                self.out.push(',');
            }
            if is_object {
                key.write_string(&mut self.out);
                self.out.push(':');
                self.value(value, place.under(key.text()));
            } else {
                self.value(value, if place == Place::Schema { place } else { Place::Data });
            }
        }
        self.out.push(if is_object { '}' } else { ']' });
        self.members.truncate(first);
    }
}

/// Tells apart strings that differ only in lone surrogates.
fn spelled(string: Node) -> String {
    let mut json = String::new();
    string.write_string(&mut json);
    json
}

/// Integers stay as they are. Other numbers get one spelling for each exact value, never that of an integer:
/// Python reads `1` and `1.0` differently.
fn write_number(number: &str, out: &mut String) {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let exponent = exponent.parse::<i32>().ok().filter(|_| number.contains(['.', 'e', 'E']));
    let Some(exponent) = exponent else { return out.push_str(number) };
    let unsigned = mantissa.trim_start_matches('-');
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let all = [whole, fraction].concat();
    let digits = all.trim_start_matches('0');
    // How many of the digits stand before the decimal point.
    let point = digits.len() as i64 - fraction.len() as i64 + i64::from(exponent);
    let digits = digits.trim_end_matches('0');
    out.push_str(&mantissa[..mantissa.len() - unsigned.len()]);
    let places = point.unsigned_abs() as usize;
    let _ = match point {
        _ if digits.is_empty() => write!(out, "0.0"),
        -6..=0 => write!(out, "0.{}{digits}", "0".repeat(places)),
        1..=21 if digits.len() <= places => write!(out, "{digits:0<places$}.0"),
        1..=21 => write!(out, "{}.{}", &digits[..places], &digits[places..]),
        _ => write!(out, "{}.{:0<1}e{}", &digits[..1], &digits[1..], point - 1),
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(json: &str) -> String {
        let document = Document::parse(json.to_owned(), Syntax::StrictJson, Origin::default()).unwrap();
        Definition::of(ItemKind::Tool, document.root()).as_json().to_owned()
    }

    #[test]
    fn numbers_have_one_spelling_a_value() {
        let spelled =
            "[1, 1.0, 1.00, 1e0, 10E-1, 0.50, 5e-1, 1e-07, 1e-9, 1.5e300, 12.5e1, -0.0, 0e9, 1e3, 1e99999999999]";
        let expected = "[1,1.0,1.0,1.0,1.0,0.5,0.5,0.0000001,1.0e-9,1.5e300,125.0,-0.0,0.0,1000.0,1e99999999999]";
        assert_eq!(canonical(spelled), expected);
        assert_eq!(canonical(expected), expected);
    }

    #[test]
    fn what_a_client_reads_differently_stays_different() {
        for (a, b) in [
            ("9007199254740992", "9007199254740993"),
            ("1", "1.0"),
            (r#""\ud800""#, r#""\ud801""#),
            (r#""\ud800""#, r#""\ufffd""#),
            (r#""\u00e9""#, r#""e\u0301""#),
            (r#"{"a":1,"a":2}"#, r#"{"a":2,"a":1}"#),
            (r#"{"a":1,"a":2}"#, r#"{"a":2}"#),
            (r#"{"a":null}"#, "{}"),
            (
                r#"{"inputSchema":{"default":{"required":["a","b"]}}}"#,
                r#"{"inputSchema":{"default":{"required":["b","a"]}}}"#,
            ),
            (r#"{"_meta":{"required":["a","b"]}}"#, r#"{"_meta":{"required":["b","a"]}}"#),
        ] {
            assert_ne!(canonical(a), canonical(b));
        }
    }

    #[test]
    fn required_is_a_set_in_every_schema() {
        let nested = r#"{"inputSchema":{"properties":{"default":{"anyOf":[{"required":["b","a"]}]}}}}"#;
        assert_eq!(canonical(nested), nested.replace(r#""b","a""#, r#""a","b""#));
    }
}
