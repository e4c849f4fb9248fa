//! The options that shape a report, and the sink that every reporting command feeds.

use std::{
    io::{self, IsTerminal},
    mem::ManuallyDrop,
    path::PathBuf,
    str::FromStr,
};

use anyhow::Context;

use super::{
    baseline::Acceptor, destination::Destination, filter::ServerFilter, packs::RulePattern, source::Coverage, terminal,
};
use crate::{
    attest::Started,
    input::Server,
    model::{
        Problem, Severity,
        wording::{count, first_of},
    },
    report::{Files, Format, Job, Recorder, Rendered, Report, ServerReport, Status, Summary, jsonl, text},
};

/// `--fail-on`: a severity, or `never`.
#[derive(Clone, Copy, Debug)]
pub struct FailOn(Option<Severity>);

impl FailOn {
    pub fn as_str(self) -> &'static str {
        self.0.map_or("never", Severity::as_str)
    }
}

impl FromStr for FailOn {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.parse() {
            Ok(severity) => Ok(Self(Some(severity))),
            Err(_) if name.eq_ignore_ascii_case("never") => Ok(Self(None)),
            Err(_) => Err("expected low, medium, high, critical or never"),
        }
    }
}

// The options that shape a report.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Report")]
pub struct OutputArgs {
    /// How to write the report; the exit status is the same for all
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    /// Write the report to FILE, which is replaced only once the report is whole
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write the same run in another format too, such as sarif=toolvet.sarif (repeatable)
    #[arg(long, value_name = "FORMAT=FILE", value_parser = format_and_file)]
    pub also: Vec<(Format, PathBuf)>,
    /// The mildest severity that gives exit status 1: low, medium, high, critical or never [default: medium]
    #[arg(long, value_name = "SEVERITY")]
    pub fail_on: Option<FailOn>,
    /// Count milder findings without showing them [default: medium, or low with --fail-on low]
    #[arg(long, value_name = "SEVERITY")]
    pub min_severity: Option<Severity>,
    #[command(flatten)]
    pub servers: ServerFilter,
    /// Report only this rule, group or glob, such as `secrecy` (repeatable)
    #[arg(long = "rule", value_name = "ID")]
    pub only_rules: Vec<RulePattern>,
    /// Show every finding after a bulk run, in place of the overview
    #[arg(long)]
    pub details: bool,
    /// Pass when a file holds nothing to check, as a hook that is given any changed file must
    #[arg(long)]
    pub allow_empty: bool,
}

fn format_and_file(value: &str) -> Result<(Format, PathBuf), String> {
    let (format, file) = value.split_once('=').ok_or("expected FORMAT=FILE")?;
    Ok((clap::ValueEnum::from_str(format, true)?, file.into()))
}

impl OutputArgs {
    /// The files that reports go to.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.output.iter().chain(self.also.iter().map(|(_, file)| file))
    }
}

/// Takes a run's results, one server at a time and in input order, and turns them into a report and a status.
pub struct Output {
    args: OutputArgs,
    min_severity: Severity,
    /// The servers that came up under a name from `--server`, or a similar one.
    met: Vec<String>,
    has_substance: bool,
    recorder: Recorder,
    acceptor: Acceptor,
    destinations: Vec<(Format, Destination)>,
}

impl Output {
    /// Fails at once if the report could not be written.
    pub fn open(args: OutputArgs, job: Job, inputs: Vec<PathBuf>, acceptor: Acceptor) -> anyhow::Result<Self> {
        let fail_on = args.fail_on.map_or(Some(Severity::Medium), |it| it.0);
        let mut summary = Summary { job, fail_on, inputs, ..Summary::default() };
        if !args.only_rules.is_empty() {
            let rules: Vec<_> = args.only_rules.iter().map(RulePattern::as_str).collect();
            summary.notes.push(format!("Only these rules count: {}.", rules.join(", ")));
        }
        let details = args.details || args.servers.is_given() || !args.only_rules.is_empty();
        let also = args.also.iter().map(|(format, file)| (*format, Some(file.as_path())));
        let destinations = [(args.format, args.output.as_deref())].into_iter().chain(also);
        let formats = destinations.clone().map(|(format, _)| format).collect();
        let destinations = destinations.map(|(format, file)| Ok((format, Destination::open(file)?)));
        Ok(Self {
            min_severity: args.min_severity.unwrap_or(Severity::Medium.min(fail_on.unwrap_or(Severity::Medium))),
            met: Vec::new(),
            has_substance: false,
            recorder: Recorder::new(Report { summary, details, ..Report::default() }, formats),
            acceptor,
            destinations: destinations.collect::<anyhow::Result<_>>()?,
            args,
        })
    }

    /// Notes that a server came up, and says whether `--server` lets it into the report.
    pub fn select(&mut self, server: &str) -> bool {
        if self.args.servers.resembles(server) && self.met.last().is_none_or(|last| last != server) {
            self.met.push(server.to_owned());
        }
        self.args.servers.wants(server)
    }

