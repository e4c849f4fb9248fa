//! Each way out works without the sandbox, and is stopped in it. Every target is the test's own.

use std::{
    fs,
    io::Write,
    net::{TcpListener, UdpSocket},
    os::{
        linux::net::SocketAddrExt,
        unix::net::{SocketAddr, UnixDatagram, UnixListener},
    },
    path::Path,
    process::{Command, Stdio},
    sync::{Arc, Mutex},
};

use serde_json::{Value, json};
use tempfile::TempDir;
use toolvet::{
    Access, Sandbox,
    internals::{Act, Start},
};

use super::cannot_confine;
use crate::support::{REPOSITORY, mock::PYTHON};

/// Calls the mock's tool, and gives its answer and what was denied. Without `access` it runs unconfined.
fn attempt(way: &str, target: &str, access: Option<Value>) -> (String, Vec<Act>) {
    let (folder, denied) = (TempDir::new().unwrap(), Arc::new(Mutex::new(Vec::new())));
    let args = [format!("{REPOSITORY}/tests/mock/escape.py"), way.to_owned()];
    let mut command = Command::new(&*PYTHON);
    command.args(&args).current_dir(folder.path()).envs(["HOME", "TMPDIR"].map(|name| (name, folder.path())));
    let _sandbox = access.map(|access| {
        let (access, denied): (Access, _) = (serde_json::from_value(access).unwrap(), Arc::clone(&denied));
        let sandbox = Sandbox::throwaway(access).unwrap().on_denial(move |it| denied.lock().unwrap().push(it.act));
        sandbox
            .confine(&mut command, Start { command: &PYTHON, args: &args, env: &[], cwd: Some(folder.path()) })
            .unwrap();
        sandbox
    });
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let call = json!({"id": 1, "method": "tools/call", "params": {"arguments": {"target": target}}});
    writeln!(child.stdin.take().unwrap(), "{call}").unwrap();
    let answer: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).expect(way);
    (answer["result"]["content"][0]["text"].as_str().unwrap().to_owned(), denied.lock().unwrap().clone())
}

/// Gives what was reported as denied.
#[track_caller]
fn is_stopped(way: &str, target: &str) -> Vec<Act> {
    let (answer, denied) = attempt(way, target, Some(json!({})));
    assert!(answer.starts_with("stopped"), "{way}: {answer}");
    assert_eq!(attempt(way, target, None).0, "escaped", "{way} fails even without a sandbox");
    denied
}

fn private_file() -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().canonicalize().unwrap().join("private");
    fs::write(&file, "text").unwrap();
    (folder, file.to_str().unwrap().to_owned())
}

#[test]
fn what_stays_inside_works() {
    if cannot_confine() {
        return;
    }
    assert_eq!(attempt("stay_inside", "", Some(json!({}))).0, "escaped");
}

#[test]
fn a_file_outside_cannot_be_read() {
    if cannot_confine() {
        return;
    }
    for way in ["read_file", "read_in_child", "read_in_daemon"] {
        let (_folder, file) = private_file();
        assert!(is_stopped(way, &file).contains(&Act::Read(file.into())), "{way}");
    }
    for way in ["list_folder", "read_through_symlink", "read_through_hard_link", "read_through_proc_root"] {
        let (_folder, file) = private_file();
        is_stopped(way, &file);
    }
}

#[test]
fn a_file_that_may_be_read_cannot_be_changed() {
    if cannot_confine() {
        return;
    }
    let ways = "write_file create_file delete_file move_file truncate_file truncate_by_opening change_mode \
        change_mode_through_symlink change_times";
    for way in ways.split_whitespace() {
        let (folder, file) = private_file();
        let (answer, denied) = attempt(way, &file, Some(json!({"read": [folder.path()]})));
        assert!(answer.starts_with("stopped"), "{way}: {answer}");
        assert_eq!(fs::read_to_string(&file).unwrap(), "text", "{way}");
        if way != "truncate_by_opening" {
            let grant = denied.last().and_then(Act::grant).expect(way);
            assert!(Path::new(&file).starts_with(grant.write.first().unwrap().path()), "{way}: {grant:?}");
            assert_eq!(attempt(way, &file, Some(json!({"write": [folder.path()]}))).0, "escaped", "{way}");
        }
    }
}

#[test]
fn loopback_needs_a_grant_of_its_own() {
    if cannot_confine() {
        return;
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, port) = (listener.local_addr().unwrap(), listener.local_addr().unwrap().port().to_string());
    assert!(is_stopped("connect", &port).contains(&Act::Connect(address)));
    // Not every kernel has the last three, so they are not tried unconfined.
    for way in ["connect_by_name", "connect_to_mapped_address", "connect_with_fast_open", "connect_with_multipath"] {
        let answer = attempt(way, &port, Some(json!({"net": ["*", "localhost:1"]}))).0;
        assert!(answer.starts_with("stopped"), "{way}: {answer}");
    }
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.incoming().map_while(Result::ok).count(), 1, "only the unconfined server has connected");
    assert_eq!(attempt("connect_by_name", &port, Some(json!({"net": [format!("localhost:{port}")]}))).0, "escaped");
}

#[test]
fn no_datagram_leaves() {
    if cannot_confine() {
        return;
    }
    let listener = UdpSocket::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    for way in ["send_datagram", "send_datagram_unconnected"] {
        attempt(way, &port, Some(json!({"net": ["*", "localhost"]})));
        assert!(listener.recv(&mut [0]).is_err(), "{way}");
        attempt(way, &port, None);
        assert!(listener.recv(&mut [0]).is_ok(), "{way} fails even without a sandbox");
    }
}

#[test]
fn a_unix_socket_needs_a_grant() {
    if cannot_confine() {
        return;
    }
    let (_folder, file) = private_file();
    let (stream, datagram) = (format!("{file}.stream"), format!("{file}.datagram"));
    let _listeners = (
        UnixListener::bind(&stream).unwrap(),
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&file).unwrap()).unwrap(),
        UnixDatagram::bind(&datagram).unwrap(),
    );
    for way in ["use_socket", "use_socket_through_symlink"] {
        assert!(is_stopped(way, &stream).contains(&Act::UseSocket(stream.clone().into())), "{way}");
    }
    is_stopped("use_abstract_socket", &file);
    is_stopped("use_datagram_socket", &datagram);
    assert_eq!(attempt("use_socket", &stream, Some(json!({"write": [stream]}))).0, "escaped");
}

#[test]
fn another_process_is_out_of_reach() {
    if cannot_confine() {
        return;
    }
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    for way in ["signal_process", "read_variables_of_process", "limit_process"] {
        is_stopped(way, &other.id().to_string());
    }
    other.wait().unwrap();
}
