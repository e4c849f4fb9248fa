//! Where the lines of a log come from, so that each can be read alone.

use std::hash::{BuildHasher, RandomState};

use serde::Serialize;

/// What every line says of the process that wrote it.
#[derive(Debug, Serialize)]
pub(super) struct Origin {
    host: Option<String>,
    user: Option<String>,
    /// The name and version that the client gives itself. A command at a terminal has none.
    pub client: Option<String>,
    /// Equal for the lines of one guard.
    connection: String,
}

impl Origin {
    pub(super) fn of_this_process() -> Self {
        let (host, user) = host_and_user();
        let connection = format!("{:016x}", RandomState::new().hash_one(std::process::id()));
        Self { host, user, client: None, connection }
    }
}

/// From the system, since a client's config can set any variable.
#[cfg(all(unix, feature = "live"))]
fn host_and_user() -> (Option<String>, Option<String>) {
    use nix::unistd::{User, gethostname, getuid};
    let user = User::from_uid(getuid()).ok().flatten().map_or_else(|| getuid().to_string(), |user| user.name);
    (gethostname().ok().map(|host| host.to_string_lossy().into_owned()), Some(user))
}

#[cfg(not(all(unix, feature = "live")))]
fn host_and_user() -> (Option<String>, Option<String>) {
    (std::env::var("COMPUTERNAME").ok(), std::env::var("USERNAME").ok())
}
