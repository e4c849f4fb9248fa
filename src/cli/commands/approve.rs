//! `toolvet approve`

use std::{
    collections::BTreeMap,
    io::{self, IsTerminal},
};

use anyhow::{Context, bail, ensure};

use crate::cli::{
    access,
    approval::{Outcome, ReviewerArgs, Sitting},
    filter::ServerFilter,
    overwrite::OutputFiles,
    packs::PackArgs,
    pinning::{LockArgs, read_subjects},
    settings::SettingsArgs,
    source::{Scope, SourceArgs},
    terminal,
};
use crate::{
    guard::State,
    input::Server,
    managed::Approvals,
    model::Problem,
    pin::{Decision, Extent, Lockfile, Snapshot, Subjects},
    report::Status,
    scan::Scanner,
    text::visible,
    vet::{Confinement, Wish},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet approve --name time --reviewer kim -- mcp-server-time
  toolvet approve tools.json --reviewer kim --tool search --allow search
  toolvet approve --name time --reviewer kim --also -- uvx mcp-server-time==2.0
  toolvet approve --name docs --net api.example.com
  toolvet approve --held")]
pub struct Args {
    /// Review what a guard held back; needs a terminal
    #[arg(long, conflicts_with_all = ["yes", "expect", "paths", "command", "url", "url_env", "config", "installed"])]
    #[arg(conflicts_with_all = ["read", "write", "net", "no_sandbox"])]
    held: bool,
    /// Approve only this tool (repeatable)
    #[arg(long = "tool", value_name = "TOOL")]
    tools: Vec<String>,
    /// Let this tool's calls through the guard unasked (repeatable)
    #[arg(long, value_name = "TOOL")]
    allow: Vec<String>,
    /// Have the guard ask before each call of this tool (repeatable)
    #[arg(long, value_name = "TOOL")]
    ask: Vec<String>,
    /// Hide and refuse this tool, also after it changes, until --allow or --ask names it (repeatable)
    #[arg(long, value_name = "TOOL")]
    deny: Vec<String>,
    /// Approve this version or form beside those that are approved already, and not in their place
    #[arg(long, conflicts_with_all = ["held", "tools"])]
    also: bool,
    /// Approve only the server with this digest, as vet and verify print it (repeatable)
    #[arg(long, value_name = "DIGEST")]
    expect: Vec<String>,
    #[command(flatten)]
    servers: ServerFilter,
    #[command(flatten)]
    lock: LockArgs,
    #[command(flatten)]
    reviewer: ReviewerArgs,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    settings: SettingsArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (source, wish) = (&args.source, args.source.live.sandbox.wish());
    if wish != Wish::Unsaid && source.paths.is_empty() && !source.live.is_given() {
        source.live.sandbox.check()?;
        let name = source.name.as_ref().context("say whose access changes, with --name NAME")?;
        let approvals =
            args.lock.in_force()?.into_iter().next().context("there is no lockfile; name one with --lock")?;
        return access::replace(approvals.writable()?, name, &wish);
    }
    let settings = args.settings.read()?;
    settings.sentence(None).iter().for_each(|sentence| terminal::to_stderr(visible(sentence)));
    let scanner = settings.scanner(&args.packs)?;
    let scope = Scope { exclude: settings.exclude, servers: args.servers.clone(), outputs: OutputFiles::default() };
    if args.held { approve_held(&args, &scanner) } else { approve_source(&args, &scope, &scanner) }
}

fn approve_source(args: &Args, scope: &Scope, scanner: &Scanner) -> anyhow::Result<Status> {
    ensure!(args.reviewer.reviewer.is_some(), "say who approves, with --reviewer NAME");
    let approvals = args.lock.approvals_for(&args.source)?;
    let (path, lockfile) = (approvals.writable()?, approvals.read()?);
    let (subjects, coverage) = read_subjects(&args.source, scope)?;
    let mut problems = coverage.tally.problems;
    problems.extend(subjects.unread());
    let Subjects { mut servers, partial, .. } = subjects;
    let failed = problems.iter().filter_map(|problem| problem.server.as_ref());
    problems
        .extend(args.servers.unmet(servers.iter().map(|server| &server.name).chain(failed).chain(&coverage.left_out)));
    servers.retain(|server| args.servers.wants(&server.name));
    let unread = servers.extract_if(.., |server| partial.contains(&server.name));
    problems.extend(unread.map(|server| Problem::new("not approved: it was not read whole").on_server(&server.name)));
    if servers.is_empty() && problems.is_empty() {
        bail!("nothing to approve: no tool list or enabled server was found");
    }
    let mut unmet = args.expect.clone();
    if !unmet.is_empty() {
        servers.retain(|server| {
            let digest = Snapshot::of(server).digest();
            unmet.extract_if(.., |expected| *expected == digest).count() > 0
        });
    }
    problems.iter().for_each(terminal::complain);
    for digest in &unmet {
        terminal::to_stderr(format_args!(
            "Not approved: no server has the digest {}. It has changed since it was reviewed.",
            visible(digest)
        ));
    }
    let confiner = args.source.live.sandbox.confiner(scanner, path);
    let confine = |server: &Server| {
        let (started, old) = (coverage.started.get(&server.name), lockfile.servers.get(&server.name));
        Some((server.name.clone(), confiner.choose(server, started, old)?))
    };
    let outcomes =
        args.review(&approvals, &lockfile, scanner, &servers, &servers.iter().filter_map(confine).collect())?;
    mention_suspensions(&approvals, &servers)?;
    Ok(Status::of(!problems.is_empty(), !unmet.is_empty() || outcomes.contains(&Outcome::Refused)))
}

/// A server that has changed back has nothing to approve, and yet its guard refuses it.
fn mention_suspensions(approvals: &Approvals, servers: &[Server]) -> anyhow::Result<()> {
    let state = State::beside(approvals.path());
    let held: Vec<_> = servers.iter().filter(|server| state.held_path(&server.name).exists()).collect();
    let lockfile = if held.is_empty() { return Ok(()) } else { approvals.read()? };
    for Server { name, .. } in held {
        if !state.suspended(name, &lockfile)?.is_empty() {
            terminal::to_stderr(format_args!(
                "{}: a guard saw a change, and suspends it until you run `toolvet approve --held`.",
                visible(name)
            ));
        }
    }
    Ok(())
}

fn approve_held(args: &Args, scanner: &Scanner) -> anyhow::Result<Status> {
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "approve --held needs a terminal: a person must read what was held"
    );
    let (in_force, mut outcomes) = (args.lock.in_force()?, Vec::new());
    ensure!(!in_force.is_empty(), "there is no lockfile here or for this user; name the guard's with --lock");
    for approvals in in_force {
        let (lockfile, state) = (approvals.read_existing()?, State::beside(approvals.path()));
        let mut held = state.held()?;
        held.retain(|held| {
            args.servers.wants(&held.server.name)
                && args.source.name.as_ref().is_none_or(|name| *name == held.server.name)
        });
        for held in held.iter_mut().filter(|_| !args.tools.is_empty()) {
            held.server.items.retain(|item| Extent::Tools(&args.tools).covers(item.kind, item.name(), true));
        }
        held.retain(|held| !held.server.items.is_empty());
        let servers: Vec<_> = held.iter().map(|held| held.server.clone()).collect();
        let reviewed = args.review(&approvals, &lockfile, scanner, &servers, &BTreeMap::new())?;
        let (lockfile, reviewer) = (approvals.read_existing()?, args.reviewer.name()?);
        for (mut held, outcome) in held.into_iter().zip(&reviewed) {
            if *outcome == Outcome::Declined {
                state.release(&held, &format!("declined by {reviewer}"))?;
                terminal::to_stdout(format_args!(
                    "Declined. The approved definitions of {} pass again. If it still shows these, they are held anew.",
                    visible(&held.server.name)
                ));
            } else if let Some(pinned) = lockfile.servers.get(&held.server.name) {
                held.server.items.retain(|item| pinned.approves(item) || pinned.denies(item.kind, item.name()));
                state.release(&held, &format!("approved by {reviewer}"))?;
            }
        }
        outcomes.extend(reviewed);
    }
    if outcomes.is_empty() {
        terminal::to_stdout("Nothing is held.");
    }
    Ok(Status::of(false, outcomes.contains(&Outcome::Refused)))
}

