//! `SOURCE`, which means the same in every command.

use std::{path::PathBuf, time::Duration};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;

use super::{live::LiveArgs, output::Output};
use crate::{
    input::{self, Excludes, ReadOptions, Server, Source, Tally},
    report::{Files, Status},
};

/// A run shorter than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Source")]
pub struct SourceArgs {
    /// Files or folders of saved tool lists (JSON, JSON Lines, YAML, gzip), or - for standard input
    #[arg(value_name = "SOURCE")]
    pub paths: Vec<PathBuf>,
    /// The server's name, unless its record has one
    #[arg(long, value_name = "NAME")]
    pub name: Option<String>,
    /// Leave matching files and folders out of a folder walk (repeatable)
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
    #[command(flatten)]
    pub live: LiveArgs,
    /// The only live servers to start, if any are named.
    #[arg(skip)]
    pub only: Vec<String>,
}

impl SourceArgs {
    /// Whether the servers come from one client, and so share an agent.
    pub fn share_an_agent(&self) -> bool {
        self.live.has_configs()
    }

    /// Every server, all in memory.
    pub fn read_all(&self) -> anyhow::Result<(Vec<Server>, Tally)> {
        let mut servers = Vec::new();
        let keep = |server| {
            servers.push(server);
            Ok(())
        };
        let tally = self.read(|server| server, keep)?;
        Ok((servers, tally))
    }

    /// Streams the servers through `map`, in parallel, and gives the results to `sink` in input order.
    pub fn read<T: Send>(
        &self,
        map: impl Fn(Server) -> T + Sync,
        mut sink: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<Tally> {
        anyhow::ensure!(
            !self.paths.is_empty() || self.live.is_given(),
            "nothing to read: name a file, a folder, - for standard input, a command after `--`, --url or --config"
        );
        let sources: Vec<_> = self.paths.iter().map(Source::from).collect();
        let options = ReadOptions { name: self.name.clone(), excludes: Excludes::new(&self.exclude)? };
        let (progress, mut result) = (ProgressBar::hidden(), Ok(()));
        let mut tally = input::read(&sources, &options, &map, |mapped| {
            show_progress(&progress);
            result = sink(mapped);
            result.is_ok()
        });
        progress.finish_and_clear();
        result?;
        let is_wanted = |name: &str| self.only.is_empty() || self.only.iter().any(|only| only == name);
        let live = self.live.capture(self.name.as_deref(), is_wanted)?;
        tally.files += live.files;
        let (servers, problems) = live.into_servers();
        tally.problems.extend(problems);
        servers.into_par_iter().map(&map).collect::<Vec<_>>().into_iter().try_for_each(sink)?;
        Ok(tally)
    }
}

/// Draws only on a terminal.
fn show_progress(progress: &ProgressBar) {
    progress.inc(1);
    if progress.length().is_none() && progress.elapsed() > PATIENCE {
        let style = ProgressStyle::with_template("{spinner} {human_pos} servers read ({elapsed})");
        progress.set_length(u64::MAX);
        progress.set_style(style.expect("the template is valid"));
        progress.set_draw_target(ProgressDrawTarget::stderr());
    }
}

/// Adds what reading came across to the report, and writes it.
pub fn finish(mut output: Output, tally: Tally) -> anyhow::Result<Status> {
    if let [first, others @ ..] = tally.skipped.as_slice() {
        let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        output.note(format!(
            "Not opened, being a link out of the folder or no regular file: {}{others}.",
            first.display()
        ));
    }
    tally.problems.into_iter().for_each(|problem| output.problem(problem));
    output.finish(Files { read: tally.files, without_tools: tally.files_without_tools })
}
