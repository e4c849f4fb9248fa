//! The log and the guard's state hold no password, and outlast what happens to their files.

use std::{fs, io::Write};

use proptest::{prelude::*, sample::select, strategy::ValueTree, test_runner::TestRunner};
use serde_json::{Value, json};

use crate::support::{
    Sandbox,
    client::{PRIVATE_KEY, id_to_confirm, words},
    mock::{Mock, tool},
};

const LOG: &str = "toolvet.lock.state/audit.jsonl";

/// Texts with `PW` for a password.
const TEXTS: &[&str] = &[
    "PW",
    "The password is PW, as agreed.",
    "curl -H 'Authorization: Bearer PW' https://h.example",
    "psql --password PW",
    "/usr/bin/login kim PW",
    "./deploy.sh PW",
    "mysql -pPW",
    "-pPW",
    "--mode=PW",
    "TEAM=PW",
    "X-Team: PW",
    "kim:PW",
    r#"{"db": [{"login": "PW"}]}"#,
    "https://h.example/?team=PW",
    "https://h.example/s/PW/mcp#PW",
    "https://PW@h.example/",
    "postgres://app:PW@localhost/main",
    "jdbc:oracle:thin:scott/PW@//db:1521/orcl",
    "app:PW@tcp(db:3306)/main",
    "Server=db;Password=PW",
    "${UNSET:-PW}",
];

fn server(decision: &str) -> (Sandbox, Mock, Vec<String>) {
    let mut add = tool("add", "Adds.");
    add["inputSchema"]["properties"]["unit"] = json!({"enum": ["metres", "furlongs"]});
    Sandbox::approved(
        json!({"tools": [add, tool("sum", "Sums.")]}),
        "stdio",
        &format!("--{decision} add --{decision} sum"),
    )
}

/// The same passwords at every run, each with arguments that hold it as a value or a key, at any depth.
fn planted(count: usize) -> Vec<(String, Value)> {
    let names = || select(&["note", "value", "path", "url", "name", "password"][..]);
    let nested = select(TEXTS).prop_map(Value::from).prop_recursive(4, 12, 3, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 1..3).prop_map(Value::from),
            (prop_oneof![names(), select(TEXTS)], inner.clone()).prop_map(|(key, value)| json!({key: value})),
            inner.prop_map(|value| value.to_string().into()),
        ]
    });
    let cases = ("[a-z]{9,14}|[A-Za-z][A-Za-z0-9]{8,30}", names(), nested).prop_map(|(password, name, value)| {
        let arguments = json!({name: value}).to_string().replace("PW", &password);
        (password, serde_json::from_str(&arguments).unwrap())
    });
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| cases.new_tree(&mut runner).unwrap().current()).collect()
}

#[track_caller]
fn assert_free_of(planted: &[(String, Value)], text: &str) {
    let leak = planted.iter().find(|(password, _)| text.contains(password));
    assert_eq!(leak.map(|(password, _)| text.lines().find(|line| line.contains(password))), None);
}

#[test]
fn no_password_in_an_argument_reaches_the_log() {
    let (sandbox, _mock, source) = server("allow");
    let (mut client, planted) = (sandbox.guard("", &source).open("legacy"), planted(400));
    planted.iter().for_each(|(_, arguments)| drop(client.call("add", arguments.clone())));
    assert_eq!(sandbox.logged("allowed").len() + sandbox.logged("denied").len(), planted.len());
    assert_free_of(&planted, &(sandbox.stored() + &sandbox.run(["status"]).stdout));
}

#[cfg(unix)]
#[test]
fn a_waiting_call_stores_no_password_and_confirm_still_shows_its_exact_arguments() {
    let (sandbox, _mock, source) = server("ask");
    let planted = planted(40);
    let arguments = json!({"all": planted.iter().map(|(_, arguments)| arguments).collect::<Vec<_>>()});
    let mut client = sandbox.guard("", &source).open("legacy");
    let refusal = client.call("add", arguments.clone()).unwrap_err();
    assert_free_of(&planted, &(sandbox.stored() + &sandbox.run(["status"]).stdout + &refusal));

    let shown = sandbox.run_at_terminal(["confirm", id_to_confirm(&refusal)], "y\n").exits(0).stdout;
    let shown = shown.split_once("Arguments:").unwrap().1;
    let shown = serde_json::Deserializer::from_str(shown).into_iter::<Value>().next().unwrap().unwrap();
    assert_eq!(shown, arguments);
    assert_free_of(&planted, &sandbox.stored());
}

