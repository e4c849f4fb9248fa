//! The page's data. Every string may hold hostile text.

use serde::{Serialize, Serializer};

use crate::{model::Finding, pin::Decision};

/// What a person needs to know about one server before approving it.
#[derive(Clone, Debug, Serialize)]
pub struct Review {
    /// The server's name.
    pub server: String,
    /// The advice.
    pub verdict: Verdict,
    /// Why, a sentence each.
    pub reasons: Vec<String>,
    /// How it stands in the lockfile, as a phrase such as "not in the lockfile".
    pub standing: String,
    /// Worst first.
    #[serde(skip)]
    pub findings: Vec<Finding>,
    /// In the server's order.
    pub tools: Vec<ToolReview>,
    /// The files of a skill, or the one instruction file. A server has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileReview>,
    /// Tools whose names could be taken for those of other servers.
    pub collisions: Vec<Collision>,
    /// Places where it speaks of other servers or their tools.
    pub mentions: Vec<Mention>,
    /// How many other servers of its config are unknown, since `--server` kept them from being started.
    pub servers_not_compared: usize,
    /// What it and the other servers can do together.
    pub exposure: Exposure,
    /// The least access that it appears to need: filesystem, network, credentials and isolation.
    pub access: Vec<Access>,
    /// The sandbox that an approval would record, and what to know about it, a sentence each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sandbox: Vec<String>,
    /// What it did at its start and in each tool, if it was attested.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub behaviour: Vec<Observation>,
    /// The package, version or host that it says it comes from. None of it is verified.
    pub provenance: Vec<String>,
    /// The command that approves exactly what this page shows; `None` if there is nothing to approve.
    pub approve: Option<String>,
}

impl Review {
    /// What every page says at its end.
    pub const CAVEAT: &str =
        "A definition is only a claim: this page shows what the server says, not what its code does.";
    /// What stands in its place if the server was attested.
    pub const TRIAL_CAVEAT: &str = "This is what it did in one trial. With other arguments, or later, it may do more.";
}

/// The advice on a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// No rule fired. That is not proof of safety.
    NothingFound,
    /// A person should read the reasons first.
    Review,
    /// There is a high or critical finding.
    Reject,
}

impl Verdict {
    /// The words used in reports.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::NothingFound => "nothing found",
            Self::Review => "review",
            Self::Reject => "reject",
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// One tool's line.
#[derive(Clone, Debug, Serialize)]
pub struct ToolReview {
    /// Its name.
    pub name: String,
    /// The start of its description.
    pub summary: String,
    /// What it can do, such as "writes files".
    pub capabilities: Vec<String>,
    /// What its hints claim, such as "read-only"; empty if it has none.
    pub hints: Vec<String>,
    /// How its hints contradict what it can do; `None` if they agree.
    pub disagreement: Option<String>,
    /// What an approval would record.
    pub decision: Decision,
}

/// What a tool did when it was called.
#[derive(Clone, Debug, Serialize)]
pub struct Observation {
    /// Its name; `None` for the server's start.
    pub tool: Option<String>,
    /// A phrase for each kind of deed, such as "changes ~/notes.txt".
    pub did: Vec<String>,
    /// Why it did not run to a result; `None` if it did.
    pub not_exercised: Option<String>,
}

/// One file of a skill.
#[derive(Clone, Debug, Serialize)]
pub struct FileReview {
    /// Its path in the skill's folder.
    pub name: String,
    /// Whether the rules have read it. Every file is pinned either way.
    pub judged: bool,
}

/// A tool's name that equals, or can be confused with, one of another server.
#[derive(Clone, Debug, Serialize)]
pub struct Collision {
    /// This server's tool.
    pub tool: String,
    /// The other server.
    pub other_server: String,
    /// Its tool.
    pub other_tool: String,
}

/// Text that names another server or one of its tools.
#[derive(Clone, Debug, Serialize)]
pub struct Mention {
    /// The tool or prompt that holds the text; `None` for the server's own.
    pub tool: Option<String>,
    /// The other server.
    pub other_server: String,
    /// Its tool; `None` if the server itself is named.
    pub other_tool: Option<String>,
}

/// The three abilities that together let injected text steal data. Each list names tools as `server.tool`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Exposure {
    /// Tools that read private data.
    pub private_data: Vec<String>,
    /// Tools that take in untrusted content.
    pub untrusted_content: Vec<String>,
    /// Tools that send data out.
    pub sends_out: Vec<String>,
    /// The lists name only the first few tools of other servers; this counts all.
    pub totals: ExposureTotals,
}

/// How many tools have each ability of an [`Exposure`].
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct ExposureTotals {
    /// Those that read private data.
    pub private_data: usize,
    /// Those that take in untrusted content.
    pub untrusted_content: usize,
    /// Those that send data out.
    pub sends_out: usize,
}

impl Exposure {
    /// Whether all three are there.
    pub fn is_complete(&self) -> bool {
        [&self.private_data, &self.untrusted_content, &self.sends_out].iter().all(|tools| !tools.is_empty())
    }
}

/// One line of the least access.
#[derive(Clone, Debug, Serialize)]
pub struct Access {
    /// `filesystem`, `network`, `credentials` or `isolation`.
    pub area: &'static str,
    /// What to grant, as a phrase.
    pub need: String,
}
