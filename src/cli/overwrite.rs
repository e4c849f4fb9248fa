//! Keeps a command from writing over what it reads, or writing one file twice.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use crate::input::Server;

/// The regular files that a command will replace, by their real paths.
#[derive(Default)]
pub struct OutputFiles(Vec<PathBuf>);

impl OutputFiles {
    pub fn new<'p>(paths: impl IntoIterator<Item = &'p PathBuf>) -> anyhow::Result<Self> {
        let mut files = Vec::new();
        for path in paths.into_iter().filter(|path| *path != Path::new("-") && (path.is_file() || !path.exists())) {
            let real = real_path(path);
            ensure!(!files.contains(&real), "{} is named for two reports; give each its own file", path.display());
            files.push(real);
        }
        Ok(Self(files))
    }

    /// Fails if one of them is among `inputs`.
    pub fn refuse_overwriting(&self, inputs: impl IntoIterator<Item: AsRef<Path>>) -> anyhow::Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        for input in inputs {
            let input = input.as_ref();
            let is_output = self.0.contains(&real_path(input));
            ensure!(!is_output, "{} is also an input; write the report to another file", input.display());
        }
        Ok(())
    }

    /// Fails if `server` was read from one of them, as a walk of a folder may find.
    pub fn refuse_overwriting_origin(&self, server: &Server) -> anyhow::Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let mut files: Vec<_> = server.items.iter().filter_map(|item| item.document().origin().file.as_ref()).collect();
        files.dedup_by(|a, b| a.as_os_str() == b.as_os_str());
        // This runs for every server of a dump, so only a namesake's path is resolved.
        files.retain(|file| self.0.iter().any(|output| output.file_name() == file.file_name()));
        self.refuse_overwriting(files)
    }
}

/// One spelling for each file, whether or not it exists yet.
pub fn real_path(path: &Path) -> PathBuf {
    let to_be = || Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(to_be).unwrap_or_else(|| path.to_owned())
}
