//! What a read came across, apart from servers.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::model::Problem;

/// What a read came across, apart from servers.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Files that held a server.
    pub files: usize,
    /// Files that held none.
    pub files_without_tools: usize,
    /// Those of them that the user named.
    pub named_without_tools: Vec<Arc<Path>>,
    /// Links out of a folder, pipes and devices, which a walk does not open.
    pub skipped: Vec<PathBuf>,
    /// What could not be read.
    pub problems: Vec<Problem>,
}

impl Tally {
    /// A problem for each of [`Self::named_without_tools`].
    pub fn refusals(&self) -> impl Iterator<Item = Problem> {
        self.named_without_tools.iter().map(|file| {
            let cause = match file.extension().is_some_and(|it| it == "md" || it == "txt") {
                true => {
                    "no agent is known to read a file of this name; to scan it all the same, give --as instructions or --as result"
                }
                false => "it holds no tool list, client config or hook; --allow-empty passes such files",
            };
            Problem::in_file(file, format_args!("nothing to check: {cause}"))
        })
    }
}
