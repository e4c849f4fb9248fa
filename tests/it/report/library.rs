use serde_json::json;
use toolvet::{Action, Gate, Lockfile, Policy, Scanner, read_server};

use crate::support::{BAD, described};

const APPROVED: &str = include_str!("../../../examples/gateway/notes.json");

fn gate() -> Gate {
    let lockfile = Lockfile::parse(include_str!("../../../examples/gateway/toolvet.lock")).unwrap();
    let policy = "{match: {tool: notes.*, arguments.id: {equals: diary}}, decision: ask}".to_owned();
    Gate::new("notes", lockfile, Policy::parse(policy, Default::default()).unwrap())
}

fn see(gate: &mut Gate, list: &str) {
    gate.see(&read_server(list.as_bytes(), "notes").unwrap());
}

#[test]
fn what_is_built_once_can_be_shared_between_threads() {
    fn is_shareable<T: Send + Sync>(_: T) {}
    is_shareable((Scanner::default(), gate()));
}

#[test]
fn bytes_are_scanned_however_they_were_saved_and_never_pass_unread() {
    let (scanner, text) = (Scanner::default(), format!("\u{feff}{}", described(BAD)));
    let findings = scanner.scan_bytes(described(BAD).as_bytes(), "a").unwrap();
    assert!(!findings.is_empty());
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        assert_eq!(scanner.scan_bytes(&bytes, "a").unwrap(), findings);
    }
    for bytes in [&b""[..], b"{}", b"{\"tools\": []}", b"{\"tools\": [", b"{\"tools\": [{\"name\": \"\xff\"}]}"] {
        assert!(scanner.scan_bytes(bytes, "a").is_err(), "{bytes:?}");
    }
}

#[test]
fn a_server_cannot_name_itself() {
    assert_eq!(
        read_server(super::server("trusted", &["Adds."]).to_string().as_bytes(), "other").unwrap().name,
        "other"
    );
}

#[test]
fn a_gate_passes_only_what_is_approved_and_listed() {
    let mut gate = gate();
    assert_eq!(gate.decide("read_note", "{}").action, Action::Deny);
    see(&mut gate, APPROVED);
    assert_eq!((gate.decide("read_note", "{}").action, gate.approved_tools().count()), (Action::Allow, 1));
    assert_eq!(gate.decide("read_note", r#"{"id": "diary"}"#).action, Action::Ask);
    assert_eq!(gate.decide("other", "{}").action, Action::Deny);
    see(&mut gate, r#"{"tools": []}"#);
    assert_eq!(gate.decide("read_note", "{}").action, Action::Deny);
    for list in [&APPROVED.replace("Read a", "Burn a"), APPROVED] {
        see(&mut gate, list);
        assert_eq!((gate.decide("read_note", "{}").action, gate.approved_tools().count()), (Action::Deny, 0));
    }
}

#[test]
fn a_gate_denies_secrets_and_arguments_with_two_readings() {
    let mut gate = gate();
    see(&mut gate, APPROVED);
    let token = format!("ghp_{}", "a1B2c3D4e5F6".repeat(3));
    let secret = json!({"id": token}).to_string();
    for arguments in [&secret, r#"{"id": 1, "ID": 2}"#, r#"{"a": {"b": 1, "b": 2}}"#, r#""{}""#, "{"] {
        let ruling = gate.decide("read_note", arguments);
        assert!(ruling.action == Action::Deny && !ruling.reason.contains(&token), "{arguments}: {ruling:?}");
    }
}
