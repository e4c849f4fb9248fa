//! The options that say what a started server may reach.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::ensure;

use super::terminal;
use crate::{
    clients::Entry,
    guard::State,
    mcp::Launch,
    model::Problem,
    sandbox::{self, Access, Host, Place},
    scan::Scanner,
    text::visible,
    vet::{Confiner, Wish},
};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Sandbox")]
pub struct SandboxArgs {
    /// Let a started server read this file or folder (repeatable)
    #[arg(long, value_name = "PATH")]
    read: Vec<PathBuf>,
    /// Let it read and change this file or folder, or use this Unix socket (repeatable)
    #[arg(long, value_name = "PATH")]
    write: Vec<PathBuf>,
    /// Let it connect to this host, such as api.example.com, localhost:5432, or '*' for any public one (repeatable)
    #[arg(long, value_name = "HOST")]
    net: Vec<Host>,
    /// Run it with all of your rights
    #[arg(long, conflicts_with_all = ["read", "write", "net"])]
    no_sandbox: bool,
}

impl SandboxArgs {
    pub fn wish(&self) -> Wish {
        let places = |paths: &[PathBuf]| paths.iter().map(|path| Place::new(path)).collect();
        let access =
            Access { read: places(&self.read), write: places(&self.write), net: self.net.iter().cloned().collect() };
        match () {
            _ if self.no_sandbox => Wish::NoSandbox,
            _ if access.is_empty() => Wish::Unsaid,
            _ => Wish::Access(access),
        }
    }

    /// Chooses the sandboxes for approvals in the lockfile at `path`.
    pub fn confiner<'s>(&self, scanner: &'s Scanner, path: &Path) -> Confiner<'s> {
        let protected = [("the lockfile", path.to_owned()), ("the guard's state", State::beside(path).log_path())];
        Confiner { scanner, wish: self.wish(), protected }
    }

    /// Only what exists can be granted, and a slip in a path should show at once.
    pub fn check(&self) -> anyhow::Result<()> {
        for (option, paths) in [("--read", &self.read), ("--write", &self.write)] {
            for path in paths {
                ensure!(
                    Place::new(path).path().exists(),
                    "{option} {}: there is no such file or folder",
                    path.display()
                );
            }
        }
        Ok(())
    }

    /// The grants with which to start an entry; `None` if it runs unconfined, which may take the user's consent.
    pub fn for_entry(&self, entry: &Entry, launch: &Launch) -> Result<Option<Access>, Problem> {
        let Some(start) = launch.start().filter(|_| !self.no_sandbox) else { return Ok(None) };
        let name = visible(&entry.name);
        if start.runs_container() {
            terminal::to_stderr(format_args!(
                "{name} runs in a container, and what it can reach is the container's business."
            ));
            return Ok(None);
        }
        let Some(obstacle) = sandbox::obstacle() else { return Ok(Some(self.wish().access())) };
        // --yes does not answer this: a script that counts on the sandbox must not lose it unawares.
        let question = format!("{name} cannot be confined: {obstacle}. Run it with all of your rights? [y]es, [N]o");
        if io::stdin().is_terminal() && terminal::choose(&question, &["yes"]).is_some() {
            return Ok(None);
        }
        let advice = "To run it with all of your rights, give --no-sandbox";
        Err(entry.problem(format!("not started, since it cannot be confined: {obstacle}. {advice}")))
    }
}
