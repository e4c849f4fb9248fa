//! `toolvet diff`

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{output::OutputArgs, packs::PackArgs, pinning::Subjects, settings::SettingsArgs, source};
use crate::{
    input::{self, Excludes, ReadOptions, Server, Source, Tally},
    model::{Location, Problem},
    pin::{self, Change, ChangeKind, Judge, Lockfile, Places},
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
    packs: PackArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    settings: SettingsArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let settings = args.settings.read()?;
    anyhow::ensure!([&args.old, &args.new] != [Path::new("-"); 2], "only one side can be standard input");
    let scanner = settings.scanner(&args.packs)?;
    args.output.spare([&args.old, &args.new].into_iter())?;
    let mut output = settings.output(&args.output, Job::Diff, &scanner)?;
    let options = ReadOptions { name: args.name.clone(), excludes: Excludes::new(&settings.exclude)? };
    let (old, new) = rayon::join(|| read(&args.old, &options), || read(&args.new, &options));
    let (mut old, mut new) = (old?, new?);
    // Two saved lists are named after their files, and are still one server.
    if let ([before], [after]) = (&mut old.servers[..], &new.servers[..]) {
        before.name.clone_from(&after.name);
    }
    let earlier: FxHashMap<_, _> = old.servers.iter().map(|server| (server.name.as_str(), server)).collect();
    let later: FxHashSet<_> = new.servers.iter().map(|server| server.name.as_str()).collect();
    // What is missing from input that was not read whole may only seem gone.
    let gone =
        old.servers.iter().filter(|server| !later.contains(server.name.as_str()) && new.tally.problems.is_empty());
    let gone: Vec<_> = gone.map(|server| Server { name: server.name.clone(), items: Vec::new() }).collect();

    let judge = Judge { scanner: &scanner, neighbours: &Neighbours::default() };
    let places = Lockfile::is_at(&args.new).then(|| Places::read(&args.new).ok()).flatten();
    let file = args.new.is_file().then(|| args.new.as_path().into());
    let start = Location { file, line: 1, column: 1, end_line: 1, end_column: 2 };
    let compare = |server: &Server| {
        let before = earlier.get(server.name.as_str()).copied();
        let mut changes = pin::changes_between(before, server);
        changes.retain(|change| change.change != ChangeKind::Removed || !new.partial.contains(&server.name));
        judge.explain(&mut changes, before, server);
        let anchor = Some(places.as_ref().map_or_else(|| start.clone(), |it| it.point(&server.name, &mut changes)));
        ServerReport { changes, anchor, ..ServerReport::new(server, Vec::new()) }
    };
    let mut reports: Vec<_> = new.servers.par_iter().chain(&gone).map(compare).collect();
    reports
        .sort_by_cached_key(|report| Reverse((report.changes.iter().map(Change::worst).max(), report.changes.len())));
    reports.into_iter().try_for_each(|report| output.add(report))?;

    new.tally.files += old.tally.files;
    new.tally.skipped.append(&mut old.tally.skipped);
    new.tally.problems.splice(..0, old.tally.problems);
    source::finish(output, new.tally)
}

fn read(path: &PathBuf, options: &ReadOptions) -> Result<Subjects, Problem> {
    if Lockfile::is_at(path) {
        return Ok(Subjects::new(Lockfile::read(path)?.to_servers(), Tally { files: 1, ..Tally::default() }, false));
    }
    let (servers, tally) = input::read_all(&[Source::from(path)], options);
    match Subjects::new(servers, tally, false) {
        // With nothing on one side, everything on the other would pass for a change.
        Subjects { servers, tally, .. } if servers.is_empty() => {
            Err(tally.problems.into_iter().next().unwrap_or_else(|| Problem::in_file(path, "no tool list to compare")))
        }
        subjects => Ok(subjects),
    }
}
