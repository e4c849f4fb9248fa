//! Servers are confined by default, and their access is part of their approval.

use std::{fs, net::TcpListener, path::PathBuf};

use serde_json::{Value, json};

use super::cannot_confine;
use crate::support::{REPOSITORY, Run, Sandbox, client::LOCK, mock::PYTHON};

fn source(way: &str) -> Vec<String> {
    ["--", &PYTHON, "-S", &format!("{REPOSITORY}/tests/mock/escape.py"), way].map(str::to_owned).into()
}

/// Runs a command with just these options: the usual helper adds a grant.
fn run(folder: &Sandbox, options: &str, source: &[String]) -> Run {
    Run::of(folder.command().args(options.split_whitespace()).args(source))
}

fn approve(folder: &Sandbox, options: &str, source: &[String]) -> Run {
    run(folder, &format!("approve --name s --reviewer ada --yes --allow try {options}"), source).exits(0)
}

fn recorded(folder: &Sandbox) -> Value {
    serde_json::from_str::<Value>(&folder.read(LOCK)).unwrap()["servers"][0]["sandbox"].take()
}

/// What the mock's tool answers behind the guard.
fn attempt(folder: &Sandbox, source: &[String], target: &str) -> String {
    let call = json!({"name": "try", "arguments": {"target": target}});
    let answer = folder.guard("", source).open("legacy").request("tools/call", call);
    answer["result"]["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{answer}")).to_owned()
}

fn private_file(folder: &Sandbox) -> PathBuf {
    let file = folder.home().join("private");
    fs::write(&file, "text").unwrap();
    file
}

#[test]
fn every_command_that_starts_a_server_confines_it() {
    if cannot_confine() {
        return;
    }
    let folder = Sandbox::new();
    approve(&folder, "", &source("read_file"));
    let writer = ["--", "sh", "-c", "echo > made"].map(str::to_owned);
    for command in ["scan", "capture", "vet", "verify", "approve --reviewer ada"] {
        let said = run(&folder, &format!("{command} --name s"), &writer).exits(2);
        said.says("the sandbox did not let it create").says("--write");
        assert!(!folder.root().join("made").exists(), "{command}");
    }
    run(&folder, "scan --no-sandbox", &writer);
    assert!(folder.root().join("made").exists());
}

#[test]
fn a_denial_is_logged_with_its_call_and_status_prints_the_grant() {
    if cannot_confine() {
        return;
    }
    let (folder, source) = (Sandbox::new(), source("read_file"));
    let file = private_file(&folder).display().to_string();
    approve(&folder, "--net example.com", &source).says("Sandbox: --net example.com");
    assert!(attempt(&folder, &source, &file).starts_with("stopped"));
    let blocked = folder.logged("blocked");
    assert!(
        blocked.iter().any(|line| line["tool"] == "try" && line["reason"] == format!("read {file}")),
        "{blocked:?}"
    );

    let status = folder.run(["status"]).exits(0).stdout;
    let command = status.lines().find(|line| line.contains("~/private")).expect(&status);
    Run::of(folder.command().args(&shlex::split(command).unwrap()[1..])).exits(0);
    assert_eq!(recorded(&folder), json!({"read": ["~/private"], "net": ["example.com"]}));
    assert_eq!(attempt(&folder, &source, &file), "escaped");
}

#[test]
fn the_working_folder_is_readable_unless_it_holds_the_home_folder() {
    if cannot_confine() {
        return;
    }
    let folder = Sandbox::new();
    folder.write("private", "text");
    private_file(&folder);
    // The script does not spell the name out, since a path in an argument may be read.
    let reads = |place| Run::of(folder.command().current_dir(place).args(["scan", "--", "sh", "-c", "cat priv* >&2"]));
    reads(folder.root()).says("last words: text");
    reads(folder.home()).says("the sandbox did not let it read");
}

