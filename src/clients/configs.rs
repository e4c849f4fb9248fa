//! Reads config files.

use std::{
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use rustc_hash::FxHashSet;

use super::{
    entry::Entry,
    find::{self, Found},
    plugins,
    switches::Switches,
    table::{self, Client},
};
use crate::{
    document::{self, Document, Origin, Syntax},
    model::Problem,
};

/// The entries of some config files.
#[derive(Debug, Default)]
pub struct Configs {
    /// In file order.
    pub entries: Vec<Entry>,
    /// How many files were read.
    pub files: usize,
    /// Files that could not be read and entries that were not understood.
    pub problems: Vec<Problem>,
}

/// Reads one client config. A file that names no server is a problem.
pub fn read(path: &Path) -> Configs {
    read_each(&[path.to_owned()], false)
}

/// Reads the configs at `paths` and, if asked to, those of every known client for this user and the current folder.
/// A file counts once however often it is named.
pub fn read_each(paths: &[PathBuf], and_installed: bool) -> Configs {
    let mut reader = Reader::default();
    for path in paths {
        let before = reader.count();
        if reader.read(path, None) && reader.count() == before {
            let cause = "no servers found: nothing in it has the command or URL of one";
            reader.configs.problems.push(Problem::in_file(path, cause));
        }
    }
    for path in and_installed.then(table::installed_configs).into_iter().flatten() {
        reader.read(&path, None);
    }
    let mut switches = Switches::default();
    for entry in &mut reader.configs.entries {
        entry.enabled = entry.enabled && !switches.turn_off(entry);
    }
    reader.configs
}

/// Reads the files that the plugin's manifest at `manifest` includes.
pub fn included(manifest: &Path, names: &[String]) -> Configs {
    let mut reader = Reader::default();
    reader.include(manifest, names);
    reader.configs
}

#[derive(Default)]
struct Reader {
    configs: Configs,
    seen: FxHashSet<PathBuf>,
}

impl Reader {
    fn count(&self) -> usize {
        self.configs.entries.len() + self.configs.problems.len()
    }

    /// `includer` is the client whose manifest names the file. Returns whether the file is new.
    fn read(&mut self, path: &Path, includer: Option<&'static Client>) -> bool {
        if !self.seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned())) {
            return false;
        }
        match parse(path) {
            Ok(document) => {
                let Found { entries, problems, included } = find::entries_for(&Arc::new(document), includer);
                self.configs.files += 1;
                self.configs.entries.extend(entries);
                self.configs.problems.extend(problems);
                self.include(path, &included);
            }
            Err(problem) => self.configs.problems.push(problem),
        }
        true
    }

    fn include(&mut self, manifest: &Path, names: &[String]) {
        let root = plugins::root_of(manifest).or(manifest.parent()).unwrap_or(manifest);
        for name in names {
            let path = root.join(
                Path::new(name.trim_start_matches("${CLAUDE_PLUGIN_ROOT}/"))
                    .components()
                    .filter(|it| *it != Component::CurDir)
                    .collect::<PathBuf>(),
            );
            let is_inside = |real: PathBuf| root.join(".").canonicalize().is_ok_and(|root| real.starts_with(root));
            if name.ends_with(".json") && path.canonicalize().is_ok_and(is_inside) && path.is_file() {
                self.read(&path, Client::of_file(manifest).or(table::claude_code()));
            } else {
                let cause =
                    "its mcpServers names something that is no JSON file inside the plugin, so that was not read";
                self.configs.problems.push(Problem::in_file(manifest, cause));
            }
        }
    }
}

fn parse(path: &Path) -> Result<Document, Problem> {
    let (text, syntax) = (document::read_text(path)?, Syntax::of_file(path).unwrap_or(Syntax::Json));
    // Clients leave empty files behind.
    let text = if text.trim().is_empty() && syntax == Syntax::Json { "{}".to_owned() } else { text };
    Document::parse(text, syntax, Origin::file(path))
}
