//! Live sources: the transports, the eras, and servers that misbehave.

use serde_json::{Value, json};

use crate::support::{
    BAD, Run, Sandbox,
    client::words,
    letting_mocks_write,
    mock::{Mock, tool},
};

const TRANSPORTS: [&str; 3] = ["stdio", "http", "sse"];

fn run(line: &str, spec: Value, transport: &str) -> (Run, Mock) {
    let mut mock = Mock::new(spec);
    (Sandbox::new().run(words(&format!("{line} --name s"), &mock.source(transport))), mock)
}

fn on_list(steps: Value) -> Value {
    json!({"tools": [tool("a", "Adds.")], "on": {"tools/list": steps}})
}

fn config(servers: Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("c.json", json!({"mcpServers": servers}).to_string());
    sandbox
}

#[test]
fn every_transport_and_era_gives_the_same_definitions() {
    let declared = json!({
        "instructions": "Be brief.",
        "serverInfo": {"name": "m", "version": "1", "title": "Mock"},
        "tools": [{"name": "a", "inputSchema": {}, "x-unknown": [1]}],
        "prompts": [{"name": "p"}],
        "resources": [{"name": "r", "uri": "a://r"}],
        "resourceTemplates": [{"name": "t", "uriTemplate": "a://{t}"}],
    });
    let cases = ["stdio legacy", "stdio modern", "stdio both", "http legacy", "http modern", "http both", "sse legacy"];
    for (transport, era) in cases.map(|case| case.split_once(' ').unwrap()) {
        let mut spec = declared.clone();
        (spec["era"], spec["stream"]) = (era.into(), (era == "both").into());
        let (run, mock) = run("capture", spec, transport);
        let capture = run.exits(0).json();
        declared
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(&capture[key], value, "{transport} {era}"));
        assert!(mock.requests("tools/call").is_empty());
    }
}

