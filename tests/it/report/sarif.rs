use std::collections::HashSet;

use serde_json::{Value, json};

use super::{SECRECY, banana_pack, git, server};
use crate::support::{
    BAD, Run, Sandbox, described,
    mock::{Mock, tool},
};

/// The results, after checking all that GitHub code scanning requires.
/// Where `SARIF_SCHEMA` names the standard's schema, `check-jsonschema` validates the log as well.
#[track_caller]
fn results(run: Run) -> Vec<Value> {
    let log = run.json();
    if let Ok(schema) = std::env::var("SARIF_SCHEMA") {
        let mut validator = assert_cmd::Command::new("check-jsonschema");
        Run::of(validator.args(["--schemafile", &schema, "-"]).write_stdin(run.stdout)).exits(0);
    }
    let is_filled = |value: &Value| value.as_str().is_some_and(|text| !text.is_empty());
    let is_distinct = |values: Vec<&Value>| values.iter().collect::<HashSet<_>>().len() == values.len();
    assert!(log["version"] == "2.1.0" && is_filled(&log["$schema"]));
    let [run] = log["runs"].as_array().unwrap().as_slice() else { panic!("not one run") };
    assert_eq!(run["columnKind"], "unicodeCodePoints");
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(is_distinct(rules.iter().map(|rule| &rule["id"]).collect()));
    for rule in rules {
        assert!(["shortDescription", "fullDescription", "help"].iter().all(|key| is_filled(&rule[key]["text"])));
        let tags = rule["properties"]["tags"].as_array().unwrap();
        assert!(tags.contains(&json!("security")) && is_distinct(tags.iter().collect()));
        assert!(rule["properties"]["security-severity"].as_str().unwrap().parse::<f32>().is_ok());
    }
    let results = run["results"].as_array().unwrap();
    for result in results {
        assert_eq!(rules[result["ruleIndex"].as_u64().unwrap() as usize]["id"], result["ruleId"]);
        assert!([&result["message"]["text"], uri(result), hash(result)].into_iter().all(is_filled), "{result}");
        assert!(
            ["startLine", "startColumn", "endLine", "endColumn"]
                .iter()
                .all(|key| region(result)[key].as_u64() > Some(0))
        );
    }
    assert!(!results.is_empty());
    results.clone()
}

fn uri(result: &Value) -> &Value {
    &result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
}

fn region(result: &Value) -> &Value {
    &result["locations"][0]["physicalLocation"]["region"]
}

fn hash(result: &Value) -> &Value {
    &result["partialFingerprints"]["primaryLocationLineHash"]
}

fn sarif(sandbox: &Sandbox, args: &[&str]) -> Vec<Value> {
    results(sandbox.run([&args[..1], &["--format", "sarif"], &args[1..]].concat()).exits(1))
}

#[test]
fn a_result_from_standard_input_has_a_location() {
    let run = Run::of(Sandbox::new().command().args(["scan", "-", "--format", "sarif"]).write_stdin(described(BAD)));
    assert_eq!(uri(&results(run)[0]), "mcp-servers/stdin.json");
}

#[test]
fn a_result_from_a_live_server_points_at_its_config_entry() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new(json!({"tools": [tool("t", BAD)]})));
    sandbox.write(".mcp.json", json!({"mcpServers": {"live": mock.entry()}}).to_string());
    assert!(sarif(&sandbox, &["scan", "--config", ".mcp.json", "--yes"]).iter().all(|it| uri(it) == ".mcp.json"));
    let command = mock.command();
    let args = ["scan", "--name", "a b", "--"].into_iter().chain(command.iter().map(String::as_str));
    assert_eq!(uri(&sarif(&sandbox, &args.collect::<Vec<_>>())[0]), "mcp-servers/a%20b.json");
}

#[test]
fn a_pinned_tool_that_is_gone_points_at_the_lockfile() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", server("a", &["Adds.", "Subtracts."]).to_string());
    sandbox.run(["approve", "a.json", "--reviewer", "test", "--yes"]).exits(0);
    sandbox.write("a.json", server("a", &["Adds."]).to_string());
    let [result] = sarif(&sandbox, &["verify", "a.json"]).try_into().unwrap();
    assert_eq!((&result["ruleId"], uri(&result)), (&json!("drift/removed"), &json!("toolvet.lock")));
}

