//! `toolvet guard`

use std::{
    io::{self, IsTerminal},
    path::{self, Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, bail};

use crate::cli::{
    live::{ServerArgs, seconds},
    managed::ManagedArgs,
    terminal,
};
use crate::{
    guard::{self, Settings},
    managed::Approvals,
    mcp,
    pin::{self, Namespace},
    report::Status,
};

#[derive(clap::Args)]
#[command(after_help = "A client starts this in place of the server; `toolvet wrap` edits its config to do so.

Examples:
  toolvet guard --name time --lock /home/ada/toolvet.lock -- mcp-server-time
  toolvet guard --name docs --lock /home/ada/toolvet.lock --policy /home/ada/policy.yaml --url https://example.com/mcp")]
pub struct Args {
    /// The server's name in the lockfile
    #[arg(long, value_name = "NAME")]
    name: String,
    /// The lockfile. Unless a company's list is in force it must be given: a folder that a client starts in must not bring
    /// its own approvals
    #[arg(long, value_name = "FILE")]
    lock: Option<PathBuf>,
    #[command(flatten)]
    managed: ManagedArgs,
    /// Rules for calls. Without any, secret material is denied and the decision at approval holds
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// The audit log [default: LOCKFILE.state/audit.jsonl]
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// When tools are shown as server__tool
    #[arg(long, value_enum, default_value_t, value_name = "WHEN")]
    namespace: Namespace,
    /// Time that the server has for one list. Calls have no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    server: ServerArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let launch = args.server.launch()?.context("no server to guard: give a command after `--`, or --url")?;
    let (managed, policy) = args.managed.policy(args.policy.as_deref()).inspect_err(|it| drop(guard::turn_away(it)))?;
    let own = match args.lock {
        Some(own) => path::absolute(own)?,
        None if managed.is_some() => pin::default_lockfile()?,
        None => bail!("name the lockfile with --lock"),
    };
    let stand_in = managed.iter().filter(|it| it.is_stand_in()).map(|it| format!(" --managed {}", quoted(&it.file)));
    let lock_option = format!("--lock {}{}", quoted(&own), stand_in.collect::<String>());
    let settings =
        Settings { server: args.name, policy, namespace: args.namespace, timeout: args.timeout, lock_option };
    if io::stdin().is_terminal() {
        terminal::to_stderr("toolvet: waiting for an MCP client's messages on standard input; Ctrl-C ends it");
    }
    mcp::end_servers_on_interrupt();
    guard::relay(settings, &launch, Approvals { managed, own }, args.log.as_deref())?;
    Ok(Status::Passed)
}

/// A path as the user's shell takes it.
fn quoted(path: &Path) -> String {
    let path = path.to_string_lossy();
    if cfg!(windows) { format!("\"{path}\"") } else { shlex::try_quote(&path).unwrap_or_default().into_owned() }
}
