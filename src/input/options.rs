//! What to read, and how.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};

use super::role::Role;
use crate::model::Problem;

/// How to read.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The name of a server that its record does not name.
    pub name: Option<String>,
    /// What a folder walk leaves out.
    pub excludes: Excludes,
    /// Every file is read in this role, whatever its name.
    pub role: Option<Role>,
    /// The instruction files and hooks of every known client are read too.
    pub installed: bool,
    /// A skill's files that are not judged are hashed, as a pin needs.
    pub hashes_bundled_files: bool,
    /// An instruction file is named by its path from here, and not from the working directory.
    pub names_start_at: Option<PathBuf>,
}

/// Globs of what a folder walk leaves out. Each matches a name, or a path from the folder or the working directory.
#[derive(Clone, Debug, Default)]
pub struct Excludes(GlobSet);

impl Excludes {
    /// Compiles the globs.
    pub fn new(globs: &[String]) -> Result<Self, Problem> {
        let compile = |glob: &String| {
            GlobBuilder::new(glob.trim_start_matches("./").trim_end_matches('/')).literal_separator(true).build()
        };
        let globs = globs.iter().map(compile).collect::<Result<Vec<_>, _>>().map_err(Problem::new)?;
        GlobSet::new(globs).map(Self).map_err(Problem::new)
    }

    /// Whether a glob matches an entry of the walk from `root`.
    pub(super) fn match_entry(&self, root: &Path, path: &Path) -> bool {
        let name = || Path::new(path.file_name().unwrap_or_default());
        let forms = || [Ok(name()), path.strip_prefix(root), path.strip_prefix(".").or(Ok(path))];
        !self.0.is_empty() && forms().into_iter().flatten().any(|form| self.0.is_match(form))
    }
}
