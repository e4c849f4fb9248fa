//! `wrap`, `unwrap` and `approve --held`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{
    BAD, BINARY, Run, Sandbox,
    mock::{Mock, tool},
};

fn mock() -> Mock {
    Mock::new(json!({"tools": [tool("get_note", "Gets a note.")]}))
}

fn wrap(sandbox: &Sandbox, file: &str) -> Run {
    Run::of(sandbox.command().args(["wrap", "--config", file, "--yes"]).env("DEMO", "CANARY-41"))
}

fn backup_of(run: &Run) -> std::path::PathBuf {
    run.stdout.split_once("The old file is ").unwrap().1.split_once(". Restart").unwrap().0.into()
}

fn entry(sandbox: &Sandbox, file: &str, name: &str) -> Value {
    serde_json::from_str::<Value>(&sandbox.read(file)).unwrap()["mcpServers"][name].clone()
}

/// Starts an entry as a client would, from another folder, and gives the names of the tools that it lists.
fn listed_by(sandbox: &Sandbox, entry: &Value) -> Vec<Value> {
    let mut command = sandbox.command();
    command.current_dir(sandbox.home()).args(["capture", "--name", "x"]);
    for (name, value) in entry["env"].as_object().into_iter().flatten() {
        command.args(["--env", &format!("{name}={}", value.as_str().unwrap())]);
    }
    let words = std::iter::once(&entry["command"]).chain(entry["args"].as_array().unwrap());
    let capture = Run::of(command.arg("--").args(words.map(|word| word.as_str().unwrap()))).exits(0).json();
    capture["tools"].as_array().unwrap().iter().map(|tool| tool["name"].clone()).collect()
}

