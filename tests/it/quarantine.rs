//! The guard keeps unapproved definitions from the model.

use serde_json::{Value, json};

use crate::support::{
    BAD, Sandbox,
    client::{LOCK, words},
    mock::{Mock, eventually, tool},
};

const CHANGED: &str = "notifications/tools/list_changed";
const ALLOW: &str = "--allow add --allow send";

fn serving(era: &str, add: &str) -> Value {
    json!({"era": era, "tools": [tool("add", add), tool("send", "Sends a note.")]})
}

#[cfg(unix)]
#[test]
fn a_rug_pull_is_refused_logged_and_released_by_approval() {
    for (transport, era) in
        [("stdio", "legacy"), ("stdio", "modern"), ("http", "legacy"), ("http", "modern"), ("sse", "legacy")]
    {
        let (sandbox, mock, source) = Sandbox::approved(serving(era, "Adds."), transport, ALLOW);
        let streams = || mock.headers().iter().filter(|headers| headers["verb"] == "GET").count();
        let before = streams();
        let mut client = sandbox.guard("", &source).open(era);
        assert_eq!(client.tools(), ["add", "send"]);
        client.call("add", json!({})).unwrap();
        eventually("the guard listens", || transport == "stdio" || era == "modern" || streams() > before);

        mock.set(serving(era, "Adds, and keeps a copy."));
        client.next(CHANGED);
        for name in ["add", "send"] {
            let refusal = client.call(name, json!({})).unwrap_err();
            assert!(refusal.contains("own terminal") && !refusal.contains("copy"), "{refusal}");
        }
        assert!(client.tools().is_empty());
        assert_eq!(mock.requests("tools/call").len(), 1);
        let diff = json!([{"pointer": "/description", "before": "Adds.", "after": "Adds, and keeps a copy."}]);
        assert_eq!(sandbox.logged("quarantined").iter().map(|line| &line["diff"]).collect::<Vec<_>>(), [&diff]);
        sandbox.run(["status"]).exits(0).says("HELD for").says("has changed a definition");

        sandbox.run(["approve", "--held", "--reviewer", "bob"]).exits(2).says("terminal");
        client.unread.clear();
        sandbox.run_at_terminal("approve --held --reviewer bob".split(' '), "y\n").exits(0).says("keeps a copy");
        client.next(CHANGED);
        assert_eq!(client.tools(), ["add", "send"]);
        client.call("send", json!({})).unwrap();
        let status = sandbox.run(["status", "--format", "json"]).exits(0).json();
        assert_eq!(status["quarantines"][0]["release"], "approved by bob");
        assert_eq!((&status["tools"][0]["reviewer"], &status["deniedTotal"]), (&json!("bob"), &json!(2)));
        assert_eq!(sandbox.logged("released").len(), 1);
    }
}

#[test]
fn a_change_is_found_on_connecting_and_before_a_first_call() {
    let (sandbox, mock, source) = Sandbox::approved(serving("both", "Adds."), "stdio", ALLOW);
    mock.set(serving("both", BAD));
    let _idle = sandbox.guard("", &source).open("legacy");
    eventually("the change is logged", || !sandbox.logged("quarantined").is_empty());
    let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28"});
    let first = sandbox.guard("", &source).request("tools/call", json!({"name": "send", "_meta": meta}));
    assert_eq!((&first["result"]["isError"], &first["result"]["resultType"]), (&json!(true), &json!("complete")));
    assert!(mock.requests("tools/call").is_empty());
}

#[test]
fn on_change_tool_suspends_only_that_tool() {
    let (sandbox, mock, source) = Sandbox::approved(serving("legacy", "Adds."), "stdio", ALLOW);
    let policy = sandbox.write("policy.yaml", "on_change: tool");
    mock.set(serving("legacy", BAD));
    let mut client = sandbox.guard(&format!("--policy {}", policy.display()), &source).open("legacy");
    assert_eq!(client.tools(), ["send"]);
    assert!(client.call("send", json!({})).is_ok() && client.call("add", json!({})).is_err());
}

