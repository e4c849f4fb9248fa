//! The keywords of MCP and JSON Schema. They are most strings of a definition, and say nothing.
//!
//! Each short keyword has a slot of its own in a table, so one comparison tells. A `match` makes a scan 2% slower.

use crate::{document::Node, text::short::Short};

#[rustfmt::skip]
const SHORT: &[&str] = &[
    "", "type", "string", "description", "object", "properties", "required", "name", "title", "items", "integer",
    "number", "boolean", "array", "null", "default", "enum", "const", "examples", "format", "anyOf", "oneOf", "allOf",
    "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern", "$ref", "$defs", "$schema",
    "inputSchema", "outputSchema", "annotations", "readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint",
    "_meta",
];
const LONG: &[&str] = &[
    "additionalProperties",
    "http://json-schema.org/draft-07/schema#",
    "https://json-schema.org/draft/2020-12/schema",
];

/// The first factor that gives each short keyword a slot of its own, and those slots. The free ones hold "".
static TABLE: (u64, [Short; 256]) = {
    let mut factor: u64 = 0x9e37_79b9_7f4a_7c15;
    'factors: loop {
        factor = factor.wrapping_mul(0x2545_f491_4f6c_dd1d);
        let (mut slots, mut is_taken, mut rest) = ([Short(0); 256], [false; 256], SHORT);
        while let [keyword, others @ ..] = rest {
            let keyword = Short::new(keyword.as_bytes(), keyword.len()).expect("this one belongs in LONG");
            let slot = slot(keyword, factor);
            if is_taken[slot] {
                continue 'factors;
            }
            (slots[slot], is_taken[slot], rest) = (keyword, true, others);
        }
        break (factor, slots);
    }
};

#[inline(always)]
const fn slot(text: Short, factor: u64) -> usize {
    ((text.0 as u64).wrapping_mul(factor) >> 56) as usize
}

#[inline(always)]
pub(super) fn is_keyword(string: Node) -> bool {
    match string.short() {
        Some(text) => TABLE.1[slot(text, TABLE.0)] == text,
        None => LONG.iter().any(|keyword| string.is(keyword)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{Document, Origin, Syntax};

    fn is_listed(text: &str, after: &str) -> bool {
        let json = format!("{}{after}", serde_json::json!(text));
        is_keyword(Document::parse(json, Syntax::Json, Origin::default()).unwrap().root())
    }

    #[test]
    fn only_the_very_keywords_are_passed_over() {
        for after in ["", " \"a string that follows in the source\""] {
            for keyword in SHORT.iter().chain(LONG) {
                assert!(is_listed(keyword, after), "{keyword}");
                for other in [format!("{keyword}\0"), format!("{keyword}x"), format!("x{keyword}")] {
                    assert!(!is_listed(&other, after), "{other}");
                }
            }
        }
    }
}
