//! Shows what configs would have us run or contact, and asks once for all of it.

use std::io::{self, IsTerminal};

use super::terminal;
use crate::{clients::Entry, mcp::Launch, model::Problem, text::visible};

/// The answer for a list of entries.
#[derive(Clone, Copy)]
pub enum Consent {
    Given,
    Refused,
    /// The person wants a question for each entry.
    OneByOne,
    NobodyToAsk,
}

impl Consent {
    /// Lists the entries that come from a file. A person who typed a command has consented by that.
    pub fn ask<'e>(entries: impl Iterator<Item = &'e Entry>, yes: bool) -> Self {
        let lines: Vec<_> = entries.filter_map(what_it_does).collect();
        lines.iter().for_each(terminal::to_stderr);
        if yes || lines.is_empty() {
            return Self::Given;
        }
        if !io::stdin().is_terminal() {
            return Self::NobodyToAsk;
        }
        let question = match lines.len() {
            1 => "Go ahead? [y]es, [N]o".to_owned(),
            all => format!("Go ahead with these {all}? [y]es, [N]o, [c]hoose"),
        };
        match terminal::choose(&question, &["yes", "choose"]) {
            Some("yes") => Self::Given,
            Some(_) => Self::OneByOne,
            None => Self::Refused,
        }
    }

    /// How to start or reach one of those entries, if that is allowed.
    pub fn launch(self, entry: &Entry) -> Result<Launch, Problem> {
        let launch = entry.launch()?;
        match self {
            _ if entry.file().is_none() => Ok(launch),
            Self::Given => Ok(launch),
            Self::OneByOne => Self::ask([entry].into_iter(), false).launch(entry),
            Self::Refused => Err(entry.problem("not started: consent was refused")),
            Self::NobodyToAsk => Err(entry.problem("not started: it needs consent at a terminal, or --yes")),
        }
    }
}

fn what_it_does(entry: &Entry) -> Option<String> {
    let (file, launch) = (entry.file()?, entry.launch().ok()?);
    let verb = if matches!(launch, Launch::Stdio { .. }) { "runs" } else { "connects to" };
    Some(visible(&format!("{} in {} {verb}: {}", entry.name, file.display(), entry.describe())).into_owned())
}