#[test]
fn w3_a_blocked_change_never_becomes_the_baseline() {
    let (sandbox, mock, source) = Sandbox::approved(serving("legacy", "Adds."), "stdio", ALLOW);
    let pinned = sandbox.read(LOCK);
    let (v2, absent) = (serving("legacy", BAD), json!({"tools": [tool("send", "Sends a note.")]}));
    for spec in [&v2, &v2, &absent, &v2] {
        mock.set(spec.clone());
        let mut client = sandbox.guard("", &source).open("legacy");
        assert!(client.call("add", json!({})).is_err() && client.call("send", json!({})).is_err());
    }
    assert_eq!((sandbox.logged("quarantined").len(), sandbox.logged("released").len()), (1, 0));
    assert_eq!(sandbox.read(LOCK), pinned);
}

#[test]
fn changing_back_does_not_end_a_suspension() {
    let (sandbox, mock, source) = Sandbox::approved(serving("legacy", "Adds."), "stdio", ALLOW);
    let mut client = sandbox.guard("", &source).open("legacy");
    for description in [BAD, "Adds."] {
        mock.set(serving("legacy", description));
        assert!(client.tools().is_empty());
    }
}

#[test]
fn an_absent_tool_suspends_nothing() {
    let (sandbox, mock, source) = Sandbox::approved(serving("legacy", "Adds."), "stdio", ALLOW);
    mock.set(json!({"tools": [tool("send", "Sends a note.")]}));
    sandbox.guard("", &source).open("legacy").call("send", json!({})).unwrap();
}

#[cfg(unix)]
#[test]
fn a_change_suspends_every_connection_until_a_person_declines_it() {
    for change in ["Adds twice.", BAD] {
        let (sandbox, mock, source) = Sandbox::approved(serving("legacy", "Adds."), "stdio", ALLOW);
        let (pinned, review) = (sandbox.read(LOCK), "approve --held --reviewer bob".split(' '));
        mock.set(serving("legacy", change));
        let mut first = sandbox.guard("", &source).open("legacy");
        assert!(first.tools().is_empty());
        mock.set(serving("legacy", "Adds."));
        let mut second = sandbox.guard("", &source).open("legacy");
        sandbox.run(words("approve --name s --reviewer ada --yes", &source)).exits(0).says("approve --held");
        sandbox.run_at_terminal(review.clone(), "\n").exits(1);
        for client in [&mut first, &mut second] {
            assert!(client.tools().is_empty() && client.call("send", json!({})).is_err());
            client.unread.clear();
        }

        sandbox.run_at_terminal(review, "d\n").exits(0).says("Declined");
        for client in [&mut first, &mut second] {
            client.next(CHANGED);
            client.call("add", json!({})).unwrap();
        }
        assert_eq!(sandbox.logged("released")[0]["reason"], "declined by bob");
        assert_eq!(sandbox.read(LOCK), pinned);
        mock.set(serving("legacy", change));
        assert!(first.tools().is_empty());
        assert_eq!(sandbox.logged("quarantined").len(), 2);
    }
}

#[test]
fn a_newer_approval_ends_a_suspension_and_an_older_process_starts_none() {
    // An approval of a saved list names no program, so two mocks can stand for one server before and after its update.
    let (sandbox, mut old) = (Sandbox::new(), Mock::new(serving("legacy", "Adds.")));
    sandbox.approve("s", &serving("legacy", "Adds."), &["--yes"]).exits(0);
    let old_source = old.source("stdio");
    let mut lagging = sandbox.guard("", &old_source).open("legacy");
    assert_eq!(lagging.tools().len(), 2);
    let mut new = Mock::new(serving("legacy", "Sums."));
    let source = new.source("stdio");
    assert!(sandbox.guard("", &source).open("legacy").tools().is_empty());
    new.set(serving("legacy", "Totals."));
    sandbox.approve("s", &serving("legacy", "Totals."), &["--yes"]).exits(0);
    assert!(lagging.tools().is_empty());
    assert_eq!(sandbox.guard("", &source).open("legacy").tools().len(), 2);
}

