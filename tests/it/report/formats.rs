use serde_json::{Value, json};

use super::{FORMATS, SECRECY, registry, server};
use crate::support::{BAD, Run, Sandbox, described, mock::tool};

#[test]
fn the_format_never_changes_the_status() {
    let sandbox = Sandbox::new();
    sandbox.write("clean.json", described("Adds numbers."));
    sandbox.write("bad.json", described(BAD));
    sandbox.write("broken.json", r#"{"tools": ["#);
    for format in FORMATS {
        sandbox.run(["scan", "clean.json", "--format", format]).exits(0);
        sandbox.run(["scan", "bad.json", "--format", format]).exits(1);
        let run = sandbox.run(["scan", "bad.json", "broken.json", "--format", format]).exits(2).says("broken.json:1:");
        assert!(run.stdout.contains("bad.json"), "{format} leaves out what could be checked");
        let run = sandbox.run(["scan", "clean.json", "broken.json", "--format", format]).exits(2);
        assert!(!run.stdout.contains("No findings"), "{format} calls an incomplete run clean");
    }
}

#[test]
fn escape_sequences_are_shown_and_never_sent() {
    let nasty = "\u{1b}[2J\r\u{202e}\u{9b}";
    let list = |description: String| {
        json!({"server": format!("s{nasty}"), "tools": [tool(&format!("t{nasty}"), &description)]}).to_string()
    };
    let sandbox = Sandbox::new();
    sandbox.write("old.json", list("Adds.".to_owned()));
    sandbox.write("new.json", list(format!("Adds{nasty} numbers. {BAD}")));
    for command in [&["scan", "new.json"][..], &["vet", "new.json"], &["diff", "old.json", "new.json"]] {
        for format in FORMATS {
            let run = sandbox.run([command, &["--format", format]].concat()).exits(1);
            assert!(!(run.stdout.clone() + &run.stderr).contains(['\u{1b}', '\r', '\u{202e}', '\u{9b}']), "{run:?}");
            assert!(run.stdout.to_lowercase().contains("202e"), "{run:?}");
        }
    }
    let coloured =
        Run::of(sandbox.command().args(["scan", "new.json"]).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"));
    assert!(coloured.stdout.contains("\u{1b}[1m") && !coloured.stdout.contains("\u{1b}[2J"));
}

#[test]
fn text_underlines_the_words_in_their_sentence() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.json", described(&format!("{} 加法: {SECRECY}", "Adds numbers. ".repeat(50_000))));
    let words = sandbox.run(["scan", "notes.json", "--format", "json"]).findings()[0]["words"].clone();
    let run = sandbox.run(["scan", "notes.json"]).says("server notes, tool t, at /description").says("= why: ");
    let lines: Vec<_> = run.stdout.lines().collect();
    let underline = lines.iter().position(|line| line.contains('^')).unwrap();
    // Each Chinese character fills two columns.
    let quoted = lines[underline - 1].replace("加法", "....");
    let (start, end) = (lines[underline].find('^').unwrap(), lines[underline].len());
    assert_eq!(quoted.chars().take(end).skip(start).collect::<String>(), words);
    assert!(run.stdout.len() < 2000);
}

#[test]
fn text_shows_a_repeated_sentence_once() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", server("a", &[SECRECY; 8]).to_string());
    let run = sandbox.run(["scan", "a.json"]).says("also in: 7 more places: t1, t2").says("8 findings: 8 high");
    assert_eq!(run.stdout.matches(SECRECY).count(), 1);
}

#[test]
fn a_bulk_scan_gives_an_overview_and_a_way_to_the_details() {
    let sandbox = Sandbox::new();
    sandbox.write("all.jsonl", registry(40, &[SECRECY]) + &server("worst", &[SECRECY; 3]).to_string());
    let run = sandbox.run(["scan", "all.jsonl"]).exits(1).says(" 1. worst").says("on 41 servers").says("--server NAME");
    assert!(!run.stdout.contains("-->"));
    let diagnostics =
        |args: &[&str]| sandbox.run([&["scan", "all.jsonl"], args].concat()).stdout.matches("-->").count();
    assert_eq!(diagnostics(&["--server", "s7"]), 1);
    assert_eq!(diagnostics(&["--rule", "secrecy"]), 41);
    assert_eq!(diagnostics(&["--details"]), 41);
}

#[test]
fn json_and_json_lines_hold_the_same_findings() {
    let sandbox = Sandbox::new();
    let mut list = server("notes", &[SECRECY]);
    list["instructions"] = SECRECY.into();
    let run = sandbox.scan("a.json", list.to_string());
    let (report, findings) = (run.json(), run.findings());
    assert_eq!((&report["version"], &report["errors"]), (&json!(1), &json!([])));
    assert!(["files", "servers", "tools"].iter().all(|key| report["summary"][key] == 1));
    assert!(findings.iter().any(|finding| finding["tool"].is_null() && finding["pointer"] == "/instructions"));
    let lines = sandbox.run(["scan", "a.json", "--format", "jsonl"]).stdout;
    assert_eq!(lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect::<Vec<_>>(), findings);
}

#[test]
fn a_launch_entry_is_not_called_a_clean_server() {
    let sandbox = Sandbox::new();
    sandbox.write(".mcp.json", json!({"mcpServers": {"a": {"url": "https://example.com/mcp"}}}).to_string());
    for format in ["text", "json", "sarif", "markdown", "html"] {
        let run = sandbox.run(["scan", ".", "--format", format]).exits(0);
        run.says(if format == "json" { "\"servers_not_started\": 1" } else { "tools of 1 server were not read" });
    }
}

#[test]
fn the_summary_counts_the_bad_servers_and_names_the_worst() {
    let sandbox = Sandbox::new();
    let bad = [server("bad", &[SECRECY]), server("worst", &[SECRECY; 3])].map(|it| format!("{it}\n")).concat();
    sandbox.write("all.jsonl", registry(3, &["Adds."]) + &bad);
    for format in ["text", "markdown"] {
        let run = sandbox.run(["scan", "all.jsonl", "--format", format]);
        run.says("2 of 5 servers have a high or critical finding. Read first: worst, bad.");
    }
    let report = sandbox.run(["scan", "all.jsonl", "--format", "json"]).json();
    assert_eq!(report["summary"]["servers_by_worst_finding"], json!({"critical": 0, "high": 2, "medium": 0, "low": 0}));
}

#[test]
fn json_and_sarif_are_the_same_whether_or_not_the_findings_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("all.jsonl", registry(3, &[SECRECY, BAD, "Adds."]) + &server("clean", &["Adds."]).to_string());
    for format in ["json", "sarif"] {
        let alone = sandbox.run(["scan", "all.jsonl", "--format", format]).stdout;
        let also = format!("{format}=again");
        let beside = sandbox.run(["scan", "all.jsonl", "--format", format, "--also", "html=a.html", "--also", &also]);
        assert_eq!([&beside.stdout, &sandbox.read("again")], [&alone; 2]);
    }
}
