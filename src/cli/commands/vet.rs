//! `toolvet vet`

use rayon::prelude::*;

use crate::cli::{approve_line::command_for, pinning::CheckArgs, setup::Setup};
use crate::{
    input::{self, Server},
    pin::{Snapshot, partial, unstarted_entry},
    report::{Job, ServerReport, Status},
    vet::{Confinement, Vetter},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet vet --name time -- mcp-server-time
  toolvet vet tools.json --format html -o review.html")]
pub struct Args {
    /// The servers share one agent, so compare them with each other
    #[arg(long)]
    together: bool,
    /// Also call each tool in a throwaway sandbox, and show what it does beside what it claims
    #[arg(long, conflicts_with = "paths")]
    attest: bool,
    #[command(flatten)]
    check: CheckArgs,
}

pub fn run(Args { together, attest, check: mut args }: Args) -> anyhow::Result<Status> {
    args.source.live.attest = attest;
    let (Setup { scanner, scope, mut output }, approvals) = args.set_up(Job::Vet)?;
    let (path, lockfile) = (approvals.path(), approvals.read()?);
    if args.lock.given.is_some() && !path.exists() {
        output.note(format!("{} does not exist yet, so no approved server was compared.", path.display()));
    }
    let (servers, coverage) = args.source.read_all(&scope)?;
    let servers = input::merge(servers);
    let pinned = lockfile.others(servers.iter().filter(|server| server.items.iter().any(Snapshot::is_pinnable)));
    let are_together = together || args.source.share_an_agent() || !lockfile.servers.is_empty();
    let others: Vec<_> = servers.iter().filter(|_| are_together).chain(&pinned).collect();
    let unknown = coverage.left_out.iter().filter(|name| !lockfile.servers.contains_key(*name)).count();
    let vetter = Vetter::new(scanner, &lockfile, &others, unknown);
    let (partial, are_live) = (partial(&servers, &coverage.tally), args.source.paths.is_empty());
    let confiner = args.source.live.sandbox.confiner(scanner, path);
    let review = |server: &Server| {
        let is_read_whole = !partial.contains(&server.name) && unstarted_entry(server, are_live).is_none();
        let started = coverage.started.get(&server.name);
        let confinement = started.and_then(|_| confiner.choose(server, started, lockfile.servers.get(&server.name)));
        let wish = confinement.as_ref().map_or_else(|| confiner.wish.clone(), |it| confiner.wish_for(it));
        let conducts = started.map_or(&[][..], |started| &started.conducts);
        let mut review =
            vetter.review(server, conducts, is_read_whole, || command_for(&args, &Snapshot::of(server), &wish));
        review.sandbox.extend(confinement.iter().flat_map(Confinement::sentences));
        ServerReport::reviewed(server, review)
    };
    let selected: Vec<_> = servers.iter().filter(|server| output.select(&server.name)).collect();
    selected.into_par_iter().map(review).collect::<Vec<_>>().into_iter().try_for_each(|report| output.add(report))?;
    output.finish(coverage)
}
