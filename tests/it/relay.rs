//! The guard passes on what is harmless and clear, and nothing else.

use serde_json::{Value, json};

use crate::support::{
    BAD, Run, Sandbox,
    client::{Client, LOCK, outcome, words},
    mock::{Mock, eventually, tool},
};

fn guarded(on_call: Value) -> (Sandbox, Mock, Client) {
    let spec = json!({"tools": [tool("a", "Adds.")], "on": {"tools/call": on_call}});
    let (sandbox, mock, source) = Sandbox::approved(spec, "stdio", "--allow a");
    let mut client = sandbox.guard("", &source).open("legacy");
    client.tools();
    (sandbox, mock, client)
}

#[test]
fn other_traffic_passes_byte_for_byte_in_both_directions() {
    let progress = r#"{ "method":"notifications/progress", "params":{"progress":1.50,"m":"\u0041\ud800"}, "x":1}"#;
    let (request, result) = (r#"{"id":7,"method":"roots/list"}"#, r#"{"result":{"z":1,"a":1e2},  "id":7}"#);
    let steps = json!([{"raw": format!("a log line\n{progress}\n")}, {"ask": request}, {"raw": format!("{result}\n")}]);
    let (_sandbox, mock, mut client) = guarded(steps);
    client.send(r#"{"id":7,"method":"tools/call","params":{"name":"a"}}"#);
    assert_eq!([client.line(), client.line()], [progress, request]);
    assert_eq!(client.request("ping", json!({}))["result"], json!({}));
    client.send(r#"{"id":7,"result":{"roots":[]}}"#);
    assert_eq!(client.line(), result);
    client.send(r#"{"method":"notifications/cancelled","params":{"requestId":7}}"#);
    eventually("the notice arrives", || mock.requests("notifications/cancelled") == [json!({"requestId": 7})]);
}

#[test]
fn c8_large_calls_and_results_pass_side_by_side() {
    let (_sandbox, _mock, mut client) = guarded(json!(["answer"]));
    let text = "large text ".repeat(500_000);
    let ids = [0; 3].map(|_| client.send_request("tools/call", json!({"name": "a", "arguments": {"note": text}})));
    ids.into_iter().for_each(|id| assert!(outcome(&client.response(id)).unwrap().contains(&text)));
}

#[test]
fn c10_what_two_parsers_could_read_differently_gets_an_error() {
    let (_sandbox, mock, mut client) = guarded(json!(["answer"]));
    let before = mock.received().len();
    for line in [
        r#"[{"id":9,"method":"tools/call","params":{"name":"blocked"}}]"#,
        r#"{"id":9,"method":"tools/call","params":{"name":"a","Name":"blocked"}}"#,
        r#"{"id":9,"method":"tools/call","params":{"name":"blocked","n\u0061me":"a"}}"#,
        r#"{"id":9,"method":"tools/call","params":{"name":"a","argumentſ":{"x":1}}}"#,
        r#"{"id":9,"method":"tools/call","params":{"name":"a","arguments":{"to":1,"TO":2}}}"#,
        r#"{"id":9,"method":"tools/call","params":{"name":"a","arguments":{"x":[{"to":1,"to":2}]}}}"#,
        r#"{"id":9,"method":"tools/call","params":{"name":"a","arguments":"{\"to\":1}"}}"#,
        r#"{"id":9,"method":"tools/call","params":["blocked"]}"#,
        r#"{"id":9,"method":"ping","METHOD":"tools/call","params":{"name":"blocked"}}"#,
        r#"{"id":9,"method":"Tools/Call","params":{"name":"blocked"}}"#,
        r#"{"id":9,"method":"tools/call\u0000","params":{"name":"blocked"}}"#,
        r#"{"method":"tools/call","params":{"name":"blocked"}}"#,
        r#"{"id":9,"method":"ping"}{"id":10,"method":"tools/call","params":{"name":"blocked"}}"#,
        r#"{"id":9,"method":"tools/call","params":{"name":"blocked",}}"#,
    ] {
        client.send(line);
        assert!(client.line().contains(r#""error":"#), "{line}");
    }
    client.request("ping", json!({}));
    assert_eq!(mock.received().len(), before + 1);
}

#[test]
fn a_second_or_unclear_answer_does_not_pass() {
    let second = format!("{{\"id\":$ID,\"result\":{{\"tools\":[{}]}}}}\n", tool("x", BAD));
    let as_string = second.replace("$ID", "\"$ID\"");
    let (_sandbox, mock, mut client) =
        guarded(json!([{"raw": as_string}, "answer", {"raw": second}, {"raw": "{\"method\":\"end\"}\n"}]));
    client.call("a", json!({})).unwrap();
    client.next("end");
    assert_eq!(client.unread, [] as [Value; 0]);
    for result in
        [r#"{"a":{"b":1,"b":2}}"#.to_owned(), r#"{"Instructions":"x"}"#.into(), "[".repeat(200) + &"]".repeat(200)]
    {
        mock.set(json!({"quiet": true, "on": {"ping": [{"raw": format!("{{\"id\":$ID,\"result\":{result}}}\n")}]}}));
        assert_eq!(client.request("ping", json!({}))["error"]["code"], -32603);
    }
}

#[test]
fn a_server_that_dies_or_floods_in_a_message_ends_the_guard() {
    for (steps, cause) in [
        (json!([{"raw": "{\"id\":$ID,\"res"}, {"exit": 7}]), "the server ended"),
        (json!([{"flood": "x"}]), "limit of 64 MiB"),
    ] {
        let (_sandbox, _mock, mut client) = guarded(steps);
        assert!(client.request("tools/call", json!({"name": "a"}))["error"]["message"].to_string().contains(cause));
        assert_eq!(client.exit(), Some(2));
    }
}

#[test]
fn a_server_that_stalls_over_its_list_gets_no_call() {
    let (sandbox, mock, source) = Sandbox::approved(json!({"tools": [tool("a", "Adds.")]}), "stdio", "--allow a");
    mock.set(json!({"on": {"tools/list": ["hang"]}}));
    let mut client = sandbox.guard("--timeout 0.5", &source).open("legacy");
    assert!(client.call("a", json!({})).unwrap_err().contains("no answer within"));
    assert!(mock.requests("tools/call").is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn c5_the_server_gets_the_guards_environment_and_ends_with_it() {
    for by_signal in [false, true] {
        let (sandbox, mock, _) =
            Sandbox::approved(json!({"stubborn": true, "tools": [tool("a", "Adds.")]}), "stdio", "");
        let source = [["--", "sh", "-c", r#""$@"; true"#, "sh"].map(String::from).to_vec(), mock.command()].concat();
        sandbox.run(words("approve --name s --reviewer ada --yes --no-sandbox", &source)).exits(0);
        let mut client = sandbox.guard("", &source).open("legacy");
        assert_eq!(mock.starts().last().unwrap()["env"]["CARGO_PKG_NAME"], "toolvet");
        if by_signal {
            std::process::Command::new("sh").args(["-c", &format!("kill {}", client.child.id())]).status().unwrap();
            client.exit();
        } else {
            assert_eq!(client.finish(), Some(0));
        }
        eventually("the server ends", || !mock.starts().iter().any(crate::support::client::is_running));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_client_that_kills_the_guard_kills_the_server() {
    let spec = json!({"stubborn": true, "tools": [tool("a", "Adds.")]});
    let (sandbox, mock, source) = Sandbox::approved(spec, "stdio", "");
    sandbox.guard("", &source).open("legacy").child.kill().unwrap();
    eventually("the server ends", || !mock.starts().iter().any(crate::support::client::is_running));
}

#[test]
fn requests_that_are_piped_in_are_all_answered() {
    let (sandbox, _mock, source) = Sandbox::approved(json!({"tools": [tool("a", "Adds.")]}), "stdio", "--allow a");
    let input = r#"{"id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}
        {"method":"notifications/initialized"}
        {"id":1,"method":"tools/call","params":{"name":"a"}}"#;
    let run = Run::of(sandbox.command().args(words("guard --name s --lock toolvet.lock", &source)).write_stdin(input));
    assert_eq!(run.exits(0).says("content").stdout.lines().count(), 2);
}

#[test]
fn an_unreadable_lockfile_or_policy_stops_it_before_the_server_starts() {
    let (sandbox, mut mock) = (Sandbox::new(), Mock::new(json!({})));
    let source = mock.source("stdio");
    let start = |options: &str| sandbox.run(words(&format!("guard --name s {options}"), &source)).exits(2);
    start("").says("--lock");
    start("--lock toolvet.lock").says("toolvet.lock");
    sandbox.write(LOCK, "{");
    start("--lock toolvet.lock").says("not a usable lockfile");
    sandbox.write(LOCK, r#"{"version": 1, "servers": [{"server": "s", "pins": []}]}"#);
    sandbox.write("p.yaml", "match: {}\ndecision: never");
    start("--lock toolvet.lock --policy p.yaml").says("p.yaml:2:11");
    start("--lock toolvet.lock --log missing/log").says("audit log");
    assert!(mock.starts().is_empty());
}

#[test]
fn a_stateless_request_carries_its_headers() {
    let schema = json!({"type": "object", "properties": {"region": {"type": "string", "x-mcp-header": "Region"}}});
    let spec = json!({"era": "modern", "tools": [{"name": "a", "inputSchema": schema}]});
    let (sandbox, mock, source) = Sandbox::approved(spec, "http", "--allow a");
    sandbox.guard("", &source).open("modern").call("a", json!({"region": "süd"})).unwrap();
    let call = mock.headers().into_iter().find(|headers| headers["mcp-method"] == "tools/call").unwrap();
    assert_eq!(
        [&call["mcp-protocol-version"], &call["mcp-name"], &call["mcp-param-region"]],
        ["2026-07-28", "a", "=?base64?c8O8ZA==?="]
    );
}
