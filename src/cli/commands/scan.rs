//! `toolvet scan`

use std::path::PathBuf;

use rayon::prelude::*;

use crate::cli::{
    baseline::BaselineArgs,
    saved::Saved,
    setup::{ReportArgs, Setup},
    source::SourceArgs,
};
use crate::{
    input::Server,
    pin::Lockfile,
    report::{Job, ServerReport, Status},
    scan::Neighbours,
};

/// Most findings between servers are low, and are only counted. They need not all be in memory first.
const SERVERS_AT_ONCE: usize = 4096;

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
    report: ReportArgs,
    #[command(flatten)]
    baseline: BaselineArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let inputs = args.source.inputs().chain(&args.reference).chain(&args.lock);
    let Setup { scanner, scope, mut output } = args.report.set_up(Job::Scan, inputs, Some(&args.baseline))?;
    let mut known = Vec::new();
    for path in &args.reference {
        known.extend(Saved::read_trusted(path)?.unless_overwritten_by(&scope.outputs)?.servers);
    }
    if !known.is_empty() {
        output.note(format!("Servers in the reference: {}. A name that is only shared with one is low.", known.len()));
    }
    if let Some(lock) = &args.lock {
        known.extend(Lockfile::read(lock)?.to_servers());
    }
    let share_an_agent = args.together || args.lock.is_some() || args.source.share_an_agent();
    let judge = |server: &Server, neighbours: &Neighbours| ServerReport {
        together: share_an_agent || !known.is_empty(),
        ..ServerReport::new(server, scanner.scan_among(server, neighbours))
    };
    let coverage = if share_an_agent {
        let (servers, coverage) = args.source.read_all(&scope)?;
        let neighbours = Neighbours::new(known.iter().chain(&servers));
        for servers in servers.chunks(SERVERS_AT_ONCE) {
            let reports: Vec<_> = servers.par_iter().map(|server| judge(server, &neighbours)).collect();
            reports.into_iter().try_for_each(|report| output.add(report))?;
        }
        coverage
    } else {
        let neighbours = Neighbours::new(&known);
        args.source.read(&scope, |server| judge(&server, &neighbours), |report| output.add(report))?
    };
    output.finish(coverage)
}
