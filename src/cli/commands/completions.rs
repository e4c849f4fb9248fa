//! `toolvet completions` and `toolvet man`, both made from the definitions that give `--help`.

use std::{fs, path::PathBuf};

use anyhow::Context;

use crate::cli::destination::Destination;
use crate::report::Status;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet completions bash > ~/.local/share/bash-completion/completions/toolvet
  toolvet completions fish > ~/.config/fish/completions/toolvet.fish")]
pub struct Args {
    /// The shell to write a script for
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet man | man -l -
  toolvet man ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write a page for every command into this folder, in place of printing the main one
    folder: Option<PathBuf>,
}

pub fn run(Args { shell }: Args, mut command: clap::Command) -> anyhow::Result<Status> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "toolvet", &mut script);
    Destination::write_whole(None, script)?;
    Ok(Status::Passed)
}

pub fn run_man(ManArgs { folder }: ManArgs, command: clap::Command) -> anyhow::Result<Status> {
    match folder {
        None => Destination::open(None)?.write(|out| clap_mangen::Man::new(command).render(out))?,
        Some(folder) => fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(command, &folder))
            .with_context(|| format!("cannot write to {}", folder.display()))?,
    }
    Ok(Status::Passed)
}
