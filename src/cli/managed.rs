//! `--managed`, which every command takes.

use std::path::{Path, PathBuf};

use crate::{guard::Policy, managed::Managed, model::Problem};

#[derive(Clone, Debug, Default, clap::Args)]
pub struct ManagedArgs {
    /// A company's settings, to stand in where this computer has no managed.toml
    #[arg(long, global = true, value_name = "FILE", display_order = 901)]
    pub managed: Option<PathBuf>,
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
