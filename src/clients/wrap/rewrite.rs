//! Writes new text for some entries into a config file, and leaves every other byte as it was.

use std::{
    fs::{self, DirBuilder},
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{members::json_of, splice};
use crate::{
    atomic::AtomicFile,
    clients::{self, Entry},
    model::Problem,
};

/// How often to start again when a running client has saved the file meanwhile.
const ATTEMPTS: usize = 3;

/// Replaces each entry of `file` with its new text, and gives the path of the backup.
pub fn rewrite(file: &Path, edits: &[(&Entry, String)]) -> Result<PathBuf, Problem> {
    let failed = |error: io::Error| Problem::in_file(file, format_args!("cannot write: {error}"));
    let state = || fs::metadata(file).and_then(|it| Ok((it.modified()?, it.len())));
    for _ in 0..ATTEMPTS {
        let (before, old) = (state().map_err(failed)?, fs::read(file).map_err(failed)?);
        let new = encoded_like(&old, &edited(file, edits)?);
        let backup = back_up(file, &old)
            .map_err(|error| Problem::in_file(file, format_args!("cannot keep a backup: {error}")))?;
        // The quick check comes last, to leave a client the least time to save unseen.
        let is_untouched = || fs::read(file).is_ok_and(|now| now == old) && state().is_ok_and(|now| now == before);
        let mut replacement = AtomicFile::create(file).map_err(failed)?;
        replacement.write_all(&new).map_err(failed)?;
        if replacement.commit_if(is_untouched).map_err(failed)? {
            return backup.keep().map_err(|error| failed(error.error));
        }
    }
    Err(Problem::in_file(file, "its client keeps saving it, so it was left alone; close the client and try again"))
}

/// The file as it is now, with the edits. Its client may have saved it while the person was reading.
fn edited(file: &Path, edits: &[(&Entry, String)]) -> Result<String, Problem> {
    let mut now = clients::read(file).entries;
    now.retain(|entry| entry.file().is_some_and(|own| *own == *file));
    let mut text = now.first().map_or("", |entry| entry.document().source()).to_owned();
    let mut replaced = 0;
    for entry in now.iter().rev() {
        if let Some((_, new)) = edits.iter().find(|(shown, _)| is_same(shown, entry)) {
            let Some(edited) = splice::replaced(&text, entry, new) else { break };
            text = edited;
            replaced += 1;
        }
    }
    if replaced < edits.len() {
        return Err(Problem::in_file(file, "its servers were edited meanwhile, so it was left alone; try again"));
    }
    Ok(text)
}

/// Whether two readings of one file show an entry alike.
fn is_same(one: &Entry, other: &Entry) -> bool {
    (one.key().text(), &one.project, one.source()) == (other.key().text(), &other.project, other.source())
        && json_of(one.node()) == json_of(other.node())
}

/// A backup holds the config's secrets. Beside the config it could be committed, so it goes to the user's own folder.
fn back_up(file: &Path, content: &[u8]) -> io::Result<tempfile::TempPath> {
    let folder = crate::folders::own_state()?.join("backups");
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder)?;
    let time = jiff::Timestamp::now().strftime("%Y-%m-%dT%H-%M-%SZ-").to_string();
    let name = format!("-{}", file.file_name().unwrap_or_default().display());
    // Only its owner can read a temporary file.
    let mut copy = tempfile::Builder::new().prefix(&time).suffix(&name).tempfile_in(folder)?;
    copy.write_all(content)?;
    copy.as_file().sync_all()?;
    Ok(copy.into_temp_path())
}

fn encoded_like(old: &[u8], text: &str) -> Vec<u8> {
    let units = std::iter::once(0xfeff).chain(text.encode_utf16());
    match old {
        [0xff, 0xfe, ..] => units.flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => units.flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => [&old[..3], text.as_bytes()].concat(),
        _ => text.into(),
    }
}
