//! Remembers the newest signed allowlist that this user has seen, so that an older one cannot be put back.

use std::{fs, io, path::Path};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{atomic::AtomicFile, folders};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Seen {
    version: u32,
    updated: Timestamp,
}

/// Notes when the list at `allowlist` was `updated`. It fails if a later one was seen there.
pub(super) fn advance(allowlist: &Path, updated: Option<Timestamp>) -> Result<(), String> {
    let folder = folders::own_state().map_err(|error| error.to_string())?.join("allowlists");
    let name = hex::encode(&Sha256::digest(allowlist.as_os_str().as_encoded_bytes())[..16]);
    let file = folder.join(name).with_extension("json");
    let failed = |error: io::Error| format!("its age cannot be checked in {}: {error}", file.display());

    fs::create_dir_all(&folder).map_err(failed)?;
    // Guards start side by side, and a slow one must not write an older time over a newer.
    let turn = fs::File::create(file.with_extension("turn")).map_err(failed)?;
    turn.lock().map_err(failed)?;
    let newest = match fs::read(&file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        read => Some(read.and_then(|bytes| Ok(serde_json::from_slice::<Seen>(&bytes)?)).map_err(failed)?.updated),
    };
    match (newest, updated) {
        (Some(newest), _) if updated < Some(newest) => {
            Err(format!("it is older than the list of {newest}, which was seen here before"))
        }
        (_, Some(updated)) if newest < Some(updated) => {
            let seen = serde_json::json!(Seen { version: VERSION, updated });
            AtomicFile::write(&file, seen.to_string().as_bytes()).map_err(failed)
        }
        _ => Ok(()),
    }
}
