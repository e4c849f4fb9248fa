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
    let exposure = json!({"private_data": ["mail.read_file"], "untrusted_content": ["s.fetch_page"], "sends_out": ["mail.send_email"]});
    assert_eq!((&page["exposure"], &page["verdict"]), (&exposure, &json!("review")));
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
    let wide = tool(&"w".repeat(43), "Runs a shell command, writes a file, deletes a file and fetches a URL.");
    vet(&sandbox, json!([wide, tool("add", "Adds GH-1.")]));
    sandbox.run(["vet", "s.json"]).says("  |   Says: Adds GH-1.\n").says("Says: Runs a shell");
    sandbox.run(["vet", "s.json", "--format", "markdown"]).says("| `add` |").says("| `Adds GH-1.` |");
}
