//! `toolvet attest`

use anyhow::ensure;

use crate::cli::{
    baseline::BaselineArgs,
    setup::{ReportArgs, Setup},
    source::SourceArgs,
};
use crate::{
    input,
    report::{Job, ServerReport, Status},
    vet,
};

#[derive(clap::Args)]
#[command(
    after_help = "Each server runs in a throwaway sandbox with decoy credentials. It gets none of your secrets, \
writes none of your files and reaches no host.

Examples:
  toolvet attest --name time -- uvx mcp-server-time
  toolvet attest --config .mcp.json --format sarif -o behaviour.sarif"
)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    baseline: BaselineArgs,
}

pub fn run(Args { mut source, report, baseline }: Args) -> anyhow::Result<Status> {
    ensure!(
        source.paths.is_empty() && source.live.is_given(),
        "attest has to start a server: give a command after `--`, or a client's config with --config"
    );
    source.live.attest = true;
    let Setup { scanner, scope, mut output } = report.set_up(Job::Attest, source.inputs(), Some(&baseline))?;
    let (servers, coverage) = source.read_all(&scope)?;
    for server in &input::merge(servers) {
        let Some(started) = coverage.started.get(&server.name) else { continue };
        let exercised = started.conducts.iter().filter(|it| it.tool.is_some() && it.not_exercised.is_none()).count();
        output.note(format!("Tools of {} that ran to a result: {exercised} of {}.", server.name, server.tool_count()));
        let report = ServerReport::new(server, scanner.scan_behaviour(server, &started.conducts));
        output.add(ServerReport { behaviour: started.conducts.iter().map(vet::observation).collect(), ..report })?;
    }
    output.finish(coverage)
}
