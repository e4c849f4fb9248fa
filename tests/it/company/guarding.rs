//! What a guard starts, and what it logs.

use std::{fs, path::Path};

use serde_json::json;

use super::{SIGNED, notes, refusal};
use crate::support::{
    BAD, REPOSITORY, Sandbox,
    client::words,
    mock::{Mock, eventually, tool},
};

#[test]
fn a_server_that_is_unapproved_revoked_or_launched_differently_is_not_started() {
    let (sandbox, mut approved, mut replay) = (Sandbox::new(), notes(), notes());
    let source = approved.source("stdio");
    sandbox.run(words("approve --name s --reviewer kim --yes", &source)).exits(0);
    let told = refusal(sandbox.guard("", &replay.source("stdio")));
    assert!(told.contains("is now") && told.contains("toolvet approve --name s"), "{told}");
    let wider = [&source[..], &["/".into(), "--token".into(), "CANARY-41".into()]].concat();
    let told = refusal(sandbox.guard("", &wider));
    assert!(told.contains("`/ --token ***` was added"), "{told}");
    assert!(refusal(sandbox.guard("--env NODE_OPTIONS=a", &source)).contains("now given `NODE_OPTIONS`"));
    assert!(refusal(sandbox.guard("--name other", &source)).contains("not approved"));
    sandbox.run(["revoke", "s"]).exits(0);
    sandbox.run(words("guard --name s --lock toolvet.lock", &source)).exits(2).says("revoked");
    assert_eq!((approved.starts().len(), replay.starts().len()), (1, 0));
    assert_eq!(sandbox.logged("denied")[0]["client"], "editor 1.2");
    assert!(!sandbox.read("toolvet.lock.state/audit.jsonl").contains("CANARY"));
}

#[test]
fn an_upgrade_interrupts_nobody_and_a_revocation_reaches_running_guards() {
    let (sandbox, mut old) = (Sandbox::with_company(SIGNED), notes());
    let mut new = Mock::new(json!({"tools": [tool("add", "Adds more."), tool("halve", "Halves.")]}));
    let (v1, v2) = (old.source("stdio"), new.source("stdio"));
    sandbox.list("s", "--allow add", &v1);
    let mut early = sandbox.managed_guard("", &v1).open("legacy");
    assert_eq!(early.tools(), ["add", "send"]);
    refusal(sandbox.managed_guard("", &v2));

    sandbox.list("s", "--also --allow add", &v2);
    let mut late = sandbox.managed_guard("", &v2).open("legacy");
    assert_eq!(late.tools(), ["add", "halve"]);
    for client in [&mut early, &mut late] {
        client.call("add", json!({})).unwrap();
    }
    let log = sandbox.company_log();
    let calls: Vec<_> = log.iter().filter(|line| line["event"] == "allowed").collect();
    assert!(log.iter().all(|line| line["event"] != "quarantined"));
    assert!(["sha256", "connection"].iter().all(|key| calls[0][key] != calls[1][key]));

    sandbox.publish("revoke s --form 1", &[]);
    assert!(early.call("add", json!({})).unwrap_err().contains("not approved as it was launched"));
    late.call("add", json!({})).unwrap();
    sandbox.write("etc/company.lock", sandbox.read("etc/company.lock").replace("kim", "eve"));
    assert!(late.call("add", json!({})).unwrap_err().contains("cannot be read or trusted"));
    sandbox.sign_with("-n toolvet -f key");
    late.call("add", json!({})).unwrap();
}

#[test]
fn a_denied_tool_is_hidden_and_refused_and_its_changes_suspend_nothing() {
    let spec = |text| json!({"tools": [tool("add", "Adds."), tool("wipe", text)]});
    let (sandbox, mock, source) = Sandbox::approved(spec("Wipes."), "stdio", "--allow add --deny wipe");
    for text in ["Wipes.", BAD] {
        mock.set(spec(text));
        let mut client = sandbox.guard("", &source).open("legacy");
        assert_eq!(client.tools(), ["add"]);
        assert!(client.call("wipe", json!({})).unwrap_err().contains("denied this tool"));
        client.call("add", json!({})).unwrap();
    }
    assert!(sandbox.logged("quarantined").is_empty());
    assert_eq!(sandbox.run(["status", "--format", "json"]).json()["deniedTools"][0]["tool"], "wipe");
}

