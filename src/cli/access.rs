//! The access of approved servers: what `status` says of it, and how `approve` changes it without starting anything.

use std::path::{self, Path};

use serde::Serialize;

use super::terminal;
use crate::{
    guard::Incident,
    model::Problem,
    pin::{Lockfile, PinnedServer},
    report::Status,
    text::visible,
    vet::{Confinement, Wish},
};

pub fn replace(path: &Path, name: &str, wish: &Wish) -> anyhow::Result<Status> {
    let confinement = Confinement { access: wish.or(None), notes: Vec::new() };
    Lockfile::update(path, |lockfile| {
        let unknown = || Problem::in_file(path, format_args!("it approves no server {name}"));
        lockfile.servers.get_mut(name).ok_or_else(unknown)?.sandbox = confinement.access.clone();
        Ok(())
    })?;
    terminal::to_stdout(visible(&format!(
        "Changed {name} in {}. It counts from the server's next start.",
        path.display()
    )));
    confinement.sentences().iter().for_each(|sentence| terminal::to_stdout(format_args!("  {}", visible(sentence))));
    Ok(Status::Passed)
}

/// Whether the guard would start it with all of the user's rights.
pub fn is_unconfined(pinned: &PinnedServer) -> bool {
    let launches = pinned.programs().map(ToString::to_string).chain(pinned.launch.clone());
    let is_hosted = launches.map(|launch| launch.starts_with("http://") || launch.starts_with("https://")).min();
    pinned.sandbox.is_none() && pinned.tools().next().is_some() && is_hosted != Some(true)
}

/// An act that the sandbox denied.
#[derive(Serialize)]
pub struct Blocked {
    #[serde(flatten)]
    pub incident: Incident,
    /// The command that would allow it; `None` if none can, or if it is allowed by now.
    pub command: Option<String>,
}

impl Blocked {
    pub fn new(incident: Incident) -> Self {
        Self { incident, command: None }
    }

    pub fn advise(&mut self, pinned: &PinnedServer, lockfile: &Path) {
        let Some((grant, mut access)) = self.incident.grant.clone().zip(pinned.sandbox.clone()) else { return };
        if !grant.beyond(&access).is_empty() {
            access.extend(grant);
            let lockfile = path::absolute(lockfile).unwrap_or_default();
            let start = ["toolvet", "approve", "--name", &self.incident.server, "--lock", &lockfile.to_string_lossy()];
            self.command = shlex::try_join(start).ok().map(|start| format!("{start} {}", access.command_line()));
        }
    }
}
