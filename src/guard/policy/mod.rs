//! Decides a call from its real arguments. Nothing that the server says of itself counts here.

mod condition;
mod names;
mod parse;
mod places;

use std::fmt;

use globset::GlobSet;

use super::arguments::{self, Secret, Selection};
use crate::{
    document::{Kind, Node, NodeId},
    pin::Decision,
    secrets,
};
use condition::Condition;

/// What happens to a call, from the mildest to the strictest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    /// It goes out.
    Allow,
    /// A person decides.
    Ask,
    /// It is refused.
    Deny,
}

impl Action {
    /// The word used in a policy.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Ask => "ask",
            Self::Deny => "deny",
        }
    }
}

/// What a changed definition suspends until it is reviewed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnChange {
    /// Every tool of the server.
    #[default]
    Server,
    /// Only the tool that changed.
    Tool,
}

/// What happens to a result with a high finding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnResult {
    /// The model does not get it until a person releases it.
    #[default]
    Withhold,
    /// It passes with a warning, as one with a medium finding does.
    Warn,
    /// Results are not scanned.
    Off,
}

/// What decided a call. It displays as a reason that holds no secret.
#[derive(Debug)]
pub enum Ground {
    /// The check for secret material.
    Secret(Secret),
    /// A rule of the policy.
    Rule {
        /// Its place among the rules, from 1.
        number: usize,
        /// Its line in the file.
        line: usize,
        /// Its own `reason`.
        reason: Option<String>,
        /// It asks where a path leads, and was given a relative one.
        met_relative_path: bool,
    },
    /// What was recorded at approval.
    Approval,
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Secret(Secret { path, pattern }) => {
                let path = secrets::mask(path);
                let place = if path.is_empty() { "the request".into() } else { format!("the argument {path:.100}") };
                write!(f, "secret material: {place} holds {} ({})", pattern.summary, pattern.id)
            }
            Self::Rule { number, line, reason, met_relative_path } => {
                write!(f, "policy rule {number} (line {line})")?;
                if *met_relative_path {
                    f.write_str(", which needs an absolute path to tell where it leads")?;
                }
                reason.iter().try_for_each(|reason| write!(f, ": {reason}"))
            }
            Self::Approval => f.write_str("the decision recorded at approval"),
        }
    }
}

/// The outcome for one call.
#[derive(Debug)]
pub struct Verdict {
    /// What happens.
    pub action: Action,
    /// Why.
    pub ground: Ground,
    /// The values that `allow_secrets` covers, sorted. They must never be shown or logged.
    pub excused: Vec<NodeId>,
    /// The values that `log_values` covers, sorted.
    pub logged: Vec<NodeId>,
    /// What happens to the call's result.
    pub on_result: OnResult,
}

/// Rules for calls. The default has none, and still denies secret material.
#[derive(Debug, Default)]
pub struct Policy {
    /// What a changed definition suspends.
    pub on_change: OnChange,
    /// What happens to results, unless a rule says otherwise.
    pub on_result: OnResult,
    rules: Vec<Rule>,
    /// If this is a company's policy: the rules of the user's own, which can only make a call's fate stricter.
    personal: Option<Vec<Rule>>,
}

#[derive(Debug, Default)]
struct Rule {
    line: usize,
    /// Over `server.tool`; `None` for every tool.
    tools: Option<GlobSet>,
    /// The names or globs that those were made of.
    names: Vec<String>,
    /// Each with its argument path, which is empty for all arguments.
    conditions: Vec<(String, Condition)>,
    action: Option<Action>,
    reason: Option<String>,
    allow_secrets: Vec<String>,
    log_values: Vec<String>,
    on_result: Option<OnResult>,
}

impl Policy {
    /// This policy as a company's, which the user's `own` cannot loosen.
    pub(crate) fn binding(self, own: Option<Self>) -> Self {
        let is_strict = own.as_ref().is_some_and(|own| own.on_change == OnChange::Server);
        let on_change = if is_strict { OnChange::Server } else { self.on_change };
        Self { on_change, personal: Some(own.map(|own| own.rules).unwrap_or_default()), ..self }
    }

    /// Whether it is a company's, so that no "always" lifts an `ask`.
    pub(crate) fn is_binding(&self) -> bool {
        self.personal.is_some()
    }