#[test]
fn every_shape_is_wrapped_once_and_unwrapped_to_the_byte() {
    let mut mock = mock();
    let (url, words) = (mock.listen("http"), mock.command());
    let (program, args, all) = (json!(words[0]), json!(words[1..]), json!(words));
    let args_on_lines = format!("{args:#}");
    for (file, config) in [
        (
            "a.json",
            format!(
                "\u{feff}// top\r\n{{\"theme\": 1.50, \"mcpServers\": {{\"s\": {{\r\n\t\"command\": {program}, // why\r\n\t\"args\": {args_on_lines},\r\n}},}}}}"
            ),
        ),
        (
            "opencode.json",
            format!(
                r#"{{"mcp": {{"s": {{"type": "local", "command": {all}}}, "r": {{"type": "remote", "url": "{url}", "headers": {{"K": "{{env:DEMO}}"}}}}}}}}"#
            ),
        ),
        (
            ".zed/settings.json",
            format!(r#"{{"context_servers": {{"s": {{"command": {{"path": {program}, "args": {args}}}}}}}}}"#),
        ),
        (
            "b.json",
            format!(
                "{{\"mcpServers\": {{\"s\": {{\n  \"type\": \"http\",\n  \"url\": \"{url}?k=${{DEMO}}\", // why\n  \"headers\": {{\n    \"A\": \"1\", // one\n    \"B\": \"2\"\n  }}\n}}}}}}"
            ),
        ),
        (
            "c.json",
            format!(
                r#"{{"mcpServers":{{"s":{{"serverUrl":"{url}"}},"t":{{"headers":{{}},"httpUrl":"{url}"}},"u":{{"url":"{url}","env":{{}}}}}}}}"#
            ),
        ),
        (
            "d.json",
            format!(
                r#"{{"mcpServers": {{"s": {{"transport": {}}}, "t": {{"transport": {{"type": "streamableHttp", "url": "{url}"}}}}}}}}"#,
                mock.entry()
            ),
        ),
        (
            "e.json",
            format!(
                r#"{{"mcpServers": {{"s": {{"url": "{url}", "oauth": false, "http_headers": {{"A": null, "B": "1"}}}}}}}}"#
            ),
        ),
        (
            ".claude.json",
            format!(
                r#"{{"projects": {{"/p": {{"mcpServers": {{"s": {0}}}}}}}, "mcpServers": {{"s": {0}}}}}"#,
                mock.entry()
            ),
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(file, &config);
        let backup = backup_of(&wrap(&sandbox, file).exits(0));
        assert!(backup.starts_with(sandbox.home()));
        let wrapped = sandbox.read(file);
        assert!(wrapped.contains("\"guard\""), "{wrapped}");
        assert_eq!(wrapped.matches("// ").count(), config.matches("// ").count());
        assert_eq!(wrapped.contains("--namespace"), matches!(file, "opencode.json" | ".claude.json"));
        assert_eq!(sandbox.read(backup), config);
        wrap(&sandbox, file).exits(0).says("guarded already");
        assert_eq!(sandbox.read(file), wrapped);
        Run::of(sandbox.command().args(["verify", "--config", file, "--yes"]).env("DEMO", "CANARY-41")).exits(0);
        sandbox.run(["unwrap", "--config", file, "--yes"]).exits(0);
        assert_eq!(sandbox.read(file), config);
    }
}

#[cfg(unix)]
#[test]
fn a_command_without_arguments_and_a_private_file_stay_as_they_were() {
    use std::os::unix::fs::PermissionsExt;
    let (sandbox, mock) = (Sandbox::new(), mock());
    let script = sandbox.write("server", format!("#!/bin/sh\nexec {}", mock.command().join(" ")));
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
    let config = json!({"mcpServers": {"a": {"command": script}, "b": {"command": script, "args": []}}}).to_string();
    let utf16: Vec<u8> = std::iter::once(0xfeff).chain(config.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let path = sandbox.write("c.json", &utf16);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    // Only root can give a file away.
    let _ = std::os::unix::fs::chown(&path, Some(1234), Some(1234));
    let owner = || std::os::unix::fs::MetadataExt::uid(&fs::metadata(&path).unwrap());
    let before = owner();
    let backup = backup_of(&wrap(&sandbox, "c.json").exits(0).says("Guarded 2 servers"));
    assert_eq!(owner(), before);
    sandbox.run(["unwrap", "--config", "c.json", "--yes"]).exits(0);
    for file in [backup, path] {
        assert_eq!(
            (fs::read(&file).unwrap(), fs::metadata(&file).unwrap().permissions().mode() & 0o777),
            (utf16.clone(), 0o600)
        );
    }
}

#[test]
fn a_wrapped_server_still_works_and_no_secret_reaches_a_command_line() {
    let (sandbox, local) = (Sandbox::new(), mock());
    let mut remote = Mock::new(json!({"tools": [tool("get_note", "Gets a page.")], "token": "CANARY-41"}));
    let url = format!("{}?team=CANARY-41", remote.listen("http"));
    let servers = json!({"a": local.entry(), "b": {"url": url, "headers": {"Authorization": "Bearer CANARY-41"}}});
    sandbox.write("c.json", json!({"mcpServers": servers}).to_string());
    let run = wrap(&sandbox, "c.json").exits(0);
    let [a, b] = ["a", "b"].map(|name| entry(&sandbox, "c.json", name));
    let lockfile = fs::read_to_string(a["args"][4].as_str().unwrap()).unwrap();
    assert!(!format!("{run:?} {} {lockfile}", b["args"]).contains("CANARY"));
    assert_eq!(a["command"], BINARY);
    assert_eq!([listed_by(&sandbox, &a), listed_by(&sandbox, &b)], [["get_note"], ["b__get_note"]]);
}

#[test]
fn what_cannot_be_guarded_stays_and_is_named() {
    let (sandbox, good, poisoned) = (Sandbox::new(), mock(), Mock::new(json!({"tools": [tool("t", BAD)]})));
    let servers = json!({
        "good": good.entry(), "poisoned": poisoned.entry(), "off": {"command": "absent", "disabled": true},
        "oauth": {"url": "https://a.example", "oauth": {}}, "helper": {"url": "https://a.example", "headersHelper": "absent"},
        "socket": {"type": "ws", "url": "wss://a.example"},
    });
    sandbox.write("c.json", json!({"mcpServers": servers}).to_string());
    let run = wrap(&sandbox, "c.json").exits(1);
    for (name, before) in servers.as_object().unwrap().iter().filter(|(name, _)| *name != "good") {
        assert_eq!(entry(&sandbox, "c.json", name), *before);
        assert!(run.stdout.contains(&format!("{name} in c.json: unguarded")), "{run:?}");
    }
    assert_eq!(entry(&sandbox, "c.json", "good")["command"], BINARY);
}

#[test]
fn nothing_is_started_or_written_without_consent() {
    let (sandbox, mock) = (Sandbox::new(), mock());
    let config = json!({"mcpServers": {"a": mock.entry()}}).to_string();
    sandbox.write("c.json", &config);
    sandbox.run(["wrap", "--config", "c.json"]).exits(2);
    assert!(mock.starts().is_empty());
    #[cfg(unix)]
    sandbox.run_at_terminal(["wrap", "--config", "c.json"], "y\ny\nn\n").exits(1).says("this is the edit");
    assert_eq!(sandbox.read("c.json"), config);
}

#[test]
fn two_servers_of_one_name_both_keep_their_pins() {
    let (sandbox, first, second) =
        (Sandbox::new(), mock(), Mock::new(json!({"tools": [tool("get_page", "Gets a page.")]})));
    for (file, mock) in [("a.json", &first), ("b.json", &second)] {
        sandbox.write(file, json!({"mcpServers": {"s": mock.entry()}}).to_string());
        wrap(&sandbox, file).exits(0);
    }
    assert_eq!(
        ["a.json", "b.json"].map(|file| listed_by(&sandbox, &entry(&sandbox, file, "s"))),
        [["get_note"], ["get_page"]]
    );
}

#[test]
fn a_toml_config_gets_an_entry_to_paste() {
    let (sandbox, mock) = (Sandbox::new(), mock());
    let config = format!("[mcp_servers.a]\ncommand = {}\nargs = {}\n", mock.entry()["command"], mock.entry()["args"]);
    sandbox.write("config.toml", &config);
    let run = wrap(&sandbox, "config.toml").exits(0);
    assert_eq!(sandbox.read("config.toml"), config);
    let pasted = run.stdout.split_once("these lines:").unwrap().1;
    assert_eq!(listed_by(&sandbox, &toml::from_str(pasted).unwrap()), ["get_note"]);
}

#[cfg(unix)]
#[test]
fn held_pins_what_the_guard_saw_and_needs_a_terminal() {
    let (sandbox, mock) =
        (Sandbox::new(), Mock::new(json!({"tools": [tool("a", "Version one."), tool("b", "Stays.")]})));
    sandbox.write("c.json", json!({"mcpServers": {"s": mock.entry()}}).to_string());
    wrap(&sandbox, "c.json").exits(0);
    let (guarded, v2) =
        (entry(&sandbox, "c.json", "s"), json!({"tools": [tool("a", "Version two."), tool("b", "Stays.")]}));
    sandbox.run_at_terminal(["approve", "--held"], "").exits(0).says("Nothing is held");
    mock.set(v2.clone());
    assert!(listed_by(&sandbox, &guarded).is_empty());

    mock.set(json!({"tools": [tool("a", "Version three.")]}));
    Run::of(sandbox.command().args(["approve", "--held"]).write_stdin("y\n")).exits(2).says("terminal");
    sandbox.run_at_terminal(["approve", "--held", "--yes"], "").exits(2);
    sandbox.run_at_terminal(["approve", "--held", "--tool", "b"], "y\n").exits(0).says("Nothing is held");
    sandbox.run_at_terminal(["approve", "--held"], "n\n").exits(1);
    sandbox.run_at_terminal(["approve", "--held"], "y\n").exits(0).says("two");
    sandbox.run_at_terminal(["approve", "--held"], "").exits(0).says("Nothing is held");
    mock.set(v2);
    assert_eq!(listed_by(&sandbox, &guarded), ["a", "b"]);
}

#[cfg(unix)]
#[test]
fn held_keeps_the_approved_copy_of_a_name_that_is_now_listed_twice() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new(json!({"tools": [tool("a", "Adds.")]})));
    sandbox.write("c.json", json!({"mcpServers": {"s": mock.entry()}}).to_string());
    wrap(&sandbox, "c.json").exits(0);
    mock.set(json!({"tools": [tool("a", "Adds."), tool("a", "Halves.")]}));
    assert!(listed_by(&sandbox, &entry(&sandbox, "c.json", "s")).is_empty());
    sandbox.run_at_terminal(["approve", "--held", "--accept-findings", "known"], "y\n").exits(0);
    sandbox.run(["verify", "--config", "c.json", "--yes"]).exits(0);
}

#[test]
fn revoke_finds_a_wrapped_server_beside_a_projects_lockfile() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new(json!({"tools": [{"name": "a", "description": "Adds."}]})));
    sandbox.write("mcp.json", json!({"mcpServers": {"notes": mock.entry()}}).to_string());
    sandbox.run(["wrap", "--config", "mcp.json", "--yes"]).exits(0);
    sandbox.write("toolvet.lock", r#"{"version": 1, "servers": []}"#);
    sandbox.run(["revoke", "notes"]).exits(0).says("Revoked 1 pin");
    sandbox.run(["revoke", "notes"]).exits(2).says("not approved");
}