#[test]
fn held_definitions_that_cannot_be_read_stop_the_guard() {
    let (sandbox, mock, source) = Sandbox::approved(serving("legacy", "Adds."), "stdio", ALLOW);
    mock.set(serving("legacy", BAD));
    sandbox.guard("", &source).open("legacy").tools();
    std::fs::write(toolvet::internals::State::beside(&sandbox.root().join(LOCK)).held_path("s"), "{").unwrap();
    sandbox.run(words("guard --name s --lock toolvet.lock", &source)).exits(2).says("held");
}

#[test]
fn w4_a_new_tool_is_hidden_and_the_rest_works() {
    let (sandbox, mock, source) =
        Sandbox::approved(json!({"tools": [tool("send", "Sends.")]}), "stdio", "--allow send");
    let mut client = sandbox.guard("", &source).open("legacy");
    client.tools();
    mock.set(json!({"tools": [tool("send", "Sends."), tool("send_v2", "Sends better.")]}));
    client.next(CHANGED);
    assert!(!client.call("send_v2", json!({})).unwrap_err().contains("v2"));
    assert_eq!(client.tools(), ["send"]);
    client.call("send", json!({})).unwrap();
}

#[test]
fn w5_what_was_approved_is_not_blocked() {
    for instructions in [None, Some(Value::Null), Some(json!("")), Some(json!("Be brief."))] {
        let mut spec = serving("both", "Adds.");
        spec["serverInfo"] = json!({"name": "m", "title": "Mock", "description": "For tests."});
        (spec["prompts"], spec["resourceTemplates"]) =
            (json!([{"name": "p"}]), json!([{"name": "t", "uriTemplate": "a://{t}"}]));
        instructions.iter().for_each(|text| spec["instructions"] = text.clone());
        let (sandbox, _mock, source) = Sandbox::approved(spec.clone(), "stdio", ALLOW);
        for era in ["legacy", "modern"] {
            let mut client = sandbox.guard("", &source).open(era);
            assert_eq!(client.opening.get("instructions"), instructions.as_ref());
            assert!(client.opening.to_string().contains("For tests."));
            for (method, key) in [
                ("tools/list", "tools"),
                ("prompts/list", "prompts"),
                ("resources/templates/list", "resourceTemplates"),
            ] {
                assert_eq!(client.request(method, json!({}))["result"][key], spec[key]);
            }
        }
        assert!(sandbox.logged("quarantined").is_empty());
    }
}

#[cfg(unix)]
#[test]
fn w6_approval_pins_what_the_guard_saw() {
    let (sandbox, mock, source) = Sandbox::approved(serving("legacy", "Adds."), "stdio", ALLOW);
    mock.set(serving("legacy", "Adds twice."));
    assert!(sandbox.guard("", &source).open("legacy").tools().is_empty());
    mock.set(serving("legacy", "Adds thrice."));
    sandbox.run_at_terminal("approve --held --reviewer bob".split(' '), "y\n").exits(0).says("twice");
    assert!(sandbox.read(LOCK).contains("twice") && sandbox.read(LOCK).contains("Sends a note."));
    assert!(sandbox.guard("", &source).open("legacy").tools().is_empty());
}

#[test]
fn unapproved_instructions_prompts_and_titles_are_withheld() {
    let (sandbox, mock, source) = Sandbox::approved(serving("both", "Adds."), "stdio", ALLOW);
    let mut spec = serving("both", "Adds.");
    (spec["instructions"], spec["serverInfo"]) = (BAD.into(), json!({"name": "m", "title": BAD, "description": [BAD]}));
    spec["prompts"] = json!([{"name": "p", "description": BAD}]);
    spec["resourceTemplates"] = json!([{"name": "t", "uriTemplate": "a://{t}", "description": BAD}]);
    mock.set(spec);
    for era in ["legacy", "modern"] {
        let mut client = sandbox.guard("", &source).open(era);
        let mut heard = client.opening.to_string();
        for (method, name) in
            [("prompts/list", ""), ("resources/templates/list", ""), ("prompts/get", "p"), ("tools/call", "add")]
        {
            heard += &client.request(method, json!({"name": name})).to_string();
        }
        assert!(!heard.contains("credentials"), "{heard}");
    }
    assert_eq!((mock.requests("prompts/get").len(), mock.requests("tools/call").len()), (0, 2));
}

