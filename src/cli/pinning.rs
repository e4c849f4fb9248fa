//! What the commands around a lockfile share: where it is, and which servers can be compared with it.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::{
    setup::{ReportArgs, Setup},
    source::{Coverage, Scope, SourceArgs},
};
use crate::{
    clients,
    input::{self, Item, ItemKind, Server, Tally},
    model::Problem,
    pin::{self, Snapshot},
    report::Job,
};

const PROJECT_LOCKFILE: &str = "toolvet.lock";

#[derive(Clone, Debug, Default, clap::Args)]
pub struct LockArgs {
    /// The lockfile [default: toolvet.lock; for a config that wrap has edited, the per-user one]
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
            clients::read_each(&files, source.live.installed).entries.iter().any(|entry| entry.guarded)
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
    pub report: ReportArgs,
}

impl CheckArgs {
    /// Also gives the lockfile's path.
    pub fn set_up(&self, job: Job) -> anyhow::Result<(Setup, PathBuf)> {
        let path = self.lock.path_for(&self.source);
        Ok((self.report.set_up(job, self.source.inputs().chain([&path]), None)?, path))
    }
}

/// The servers of a source, one for each name.
pub struct Subjects {
    /// Those whose definitions were read, if only in part.
    pub servers: Vec<Server>,
    /// The names of those that were read in part.
    pub partial: FxHashSet<String>,
    /// The names of disabled entries. One that `--server` asks for is a problem instead.
    pub disabled: Vec<String>,
    /// It has a problem for every other server.
    pub coverage: Coverage,
}

impl Subjects {
    pub fn read(source: &SourceArgs, scope: &Scope) -> anyhow::Result<Self> {
        let (servers, coverage) = source.read_all(scope)?;
        let mut subjects = Self::new(servers, coverage, source.paths.is_empty());
        let named = subjects.disabled.extract_if(.., |name| scope.servers.is_given() && scope.servers.wants(name));
        let problems = named.map(|name| Problem::new("it is disabled, and was not read").on_server(&name));
        subjects.coverage.tally.problems.extend(problems);
        Ok(subjects)
    }

    /// `are_live` says that every enabled entry was started, so that one with nothing to show declares nothing.
    pub fn new(servers: Vec<Server>, mut coverage: Coverage, are_live: bool) -> Self {
        let mut servers = input::merge(servers);
        // Hooks are judged, and have no pins.
        servers.retain(|server| server.is_mcp_server() || server.items.iter().any(Snapshot::is_pinnable));
        let partial = partial(&servers, &coverage.tally);
        let (mut read, mut disabled) = (Vec::new(), Vec::new());
        for server in servers {
            match unstarted_entry(&server, are_live) {
                _ if partial.contains(&server.name) && is_entry_only(&server) => {}
                Some(entry) if entry.is_disabled => disabled.push(server.name),
                Some(entry) => {
                    let cause = "its tools were not read: give the config with --config to start it";
                    coverage.tally.problems.push(Problem::at(entry.node().location(), cause).on_server(&server.name));
                }
                None => read.push(server),
            }
        }
        Self { servers: read, partial, disabled, coverage }
    }
}

/// The entry of a server that was not started, if that is all that there is of it.
pub fn unstarted_entry(server: &Server, are_live: bool) -> Option<&Item> {
    server.of_kind(ItemKind::Launch).next().filter(|entry| is_entry_only(server) && (entry.is_disabled || !are_live))
}

fn is_entry_only(server: &Server) -> bool {
    server.of_kind(ItemKind::Launch).next().is_some() && !server.items.iter().any(Snapshot::is_pinnable)
}

/// The names of the servers that a problem names, or whose file has a problem that names no server.
pub fn partial(servers: &[Server], tally: &Tally) -> FxHashSet<String> {
    let unnamed = tally.problems.iter().filter(|problem| problem.server.is_none());
    let files: FxHashSet<_> = unnamed.map(|problem| &problem.file).collect();
    let is_in_one = |server: &&Server| server.items.iter().any(|item| files.contains(&item.document().origin().file));
    let named = tally.problems.iter().filter_map(|problem| problem.server.clone());
    named.chain(servers.iter().filter(is_in_one).map(|server| server.name.clone())).collect()
}
