//! The lockfile on disk, when things go wrong.

use std::thread;

use serde_json::Value;

use crate::{pinning::list, support::Sandbox};

#[test]
fn a_lockfile_that_cannot_be_read_is_never_overwritten() {
    let (sandbox, tools) = (Sandbox::new(), list(&[("t", "Adds.")]));
    sandbox.approve("s", &tools, &[]).exits(0);
    let good = sandbox.read("toolvet.lock");
    for (broken, cause) in [
        (format!("<<<<<<< HEAD\n{good}"), "line 1"),
        (String::new(), "not a usable lockfile"),
        (good.replace("\"version\": 2", "\"version\": 3, \"new\": 0"), "version 3"),
        (good.replace("Adds.", "Sums."), "does not match its sha256"),
    ] {
        sandbox.write("toolvet.lock", &broken);
        sandbox.approve("other", &tools, &["--yes"]).exits(2).says(cause);
        sandbox.run(["revoke", "s"]).exits(2);
        sandbox.verify("s", &tools).exits(2);
        assert_eq!(sandbox.read("toolvet.lock"), broken);
    }
    let reformatted = format!("\u{feff}{}", good.replace('\n', "\r\n").replace("Adds", "\\u0041dds"));
    sandbox.write("toolvet.lock", reformatted);
    sandbox.verify("s", &tools).exits(0);
}

#[test]
fn concurrent_approvals_all_land() {
    let sandbox = Sandbox::new();
    thread::scope(|scope| {
        for number in 0..8 {
            let sandbox = &sandbox;
            scope.spawn(move || sandbox.approve(&format!("s{number}"), &list(&[("t", "Adds.")]), &["--yes"]).exits(0));
        }
    });
    assert_eq!(sandbox.pinned("exposedAs").iter().map(Value::is_null).filter(|&is_first| is_first).count(), 1);
    assert_eq!(sandbox.pinned("name").len(), 8);
}

#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_in_mid_write_keeps_the_old_lockfile() {
    let sandbox = Sandbox::new();
    sandbox.approve("s", &list(&[("t", "Adds.")]), &[]).exits(0);
    let old = sandbox.read("toolvet.lock");
    sandbox.write("big.json", crate::support::described(&"Adds numbers. ".repeat(4000)));
    // Past the size limit a write fails as on a full disk if the signal is ignored, and kills the process if not.
    for (signal, status) in [("trap '' XFSZ;", Some(2)), ("", None)] {
        let script = format!("{signal} ulimit -c 0; ulimit -f 8; exec \"$0\" approve big.json --reviewer kim --yes");
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &script, crate::support::BINARY]).current_dir(sandbox.root()).output().unwrap();
        assert_eq!(output.status.code(), status);
        assert_eq!(sandbox.read("toolvet.lock"), old);
    }
    sandbox.run(["approve", "big.json", "--reviewer", "kim", "--yes"]).exits(0);
}

#[test]
fn the_deepest_definition_can_be_read_back() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.json",
        format!(r#"{{"name":"t","inputSchema":{{}},"x":{}"\ud800"{}}}"#, "[".repeat(127), "]".repeat(127)),
    );
    sandbox.run(["approve", "s.json", "--reviewer", "kim", "--yes"]).exits(0);
    sandbox.run(["verify", "s.json"]).exits(0);
}

#[test]
fn sarif_points_at_the_pin_in_the_lockfile() {
    let (sandbox, approve) = (Sandbox::new(), ["approve", "s.json", "--reviewer", "kim", "--yes"]);
    let pointed_at = |args: &[&str]| {
        let sarif = sandbox.run(args.iter().copied().chain(["--format", "sarif"])).exits(1).json();
        let place = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
        assert_eq!(place["artifactLocation"]["uri"], "toolvet.lock");
        let line = place["region"]["startLine"].as_u64().unwrap() as usize;
        sandbox.read("toolvet.lock").lines().skip(line - 2).take(2).collect::<String>()
    };
    sandbox.write("s.json", r#"[{"name": "a", "description": "Adds."}, {"name": "b", "description": "Sums."}]"#);
    sandbox.run(approve).exits(0);
    sandbox.write("old.lock", sandbox.read("toolvet.lock"));
    sandbox.write("s.json", r#"[{"name": "a", "description": "Adds."}]"#);
    assert!(pointed_at(&["verify", "s.json"]).contains(r#""name": "b""#));
    sandbox.run(approve).exits(0);
    assert!(pointed_at(&["diff", "old.lock", "toolvet.lock"]).contains(r#""server": "s""#));
}