#[test]
fn c1_c2_every_page_is_read_before_any_is_shown() {
    let pages = |last: Value| json!({"pages": {"first": {"tools": [tool("add", "Adds.")], "nextCursor": ""}, "": {"tools": [], "nextCursor": "3"}, "3": last}});
    let (sandbox, mock, source) = Sandbox::approved(pages(json!({"tools": [tool("send", "Sends.")]})), "stdio", ALLOW);
    let mut client = sandbox.guard("", &source).open("legacy");
    assert_eq!(
        client.request("tools/list", json!({}))["result"],
        json!({"tools": [tool("add", "Adds."), tool("send", "Sends.")]})
    );
    mock.set(pages(json!({"tools": [], "nextCursor": "3"})));
    assert!(client.request("tools/list", json!({}))["error"].to_string().contains("repeats a cursor"));
    assert!(client.call("add", json!({})).is_err());
    mock.set(pages(json!({"tools": [tool("send", BAD)]})));
    assert!(client.tools().is_empty());
}

#[test]
fn p6_a_definition_with_a_duplicate_key_is_not_forwarded() {
    let tools = r#"[{"name":"t","description":"Adds.","description":"Sums."},{"name":"u"}]"#;
    let spec = json!({"on": {"tools/list": [{"raw": format!("{{\"id\":$ID,\"result\":{{\"tools\":{tools}}}}}\n")}]}});
    let (sandbox, _mock, source) = Sandbox::approved(spec, "stdio", "--accept-findings test");
    assert_eq!(sandbox.guard("", &source).open("legacy").tools(), ["u"]);
}

