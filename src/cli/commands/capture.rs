//! `toolvet capture`

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, ensure};
use rustc_hash::FxHashSet;

use crate::cli::{destination::Destination, filter::ServerFilter, live::LiveArgs, overwrite::OutputFiles, terminal};
use crate::{document::layout::indent, model::Problem, report::Status, text::visible_json};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet capture --name time -o time.json -- mcp-server-time
  toolvet capture --config .mcp.json -o captures/")]
pub struct Args {
    /// The name of the server on the command line
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    #[command(flatten)]
    servers: ServerFilter,
    /// Write to this file, or to a file for each server in this folder. Several servers in one file are JSON Lines
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    live: LiveArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    ensure!(args.live.is_given(), "nothing to capture: give a command after `--`, --url, --config or --installed");
    let outputs = OutputFiles::new(&args.output)?;
    outputs.refuse_overwriting(&args.live.config)?;
    let live = args.live.capture(args.name.as_deref(), &args.servers)?;
    outputs.refuse_overwriting(live.entries.iter().filter_map(|(entry, _)| entry.file()))?;
    let captures: Vec<_> =
        live.entries.iter().filter_map(|(entry, capture)| Some((&entry.name, capture.as_ref()?))).collect();
    let mut problems = live.problems;
    problems.extend(captures.iter().flat_map(|(_, capture)| capture.incomplete.clone()));
    problems.extend(args.servers.unmet(live.entries.iter().map(|(entry, _)| &entry.name).chain(&live.left_out)));
    if captures.is_empty() && problems.is_empty() {
        problems.push(Problem::new("nothing to capture: no config names an enabled server"));
    }
    problems.iter().for_each(terminal::complain);

    // The shape follows what was asked for, so that a server's failure does not change it.
    let is_several = live.entries.len() > 1;
    match args.output.as_deref() {
        _ if captures.is_empty() => {}
        Some(folder) if names_folder(folder, is_several) => {
            fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
            let mut taken = FxHashSet::default();
            for (name, capture) in captures {
                Destination::write_whole(Some(&folder.join(file_name(name, &mut taken))), indent(&capture.json))?;
            }
        }
        file if is_several || file.and_then(Path::extension).is_some_and(|extension| extension == "jsonl") => {
            let lines = captures.iter().map(|(_, capture)| format!("{}\n", visible_json(&capture.json)));
            Destination::write_whole(file, lines.collect::<String>())?;
        }
        file => Destination::write_whole(file, indent(&captures[0].1.json))?,
    }
    Ok(Status::of(!problems.is_empty(), false))
}

fn names_folder(path: &Path, is_several: bool) -> bool {
    let is_bare_name = !path.exists() && path.extension().is_none() && path != Path::new("-");
    path.is_dir() || path.to_string_lossy().ends_with(path::is_separator) || is_several && is_bare_name
}

/// A server's name comes from a config, so it must neither lead out of the folder nor take another's file.
fn file_name(server: &str, taken: &mut FxHashSet<String>) -> String {
    let plain = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let stem: String = server.chars().map(plain).take(60).collect();
    let (mut name, mut number) = (format!("{stem}.json"), 1);
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{stem}-{number}.json");
    }
    name
}
