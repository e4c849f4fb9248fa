//! The sandbox in which the guard runs a server.

use std::{env, path::Path};

use crate::{
    mcp::Launch,
    pin::PinnedServer,
    sandbox::{self, Sandbox},
};

/// The sandbox that an approval records. There is none for a hosted server, or where the approval records none.
pub(super) fn sandbox(
    name: &str,
    pinned: Option<&PinnedServer>,
    launch: &Launch,
    lockfile: &Path,
) -> Result<Option<Sandbox>, String> {
    let Some(start) = launch.start() else { return Ok(None) };
    let Some(access) = pinned.and_then(|pinned| pinned.sandbox.clone()) else { return Ok(None) };
    let container = start.runs_container().then_some("what a container reaches is the container's business");
    if let Some(obstacle) = container.or(sandbox::obstacle()) {
        return Err(format!(
            "not started: it must run in a sandbox, and {obstacle}; `approve --no-sandbox` lifts that"
        ));
    }
    let sandbox = Sandbox::kept(access, name, lockfile);
    sandbox.map(Some).map_err(|error| format!("cannot make the server's own folders: {error}"))
}

/// A guard inherits the server's variables among many others. This names those that were approved as the server's
/// own, so that it may read the paths in them.
pub(super) fn with_approved_variables(launch: &Launch, pinned: Option<&PinnedServer>) -> Launch {
    let mut launch = launch.clone();
    if let (Launch::Stdio { env: own, .. }, Some(pinned)) = (&mut launch, pinned) {
        let inherited =
            env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
        own.splice(..0, inherited.filter(|(name, _)| pinned.programs().any(|program| program.has_variable(name))));
    }
    launch
}