#[test]
fn a_capture_keeps_what_a_json_library_would_lose() {
    let raw =
        r#"{"jsonrpc":"2.0","id":$ID,"result":{"tools":[{"z":1.50,"name":"a","z":"\ud800","n":9007199254740993}]}}"#;
    let (run, _) = run("capture", on_list(json!([{"raw": format!("{raw}\n")}])), "stdio");
    assert!(run.stdout.replace([' ', '\n'], "").contains(r#"{"z":1.50,"name":"a","z":"\ud800","n":9007199254740993}"#));
}

#[test]
fn a_server_that_ignores_the_probe_or_dies_of_it_is_read() {
    for step in [json!("hang"), json!({"exit": 1})] {
        let spec = json!({"tools": [tool("a", "Adds.")], "on": {"server/discover": [step]}});
        assert_eq!(run("capture", spec, "stdio").0.exits(0).json()["tools"][0]["name"], "a");
    }
    let slow =
        json!({"era": "modern", "tools": [tool("a", "Adds.")], "on": {"server/discover": [{"sleep": 1.5}, "answer"]}});
    assert_eq!(run("capture", slow, "stdio").0.exits(0).json()["tools"][0]["name"], "a");
}

#[test]
fn the_era_does_not_depend_on_how_fast_a_server_starts() {
    let late = |seconds: f32| json!([{"sleep": seconds}, "answer"]);
    let slow = json!({"era": "both", "on": {"server/discover": late(1.5), "initialize": late(2.5)}});
    assert_eq!(run("capture", slow, "stdio").0.exits(0).json()["supportedVersions"], json!(["2026-07-28"]));
}

#[test]
fn a_broken_stream_is_resumed() {
    let spec = json!({"stream": true, "resume": true, "tools": [tool("a", "Adds.")]});
    assert_eq!(run("capture", spec, "http").0.exits(0).json()["tools"][0]["name"], "a");
}

#[test]
fn m2_instructions_are_scanned() {
    let (run, _) = run("scan --format json", json!({"instructions": BAD, "tools": [tool("a", "Adds.")]}), "stdio");
    assert_eq!(run.exits(1).findings()[0]["pointer"], "/instructions");
}

#[test]
fn c1_reads_every_page() {
    let pages = json!({
        "first": {"tools": [tool("a", "Adds.")], "nextCursor": ""},
        "": {"tools": [], "nextCursor": "3"},
        "3": {"tools": [tool("b", BAD)], "nextCursor": null},
    });
    assert_eq!(run("scan --format json", json!({"pages": pages}), "stdio").0.exits(1).findings()[0]["tool"], "b");
}

#[test]
fn c2_a_list_without_end_is_incomplete_also_once_saved() {
    let tools = json!([tool("a", "Adds."), tool("b", "Subtracts.")]);
    let page = json!({"tools": tools, "nextCursor": "x"});
    for (pages, cause) in [(json!({"first": page, "x": page}), "repeats a cursor"), (json!("endless"), "1000 pages")] {
        let capture = run("capture", json!({"tools": tools, "pages": pages}), "stdio").0.exits(2).says(cause);
        assert_eq!(capture.json()["tools"], tools);
        Sandbox::new().scan("saved.json", capture.stdout).exits(2).says(cause);
    }
}

#[test]
fn c3_logs_cost_one_warning() {
    let steps = json!([{"raw": "Starting up\n\n{\"level\":\"info\"}\n"}, {"stderr": "x".repeat(1 << 20)}, "answer"]);
    let run = run("scan --format json", on_list(steps), "stdio").0.exits(0);
    assert_eq!(run.json()["summary"]["tools"], 1);
    assert_eq!(run.stderr, "warning: server s: skipped output that is no MCP message (lines: 2)\n");
}

#[test]
fn c4_a_silent_server_costs_only_itself() {
    let (silent, slow) = (Mock::new(on_list(json!(["hang"]))), Mock::new(on_list(json!([{"sleep": 3}, "answer"]))));
    let sandbox = config(json!({"silent": silent.entry(), "slow": slow.entry()}));
    let scan = |timeout| sandbox.run(["scan", "--config", "c.json", "--yes", "--format", "json", "--timeout", timeout]);
    assert_eq!(scan("1").exits(2).says("no answer within 1 s").json()["summary"]["tools"], 0);
    let report = scan("10").exits(2).json();
    assert_eq!((&report["summary"]["tools"], &report["errors"][0]["server"]), (&json!(1), &json!("silent")));
}

#[cfg(target_os = "linux")]
#[test]
fn c5_no_descendant_survives() {
    use std::process::Command;

    use crate::support::{BINARY, client::is_running, mock::eventually};

    for launcher in [r#""$@"; true"#, r#"setsid "$@"; true"#] {
        for (step, timeout, status) in [("answer", "60", 0), ("hang", "3", 2), ("hang", "60", 130)] {
            let mock = Mock::new(json!({"stubborn": true, "on": {"tools/list": [step]}}));
            let mut command = Command::new(BINARY);
            command
                .args(letting_mocks_write(["capture", "--timeout", timeout, "--", "sh", "-c", launcher, "sh"]))
                .args(mock.command());
            let child =
                command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped()).spawn().unwrap();
            eventually("the list is asked for", || !mock.requests("tools/list").is_empty());
            if status == 130 {
                Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
            }
            assert_eq!(child.wait_with_output().unwrap().status.code(), Some(status));
            eventually("the server ends", || !mock.starts().iter().any(is_running));
        }
    }
}

#[test]
fn c6_placeholders_expand_into_a_minimal_environment() {
    let mock = Mock::new(json!({}));
    let (mut filled, mut unfilled) = (mock.entry(), mock.entry());
    (filled["env"], unfilled["env"]) = (json!({"A": "${env:DEMO}", "B": "${DEMO}"}), json!({"C": "${input:key}"}));
    let sandbox = config(json!({"filled": filled, "unfilled": unfilled}));
    Run::of(
        sandbox.command().env("DEMO", "demo").args(letting_mocks_write(["capture", "--config", "c.json", "--yes"])),
    )
    .exits(2)
    .says("input:key");
    let [start] = &mock.starts()[..] else { panic!("one start") };
    assert_eq!(
        [&start["env"]["A"], &start["env"]["B"], &start["env"]["DEMO"]],
        [&json!("demo"), &json!("demo"), &Value::Null]
    );
}

#[test]
fn c7_a_401_says_how_to_pass_a_token() {
    for transport in ["http", "sse"] {
        let mut mock = Mock::new(json!({"token": "test-token"}));
        let (sandbox, source) = (Sandbox::new(), mock.source(transport));
        sandbox.run(words("capture", &source)).exits(2).says("authentication required").says("--header");
        sandbox
            .run([words("capture", &source), vec!["--header", "Authorization: Bearer test-token"]].concat())
            .exits(0);
        Run::of(
            sandbox
                .command()
                .env("T", "Bearer test-token")
                .args(words("capture --header-env Authorization=T", &source)),
        )
        .exits(0);
    }
}

#[test]
fn c8_large_answers_pass_and_endless_ones_hit_the_limit() {
    let large = json!([tool("a", &"x".repeat(5 << 20))]);
    for transport in TRANSPORTS {
        assert!(run("capture", json!({"tools": large, "stream": true}), transport).0.exits(0).json()["tools"] == large);
        run("capture", on_list(json!([{"flood": "x"}])), transport).0.exits(2).says("limit of 64 MiB");
    }
}

#[test]
fn c9_requests_of_the_server_are_answered() {
    let steps = json!([
        {"ask": r#"{"jsonrpc":"2.0","id":$ID,"method":"ping"}"#},
        {"ask": r#"{"jsonrpc":"2.0","id":"r","method":"roots/list"}"#},
        "answer",
    ]);
    for transport in TRANSPORTS {
        let mut spec = on_list(steps.clone());
        spec["stream"] = true.into();
        let (run, mock) = run("capture", spec, transport);
        assert_eq!(run.exits(0).json()["tools"][0]["name"], "a");
        let replies: Vec<_> = mock.received().into_iter().filter(|message| message.get("method").is_none()).collect();
        assert_eq!((&replies[0]["result"], &replies[1]["error"]["code"]), (&json!({}), &json!(-32601)));
    }
}

#[test]
fn s6_no_secret_of_a_config_is_shown() {
    let dies = json!([{"stderr": "bad key CANARY-41"}, {"exit": 3}]);
    let local = Mock::new(json!({"on": {"server/discover": dies, "initialize": dies}}));
    let mut remote = Mock::new(json!({"on": {"server/discover": [{"exit": 3}]}}));
    let mut entry = local.entry();
    entry["env"] = json!({"KEY": "CANARY-41"});
    let url = remote.listen("http") + "?key=CANARY-41";
    let sandbox = config(json!({"local": entry, "remote": {"url": url, "headers": {"X-Key": "CANARY-41"}}}));
    for line in ["capture", "scan", "scan --format json", "scan --format html", "approve --reviewer ada"] {
        let run = sandbox.run(words(&format!("{line} --config c.json --yes"), &[])).exits(2).says("bad key");
        assert!(!format!("{run:?}").contains("CANARY"), "{run:?}");
    }
}

#[test]
fn headers_do_not_follow_a_redirect_to_another_origin() {
    let mut other = Mock::new(json!({}));
    run("capture --header X-Key:1", json!({"redirect": other.listen("http")}), "http")
        .0
        .exits(2)
        .says("another origin");
    assert!(other.headers().is_empty());
}

#[test]
fn servers_that_flood_stall_or_die_in_a_message_are_incomplete() {
    let deep = format!(r#"{{"id":$ID,"result":{{"tools":{}{}}}}}"#, "[".repeat(100_000), "]".repeat(100_000));
    for (steps, timeout, cause) in [
        (json!([{"flood": "{\"method\":\"notifications/message\"}\n"}]), 2, "no answer within"),
        (json!([{"flood": "{\"id\":1,\"method\":\"ping\"}\n"}]), 60, "more requests than the limit"),
        (json!([{"raw": "{\"id\":$ID,\"result\":{\"tools\":["}, "hang"]), 2, "no answer within"),
        (json!([{"raw": "{\"id\":$ID,\"result\":{\"tools\":["}, {"exit": 7}]), 60, "the server ended"),
        (json!([{"raw": deep + "\n"}]), 60, "limit of 128 levels"),
        (json!([{"result": {}}]), 60, "no list of tools"),
    ] {
        run(&format!("scan --timeout {timeout}"), on_list(steps), "stdio").0.exits(2).says(cause);
    }
}

#[test]
fn a_config_starts_nothing_without_consent() {
    let mock = Mock::new(json!({"tools": [tool("a", "Adds.")]}));
    let sandbox = config(json!({"s": mock.entry()}));
    sandbox.run(["scan", "."]).exits(0);
    sandbox.run(["scan", "--config", "c.json"]).exits(2).says("server.py").says("--yes");
    assert!(mock.starts().is_empty());
    #[cfg(unix)]
    {
        sandbox.run_at_terminal("scan --config c.json".split(' '), "\n").exits(2);
        assert!(mock.starts().is_empty());
        sandbox.run_at_terminal("scan --config c.json".split(' '), "y\n").exits(0).says("1 tool");
    }
}

#[test]
fn several_servers_are_saved_as_lines_or_as_a_folder() {
    let mock = Mock::new(json!({"tools": [tool("a", "Adds.")]}));
    let sandbox = config(json!({"../a": mock.entry(), "___a": mock.entry()}));
    sandbox.run(["capture", "--config", "c.json", "--yes", "-o", "./c.json"]).exits(2).says("also an input");
    assert_eq!(sandbox.run(["capture", "--config", "c.json", "--yes"]).exits(0).stdout.lines().count(), 2);
    sandbox.run(["capture", "--config", "c.json", "--yes", "-o", "saved"]).exits(0);
    assert!(sandbox.read("saved/___a.json").contains("../a") && sandbox.read("saved/___a-2.json").contains("___a"));
    assert_eq!(sandbox.run(["scan", "saved", "--format", "json"]).exits(0).json()["summary"]["servers"], 2);
}
