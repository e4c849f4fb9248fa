//! What a rule can ask of a value.

use std::{ops::RangeInclusive, path::PathBuf};

use globset::GlobSet;
use regex::Regex;

use super::places::{self, Outcome};
use crate::{
    document::{Document, Kind, Node, Origin, Syntax},
    guard::arguments,
};

#[derive(Debug)]
pub(super) struct Condition {
    pub test: Test,
    pub negated: bool,
}

#[derive(Debug)]
pub(super) enum Test {
    Present,
    SecretMaterial,
    OneOf(Vec<String>),
    Glob(GlobSet),
    Regex(Regex),
    Inside(Vec<PathBuf>),
    Host(GlobSet),
    EmailDomain(GlobSet),
    Length(RangeInclusive<usize>),
}

impl Condition {
    /// `is_any` says that the values are all arguments, of which only some will be paths, URLs or addresses.
    pub(super) fn holds(&self, values: &[Node], is_any: bool, permits: bool) -> bool {
        if let Test::Present = self.test {
            return values.is_empty() == self.negated;
        }
        let outcomes = values
            .iter()
            .flat_map(|&value| self.test.apply(value, is_any).into_iter().chain(self.test.apply_within(value, is_any)));
        let mut outcomes = outcomes.map(|outcome| outcome.map(|met| met != self.negated)).peekable();
        match permits {
            true => outcomes.peek().is_some() && outcomes.all(|outcome| outcome == Some(true)),
            false => outcomes.any(|outcome| outcome != Some(false)),
        }
    }
}

impl Test {
    /// The outcomes for a list that comes as a string, which servers on the official Python SDK would parse.
    fn apply_within(&self, value: Node, is_any: bool) -> Vec<Outcome> {
        let text = value.text().trim();
        let is_about_whole_values = matches!(self, Self::OneOf(_) | Self::Glob(_) | Self::Regex(_) | Self::Inside(_));
        let list = (is_about_whole_values && value.kind() == Kind::String && text.starts_with('['))
            .then(|| Document::parse(text.to_owned(), Syntax::StrictJson, Origin::default()).ok());
        let elements = list.iter().flatten().flat_map(|list| list.root().elements());
        elements.filter(|it| it.kind() != Kind::Object).flat_map(|element| self.apply(element, is_any)).collect()
    }

    /// One outcome for each thing in the value that the test is about: a text may hold several addresses.
    fn apply(&self, value: Node, is_any: bool) -> Vec<Outcome> {
        let text = value.text();
        let among = |domains: &GlobSet, found: Vec<Option<String>>| match found.is_empty() && !is_any {
            true => vec![None],
            false => found.into_iter().map(|domain| domain.map(|domain| domains.is_match(domain))).collect(),
        };
        let met = match self {
            Self::Present => true,
            Self::SecretMaterial => arguments::find_secret(value, &[]).is_some(),
            _ if value.kind() == Kind::Object => return vec![None],
            // Servers coerce `"1"` and `1.0` to 1.
            Self::OneOf(listed) => listed.iter().any(|listed| listed == text || is_same_number(listed, text)),
            Self::Glob(globs) => globs.is_match(text),
            Self::Regex(regex) => regex.is_match(text),
            Self::Length(range) => range.contains(&text.chars().count()),
            Self::Inside(_) if is_any && !places::resembles_path(text) => return Vec::new(),
            Self::Inside(folders) => return vec![places::is_inside(text, folders)],
            Self::Host(hosts) => return among(hosts, places::url_hosts(text, is_any)),
            Self::EmailDomain(domains) => return among(domains, places::email_domains(text, is_any)),
        };
        vec![Some(met)]
    }
}

fn is_same_number(a: &str, b: &str) -> bool {
    match (a.parse::<i128>(), b.parse::<i128>()) {
        (Ok(a), Ok(b)) => a == b,
        _ => a.parse::<f64>().is_ok_and(|a| a.is_finite() && b.parse() == Ok(a)),
    }
}
