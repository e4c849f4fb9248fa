//! `toolvet diff`

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cli::{
    saved::Saved,
    setup::{ReportArgs, Setup},
    source::{Coverage, Scope},
};
use crate::{
    input::{Excludes, ReadOptions, Server, Tally},
    model::{Location, Problem},
    pin::{self, Assessor, Change, Lockfile, Places, Subjects},
    report::{Job, ServerReport, Status},
    scan::Neighbours,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet diff before.json after.json
  toolvet diff monday.jsonl.gz friday.jsonl.gz --format html -o changes.html")]
pub struct Args {
    /// The earlier tool list, dump, folder or lockfile
    old: PathBuf,
    /// The later one
    new: PathBuf,
    /// The server's name, unless its record has one
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    anyhow::ensure!([&args.old, &args.new] != [Path::new("-"); 2], "only one side can be standard input");
    let Setup { scanner, scope, mut output } = args.report.set_up(Job::Diff, [&args.old, &args.new], None)?;
    let options =
        ReadOptions { name: args.name.clone(), excludes: Excludes::new(&scope.exclude)?, ..Default::default() };
    // In two copies of one tree, an instruction file has one name.
    let are_trees = args.old.is_dir() && args.new.is_dir();
    let read = |path: &PathBuf| {
        read_side(path, &ReadOptions { names_start_at: are_trees.then(|| path.clone()), ..options.clone() }, &scope)
    };
    let (old, new) = rayon::join(|| read(&args.old), || read(&args.new));
    let ((mut old, old_tally, mut old_lockfile), (new, mut tally, new_lockfile)) = (old?, new?);
    // Two saved lists are named after their files, and are still one server.
    if let ([before], [after]) = (&mut old.servers[..], &new.servers[..]) {
        let name = std::mem::replace(&mut before.name, after.name.clone());
        if let Some(Lockfile { servers, .. }) = &mut old_lockfile
            && let Some(pinned) = servers.remove(&name)
        {
            servers.insert(after.name.clone(), pinned);
        }
    }
    let earlier: FxHashMap<_, _> = old.servers.iter().map(|server| (server.name.as_str(), server)).collect();
    let later: FxHashSet<_> = new.servers.iter().map(|server| server.name.as_str()).collect();
    // What is missing from input that was not read whole may only seem gone.
    let gone = old.servers.iter().filter(|server| !later.contains(server.name.as_str()) && tally.problems.is_empty());
    let gone: Vec<_> = gone.map(|server| Server { name: server.name.clone(), items: Vec::new() }).collect();

    let assessor = Assessor { scanner, neighbours: &Neighbours::default() };
    let places = new_lockfile.as_ref().and_then(|_| Places::read(&args.new).ok());
    let file = args.new.is_file().then(|| args.new.as_path().into());
    let start = Location { file, line: 1, column: 1, end_line: 1, end_column: 2 };
    let before = |server: &Server| earlier.get(server.name.as_str()).copied();
    let changes_of = |server: &Server| {
        pin::certain(pin::changes_between(before(server), server), !new.partial.contains(&server.name))
    };
    let compared: Vec<_> = new.servers.par_iter().chain(&gone).map(|server| (server, changes_of(server))).collect();
    let are_shown = compared.iter().filter(|(_, changes)| !changes.is_empty()).count() <= output.most_in_detail();
    let report = |(server, mut changes): (&Server, Vec<Change>)| {
        assessor.explain(&mut changes, before(server), server, are_shown);
        if let (Some(old), Some(new)) = (&old_lockfile, &new_lockfile) {
            new.add_changed_terms(old, &server.name, &mut changes);
        }
        let anchor = Some(places.as_ref().map_or_else(|| start.clone(), |it| it.point(&server.name, &mut changes)));
        ServerReport { changes, anchor, ..ServerReport::new(server, Vec::new()) }
    };
    let mut reports: Vec<_> = compared.into_par_iter().map(report).collect();
    reports
        .sort_by_cached_key(|report| Reverse((report.changes.iter().map(Change::worst).max(), report.changes.len())));
    reports.into_iter().try_for_each(|report| output.add(report))?;

    tally.files += old_tally.files;
    tally.skipped.extend(old_tally.skipped);
    tally.problems.splice(..0, old_tally.problems);
    output.finish(Coverage { tally, left_out: Vec::new(), started: <_>::default() })
}

fn read_side(path: &Path, options: &ReadOptions, scope: &Scope) -> anyhow::Result<(Subjects, Tally, Option<Lockfile>)> {
    let Saved { servers, mut tally, lockfile } = Saved::read(path, options)?.unless_overwritten_by(&scope.outputs)?;
    let side = Subjects::new(servers, &tally, false);
    tally.problems.extend(side.unread());
    // With nothing on one side, as in a config, everything on the other would pass for a change.
    if side.servers.is_empty() && lockfile.is_none() {
        let first = tally.problems.into_iter().next();
        let hint = if path.is_file() || path.is_dir() { "" } else { "; a lockfile is not read from a pipe" };
        return Err(first
            .unwrap_or_else(|| Problem::in_file(path, format_args!("no tool list to compare{hint}")))
            .into());
    }
    Ok((side, tally, lockfile))
}
