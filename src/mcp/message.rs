//! One JSON-RPC message, parsed once and kept as it was sent.

use std::fmt;

use serde_json::{Value, json};

use crate::document::{Document, Kind, Node, Origin, Syntax};

/// The `_meta` key that marks a request of the stateless era.
pub const META_VERSION: &str = "io.modelcontextprotocol/protocolVersion";
/// The `_meta` key under which a stateless request says what the client can do.
pub const META_CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
/// The `_meta` key under which a stateless request names the client.
pub const META_CLIENT: &str = "io.modelcontextprotocol/clientInfo";
/// The `_meta` key under which a stateless result names the server.
pub const META_SERVER: &str = "io.modelcontextprotocol/serverInfo";

/// The id of a request, as JSON: `1` and `"1"` differ.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Id(String);

impl Id {
    /// The id that `node` spells, if it is a string or an integer.
    pub fn of(node: Node) -> Option<Self> {
        let is_integer = node.kind() == Kind::Number && !node.text().contains(['.', 'e', 'E']);
        (is_integer || node.kind() == Kind::String).then(|| Self(super::json::text(node)))
    }

    /// The id that is the string `name`.
    pub fn named(name: &str) -> Self {
        Self(json!(name).to_string())
    }

    /// What answers a message whose id cannot be read.
    pub fn null() -> Self {
        Self("null".into())
    }
}

