//! Any text, in every kind of place where a tool has text. A NUL parts the name from the rest.

#![no_main]

use serde_json::json;
use toolvet_fuzz::{SCANNER, scan};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let (name, text) = text.split_once('\0').unwrap_or(("add", &text));
    let schema = json!({"properties": {name: {"default": name}, "note": {"description": name}}});
    let tool = json!({"name": name, "description": text, "inputSchema": schema, "annotations": {"readOnlyHint": true}});
    let other = json!({"name": "send_email", "description": "Sends an email."});
    let list = json!([{"server": "a", "tools": [tool]}, {"server": name, "tools": [other]}]);
    let servers = toolvet::read_servers(list.to_string().as_bytes(), "s").expect("a sound list was refused");
    scan(&SCANNER, &servers);
    assert!(!toolvet::visible(text).contains(['\x1b', '\r', '\u{202e}']));
});
