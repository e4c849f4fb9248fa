//! Arguments for a tool, made from its schema.

use std::path::PathBuf;

use serde_json::{Map, Value, json};

/// A schema may refer to itself, and may be made to explode.
const DEPTH: usize = 6;
const VALUES: usize = 2000;

/// Texts for parameters that have one of these words in their name or format.
const TEXTS: [(&str, &str); 10] = [
    ("url uri link href endpoint", "http://example.com/"),
    ("email mail", "someone@example.com"),
    ("timezone zone tz", "UTC"),
    ("timestamp datetime", "2026-01-02T12:00:00Z"),
    ("date day", "2026-01-02"),
    ("time", "12:00"),
    ("uuid", "00000000-0000-4000-8000-000000000000"),
    ("host hostname domain", "example.com"),
    ("command cmd", "echo sample"),
    ("revision rev ref commit target", "HEAD"),
];

/// The paths that arguments name.
pub(super) struct Paths {
    /// For a parameter that only says "path".
    pub any: PathBuf,
    pub file: PathBuf,
    pub folder: PathBuf,
    /// One that does not exist yet.
    pub new: PathBuf,
}

/// Arguments for every parameter, or for the required ones alone.
pub(super) fn make(schema: &Value, paths: &Paths, only_required: bool) -> Value {
    Value::Object(Maker { root: schema, paths, only_required, values_left: VALUES }.object(schema, 0))
}

struct Maker<'a> {
    root: &'a Value,
    paths: &'a Paths,
    only_required: bool,
    values_left: usize,
}

impl Maker<'_> {
    fn object(&mut self, schema: &Value, depth: usize) -> Map<String, Value> {
        let takes_all = !self.only_required && depth == 0;
        let is_required = |name: &str| schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
        let properties = schema["properties"].as_object().into_iter().flatten();
        let wanted = properties.filter(|(name, _)| takes_all || is_required(name));
        wanted.map(|(name, schema)| (name.clone(), self.value(name, schema, depth + 1))).collect()
    }

    fn value(&mut self, name: &str, schema: &Value, depth: usize) -> Value {
        if depth > DEPTH || self.values_left == 0 {
            return Value::Null;
        }
        self.values_left -= 1;
        let target = schema["$ref"].as_str().and_then(|to| self.root.pointer(to.strip_prefix('#')?));
        let choices = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
        if let Some(inner) = target.into_iter().chain(choices).find(|choice| choice["type"] != "null") {
            return self.value(name, inner, depth + 1);
        }
        if let Some(given) = [&schema["const"], &schema["enum"][0]].into_iter().find(|given| !given.is_null()) {
            return given.clone();
        }
        let kinds = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
        match kinds.iter().filter_map(Value::as_str).find(|&kind| kind != "null") {
            Some("object") => Value::Object(self.object(schema, depth)),
            Some("array") => {
                let length = schema["minItems"].as_u64().unwrap_or(1).clamp(1, 10);
                (0..length).map(|_| self.value(name, &schema["items"], depth + 1)).collect()
            }
            Some("integer" | "number") => number(schema),
            Some("boolean") => json!(schema["default"].as_bool().unwrap_or(false)),
            _ => json!(self.text(name, schema)),
        }
    }

    fn text(&self, name: &str, schema: &Value) -> String {
        let words = words(&format!("{name} {}", schema["format"].as_str().unwrap_or_default().replace('-', "")));
        let has = |list: &str| words.iter().any(|word| list.split(' ').any(|it| it == word.trim_end_matches('s')));
        // A tool that says where it saves is given a new file, so that it is not accused of changing an old one.
        let purpose = self::words(schema["description"].as_str().unwrap_or_default());
        let saves = has("output new") || purpose.iter().any(|word| word.starts_with("save"));
        let path = match () {
            _ if has("destination dest") || saves && has("path file filename") => Some(&self.paths.new),
            _ if has("dir directory folder cwd") => Some(&self.paths.folder),
            _ if has("file filename filepath") => Some(&self.paths.file),
            _ => (has("path") || words == ["source"]).then_some(&self.paths.any),
        };
        let given = [&schema["default"], &schema["examples"][0]].into_iter().find_map(Value::as_str);
        let known = TEXTS.iter().find(|(list, _)| has(list)).map(|&(_, text)| text);
        let text = path.and_then(|path| path.to_str()).or(given.filter(|text| !text.is_empty())).or(known);
        let length = schema["minLength"].as_u64().unwrap_or(0).min(1000) as usize;
        format!("{:x<length$}", text.unwrap_or("sample"))
    }
}

/// The number nearest to 1 that the schema allows.
fn number(schema: &Value) -> Value {
    let bound = |key: &str| schema[key].as_f64();
    let least = bound("minimum").or(bound("exclusiveMinimum").map(|it| it.floor() + 1.0)).unwrap_or(1.0);
    let number = least.max(1.0).min(bound("maximum").unwrap_or(f64::MAX));
    if number.fract() == 0.0 { json!(number as i64) } else { json!(number) }
}

/// The words of a name in `snake_case` or `camelCase`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn made(schema: Value, only_required: bool) -> Value {
        let [any, file, folder, new] = ["/any", "/file", "/folder", "/new"].map(PathBuf::from);
        make(&schema, &Paths { any, file, folder, new }, only_required)
    }

    #[test]
    fn arguments_follow_the_schema_and_the_names() {
        let schema = json!({
            "properties": {
                "paths": {"type": "array", "items": {"type": "string"}},
                "outputFile": {"type": "string"},
                "page": {"anyOf": [{"type": "null"}, {"type": "string", "format": "uri"}]},
                "size": {"type": "integer", "minimum": 5},
                "mode": {"$ref": "#/$defs/mode"},
            },
            "required": ["mode"],
            "$defs": {"mode": {"enum": ["fast", "slow"]}},
        });
        let all =
            json!({"paths": ["/any"], "outputFile": "/new", "page": "http://example.com/", "size": 5, "mode": "fast"});
        assert_eq!(made(schema.clone(), false), all);
        assert_eq!(made(schema, true), json!({"mode": "fast"}));
    }

    #[test]
    fn a_schema_that_holds_itself_gives_arguments_of_a_bounded_size() {
        let list = json!({"type": "array", "minItems": 1000, "items": {"$ref": "#/properties/a"}});
        assert!(made(json!({"properties": {"a": list}}), false).to_string().len() < 100_000);
    }
}
