//! The `toolvet` command: one file a subcommand, and the options that they share.

mod access;
mod approval;
mod approve;
mod approve_line;
mod attest;
mod baseline;
mod capture;
mod completions;
mod confinement;
mod confirm;
mod consent;
mod destination;
mod diff;
mod filter;
mod guard;
mod installed;
mod live;
mod login;
mod managed;
mod model;
mod output;
mod overwrite;
mod packs;
mod pinning;
mod policy;
mod progress;
mod revoke;
mod rules;
mod saved;
mod scan;
mod settings;
mod setup;
mod sign_in;
mod source;
mod status;
mod terminal;
mod verify;
mod vet;
mod wrap;

use std::{num::NonZeroUsize, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::{model::Problem, report::Status, rules::PackError};

/// The command with which toolvet starts itself to renew a login.
const RENEW: &str = "renew-login";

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
    // The commands that it bears on read it themselves.
    #[command(flatten)]
    _managed: managed::ManagedArgs,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one in a process")]
enum Command {
    /// Run the rules on tool lists and report findings
    Scan(scan::Args),
    /// Save what live servers declare, verbatim
    Capture(capture::Args),
    /// Show one page for the person who decides whether to allow a server
    Vet(vet::Args),
    /// Call a server's tools in a sandbox, and report what contradicts their claims
    Attest(attest::Args),
    /// Pin a server's definitions in the lockfile
    Approve(approve::Args),
    /// Take an approval out of the lockfile
    Revoke(revoke::Args),
    /// Compare servers with the lockfile, and fail on any change
    Verify(verify::Args),
    /// Compare two saved lists, registry dumps or lockfiles
    Diff(diff::Args),
    /// Log in to a hosted server with OAuth
    Login(login::Args),
    /// Revoke a login, and forget it
    #[command(after_help = "Examples:\n  toolvet logout --url https://example.com/mcp\n  toolvet logout --installed")]
    Logout(login::ServerChoice),
    #[command(name = RENEW, hide = true)]
    Renew(login::RenewArgs),
    /// Put the guard in front of every server in a client's config
    Wrap(wrap::Args),
    /// Take the guard out of a client's config
    #[command(after_help = "Examples:\n  toolvet unwrap --config ~/.cursor/mcp.json\n  toolvet unwrap --installed")]
    Unwrap(wrap::ConfigArgs),
    /// Stand between a client and one server
    Guard(guard::Args),
    /// Allow a call that a guard keeps waiting
    Confirm(confirm::Args),
    /// Show approvals, quarantines and denied calls
    Status(status::Args),
    /// Try a call against a policy
    Policy(policy::Args),
    /// Read the rules, and test them
    Rules(rules::Args),
    /// Download the model that --deep uses
    Model(model::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Print or install the man pages
    Man(completions::ManArgs),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let Cli { command, jobs, .. } = Cli::parse();
    crate::mcp::oauth::renew_apart(RENEW);
    // The guard's main thread only waits, so work that is handed to it would never be done.
    let threads = if matches!(command, Command::Guard(_)) { Ok(()) } else { use_threads(jobs) };
    let result = threads.and_then(|()| match command {
        Command::Scan(args) => scan::run(args),
        Command::Capture(args) => capture::run(args),
        Command::Vet(args) => vet::run(args),
        Command::Attest(args) => attest::run(args),
        Command::Approve(args) => approve::run(args),
        Command::Revoke(args) => revoke::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Login(args) => login::login(args),
        Command::Logout(args) => login::logout(args),
        Command::Renew(args) => login::renew(args),
        Command::Wrap(args) => wrap::wrap(args),
        Command::Unwrap(args) => wrap::unwrap(args),
        Command::Guard(args) => guard::run(args),
        Command::Confirm(args) => confirm::run(args),
        Command::Status(args) => status::run(args),
        Command::Policy(args) => policy::run(args),
        Command::Rules(args) => rules::run(args),
        Command::Model(args) => model::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Man(args) => completions::run_man(args),
    });
    progress::clear();
    result.unwrap_or_else(|error| complain(&error)).into()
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
