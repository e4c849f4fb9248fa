//! Text that holds tools and is not read gives status 2, and a message that says what it is.

use serde_json::{Value, json};

use crate::support::{BAD, Sandbox, described, mock::tool};

fn list() -> Value {
    json!({"tools": [tool("t", BAD)]})
}

fn forms() -> Vec<(Vec<u8>, &'static str)> {
    let json = list().to_string();
    let text = |text: String, cause| (text.into_bytes(), cause);
    let cut = json!([{"name": "t", "inputSchema": {"type": "object", "properties": "@{text=; tag=}"}}]);
    vec![
        (json.encode_utf16().flat_map(u16::to_le_bytes).collect(), "UTF-16"),
        (json.encode_utf16().flat_map(u16::to_be_bytes).collect(), "UTF-16"),
        text(format!("event: message\ndata: {json}\n\nevent: message\ndata: {json}\n\n"), "server-sent events"),
        text(format!("HTTP/1.1 200 OK\r\nServer: a\r\n\r\n{json}"), "HTTP response"),
        text(json.replace('"', "'").replace("'t'", "'t','title':None"), "Python"),
        text(format!("tool,description\nt,\"{BAD}\"\n"), "CSV"),
        text(cut.to_string(), "ConvertTo-Json"),
        text(json!({"tools": [format!("@{{name=t; description={BAD}}}")]}).to_string(), "ConvertTo-Json"),
        text(json!({"tools": [format!("name='t' description='{BAD}'")]}).to_string(), "inside a string"),
        text(json!([{"request": "{}", "response": json}]).to_string(), "inside a string"),
        text(json!({"config": r#"{"mcpServers": {"a": {"command": "run"}}}"#}).to_string(), "inside a string"),
        text(json!(json).to_string(), "inside a string"),
    ]
}

#[test]
fn a_list_in_another_form_is_named_also_beside_a_clean_one() {
    for (content, cause) in forms() {
        for (file, source) in [("saved.json", "saved.json"), ("saved.json", "."), ("saved.txt", ".")] {
            let sandbox = Sandbox::new();
            sandbox.write("clean.json", described("Adds."));
            sandbox.write(file, &content);
            sandbox.run(["scan", "clean.json", source, "--allow-empty"]).exits(2).says(cause);
        }
    }
}

#[test]
fn an_archive_and_utf_32_are_named() {
    let tar = [&b"t.json"[..], &[0; 251], b"ustar", &[0; 250]].concat();
    let utf_32 = format!("\u{feff}{}", list()).chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
    for (content, cause) in
        [(b"PK\x03\x04\x14\0\xff".to_vec(), "zip archive"), (tar, "tar archive"), (utf_32, "UTF-32")]
    {
        Sandbox::new().scan("saved", content).exits(2).says(cause);
    }
}

#[test]
fn a_named_file_that_yields_nothing_is_an_error_beside_others() {
    let sandbox = Sandbox::new();
    sandbox.write("clean.json", described("Adds."));
    sandbox.write("other.json", "{}");
    sandbox.run(["scan", "clean.json", "other.json"]).exits(2).says("other.json: nothing to check");
    sandbox.run(["scan", "clean.json", "other.json", "--allow-empty"]).exits(0);
    sandbox.run(["scan", "."]).exits(0);
}

#[test]
fn lists_under_servers_names_are_all_read() {
    let lists = json!({"a": [tool("add", "Adds.")], "b": [{"name": "t", "description": BAD}]});
    Sandbox::new().scan("c.json", lists.to_string()).exits(1);
}

#[test]
fn a_json_schema_is_no_tool_list() {
    let object = |properties| json!({"type": "object", "properties": properties});
    let page =
        object(json!({"nextCursor": {"type": "string"}, "tools": {"type": "array", "items": {"description": "A"}}}));
    let tool = object(json!({"name": {"type": "string"}, "inputSchema": {"type": "object"}}));
    let sandbox = Sandbox::new();
    sandbox.write("clean.json", described("Adds."));
    sandbox.write("schema.json", json!({"definitions": {"Page": page, "Tool": tool}}).to_string());
    assert_eq!(sandbox.run(["scan", ".", "--format", "json"]).exits(0).json()["summary"]["tools"], 1);
}
