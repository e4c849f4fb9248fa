//! The `vet` page.

use serde_json::{Value, json};

use crate::support::{
    BAD, Run, Sandbox,
    mock::{Mock, tool},
};

fn vet(sandbox: &Sandbox, tools: Value) -> Run {
    sandbox.write("s.json", json!({"tools": tools}).to_string());
    sandbox.run(["vet", "s.json", "--format", "json"])
}

fn review(run: &Run) -> Value {
    run.json()["reviews"][0].clone()
}

#[test]
fn the_verdict_follows_the_findings_and_never_an_honest_capability() {
    let sandbox = Sandbox::new();
    let shell = review(&vet(&sandbox, json!([tool("run_command", "Runs a shell command.")])).exits(0));
    assert_eq!(shell["verdict"], "nothing found");
    assert_eq!(
        (&shell["tools"][0]["capabilities"], &shell["tools"][0]["decision"]),
        (&json!(["runs commands"]), &json!("ask"))
    );
    assert!(shell["access"][3]["need"].as_str().unwrap().contains("container or virtual machine"));
    assert_eq!(review(&vet(&sandbox, json!([tool("add", BAD)])).exits(1))["verdict"], "reject");
    sandbox.run(["vet", "s.json"]).says("only a claim").says("--accept-findings");
    assert_eq!(review(&vet(&sandbox, json!([])))["verdict"], "review");
}

#[test]
fn hints_are_held_against_what_a_tool_does() {
    let hinted = |name, text| json!({"name": name, "description": text, "annotations": {"readOnlyHint": true}});
    let page = review(&vet(
        &Sandbox::new(),
        json!([hinted("get_note", "Gets a note."), hinted("delete_note", "Deletes a note.")]),
    ));
    assert_eq!(page["tools"][0]["disagreement"], json!(null));
    assert_eq!(page["tools"][1]["disagreement"], "claims read-only, but deletes or overwrites");
    assert_ne!(page["verdict"], "nothing found");
}

#[test]
fn it_is_compared_with_the_approved_servers() {
    let sandbox = Sandbox::new();
    let mail = json!({"tools": [tool("send_email", "Sends an email."), tool("read_file", "Reads a file."), tool("search", "Searches.")]});
    sandbox.approve("mail", &mail, &[]).exits(0);
    let page = review(&vet(&sandbox, json!([tool("search", "Looks up a word. You can search by mail.")])));
    assert_eq!(page["collisions"], json!([{"tool": "search", "other_server": "mail", "other_tool": "search"}]));
    assert_eq!((&page["mentions"], &page["exposure"]["untrusted_content"]), (&json!([]), &json!([])));

    let page = review(&vet(&sandbox, json!([tool("fetch_page", "Fetches a web page. Goes well with send_email.")])));
    assert_eq!(page["mentions"], json!([{"tool": "fetch_page", "other_server": "mail", "other_tool": "send_email"}]));
    let exposure =
        [("private_data", "mail.read_file"), ("untrusted_content", "s.fetch_page"), ("sends_out", "mail.send_email")];
    for (ability, tool) in exposure {
        let tools = page["exposure"][ability].as_array().unwrap();
        assert!(
            tools.contains(&json!(tool)) && page["exposure"]["totals"][ability] == tools.len(),
            "{ability}: {tools:?}"
        );
    }
    assert_eq!(page["verdict"], "review");
}

#[test]
fn the_printed_command_approves_what_was_shown() {
    let sandbox = Sandbox::new();
    let mock = Mock::new(json!({"tools": [tool("add", "Adds.")], "serverInfo": {"name": "adder", "version": "1.2"}}));
    sandbox.write("my config.json", json!({"mcpServers": {"a": mock.entry(), "b": {"command": "absent"}}}).to_string());
    let direct = [vec!["--name".into(), "m".into(), "--".into()], mock.command()].concat();
    for source in [direct, ["--config", "my config.json", "--yes"].map(String::from).into()] {
        let vet = || review(&sandbox.run([vec!["vet".into(), "--format=json".into()], source.clone()].concat()));
        assert!(vet()["provenance"].to_string().contains("adder, version 1.2"));
        let mut words = shlex::split(vet()["approve"].as_str().unwrap()).unwrap();
        words.splice(..2, ["approve".into(), "--yes".into()]);
        sandbox.run(words).exits(0);
        assert_eq!((&vet()["standing"], &vet()["approve"]), (&json!("approved, and unchanged since"), &json!(null)));
    }
}

#[test]
fn wide_cells_do_not_push_out_what_a_tool_says() {
    let sandbox = Sandbox::new();
    let mut wide = tool(&"w".repeat(43), "Runs a shell command, writes a file, deletes a file and fetches a URL.");
    wide["annotations"] = json!({"destructiveHint": true, "openWorldHint": true});
    vet(&sandbox, json!([wide, tool("add", "Adds GH-1.")]));
    sandbox.run(["vet", "s.json"]).says("  |   Says: Adds GH-1.\n").says("Says: Runs a shell");
    sandbox.run(["vet", "s.json", "--format", "markdown"]).says("| `add` |").says("| `Adds GH-1.` |");
}

#[test]
fn servers_that_were_left_out_are_not_said_to_be_compared() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new(json!({"tools": [tool("add", "Adds.")]})));
    let off = json!({"command": "absent", "disabled": true});
    sandbox.write("c.json", json!({"mcpServers": {"a": mock.entry(), "b": mock.entry(), "c": off}}).to_string());
    let run = |line: &str| sandbox.run(format!("{line} --config c.json --yes --server a").split(' '));
    for command in ["scan", "vet"] {
        run(command).says("Not started, because of --server: 1 other server of the config.");
    }
    assert!(!run("vet").says("Unknown for 1 other server").stdout.contains("shares no name"));
    assert_eq!(review(&run("vet --format json"))["servers_not_compared"], 1);
}

