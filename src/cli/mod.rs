//! The `toolvet` command: a file for each subcommand in `commands`, and here the options and prompts that they share.

mod access;
mod approval;
mod approve_line;
mod baseline;
mod commands;
mod confinement;
mod consent;
mod destination;
mod encoder;
mod filter;
mod live;
mod managed;
mod output;
mod overwrite;
mod packs;
mod pinning;
mod progress;
mod saved;
mod settings;
mod setup;
mod sign_in;
mod source;
mod terminal;

use std::{num::NonZeroUsize, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser};
use commands::{Command, RENEW};

use crate::{model::Problem, report::Status, rules::PackError};

/// Scan, pin and guard the tool lists of MCP servers.
#[derive(Parser)]
#[command(
    name = "toolvet",
    version,
    after_help = "Exit status: 0 all was checked and passed; 1 findings or drift; 2 something could not be checked.

Examples:
  toolvet scan tools.json
  toolvet vet --name time -- mcp-server-time"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use [default: one for each core]
    #[arg(long, short, global = true, value_name = "N", display_order = 900)]
    jobs: Option<NonZeroUsize>,
    /// A company's settings, to stand in where this computer has no managed.toml
    #[arg(long, global = true, value_name = "FILE", display_order = 901)]
    managed: Option<PathBuf>,
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let Cli { command, jobs, .. } = Cli::from_arg_matches(&definition().get_matches()).unwrap_or_else(|it| it.exit());
    crate::mcp::oauth::renew_apart(RENEW);
    // The guard's main thread only waits, so work that is handed to it would never be done.
    let threads = if matches!(command, Command::Guard(_)) { Ok(()) } else { use_threads(jobs) };
    let result = threads.and_then(|()| command.run(definition));
    progress::clear();
    result.unwrap_or_else(|error| complain(&error)).into()
}

/// The whole command line. Its help lists the commands in groups, which clap cannot do by itself.
fn definition() -> clap::Command {
    let command = Cli::command();
    let heading = *command.get_styles().get_header();
    let line = |name: &str| {
        let about = command.find_subcommand(name).and_then(clap::Command::get_about).expect("each has a summary");
        format!("  {name:12} {about}\n")
    };
    let group = |(title, names): (&str, &str)| {
        format!("{heading}{title}:{heading:#}\n{}\n", names.split(' ').map(line).collect::<String>())
    };
    let groups = commands::GROUPS.map(group).concat();
    let options = format!("{heading}Options:{heading:#}\n{{options}}");
    command.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{groups}{options}{{after-help}}"))
}

/// This thread is one of the pool, so `--jobs 1` starts no other.
fn use_threads(jobs: Option<NonZeroUsize>) -> anyhow::Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, NonZeroUsize::get));
    Ok(pool.use_current_thread().build_global()?)
}

fn complain(error: &anyhow::Error) -> Status {
    match error.downcast_ref::<PackError>() {
        Some(fault) => terminal::to_stderr(format_args!("error: {fault}")),
        None => terminal::complain(&Problem::new(format_args!("{error:#}"))),
    }
    Status::Incomplete
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_help_lists_every_command() {
        let mut command = super::definition();
        let help = command.render_help().to_string();
        for listed in command.get_subcommands().filter(|it| !it.is_hide_set() && it.get_name() != "help") {
            assert!(help.contains(&format!("\n  {} ", listed.get_name())), "{}", listed.get_name());
        }
    }

    #[test]
    fn no_struct_of_options_replaces_the_summary_of_its_command() {
        let summaries = |command: &clap::Command| -> Vec<_> {
            let own = command.get_subcommands().filter(|it| it.get_name() != "help");
            own.map(|it| (it.get_about().cloned(), it.get_long_about().cloned())).collect()
        };
        let mut built = super::definition();
        built.build();
        assert_eq!(summaries(&built), summaries(&super::definition()));
    }
}
