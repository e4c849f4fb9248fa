//! Reads a policy file. A rule that could never apply is an error, since a typo must not open a door.

use std::{fmt::Display, path::Path};

use globset::{Glob, GlobSet};
use regex::Regex;

use super::{
    Action, OnChange, OnResult, Policy, Rule,
    condition::{Condition, Test},
    places,
};
use crate::{
    document::{self, Document, Kind, Node, Origin, Syntax},
    guard::arguments::fold_case,
    model::Problem,
};

const CONDITIONS: &str =
    "contains_secret_material, present, equals, one_of, glob, regex, inside, host, email_domain, length or not";

impl Policy {
    /// Reads a policy file.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::parse(document::read_text(path)?, Origin::file(path))
    }

    /// Reads the YAML of a policy: one rule, or a list of rules under `rules`.
    pub fn parse(text: String, origin: Origin) -> Result<Self, Problem> {
        let document = Document::parse(text, Syntax::Yaml, origin)?;
        if let Some(second) = document.roots().nth(1).filter(|second| second.kind() != Kind::Null) {
            return Err(fault(second, "a policy is one YAML document; list the rules under `rules`"));
        }
        let (root, mut policy) = (document.root(), Self::default());
        let is_one_rule = root.get("match").is_some();
        for (key, value) in fields(root)? {
            match (key.text(), value.text()) {
                ("on_change", "server") => policy.on_change = OnChange::Server,
                ("on_change", "tool") => policy.on_change = OnChange::Tool,
                ("on_change", _) => return Err(fault(value, "on_change is server or tool")),
                _ if is_one_rule => {}
                ("on_result", _) => policy.on_result = on_result(value)?,
                ("rules", _) if matches!(value.kind(), Kind::Array | Kind::Null) => {
                    let rules = value.elements().map(|node| rule(node, fields(node)?));
                    policy.rules = rules.collect::<Result<_, _>>()?;
                }
                _ => {
                    return Err(fault(
                        key,
                        "expected `rules` with a list, `on_change`, `on_result`, or one rule with `match`",
                    ));
                }
            }
        }
        if is_one_rule {
            policy.rules.push(rule(root, root.entries().filter(|(key, _)| key.text() != "on_change").collect())?);
        }
        Ok(policy)
    }
}

fn fault(node: Node, cause: impl Display) -> Problem {
    Problem::at(node.location(), cause)
}

fn fields(node: Node<'_>) -> Result<Vec<(Node<'_>, Node<'_>)>, Problem> {
    if node.kind() != Kind::Object {
        return Err(fault(node, "expected keys and values"));
    }
    let fields: Vec<_> = node.entries().collect();
    let is_repeat =
        |&(index, (key, _)): &(usize, &(Node, Node))| fields[..index].iter().any(|f| f.0.text() == key.text());
    match fields.iter().enumerate().find(is_repeat) {
        Some((_, (key, _))) => Err(fault(*key, format_args!("`{}` stands twice", key.text()))),
        None => Ok(fields),
    }
}

