//! What the commands around a lockfile share: where it is, and which servers can be compared with it.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::{
    output::{Output, OutputArgs},
    packs::PackArgs,
    settings::SettingsArgs,
    source::SourceArgs,
};
use crate::{
    input::{self, ItemKind, Server, Tally, config},
    model::Problem,
    pin::{self, Snapshot},
    report::Job,
    scan::Scanner,
};

const PROJECT_LOCKFILE: &str = "toolvet.lock";

#[derive(Clone, Debug, Default, clap::Args)]
pub struct LockArgs {
    /// The lockfile [default: toolvet.lock]
    #[arg(long = "lock", value_name = "FILE")]
    pub given: Option<PathBuf>,
}

impl LockArgs {
    /// The option's help for a command that goes by [`Self::existing`].
    pub const EITHER: &str = "The lockfile [default: toolvet.lock, and the per-user one that wrap writes]";

    /// The lockfile for these servers. That of a config which `wrap` has edited is the per-user one.
    pub fn path_for(&self, source: &SourceArgs) -> PathBuf {
        let is_wrapped = |_: &PathBuf| {
            // A pipe can be read only once.
            let files: Vec<_> = source.live.config.iter().filter(|path| path.is_file()).cloned().collect();
            config::read_each(&files, source.live.installed).entries.iter().any(|entry| entry.guarded)
        };
        let per_user = || pin::default_lockfile().ok().filter(|path| path.exists()).filter(is_wrapped);
        self.given.clone().or_else(per_user).unwrap_or_else(|| PROJECT_LOCKFILE.into())
    }

    /// The one that was given, or else those of this folder and of this user that exist.
    pub fn existing(&self) -> Vec<PathBuf> {
        let usual = std::iter::once(PathBuf::from(PROJECT_LOCKFILE)).chain(pin::default_lockfile().ok());
        self.given.clone().map_or_else(|| usual.filter(|path| path.exists()).collect(), |given| vec![given])
    }
}

/// The options of a command that reports on servers beside a lockfile.
#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub lock: LockArgs,
    #[command(flatten)]
    pub source: SourceArgs,
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    settings: SettingsArgs,
}

impl CheckArgs {
    /// The rules, the lockfile's path and the report to fill.
    pub fn open(&mut self, job: Job) -> anyhow::Result<(Scanner, PathBuf, Output)> {
        let settings = self.settings.read()?;
        self.source.exclude.extend_from_slice(&settings.exclude);
        self.source.only.clone_from(&self.output.only_servers);
        let (scanner, path) = (settings.scanner(&self.packs)?, self.lock.path_for(&self.source));
        self.output.spare(self.source.paths.iter().chain(&self.source.live.config).chain([&path]))?;
        let output = settings.output(&self.output, job, &scanner)?;
        Ok((scanner, path, output))
    }
}

/// The servers of a source, one for each name.
pub struct Subjects {
    /// Those whose definitions were read, if only in part.
    pub servers: Vec<Server>,
    /// The names of those that were read in part.
    pub partial: FxHashSet<String>,
    /// The names of disabled entries.
    pub disabled: Vec<String>,
    /// It has a problem for every other server.
    pub tally: Tally,
}

impl Subjects {
    pub fn read(source: &SourceArgs) -> anyhow::Result<Self> {
        let (servers, tally) = source.read_all()?;
        Ok(Self::new(servers, tally, source.paths.is_empty()))
    }

    /// `are_live` says that every enabled entry was started, so that one with nothing to show declares nothing.
    pub fn new(servers: Vec<Server>, mut tally: Tally, are_live: bool) -> Self {
        let servers = input::merge(servers);
        let partial = partial(&servers, &tally);
        let (mut read, mut disabled) = (Vec::new(), Vec::new());
        for server in servers {
            let entry =
                server.of_kind(ItemKind::Launch).next().filter(|_| !server.items.iter().any(Snapshot::is_pinnable));
            match entry {
                Some(_) if partial.contains(&server.name) => {}
                Some(entry) if !config::is_enabled(entry) => disabled.push(server.name),
                Some(entry) if !are_live => {
                    let cause = "its tools were not read: give the config with --config to start it";
                    tally.problems.push(Problem::at(entry.node().location(), cause).on_server(&server.name));
                }
                _ => read.push(server),
            }
        }
        Self { servers: read, partial, disabled, tally }
    }
}

/// The names of the servers that a problem names, or whose file has a problem that names no server.
pub fn partial(servers: &[Server], tally: &Tally) -> FxHashSet<String> {
    let unnamed = tally.problems.iter().filter(|problem| problem.server.is_none());
    let files: FxHashSet<_> = unnamed.map(|problem| &problem.file).collect();
    let is_in_one = |server: &&Server| server.items.iter().any(|item| files.contains(&item.document().origin().file));
    let named = tally.problems.iter().filter_map(|problem| problem.server.clone());
    named.chain(servers.iter().filter(is_in_one).map(|server| server.name.clone())).collect()
}