#[test]
fn a_launch_that_was_stored_with_less_masked_is_still_the_same_server() {
    let (sandbox, mock) = (Sandbox::new(), mock());
    let mut command = mock.command();
    command.splice(1..1, ["-X", "dbPass=CANARY-41"].map(String::from));
    sandbox.write("a.json", json!({"mcpServers": {"s": {"command": command[0], "args": command[1..]}}}).to_string());
    let run = |line: &str| sandbox.run(format!("{line} --config a.json --yes --lock toolvet.lock").split(' '));
    run("approve --reviewer kim").exits(0);
    assert!(sandbox.read("toolvet.lock").contains("dbPass=***"));
    let mut stored: Value = serde_json::from_str(&sandbox.read("toolvet.lock")).unwrap();
    let pins = stored["servers"][0]["pins"].take();
    let version_1 = json!({"version": 1, "servers": [{"server": "s", "launch": command.join(" "), "pins": pins}]});
    sandbox.write("toolvet.lock", version_1.to_string());

    assert!(!format!("{:?}", run("verify").exits(0)).contains("CANARY"));
    assert_eq!(sandbox.guard("--", &command).open("legacy").tools(), ["get_note"]);
    mock.set(json!({"tools": [tool("get_note", "Gets one note.")]}));
    run("approve --reviewer kim").exits(0).says("Approved s:");
    assert!(!sandbox.read("toolvet.lock").contains("CANARY"));
}

