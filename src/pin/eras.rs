//! One definition as a server of both protocol eras spells it in the other.
//!
//! Before the stateless era an output schema had to describe an object, so the official SDK wraps any other for a
//! client that uses the handshake. Capture and client may differ in era, and that must not read as a rug pull. The
//! wrapper is fixed text, so it cannot carry a word of the server's.

use super::Definition;
use crate::{
    document::{Document, Node, Origin, Syntax},
    input::ItemKind,
};

/// Whether one tool is the other in the other era's spelling.
pub(super) fn differ_by_era(one: &Definition, other: &Definition) -> bool {
    let (shorter, longer) = if one.as_json().len() < other.as_json().len() { (one, other) } else { (other, one) };
    // Most tools have no wrapper, and need not be parsed.
    longer.as_json().contains(r#""properties":{"result":"#) && wrapped(shorter).as_ref() == Some(longer)
}

/// The tool with its output schema wrapped, if that does not describe an object.
fn wrapped(tool: &Definition) -> Option<Definition> {
    let parse = |json: String| Document::parse(json, Syntax::StrictJson, Origin::default()).ok();
    let document = parse(tool.as_json().to_owned())?;
    let schema = document.root().get("outputSchema")?;
    if schema.get("type").and_then(Node::as_str) == Some("object") || schema.entries().next().is_none() {
        return None;
    }
    let (source, span) = (document.source(), schema.span());
    let mut json = source[..span.start].to_owned() + "{";
    if let Some(dialect) = schema.get("$schema").filter(|dialect| dialect.as_str().is_some()) {
        json += "\"$schema\":";
        dialect.write_json(&mut json);
        json += ",";
    }
    let inner = &source[span.clone()];
    json += &format!(r#""type":"object","required":["result"],"properties":{{"result":{inner}}}}}"#);
    Some(Definition::of(ItemKind::Tool, parse(json + &source[span.end..])?.root()))
}
