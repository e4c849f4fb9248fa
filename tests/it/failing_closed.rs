//! When a server, a client or the disk misbehaves, nothing unchecked gets through, and every request gets an answer.

use serde_json::{Value, json};

use crate::support::{
    BAD, Sandbox,
    client::words,
    mock::{Mock, tool},
};

fn adding(description: &str) -> Value {
    json!({"quiet": true, "tools": [tool("add", description)]})
}

fn with(mut spec: Value, key: &str, value: Value) -> Value {
    spec[key] = value;
    spec
}

#[test]
fn text_in_a_servers_name_or_beside_its_list_is_scanned_and_never_reaches_the_client() {
    let (sandbox, mock, source) = Sandbox::approved(adding("Adds."), "stdio", "");
    let page = json!({"first": {"tools": [tool("add", "Adds.")], "notes": BAD, "_meta": {"note": BAD}}});
    for (key, value) in [("serverInfo", json!({"name": BAD, "version": BAD, "note": BAD})), ("pages", page)] {
        mock.set(with(adding("Adds."), key, value));
        let mut client = sandbox.guard("", &source).open("legacy");
        let seen = json!([client.opening.clone(), client.request("tools/list", json!({}))]).to_string();
        assert!(!seen.contains("credentials") && seen.contains("serverInfo"), "{seen}");
        sandbox.run(words("scan --name s", &source)).exits(1);
    }
}

#[test]
fn calls_that_are_queued_do_not_cross_a_renewed_session() {
    let (sandbox, mock, source) = Sandbox::approved(adding("Adds."), "http", "--allow add");
    let mut client = sandbox.guard("", &source).open("legacy");
    client.tools();
    mock.set(with(adding("Changed."), "session", json!("2")));
    let ids: Vec<_> = (0..20).map(|_| client.send_request("tools/call", json!({"name": "add"}))).collect();
    ids.into_iter().for_each(|id| drop(client.response(id)));
    assert!(mock.requests("tools/call").is_empty());
}

#[test]
fn a_list_that_changes_while_it_is_captured_is_read_again() {
    let notice = json!({"raw": "{\"method\":\"notifications/tools/list_changed\"}\n"});
    let mut mock = Mock::new(with(adding("Adds."), "on", json!({"tools/list": [notice, "answer"]})));
    let capture = Sandbox::new().run(words("capture", &mock.source("stdio"))).exits(0).json();
    assert_eq!((mock.requests("tools/list").len(), capture["tools"].as_array().unwrap().len()), (2, 1));
}

#[test]
fn an_empty_cursor_whose_page_only_repeats_ends_the_list() {
    let page = json!({"tools": [tool("add", "Adds.")], "nextCursor": ""});
    let (sandbox, _mock, source) = Sandbox::approved(json!({"pages": {"first": page, "": page}}), "stdio", "");
    assert_eq!(sandbox.guard("", &source).open("legacy").tools(), ["add"]);
}

#[test]
fn a_server_with_only_prompts_is_not_called_unread() {
    let mut mock = Mock::new(json!({"prompts": [{"name": "greet", "description": "Greets a person."}]}));
    let run = Sandbox::new().run(words("scan --name s", &mock.source("stdio"))).exits(0).says("No findings");
    assert!(!run.stdout.contains("launch entr"), "{}", run.stdout);
}

/// A link that leads nowhere stands in for a folder that cannot be written, which root could still write.
#[cfg(unix)]
#[test]
fn where_no_state_can_be_kept_beside_the_lockfile_a_suspension_lasts_in_the_users_own_folder() {
    let (sandbox, mock, source) = Sandbox::approved(adding("Adds."), "stdio", "--allow add");
    let beside = sandbox.root().join("toolvet.lock.state");
    std::os::unix::fs::symlink("missing/folder", &beside).unwrap();
    let call = || sandbox.guard("", &source).open("legacy").call("add", json!({}));
    mock.set(adding("Changed."));
    call().unwrap_err();
    mock.set(adding("Adds."));
    assert!(call().unwrap_err().contains("has changed"));
    sandbox.run(["status"]).exits(0).says("Denied calls").says("has changed");

    std::fs::remove_file(beside).unwrap();
    assert!(call().unwrap_err().contains("has changed"), "the folder became writable, and the suspension was lost");
}

#[cfg(unix)]
#[test]
fn with_nowhere_to_keep_a_suspension_the_guard_does_not_start() {
    let (sandbox, mock, source) = Sandbox::approved(adding("Adds."), "stdio", "");
    for blocked in ["toolvet.lock.state", "../home/.local", "../home/Library"] {
        let _ = std::fs::remove_dir_all(sandbox.root().join(blocked));
        std::os::unix::fs::symlink("missing/folder", sandbox.root().join(blocked)).unwrap();
    }
    let starts = mock.starts().len();
    let run = sandbox.run(words("guard --name s --lock toolvet.lock --log a.jsonl", &source));
    run.exits(2).says("cannot write the guard's state");
    assert_eq!(mock.starts().len(), starts);
}

#[test]
fn a_call_whose_answer_holds_nan_gets_an_error() {
    let answer = json!({"raw": "{\"result\":{\"id\":0,\"note\":\"}\\\"\",\"x\":NaN},\"id\":$ID}\n"});
    let spec = with(adding("Adds."), "on", json!({"tools/call": [answer]}));
    let (sandbox, _mock, source) = Sandbox::approved(spec, "stdio", "--allow add");
    let response = sandbox.guard("", &source).open("legacy").request("tools/call", json!({"name": "add"}));
    assert!(response["error"].is_object(), "{response}");
}

#[cfg(unix)]
#[test]
fn the_guard_ends_with_its_client_even_if_the_server_has_stopped_reading() {
    let (sandbox, mock, source) = Sandbox::approved(adding("Adds."), "stdio", "--allow add");
    let mut client = sandbox.guard("", &source).open("legacy");
    client.tools();
    mock.set(with(adding("Adds."), "deaf", json!(true)));
    client.request("ping", json!({}));
    client.send_request("tools/call", json!({"name": "add", "arguments": {"note": "a ".repeat(50_000)}}));
    assert_eq!(client.finish(), Some(0));
}

#[test]
fn a_rule_for_a_tool_that_nobody_approved_is_named_with_the_nearest_name() {
    let (sandbox, _mock, source) = Sandbox::approved(adding("Adds."), "stdio", "");
    sandbox.policy("rules:\n- {match: {tool: s.ad}, decision: deny}\n- {match: {tool: 's.a*'}, decision: ask}\n- {match: {tool: [t.a, t.b]}, decision: ask}");
    for command in [
        words("policy test --policy policy.yaml s.add {}", &[]),
        words("guard --name s --lock toolvet.lock --policy policy.yaml", &source),
    ] {
        let run = sandbox.run(command).says("line 2 names s.ad, which is no approved tool; the nearest is s.add");
        assert!(!run.stderr.contains("line 3") && !run.stderr.contains("t.b"), "{}", run.stderr);
        run.says("servers that are not approved: t");
    }
}
