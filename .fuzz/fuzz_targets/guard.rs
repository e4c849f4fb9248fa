//! Any exchange between a client and a server, in the script language of `Rehearsal::play`.

#![no_main]

use std::{path::Path, sync::LazyLock};

use toolvet::{
    Lockfile, Policy,
    internals::{Origin, Rehearsal, Role},
};

const POLICY: &str = "rules:
  - {match: {tool: notes.read_note, arguments.id: {regex: '^private'}}, decision: deny}
  - {match: {tool: notes.read_note, arguments.id: {regex: '^ask'}}, decision: ask}";

/// It approves one tool, `read_note`.
static LOCK: LazyLock<Lockfile> = LazyLock::new(|| {
    Lockfile::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/gateway/toolvet.lock")).unwrap()
});

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let policy = Policy::parse(POLICY.into(), Origin::default()).unwrap();
    let mut session = Rehearsal::session("notes", LOCK.clone(), policy);
    Rehearsal::play(&mut session, script);
    for sent in session.host.to_server.iter().filter(|sent| matches!(sent.role(), Role::Request(_, "tools/call"))) {
        let text = |path| sent.at(path).map_or("", |value| value.text());
        assert_eq!(text(&["params", "name"]), "read_note", "{}", sent.line());
        assert!(!text(&["params", "arguments", "id"]).starts_with("private"), "{}", sent.line());
    }
    assert!(
        session.host.to_client.iter().chain(&session.host.to_server).all(|sent| !sent.line().trim_end().contains('\n'))
    );
});