/// One value, or a list of at least one.
fn values(node: Node<'_>) -> Result<Vec<Node<'_>>, Problem> {
    let values = if node.kind() == Kind::Array { node.elements().collect() } else { vec![node] };
    let is_plain = |value: &Node| matches!(value.kind(), Kind::String | Kind::Number | Kind::Bool);
    match !values.is_empty() && values.iter().all(is_plain) {
        true => Ok(values),
        false => Err(fault(node, "expected a value or a list of values")),
    }
}

fn globs(node: Node, spell: impl Fn(&str) -> Result<String, &'static str>) -> Result<GlobSet, Problem> {
    let compile = |value: Node| {
        let glob = spell(value.text()).map_err(|cause| fault(value, cause))?;
        Glob::new(&glob).map_err(|error| fault(value, error))
    };
    GlobSet::new(values(node)?.into_iter().map(compile).collect::<Result<Vec<_>, _>>()?)
        .map_err(|error| fault(node, error))
}

fn rule(node: Node, given: Vec<(Node, Node)>) -> Result<Rule, Problem> {
    let line = node.location().line;
    let mut rule = Rule { line, ..Rule::default() };
    let matcher = node.get("match").ok_or_else(|| fault(node, "a rule needs `match`; `match: {}` takes every call"))?;
    for (key, value) in fields(matcher)? {
        match key.text().split_once('.').unwrap_or((key.text(), "")) {
            ("tool", "") => {
                rule.names = values(value)?.iter().map(|name| name.text().to_owned()).collect();
                let named = |name: &str| name.contains(['.', '*']).then(|| name.to_owned());
                rule.tools =
                    Some(globs(value, |name| named(name).ok_or("expected server.tool, such as *.delete_file"))?);
            }
            ("arguments", path) => {
                rule.conditions.extend(conditions(value)?.into_iter().map(|found| (fold_case(path).into(), found)));
            }
            _ => return Err(fault(key, "expected `tool`, `arguments` or `arguments.PATH`")),
        }
    }
    for (key, value) in given {
        match key.text() {
            "match" => {}
            "decision" => {
                let action =
                    [Action::Allow, Action::Ask, Action::Deny].into_iter().find(|a| a.as_str() == value.text());
                rule.action = Some(action.ok_or_else(|| fault(value, "a decision is allow, ask or deny"))?);
            }
            "reason" => rule.reason = Some(value.text().to_owned()),
            "allow_secrets" => {
                let tools = matcher.get("tool").map(values).transpose()?;
                if tools.is_none_or(|tools| tools.iter().any(|tool| tool.text().contains(['*', '?', '[', '{']))) {
                    return Err(fault(key, "allow_secrets needs `tool` to name its tools, without a glob"));
                }
                rule.allow_secrets = paths(value)?;
            }
            "log_values" => rule.log_values = paths(value)?,
            "on_result" => rule.on_result = Some(on_result(value)?),
            _ => {
                return Err(fault(
                    key,
                    "expected `match`, `decision`, `reason`, `allow_secrets`, `log_values` or `on_result`",
                ));
            }
        }
    }
    if rule.action.is_none() && rule.allow_secrets.is_empty() && rule.log_values.is_empty() && rule.on_result.is_none()
    {
        return Err(fault(node, "a rule needs a `decision`"));
    }
    Ok(rule)
}

/// Paths of arguments, folded.
fn paths(node: Node) -> Result<Vec<String>, Problem> {
    let path = |path: Node| fold_case(path.text().strip_prefix("arguments.").unwrap_or(path.text())).into();
    Ok(values(node)?.into_iter().map(path).collect())
}

fn on_result(node: Node) -> Result<OnResult, Problem> {
    match node.text() {
        "withhold" => Ok(OnResult::Withhold),
        "warn" => Ok(OnResult::Warn),
        // YAML 1.1 reads a bare `off` as false.
        "off" | "false" => Ok(OnResult::Off),
        _ => Err(fault(node, "on_result is withhold, warn or off")),
    }
}

fn conditions(node: Node) -> Result<Vec<Condition>, Problem> {
    match node.kind() {
        Kind::String => Ok(vec![condition(node, None)?]),
        Kind::Object if node.entries().next().is_some() => {
            fields(node)?.into_iter().map(|(name, value)| condition(name, Some(value))).collect()
        }
        _ => Err(fault(node, format_args!("expected a condition: {CONDITIONS}"))),
    }
}

fn condition(name: Node, value: Option<Node>) -> Result<Condition, Problem> {
    let switch = |test| match value.map_or(Some(true), Node::as_bool) {
        Some(wanted) => Ok(Condition { test, negated: !wanted }),
        None => Err(fault(name, "this condition takes true or false")),
    };
    let test = match (name.text(), value) {
        ("contains_secret_material", _) => return switch(Test::SecretMaterial),
        ("present", _) => return switch(Test::Present),
        ("not", Some(inner)) => {
            let [inner] = conditions(inner)?.try_into().map_err(|_| fault(name, "`not` takes one condition"))?;
            return Ok(Condition { negated: !inner.negated, ..inner });
        }
        ("equals" | "one_of", Some(listed)) => Test::OneOf(values(listed)?.iter().map(|v| v.text().into()).collect()),
        ("glob", Some(listed)) => Test::Glob(globs(listed, |glob| Ok(glob.to_owned()))?),
        ("regex", Some(regex)) if regex.kind() == Kind::String => {
            Test::Regex(Regex::new(regex.text()).map_err(|error| fault(regex, error))?)
        }
        ("inside", Some(listed)) => {
            let folder =
                |path: Node| places::absolute(path.text()).ok_or_else(|| fault(path, "expected an absolute path"));
            Test::Inside(values(listed)?.into_iter().map(folder).collect::<Result<_, _>>()?)
        }
        ("host", Some(listed)) => Test::Host(globs(listed, domain)?),
        ("email_domain", Some(listed)) => Test::EmailDomain(globs(listed, domain)?),
        ("length", Some(bounds)) => {
            let (mut min, mut max) = (0, usize::MAX);
            for (key, number) in fields(bounds)? {
                match (key.text(), number.text().parse()) {
                    ("min", Ok(number)) => min = number,
                    ("max", Ok(number)) => max = number,
                    _ => return Err(fault(key, "expected `min` or `max` with a whole number")),
                }
            }
            Test::Length(min..=max)
        }
        _ => return Err(fault(name, format_args!("expected a condition with its value: {CONDITIONS}"))),
    };
    Ok(Condition { test, negated: false })
}

fn domain(name: &str) -> Result<String, &'static str> {
    let (wildcard, name) = name.strip_prefix("*.").map_or(("", name), |rest| ("*.", rest));
    let host = places::normal_host(name).filter(|host| !host.contains(['*', '{']));
    Ok(format!("{wildcard}{}", host.ok_or("expected a name such as example.com or *.example.com")?))
}
