//! Whatever client and server say, in whatever order, the guard keeps its promises.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use serde_json::{Value, json};
use toolvet::{
    Lockfile, Policy,
    internals::{Message, Origin, Rehearsal, Role, Session},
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

/// A connection that takes every path once, in both eras, for mutations to start from.
const SCRIPT: &str = r#"{"id":0,"method":"initialize","params":{"capabilities":{"elicitation":{}}}}
<{"id":0,"result":{"protocolVersion":"1","instructions":"x","serverInfo":{"title":"t"},"capabilities":{"tools":{}}}}
{"method":"notifications/initialized"}
{"id":1,"method":"tools/list"}
<{"id":"toolvet-1","result":{"tools":[{"name":"new","outputSchema":{"type":"array"}}],"nextCursor":"2","ttlMs":5}}
<[{"id":"toolvet-2","result":{"tools":TOOLS}}]
{"id":2,"method":"tools/call","params":{"name":"send","arguments":{"to":["é@example.com"],"n":"%41\ud800"}}}
{"id":"toolvet:4","result":{"action":"accept"}}
<{"id":2,"result":{"resultType":"input_required","inputRequests":{"a":{"params":{}}}}}
<{"id":3,"method":"elicitation/create","params":{"message":"Who?"}}
{"id":3,"error":{"code":1}}
{"id":4,"method":"tools/call","params":{"name":"send","_meta":META}}
{"id":5,"method":"tools/call","params":{"name":"send","requestState":"toolvet:6","inputResponses":{"toolvet":{}},"_meta":META}}
{"id":6,"method":"subscriptions/listen","params":{"notifications":{"toolsListChanged":true},"_meta":META}}
{"id":7,"method":"prompts/get","params":{"name":"p"}}
<{"method":"notifications/tools/list_changed"}

<{"id":"toolvet-7","error":{"code":1}}
{"id":8,"method":"tools/call","params":{"name":"delete"}}



"#;

#[test]
fn no_mutation_of_a_connection_panics_or_lets_a_denied_call_out() {
    let (sandbox, ..) = Sandbox::approved(json!({"tools": tools("Adds.")}), "stdio", "");
    let lock = Lockfile::read(&sandbox.root().join(LOCK)).unwrap();
    let meta = r#"{"io.modelcontextprotocol/protocolVersion":"2","io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}}"#;
    let script = SCRIPT.replace("TOOLS", &tools("Adds.").to_string()).replace("META", meta);
    let play = |script: &[u8]| {
        let mut session =
            Rehearsal::session("s", lock.clone(), Policy::parse(POLICY.into(), Origin::default()).unwrap());
        Rehearsal::play(&mut session, script);
        let calls = session.host.to_server.iter().filter(|sent| matches!(sent.role(), Role::Request(_, "tools/call")));
        calls.map(|call| call.at(&["params", "name"]).unwrap().text().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(play(script.as_bytes()), ["send"]);

    // Each value in turn gives way to another, which keeps the JSON valid and so reaches the guard's own code.
    let deep = |levels: usize| "[".repeat(levels) + &"]".repeat(levels);
    let others =
        ["null", "1e999", "\"\"", "\"delete\"", "{}", "[{}]", "\u{0}", &deep(124), &deep(125), &deep(126), &deep(127)];
    for (colon, _) in script.match_indices("\":") {
        let (head, rest) = script.split_at(colon + 2);
        let mut value = serde_json::Deserializer::from_str(rest).into_iter::<serde::de::IgnoredAny>();
        value.next();
        for other in others {
            assert!(!play([head, other, &rest[value.byte_offset()..]].concat().as_bytes()).contains(&"delete".into()));
        }
    }
}