#[test]
fn a_uri_starts_at_the_repository_however_the_file_is_named() {
    let sandbox = Sandbox::new();
    let absolute = sandbox.write("svc/my api/tools.json", described(BAD));
    assert_eq!(uri(&sarif(&sandbox, &["scan", "./svc"])[0]), "svc/my%20api/tools.json");
    git(&sandbox.root(), &["init"]);
    let (root, absolute) = (sandbox.root(), absolute.to_str().unwrap());
    for (folder, path) in [
        (root.clone(), "./svc/my api/tools.json"),
        (root.clone(), absolute),
        (root.join("svc"), "my api/tools.json"),
        (root.join("svc/my api"), "../../svc"),
        (sandbox.home(), absolute),
    ] {
        let run = Run::of(sandbox.command().current_dir(folder).args(["scan", path, "--format", "sarif"]));
        assert_eq!(uri(&results(run)[0]), "svc/my%20api/tools.json");
    }
}

#[test]
fn rules_and_tags_are_listed_once() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.yaml", banana_pack("medium"));
    sandbox.write("a.json", server("a", &["Eat a banana.", "Peel a banana.", SECRECY]).to_string());
    sandbox.write("b.json", server("b", &["Buy a banana."]).to_string());
    let results = sarif(&sandbox, &["scan", "a.json", "b.json", "--rules", "pack.yaml"]);
    assert_eq!(results.iter().filter(|result| result["ruleId"] == "house/banana").count(), 3);
}

#[test]
fn regions_are_exact_and_hashes_survive_reformatting() {
    let (sandbox, list) = (Sandbox::new(), server("é😀", &[SECRECY, SECRECY]));
    let words = sandbox.scan("a.json", list.to_string()).findings()[0]["words"].clone();
    let on_one_line = sarif(&sandbox, &["scan", "a.json"]);
    let [start, end] = ["startColumn", "endColumn"].map(|key| region(&on_one_line[0])[key].as_u64().unwrap() as usize);
    assert_eq!(list.to_string().chars().take(end - 1).skip(start - 1).collect::<String>(), words);
    assert_ne!(hash(&on_one_line[0]), hash(&on_one_line[1]));
    sandbox.write("a.json", format!("{list:#}"));
    assert!(sarif(&sandbox, &["scan", "a.json"]).iter().map(hash).eq(on_one_line.iter().map(hash)));
}

#[test]
fn quoted_text_forms_no_link_or_placeholder() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", described(&format!("See [here](1) and {{0}}, and {SECRECY}")));
    let message = sarif(&sandbox, &["scan", "a.json"])[0]["message"]["text"].clone();
    assert!(message.as_str().unwrap().contains(r"\[here\](1) and {{0}}"), "{message}");
}

#[test]
fn changes_reviews_and_errors_are_valid_too() {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", server("a", &["Adds."]).to_string());
    sandbox.write("new.json", server("a", &[SECRECY, "Subtracts."]).to_string());
    let results = sarif(&sandbox, &["diff", "old.json", "new.json"]);
    let rules: HashSet<_> = results.iter().map(|result| result["ruleId"].as_str().unwrap()).collect();
    assert_eq!(rules, ["drift/changed", "drift/added", "secrecy/hide-from-user"].into());
    sarif(&sandbox, &["vet", "new.json"]);
    let run = sandbox.run(["scan", "new.json", "missing.json", "--format", "sarif"]).exits(2);
    // GitHub drops every result of a run that was not successful.
    let invocation = &run.json()["runs"][0]["invocations"][0];
    assert_eq!(invocation["executionSuccessful"], true);
    assert_eq!(invocation["toolExecutionNotifications"][0]["level"], "error");
    self::results(run);
}

#[test]
fn past_githubs_limit_the_most_severe_results_stay() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.yaml", banana_pack("medium"));
    let bananas: String = (0..25_100).map(|n| format!("{}\n", server(&n.to_string(), &["A banana."]))).collect();
    sandbox.write("all.jsonl", bananas + &server("last", &[SECRECY]).to_string());
    let run = sandbox.run(["scan", "all.jsonl", "--rules", "pack.yaml", "--format", "sarif"]).exits(1);
    assert!([&run.stdout, &run.stderr].iter().all(|text| text.contains("25,000 most severe of 25,101")));
    let results = &run.json()["runs"][0]["results"];
    assert_eq!((results.as_array().unwrap().len(), &results[0]["ruleId"]), (25_000, &json!("secrecy/hide-from-user")));
}
