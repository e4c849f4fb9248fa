//! `toolvet scan`

use std::path::PathBuf;

use rayon::prelude::*;

use super::{
    accept::BaselineArgs,
    output::OutputArgs,
    packs::PackArgs,
    settings::SettingsArgs,
    source::{self, SourceArgs},
};
use crate::{
    embed::{NO_SUBSTANCE, has_substance},
    input::{self, ReadOptions, Server, Source},
    model::Problem,
    pin::Lockfile,
    report::{Job, ServerReport, Status},
    scan::Neighbours,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet scan tools.json
  toolvet scan . --format sarif -o toolvet.sarif
  toolvet scan registry.jsonl.gz --reference trusted.json --format html -o report.html
  toolvet scan --name time -- mcp-server-time")]
pub struct Args {
    /// The servers share one agent, so compare them with each other
    #[arg(long)]
    together: bool,
    /// Compare with the servers of this lockfile too; implies --together
    #[arg(long, value_name = "FILE")]
    lock: Option<PathBuf>,
    /// Report servers that imitate those in FILE, a lockfile or a dump (repeatable)
    #[arg(long, value_name = "FILE")]
    reference: Vec<PathBuf>,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    baseline: BaselineArgs,
    #[command(flatten)]
    settings: SettingsArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<Status> {
    let others = args.reference.iter().chain(&args.lock).chain(&args.baseline.baseline);
    args.output.spare(args.source.paths.iter().chain(&args.source.live.config).chain(others))?;
    let settings = args.settings.read()?;
    args.source.exclude.extend_from_slice(&settings.exclude);
    args.source.only.clone_from(&args.output.only_servers);
    args.baseline.baseline = args.baseline.baseline.or(settings.baseline.clone());
    let scanner = settings.scanner(&args.packs)?;
    let mut output = settings.output(&args.output, Job::Scan, &scanner)?.with_baseline(&args.baseline)?;
    let mut known = args.reference.iter().map(trusted).collect::<anyhow::Result<Vec<_>>>()?.concat();
    if !known.is_empty() {
        output.note(format!("Servers in the reference: {}. A name that is only shared with one is low.", known.len()));
    }
    if let Some(lock) = &args.lock {
        known.extend(Lockfile::read(lock)?.to_servers());
    }
    let judge = |server: &Server, neighbours: &Neighbours| {
        (ServerReport::new(server, scanner.scan_among(server, neighbours)), has_substance(server))
    };
    let (mut servers_read, mut any_substance) = (0, false);
    let mut add = |(report, has_substance)| {
        (servers_read, any_substance) = (servers_read + 1, any_substance || has_substance);
        output.add(report)
    };
    let tally = if args.together || args.lock.is_some() || args.source.share_an_agent() {
        let (servers, tally) = args.source.read_all()?;
        let neighbours = Neighbours::new(known.iter().chain(&servers));
        servers
            .par_iter()
            .map(|server| judge(server, &neighbours))
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(add)?;
        tally
    } else {
        let neighbours = Neighbours::new(&known);
        args.source.read(|server| judge(&server, &neighbours), &mut add)?
    };
    if servers_read > 0 && !any_substance && !args.output.allow_empty {
        output.problem(Problem::new(NO_SUBSTANCE));
    }
    source::finish(output, tally)
}

/// A trusted set must be read whole, or imitations of the rest would pass.
fn trusted(path: &PathBuf) -> anyhow::Result<Vec<Server>> {
    if let Ok(lockfile) = Lockfile::read(path) {
        return Ok(lockfile.to_servers());
    }
    let (servers, tally) = input::read_all(&[Source::from(path)], &ReadOptions::default());
    match tally.problems.into_iter().next() {
        Some(problem) => Err(problem.into()),
        None if servers.is_empty() => Err(Problem::in_file(path, "no server to use as a reference").into()),
        None => Ok(servers),
    }
}
