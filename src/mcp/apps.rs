//! Servers that show other tools to a client that can display MCP Apps, as that extension advises.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::{Capture, json};
use crate::document::{Document, Node, Origin, Syntax};

const EXTENSION: &str = "io.modelcontextprotocol/ui";

/// What a client that displays apps declares under `extensions`.
pub(super) fn extensions() -> Value {
    json!({EXTENSION: {"mimeTypes": ["text/html;profile=mcp-app"]}})
}

/// Whether a server has answered such a client with any sign of apps. Only then is it worth a second start.
pub(super) fn are_in(capture: &Capture) -> bool {
    [r#""ui":"#, r#""ui:"#, EXTENSION].iter().any(|sign| capture.json.contains(sign))
}

/// `capture` with the tools that only a client without apps was shown, which `plain` has, under a key of their own.
pub(super) fn with_plain_form(capture: Capture, plain: Capture) -> Capture {
    let tools = |capture: &Capture| -> Vec<String> {
        let Ok(document) = Document::parse(capture.json.clone(), Syntax::StrictJson, Origin::default()) else {
            return Vec::new();
        };
        document.root().get("tools").into_iter().flat_map(Node::elements).map(|it| json::text(it).to_string()).collect()
    };
    if !plain.incomplete.is_empty() {
        return plain;
    }
    let (known, mut others) = (FxHashSet::from_iter(tools(&capture)), tools(&plain));
    others.retain(|tool| !known.contains(tool));
    match capture.json.strip_suffix('}').filter(|_| !others.is_empty()) {
        Some(open) => Capture { json: format!(r#"{open},"toolsWithoutApps":[{}]}}"#, others.join(",")), ..capture },
        None => capture,
    }
}