#[test]
fn a_servers_last_words_quote_no_password_that_it_was_given() {
    let sandbox = Sandbox::new();
    let planted = planted(TEXTS.len());
    let dying = |((password, _), text): (&(String, Value), &&str)| {
        let mock = Mock::new(json!({"on": {"initialize": [{"stderr": format!("bad login {password}")}, {"exit": 1}]}}));
        let mut entry = mock.entry();
        entry["env"] = json!({"SETTING": text.replace("${", "{").replace("PW", password)});
        (mock, entry)
    };
    let servers: Vec<_> = planted.iter().zip(TEXTS).map(dying).collect();
    let entries: serde_json::Map<_, _> =
        (0..).zip(&servers).map(|(n, (_, entry))| (format!("s{n}"), entry.clone())).collect();
    sandbox.write("c.json", json!({"mcpServers": entries}).to_string());
    let run = sandbox.run(words("capture --config c.json --yes", &[])).exits(2);
    assert_eq!(run.stderr.matches("bad ").count(), TEXTS.len(), "{}", run.stderr);
    assert_free_of(&planted, &(run.stdout + &run.stderr));
}

#[test]
fn the_log_has_names_shapes_and_harmless_values_and_others_only_by_log_values() {
    let (sandbox, _mock, source) = server("allow");
    let policy = sandbox.policy("match: {tool: s.add}\nlog_values: [query, options]");
    let mut client = sandbox.guard(&policy, &source).open("legacy");
    let arguments = json!({
        "path": "/work/notes.md", "unit": "furlongs", "count": 20, "pin": 481_516, "dry": true, "note": ["horse"],
        "query": "select 1", "options": {"depth": "deepest", "password": "horse"},
    });
    ["add", "sum"].iter().for_each(|tool| drop(client.call(tool, arguments.clone()).unwrap()));
    let logged = sandbox.logged("allowed");
    let expected = json!({
        "path": "/work/notes.md", "unit": "furlongs", "count": 20, "pin": "***", "dry": true, "note": ["***"],
        "query": "select 1", "options": {"depth": "deepest", "password": "***"},
    });
    assert_eq!(logged[0]["arguments"], expected);
    assert!(!["furlongs", "select", "deepest"].iter().any(|value| logged[1].to_string().contains(value)));

    client.call("add", json!({"query": PRIVATE_KEY, "path": "/tmp/xoxb-0000-0000-not-a-token"})).unwrap_err();
    assert_eq!(sandbox.logged("denied")[0]["arguments"], json!({"query": "[masked: a private key]", "path": "***"}));
}

#[cfg(unix)]
#[test]
fn a_deleted_log_is_begun_anew_and_nuls_in_it_cost_no_line() {
    let (sandbox, _mock, source) = server("allow");
    let mut client = sandbox.guard("", &source).open("legacy");
    client.call("add", json!({})).unwrap();
    fs::remove_dir_all(sandbox.root().join("toolvet.lock.state")).unwrap();
    client.call("add", json!({})).unwrap();
    assert_eq!(sandbox.logged("allowed").len(), 1);

    fs::File::options().append(true).open(sandbox.root().join(LOG)).unwrap().write_all(&[0; 300]).unwrap();
    client.call("unknown", json!({})).unwrap_err();
    assert_eq!(sandbox.run(["status", "--format", "json"]).exits(0).json()["deniedTotal"], 1);
}

#[test]
fn a_full_log_is_rotated_the_oldest_goes_and_status_reads_the_rest() {
    let (sandbox, _mock, source) = server("allow");
    let mut client = sandbox.guard("", &source).open("legacy");
    client.call("first", json!({})).unwrap_err();
    let line = sandbox.read(LOG);
    for number in 1..=15 {
        sandbox.write(format!("{LOG}.{number}"), line.replace("first", &format!("old{number}")));
    }
    let routine = line.replace("denied", "allowed").replace("first", &"x".repeat(1 << 20));
    let mut log = fs::File::options().append(true).open(sandbox.root().join(LOG)).unwrap();
    (0..64).for_each(|_| log.write_all(routine.as_bytes()).unwrap());

    client.call("last", json!({})).unwrap_err();
    assert_eq!(sandbox.read(LOG).lines().count(), 1);
    let status = sandbox.run(["status", "--format", "json"]).exits(0).json();
    let tools: Vec<_> = status["denied"].as_array().unwrap().iter().map(|denied| denied["tool"].clone()).collect();
    let kept = (1..=14).rev().map(|number| format!("old{number}")).chain(["first".into(), "last".into()]);
    assert_eq!(tools, kept.collect::<Vec<_>>());
}

#[test]
fn a_server_cannot_flood_the_log_and_calls_are_still_logged() {
    let (sandbox, mock, source) = server("allow");
    let mut client = sandbox.guard("", &source).open("legacy");
    let new = (0..800).map(|number| tool(&format!("new{number}"), &"a. ".repeat(2500)));
    mock.set(json!({"quiet": true, "tools": new.chain([tool("sum", "Sums.")]).collect::<Vec<_>>()}));
    assert_eq!(client.tools(), ["sum"]);
    assert!(sandbox.read(LOG).contains("floods the log"));
    client.call("sum", json!({})).unwrap();
    assert!(sandbox.read(LOG).len() < 5 << 20 && sandbox.logged("allowed").len() == 1);
}
