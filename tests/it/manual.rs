//! The README's commands work, and generated and hand-kept references agree with the code.

use std::{env, fs, path::Path, time::Duration};

use assert_cmd::Command;
use serde_json::Value;
use walkdir::WalkDir;

use crate::support::{BINARY, REPOSITORY, Run, Sandbox, mock::PYTHON};

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(REPOSITORY).join(path)).unwrap()
}

/// Runs every `toolvet` command of a page in order, in a copy of the examples, and checks the output that it shows.
fn run_commands(page: &str) -> usize {
    let sandbox = Sandbox::new();
    for entry in ["examples", "corpus"].iter().flat_map(|folder| WalkDir::new(Path::new(REPOSITORY).join(folder))) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            sandbox.write(path.strip_prefix(REPOSITORY).unwrap(), fs::read(&path).unwrap());
        }
    }
    let first = [BINARY, PYTHON.as_str()].map(|program| Path::new(program).parent().unwrap().to_owned());
    let path = env::join_paths(first.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
    let run = |line: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(sandbox.root()).env("PATH", &path).env("HOME", sandbox.home());
        let run = Run::of(shell.timeout(Duration::from_secs(120)));
        assert!(
            run.status == 0 || (run.status == 1 && line.starts_with("toolvet scan") && !line.contains("--baseline")),
            "{line}: {run:?}"
        );
        run
    };
    let (text, mut count) = (read(page), 0);
    for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if language == "sh" {
            count += block.lines().filter(|line| line.starts_with("toolvet ")).map(run).count();
        } else if let Some((command, shown)) = block.strip_prefix("$ ").and_then(|block| block.split_once('\n')) {
            shown.lines().fold(run(command), |run, line| run.says(line.trim_end_matches('…')));
            count += 1;
        }
    }
    count
}

#[test]
#[cfg(unix)]
fn the_readmes_commands_work() {
    assert_eq!(run_commands("README.md"), 10);
}

#[test]
#[cfg(unix)]
fn the_rule_guides_commands_work() {
    assert_eq!(run_commands("docs/writing-rules.md"), 4);
}

#[test]
fn the_rule_reference_is_current() {
    let generated = Sandbox::new().run(["rules", "list", "--markdown"]).exits(0).stdout;
    assert!(generated == read("docs/rules.md"), "run `toolvet rules list --markdown > docs/rules.md`");
}

#[test]
fn the_rule_guide_names_every_key_fact_and_place_of_the_pack_schema() {
    let schema: Value = serde_json::from_str(&read("schemas/pack.json")).unwrap();
    let guide = read("docs/writing-rules.md");
    let lists = [
        "/properties",
        "/$defs/Rule/properties",
        "/$defs/Clause/properties",
        "/$defs/Fact/enum",
        "/$defs/Place/anyOf/0/enum",
    ];
    for pointer in lists {
        let names: Vec<_> = match schema.pointer(pointer).expect(pointer) {
            Value::Object(properties) => properties.keys().map(String::as_str).collect(),
            names => names.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect(),
        };
        let is_named = |name: &&str| guide.contains(&format!("`{name}`")) || guide.contains(&format!("{name}:"));
        assert_eq!(names.into_iter().find(|name| !is_named(name)), None, "the guide leaves this out");
    }
}
