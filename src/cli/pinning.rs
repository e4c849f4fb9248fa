//! What the commands around a lockfile share: where it is, and which servers can be compared with it.

use std::path::PathBuf;

use super::{
    managed::ManagedArgs,
    setup::{ReportArgs, Setup},
    source::{Coverage, Scope, SourceArgs},
};
use crate::{
    clients,
    managed::Approvals,
    model::Problem,
    pin::{self, Subjects},
    report::Job,
};

const PROJECT_LOCKFILE: &str = "toolvet.lock";

#[derive(Clone, Debug, Default, clap::Args)]
pub struct LockArgs {
    /// The lockfile [default: toolvet.lock; for a config that wrap has edited, the per-user one]
    #[arg(long = "lock", value_name = "FILE")]
    pub given: Option<PathBuf>,
    #[command(flatten)]
    pub managed: ManagedArgs,
}

impl LockArgs {
    /// The option's help for a command that goes by [`Self::existing`].
    pub const EITHER: &str = "The lockfile [default: toolvet.lock, and the per-user one that wrap writes]";

    /// The approvals for these servers.
    pub fn approvals_for(&self, source: &SourceArgs) -> Result<Approvals, Problem> {
        Ok(self.under_company()?.unwrap_or_else(|| Approvals { managed: None, own: self.path_for(source) }))
    }

    /// The company's approvals, or else those of each lockfile of [`Self::existing`].
    pub fn in_force(&self) -> Result<Vec<Approvals>, Problem> {
        let own = || self.existing().into_iter().map(|own| Approvals { managed: None, own }).collect();
        Ok(self.under_company()?.map_or_else(own, |approvals| vec![approvals]))
    }

    fn under_company(&self) -> Result<Option<Approvals>, Problem> {
        let Some(managed) = self.managed.read()? else { return Ok(None) };
        Ok(Some(Approvals { managed: Some(managed), own: self.given.clone().map_or_else(pin::default_lockfile, Ok)? }))
    }

    /// The lockfile for these servers. That of a config which `wrap` has edited is the per-user one.
    fn path_for(&self, source: &SourceArgs) -> PathBuf {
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

// The options of a command that reports on servers beside a lockfile.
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
    /// Also gives the approvals to compare with.
    pub fn set_up(&self, job: Job) -> anyhow::Result<(Setup, Approvals)> {
        let approvals = self.lock.approvals_for(&self.source)?;
        Ok((self.report.set_up(job, self.source.inputs().chain(&approvals.files()), None)?, approvals))
    }
}

/// The servers of a source that can be compared with a lockfile.
pub fn read_subjects(source: &SourceArgs, scope: &Scope) -> anyhow::Result<(Subjects, Coverage)> {
    let (servers, mut coverage) = source.read_all(scope)?;
    let mut subjects = Subjects::new(servers, &coverage.tally, source.paths.is_empty());
    let named = subjects.disabled.extract_if(.., |name| scope.servers.is_given() && scope.servers.wants(name));
    let problems = named.map(|name| Problem::new("it is disabled, and was not read").on_server(&name));
    coverage.tally.problems.extend(problems);
    Ok((subjects, coverage))
}
