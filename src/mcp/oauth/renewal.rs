//! Renews a login that many processes share.
//!
//! A refresh token may be good for one use, and a second use may end the login. So a renewal holds a lock, and does
//! nothing if another has been quicker. It also runs in a process of its own, since a guard that is killed between the
//! request and the write would take the only valid token with it.

use std::{
    env,
    process::{Command, Stdio},
    sync::OnceLock,
};

use super::{Store, fetch::Fetcher, grant::Denial};
use crate::mcp::orphans;

static SUBCOMMAND: OnceLock<&str> = OnceLock::new();

/// Has renewals done by starting this program with `subcommand`, a name and a serial number. That must call
/// [`renew_here`] with them, and print any error on standard output.
pub fn renew_apart(subcommand: &'static str) {
    let _ = SUBCOMMAND.set(subcommand);
}

/// Replaces the tokens with this `serial`. Afterwards the store has newer ones, or none if the login has ended.
pub(in crate::mcp) fn renew(store: &Store, serial: u64) -> Result<(), String> {
    let apart = SUBCOMMAND.get().and_then(|subcommand| {
        let mut command = Command::new(env::current_exe().ok()?);
        command.args([subcommand, store.name.as_str(), &serial.to_string()]);
        // Clients end a guard's whole process group.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        orphans::spare(child.id());
        child.wait_with_output().ok()
    });
    match apart {
        Some(output) if output.status.success() => Ok(()),
        Some(output) if !output.stdout.is_empty() => Err(String::from_utf8_lossy(&output.stdout).trim().to_owned()),
        _ => renew_here(&store.name, serial),
    }
}

/// Renews the login with this name in this process, unless its tokens are no longer those with this `serial`.
pub fn renew_here(name: &str, serial: u64) -> Result<(), String> {
    let store = Store::named(name)?;
    let _lock = store.lock()?;
    let Some((mut login, key)) = store.open()?.filter(|(login, _)| login.is_renewable()) else { return Ok(()) };
    let Some(old) = login.tokens.take().filter(|tokens| tokens.serial == serial) else { return Ok(()) };
    let fetcher = Fetcher::within(login.authority.bounds.clone())?;
    let refresh = old.refresh.as_deref().filter(|_| !login.authority.uses_client_credentials);
    login.tokens = match login.authority.reissue(refresh, &fetcher) {
        Ok(tokens) => Some(tokens),
        Err(Denial::Refused(words))
            if words.starts_with("temporarily_unavailable") || words.starts_with("server_error") =>
        {
            return Err("the authorization server is unavailable; try again later".to_owned());
        }
        Err(Denial::Refused(_)) => None,
        Err(Denial::Failed(cause)) => return Err(cause),
    };
    store.write(&login, &key)
}
