//! The folders that belong to the user, and to no project.

use std::{io, path::PathBuf};

use etcetera::BaseStrategy;

/// Where toolvet keeps what must outlive a run: `~/.local/state/toolvet`, or the system's counterpart.
pub fn own_state() -> io::Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    Ok(folders.state_dir().unwrap_or_else(|| folders.cache_dir()).join("toolvet"))
}
