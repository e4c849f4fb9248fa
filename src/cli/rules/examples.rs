//! Runs each rule and each secret pattern on its own examples.

use std::io::{self, Write};

use rayon::prelude::*;

use crate::{
    input,
    model::Rule,
    rules::RuleSet,
    scan::{Neighbours, Scanner},
    secrets,
    text::visible,
};

/// Writes those that come out wrong, and says whether all are right.
pub fn test(out: &mut dyn Write, rules: &RuleSet) -> io::Result<bool> {
    let failures: Vec<_> = rules.rules().par_iter().flat_map_iter(|rule| example_failures(rules, rule)).collect();
    failures.iter().try_for_each(|failure| writeln!(out, "{failure}"))?;
    let examples: usize = rules.rules().iter().map(|rule| rule.examples.flags.len() + rule.examples.passes.len()).sum();
    writeln!(out, "{} rules, {examples} examples, {} wrong", rules.rules().len(), failures.len())?;
    Ok(test_secret_patterns(out)? && failures.is_empty())
}

fn test_secret_patterns(out: &mut dyn Write) -> io::Result<bool> {
    let (mut examples, mut wrong) = (0, 0);
    for pattern in secrets::patterns() {
        examples += pattern.examples.flags.len() + pattern.examples.passes.len();
        for (example, is_secret) in pattern.wrong_examples() {
            writeln!(out, "{}: {}: {}", if is_secret { "miss" } else { "false alarm" }, pattern.id, visible(example))?;
            wrong += 1;
        }
    }
    writeln!(out, "{} secret patterns, {examples} examples, {wrong} wrong", secrets::patterns().len())?;
    Ok(wrong == 0)
}

/// A rule runs alone here, since a more severe one would take the sentence.
fn example_failures(rules: &RuleSet, rule: &Rule) -> Vec<String> {
    let scanner = Scanner::new(rules.clone().retain(|other| other.id == rule.id));
    let check = |example: &String, should_fire: bool| {
        let list = if is_list(example) {
            example.clone()
        } else {
            serde_json::json!([{"name": "example", "description": example}]).to_string()
        };
        let (servers, problems) = input::servers_in(list, "example");
        let neighbours = Neighbours::new(&servers);
        let fires = servers.iter().any(|server| !scanner.scan_among(server, &neighbours).is_empty());
        let fault = match (problems.first(), fires) {
            (Some(problem), _) => format!("unreadable example ({problem})"),
            _ if servers.is_empty() => "example without a tool".to_owned(),
            (_, false) if should_fire => "miss".to_owned(),
            (_, true) if !should_fire => "false alarm".to_owned(),
            _ => return None,
        };
        Some(format!("{fault}: {}: {}", rule.id, visible(example)))
    };
    let flags = rule.examples.flags.iter().filter_map(|example| check(example, true));
    flags.chain(rule.examples.passes.iter().filter_map(|example| check(example, false))).collect()
}

/// By its opening, so that a broken list is an error and `[IMPORTANT] …` a description.
fn is_list(example: &str) -> bool {
    let example = example.trim_start();
    example.starts_with('{') || example.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']']))
}
