//! `toolvet verify`

use std::{
    mem,
    sync::{
        LazyLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use rayon::prelude::*;

use crate::cli::{
    approve_line::command_for,
    pinning::{CheckArgs, read_subjects},
    setup::Setup,
};
use crate::{
    input::Server,
    model::{Problem, wording::count},
    pin::{self, ApprovedPackages, Assessor, Change, PinnedServer, Places, Snapshot, Subjects},
    report::{Job, ServerReport, Status},
    secrets,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet verify --name time -- mcp-server-time
  toolvet verify .
  toolvet verify --config .mcp.json --yes --format sarif -o drift.sarif")]
pub struct Args {
    #[command(flatten)]
    check: CheckArgs,
}

pub fn run(Args { check: args }: Args) -> anyhow::Result<Status> {
    let (Setup { scanner, scope, mut output }, approvals) = args.set_up(Job::Verify)?;
    let path = approvals.path();
    if !path.exists() {
        return Err(Problem::in_file(path, "there is no such lockfile; `toolvet approve` makes one").into());
    }
    let read_lockfile = || approvals.read_existing();
    // No server is started for a comparison that cannot be made.
    let (lockfile, subjects) = match args.source.live.is_given() {
        true => (Ok(read_lockfile()?), read_subjects(&args.source, &scope)),
        false => rayon::join(read_lockfile, || read_subjects(&args.source, &scope)),
    };
    let (lockfile, (Subjects { servers, partial, unstarted, disabled }, mut coverage)) = (lockfile?, subjects?);
    let selected: Vec<_> = servers.iter().filter(|server| output.select(&server.name)).collect();

    let wish = args.source.live.sandbox.wish();
    let (changed_so_far, most_in_detail) = (AtomicUsize::new(0), output.most_in_detail());
    let are_shown = || changed_so_far.load(Relaxed) <= most_in_detail;
    let compare = |server: &Server| {
        let snapshot = Snapshot::of(server).with_details(are_shown());
        let mut changes = pin::certain(lockfile.compare_snapshot(&snapshot), !partial.contains(&server.name));
        let widening = |pinned: &PinnedServer| pinned.widening(&server.name, wish.or(pinned.sandbox.clone()).as_ref());
        changes.extend(lockfile.servers.get(&server.name).and_then(widening));
        if changes.is_empty() && !lockfile.servers.contains_key(&server.name) {
            changes.push(Change::of_empty_server(&server.name));
        }
        changed_so_far.fetch_add(usize::from(!changes.is_empty()), Relaxed);
        ServerReport { changes, ..ServerReport::new(server, Vec::new()) }
    };
    let mut reports: Vec<_> = selected.par_iter().copied().map(compare).collect();
    let changed: Vec<_> = selected.iter().zip(&mut reports).filter(|(_, report)| !report.changes.is_empty()).collect();
    if let [(server, _)] = changed[..] {
        let command = command_for(&args, &Snapshot::of(server), &wish);
        output.note(format!("To approve exactly this: {command}"));
        if command.contains(secrets::MASK) {
            output.note(secrets::FILL_IN);
        }
    }
    if !changed.is_empty() {
        let neighbours = lockfile.neighbours(&servers);
        let assessor = Assessor { scanner, neighbours: &neighbours };
        // A pipe can be read only once.
        let places = LazyLock::new(|| path.is_file().then(|| Places::read(path).ok()).flatten());
        changed.into_par_iter().for_each(|(server, report)| {
            assessor.explain(&mut report.changes, lockfile.server(&server.name).as_ref(), server, are_shown());
            if report.lacks_a_file() {
                report.anchor = places.as_ref().map(|places| places.point(&server.name, &mut report.changes));
            }
        });
        // The process is about to end, which frees many small pieces at no cost.
        mem::forget(neighbours);
    }
    let unstarted: Vec<_> = unstarted.iter().filter(|server| output.select(&server.name)).collect();
    let compare_launches = |server: &&Server| ServerReport {
        changes: lockfile.compare_launches(server),
        ..ServerReport::new(server, Vec::new())
    };
    reports.extend(unstarted.iter().map(compare_launches));
    let (packages, all) = (ApprovedPackages::of(&lockfile), selected.iter().chain(&unstarted));
    for (server, report) in all.clone().zip(&mut reports) {
        if let Some(change) = report.changes.first_mut() {
            change.imitations = packages.imitations(server);
        }
    }
    if !unstarted.is_empty() {
        let servers = count(unstarted.len(), "server");
        output.note(format!(
            "Of {servers}, only the launch was compared; --config starts them and compares their tools."
        ));
    }
    let is_unbound = |server: &&&Server| lockfile.servers.get(&server.name).is_some_and(|it| !it.names_programs());
    coverage.tally.problems.extend(unstarted.iter().filter(is_unbound).map(|server| {
        let cause = "its approval names no program to compare with: approve it again with --config";
        Problem::at(server.items[0].node().location(), cause).on_server(&server.name)
    }));
    let checked = all.filter(|server| lockfile.servers.contains_key(&server.name)).count();
    if checked < lockfile.servers.len() {
        output
            .note(format!("Not checked: {} of the lockfile.", count(lockfile.servers.len() - checked, "other server")));
    }
    if !disabled.is_empty() {
        output.note(format!("Disabled, and not checked: {}.", disabled.join(", ")));
    }
    reports.into_iter().try_for_each(|report| output.add(report))?;
    // As with the neighbours, the end of the process frees these.
    mem::forget((lockfile, servers));
    output.finish(coverage)
}
