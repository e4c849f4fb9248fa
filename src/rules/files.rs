//! Finds and reads packs.

use std::path::Path;

use walkdir::WalkDir;

use super::language::PackText;
use crate::{document, model::Problem};

/// Reads a pack, or every `.yaml` and `.yml` file directly in a folder.
pub fn read_packs(path: &Path) -> Result<Vec<PackText>, Problem> {
    let mut packs = Vec::new();
    for entry in WalkDir::new(path).max_depth(1).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| Problem::in_file(path, std::io::Error::from(error).kind()))?;
        if !entry.file_type().is_dir() && (entry.depth() == 0 || is_pack(entry.path())) {
            packs.push(PackText { text: document::read_text(entry.path())?, path: entry.into_path() });
        }
    }
    if packs.is_empty() { Err(Problem::in_file(path, "no rule pack (*.yaml) in this folder")) } else { Ok(packs) }
}

/// Whether a file in a folder is taken for a pack.
pub(crate) fn is_pack(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
}
