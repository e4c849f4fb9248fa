//! Files as SARIF names them: percent-encoded, and relative to their repository.

use std::{
    env,
    path::{self, Path, PathBuf},
};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use rustc_hash::FxHashMap;
use url::Url;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// One segment of a URI's path.
pub(super) fn segment(name: &[u8]) -> String {
    percent_encode(name, RESERVED).to_string()
}

/// Works out each file's URI once.
pub(super) struct Uris<'a> {
    working_directory: PathBuf,
    known: FxHashMap<&'a Path, String>,
}

impl<'a> Uris<'a> {
    pub(super) fn new() -> Self {
        Self { working_directory: resolve(&env::current_dir().unwrap_or_default()), known: FxHashMap::default() }
    }

    pub(super) fn of(&mut self, file: &'a Path) -> String {
        self.known.entry(file).or_insert_with(|| uri(&resolve(file), &self.working_directory)).clone()
    }
}

/// The working directory's repository comes first, so that a file in a submodule is named from the checkout.
fn uri(file: &Path, working_directory: &Path) -> String {
    let roots = [repository(working_directory), repository(file), Some(working_directory)];
    let inside = |root| file.strip_prefix(root).ok().filter(|relative| !relative.as_os_str().is_empty());
    match roots.into_iter().flatten().find_map(inside) {
        Some(relative) => relative.iter().map(|name| segment(name.as_encoded_bytes())).collect::<Vec<_>>().join("/"),
        None => Url::from_file_path(file).map_or_else(|()| segment(file.as_os_str().as_encoded_bytes()), String::from),
    }
}

fn repository(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// A file that is missing has no canonical path, and is still named.
fn resolve(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
