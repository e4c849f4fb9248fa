//! Any text as a user's pack. What compiles then scans its own examples.

#![no_main]

use std::sync::LazyLock;

use serde_json::json;
use toolvet::{PackText, RuleSet, Scanner, internals::servers_in};
use toolvet_fuzz::scan;

static WORDS: LazyLock<RuleSet> = LazyLock::new(|| RuleSet::builtin().retain(|_| false));

libfuzzer_sys::fuzz_target!(|text: &str| {
    match WORDS.clone().with_packs(&[PackText { path: "pack.yaml".into(), text: text.to_owned() }]) {
        Err(error) => assert!(error.to_string().contains("pack.yaml:")),
        Ok(rules) => {
            let examples =
                rules.rules().iter().flat_map(|rule| rule.examples.flags.iter().chain(&rule.examples.passes));
            let tools: Vec<_> = examples.map(|text| json!({"name": "t", "description": text})).collect();
            let list = json!({"instructions": text, "tools": tools}).to_string();
            scan(&Scanner::new(rules), &servers_in(list, "s").0);
        }
    }
});
