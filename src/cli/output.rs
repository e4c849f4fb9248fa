//! The options that shape a report, and the sink that every reporting command feeds.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    str::FromStr,
};

use super::{
    accept::{Acceptor, BaselineArgs},
    destination::Destination,
    packs::RulePattern,
    terminal,
};
use crate::{
    model::{Problem, Severity},
    report::{Files, Format, Job, Rendered, Report, ServerReport, Status, Summary, jsonl, text},
};

/// `--fail-on`: a severity, or `never`.
#[derive(Clone, Copy, Debug)]
pub struct FailOn(Option<Severity>);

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

/// The options of every command that writes a report.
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
    /// Report only on this server (repeatable)
    #[arg(long = "server", value_name = "NAME")]
    pub only_servers: Vec<String>,
    /// Report only this rule, group or glob, such as `secrecy` (repeatable)
    #[arg(long = "rule", value_name = "ID")]
    pub only_rules: Vec<RulePattern>,
    /// Show every finding after a bulk run, in place of the overview
    #[arg(long)]
    pub details: bool,
    /// Pass when there is nothing to check, as a hook that is given any changed file must
    #[arg(long)]
    pub allow_empty: bool,
}

fn format_and_file(value: &str) -> Result<(Format, PathBuf), String> {
    let (format, file) = value.split_once('=').ok_or("expected FORMAT=FILE")?;
    Ok((clap::ValueEnum::from_str(format, true)?, file.into()))
}

impl OutputArgs {
    /// Fails if a report would take the place of one of `inputs`.
    pub fn spare<'a>(&self, inputs: impl Iterator<Item = &'a PathBuf> + Clone) -> anyhow::Result<()> {
        spare(self.output.iter().chain(self.also.iter().map(|(_, file)| file)), inputs)
    }
}

/// Fails if one of `outputs` is one of `inputs`.
pub fn spare<'o, 'i>(
    outputs: impl IntoIterator<Item = &'o PathBuf>,
    inputs: impl Iterator<Item = &'i PathBuf> + Clone,
) -> anyhow::Result<()> {
    for file in outputs.into_iter().filter(|file| file.is_file()) {
        let real = file.canonicalize()?;
        let is_input = inputs.clone().any(|input| input.canonicalize().is_ok_and(|input| input == real));
        anyhow::ensure!(!is_input, "{} is also an input; write the report to another file", file.display());
    }
    Ok(())
}

/// Takes a run's results, one server at a time and in input order, and turns them into a report and a status.
pub struct Output {
    args: OutputArgs,
    min_severity: Severity,
    /// The names from `--server` that no server has had yet.
    unmet: Vec<String>,
    /// The first server whose name has one of those in it.
    near_miss: Option<String>,
    report: Report,
    acceptor: Acceptor,
    destinations: Vec<(Format, Destination)>,
}

impl Output {
    /// Fails at once if the report could not be written.
    pub fn open(args: &OutputArgs, job: Job) -> anyhow::Result<Self> {
        let fail_on = args.fail_on.map_or(Some(Severity::Medium), |it| it.0);
        let mut summary = Summary { job, fail_on, ..Summary::default() };
        if !args.only_rules.is_empty() {
            let rules: Vec<_> = args.only_rules.iter().map(RulePattern::as_str).collect();
            summary.notes.push(format!("Only these rules count: {}.", rules.join(", ")));
        }
        let details = args.details || !args.only_servers.is_empty() || !args.only_rules.is_empty();
        let also = args.also.iter().map(|(format, file)| (*format, Some(file.as_path())));
        let destinations = [(args.format, args.output.as_deref())].into_iter().chain(also);
        let destinations = destinations.map(|(format, file)| Ok((format, Destination::open(file)?)));
        Ok(Self {
            args: args.clone(),
            min_severity: args.min_severity.unwrap_or(Severity::Medium.min(fail_on.unwrap_or(Severity::Medium))),
            unmet: args.only_servers.clone(),
            near_miss: None,
            report: Report { summary, details, ..Report::default() },
            acceptor: Acceptor::default(),
            destinations: destinations.collect::<anyhow::Result<_>>()?,
        })
    }

    /// Leaves accepted findings out of the report.
    pub fn with_baseline(self, args: &BaselineArgs) -> anyhow::Result<Self> {
        Ok(Self { acceptor: Acceptor::open(args)?, ..self })
    }

    /// Whether `--server` lets this server into the report.
    pub fn wants(&self, server: &str) -> bool {
        self.args.only_servers.is_empty() || self.args.only_servers.iter().any(|name| name == server)
    }

    /// Adds a server, with all of its findings.
    pub fn add(&mut self, mut server: ServerReport) -> anyhow::Result<()> {
        if !self.wants(&server.name) {
            if self.near_miss.is_none() && self.unmet.iter().any(|name| server.name.contains(name)) {
                self.near_miss = Some(server.name);
            }
            return Ok(());
        }
        self.unmet.retain(|name| *name != server.name);
        let (summary, only) = (&mut self.report.summary, &self.args.only_rules);
        summary.accepted += self.acceptor.sift(&mut server);
        server.retain_findings(|finding| only.is_empty() || only.iter().any(|rule| rule.matches(&finding.rule.id)));
        summary.accepted += self.acceptor.accept(&mut server, self.min_severity);
        summary.admit(&mut server, self.min_severity);
        for (_, destination) in self.destinations.iter_mut().filter(|(format, _)| *format == Format::Jsonl) {
            destination.write(|out| jsonl::write_server(&server, out))?;
        }
        if self.keeps_results() {
            self.report.servers.push(server);
        }
        Ok(())
    }

    /// Records something that could not be checked.
    pub fn problem(&mut self, problem: Problem) {
        self.report.summary.problems += 1;
        if !self.is_read_directly() {
            terminal::complain(&problem);
        }
        if self.keeps_results() {
            self.report.problems.push(problem);
        }
    }

    /// Adds a sentence to the summary.
    pub fn note(&mut self, sentence: impl Into<String>) {
        self.report.summary.notes.push(sentence.into());
    }

    /// Writes the report.
    pub fn finish(mut self, files: Files) -> anyhow::Result<Status> {
        self.report.summary.files = files;
        for name in std::mem::take(&mut self.unmet) {
            let near = self.near_miss.as_ref().filter(|near| near.contains(&name));
            let hint = near.map_or(String::new(), |near| format!("; did you mean {near}?"));
            self.problem(Problem::new(format!("--server {name}: no server has this name{hint}")));
        }
        if self.report.summary.servers == 0 && self.report.summary.problems == 0 && !self.args.allow_empty {
            self.problem(Problem::new("nothing to check: no tool list or client config was found"));
        }
        let is_read_directly = self.is_read_directly();
        let Self { args, mut report, acceptor, destinations, .. } = self;
        acceptor.finish(&mut report.summary)?;
        for (format, mut destination) in destinations {
            if format != Format::Jsonl {
                let Rendered { text, omission } = report.render(format);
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
        let has_unsaid_notes = args.format == Format::Jsonl && !report.summary.notes.is_empty();
        if !is_read_directly && (args.output.is_some() || has_unsaid_notes || io::stderr().is_terminal()) {
            let _ = text::write_summary(&mut anstream::stderr(), &report.summary);
        }
        Ok(report.summary.status())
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
