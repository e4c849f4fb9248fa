//! `toolvet vet`

use rayon::prelude::*;

use super::{
    approve_line::command_for,
    pinning::{CheckArgs, partial},
    source,
};
use crate::{
    input::{self, Server},
    pin::{Lockfile, Snapshot},
    report::{Job, ServerReport, Status},
    vet::{Verdict, Vetter},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet vet --name time -- mcp-server-time
  toolvet vet tools.json --format html -o review.html")]
pub struct Args {
    /// The servers share one agent, so compare them with each other
    #[arg(long)]
    together: bool,
    #[command(flatten)]
    check: CheckArgs,
}

pub fn run(Args { together, check: mut args }: Args) -> anyhow::Result<Status> {
    let (scanner, path, mut output) = args.open(Job::Vet)?;
    let lockfile = Lockfile::read_or_empty(&path)?;
    if args.lock.given.is_some() && !path.exists() {
        output.note(format!("{} does not exist yet, so no approved server was compared.", path.display()));
    }
    let (servers, tally) = args.source.read_all()?;
    let (servers, pinned) = (input::merge(servers), lockfile.to_servers());
    let are_together = together || args.source.share_an_agent() || !pinned.is_empty();
    let others: Vec<_> = servers.iter().filter(|_| are_together).chain(&pinned).collect();
    let vetter = Vetter::new(&scanner, &lockfile, &others);
    let partial = partial(&servers, &tally);
    let review = |server: &Server| {
        let mut review = vetter.review(server);
        if partial.contains(&server.name) {
            review.doubt("It could not be read whole.");
        } else if server.items.iter().any(Snapshot::is_pinnable) && !lockfile.compare(server).is_empty() {
            review.approve = Some(command_for(&args.source, &args.lock, &Snapshot::of(server)));
        }
        if review.verdict == Verdict::Reject && review.approve.is_some() {
            review.reasons.push("Approving it anyway takes --accept-findings REASON.".to_owned());
        }
        ServerReport::reviewed(server, review)
    };
    let wanted: Vec<_> = servers.iter().filter(|server| output.wants(&server.name)).collect();
    wanted.into_par_iter().map(review).collect::<Vec<_>>().into_iter().try_for_each(|report| output.add(report))?;
    source::finish(output, tally)
}
