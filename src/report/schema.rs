//! A JSON Schema as a person reads it: a line for each parameter. Only what every schema says is left out.

use crate::{
    document::{Kind, Node},
    pin::Definition,
};

const DIALECTS: [&str; 2] = ["http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft/2020-12/schema"];

/// The lines of `value`, if it is a schema, its parameters or one of them. The text is raw.
pub(super) fn outline(pointer: &str, value: &Definition) -> Option<Vec<String>> {
    if !value.as_json().starts_with("{\"") {
        return None;
    }
    let document = value.parse();
    let (root, mut steps) = (document.root(), pointer.rsplit('/'));
    match (steps.next(), steps.next()) {
        (_, Some("properties")) => Some(vec![parameter(root)]),
        (Some("properties"), _) => Some(parameters(root).collect()),
        _ => whole(root),
    }
}

fn whole(schema: Node) -> Option<Vec<String>> {
    schema.get("properties")?;
    let (mut lines, mut rest) = (Vec::new(), Vec::new());
    for (key, value) in schema.entries() {
        match key.text() {
            "properties" if value.kind() == Kind::Object => lines.extend(parameters(value)),
            "type" if value.is("object") => {}
            "$schema" if DIALECTS.iter().any(|dialect| value.is(dialect)) => {}
            _ => rest.push(keyword(key, value)),
        }
    }
    lines.extend((!rest.is_empty()).then(|| format!("({})", rest.join(", "))));
    (!lines.is_empty()).then_some(lines)
}

fn parameters(properties: Node) -> impl Iterator<Item = String> {
    properties.entries().map(|(name, schema)| format!("{}: {}", name.text(), parameter(schema)))
}

/// `(string, maxLength: 80) The file to read.`
fn parameter(schema: Node) -> String {
    if schema.kind() != Kind::Object {
        return json(schema);
    }
    let (mut keywords, mut description) = (Vec::new(), String::new());
    for (key, value) in schema.entries() {
        match (key.text(), value.as_str()) {
            ("description", Some(text)) => description += &format!(" {text}"),
            ("type", Some(name)) => keywords.push(name.to_owned()),
            _ => keywords.push(keyword(key, value)),
        }
    }
    // In canonical order, the type is the last keyword or nearly so.
    keywords.reverse();
    format!("({}){description}", keywords.join(", "))
}

fn keyword(key: Node, value: Node) -> String {
    format!("{}: {}", key.text(), json(value))
}

fn json(value: Node) -> String {
    let mut json = String::new();
    value.write_json(&mut json);
    json
}