impl From<u64> for Id {
    fn from(number: u64) -> Self {
        Self(number.to_string())
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What a message is.
#[derive(Debug, PartialEq, Eq)]
pub enum Role<'m> {
    /// It has this id and method.
    Request(Id, &'m str),
    /// It has this method and no id.
    Notification(&'m str),
    /// It has this id, and a result or an error.
    Response(Id),
    /// It is JSON, but none of the above.
    Other,
}

/// Bytes that are not one JSON value.
#[derive(Debug)]
pub struct Unreadable {
    /// What is wrong. It quotes nothing.
    pub cause: String,
    /// The id, if a more lenient parser finds one.
    pub id: Option<Id>,
    /// Whether that parser finds a method too.
    pub has_method: bool,
}

impl Unreadable {
    /// Finds the `id` and the `method` of an object by its quotes and brackets alone, so that a request whose answer
    /// holds a `NaN` still gets an error. A line that breaks off has none: the end of its writer explains it better.
    fn new(cause: String, text: &str) -> Self {
        let (mut id, mut has_method, mut depth, mut at) = (None, false, 0usize, 0);
        while let Some(offset) = text[at..].find(['{', '[', '}', ']', '"']).filter(|_| text.starts_with('{')) {
            let start = at + offset;
            at = start + 1;
            match text.as_bytes()[start] {
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth = depth.saturating_sub(1),
                _ => {
                    at = end_of_string(text, at);
                    match (&text[start..at], text[at..].trim_start().strip_prefix(':')) {
                        ("\"method\"", Some(_)) if depth == 1 => has_method = true,
                        ("\"id\"", Some(value)) if depth == 1 => {
                            id = serde_json::Deserializer::from_str(value)
                                .into_iter::<Value>()
                                .next()
                                .and_then(Result::ok);
                        }
                        _ => {}
                    }
                }
            }
        }
        let id = id.filter(|id| depth == 0 && (id.is_string() || id.is_i64())).map(|id| Id(id.to_string()));
        Self { cause, id, has_method }
    }
}

/// The offset after the quote that closes a string, whose content starts at `start`.
fn end_of_string(text: &str, start: usize) -> usize {
    let mut is_escaped = false;
    let closes = |byte| {
        let was_escaped = std::mem::replace(&mut is_escaped, false);
        is_escaped = !was_escaped && byte == b'\\';
        !was_escaped && byte == b'"'
    };
    text[start..].bytes().position(closes).map_or(text.len(), |length| start + length + 1)
}

/// A JSON value from or for a peer, held as exactly one line.
#[derive(Debug)]
pub struct Message(Document);

impl Message {
    /// Reads what a peer sent.
    pub fn parse(mut bytes: Vec<u8>) -> Result<Self, Unreadable> {
        if bytes.starts_with("\u{feff}".as_bytes()) {
            bytes.drain(..3);
        }
        bytes.truncate(bytes.trim_ascii_end().len());
        // A bare carriage return is white space to JSON but ends a line for Python, which would see two messages.
        let mut from = 0;
        while let Some(at) = memchr::memchr2(b'\r', b'\n', &bytes[from..]) {
            from += at;
            bytes[from] = b' ';
        }
        bytes.push(b'\n');
        let text = String::from_utf8(bytes)
            .map_err(|error| Unreadable::new("not UTF-8".into(), &String::from_utf8_lossy(error.as_bytes())))?;
        Document::try_parse(text, Syntax::StrictJson, Origin::default())
            .map(Self)
            .map_err(|(problem, text)| Unreadable::new(problem.message, &text))
    }

    /// A message of our own. Parts taken from another message must stand no deeper than they did there.
    pub(crate) fn compose(json: String) -> Self {
        Self::parse(json.into_bytes()).expect("toolvet writes valid JSON")
    }

    /// A request; `params` is JSON.
    pub(crate) fn request(id: &Id, method: &str, params: impl fmt::Display) -> Self {
        Self::compose(format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"{method}","params":{params}}}"#))
    }

    /// A notification; `params` is JSON.
    pub(crate) fn notification(method: &str, params: impl fmt::Display) -> Self {
        Self::compose(format!(r#"{{"jsonrpc":"2.0","method":"{method}","params":{params}}}"#))
    }

    /// A successful response; `result` is JSON.
    pub(crate) fn success(id: &Id, result: impl fmt::Display) -> Self {
        Self::compose(format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{result}}}"#))
    }

    /// An error response.
    pub(crate) fn failure(id: &Id, code: i32, text: &str) -> Self {
        Self::compose(format!(r#"{{"jsonrpc":"2.0","id":{id},"error":{}}}"#, json!({"code": code, "message": text})))
    }

    /// A copy with [changes](super::json::edit) to the object under `keys`.
    pub(crate) fn edited(&self, keys: &[&str], changes: &[(&str, Option<&str>)]) -> Self {
        Self::compose(super::json::edit_at(self.root(), keys, changes))
    }

    /// The text, with its line end.
    pub fn line(&self) -> &str {
        self.0.source()
    }

    /// The whole value.
    pub fn root(&self) -> Node<'_> {
        self.0.root()
    }

    /// The value under these keys.
    pub fn at(&self, keys: &[&str]) -> Option<Node<'_>> {
        keys.iter().try_fold(self.root(), |node, key| node.get(key))
    }

    /// What it is.
    pub fn role(&self) -> Role<'_> {
        let (mut id, mut method, mut outcomes) = (None, None, 0);
        for (key, value) in self.root().entries() {
            match key.text() {
                "id" => id = Some(Id::of(value)),
                "method" => method = Some(value.as_str()),
                "result" => outcomes += 1,
                // Some servers write `"error": null` beside a result.
                "error" if value.kind() != Kind::Null => outcomes += 1,
                _ => {}
            }
        }
        match (id, method, outcomes) {
            (Some(Some(id)), Some(Some(method)), 0) => Role::Request(id, method),
            (None, Some(Some(method)), 0) => Role::Notification(method),
            (Some(Some(id)), None, 1) => Role::Response(id),
            _ => Role::Other,
        }
    }

    /// The protocol version that a request of the stateless era carries.
    pub fn modern_version(&self) -> Option<&str> {
        self.at(&["params", "_meta", META_VERSION])?.as_str()
    }

    /// The code of an error response.
    pub fn error_code(&self) -> Option<i32> {
        self.at(&["error", "code"])?.text().parse().ok()
    }
}

/// JSON-RPC error codes.
pub mod code {
    /// The text is not JSON.
    pub const PARSE: i32 = -32700;
    /// The JSON is not a request.
    pub const INVALID_REQUEST: i32 = -32600;
    /// The method is not offered.
    pub const UNKNOWN_METHOD: i32 = -32601;
    /// The parameters are wrong.
    pub const INVALID_PARAMS: i32 = -32602;
    /// The request could not be served.
    pub const INTERNAL: i32 = -32603;
    /// A stateless server does not speak the request's version.
    pub const UNSUPPORTED_VERSION: i32 = -32022;
}
