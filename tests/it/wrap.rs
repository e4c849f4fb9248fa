//! `wrap`, `unwrap` and `approve --held`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{
    BAD, BINARY, Run, Sandbox, letting_mocks_write,
    mock::{Mock, tool},
};

fn mock() -> Mock {
    Mock::new(json!({"tools": [tool("get_note", "Gets a note.")]}))
}

fn wrap(sandbox: &Sandbox, file: &str) -> Run {
    Run::of(sandbox.command().args(letting_mocks_write(["wrap", "--config", file, "--yes"])).env("DEMO", "CANARY-41"))
}

/// For a server that does more than a mock may.
fn wrap_unconfined(sandbox: &Sandbox) -> Run {
    sandbox.run(["wrap", "--config", "c.json", "--yes", "--no-sandbox"])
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
    command.current_dir(sandbox.home()).args(["capture", "--name", "x", "--no-sandbox"]);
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
        Run::of(
            sandbox.command().args(letting_mocks_write(["verify", "--config", file, "--yes"])).env("DEMO", "CANARY-41"),
        )
        .exits(0);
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
    let backup = backup_of(&wrap_unconfined(&sandbox).exits(0).says("Guarded 2 servers"));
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
        "google": {"url": "https://a.example", "authProviderType": "google_credentials"}, "helper": {"url": "https://a.example", "headersHelper": "absent"},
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
    sandbox.run_at_terminal(["wrap", "--config", "c.json"], "y\nn\n").exits(1).says("it was not approved");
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
fn toml_and_yaml_are_wrapped_and_unwrapped_with_their_comments() {
    let mut mock = Mock::new(json!({"tools": [tool("get_note", "Gets a note.")], "token": "CANARY-41"}));
    let (url, words) = (mock.listen("http"), mock.command());
    let [program, first, script, spec] = [0, 1, 2, 3].map(|at| json!(words[at]));
    let toml = format!(
        "# top\nmodel = 'any' # one\n\n[mcp_servers.a] # two\n# three\ncommand = {program} # four\nargs = [\n  # five\n  \
         {first}, # six\n  {script},\n  {spec},\n]\n\n[mcp_servers.b]\n# seven\nurl = '{url}' # eight\n\
         bearer_token_env_var = 'DEMO'\n\n# nine\n[mcp_servers.b.http_headers]\nA = '1' # ten\n\n[other]\nx = 1.50\n"
    );
    let inline = format!("mcp_servers.a = {{ command = {program}, args = [{first}, {script}, {spec}] }} # one\n");
    let goose = format!(
        "# top é\nextensions:\n  a: # one\n    cmd: {program} # two\n    args:\n      # three\n      - -S # four\n      \
         - {script}\n      - {spec}\n    envs: {{}}\n  b:\n    type: streamable_http\n    uri: {url} # five\n    headers: # six\n      \
         # seven\n      Authorization: Bearer CANARY-41 # eight\n    timeout: 300\n# end\n"
    );
    let listed = format!(
        "mcpServers:\n- url: {url}\n  name: a\n  requestOptions:\n    headers: {{Authorization: Bearer CANARY-41}}\n\
         - {{name: b, type: http, url: '{url}', headers: {{Authorization: Bearer CANARY-41}}}} # one\n\
         - name: c\n  command: {program}\n  args: [{first}, {script}, {spec}] # two\n"
    );
    let crlf = |text: &str| text.replace('\n', "\r\n");
    for (file, config) in [
        ("a.toml", crlf(&toml)),
        ("b.toml", toml),
        ("c.toml", inline),
        ("a.yaml", crlf(&goose)),
        ("b.yaml", goose),
        ("c.yaml", listed),
    ] {
        let sandbox = Sandbox::new();
        let content = |text: &str| match file.ends_with("toml") {
            true => toml::from_str::<Value>(text).unwrap(),
            false => serde_saphyr::from_str(text).unwrap(),
        };
        let check = |text: &str| {
            let comments = config.lines().filter_map(|line| Some(&line[line.find('#')?..]));
            comments.for_each(|comment| assert!(text.contains(comment), "no {comment} in {text}"));
            assert_eq!(text.replace("\r\n", "").contains('\n'), !config.contains('\r'), "{text}");
        };
        sandbox.write(file, &config);
        assert!(!wrap(&sandbox, file).exits(0).stdout.contains("unguarded"));
        check(&sandbox.read(file));
        let wrapped = content(&sandbox.read(file)).to_string();
        let remote_keys = ["url", "uri", "headers", "http_headers", "bearer_token_env_var", "requestOptions"];
        assert!(!remote_keys.iter().any(|key| wrapped.contains(&format!("\"{key}\":"))), "{wrapped}");
        assert!(!wrap(&sandbox, file).exits(0).says("guarded already").stdout.contains("the edit"));
        Run::of(
            sandbox.command().args(letting_mocks_write(["verify", "--config", file, "--yes"])).env("DEMO", "CANARY-41"),
        )
        .exits(0);
        sandbox.run(["unwrap", "--config", file, "--yes"]).exits(0);
        check(&sandbox.read(file));
        assert_eq!(content(&sandbox.read(file)), content(&config));
    }
}

#[test]
fn an_entry_that_shares_a_yaml_anchor_is_left_alone() {
    let (sandbox, mock) = (Sandbox::new(), mock());
    let entry = mock.entry();
    let config = format!(
        "shared: &own {}\nmcpServers:\n  a:\n    command: {}\n    args: *own\n",
        entry["args"], entry["command"]
    );
    sandbox.write("c.yaml", &config);
    wrap(&sandbox, "c.yaml").exits(2).says("edit it by hand");
    assert_eq!(sandbox.read("c.yaml"), config);
}

#[test]
fn a_policy_is_checked_and_given_to_each_guard() {
    let (sandbox, mock) = (Sandbox::new(), mock());
    sandbox.write("c.json", json!({"mcpServers": {"s": mock.entry()}}).to_string());
    let wrap = || sandbox.run(["wrap", "--config", "c.json", "--yes", "--policy", "p.yaml"]);
    sandbox.write("p.yaml", "rulez: []");
    wrap().exits(2).says("p.yaml");
    let policy = sandbox.write("p.yaml", "rules: []");
    wrap().exits(0);
    assert_eq!(entry(&sandbox, "c.json", "s")["args"].as_array().unwrap()[5..7], [json!("--policy"), json!(policy)]);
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
    wrap_unconfined(&sandbox).exits(2).says("does not work behind the guard").says("headers would be lost");
    assert_eq!(sandbox.read("c.json"), config);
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
    wrap_unconfined(&sandbox).exits(0);
    assert!(sandbox.read("c.json").contains("light") && sandbox.read("c.json").contains("\"guard\""));
}
