//! The subcommands.

mod approve;
mod attest;
mod capture;
mod completions;
mod confirm;
mod diff;
mod guard;
mod login;
mod model;
mod policy;
mod revoke;
mod rules;
mod scan;
mod status;
mod verify;
mod vet;
mod wrap;

use clap::Subcommand;

use crate::report::Status;

/// The command with which toolvet starts itself to renew a login.
pub const RENEW: &str = "renew-login";

/// How `--help` groups the commands.
pub const GROUPS: [(&str, &str); 4] = [
    ("Check", "scan vet attest capture"),
    ("Approve", "approve revoke verify diff"),
    ("Guard", "wrap unwrap guard status confirm policy"),
    ("Set up", "login logout rules model completions man"),
];

// Only the options of the command that runs are built. A doc comment on a struct of options would then replace the
// command's summary, so those have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
#[allow(clippy::large_enum_variant, reason = "there is one in a process")]
pub enum Command {
    /// Find attacks in tool lists, configs and skills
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
    /// Allow a call, or release a result, that a guard keeps waiting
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

impl Command {
    /// `definition` gives the whole command line, from which completions and man pages are made.
    pub fn run(self, definition: fn() -> clap::Command) -> anyhow::Result<Status> {
        match self {
            Self::Scan(args) => scan::run(args),
            Self::Capture(args) => capture::run(args),
            Self::Vet(args) => vet::run(args),
            Self::Attest(args) => attest::run(args),
            Self::Approve(args) => approve::run(args),
            Self::Revoke(args) => revoke::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Diff(args) => diff::run(args),
            Self::Login(args) => login::login(args),
            Self::Logout(args) => login::logout(args),
            Self::Renew(args) => login::renew(args),
            Self::Wrap(args) => wrap::wrap(args),
            Self::Unwrap(args) => wrap::unwrap(args),
            Self::Guard(args) => guard::run(args),
            Self::Confirm(args) => confirm::run(args),
            Self::Status(args) => status::run(args),
            Self::Policy(args) => policy::run(args),
            Self::Rules(args) => rules::run(args),
            Self::Model(args) => model::run(args),
            Self::Completions(args) => completions::run(args, definition()),
            Self::Man(args) => completions::run_man(args, definition()),
        }
    }
}
