//! Writes new text for some entries into a config file, and leaves every other byte as it was.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::Entry;
use crate::{atomic::AtomicFile, model::Problem};

/// Replaces each entry of `file` with its new text, and gives the path of the backup.
pub fn rewrite(file: &Path, edits: &[(&Entry, String)]) -> Result<PathBuf, Problem> {
    let failed = |error: io::Error| Problem::in_file(file, format_args!("cannot write: {error}"));
    // A running client may have saved the file while the person was reading.
    let (old, now) = (fs::read(file).map_err(failed)?, super::read(file).entries);
    let mut text = now.first().map_or("", |entry| entry.document().source()).to_owned();
    let mut replaced = 0;
    for entry in now.iter().rev() {
        if let Some((_, new)) = edits.iter().find(|(shown, _)| shown.is_same_as(entry)) {
            text.replace_range(entry.node().span(), new);
            replaced += 1;
        }
    }
    if replaced < edits.len() {
        return Err(Problem::in_file(file, "its servers were edited meanwhile, so it was left alone; try again"));
    }
    let backup = back_up(file, &old).map_err(failed)?;
    AtomicFile::write(file, &encoded_like(&old, &text)).map_err(failed)?;
    Ok(backup)
}

/// Never overwrites an earlier backup, which may be the only copy of the config as its user wrote it.
fn back_up(file: &Path, content: &[u8]) -> io::Result<PathBuf> {
    let mut backup = file.with_added_extension("toolvet-backup");
    for number in 2.. {
        match fs::read(&backup) {
            Ok(earlier) if earlier == content => return Ok(backup),
            _ if backup.symlink_metadata().is_ok() => {
                backup = file.with_added_extension(format!("toolvet-backup-{number}"))
            }
            _ => break,
        }
    }
    // It holds the same secrets, so nobody else may read it even for a moment.
    let mut copy = tempfile::NamedTempFile::new_in(std::path::absolute(file)?.parent().unwrap_or(file))?;
    copy.write_all(content)?;
    copy.as_file().set_permissions(fs::metadata(file)?.permissions())?;
    copy.as_file().sync_all()?;
    copy.persist_noclobber(&backup)?;
    Ok(backup)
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
