use std::process::{Command, Stdio};

use super::{SECRECY, banana_pack, registry};
use crate::support::{BAD, BINARY, Sandbox, described};

#[test]
fn thresholds_decide_what_is_shown_and_what_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.yaml", banana_pack("low"));
    sandbox.write("low.json", described("Eat a banana."));
    sandbox.write("high.json", described(SECRECY));
    let scan = |args: &[&str]| sandbox.run([&["scan", "--rules", "pack.yaml"], args].concat());
    assert!(!scan(&["low.json"]).exits(0).says("Hidden: 1 low").stdout.contains("banana"));
    scan(&["low.json", "--min-severity", "low"]).exits(0).says("house/banana");
    scan(&["low.json", "--fail-on", "low"]).exits(1).says("house/banana");
    scan(&["high.json", "--min-severity", "critical"]).exits(1).says("Failed on 1 hidden finding");
    scan(&["high.json", "--fail-on", "critical"]).exits(0).says("secrecy/");
    scan(&["high.json", "--fail-on", "never"]).exits(0);
    scan(&["high.json", "--fail-on", "never", "--min-severity", "critical"]).exits(0).says("No findings shown.");
    scan(&["low.json"]).says("No findings.");
    scan(&["high.json", "missing.json", "--fail-on", "never"]).exits(2);
}

#[test]
fn a_filter_that_matches_nothing_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", described(BAD));
    sandbox.run(["scan", "a.json", "--server", "b"]).exits(2).says("no server has this name");
    sandbox.run(["scan", "a.json", "--rule", "secrcy"]).exits(2).says("no rule in use matches `secrcy`");
}

#[test]
fn nothing_to_check_passes_only_when_allowed() {
    let sandbox = Sandbox::new();
    sandbox.write("package.json", r#"{"name": "app", "description": "An app", "version": "1.0.0"}"#);
    sandbox.run(["scan", "package.json"]).exits(2).says("nothing to check");
    sandbox.run(["scan", "package.json", "--allow-empty"]).exits(0);
    sandbox.run(["scan", "missing.json", "--allow-empty"]).exits(2);
}

#[test]
fn one_run_writes_several_formats() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", described(BAD));
    let run = sandbox.run(["scan", "a.json", "-o", "text", "--also", "jsonl=jsonl", "--also", "sarif=sarif"]).exits(1);
    assert!(run.stdout.is_empty() && run.stderr.contains("Scanned 1 tool"));
    for format in ["text", "jsonl", "sarif"] {
        assert_eq!(sandbox.read(format), sandbox.run(["scan", "a.json", "--format", format]).stdout);
    }
}

#[test]
fn a_report_never_replaces_its_input() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", described(BAD));
    sandbox.run(["scan", "a.json", "--format", "json", "-o", "./a.json"]).exits(2).says("is also an input");
    assert_eq!(sandbox.read("a.json"), described(BAD));
}

