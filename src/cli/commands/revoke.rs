//! `toolvet revoke`

use std::{num::NonZeroUsize, path::PathBuf};

use crate::cli::{pinning::LockArgs, terminal};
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
  toolvet revoke time --form 1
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
    /// Revoke only this version or form, by the number that `toolvet status` shows
    #[arg(long, value_name = "N", conflicts_with = "tools")]
    form: Option<NonZeroUsize>,
    #[command(flatten)]
    lock: LockArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let name = args.server.or(args.name).unwrap_or_default();
    let in_force = args.lock.in_force()?;
    let paths = in_force.iter().map(|it| it.writable().map(PathBuf::from)).collect::<Result<Vec<_>, _>>()?;
    for approvals in &in_force {
        anyhow::ensure!(
            !approvals.allowlist_names(&name)?,
            "{name} is on the company's list, which only the company changes"
        );
    }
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
        match args.form.map(NonZeroUsize::get) {
            Some(form) if form > pinned.forms.len().max(1) => return Err(missing(format!("it has no form {form}"))),
            Some(form) if pinned.forms.len() > 1 => return Ok(pinned.retire(form - 1)),
            _ => {}
        }
        if args.tools.is_empty() {
            return Ok(lockfile.servers.remove(&name).map_or(0, |pinned| pinned.pins.len()));
        }
        let revoked =
            pinned.pins.extract_if(.., |pin| pin.kind == ItemKind::Tool && args.tools.contains(&pin.name)).count();
        pinned.forget_lost_pins();
        Ok(revoked)
    })?;
    let form = args.form.map(|form| format!("form {form} and ")).unwrap_or_default();
    terminal::to_stdout(visible(&format!("Revoked {form}{} of {name} in {}.", count(revoked, "pin"), path.display())));
    if let Some(other) = other {
        terminal::to_stderr(visible(&format!(
            "{} is unchanged; to revoke there too, give it with --lock.",
            other.display()
        )));
    }
    Ok(Status::Passed)
}
