//! The guard in front of a server that restarts, forgets and drops connections.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Hosted, call};
use crate::support::{BAD, client::Client};

const TRANSPORTS: [&str; 3] = ["session", "stateless", "sse"];

fn start_call(client: &mut Client, n: usize) -> u64 {
    client.send_request("tools/call", json!({"name": "run", "arguments": {"n": n}}))
}

#[test]
fn a_load_balancers_cookie_is_sent_back() {
    let hosted = Hosted::approved(json!({"open": "all", "cookie": true}));
    assert_eq!(call(&mut hosted.guard()).unwrap(), "done");
}

#[test]
fn a_call_that_met_a_lost_session_runs_once_in_the_next() {
    for (transport, status) in [("session", 404), ("session", 400), ("sse", 404), ("sse", 400)] {
        let mut hosted = Hosted::approved(json!({"open": "all", "transport": transport, "lost": status}));
        let mut client = hosted.guard();
        client.tools();
        hosted.set("life", 2);
        hosted.await_events("restart", 1);
        assert_eq!(call(&mut client).unwrap(), "done");
        if transport == "session" {
            hosted.set("faults", json!([null, "forget"]));
            assert_eq!(call(&mut client).unwrap(), "done");
        }
        assert!(hosted.events("run").iter().all(|run| run["listed"] == true));
        assert_eq!(hosted.events("run").len(), hosted.user.logged("allowed").len());
    }
}

#[test]
fn no_waiting_call_reaches_a_tool_that_changed_with_the_session() {
    let mut hosted = Hosted::approved(json!({"open": "all", "notices": [405], "faults": ["forget"]}));
    let mut client = hosted.guard();
    client.tools();
    hosted.set("description", BAD);
    hosted.set("life", 2);
    hosted.await_events("restart", 1);
    for id in (0..50).map(|n| start_call(&mut client, n)).collect::<Vec<_>>() {
        assert!(client.response(id).to_string().contains("toolvet approve --held"));
    }
    assert_eq!(hosted.events("run").len(), 0);
}

#[test]
fn a_call_that_may_have_run_is_not_repeated() {
    for transport in TRANSPORTS {
        let hosted =
            Hosted::approved(json!({"open": "all", "transport": transport, "faults": ["502 after", "drop answer"]}));
        let mut client = hosted.guard();
        for n in 0..2 {
            let id = start_call(&mut client, n);
            assert!(client.response(id)["error"]["message"].as_str().unwrap().contains("may have run"));
        }
        assert_eq!(call(&mut client).unwrap(), "done");
        assert_eq!(hosted.events("run").len(), 3);
    }
}

#[test]
fn the_stream_of_notices_is_opened_again_after_a_bad_gateway() {
    let mut hosted = Hosted::approved(json!({"open": "all"}));
    let streams = hosted.events("stream").len();
    hosted.set("notices", json!([502, 500]));
    let _client = hosted.guard();
    hosted.await_events("stream", streams + 1);
}

#[test]
fn a_change_made_while_the_server_was_away_is_found_without_a_call() {
    for transport in TRANSPORTS {
        let mut hosted = Hosted::approved(json!({"open": "all", "transport": transport}));
        let mut client = hosted.guard();
        assert_eq!(client.tools(), ["run"]);
        hosted.set("description", BAD);
        hosted.set("life", 2);
        client.next("notifications/tools/list_changed");
        assert_eq!(client.tools().len(), 0);
    }
}

/// A stateless server cannot turn down a call that is under way when it restarts, so its calls go one at a time.
fn thousand_calls(transport: &str, at_once: usize) {
    let hosted = Hosted::approved(json!({"transport": transport, "seed": 17}));
    let (mut client, mut answered, mut doubtful) = (hosted.guard(), BTreeSet::new(), BTreeSet::new());
    for batch in (0..1000).collect::<Vec<_>>().chunks(at_once) {
        for (n, id) in batch.iter().map(|&n| (n, start_call(&mut client, n))).collect::<Vec<_>>() {
            match client.response(id) {
                answer if answer["result"]["content"][0]["text"] == json!(n.to_string()) => answered.insert(n),
                answer if answer["error"].to_string().contains("may have run") => doubtful.insert(n),
                answer => panic!("{answer}"),
            };
        }
    }
    assert_eq!(client.tools(), ["run"]);
    assert!(client.unread.iter().all(|message| message.get("id").is_none()), "a second answer: {:?}", client.unread);

    let runs = hosted.events("run");
    let ran: BTreeSet<_> = runs.iter().map(|run| run["arguments"]["n"].as_u64().unwrap() as usize).collect();
    assert_eq!(ran.len(), runs.len(), "a call ran twice");
    assert!(runs.iter().all(|run| run["listed"] == true), "a call ran before the list was compared");
    assert!(answered.is_subset(&ran) && doubtful.len() <= hosted.events("fault").len() * at_once);
    let faults: BTreeSet<_> = hosted.events("fault").iter().map(Value::to_string).collect();
    assert_eq!((faults.len(), hosted.events("reuse").len()), (7, 0));
    println!(
        "{transport}: {} faults, {} answered, {} in doubt",
        hosted.events("fault").len(),
        answered.len(),
        doubtful.len()
    );
}

#[test]
fn a_thousand_calls_in_sessions_each_get_one_answer_and_none_runs_twice_or_unchecked() {
    thousand_calls("session", 4);
}

#[test]
fn so_do_a_thousand_stateless_calls() {
    thousand_calls("stateless", 1);
}

#[test]
fn so_do_a_thousand_calls_on_the_older_transport() {
    thousand_calls("sse", 4);
}