#[test]
fn one_name_and_command_line_in_two_projects_keep_their_own_pins() {
    let (sandbox, mock) = (Sandbox::new(), mock());
    for (file, name) in [("a.json", "get_note"), ("b.json", "get_page")] {
        mock.set(json!({"tools": [tool(name, "Gets it.")]}));
        sandbox.write(file, json!({"mcpServers": {"s": mock.entry()}}).to_string());
        wrap(&sandbox, file).exits(0);
    }
    mock.set(json!({"tools": [tool("get_note", "Gets it.")]}));
    assert_eq!(listed_by(&sandbox, &entry(&sandbox, "a.json", "s")), ["get_note"]);
}

#[cfg(unix)]
#[test]
fn an_entry_that_would_not_work_behind_the_guard_is_left_as_it_was() {
    let (sandbox, mut mock) = (Sandbox::new(), mock());
    let only_once = format!("mkdir started && exec {}", mock.command().join(" "));
    let servers = json!({
        "once": {"command": "sh", "args": ["-c", only_once]},
        "nested": {"url": mock.listen("http"), "requestOptions": {"headers": {"A": "1"}}},
    });
    let config = json!({"mcpServers": servers}).to_string();
    sandbox.write("c.json", &config);
    wrap(&sandbox, "c.json").exits(2).says("does not work behind the guard").says("headers would be lost");
    assert_eq!(sandbox.read("c.json"), config);
}

#[test]
fn advice_for_a_url_leaves_no_key_that_the_client_refuses_on_a_command() {
    let sandbox = Sandbox::new();
    let mut mock = Mock::new(json!({"tools": [tool("get_note", "Gets a note.")], "token": "CANARY-41"}));
    let url = mock.listen("http");
    sandbox.write("config.toml", format!("[mcp_servers.a]\nurl = '{url}'\nbearer_token_env_var = 'DEMO'"));
    let run = wrap(&sandbox, "config.toml").exits(0).says("take out bearer_token_env_var, url and");
    let pasted = run.says(r#""--bearer-env", "DEMO"]"#).says(r#"env_vars = ["DEMO"]"#).stdout;
    sandbox.write("config.toml", format!("[mcp_servers.a]{}", pasted.split_once("these lines:").unwrap().1));
    Run::of(sandbox.command().args(["verify", "--config", "config.toml", "--yes"]).env("DEMO", "CANARY-41")).exits(0);

    let headers = "{headers: {Authorization: Bearer CANARY-41}}";
    sandbox.write(
        "c.yaml",
        format!("mcpServers:\n- {{name: a, type: streamable-http, url: '{url}', requestOptions: {headers}}}"),
    );
    wrap(&sandbox, "c.yaml").exits(0).says("take out type, url, requestOptions and").says(r#"type: "stdio""#);
}

#[cfg(unix)]
#[test]
fn what_a_client_saves_meanwhile_is_kept() {
    let (sandbox, mock) = (Sandbox::new(), mock());
    let saves = format!("cp saved.json c.json; exec {}", mock.command().join(" "));
    let config =
        |theme| json!({"theme": theme, "mcpServers": {"s": {"command": "sh", "args": ["-c", saves]}}}).to_string();
    sandbox.write("c.json", config("dark"));
    sandbox.write("saved.json", config("light"));
    wrap(&sandbox, "c.json").exits(0);
    assert!(sandbox.read("c.json").contains("light") && sandbox.read("c.json").contains("\"guard\""));
}
