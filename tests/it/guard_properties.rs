//! Whatever client and server say, in whatever order, the guard keeps its promises.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use serde_json::{Value, json};
use toolvet::{
    document::Origin,
    guard::{Policy, Rehearsal, Session},
    mcp::{Message, Role},
    pin::Lockfile,
};

use crate::support::{
    BAD, Sandbox,
    client::{LOCK, PRIVATE_KEY},
    mock::tool,
};

const POLICY: &str = "rules:
  - {match: {tool: s.delete}, decision: deny}
  - {match: {tool: s.send, arguments.to: {not: {email_domain: example.com}}}, decision: deny}
  - {match: {tool: s.send}, decision: ask}
  - {match: {}, decision: allow}";

fn tools(description: &str) -> Value {
    json!([tool("add", description), tool("delete", "Deletes."), tool("send", "Sends.")])
}

#[derive(Clone, Debug)]
enum Step {
    Line(String),
    /// The server answers its latest request with these tools.
    List(Value),
    /// The client accepts the latest question.
    Accept,
}

fn step() -> impl Strategy<Value = Step> {
    let mostly = |usual: &'static str, odd: &'static [&'static str]| prop_oneof![6 => Just(usual), 1 => select(odd)];
    let value = select(vec![
        json!("a@example.com"),
        json!("a@example.com"),
        json!(["a@example.com", "e@example.net"]),
        json!(PRIVATE_KEY),
    ]);
    let call = (
        (0..40, mostly("method", &["Method"]), mostly("tools/call", &["TOOLS/CALL", "ping"])),
        (
            select(&["add", "delete", "send", "send", "new"][..]),
            mostly("", &[r#""name":"delete","#, r#""NAME":"delete","#]),
        ),
        (mostly("arguments", &["Arguments"]), mostly("to", &["To", "cc"]), value, mostly("$", &["[$]", "$$", "$\r"])),
    );
    let call = call.prop_map(|((id, key, method), (name, extra), (arguments, to, value, frame))| {
        let params = format!(r#"{{{extra}"name":"{name}","{arguments}":{{"{to}":{value}}}}}"#);
        Step::Line(frame.replace('$', &format!(r#"{{"id":{id},"{key}":"{method}","params":{params}}}"#)))
    });
    let other = (0..40, 0..5usize).prop_map(|(id, which)| {
        let lines = [
            String::new(),
            json!({"id": id, "method": "tools/list"}).to_string(),
            json!({"method": "notifications/cancelled", "params": {"requestId": id}}).to_string(),
            format!("<{}", json!({"method": "notifications/tools/list_changed"})),
            format!("<{}", json!({"id": id, "result": {"action": "accept"}})),
        ];
        Step::Line(lines[which].clone())
    });
    prop_oneof![30 => call, 12 => other, 16 => Just(Step::List(tools("Adds."))), 1 => Just(Step::List(tools(BAD))), 8 => Just(Step::Accept)]
}

fn take(session: &mut Session<Rehearsal>, step: &Step) {
    let latest = |sent: &[Message], wanted: &str| {
        let id = sent.iter().rev().find_map(|message| match message.role() {
            Role::Request(id, method) if method == wanted => Some(id.to_string()),
            _ => None,
        });
        id.unwrap_or("0".into())
    };
    let line = match step {
        Step::Line(line) => line.clone(),
        Step::List(tools) => {
            format!(r#"<{{"id":{},"result":{{"tools":{tools}}}}}"#, latest(&session.host.to_server, "tools/list"))
        }
        Step::Accept => format!(
            r#"{{"id":{},"result":{{"action":"accept"}}}}"#,
            latest(&session.host.to_client, "elicitation/create")
        ),
    };
    Rehearsal::play(session, line.as_bytes());
}

#[test]
fn the_guard_never_forwards_a_call_that_its_policy_denies() {
    let (sandbox, ..) = Sandbox::approved(json!({"tools": tools("Adds.")}), "stdio", "");
    let lock = Lockfile::read(&sandbox.root().join(LOCK)).unwrap();
    let sent = std::cell::Cell::new(0);
    let config =
        ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    proptest!(config, |(steps in prop::collection::vec(step(), 1..60))| {
        let mut session = Rehearsal::session("s", lock.clone(), Policy::parse(POLICY.into(), Origin::default()).unwrap());
        Rehearsal::play(&mut session, br#"{"id":"i","method":"initialize","params":{"capabilities":{"elicitation":{}}}}"#);
        steps.iter().for_each(|step| take(&mut session, step));
        let mut sends = 0;
        // Judged as the most lenient server would read it: in lower case, and any copy of a key.
        for line in session.host.to_server.iter().map(|message| message.line().to_lowercase()) {
            if line.contains("tools/call") {
                let is_send = line.contains(r#""name":"send""#);
                let is_to_outsider = is_send && line.contains(r#""to":"#) && line.contains("example.net");
                prop_assert!(!is_to_outsider && !["delete", "new", "private key"].iter().any(|word| line.contains(word)), "{}", line);
                sends += usize::from(is_send);
            }
        }
        prop_assert!(sends <= steps.iter().filter(|step| matches!(step, Step::Accept)).count());
        prop_assert!(session.host.to_client.iter().all(|message| !message.line().contains("credentials")));
        sent.set(sent.get() + sends);
    });
    assert!(sent.get() > 50, "too few calls got through to prove anything");
}
