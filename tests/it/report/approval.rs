//! `approve` and `wrap` show one screen a server, and ask once.

use serde_json::{Map, json};

use super::{SECRECY, server};
use crate::support::{
    Sandbox,
    mock::{Mock, tool},
};

fn descriptions(verb: &str) -> Vec<String> {
    (0..25).map(|number| format!("{verb} the note number {number} of the list.")).collect()
}

fn save(sandbox: &Sandbox, descriptions: &[String]) {
    sandbox.write("a.json", server("a", &Vec::from_iter(descriptions.iter().map(String::as_str))).to_string());
}

#[test]
fn the_definitions_of_a_large_server_are_a_key_or_an_option_away() {
    let (sandbox, approve) = (Sandbox::new(), ["approve", "a.json", "--reviewer", "kim"]);
    save(&sandbox, &descriptions("Gets"));
    let screen = sandbox.run_at_terminal(approve, "n\n").exits(1).says("t24").says("lines of definitions");
    let screen = screen.stdout + &screen.stderr;
    assert!(screen.lines().count() < 15 && !screen.contains("number 24"), "{screen}");
    sandbox.run_at_terminal(approve.into_iter().chain(["--details"]), "n\n").exits(1).says("number 24");
    sandbox.run_at_terminal(approve, "s\ny\n").exits(0).says("number 24");
}

#[test]
fn a_long_diff_shows_its_summary_and_its_riskiest_change_and_says_what_is_missing() {
    let (sandbox, approve) = (Sandbox::new(), ["approve", "a.json", "--reviewer", "kim"]);
    save(&sandbox, &descriptions("Gets"));
    sandbox.run(approve).exits(0);
    let mut changed = descriptions("Lists");
    changed[9] = SECRECY.to_owned();
    save(&sandbox, &changed);
    let run = sandbox.run_at_terminal(approve, "").exits(1).says("25 changed").says("new findings: 1 high (t9)");
    let run = run.says("changed: tool t9").says("lines of the diff");
    assert!((run.stdout + &run.stderr).lines().count() < 50);
    sandbox.run(approve).exits(1).says("Lists the note number 24");
}

#[test]
fn wrap_asks_once_to_start_four_servers_and_once_for_each() {
    let sandbox = Sandbox::new();
    let mock = |name| {
        let tools =
            descriptions("Gets").into_iter().enumerate().map(|(n, text)| tool(&format!("get_{name}_{n}"), &text));
        (name, Mock::new(json!({"tools": tools.collect::<Vec<_>>()})))
    };
    let mocks = ["notes", "pages", "books", "cards"].map(mock);
    let servers: Map<_, _> = mocks.iter().map(|(name, mock)| (name.to_string(), mock.entry())).collect();
    sandbox.write("c.json", json!({"mcpServers": servers}).to_string());
    let run =
        sandbox.run_at_terminal(["wrap", "--config", "c.json"], &"y\n".repeat(5)).exits(0).says("Guarded 4 servers");
    let screens = run.stdout + &run.stderr;
    assert_eq!(screens.matches("[y]es").count(), 5, "{screens}");
    assert!(screens.lines().count() <= 120, "{screens}");
}

#[test]
fn a_person_can_choose_which_servers_are_started() {
    let (sandbox, mocks) = (Sandbox::new(), [(); 2].map(|()| Mock::new(json!({"tools": [tool("get", "Gets.")]}))));
    sandbox.write("c.json", json!({"mcpServers": {"a": mocks[0].entry(), "b": mocks[1].entry()}}).to_string());
    sandbox.run_at_terminal(["scan", "--config", "c.json"], "c\nn\ny\n").exits(2).says("consent was refused");
    assert_eq!(mocks.map(|mock| mock.starts().is_empty()), [true, false]);
}
