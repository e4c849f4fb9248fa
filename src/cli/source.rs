//! `SOURCE`, which means the same in every command.

use std::{collections::BTreeMap, path::PathBuf};

use rayon::prelude::*;

use super::{filter::ServerFilter, live::LiveArgs, overwrite::OutputFiles, progress};
use crate::{
    attest::Started,
    input::{self, Excludes, ReadOptions, Role, Server, Source, Tally},
};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Source")]
pub struct SourceArgs {
    /// Files or folders of saved tool lists, client configs, skills and instruction files, or - for standard input
    #[arg(value_name = "SOURCE")]
    pub paths: Vec<PathBuf>,
    /// The server's name, unless its record has one
    #[arg(long, value_name = "NAME")]
    pub name: Option<String>,
    /// Leave matching files and folders out of a folder walk (repeatable)
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
    /// Read each file, whatever its name, as an agent's instructions or as one tool result
    #[arg(long = "as", value_enum, value_name = "WHAT")]
    pub read_as: Option<ReadAs>,
    #[command(flatten)]
    pub live: LiveArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum ReadAs {
    Instructions,
    Result,
}

/// What bounds a read, from outside `SOURCE`.
pub struct Scope {
    /// The settings' excludes.
    pub exclude: Vec<String>,
    /// The only live servers to start.
    pub servers: ServerFilter,
    /// Files that must not turn out to be inputs.
    pub outputs: OutputFiles,
}

/// How much of a source was read.
pub struct Coverage {
    pub tally: Tally,
    /// The enabled entries of configs that `--server` kept from being started.
    pub left_out: Vec<String>,
    /// What is known of each live server beside its definitions, by name.
    pub started: BTreeMap<String, Started>,
}

impl SourceArgs {
    /// Whether the servers come from one client, and so share an agent.
    pub fn share_an_agent(&self) -> bool {
        self.live.has_configs()
    }

    /// The files and folders that it names.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths.iter().chain(&self.live.config)
    }

    /// Every server, all in memory.
    pub fn read_all(&self, scope: &Scope) -> anyhow::Result<(Vec<Server>, Coverage)> {
        let mut servers = Vec::new();
        let keep = |server| {
            servers.push(server);
            Ok(())
        };
        let coverage = self.stream(scope, true, |server| server, keep)?;
        Ok((servers, coverage))
    }

    /// Streams the servers through `map`, in parallel, and gives the results to `sink` in input order.
    pub fn read<T: Send>(
        &self,
        scope: &Scope,
        map: impl Fn(Server) -> T + Sync,
        sink: impl FnMut(T) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<Coverage> {
        self.stream(scope, false, map, sink)
    }

    fn stream<T: Send>(
        &self,
        scope: &Scope,
        hashes_bundled_files: bool,
        map: impl Fn(Server) -> T + Sync,
        mut sink: impl FnMut(T) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<Coverage> {
        anyhow::ensure!(
            !self.paths.is_empty() || self.live.is_given(),
            "nothing to read: name a file, a folder, - for standard input, a command after `--`, --url or --config"
        );
        let sources: Vec<_> = self.paths.iter().map(Source::from).collect();
        let options = ReadOptions {
            name: self.name.clone(),
            excludes: Excludes::new(&[&self.exclude[..], &scope.exclude].concat())?,
            role: self.read_as.map(|read_as| match read_as {
                ReadAs::Instructions => Role::Instructions,
                ReadAs::Result => Role::Result,
            }),
            installed: self.live.installed,
            hashes_bundled_files,
            names_start_at: None,
        };
        let map = |server: Server| scope.outputs.refuse_overwriting_origin(&server).map(|()| map(server));
        let mut sink = |mapped: anyhow::Result<T>| sink(mapped?);
        let mut result = Ok(());
        let mut tally = input::read(&sources, &options, map, |mapped| {
            progress::server();
            result = sink(mapped);
            result.is_ok()
        });
        progress::clear();
        result?;
        let mut live = self.live.capture(self.name.as_deref(), &scope.servers)?;
        let (left_out, started) =
            (std::mem::take(&mut live.left_out), Started::by_name(std::mem::take(&mut live.started)));
        tally.files += live.files;
        let (servers, problems) = live.into_servers();
        tally.problems.extend(problems);
        scope.outputs.refuse_overwriting(tally.problems.iter().filter_map(|problem| problem.file.as_ref()))?;
        servers.into_par_iter().map(map).collect::<Vec<_>>().into_iter().try_for_each(sink)?;
        Ok(Coverage { tally, left_out, started })
    }
}