    /// Decides a call of `tool` by its original name. `recorded` applies if no rule does.
    pub(crate) fn decide(&self, server: &str, tool: &str, arguments: Option<Node>, recorded: Decision) -> Verdict {
        let name = format!("{server}.{tool}");
        let excused = self.covered(&name, arguments, |rule| &rule.allow_secrets);
        let logged = self.covered(&name, arguments, |rule| &rule.log_values);
        let about_results = |rule: &Rule| {
            rule.on_result.filter(|&on_result| rule.matches(&name, arguments, on_result != OnResult::Withhold))
        };
        let on_result = self.rules.iter().find_map(about_results).unwrap_or(self.on_result);

        let secret = arguments.and_then(|arguments| arguments::find_secret(arguments, &excused));
        let by_rule = |(index, rule): (usize, &Rule)| {
            let action = rule.action.filter(|&action| rule.matches(&name, arguments, action == Action::Allow))?;
            let (reason, met_relative_path) = (rule.reason.clone(), rule.meets_relative_path(arguments));
            Some((action, Ground::Rule { number: index + 1, line: rule.line, reason, met_relative_path }))
        };
        let (action, ground) = secret
            .map(|secret| (Action::Deny, Ground::Secret(secret)))
            .or_else(|| self.rules.iter().enumerate().find_map(by_rule))
            .unwrap_or((if recorded == Decision::Allow { Action::Allow } else { Action::Ask }, Ground::Approval));
        let stricter = self.personal.iter().flatten().enumerate().find_map(by_rule).filter(|(own, _)| *own > action);
        let (action, ground) = stricter.unwrap_or((action, ground));
        Verdict { action, ground, excused, logged, on_result }
    }

    /// The values at the `paths` of every rule that surely matches the call, sorted.
    fn covered(&self, name: &str, arguments: Option<Node>, paths: fn(&Rule) -> &Vec<String>) -> Vec<NodeId> {
        let mut selection = Selection::default();
        for rule in self.rules.iter().filter(|rule| !paths(rule).is_empty()) {
            if let Some(arguments) = arguments.filter(|_| rule.matches(name, arguments, true)) {
                paths(rule).iter().for_each(|path| selection.add(arguments, path));
            }
        }
        let mut values: Vec<_> = selection.values.into_iter().map(Node::id).collect();
        values.sort_unstable();
        values
    }
}

impl Rule {
    /// Doubt counts against the call. A rule that `permits` needs every value to meet its condition for certain; for
    /// any other, one value that may meet it is enough.
    fn matches(&self, name: &str, arguments: Option<Node>, permits: bool) -> bool {
        let holds = |(path, condition): &(String, Condition)| {
            values_at(path, arguments).map_or(!permits, |values| condition.holds(&values, is_any(path), permits))
        };
        self.tools.as_ref().is_none_or(|tools| tools.is_match(name)) && self.conditions.iter().all(holds)
    }

    fn meets_relative_path(&self, arguments: Option<Node>) -> bool {
        let mut about_paths = self.conditions.iter().filter(|(_, it)| matches!(it.test, condition::Test::Inside(_)));
        about_paths.any(|(path, _)| {
            let texts = values_at(path, arguments).into_iter().flatten().filter_map(Node::as_str);
            texts.filter(|text| !is_any(path) || places::resembles_path(text)).any(places::is_relative)
        })
    }
}

/// Whether an argument path stands for all arguments, or all below one.
fn is_any(path: &str) -> bool {
    path.is_empty() || path.ends_with('*')
}

/// The values that an argument path names, unless it is in doubt which those are.
fn values_at<'d>(path: &str, arguments: Option<Node<'d>>) -> Option<Vec<Node<'d>>> {
    let mut selection = Selection::default();
    arguments.into_iter().for_each(|arguments| selection.add(arguments, path));
    let Selection { values, is_in_doubt: false } = selection else { return None };
    Some(if is_any(path) { values.into_iter().flat_map(scalars).collect() } else { values })
}

fn scalars(node: Node<'_>) -> Vec<Node<'_>> {
    match node.kind() {
        Kind::Null => Vec::new(),
        Kind::Array | Kind::Object => {
            node.elements().chain(node.entries().map(|(_, value)| value)).flat_map(scalars).collect()
        }
        _ => vec![node],
    }
}

#[cfg(test)]
mod tests;
