//! Shows a reviewer what would be pinned, asks, and pins exactly that. `approve` and `wrap` both go through here.

use std::{
    collections::BTreeMap,
    env,
    io::{self, IsTerminal, Write},
};

use anyhow::{Context, ensure};
use jiff::{Timestamp, Unit};
use rayon::prelude::*;

use super::terminal;
use crate::{
    input::Server,
    managed::Approvals,
    model::wording::count,
    pin::{
        ApprovedPackages, Assessor, Decision, Extent, Hurdle, Lockfile, PinnedServer, Proposal, Signature, Snapshot,
    },
    report::text::ApprovalPage,
    scan::Scanner,
    text::visible,
    vet::Confinement,
};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Approval")]
pub struct ReviewerArgs {
    /// Who approves; for --held and wrap, your user name by default
    #[arg(long, value_name = "NAME", value_parser = not_blank)]
    pub reviewer: Option<String>,
    /// Why; stored with each new pin
    #[arg(long, value_name = "TEXT")]
    pub reason: Option<String>,
    /// Approve in spite of high or critical findings, for this reason
    #[arg(long, value_name = "REASON", value_parser = not_blank)]
    pub accept_findings: Option<String>,
    /// Show every definition and the whole diff, in place of one screen a server
    #[arg(long)]
    pub details: bool,
}

fn not_blank(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("it must not be blank") } else { Ok(text.to_owned()) }
}

impl ReviewerArgs {
    pub fn name(&self) -> anyhow::Result<String> {
        let user = ["USER", "USERNAME", "LOGNAME"].into_iter().find_map(|name| not_blank(&env::var(name).ok()?).ok());
        let user = user.or_else(|| Some(env::home_dir()?.file_name()?.to_str()?.to_owned()));
        self.reviewer.clone().or(user).context("say who approves, with --reviewer NAME")
    }

    /// The signature for a server with no high finding, and that for one with.
    fn signatures(&self) -> anyhow::Result<[Signature; 2]> {
        let plain = Signature {
            reviewer: self.name()?,
            time: Timestamp::now().round(Unit::Second)?,
            reason: self.reason.clone(),
        };
        let accepted = self.accept_findings.iter().map(|reason| format!("findings accepted: {reason}"));
        let reason = self.reason.iter().cloned().chain(accepted).collect::<Vec<_>>().join("; ");
        Ok([plain.clone(), Signature { reason: Some(reason), ..plain }])
    }
}

/// One sitting of a reviewer.
pub struct Sitting<'a> {
    pub approvals: &'a Approvals,
    /// As they were when the sitting began.
    pub lockfile: &'a Lockfile,
    pub scanner: &'a Scanner,
    pub reviewer: &'a ReviewerArgs,
    pub extent: Extent<'a>,
    /// Decisions that the reviewer gave for tools.
    pub decisions: &'a [(&'a str, Decision)],
    /// The tools that the reviewer denies.
    pub denied: &'a [String],
    /// The sandbox to record, by the server's name. A server without one here keeps what it has.
    pub confinements: &'a BTreeMap<String, Confinement>,
    /// The reviewer has answered in advance.
    pub yes: bool,
    /// The definitions come from running servers, so the reviewer cannot have read them in a file.
    pub are_live: bool,
}

/// What became of one server.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Unchanged,
    Approved,
    Refused,
    /// The reviewer has read what a guard held, and wants it dropped.
    Declined,
}

