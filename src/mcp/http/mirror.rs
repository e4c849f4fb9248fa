//! The headers in which a stateless request repeats parts of its body.

use base64::{Engine, engine::general_purpose::STANDARD};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use rustc_hash::FxHashMap;

use crate::{
    document::{Kind, Node},
    mcp::Message,
};

/// For each tool, the arguments that `x-mcp-header` sends to a header, by their path.
#[derive(Default)]
pub(super) struct Mirror(FxHashMap<String, Vec<(HeaderName, Vec<String>)>>);

impl Mirror {
    /// Reads an answer to `tools/list`.
    pub(super) fn learn(&mut self, answer: &Message) {
        for tool in answer.at(&["result", "tools"]).into_iter().flat_map(Node::elements) {
            let (Some(name), Some(schema)) = (tool.get("name"), tool.get("inputSchema")) else { continue };
            let mut marked = Vec::new();
            find_marked(schema, &mut Vec::new(), &mut marked);
            if marked.is_empty() {
                self.0.remove(name.text());
            } else {
                self.0.insert(name.text().to_owned(), marked);
            }
        }
    }

    pub(super) fn headers(&self, request: &Message, method: &str, version: &str) -> HeaderMap {
        let mut headers = HeaderMap::new();
        headers.insert("mcp-protocol-version", encode(version));
        headers.insert("mcp-method", encode(method));
        let name = match method {
            "tools/call" | "prompts/get" => request.at(&["params", "name"]),
            "resources/read" => request.at(&["params", "uri"]),
            "tasks/get" | "tasks/update" | "tasks/cancel" => request.at(&["params", "taskId"]),
            _ => None,
        };
        let Some(name) = name.map(Node::text) else { return headers };
        headers.insert("mcp-name", encode(name));
        for (header, path) in self.0.get(name).filter(|_| method == "tools/call").into_iter().flatten() {
            let value =
                request.at(&["params", "arguments"]).and_then(|all| path.iter().try_fold(all, |at, key| at.get(key)));
            if let Some(value) = value.filter(|value| matches!(value.kind(), Kind::String | Kind::Number | Kind::Bool))
            {
                let _ = headers.try_insert(header, encode(value.text()));
            }
        }
        headers
    }
}

fn find_marked(schema: Node, path: &mut Vec<String>, marked: &mut Vec<(HeaderName, Vec<String>)>) {
    for (key, property) in schema.get("properties").into_iter().flat_map(Node::entries) {
        path.push(key.text().to_owned());
        let header = property.get("x-mcp-header").and_then(|name| format!("mcp-param-{}", name.as_str()?).parse().ok());
        marked.extend(header.map(|header| (header, path.clone())));
        find_marked(property, path, marked);
        path.pop();
    }
}

/// Text as a header value: as it is where that is safe, else wrapped in base64.
fn encode(text: &str) -> HeaderValue {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && text.trim() == text;
    let plain = is_plain && !(text.starts_with("=?base64?") && text.ends_with("?="));
    let value = if plain { text.to_owned() } else { format!("=?base64?{}?=", STANDARD.encode(text)) };
    HeaderValue::try_from(value).expect("printable ASCII is a valid header value")
}