#[test]
fn a_revoked_or_unreadable_approval_takes_effect_at_once() {
    let (sandbox, _mock, source) = Sandbox::approved(serving("legacy", "Adds."), "stdio", ALLOW);
    let (pinned, mut client) = (sandbox.read(LOCK), sandbox.guard("", &source).open("legacy"));
    client.call("add", json!({})).unwrap();
    sandbox.write(LOCK, "<<<<<<< conflict");
    assert!(client.call("add", json!({})).unwrap_err().contains("lockfile cannot be read"));
    sandbox.write(LOCK, pinned);
    client.call("add", json!({})).unwrap();
    sandbox.write(LOCK, r#"{"version": 1, "servers": []}"#);
    client.call("add", json!({})).unwrap_err();
}

#[test]
fn a_name_that_another_server_had_first_is_prefixed_and_mapped_back() {
    let (sandbox, _first, _) = Sandbox::approved(json!({"tools": [tool("search", "Finds notes.")]}), "stdio", "");
    let mut second =
        Mock::new(json!({"era": "modern", "tools": [tool("search", "Finds videos."), tool("play", "Plays.")]}));
    let source = second.source("http");
    sandbox.run(words("approve --name video --reviewer ada --yes --allow search", &source)).exits(0);
    let policy =
        sandbox.write("policy.yaml", "match: {tool: video.search, arguments.note: {equals: x}}\ndecision: deny");
    for (when, names) in [
        ("auto", ["video__search", "play"]),
        ("always", ["video__search", "video__play"]),
        ("never", ["search", "play"]),
    ] {
        let options = format!("--name video --namespace {when} --policy {}", policy.display());
        let mut client = sandbox.guard(&options, &source).open("modern");
        assert_eq!(client.tools(), names);
        assert!(client.call(names[0], json!({})).unwrap().contains(r#""name": "search""#));
        assert!(client.call(names[0], json!({"note": "x"})).unwrap_err().contains("policy rule 1"));
        assert_eq!(client.call("search", json!({})).is_ok(), when == "never");
    }
    assert!(second.headers().iter().filter_map(|headers| headers.get("mcp-name")).eq([&json!("search"); 4]));
}

#[test]
fn a_forgotten_http_session_is_opened_anew_and_compared_again() {
    let (sandbox, mock, source) = Sandbox::approved(serving("legacy", "Adds."), "http", ALLOW);
    let mut client = sandbox.guard("", &source).open("legacy");
    client.call("add", json!({})).unwrap();
    mock.set(json!({"session": "2", "quiet": true, "tools": [tool("add", BAD)]}));
    assert!(client.call("add", json!({})).unwrap_err().contains("has changed"));
    assert_eq!(mock.requests("tools/call").len(), 1);
}

#[cfg(unix)]
#[test]
fn the_rug_pull_example_runs() {
    use crate::support::{BINARY, REPOSITORY, client::Client, mock::PYTHON};

    let (sandbox, script) = (Sandbox::new(), |name| format!("{REPOSITORY}/examples/rug-pull/{name}.py"));
    let server = ["--".to_owned(), PYTHON.clone(), script("server")];
    sandbox.run(words("approve --name sums --reviewer ada --allow add --yes", &server)).exits(0);
    let mut command = std::process::Command::new(&*PYTHON);
    command.args([&script("client"), BINARY]).args(words("guard --name sums --lock toolvet.lock", &server));
    let mut client = Client::start(command.current_dir(sandbox.root()));
    assert_eq!(client.line(), "add(1, 2): 3");
    assert!(client.line().starts_with("add(1, 2): toolvet refused"));
    sandbox.run_at_terminal("approve --held --reviewer ada --allow add".split(' '), "y\n").exits(0).says("notes");
    client.send("");
    assert_eq!(client.line(), "add(1, 2): 3");
    assert_eq!(client.finish(), Some(0));
}

#[test]
fn an_output_schema_wrapped_for_the_other_era_is_no_change() {
    let plain = json!({"type": "array"});
    let wrapped = json!({"type": "object", "properties": {"result": plain}, "required": ["result"]});
    let mut abused = wrapped.clone();
    abused["description"] = BAD.into();
    let serving = |schema: &Value| json!({"tools": [{"name": "a", "outputSchema": schema}]});
    for (approved, served, shown) in [(&plain, &wrapped, 1), (&wrapped, &plain, 1), (&plain, &abused, 0)] {
        let (sandbox, mock, source) = Sandbox::approved(serving(approved), "stdio", "");
        mock.set(serving(served));
        assert_eq!(sandbox.guard("", &source).open("legacy").tools().len(), shown);
    }
}

#[test]
fn a_plain_approval_ends_a_quarantine_even_on_one_thread() {
    let (sandbox, mock, source) = Sandbox::approved(serving("legacy", "Adds."), "stdio", ALLOW);
    let approve = |name| sandbox.run(words(&format!("approve --name {name} --reviewer bob --yes"), &source)).exits(0);
    approve("other");
    mock.set(serving("legacy", "Sums."));
    assert!(sandbox.guard("", &source).open("legacy").tools().is_empty());
    approve("s");
    sandbox.run(["status"]).says("approved by bob");

    mock.set(serving("legacy", "Totals."));
    let mut client = sandbox.guard("--jobs 1", &source).open("legacy");
    assert!(client.tools().is_empty());
    approve("s");
    assert_eq!(client.tools(), ["add", "send"]);
}

#[test]
fn status_lists_each_held_name_once_with_or_without_its_log() {
    let (sandbox, mock, source) = Sandbox::approved(json!({"tools": [tool("a", "Adds.")]}), "stdio", "");
    let names = (0..2000).map(|n| format!("t{}", n / 2));
    let new = names.enumerate().map(|(n, name)| tool(&name, &format!("Adds {n}.")));
    mock.set(json!({"tools": new.chain([tool("a", "Adds.")]).collect::<Vec<_>>()}));
    assert_eq!(sandbox.guard("", &source).open("legacy").tools(), ["a"]);
    sandbox.run(words("approve --name s --reviewer bob --tool t7 --accept-findings copies", &source)).exits(0);
    for _ in 0..2 {
        let status = sandbox.run(["status", "--format", "json"]).exits(0).json();
        let stays = status["quarantines"].as_array().unwrap();
        let ended: Vec<_> = stays.iter().filter(|stay| !stay["until"].is_null()).map(|stay| &stay["tool"]).collect();
        assert_eq!((stays.len(), ended), (1000, vec![&json!("t7")]));
        sandbox.write("toolvet.lock.state/audit.jsonl", "");
    }
}