    /// Adds a server, with all of its findings, if `--server` selects it.
    pub fn add(&mut self, mut server: ServerReport) -> anyhow::Result<()> {
        if !self.select(&server.name) {
            return Ok(());
        }
        self.has_substance |= server.has_substance;
        let (summary, only) = (&mut self.recorder.report.summary, &self.args.only_rules);
        summary.accepted += self.acceptor.sift(&mut server);
        server.retain_findings(|finding| only.is_empty() || only.iter().any(|rule| rule.matches(&finding.rule.id)));
        summary.accepted += self.acceptor.accept(&mut server, self.min_severity);
        summary.admit(&mut server, self.min_severity);
        for (_, destination) in self.destinations.iter_mut().filter(|(format, _)| *format == Format::Jsonl) {
            destination.write(|out| jsonl::write_server(&server, out))?;
        }
        self.recorder.add(server).context("cannot set the findings aside in the temporary folder")
    }

    /// The most servers whose changes are shown one by one. Only the text report has a limit.
    pub fn most_in_detail(&self) -> usize {
        let is_text = self.destinations.iter().all(|(format, _)| *format == Format::Text);
        if is_text { self.recorder.report.most_in_detail() } else { usize::MAX }
    }

    /// Records something that could not be checked.
    fn problem(&mut self, problem: Problem) {
        self.recorder.report.summary.problems += 1;
        if !self.is_read_directly() {
            terminal::complain(&problem);
        }
        if self.keeps_results() {
            self.recorder.report.problems.push(problem);
        }
    }

    /// Adds a sentence to the summary.
    pub fn note(&mut self, sentence: impl Into<String>) {
        self.recorder.report.summary.notes.push(sentence.into());
    }

    /// Adds what reading came across, and writes the report.
    pub fn finish(mut self, Coverage { tally, left_out, started }: Coverage) -> anyhow::Result<Status> {
        self.recorder.report.summary.files =
            Files { read: tally.files, without_tools: tally.files_without_tools, skipped: tally.skipped.len() };
        if !tally.skipped.is_empty() {
            let paths = first_of(tally.skipped.iter().map(|path| path.to_string_lossy()), 1, tally.skipped.len());
            self.note(format!("Not opened, being a link out of the folder or no regular file: {paths}."));
        }
        if !left_out.is_empty() {
            self.note(format!(
                "Not started, because of --server: {} of the config.",
                count(left_out.len(), "other server")
            ));
        }
        let refusals: Vec<_> = tally.refusals().collect();
        // A server that could not be read has come up all the same.
        let unread = tally.problems.iter().filter_map(|problem| problem.server.as_ref());
        let unmet = self.args.servers.unmet(self.met.iter().chain(unread).chain(&left_out));
        let unexercised = started.values().flat_map(Started::unexercised);
        tally.problems.into_iter().chain(unexercised).chain(unmet).for_each(|problem| self.problem(problem));
        if !self.args.allow_empty {
            let emptiness = self.emptiness().filter(|_| refusals.is_empty()).map(Problem::new);
            refusals.into_iter().chain(emptiness).for_each(|problem| self.problem(problem));
        }
        let is_read_directly = self.is_read_directly();
        let Self { args, mut recorder, acceptor, destinations, .. } = self;
        acceptor.finish(&mut recorder.report.summary)?;
        for (format, mut destination) in destinations {
            if format == Format::Json {
                destination.write(|out| recorder.write_json(out))?;
            } else if format != Format::Jsonl {
                let Rendered { text, omission } = recorder.report.render(format);
                match format {
                    Format::Text => destination.write_styled(&text)?,
                    _ => destination.write(|out| out.write_all(text.as_bytes()))?,
                }
                if let Some(omission) = omission {
                    terminal::to_stderr(format_args!("warning: {omission}"));
                }
            }
            destination.close()?;
        }
        // The process is about to end, which frees a report's many small pieces at no cost.
        let report = ManuallyDrop::new(recorder.report);
        let has_unsaid_notes = args.format == Format::Jsonl && !report.summary.notes.is_empty();
        if !is_read_directly && (args.output.is_some() || has_unsaid_notes || io::stderr().is_terminal()) {
            let _ = text::write_summary(&mut anstream::stderr(), &report.summary);
        }
        Ok(report.summary.status())
    }

    /// Why the run would look clean without having checked anything, if it would.
    fn emptiness(&self) -> Option<&'static str> {
        let Summary { job, servers, problems, files, texts, .. } = self.recorder.report.summary;
        match servers {
            _ if texts.are_any() => None,
            0 if problems > 0 => None,
            0 if files.read > 0 => Some("nothing to check: no enabled server was found"),
            0 => Some("nothing to check: no tool list, client config or instruction file was found"),
            // A title that changes is drift, so a comparison has something to check.
            _ => (!self.has_substance && !job.compares()).then_some(Server::NO_SUBSTANCE),
        }
    }

    /// JSON Lines alone needs no memory of the run.
    fn keeps_results(&self) -> bool {
        self.destinations.iter().any(|(format, _)| *format != Format::Jsonl)
    }

    /// Otherwise the person who ran the command may not see the report, and hears of errors on stderr.
    fn is_read_directly(&self) -> bool {
        self.args.format == Format::Text && self.args.output.is_none()
    }
}
