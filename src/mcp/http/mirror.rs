//! The headers in which a stateless request repeats parts of its body.

use base64::{Engine, engine::general_purpose::STANDARD};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    document::{Kind, Node},
    mcp::{Message, json},
};

const MARK: &str = "x-mcp-header";

/// The arguments that `x-mcp-header` sends to a header, by their path.
type Marked = Vec<(HeaderName, Vec<String>)>;

/// What each tool marks.
#[derive(Default)]
pub(super) struct Mirror(FxHashMap<String, Marked>);

impl Mirror {
    /// Reads an answer to `tools/list`. If some tools' marks break the rules, gives the answer without those tools.
    pub(super) fn learn(&mut self, answer: &Message) -> Option<Message> {
        let (tools, mut usable) = (answer.at(&["result", "tools"])?, Vec::new());
        for tool in tools.elements() {
            let (name, marked) = (tool.get("name").map_or("", Node::text), marked_in(tool));
            usable.extend(marked.is_some().then_some(tool));
            match marked.filter(|marked| !marked.is_empty()) {
                Some(marked) => self.0.insert(name.to_owned(), marked),
                None => self.0.remove(name),
            };
        }
        (usable.len() < tools.elements().count()).then(|| {
            let usable: Vec<_> = usable.into_iter().map(json::text).collect();
            answer.edited(&["result"], &[("tools", Some(&format!("[{}]", usable.join(","))))])
        })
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

fn marked_in(tool: Node) -> Option<Marked> {
    let mut marked = Vec::new();
    if let Some(schema) = tool.get("inputSchema") {
        find_marked(schema, &mut Vec::new(), &mut marked)?;
    }
    let mut names = FxHashSet::default();
    marked.iter().all(|(header, _)| names.insert(header)).then_some(())?;
    Some(marked)
}

/// `None` unless each mark is a header's name, on a string, integer or boolean that `properties` alone lead to.
fn find_marked(schema: Node, path: &mut Vec<String>, marked: &mut Marked) -> Option<()> {
    for (key, value) in schema.entries() {
        match key.text() {
            MARK => {
                let types = schema.get("type")?;
                let mut types = types.elements().chain(types.as_str().map(|_| types)).filter(|it| !it.is("null"));
                let is_simple = |kind: Node| matches!(kind.text(), "string" | "integer" | "boolean");
                (!path.is_empty() && types.next().is_some_and(is_simple) && types.all(is_simple)).then_some(())?;
                let name = value.as_str().filter(|name| !name.is_empty())?;
                marked.push((format!("mcp-param-{name}").parse().ok()?, path.clone()));
            }
            "properties" => {
                for (name, property) in value.entries() {
                    path.push(name.text().to_owned());
                    find_marked(property, path, marked)?;
                    path.pop();
                }
            }
            "const" | "default" | "enum" | "examples" => {}
            _ => (!has_mark(value)).then_some(())?,
        }
    }
    Some(())
}

fn has_mark(node: Node) -> bool {
    node.get(MARK).is_some_and(|mark| mark.as_str().is_some())
        || node.elements().chain(node.entries().map(|(_, value)| value)).any(has_mark)
}

/// Text as a header value: as it is where that is safe, else wrapped in base64.
fn encode(text: &str) -> HeaderValue {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && text.trim() == text;
    let plain = is_plain && !(text.starts_with("=?base64?") && text.ends_with("?="));
    let value = if plain { text.to_owned() } else { format!("=?base64?{}?=", STANDARD.encode(text)) };
    HeaderValue::try_from(value).expect("printable ASCII is a valid header value")
}
