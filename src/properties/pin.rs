//! What a hash ignores and what it never does, on generated definitions.

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use super::respelled;
use crate::{
    input::{self, Server},
    pin::{ChangeKind, Decision, Edit, Extent, Lockfile, Signature, Snapshot},
};

fn text() -> impl Strategy<Value = String> {
    prop_oneof!["[a-c ]{0,6}", "[a\"\\\\/\n\t\0é語\u{200b}\u{e0041}\u{1f600}{},: ]{0,8}"]
}

fn value() -> impl Strategy<Value = Value> {
    let number = (-1e9..1e9).prop_map(|number: f64| json!(number));
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        number,
        text().prop_map(Value::from)
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::btree_map(text(), inner, 0..4).prop_map(Value::from_iter),
        ]
    })
}

fn tool(name: &str, value: &Value, required: &[&str]) -> Value {
    json!({"name": name, "inputSchema": {"properties": {"a": {"default": value}}, "required": required}, "_meta": value})
}

fn server(text: String) -> Server {
    let (mut servers, problems) = input::servers_in(text, "s");
    assert_eq!((servers.len(), problems), (1, vec![]));
    servers.remove(0)
}

fn pinned(server: &Server) -> Lockfile {
    let signature = Signature { reviewer: "kim".into(), time: jiff::Timestamp::UNIX_EPOCH, reason: None };
    let mut lockfile = Lockfile::default();
    lockfile.approve(&[(&Snapshot::of(server), &signature)], Extent::Whole, &|_, _| Decision::Ask);
    lockfile
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn reformatting_reencoding_and_reordering_change_no_hash(a in value(), b in value()) {
        let plain = json!({"tools": [tool("a", &a, &["x", "y"]), tool("b", &b, &[])]});
        let reordered = json!({"tools": [tool("b", &b, &[]), tool("a", &a, &["y", "x"])]});
        let expected = pinned(&server(plain.to_string())).to_json();
        for text in [format!("{reordered:#}"), respelled(&reordered), format!("tools: {}", respelled(&reordered["tools"]).replace(['\r', '\n', '\t'], ""))] {
            // YAML has no escapes for surrogate pairs.
            if !(text.starts_with("tools") && text.contains("\\uD")) {
                prop_assert_eq!(pinned(&server(text)).to_json(), expected.as_str());
            }
        }
    }

    #[test]
    fn a_changed_value_changes_the_hash_and_shows_in_the_diff(a in value(), b in value()) {
        prop_assume!(a != b);
        let [old, new] = [a, b].map(|value| server(json!({"tools": [tool("t", &value, &[])]}).to_string()));
        prop_assert_ne!(&pinned(&old).servers["s"].pins[0].sha256, &pinned(&new).servers["s"].pins[0].sha256);
        let changes = pinned(&old).compare(&new);
        prop_assert_eq!(changes.iter().map(|change| change.change).collect::<Vec<_>>(), [ChangeKind::Changed]);
        prop_assert!(!changes[0].fields.is_empty());
        for field in &changes[0].fields {
            for (server, side) in [(&old, &field.before), (&new, &field.after)] {
                let whole: Value = serde_json::from_str(pinned(server).servers["s"].pins[0].definition.as_json()).unwrap();
                let side = side.as_ref().map(|value| serde_json::from_str::<Value>(value.as_json()).unwrap());
                prop_assert_eq!(whole.pointer(&field.pointer), side.as_ref());
            }
        }
    }

    #[test]
    fn a_word_diff_holds_both_texts(a in "[ab ,\n語]{0,24}", b in "[ab ,\n語]{0,24}") {
        prop_assume!(a != b);
        let [old, new] = [&a, &b].map(|text| server(json!({"tools": [{"name": "t", "description": text}]}).to_string()));
        let words = pinned(&old).compare(&new)[0].fields[0].words();
        let without = |left_out| words.iter().filter(|(edit, _)| *edit != left_out).map(|(_, run)| run.as_str()).collect::<String>();
        prop_assert_eq!((without(Edit::Added), without(Edit::Removed)), (a, b));
    }

    #[test]
    fn a_lockfile_reads_back_as_it_was_written(a in value(), name in text()) {
        let lockfile = pinned(&server(json!({"tools": [tool(&name, &a, &[])]}).to_string()));
        prop_assert_eq!(Lockfile::parse(&lockfile.to_json()), Ok(lockfile));
    }
}
