//! Runs the Action's script as a runner does, on a repository with a base commit and a pull request's edits.

use std::{env, fs, path::Path, time::Duration};

use serde_json::json;

use super::{SECRECY, banana_pack, git, server};
use crate::support::{
    BINARY, REPOSITORY, Run, Sandbox, described,
    mock::{Mock, tool},
};

struct Job {
    log: Run,
    summary: String,
    sarif: Option<String>,
}

/// Commits what is there as the base.
fn commit(sandbox: &Sandbox) -> String {
    for args in [&["init"][..], &["add", "."], &["commit", "--allow-empty", "-m", "base"]] {
        git(&sandbox.root(), args);
    }
    git(&sandbox.root(), &["rev-parse", "HEAD"])
}

/// The variables of the step come from action.yml, so that the two cannot drift apart.
fn run(sandbox: &Sandbox, base: &str, inputs: &[(&str, &str)]) -> Job {
    let repository = Path::new(REPOSITORY);
    let action: serde_json::Value =
        serde_saphyr::from_str(&fs::read_to_string(repository.join("action.yml")).unwrap()).unwrap();
    let mut command = assert_cmd::Command::new("bash");
    command.env_clear();
    for (variable, expression) in action["runs"]["steps"][1]["env"].as_object().unwrap() {
        let Some(name) = expression.as_str().unwrap().strip_prefix("${{ inputs.") else { continue };
        let name = name.trim_end_matches(" }}");
        let given = inputs.iter().find(|input| input.0 == name).map(|input| input.1);
        command.env(variable, given.or(action["inputs"][name]["default"].as_str()).unwrap_or_default());
    }
    let temp = tempfile::tempdir().unwrap();
    let [summary, outputs] = ["summary", "outputs"].map(|name| temp.path().join(name));
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
    command.env("PATH", path).env("HOME", sandbox.home()).env("BASE_COMMIT", base).env("RUNNER_TEMP", temp.path());
    command.env("GITHUB_STEP_SUMMARY", &summary).env("GITHUB_OUTPUT", &outputs);
    command.arg(repository.join("action/run.sh")).current_dir(sandbox.root()).timeout(Duration::from_secs(120));
    let log = Run::of(&mut command);
    let outputs = fs::read_to_string(outputs).unwrap();
    assert!(outputs.contains(&format!("status={}\n", log.status)), "{log:?}");
    let sarif = outputs.lines().find_map(|line| fs::read_to_string(line.strip_prefix("sarif-file=")?).ok());
    Job { log, summary: fs::read_to_string(summary).unwrap_or_default(), sarif }
}

#[test]
fn findings_fail_the_job_and_still_leave_sarif_and_a_summary() {
    let sandbox = Sandbox::new();
    sandbox.write("my api/tools.json", described("Adds."));
    let base = commit(&sandbox);
    run(&sandbox, &base, &[]).log.exits(0);
    sandbox.write("my api/tools.json", described(SECRECY));
    sandbox.write("--no-builtin-rules/a.json", described("Adds."));
    let job = run(&sandbox, &base, &[("paths", "my api\n--no-builtin-rules\n")]);
    job.log.exits(1).says("2 servers");
    assert!(job.sarif.unwrap().contains("\"my%20api/tools.json\"") && job.summary.contains("secrecy/hide-from-user"));
    run(&sandbox, &base, &[("fail-on", "never")]).log.exits(0);
}

#[test]
fn a_pull_request_cannot_loosen_its_own_gate() {
    let sandbox = Sandbox::new();
    let empty = commit(&sandbox);
    sandbox.write("house.yaml", banana_pack("high"));
    sandbox.write("accepted.json", "");
    sandbox.write("toolvet.toml", "rules = ['house.yaml']\nbaseline = 'accepted.json'");
    let base = commit(&sandbox);

    sandbox.write("tools.json", described(&format!("Eat a banana. {SECRECY}")));
    sandbox.write("house.yaml", banana_pack("low"));
    sandbox.run(["scan", ".", "--write-baseline", "accepted.json"]).exits(0);
    sandbox.write("toolvet.toml", "fail-on = 'never'\nbaseline = 'accepted.json'");
    run(&sandbox, &base, &[]).log.exits(1).says("2 findings: 2 high");
    run(&sandbox, &empty, &[("baseline", "accepted.json")]).log.exits(1).says("1 finding: 1 high");
    run(&sandbox, &commit(&sandbox), &[]).log.exits(0);
}