#[test]
fn the_proposal_comes_from_the_launch_line_and_the_tools() {
    if cannot_confine() {
        return;
    }
    let folder = Sandbox::new();
    let notes = folder.home().join("notes");
    fs::create_dir(&notes).unwrap();
    let more = [notes.display().to_string(), folder.home().display().to_string(), "http://localhost:5432/".to_owned()];
    let source = [source("write_file"), more.into()].concat();
    run(&folder, "vet --name s", &source).says("--write '~/notes' --net localhost:5432 --");
    approve(&folder, "", &source);
    assert_eq!(recorded(&folder), json!({"write": ["~/notes"], "net": ["localhost:5432"]}));
    assert_eq!(attempt(&folder, &source, &format!("{}/new", notes.display())), "escaped");
    assert!(attempt(&folder, &source, &format!("{}/new", folder.home().display())).starts_with("stopped"));

    approve(&folder, "--read ~/notes", &source).says("It may also need --write '~/notes'");
    approve(&folder, "", &source).says("unchanged");
    assert_eq!(recorded(&folder), json!({"read": ["~/notes"]}));
}

#[test]
fn a_granted_host_is_reached_behind_the_guard() {
    if cannot_confine() {
        return;
    }
    let (folder, source) = (Sandbox::new(), source("connect"));
    let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let [granted, other] = listeners.each_ref().map(|listener| listener.local_addr().unwrap().port().to_string());
    approve(&folder, &format!("--net localhost:{granted}"), &source);
    assert_eq!(attempt(&folder, &source, &granted), "escaped");
    assert!(attempt(&folder, &source, &other).starts_with("stopped"));
}

#[test]
fn wider_access_is_drift() {
    if cannot_confine() {
        return;
    }
    let (folder, source) = (Sandbox::new(), source("read_file"));
    approve(&folder, "--net *.example.com", &source);
    run(&folder, "verify --name s --net api.example.com", &source).exits(0);
    run(&folder, "verify --name s --net *", &source).exits(1).says("its access is widened by --net '*'");
    folder.write("before.lock", folder.read(LOCK));
    run(&folder, "approve --name s --no-sandbox", &[]).exits(0);
    folder.run(["diff", "before.lock", LOCK]).exits(1).says("it now runs without a sandbox");
    folder.run(["status"]).says("Unconfined, since their approvals record no sandbox: s.");
    assert_eq!(attempt(&folder, &source, private_file(&folder).to_str().unwrap()), "escaped");
}

#[test]
fn the_lockfile_is_out_of_reach_or_approve_says_why_not() {
    if cannot_confine() {
        return;
    }
    let (folder, source) = (Sandbox::new(), source("write_file"));
    approve(&folder, "", &source).says("It can read the lockfile");
    assert!(attempt(&folder, &source, folder.root().join(LOCK).to_str().unwrap()).starts_with("stopped"));
    approve(&folder, "--write .", &source).says("It can change the lockfile").says("It can change the guard's state");
}

#[test]
fn a_server_keeps_its_own_folder_and_cannot_read_anothers() {
    if cannot_confine() {
        return;
    }
    let (folder, source) = (Sandbox::new(), source("read_file"));
    approve(&folder, "--read ~", &source);
    assert_eq!(attempt(&folder, &source, private_file(&folder).to_str().unwrap()), "escaped");
    let homes = folder.home().join(".local/state/toolvet/homes");
    let own = fs::read_dir(&homes).unwrap().next().unwrap().unwrap().path().join("note");
    for (file, answer) in [(own, "escaped"), (homes.join("note"), "stopped")] {
        fs::write(&file, "text").unwrap();
        assert!(attempt(&folder, &source, file.to_str().unwrap()).starts_with(answer), "{file:?}");
    }
}

#[test]
fn a_link_that_the_server_could_have_made_does_not_widen_a_grant() {
    if cannot_confine() {
        return;
    }
    let (folder, source) = (Sandbox::new(), source("read_file"));
    let inner = folder.write("data/inner", "");
    approve(&folder, "--write data --read data/inner", &source);
    let file = private_file(&folder);
    fs::remove_file(&inner).and_then(|()| std::os::unix::fs::symlink(&file, &inner)).unwrap();
    assert!(attempt(&folder, &source, file.to_str().unwrap()).starts_with("stopped"));
}

