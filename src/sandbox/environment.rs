//! The variables that a confined program needs in order to find its way.

use std::{env, path::Path, process::Command};

use super::{
    Start,
    reach::{TRUST_VARIABLES, version_managers},
};

/// Variables that would send a program to the user's caches and settings, which it cannot reach.
const USER_FOLDERS: &str = "XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_RUNTIME_DIR XDG_STATE_HOME TEMP TMP \
    npm_config_cache npm_config_userconfig NPM_CONFIG_CACHE NPM_CONFIG_USERCONFIG PIP_CACHE_DIR PIPX_HOME \
    UV_CACHE_DIR UV_TOOL_DIR GOCACHE GOMODCACHE GOPATH";

/// Points `command`, which is built from `start`, to folders of its own.
pub(super) fn prepare(command: &mut Command, start: Start, home: &Path, temporary: &Path) {
    for name in USER_FOLDERS.split_whitespace() {
        command.env_remove(name);
    }
    let trust = TRUST_VARIABLES.iter().filter_map(|name| Some((name, start.variable(name)?)));
    command.envs(trust).envs(version_managers().map(|(name, folder, _)| (name, folder)));
    command.env("HOME", home).env("TMPDIR", temporary);
    // Look-ups come to us, and our own resolver tries the search domains.
    command.env("LOCALDOMAIN", "").env("npm_config_update_notifier", "false");
    // The server would take `~` for its own home folder, where the user means theirs.
    if let Some(home) = env::home_dir() {
        let meant = start.env.iter().filter_map(|(name, value)| Some((name, home.join(value.strip_prefix("~/")?))));
        command.envs(meant);
    }
}
