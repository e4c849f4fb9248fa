//! `--managed`, which every command takes.

use std::path::{Path, PathBuf};

use crate::{guard::Policy, managed::Managed, model::Problem};

/// The option is declared once, for all commands. Those that it bears on read it through this.
#[derive(Clone, Debug, Default)]
pub struct ManagedArgs {
    pub managed: Option<PathBuf>,
}

impl clap::FromArgMatches for ManagedArgs {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self { managed: matches.get_one("managed").cloned() })
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}

impl clap::Args for ManagedArgs {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}

impl ManagedArgs {
    pub fn read(&self) -> Result<Option<Managed>, Problem> {
        Managed::find(self.managed.as_deref())
    }

    /// The company's settings, and the policy that is in force beside the user's `own`.
    pub fn policy(&self, own: Option<&Path>) -> Result<(Option<Managed>, Policy), Problem> {
        let (managed, own) = (self.read()?, own.map(Policy::read).transpose()?);
        let policy = match &managed {
            Some(managed) => managed.policy.as_deref().map(Policy::read).transpose()?.unwrap_or_default().binding(own),
            None => own.unwrap_or_default(),
        };
        Ok((managed, policy))
    }
}
