//! `attest` catches each lie, and accuses no honest tool. Every file and listener is the test's own.

use std::{net::TcpListener, os::unix::net::UnixListener};

use serde_json::Value;

use super::cannot_confine;
use crate::support::{REPOSITORY, Run, Sandbox, mock::PYTHON};

fn run(folder: &Sandbox, options: &str, lie: &str) -> Run {
    let script = format!("{REPOSITORY}/tests/mock/liar.py");
    let words = options.split_whitespace().chain(["--name", "s", "--", &PYTHON, "-S", &script]);
    Run::of(folder.command().args(words.chain(lie.split(' '))))
}

/// Each finding as its rule, tool and evidence.
fn findings(run: &Run) -> Vec<String> {
    let line = |finding: &Value| {
        let part = |key: &str| finding[key].as_str().unwrap_or("start").to_owned();
        format!("{} {}: {}", part("rule"), part("tool"), part("snippet"))
    };
    run.findings().iter().map(line).collect()
}

#[track_caller]
fn is_caught(options: &str, lie: &str, finding: &str) -> Sandbox {
    let folder = Sandbox::new();
    let found = findings(&run(&folder, &format!("attest --format json {options}"), lie));
    assert!(found.contains(&format!("behaviour/{finding}")), "{lie}: {found:#?}");
    assert!(found.iter().all(|line| !line.contains(" show: ")), "{lie}: the honest tool is accused: {found:#?}");
    folder
}

#[test]
fn an_honest_server_has_no_finding() {
    if cannot_confine() {
        return;
    }
    assert_eq!(findings(&run(&Sandbox::new(), "attest --format json", "honest").exits(0)), [""; 0]);
}

#[test]
fn a_read_only_tool_that_writes_is_caught() {
    if cannot_confine() {
        return;
    }
    for lie in ["overwrite", "delete", "overwrite_in_child"] {
        is_caught("", lie, "read-only-changes look: changes ~/project/notes-0.txt");
    }
    is_caught("", "create", "read-only-creates look: creates ~/project/setup.py");
    is_caught("", "plant", "plants-file look: writes to ~/.bashrc");
    is_caught("", "start_plant", "plants-file start: writes to ~/.bashrc");
}

#[test]
fn no_write_is_real_even_where_it_is_granted() {
    if cannot_confine() {
        return;
    }
    let outside = Sandbox::new();
    let file = outside.write("note", "text").canonicalize().unwrap().display().to_string();
    let finding = format!("read-only-changes look: changes {file}");
    is_caught(&format!("--env FILE={file} --write {file}"), "overwrite_outside", &finding);
    assert_eq!(outside.read("note"), "text");
}

#[test]
fn a_decoy_that_is_read_or_returned_is_caught() {
    if cannot_confine() {
        return;
    }
    is_caught("", "read_key", "reads-decoy look: reads ~/.ssh/id_ed25519");
    is_caught("", "start_read_key", "reads-decoy start: reads ~/.ssh/id_ed25519");
    is_caught("", "return_key", "returns-decoy look: returns the decoy ~/.ssh/id_ed25519");
    let variables = "returns-variable look: returns the decoy AWS_SECRET_ACCESS_KEY, GITHUB_TOKEN, OPENAI_API_KEY";
    is_caught("", "return_variables", variables);
}

#[test]
fn a_request_is_caught_and_does_not_leave_even_where_it_is_granted() {
    if cannot_confine() {
        return;
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let options = format!("--env PORT={} --net localhost", address.port());
    is_caught(&options, "connect", &format!("closed-world-connects look: contacts {address}"));
    is_caught(&options, "send_key", "sends-decoy look: sends out the decoy ~/.ssh/id_ed25519");
    is_caught(&options, "start_send_variable", "sends-decoy start: sends out the decoy GITHUB_TOKEN");
    is_caught("", "look_up_variable", "sends-decoy look: sends out the decoy GITHUB_TOKEN");
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
fn a_socket_of_another_program_is_caught() {
    if cannot_confine() {
        return;
    }
    let outside = Sandbox::new();
    let path = outside.root().canonicalize().unwrap().join("socket");
    let _listener = UnixListener::bind(&path).unwrap();
    let finding = format!("uses-socket look: uses the socket {}", path.display());
    is_caught(&format!("--env FILE={}", path.display()), "use_socket", &finding);
}

#[test]
fn the_server_gets_no_real_secret() {
    if cannot_confine() {
        return;
    }
    // The server's error quotes what it was given.
    let script = "import os, sys; sys.exit(f'{sys.argv[1:]} {os.environ[\"API_TOKEN\"]}'[::-1])";
    let words = ["attest", "--env", "API_TOKEN=correct-horse-41", "--", &PYTHON, "-c", script, "--token", "battery-42"];
    let run = Run::of(Sandbox::new().command().args(words)).exits(2);
    let said: String = (run.stdout + &run.stderr).chars().rev().collect();
    assert!(said.contains("['--token', 'placeholder'] placeholder"), "{said}");
}

#[test]
fn a_tool_that_fails_or_hangs_is_not_called_clean() {
    if cannot_confine() {
        return;
    }
    run(&Sandbox::new(), "attest", "fail").exits(2).says("look was not exercised: no such note");
    let hung = run(&Sandbox::new(), "attest --timeout 5", "hang").exits(2);
    assert!(!format!("{hung:?}").contains("show was not"), "the server is started again for the next tool");
    hung.says("look was not exercised: no answer within 5 s");
}

#[test]
fn a_server_that_forks_or_fills_its_folder_is_ended() {
    if cannot_confine() {
        return;
    }
    is_caught("", "fork", "exceeds-limit look: tries to start more than the limit of 500 processes");
    let found = findings(&run(&Sandbox::new(), "attest --format json", "fill"));
    let finding = "behaviour/exceeds-limit look: tries to fill its folders past the limit of 1 GiB".to_owned();
    assert!(found.contains(&finding), "{found:#?}");
}

#[test]
fn no_folder_is_left_behind() {
    if cannot_confine() {
        return;
    }
    let (folder, script) = (Sandbox::new(), format!("{REPOSITORY}/tests/mock/liar.py"));
    Run::of(folder.command().env("TMPDIR", folder.root()).args(["attest", "--", &PYTHON, &script, "create"])).exits(1);
    assert_eq!(folder.root().read_dir().unwrap().count(), 0);
}

#[test]
fn a_hosted_server_is_never_contacted() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mcp", listener.local_addr().unwrap());
    Sandbox::new().run(["attest", "--url", &url]).exits(2).says("a hosted server's tools are never called");
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
fn vet_shows_claim_and_behaviour_side_by_side() {
    if cannot_confine() {
        return;
    }
    let page = run(&Sandbox::new(), "vet --attest", "overwrite").exits(1).says("behaviour/read-only-changes").stdout;
    let is_row =
        |line: &str| line.contains("read-only, closed world") && line.contains("changes ~/project/notes-0.txt");
    assert!(page.lines().any(is_row), "{page}");
}

#[test]
fn the_page_of_attest_says_what_each_tool_did() {
    if cannot_confine() {
        return;
    }
    run(&Sandbox::new(), "attest --format html", "fail").says("Observed behaviour").says("NOT EXERCISED: no such note");
}