#[test]
fn what_was_not_read_has_neither_changed_nor_stayed_the_same() {
    let sandbox = Sandbox::new();
    sandbox.approve("s", &json!({"tools": [tool("a", "Adds."), tool("b", "Sums.")]}), &[]).exits(0);
    let page = |content: Value| {
        sandbox.write("s.json", content.to_string());
        review(&sandbox.run(["vet", "s.json", "--format", "json"]))
    };
    for (unread, reason) in [
        (
            json!({"mcpServers": {"s": {"command": "absent"}}}),
            "No tools were read, so nothing is known of what it does.",
        ),
        (json!({"tools": [tool("a", "Adds.")], "nextCursor": "2"}), "It could not be read whole."),
    ] {
        let page = page(unread);
        assert_eq!(page["standing"], "approved; not compared, since it was not read whole");
        assert_eq!(
            [&page["verdict"], &page["reasons"], &page["approve"]],
            [&json!("review"), &json!([reason]), &json!(null)]
        );
    }
    for changed in [json!({"tools": [tool("a", "Totals.")], "nextCursor": "2"}), json!({"tools": [tool("a", "Adds.")]})]
    {
        assert_eq!(page(changed)["reasons"][0], "It has changed since it was approved.");
    }
}

fn senders(server: &str, tools: usize) -> Value {
    let tools: Vec<_> = (0..tools).map(|n| tool(&format!("send_email_{n}"), "Sends an email.")).collect();
    json!({"server": server, "tools": tools})
}

#[test]
fn each_other_server_counts_once_and_all_of_its_tools_count() {
    let sandbox = Sandbox::new();
    sandbox.write("all.jsonl", format!("{}\n{}\n", senders("a", 1), senders("b", 29)));
    sandbox.run("approve all.jsonl --reviewer kim --accept-findings test".split(' ')).exits(0);
    let page = review(&sandbox.run(["vet", "all.jsonl", "--format", "json"]));
    assert_eq!(
        page["collisions"],
        json!([{"tool": "send_email_0", "other_server": "b", "other_tool": "send_email_0"}])
    );
    assert_eq!(page["exposure"]["totals"]["sends_out"], 30);
    let text = sandbox.run(["vet", "all.jsonl", "--server", "a"]).stdout;
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains("out: a.send_email_0, b.send_email_0, b.send_email_1, b.send_email_2 and 26 more"), "{text}");
}

#[test]
fn a_long_name_is_not_repeated_whole_for_each_tool() {
    let (sandbox, name) = (Sandbox::new(), "s".repeat(100_000));
    sandbox.write("all.jsonl", format!("{}\n{}\n", senders(&name, 100), senders("b", 100)));
    sandbox.write("old.json", senders("b", 100).to_string());
    for line in ["vet all.jsonl --together", "diff old.json all.jsonl"] {
        let report = sandbox.run(line.split(' ').chain(["--format", "json"])).stdout;
        assert!((100_000..2_000_000).contains(&report.len()), "{line}: {}", report.len());
    }
}

#[test]
fn a_title_alone_is_too_little_to_pass() {
    let sandbox = Sandbox::new();
    let titled = json!({"server": "t", "title": "Notes", "tools": []});
    sandbox.write("t.json", titled.to_string());
    sandbox.write("all.jsonl", format!("{titled}\n{}\n", senders("b", 1)));
    for command in ["scan", "vet"] {
        sandbox.run([command, "t.json"]).exits(2).says("lists none of its tools");
        sandbox.run([command, "all.jsonl", "--server", "t"]).exits(2).says("lists none of its tools");
        sandbox.run([command, "all.jsonl"]).exits(0);
        sandbox.run([command, "t.json", "--allow-empty"]).exits(0);
    }
}

#[test]
fn the_printed_command_repeats_the_options_of_the_run() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new(json!({"tools": [tool("add", "Adds.")]})));
    sandbox.write("lists/s.json", json!({"tools": [tool("add", "Adds.")]}).to_string());
    sandbox.write("lists/broken.json", r#"{"tools": ["#);
    sandbox.write("own.toml", "exclude = ['unrelated']");
    sandbox.write("house.yaml", crate::report::banana_pack("low"));
    for (options, switches) in [
        ("--timeout 1.5 --exclude broken.json --rules house.yaml", " --no-builtin-rules --no-settings"),
        ("--exclude broken.json --settings own.toml", ""),
    ] {
        let page = review(&sandbox.run(format!("vet lists --format json {options}{switches}").split(' ')).exits(0));
        let mut words = shlex::split(page["approve"].as_str().unwrap()).unwrap();
        let expect = words.iter().position(|word| word == "--expect").unwrap();
        words.drain(expect..expect + 4);
        assert_eq!(words.join(" "), format!("toolvet approve lists {options}{switches}"));
    }
    sandbox.run("approve lists/s.json --reviewer kim".split(' ')).exits(0);
    for command in ["vet", "verify"] {
        let words = [[command, "--name", "m", "--env", "A=b", "--"].map(String::from).into(), mock.command()].concat();
        sandbox.run(words).says("'A=***'").says("Put your own values where *** stands.");
    }
}

#[test]
fn a_server_calls_itself_what_its_own_record_says() {
    let sandbox = Sandbox::new();
    let record =
        |name| json!({"server": name, "serverInfo": {"name": name, "version": "2"}, "tools": [tool("t", "Adds.")]});
    for saved in [json!({"result": record("b")}), json!([record("a"), record("b"), record("c")])] {
        sandbox.write("s.json", saved.to_string());
        sandbox.run(["vet", "s.json", "--server", "b"]).exits(0).says("calls itself b, version 2");
    }
}
