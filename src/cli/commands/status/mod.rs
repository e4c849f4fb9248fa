//! `toolvet status`

mod installed;
mod text;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::ensure;
use jiff::Timestamp;
use serde::Serialize;

use installed::Inventory;

use crate::cli::{
    access::{self, Blocked},
    destination::Destination,
    filter::ServerFilter,
    overwrite::OutputFiles,
    pinning::LockArgs,
    terminal,
};
use crate::{
    document::layout::indent,
    guard::{History, Incident, State, Stay, WithheldResult},
    managed::{Approvals, Installed},
    pin::{Decision, Program, Signature},
    report::Status,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet status
  toolvet status --installed
  toolvet status --server time --format json")]
#[command(mut_arg("given", |lock| lock.help(LockArgs::EITHER)))]
pub struct Args {
    #[command(flatten)]
    lock: LockArgs,
    /// List every server of every client as guarded, unguarded or unapproved, and fail unless all are in order
    #[arg(long, conflicts_with_all = ["log", "denied"])]
    installed: bool,
    /// The audit log, if the guards were given one
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    servers: ServerFilter,
    /// How many of the latest denied calls and flagged results to show
    #[arg(long, value_name = "N", default_value_t = 50)]
    denied: usize,
    /// The form of the report
    #[arg(long, default_value = "text", value_parser = ["text", "json"])]
    format: String,
    /// Write the report to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Overview {
    version: u32,
    lockfiles: Vec<String>,
    #[serde(skip)]
    pinned_servers: Vec<String>,
    programs: Vec<ApprovedForm>,
    tools: Vec<PinnedTool>,
    denied_tools: Vec<DeniedTool>,
    quarantines: Vec<Stay>,
    waiting: Vec<Waiting>,
    denied: Vec<Incident>,
    denied_total: usize,
    results: Vec<Incident>,
    blocked: Vec<Blocked>,
    /// The servers whose approvals record no sandbox.
    unconfined: Vec<String>,
    #[serde(skip)]
    is_managed: bool,
    broken_log_lines: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PinnedTool {
    server: String,
    tool: String,
    sha256: String,
    reviewer: String,
    approved: Timestamp,
    decision: Decision,
    always_allowed: bool,
    exposed_as: Option<String>,
}

#[derive(Serialize)]
struct ApprovedForm {
    server: String,
    /// From 1.
    form: usize,
    program: Option<String>,
}

#[derive(Serialize)]
struct DeniedTool {
    server: String,
    tool: String,
    #[serde(flatten)]
    by: Signature,
}

#[derive(Serialize)]
struct Waiting {
    id: String,
    /// `call` or `result`.
    kind: &'static str,
    server: String,
    tool: String,
    time: Timestamp,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    if args.installed {
        return list_installed(&args);
    }
    let in_force = args.lock.in_force()?;
    let lockfiles: Vec<_> = in_force.iter().map(|approvals| approvals.path().to_owned()).collect();
    ensure!(!lockfiles.is_empty(), "no lockfile here or for this user: name one with --lock");
    let wanted = |server: &str| args.servers.wants(server);
    let outputs = OutputFiles::new(&args.output)?;
    let mut overview = Overview { version: 1, ..Overview::default() };
    ensure!(args.log.as_ref().is_none_or(|log| log.exists()), "the file that --log names does not exist");
    let usual_logs = lockfiles.iter().map(|lockfile| State::beside(lockfile).log_path());
    for log in args.log.clone().map_or_else(|| usual_logs.collect(), |log| vec![log]) {
        outputs.refuse_overwriting(lockfiles.iter().chain([&log]))?;
        let history = History::read(&log, args.denied, wanted)?;
        overview.quarantines.extend(history.quarantines);
        overview.denied.extend(history.denials);
        overview.results.extend(history.results);
        overview.blocked.extend(history.blocked.into_iter().map(Blocked::new));
        overview.denied_total += history.denied;
        overview.broken_log_lines += history.broken_lines;
    }
    for approvals in &in_force {
        overview.add(approvals, wanted)?;
    }
    args.write(&overview, |out| overview.write_text(out))?;
    let unmet = args.servers.unmet(overview.servers());
    unmet.iter().for_each(terminal::complain);
    Ok(Status::of(!unmet.is_empty(), false))
}

fn list_installed(args: &Args) -> anyhow::Result<Status> {
    let inventory = Inventory::take(&args.lock, &args.servers)?;
    let configs: Vec<_> = inventory.servers.iter().filter_map(|it| it.file.as_ref().map(PathBuf::from)).collect();
    OutputFiles::new(&args.output)?.refuse_overwriting(configs.iter().chain(&args.lock.existing()))?;
    args.write(&inventory, |out| inventory.write_text(out))?;
    inventory.problems.iter().for_each(terminal::complain);
    Ok(Status::of(!inventory.problems.is_empty(), !inventory.servers.iter().all(Installed::is_in_order)))
}

impl Args {
    fn write(&self, report: &impl Serialize, as_text: impl Fn(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
        let mut destination = Destination::open(self.output.as_deref())?;
        destination.write(|out| match self.format.as_str() {
            "json" => out.write_all(indent(&serde_json::to_string(report)?).as_bytes()),
            _ => as_text(out),
        })?;
        destination.close()?;
        Ok(())
    }
}

impl Overview {
    fn add(&mut self, approvals: &Approvals, wanted: impl Fn(&str) -> bool) -> anyhow::Result<()> {
        let lockfile = approvals.path();
        let (lock, state) = (approvals.read_existing()?, State::beside(lockfile));
        self.is_managed = approvals.managed.is_some();
        let standing = if approvals.managed.is_some() { Vec::new() } else { state.standing()? };
        self.lockfiles.push(lockfile.display().to_string());
        self.pinned_servers.extend(lock.servers.keys().cloned());
        for (server, pinned) in lock.servers.iter().filter(|(server, _)| wanted(server)) {
            let programs = pinned.forms.iter().map(|form| form.program.as_ref().map(Program::to_string));
            let unnamed = pinned.forms.is_empty() && pinned.pins.iter().any(|pin| pin.kind.is_of_server());
            let forms = programs.chain(unnamed.then_some(None)).zip(1..);
            self.programs.extend(forms.map(|(program, form)| ApprovedForm { server: server.clone(), form, program }));
            let denied = pinned.denied.iter().map(|(tool, by)| (tool.clone(), by.clone()));
            self.denied_tools.extend(denied.map(|(tool, by)| DeniedTool { server: server.clone(), tool, by }));
            self.unconfined.extend(access::is_unconfined(pinned).then(|| server.clone()));
            for blocked in self.blocked.iter_mut().filter(|blocked| blocked.incident.server == *server) {
                blocked.advise(pinned, lockfile);
            }
            self.tools.extend(pinned.tools().map(|pin| PinnedTool {
                server: server.clone(),
                tool: pin.name.clone(),
                sha256: pin.sha256.clone(),
                reviewer: pin.reviewer.clone(),
                approved: pin.approved,
                decision: pin.decision_in_force(),
                always_allowed: standing.iter().any(|standing| standing.is_for(server, pin)),
                exposed_as: pin.exposed_as.clone(),
            }));
        }
        let held: Vec<_> = state.held()?.into_iter().filter(|held| wanted(&held.server.name)).collect();
        Stay::reconcile(&mut self.quarantines, &held, &lock);
        for call in state.waiting()?.into_iter().filter(|call| wanted(&call.question.server)) {
            self.waiting.push(Waiting {
                id: call.id,
                kind: "call",
                server: call.question.server,
                tool: call.question.tool,
                time: call.time,
            });
        }
        for result in state.withheld_results()?.into_iter().filter(|result| wanted(&result.server)) {
            let WithheldResult { id, server, subject: tool, time, .. } = result;
            self.waiting.push(Waiting { id, kind: "result", server, tool, time });
        }
        Ok(())
    }

    /// Every server that is pinned or that a guard has met.
    fn servers(&self) -> impl Iterator<Item = &String> + Clone {
        let held = self.quarantines.iter().map(|stay| &stay.server);
        self.pinned_servers.iter().chain(held).chain(self.denied.iter().map(|call| &call.server))
    }
}