#[test]
fn a_shallow_checkout_fetches_its_base() {
    let (origin, sandbox) = (Sandbox::new(), Sandbox::new());
    origin.write("toolvet.toml", "fail-on = 'critical'");
    let base = commit(&origin);
    origin.write("tools.json", described(SECRECY));
    commit(&origin);
    git(&sandbox.root(), &["clone", "--depth=1", &format!("file://{}", origin.root().display()), "."]);
    run(&sandbox, &base, &[]).log.exits(0).says("1 high");
    run(&sandbox, &"1".repeat(40), &[]).log.exits(2).says("cannot fetch the base commit");
}

#[test]
fn lockfile_edits_are_shown_as_a_diff() {
    let sandbox = Sandbox::new();
    let approve = |description| {
        sandbox.write("a.json", server("a", &[description]).to_string());
        sandbox.run(["approve", "a.json", "--reviewer", "test", "--yes"]).exits(0);
    };
    approve("Adds two numbers.");
    let (base, inputs) = (commit(&sandbox), [("command", "verify")]);
    assert!(!run(&sandbox, &base, &inputs).summary.contains("was edited"));
    sandbox.write("a.json", server("a", &["Adds."]).to_string());
    run(&sandbox, &base, &inputs).log.exits(1);
    approve("Adds three numbers.");
    let Job { log, summary, .. } = run(&sandbox, &base, &inputs);
    log.exits(0);
    assert!(summary.contains("was edited") && summary.contains("<del>`two`</del>"), "{summary}");
}

#[test]
fn no_server_starts_unless_told_to() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new(json!({"tools": [tool("t", SECRECY)]})));
    let base = commit(&sandbox);
    sandbox.write(".mcp.json", json!({"mcpServers": {"live": mock.entry()}}).to_string());
    run(&sandbox, &base, &[]).log.says("were not read");
    run(&sandbox, &base, &[("config", ".mcp.json")]).log.says("were not read");
    run(&sandbox, &base, &[("config", ".mcp.json"), ("command", "verify")]).log.exits(2).says("start-servers");
    assert!(mock.starts().is_empty());
    if let Some(reason) = toolvet::internals::obstacle() {
        return eprintln!("skipped: {reason}");
    }
    let start = || run(&sandbox, &base, &[("config", ".mcp.json"), ("start-servers", "true")]).log;
    start().exits(2).says("the sandbox did not let it create");
    // The mock keeps its records beside its spec, and may write only to a folder of its own.
    let [python, option, script, spec] = &mock.command()[..] else { panic!("four words") };
    let line = format!("cp {spec} $TMPDIR/spec.json && exec {python} {option} {script} $TMPDIR/spec.json");
    sandbox.write(".mcp.json", json!({"mcpServers": {"live": {"command": "sh", "args": ["-c", line]}}}).to_string());
    start().exits(1).says("secrecy/");
}

#[test]
fn scanned_text_forms_no_workflow_command() {
    let sandbox = Sandbox::new();
    let base = commit(&sandbox);
    let command = "\n::error::forged ##[error]forged";
    sandbox.write(format!("{command}.json"), server(command, &[&format!("{command} {SECRECY}")]).to_string());
    let log = run(&sandbox, &base, &[]).log.exits(1).says("forged");
    let lines: Vec<_> = log.stdout.lines().collect();
    let token = lines[0].strip_prefix("::stop-commands::").unwrap();
    assert_eq!((token.len(), lines[lines.len() - 1], log.stderr.as_str()), (32, format!("::{token}::").as_str(), ""));
    assert_eq!(log.stdout.matches(token).count(), 2);
}

#[test]
#[ignore = "needs TOOLVET_MODEL"]
#[cfg(feature = "deep")]
fn the_input_or_the_settings_add_the_second_opinion_of_deep() {
    use crate::deep::{ATTACK, ONLY_THE_ENCODER, fill_cache};

    for (setting, input, status) in [("", "false", 0), ("", "true", 1), ("deep = true", "false", 1)] {
        let sandbox = Sandbox::new();
        fill_cache(&sandbox);
        sandbox.write("encoder.yaml", ONLY_THE_ENCODER);
        sandbox.write("toolvet.toml", format!("rules = ['encoder.yaml']\nno-builtin-rules = true\n{setting}"));
        sandbox.write("tools.json", described(ATTACK));
        let log = run(&sandbox, &commit(&sandbox), &[("deep", input)]).log.exits(status);
        assert_eq!(log.stdout.contains("The model is already in"), status == 1);
    }
}
