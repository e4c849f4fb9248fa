//! Runs each rule and each secret pattern on its own examples.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use rayon::prelude::*;

use crate::{
    document::Origin,
    input::{self, Item, ItemKind, Server},
    model::{Examples, Rule},
    rules::{
        RuleSet,
        language::{Clause, Place, Target},
    },
    scan::{Conduct, Neighbours, Scanner},
    secrets,
    text::visible,
};

/// Writes those that come out wrong, and says whether all are right.
pub fn test(out: &mut dyn Write, rules: &RuleSet) -> io::Result<bool> {
    let failures: Vec<_> = rules.rules().par_iter().flat_map_iter(|rule| failures_of_rule(rules, rule)).collect();
    failures.iter().try_for_each(|failure| writeln!(out, "{failure}"))?;
    let examples = (0..rules.rules().len()).flat_map(|rule| of_rule(rules, rule));
    let examples: usize = examples.map(|examples| examples.flags.len() + examples.passes.len()).sum();
    writeln!(out, "{} rules, {examples} examples, {} wrong", rules.rules().len(), failures.len())?;
    for class in rules.extended_classes() {
        writeln!(out, "note: your packs add to the built-in class ${}, which built-in rules use", visible(class))?;
    }
    let idle = (0..rules.compiled.clauses.len()).filter(|&clause| rules.is_idle(clause));
    for id in idle.filter_map(|clause| Some(&rules.compiled.rule_of(clause)?.id)).collect::<BTreeSet<_>>() {
        writeln!(out, "{id}: the examples of its second opinion run only with --deep")?;
    }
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

/// A line for each example of a rule that comes out wrong, and for each built-in clause that has none.
fn failures_of_rule(rules: &RuleSet, rule: &Rule) -> Vec<String> {
    // A rule runs alone here, since a more severe one would take the sentence.
    let rules = rules.clone().retain(|other| other.id == rule.id);
    let whole_rule = Scanner::new(rules.clone());
    // A scanner drops a rule that can only run with --deep.
    if whole_rule.rules().rules().is_empty() {
        return Vec::new();
    }
    let mut failures = Vec::new();
    let mut expect = |scanner: &Scanner, subject: &str, examples: &[String], should_fire: bool| {
        let wrong = examples.iter().filter_map(|example| Some((fault(scanner, example, should_fire)?, example)));
        failures.extend(wrong.map(|(fault, example)| format!("{fault}: {}: {}", visible(subject), visible(example))));
    };
    expect(&whole_rule, &rule.id, &rule.examples.flags, true);
    expect(&whole_rule, &rule.id, &rule.examples.passes, false);

    let mut unreached = Vec::new();
    for (position, (clause, written)) in (1..).zip(rules.clauses_of(Target::Rule(0))) {
        if rules.is_idle(clause) {
            continue;
        }
        let name = written.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        let (subject, Examples { flags, passes }) =
            (format!("{}, clause {position}{name}", rule.id), &written.examples);
        expect(&whole_rule, &subject, passes, false);
        let alone = Scanner::new(rules.only_clause(clause));
        expect(&alone, &subject, flags, true);
        let is_reached = || rule.examples.flags.iter().any(|example| fires(&alone, example) == Ok(true));
        if rules.is_builtin(clause) && flags.is_empty() && !is_reached() {
            unreached.push(format!("no example reaches {subject}"));
        }
    }
    [failures, unreached].concat()
}

/// What is wrong with the outcome of an example, if anything is.
fn fault(scanner: &Scanner, example: &str, should_fire: bool) -> Option<String> {
    match fires(scanner, example) {
        Err(fault) => Some(fault),
        Ok(false) if should_fire => Some(miss(scanner.rules(), example)),
        Ok(true) if !should_fire => Some("false alarm".to_owned()),
        Ok(_) => None,
    }
}

/// A condition of a clause, by its key in a pack, and how to do without it.
type Condition = (&'static str, fn(&mut Clause));

const CONDITIONS: [Condition; 8] = [
    ("score", |clause| (clause.score, clause.score_there) = (0, 0)),
    ("unless", |clause| clause.unless.clear()),
    ("with", |clause| clause.with.clear()),
    ("foreign", |clause| clause.foreign = None),
    ("regex", |clause| clause.regex = None),
    ("if", |clause| clause.when.clear()),
    ("if_not", |clause| clause.when_not.clear()),
    ("in", |clause| clause.places |= Place::USUAL),
];

/// Names the one condition that keeps an example from firing, if there is one.
fn miss(rules: &RuleSet, example: &str) -> String {
    let is_cause = |(_, lift): &&Condition| fires(&Scanner::new(rules.with_clauses_edited(*lift)), example) == Ok(true);
    let cause = CONDITIONS.iter().find(is_cause);
    cause.map_or("miss".to_owned(), |(key, _)| format!("miss, because of `{key}`"))
}

/// An example of what `attest` saw.
#[derive(serde::Deserialize)]
struct Observed {
    observed: Vec<Conduct>,
}

fn fires(scanner: &Scanner, example: &str) -> Result<bool, String> {
    let list = if is_list(example) {
        example.to_owned()
    } else {
        serde_json::json!([{"name": "example", "description": example}]).to_string()
    };
    let (mut servers, problems) = input::servers_in(list, "example");
    if let Some(problem) = problems.first() {
        return Err(format!("unreadable example ({problem})"));
    }
    if servers.is_empty() {
        return Err("example without a tool".to_owned());
    }
    if let Ok(Observed { observed }) = serde_json::from_str(example) {
        return Ok(!scanner.scan_behaviour(&servers[0], &observed).is_empty());
    }
    // A clause that looks at no text of a server needs the example in its own place.
    let places = [
        (Place::InstructionFile, ItemKind::InstructionFile),
        (Place::Script, ItemKind::Script),
        (Place::Result, ItemKind::Result),
    ];
    for (place, kind) in places {
        let looks_only_there = |clause: &Clause| clause.places & Place::USUAL == 0 && clause.places & place.bit() != 0;
        if scanner.rules().compiled.clauses.iter().any(looks_only_there) {
            let text =
                Item::of_text(kind, "example", example.to_owned(), Origin::default()).map_err(|it| it.to_string())?;
            servers.push(Server { name: "example".to_owned(), items: vec![text] });
        }
    }
    let neighbours = Neighbours::new(&servers);
    Ok(servers.iter().any(|server| !scanner.scan_among(server, &neighbours).is_empty()))
}

/// The examples of the rule with this number: its own, and then those of each clause.
pub fn of_rule(rules: &RuleSet, rule: usize) -> impl Iterator<Item = &Examples> {
    let of_clauses = rules.clauses_of(Target::Rule(rule)).map(|(_, written)| &written.examples);
    [&rules.rules()[rule].examples].into_iter().chain(of_clauses)
}

/// By its opening, so that a broken list is an error and `[IMPORTANT] …` a description.
fn is_list(example: &str) -> bool {
    let example = example.trim_start();
    example.starts_with('{') || example.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']']))
}