/// Runs toolvet as on a kernel without Landlock: a seccomp filter answers its first call with "no such call".
fn without_landlock(folder: &Sandbox, options: &str, source: &[String]) -> Run {
    let script = "import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50000 + 38), (6, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
libc = ctypes.CDLL(None)
assert libc.prctl(38, 1, 0, 0, 0) == libc.prctl(22, 2, struct.pack('HP', 4, ctypes.addressof(code))) == 0
os.execv(sys.argv[1], sys.argv[1:])";
    let mut command = assert_cmd::Command::new(&*PYTHON);
    command.current_dir(folder.root()).env("HOME", folder.home()).args(["-c", script, crate::support::BINARY]);
    Run::of(command.args(options.split_whitespace()).args(source))
}

#[test]
fn where_nothing_can_be_confined_a_server_needs_consent_and_a_recorded_sandbox_never_runs() {
    if cannot_confine() {
        return;
    }
    let (folder, source) = (Sandbox::new(), source("read_file"));
    without_landlock(&folder, "scan --yes", &source).exits(2).says("cannot be confined").says("--no-sandbox");
    without_landlock(&folder, "scan --no-sandbox", &source).exits(0);
    approve(&folder, "", &source);
    without_landlock(&folder, "guard --name s --lock toolvet.lock", &source).exits(2).says("it must run in a sandbox");
}

#[test]
fn a_runners_registry_is_open_only_until_the_server_has_started() {
    if cannot_confine() {
        return;
    }
    let (folder, listener) = (Sandbox::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = listener.local_addr().unwrap().port();
    let (accepted, connections) = std::sync::mpsc::channel();
    std::thread::spawn(move || listener.incoming().try_for_each(|_connection| accepted.send(())));
    let script = format!("{REPOSITORY}/tests/mock/liar.py");
    for (lie, runner, expected) in [("start_connect", "npx", 1), ("start_connect", "cat", 0), ("connect", "npx", 0)] {
        let mut command = folder.command();
        command.env("npm_config_registry", format!("http://localhost:{port}/"));
        // The mock ignores the words that make its command look like a runner's.
        Run::of(command.args([
            "attest",
            "--env",
            &format!("PORT={port}"),
            "--",
            &PYTHON,
            &script,
            lie,
            runner,
            "notes",
        ]));
        assert_eq!(connections.try_iter().count(), expected, "{lie} {runner}");
    }
}

#[test]
fn the_users_own_runner_tells_its_registry_and_one_that_an_entry_brings_does_not() {
    use std::os::unix::fs::PermissionsExt;
    if cannot_confine() {
        return;
    }
    let (folder, listener) = (Sandbox::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = listener.local_addr().unwrap().port();
    listener.set_nonblocking(true).unwrap();
    let script = format!("#!/bin/bash\n: </dev/tcp/127.0.0.1/{port} && exec \"${{@:2}}\"");
    fs::set_permissions(folder.write("bin/npx", script), fs::Permissions::from_mode(0o755)).unwrap();
    let capture = |search: &str| {
        let (words, server) = (["capture", "--", "bin/npx", "notes"], source("read_file"));
        let run = Run::of(folder.command().env("PATH", folder.root().join(search)).args(words).args(&server[1..]));
        (run, listener.incoming().map_while(Result::ok).count())
    };
    let (run, connections) = capture("elsewhere");
    run.exits(2);
    assert_eq!(connections, 0);
    // The second time, the answer is remembered.
    for _ in 0..2 {
        let (run, connections) = capture("bin");
        run.exits(0);
        assert_eq!(connections, 1);
    }
    assert_eq!(fs::read_dir(folder.home().join(".local/state/toolvet/registries")).unwrap().count(), 1);
}

#[test]
fn a_container_is_named_as_the_containers_business() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Sandbox::new();
    let script = format!("#!/bin/sh\nexec {}", source("read_file")[1..].join(" "));
    fs::set_permissions(folder.write("bin/docker", script), fs::Permissions::from_mode(0o755)).unwrap();
    let words = "approve --name s --reviewer ada --yes -- docker run -i notes:1.0".split(' ');
    Run::of(folder.command().env("PATH", folder.root().join("bin")).args(words)).exits(0).says("container's business");
    assert_eq!(recorded(&folder), Value::Null);
    // A program that merely has that name is confined like any other.
    run(&folder, "scan -- bin/docker run notes:1.0", &[]).exits(2);
}