impl Sitting<'_> {
    /// Takes the reviewer through each server, then writes the lockfile once.
    pub fn review(&self, servers: &[Server]) -> anyhow::Result<Vec<Outcome>> {
        let signatures = self.reviewer.signatures()?;
        let assessor = Assessor { scanner: self.scanner, neighbours: &self.lockfile.neighbours(servers) };
        let is_read = self.asks() || self.reviewer.details;
        let (packages, wanted) = (ApprovedPackages::of(self.lockfile), self.decisions.iter().map(|(tool, _)| *tool));
        let wanted: Vec<_> = wanted.collect();
        let propose = |server| {
            let snapshot = Snapshot::of(server);
            let old = self.lockfile.servers.get(&snapshot.server.name);
            Proposal::new(snapshot.denying(self.denied, &wanted, old), &packages, self.extent, assessor, is_read)
        };
        let proposals: Vec<_> = servers.par_iter().map(propose).collect();
        let signed =
            |proposal: &'_ Proposal| &signatures[usize::from(proposal.hurdle(self.are_live) == Hurdle::Findings)];

        // A dry run settles the decisions and names that the reviewer is shown.
        let mut draft = self.lockfile.clone();
        let all: Vec<_> = proposals.iter().map(|proposal| (&proposal.snapshot, signed(proposal))).collect();
        draft.approve(&all, self.extent, &|_, tool| assessor.propose(tool));
        for &(tool, decision) in self.decisions.iter().filter(|_| !servers.is_empty()) {
            let decide =
                |server: &&Server| draft.servers.get_mut(&server.name).is_some_and(|it| it.decide(tool, decision));
            let (option, decided) = (decision.as_str(), servers.iter().filter(decide).count());
            ensure!(decided > 0, "--{option} {tool}: the tool is not approved, and this approval does not pin it");
        }

        let obstacle = self.approvals.personal_obstacle()?;
        let (mut outcomes, mut approved) = (Vec::new(), Vec::new());
        for (proposal, approval) in proposals.iter().zip(all) {
            let pinned = draft.servers.entry(proposal.snapshot.server.name.clone()).or_default();
            if let Some(confinement) = self.confinements.get(&proposal.snapshot.server.name) {
                pinned.sandbox = confinement.access.clone();
            }
            let obstacle = obstacle(&proposal.snapshot.server.name, pinned);
            let outcome = self.settle(proposal, obstacle, pinned);
            approved.extend((outcome == Outcome::Approved).then_some(approval));
            outcomes.push(outcome);
        }
        if !approved.is_empty() {
            self.write(&approved, &draft)?;
        }
        Ok(outcomes)
    }

    fn asks(&self) -> bool {
        !self.yes && io::stdin().is_terminal()
    }

    /// `obstacle` says why the company does not let this user approve the server.
    fn settle(&self, proposal: &Proposal, obstacle: Option<&str>, pinned: &mut PinnedServer) -> Outcome {
        let name = visible(&proposal.snapshot.server.name);
        let old = self.lockfile.servers.get(&proposal.snapshot.server.name);
        if old == Some(pinned) {
            terminal::to_stdout(format_args!("{name}: approved already, and unchanged."));
            return Outcome::Unchanged;
        }
        let is_answered = self.yes || self.reviewer.accept_findings.is_some();
        let confinement = self.confinements.get(&proposal.snapshot.server.name);
        let show = |pinned: &PinnedServer, whole| show(ApprovalPage { proposal, pinned, old, confinement }, whole);
        // Who cannot press a key, and has yet to answer, needs it all at once.
        show(pinned, self.reviewer.details || !self.asks() && !is_answered);
        let is_held = matches!(self.extent, Extent::Listed);
        let hurdle = proposal.hurdle(self.are_live);
        let is_barred = obstacle.is_some() || hurdle == Hurdle::Findings && self.reviewer.accept_findings.is_none();
        let refusal = if let Some(obstacle) = obstacle {
            obstacle.to_owned()
        } else if is_barred {
            "it has a high or critical finding. To approve it anyway, give --accept-findings REASON".to_owned()
        } else if self.asks() {
            match ask(&name, pinned, is_held, |pinned| show(pinned, true)) {
                Outcome::Refused => "the answer was no".to_owned(),
                outcome => return outcome,
            }
        } else if !is_answered && hurdle == Hurdle::Reading {
            let digest = proposal.snapshot.digest();
            format!(
                "there is no terminal to ask at. Read the above, and to approve exactly that give --expect {digest}"
            )
        } else {
            return Outcome::Approved;
        };
        terminal::to_stderr(format_args!("{name}: not approved: {refusal}."));
        let question = format!("[d]ecline it and keep what was approved, or Enter to leave {name} in quarantine");
        if is_held && is_barred && terminal::choose(&question, &["decline"]).is_some() {
            return Outcome::Declined;
        }
        Outcome::Refused
    }

    fn write(&self, approved: &[(&Snapshot, &Signature)], draft: &Lockfile) -> anyhow::Result<()> {
        let path = self.approvals.writable()?;
        let pins = Lockfile::update(path, |lockfile| {
            lockfile.approve_as_drafted(approved, self.extent, self.lockfile, draft);
            let servers = approved.iter().filter_map(|(snapshot, _)| lockfile.servers.get(&snapshot.server.name));
            Ok(servers.map(|pinned| pinned.pins.len()).sum())
        })?;
        let who = match approved {
            [(only, _)] => visible(&only.server.name).into_owned(),
            _ => count(approved.len(), "server"),
        };
        terminal::to_stdout(format_args!("Approved {who}: {} in {}.", count(pins, "pin"), path.display()));
        Ok(())
    }
}

fn show(page: ApprovalPage, whole: bool) {
    let mut text = Vec::new();
    // Beside the question, even if standard output goes elsewhere. The outcome does not depend on whether anyone reads.
    let _ = page.write(&mut text, whole).and_then(|()| anstream::stderr().write_all(&text));
}

fn ask(name: &str, pinned: &mut PinnedServer, is_held: bool, show_all: impl Fn(&PinnedServer)) -> Outcome {
    let decline = if is_held { ", [d]ecline and keep what was approved" } else { "" };
    let question = format!("Approve {name}? [y]es, [N]o, [s]how all, [e]dit allow and ask{decline}");
    loop {
        match terminal::choose(&question, &["yes", "show", "edit", "decline"]) {
            Some("yes") => return Outcome::Approved,
            Some("decline") if is_held => return Outcome::Declined,
            Some("show") => {
                show_all(pinned);
                continue;
            }
            Some("edit") => {}
            _ => return Outcome::Refused,
        }
        let mut tools: Vec<_> = pinned.tools().map(|pin| (pin.name.clone(), pin.decision_in_force())).collect();
        tools.dedup();
        for (tool, now) in tools {
            let question =
                format!("  {}: ask before each call? [y]es, [n]o, or Enter to keep `{}`", visible(&tool), now.as_str());
            if let Some(answer) = terminal::choose(&question, &["yes", "no"]) {
                pinned.decide(&tool, if answer == "yes" { Decision::Ask } else { Decision::Allow });
            }
        }
    }
}
