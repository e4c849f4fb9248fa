//! Findings that somebody has read and accepted.
//!
//! An entry binds a rule, a tool and the whole text that the finding is in, so any edit of that text brings the
//! finding back.

use std::{collections::BTreeMap, path::Path};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::{
    input,
    model::{Finding, Problem},
};

const VERSION: u32 = 1;

/// What an entry accepts. The names are part of it, so an entry cannot read as one finding and accept another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Subject {
    /// The server's name.
    pub server: String,
    /// The tool's name; `None` for the server's own text.
    pub tool: Option<String>,
    /// The rule's id.
    pub rule: String,
    /// The field.
    pub pointer: String,
    fingerprint: String,
    content: String,
}

impl From<&Finding> for Subject {
    fn from(finding: &Finding) -> Self {
        Self {
            server: finding.server.clone(),
            tool: finding.tool.clone(),
            rule: finding.rule.id.clone(),
            pointer: finding.pointer.clone(),
            fingerprint: finding.fingerprint.clone(),
            content: finding.content.clone(),
        }
    }
}

/// What an entry tells its reader.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Remarks {
    #[serde(default)]
    snippet: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip)]
    is_used: bool,
}

#[derive(Serialize, Deserialize)]
struct Entry<S, R> {
    #[serde(flatten)]
    subject: S,
    #[serde(flatten)]
    remarks: R,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<S, R> {
    version: u32,
    accepted: Vec<Entry<S, R>>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// A set of accepted findings, which remembers the entries that a run has used.
#[derive(Clone, Debug, Default)]
pub struct Baseline {
    entries: BTreeMap<Subject, Remarks>,
    /// The servers that have entries and have not come up in this run.
    unmet: FxHashSet<String>,
}

impl Baseline {
    /// Adds the entries of a file. An empty file has none.
    pub fn read(&mut self, path: &Path) -> Result<(), Problem> {
        let text = input::read_text(path)?;
        if text.trim().is_empty() {
            return Ok(());
        }
        let refuse = |error| Problem::in_file(path, format!("not a toolvet baseline: {error}"));
        let Versioned { version } = serde_json::from_str(&text).map_err(refuse)?;
        if version != VERSION {
            return Err(Problem::in_file(path, format!("baseline version {version}; this toolvet reads {VERSION}")));
        }
        let stored: Stored<Subject, Remarks> = serde_json::from_str(&text).map_err(refuse)?;
        for Entry { subject, remarks } in stored.accepted {
            self.unmet.insert(subject.server.clone());
            self.entries.insert(subject, remarks);
        }
        Ok(())
    }

    /// Takes the accepted ones out of all of a server's findings, and returns their number.
    pub fn sift(&mut self, server: &str, findings: &mut Vec<Finding>) -> usize {
        self.unmet.remove(server);
        if self.entries.is_empty() {
            return 0;
        }
        let before = findings.len();
        findings.retain(|finding| self.entries.get_mut(&finding.into()).map(|it| it.is_used = true).is_none());
        before - findings.len()
    }

    /// Accepts a finding.
    pub fn accept(&mut self, finding: &Finding, reason: Option<&str>) {
        let remarks = Remarks { snippet: finding.snippet.clone(), reason: reason.map(str::to_owned), is_used: true };
        self.entries.insert(finding.into(), remarks);
    }

    /// The entries that matched nothing although their server was scanned.
    pub fn stale(&self) -> impl Iterator<Item = &Subject> {
        let unused = self.entries.iter().filter(|(_, remarks)| !remarks.is_used).map(|(subject, _)| subject);
        unused.filter(|subject| !self.unmet.contains(&subject.server))
    }

    /// Forgets the stale entries, and returns their number.
    pub fn drop_stale(&mut self) -> usize {
        let before = self.entries.len();
        self.entries.retain(|subject, remarks| remarks.is_used || self.unmet.contains(&subject.server));
        before - self.entries.len()
    }

    /// The entries for servers that the run did not include.
    pub fn untried(&self) -> impl Iterator<Item = &Subject> {
        self.entries.keys().filter(|subject| self.unmet.contains(&subject.server))
    }

    /// The file's text: sorted and indented, to be read in a pull request.
    pub fn to_json(&self) -> String {
        let accepted = self.entries.iter().map(|(subject, remarks)| Entry { subject, remarks }).collect();
        let json = serde_json::to_string_pretty(&Stored { version: VERSION, accepted });
        crate::text::visible_json(&json.expect("strings and numbers serialize")).into_owned() + "\n"
    }
}
