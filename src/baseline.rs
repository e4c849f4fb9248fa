//! Findings that somebody has read and accepted.
//!
//! An entry binds a rule, a tool and the whole text that the finding is in, so any edit of that text brings the
//! finding back. A launch entry is bound as it is shown, with its secrets masked: the file is committed, and a hash
//! of a password can be guessed.

use std::{collections::BTreeMap, path::Path};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{
    document,
    model::{Finding, ItemKind, Problem},
    secrets::launch,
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

impl Subject {
    fn is_about_launch(&self) -> bool {
        self.tool.is_none() && self.pointer.split('/').nth(1) == Some(ItemKind::Launch.key())
    }

    fn place(&self) -> impl PartialEq {
        (&self.server, &self.tool, &self.rule, &self.pointer)
    }
}

/// What a run has judged of a server.
#[derive(Clone, Copy, Debug, Default)]
pub struct Judged {
    /// Its entry in a config.
    pub launch: bool,
    /// What it declares.
    pub definitions: bool,
    /// How it stands to other servers.
    pub together: bool,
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
    /// It was found in a run that compared servers, and one that does not may miss it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    together: bool,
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
    /// For each server that has entries.
    judged: FxHashMap<String, Judged>,
}

impl Baseline {
    /// Adds the entries of a file. An empty file has none.
    pub fn read(&mut self, path: &Path) -> Result<(), Problem> {
        let text = document::read_text(path)?;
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
            self.judged.entry(subject.server.clone()).or_default();
            self.entries.insert(subject, remarks);
        }
        Ok(())
    }

    /// Notes that the run has judged these parts of a server.
    pub fn meet(&mut self, server: &str, now: Judged) {
        if let Some(judged) = self.judged.get_mut(server) {
            judged.launch |= now.launch;
            judged.definitions |= now.definitions;
            judged.together |= now.together;
        }
    }

    /// Whether an entry accepts `finding`. That entry counts as used.
    pub fn accepts(&mut self, finding: &Finding) -> bool {
        if self.entries.is_empty() {
            return false;
        }
        let subject = Subject::from(finding);
        if subject.is_about_launch() && !self.entries.contains_key(&subject) {
            self.mask_anew(&subject, finding);
        }
        self.entries.get_mut(&subject).map(|remarks| remarks.is_used = true).is_some()
    }

    /// An entry may quote a launch with a secret that is masked today. It is still about the same finding.
    fn mask_anew(&mut self, subject: &Subject, finding: &Finding) {
        let first = Subject { fingerprint: String::new(), content: String::new(), ..subject.clone() };
        let mut here = self.entries.range(first..).take_while(|(other, _)| other.place() == subject.place());
        let shows_more = |remarks: &Remarks| {
            remarks.snippet != finding.snippet && launch::is_now_quoted_as(&remarks.snippet, &finding.snippet)
        };
        let stored = here.find(|(_, remarks)| shows_more(remarks)).map(|(stored, _)| stored.clone());
        if let Some(remarks) = stored.and_then(|stored| self.entries.remove(&stored)) {
            self.accept(finding, remarks.reason.as_deref(), remarks.together);
        }
    }

    /// Accepts a finding.
    pub fn accept(&mut self, finding: &Finding, reason: Option<&str>, together: bool) {
        let remarks =
            Remarks { snippet: finding.snippet.clone(), reason: reason.map(str::to_owned), together, is_used: true };
        self.entries.insert(finding.into(), remarks);
    }

    /// The entries that matched nothing: those that could have, which are stale, and those that the run did not try.
    pub fn unused(&self, is_in_use: impl Fn(&str) -> bool) -> (Vec<Subject>, Vec<Subject>) {
        let (mut stale, mut untried) = (Vec::new(), Vec::new());
        for (subject, remarks) in self.entries.iter().filter(|(_, remarks)| !remarks.is_used) {
            let judged = self.judged[&subject.server];
            let was_read = if subject.is_about_launch() { judged.launch } else { judged.definitions };
            let was_tried = was_read && is_in_use(&subject.rule) && (judged.together || !remarks.together);
            if was_tried { &mut stale } else { &mut untried }.push(subject.clone());
        }
        (stale, untried)
    }

    /// Forgets these entries.
    pub fn remove(&mut self, subjects: &[Subject]) {
        subjects.iter().for_each(|subject| _ = self.entries.remove(subject));
    }

    /// The file's text: sorted and indented, to be read in a pull request.
    pub fn to_json(&self) -> String {
        let accepted = self.entries.iter().map(|(subject, remarks)| Entry { subject, remarks }).collect();
        let json = serde_json::to_string_pretty(&Stored { version: VERSION, accepted });
        crate::text::visible_json(&json.expect("strings and numbers serialize")).into_owned() + "\n"
    }
}