impl Args {
    fn review(
        &self,
        approvals: &Approvals,
        lockfile: &Lockfile,
        scanner: &Scanner,
        servers: &[Server],
        confinements: &BTreeMap<String, Confinement>,
    ) -> anyhow::Result<Vec<Outcome>> {
        let has = |server: &Server, tool: &String| {
            server.tools().any(|item| item.name() == tool)
                || lockfile
                    .servers
                    .get(&server.name)
                    .is_some_and(|pinned| pinned.tool(tool).is_some() || pinned.denied.contains_key(tool))
        };
        for tool in
            self.tools.iter().chain(&self.allow).chain(&self.ask).chain(&self.deny).filter(|_| !servers.is_empty())
        {
            ensure!(servers.iter().any(|server| has(server, tool)), "there is no tool {tool}");
        }
        if let Some(tool) = self.deny.iter().find(|tool| self.allow.contains(tool) || self.ask.contains(tool)) {
            bail!("--deny {tool} contradicts --allow or --ask");
        }
        let concerned =
            servers.iter().filter(|server| self.tools.is_empty() || self.tools.iter().any(|tool| has(server, tool)));
        let decisions = [(&self.allow, Decision::Allow), (&self.ask, Decision::Ask)];
        let decisions: Vec<_> = decisions
            .iter()
            .flat_map(|(tools, decision)| tools.iter().map(|tool| (tool.as_str(), *decision)))
            .collect();
        let extent = match self.tools.as_slice() {
            _ if self.held => Extent::Listed,
            [] if self.also => Extent::Beside,
            [] => Extent::Whole,
            tools => Extent::Tools(tools),
        };
        let (yes, are_live) = (self.source.live.yes || !self.expect.is_empty(), self.source.live.is_given());
        let sitting = Sitting {
            approvals,
            lockfile,
            scanner,
            reviewer: &self.reviewer,
            extent,
            confinements,
            decisions: &decisions,
            denied: &self.deny,
            yes,
            are_live,
        };
        sitting.review(&concerned.cloned().collect::<Vec<_>>())
    }
}
