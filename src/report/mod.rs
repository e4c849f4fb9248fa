//! The result of a run, and one writer for each format.

mod change;
mod counts;
mod folding;
mod html;
mod json;
pub(crate) mod jsonl;
mod markdown;
mod provenance;
mod ranking;
mod recorder;
mod review;
mod sarif;
mod schema;
mod shown;
mod summary;
mod synopsis;
pub(crate) mod text;
mod texts;
mod triage;

pub(crate) use counts::Counts;
pub(crate) use recorder::Recorder;
pub(crate) use summary::Files;
pub use summary::{Status, Summary};
pub(crate) use texts::Texts;
pub(crate) use triage::Triage;

use crate::{
    input::{ItemKind, Server},
    model::{Finding, Location, Problem},
    pin::Change,
    vet::{Observation, Review},
};

/// How a report is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Diagnostics for a terminal
    #[default]
    Text,
    /// One JSON object
    Json,
    /// One JSON object a line
    Jsonl,
    /// SARIF 2.1.0, for GitHub code scanning
    Sarif,
    /// For a job summary or a pull request
    Markdown,
    /// One page that works offline, with charts and search
    Html,
}

/// The question that a report answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Job {
    /// What do the rules find?
    #[default]
    Scan,
    /// What differs from the lockfile?
    Verify,
    /// What differs between two lists?
    Diff,
    /// Should this server be allowed?
    Vet,
    /// What do its tools really do?
    Attest,
}

impl Job {
    /// The command's name.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Scan => "scan",
            Self::Verify => "verify",
            Self::Diff => "diff",
            Self::Vet => "vet",
            Self::Attest => "attest",
        }
    }

    /// Whether the job is about changes. It then fails on those, and never on findings.
    pub fn compares(self) -> bool {
        matches!(self, Self::Verify | Self::Diff)
    }
}

/// What a run has to say about one server.
#[derive(Clone, Debug, Default)]
pub struct ServerReport {
    /// The server's name.
    pub name: String,
    /// How many tools were read.
    pub tools: usize,
    /// What was read of it, if it is a skill or another text and no server.
    pub texts: Texts,
    /// Only its launch entry was judged: it was not started, so its tools were not read.
    pub launch_only: bool,
    /// It was compared with other servers.
    pub together: bool,
    /// As [`Server::has_substance`].
    pub has_substance: bool,
    /// Its entry in a config or lockfile, which stands in where a format needs a file and a finding has none.
    pub anchor: Option<Location>,
    /// In input order.
    pub findings: Vec<Finding>,
    /// What differs, each with the findings that it brings in.
    pub changes: Vec<Change>,
    /// The `vet` page. The findings that it shows are [`Self::findings`].
    pub review: Option<Box<Review>>,
    /// What `attest` saw each tool do, for the HTML page. A review holds its own.
    pub behaviour: Vec<Observation>,
}

impl ServerReport {
    /// The report on a scanned server.
    pub fn new(server: &Server, findings: Vec<Finding>) -> Self {
        let is_declared = |item: &crate::input::Item| item.kind < ItemKind::Title;
        let (tools, launch) = (server.tool_count(), server.of_kind(ItemKind::Launch).next());
        Self {
            name: server.name.clone(),
            tools,
            texts: Texts::of(server),
            launch_only: launch.is_some() && !server.items.iter().any(is_declared),
            has_substance: server.has_substance(),
            anchor: launch.map(|launch| launch.node().location()),
            findings,
            ..Self::default()
        }
    }

    /// The report on a vetted server.
    pub(crate) fn reviewed(server: &Server, mut review: Review) -> Self {
        let findings = std::mem::take(&mut review.findings);
        Self { review: Some(Box::new(review)), ..Self::new(server, findings) }
    }

    /// Keeps the findings that `keep` chooses, those of changes included.
    pub(crate) fn retain_findings(&mut self, mut keep: impl FnMut(&Finding) -> bool) {
        self.findings.retain(&mut keep);
        // A bulk run keeps a million of these.
        self.findings.shrink_to_fit();
        self.changes.iter_mut().for_each(|change| change.findings.retain(&mut keep));
    }

    /// Whether some result is in no file, and no [`Self::anchor`] stands in.
    pub(crate) fn lacks_a_file(&self) -> bool {
        let is_nowhere = |location: Option<&Location>| location.is_none_or(|location| location.file.is_none());
        let of_changes = self.changes.iter().map(|change| change.location.as_ref());
        is_nowhere(self.anchor.as_ref())
            && of_changes.chain(self.all_findings().map(|finding| Some(&finding.location))).any(is_nowhere)
    }

    fn all_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(self.changes.iter().flat_map(|change| &change.findings))
    }

    /// Whether there was nothing to compare it with.
    fn is_new(&self) -> bool {
        self.changes.iter().any(|change| change.unreviewed)
    }

    /// The word or two that stand beside its name.
    fn remark(&self, job: Job) -> Option<&'static str> {
        let novelty = self.is_new().then_some(if job == Job::Verify { "unreviewed" } else { "new server" });
        self.review.as_ref().map(|review| review.verdict.as_str()).or(novelty)
    }

    /// `3 changes, 1 high`.
    fn counts_in_words(&self) -> String {
        let changes = (!self.changes.is_empty()).then(|| shown::count(self.changes.len(), "change"));
        let findings = Some(self.counts().to_string()).filter(|counts| !counts.is_empty());
        changes.into_iter().chain(findings).collect::<Vec<_>>().join(", ")
    }

    fn is_quiet(&self) -> bool {
        self.findings.is_empty() && self.changes.is_empty() && self.review.is_none()
    }

    fn counts(&self) -> Counts {
        self.all_findings().map(|finding| finding.rule.severity).collect()
    }
}

/// Everything that a run found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// What was counted.
    pub summary: Summary,
    /// In input order.
    pub servers: Vec<ServerReport>,
    /// What could not be checked.
    pub problems: Vec<Problem>,
    /// Whether to show everything: no overview in place of findings, an unreviewed server's diff, and no size limit.
    pub details: bool,
}

/// A report in one format.
#[derive(Clone, Debug)]
pub struct Rendered {
    /// The report. [`Format::Text`] carries ANSI styles, for the caller to pass on or strip.
    pub text: String,
    /// What the format had no room for, if anything.
    pub omission: Option<String>,
}

impl Report {
    /// Writes the report out.
    pub fn render(&self, format: Format) -> Rendered {
        let (mut bytes, mut omission) = (Vec::new(), None);
        let out = &mut bytes;
        let written = match format {
            Format::Text => text::write(self, out),
            Format::Json => json::write(self, out),
            Format::Jsonl => self.servers.iter().try_for_each(|server| jsonl::write_server(server, out)),
            Format::Sarif => sarif::write(self, out).map(|it| omission = it),
            Format::Markdown => return markdown::render(self),
            Format::Html => html::write(self, out),
        };
        written.expect("writing to memory cannot fail");
        Rendered { text: String::from_utf8(bytes).expect("every format is UTF-8"), omission }
    }

    /// The pages of a `vet` run.
    fn reviews(&self) -> Option<Vec<&Review>> {
        (self.summary.job == Job::Vet).then(|| self.servers.iter().filter_map(|it| it.review.as_deref()).collect())
    }
}