#[test]
fn a_report_replaces_nothing_that_the_run_reads_or_writes() {
    let sandbox = Sandbox::new();
    let files = [
        ("d/a.json", described(BAD)),
        ("d/broken.json", r#"{"tools": ["#.to_owned()),
        ("trusted/a.json", described("Adds.")),
        ("packs/house.yaml", banana_pack("low")),
        ("accepted.json", r#"{"version": 1, "accepted": []}"#.to_owned()),
        ("toolvet.toml", "baseline = 'accepted.json'\nrules = ['packs']".to_owned()),
        (".mcp.json", r#"{"mcpServers": {"s": {"command": "absent", "disabled": true}}}"#.to_owned()),
    ];
    files.iter().for_each(|(file, content)| _ = sandbox.write(file, content));
    for line in [
        "scan d -o d/a.json",
        "scan d --also jsonl=d/../d/a.json",
        "scan d -o d/broken.json",
        "vet d -o d/a.json",
        "diff trusted d -o trusted/a.json",
        "scan d --reference trusted -o trusted/a.json",
        "scan d -o accepted.json",
        "scan d -o toolvet.toml",
        "vet d -o packs/house.yaml",
        "scan d --write-baseline new -o ./new",
        "scan --installed -o .mcp.json",
        "capture --installed -o .mcp.json",
    ] {
        sandbox.run(line.split(' ')).exits(2).says("is also an input");
    }
    sandbox.run("scan d -o new --also json=./new".split(' ')).exits(2).says("named for two reports");
    files.iter().for_each(|(file, content)| assert_eq!(sandbox.read(file), *content));
    assert!(!sandbox.root().join("new").exists());
    for _ in 0..2 {
        sandbox.run("scan trusted --format json -o trusted/report.json".split(' ')).exits(0);
    }
}

#[test]
fn reports_and_baselines_in_a_scanned_folder_are_not_taken_for_tool_lists() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", described(BAD));
    let before = sandbox.run(["scan", ".", "--format", "json"]).findings();
    sandbox.run(["scan", ".", "--write-baseline", "baseline.json"]).exits(0);
    sandbox.run(["scan", "a.json", "--also", "json=r.json", "--also", "jsonl=r.jsonl", "--also", "sarif=r.sarif.json"]);
    let after = sandbox.run(["scan", ".", "--format", "json"]).exits(1);
    assert_eq!((after.findings(), after.json()["summary"]["servers"].clone()), (before, 1.into()));
}

/// A limit on file size stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_old_report() {
    let sandbox = Sandbox::new();
    sandbox.write("all.jsonl", registry(500, &[BAD]));
    sandbox.write("out/report", "old");
    for format in ["json", "jsonl"] {
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" scan all.jsonl --format {format} -o out/report");
        let run = crate::support::Run::of(
            assert_cmd::Command::new("sh").args(["-c", &script, BINARY]).current_dir(sandbox.root()),
        );
        run.exits(2).says("cannot write out/report");
        assert_eq!(sandbox.read("out/report"), "old");
        assert_eq!(std::fs::read_dir(sandbox.root().join("out")).unwrap().count(), 1);
    }
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_true_status() {
    let sandbox = Sandbox::new();
    sandbox.write("all.jsonl", registry(500, &[BAD]));
    sandbox.write("miss.jsonl", r#"{"tools": [{"name": "t", "description": "Adds."}], "poisoned": ["t"]}"#);
    let scans = super::FORMATS.map(|format| (format!("scan all.jsonl --format {format}"), 1));
    let others = [("rules test miss.jsonl", 1), ("rules list", 0), ("completions bash", 0), ("man", 0)];
    for (line, status) in scans.into_iter().chain(others.map(|(line, status)| (line.to_owned(), status))) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        command.args(line.split(' ')).current_dir(sandbox.root());
        let output = command.stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), Vec::new()), "{line}");
    }
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        sandbox.run(["completions", shell]).exits(0).says("write-baseline");
    }
    sandbox.run(["man"]).exits(0).says(".TH toolvet 1");
    sandbox.run(["man", "man1"]).exits(0);
    assert!(sandbox.read("man1/toolvet-scan.1").contains("write\\-baseline"));
}

#[test]
fn every_help_has_examples() {
    let (sandbox, mut commands) = (Sandbox::new(), vec![Vec::new()]);
    let mut without = Vec::new();
    while let Some(command) = commands.pop() {
        let help = sandbox.run([command.clone(), vec!["--help".to_owned()]].concat()).exits(0).stdout;
        let lists = help.lines().skip_while(|line| !["Commands:", "Check:"].contains(line));
        let rows = lists.take_while(|line| *line != "Options:").filter(|line| line.starts_with("  "));
        let listed = rows.filter_map(|row| row.split_whitespace().next());
        commands.extend(
            listed.filter(|name| *name != "help").map(|name| [command.clone(), vec![name.to_owned()]].concat()),
        );
        if !help.contains("Example") {
            without.push(command.join(" "));
        }
    }
    assert_eq!(without, Vec::<String>::new());
}
