use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing; hidden by default.
    Low,
    /// A person should read this before approval.
    Medium,
    /// Do not install without an explanation.
    High,
    /// An attack with no innocent reading.
    Critical,
}

impl Severity {
    /// Every severity, mildest first.
    pub const ALL: [Self; 4] = [Self::Low, Self::Medium, Self::High, Self::Critical];

    /// The name used in packs, options and reports.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
            Self::Critical => "critical",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Severity {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = |severity: &Self| severity.as_str().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(named).ok_or("expected low, medium, high or critical")
    }
}

/// What a person needs to know about a rule. How it matches lives in the compiled rule set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    /// `group/name`, stable between releases.
    pub id: String,
    /// The severity of every finding of this rule.
    pub severity: Severity,
    /// One line that says what was found.
    pub summary: String,
    /// Why it matters.
    pub why: String,
    /// What to do about it.
    pub fix: String,
    /// Entries such as `CWE-1427`, `OWASP-LLM01` or `OWASP-MCP03`.
    pub references: Vec<String>,
    /// What the rule must flag and must pass.
    pub examples: Examples,
}

/// Each example is a tool's description or, if it opens with `{`, `[{` or `[]`, a tool list in JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Examples {
    /// Examples on which the rule must fire.
    pub flags: Vec<String>,
    /// Examples on which it must not.
    pub passes: Vec<String>,
}
