//! `toolvet revoke`

use std::path::PathBuf;

use super::{pinning::LockArgs, terminal};
use crate::{
    input::ItemKind,
    model::{Problem, wording::count},
    pin::Lockfile,
    report::Status,
    text::visible,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet revoke time
  toolvet revoke github --tool delete_repository")]
#[command(mut_arg("given", |lock| lock.help(LockArgs::EITHER)))]
pub struct Args {
    /// The server's name in the lockfile
    #[arg(required_unless_present = "name")]
    server: Option<String>,
    /// The same as SERVER
    #[arg(long, alias = "server", value_name = "NAME", conflicts_with = "server")]
    name: Option<String>,
    /// Revoke only this tool (repeatable)
    #[arg(long = "tool", value_name = "TOOL")]
    tools: Vec<String>,
    #[command(flatten)]
    lock: LockArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let name = args.server.or(args.name).unwrap_or_default();
    let paths = args.lock.existing();
    anyhow::ensure!(
        paths.iter().any(|path| path.exists()),
        "there is no lockfile to revoke from; name one with --lock"
    );
    let has_server = |path: &&PathBuf| Lockfile::read(path).map_or(true, |it| it.servers.contains_key(&name));
    let mut holders = paths.iter().filter(has_server);
    let (path, other) = (holders.next().unwrap_or(&paths[0]), holders.next());
    let missing = |what: String| Problem::in_file(path, what).on_server(&name);
    let revoked = Lockfile::update(path, |lockfile| {
        let pinned = lockfile.servers.get_mut(&name).ok_or_else(|| missing("it is not approved".to_owned()))?;
        if let Some(tool) = args.tools.iter().find(|tool| pinned.tool(tool).is_none()) {
            return Err(missing(format!("tool {tool} is not approved")));
        }
        if args.tools.is_empty() {
            return Ok(lockfile.servers.remove(&name).map_or(0, |pinned| pinned.pins.len()));
        }
        Ok(pinned.pins.extract_if(.., |pin| pin.kind == ItemKind::Tool && args.tools.contains(&pin.name)).count())
    })?;
    terminal::to_stdout(visible(&format!("Revoked {} of {name} in {}.", count(revoked, "pin"), path.display())));
    if let Some(other) = other {
        terminal::to_stderr(visible(&format!(
            "{} is unchanged; to revoke there too, give it with --lock.",
            other.display()
        )));
    }
    Ok(Status::Passed)
}