#[test]
fn each_line_of_the_log_says_where_it_comes_from() {
    let (sandbox, mock, source) = Sandbox::approved(json!({"tools": [tool("add", "Adds.")]}), "stdio", "--allow add");
    let mut client = sandbox.guard("", &source);
    let info = json!({"name": "editor", "version": "1.2"});
    client.request("initialize", json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": info}));
    client.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
    client.call("add", json!({})).unwrap();
    mock.set(json!({"tools": [tool("add", "Sums.")]}));
    eventually("the change is logged", || !sandbox.logged("quarantined").is_empty());
    let [call, change] = ["allowed", "quarantined"].map(|event| sandbox.logged(event).remove(0));
    assert_eq!((&call["client"], &call["sha256"]), (&json!("editor 1.2"), &sandbox.pinned("sha256")[0]));
    assert!(
        ["host", "user", "client", "connection"].iter().all(|key| call[key].is_string() && call[key] == change[key])
    );
    assert!(change["sha256"].is_string() && change["sha256"] != call["sha256"]);
}

#[test]
fn no_personal_answer_or_policy_lifts_the_companys_ask_or_deny() {
    let (sandbox, mut mock) = (Sandbox::with_company(&format!("{SIGNED}policy = 'policy.yaml'")), notes());
    let source = mock.source("stdio");
    sandbox.list("s", "--allow add --ask send", &source);
    sandbox.write("etc/policy.yaml", "{match: {arguments.note: {equals: a}}, decision: deny}");
    let own = "rules: [{match: {arguments.note: {equals: b}}, decision: deny}, {match: {tool: s.*}, decision: allow}]";
    let own = format!("--policy {}", sandbox.write("own.yaml", own).display());
    let mut client = sandbox.managed_guard(&own, &source).open("legacy");
    let passed = ["a", "b", "c"].map(|note| client.call("add", json!({"note": note})).is_ok());
    assert_eq!(passed, [false, false, true]);

    assert!(client.call("send", json!({})).unwrap_err().contains("--managed"));
    let asked = sandbox.run_at_terminal(["confirm", "--managed", "etc/managed.toml"], "y\n").exits(0);
    assert!(!asked.stdout.contains("lways"));
    client.call("send", json!({})).unwrap();
    client.call("send", json!({})).unwrap_err();

    let mut client = sandbox.managed_guard("", &source).open_with("legacy", json!({"elicitation": {}}));
    for _ in 0..2 {
        let call = client.send_request("tools/call", json!({"name": "send", "arguments": {}}));
        let question = client.next("elicitation/create");
        client.send(json!({"jsonrpc": "2.0", "id": question["id"], "result": {"action": "accept", "content": {"always": true}}}));
        assert!(client.response(call)["result"]["isError"] != true);
    }
}

#[test]
fn approvals_of_the_first_release_keep_working_and_name_no_program_until_the_next() {
    let (sandbox, fixtures) = (Sandbox::new(), Path::new(REPOSITORY).join("tests/fixtures/live-v1"));
    fs::copy(fixtures.join("toolvet.lock"), sandbox.root().join("toolvet.lock")).unwrap();
    let [mut mock, mut other] = [notes(), notes()];
    let source = mock.source("stdio");
    sandbox.run(["status"]).exits(0).says("names no program");
    sandbox.run(words("verify --name s", &source)).exits(0);
    let mut client = sandbox.guard("", &source).open("legacy");
    assert_eq!(client.tools(), ["add", "send"]);
    client.call("add", json!({})).unwrap();

    let pins = sandbox.pinned("approved");
    sandbox.run(words("approve --name s --reviewer lee --yes", &source)).exits(0);
    assert_eq!(sandbox.pinned("approved"), pins);
    assert!(!sandbox.run(["status"]).exits(0).stdout.contains("names no program"));
    client.call("add", json!({})).unwrap();
    refusal(sandbox.guard("", &other.source("stdio")));
}
