//! Sources to files, and what a file's path says about it.

use std::{
    collections::VecDeque,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use globset::{GlobBuilder, GlobSet};
use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use super::{ItemKind, shape};
use crate::{document::Syntax, model::Problem};

const LEFT_OUT: [&str; 3] = [".git", "node_modules", "target"];

/// A place to read saved tool lists from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file, or a folder to walk.
    Path(PathBuf),
    /// Standard input.
    Stdin,
}

impl<P: AsRef<Path>> From<P> for Source {
    /// `-` is standard input.
    fn from(path: P) -> Self {
        if path.as_ref() == Path::new("-") { Self::Stdin } else { Self::Path(path.as_ref().to_owned()) }
    }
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

    fn leave_out(&self, root: &Path, entry: &DirEntry) -> bool {
        let (path, name) = (entry.path(), Path::new(entry.file_name()));
        let forms = [Ok(name), path.strip_prefix(root), path.strip_prefix(".").or(Ok(path))];
        // A server in an agent's cache may have any name.
        let is_cached_server = path.parent().is_some_and(|parent| parent.ends_with("mcps"));
        (entry.file_type().is_dir() && !is_cached_server && LEFT_OUT.iter().any(|folder| name == Path::new(folder)))
            || forms.into_iter().flatten().any(|form| self.0.is_match(form))
    }
}

pub(super) struct InputFile {
    /// `None` for standard input.
    pub path: Option<Arc<Path>>,
    /// The user named this file, and did not only name a folder that holds it.
    pub is_named: bool,
    /// The `mcps/<server>` folder of an agent's cache that the file is part of.
    pub cache: Option<PathBuf>,
    /// What the file holds, by its place in that cache.
    pub kind: Option<ItemKind>,
}

impl InputFile {
    fn new(path: &Path, is_named: bool, working_directory: &Path) -> Self {
        let absolute = working_directory.join(path);
        let folder = absolute.parent().unwrap_or(&absolute);
        let listed = folder.file_name().and_then(OsStr::to_str).and_then(shape::listed_kind);
        let server = if listed.is_some() { folder.parent() } else { Some(folder) };
        let cache = server.filter(|server| server.parent().is_some_and(|parent| parent.ends_with("mcps")));
        let kind = cache.and(listed.or(path.ends_with("INSTRUCTIONS.md").then_some(ItemKind::Instructions)));
        Self { path: Some(path.into()), is_named, cache: cache.map(Path::to_owned), kind }
    }

    /// The path without a last `.gz`.
    fn inflated_path(&self) -> Option<&Path> {
        let path = self.path.as_deref()?;
        if path.extension() == Some(OsStr::new("gz")) { path.file_stem().map(Path::new) } else { Some(path) }
    }

    fn extension(&self) -> Option<String> {
        Some(self.inflated_path()?.extension()?.to_str()?.to_ascii_lowercase())
    }

    /// The syntax, if the name tells.
    pub(super) fn syntax(&self) -> Option<Syntax> {
        if self.kind == Some(ItemKind::Instructions) {
            Some(Syntax::Text)
        } else {
            Syntax::of_file(self.inflated_path()?)
        }
    }

    /// Whether the name says JSON Lines.
    pub(super) fn claims_lines(&self) -> bool {
        matches!(self.extension().as_deref(), Some("jsonl" | "ndjson"))
    }

    /// The name of a server that nothing else names.
    pub(super) fn stem(&self) -> String {
        let stem = self.cache.as_deref().and_then(Path::file_name).or_else(|| self.inflated_path()?.file_stem());
        stem.map_or("stdin".into(), OsStr::to_string_lossy).into_owned()
    }
}

/// The files of every source, each once, in a stable order. Links out of a folder and special files go to `skipped`.
pub(super) fn files(
    sources: &[Source],
    excludes: &Excludes,
    skipped: &mut Vec<PathBuf>,
    problems: &mut Vec<Problem>,
) -> Vec<InputFile> {
    let working_directory = std::env::current_dir().unwrap_or_default();
    let (files, seen, entered) = Default::default();
    let mut walk = Walk { working_directory, excludes, files, seen, entered, skipped, problems };
    for source in sources {
        let Source::Path(path) = source else {
            walk.files.push(InputFile { path: None, is_named: true, cache: None, kind: None });
            continue;
        };
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.clone());
        if path.is_dir() { walk.add_tree(path, &real) } else { walk.add_file(path, real, true) }
    }
    walk.files
}

struct Walk<'a> {
    working_directory: PathBuf,
    excludes: &'a Excludes,
    files: Vec<InputFile>,
    /// Real paths, with all that decides how a file is read: under a second name it may read differently.
    seen: FxHashSet<(PathBuf, Option<Syntax>, Option<ItemKind>, bool)>,
    /// Real paths of folders.
    entered: FxHashSet<PathBuf>,
    skipped: &'a mut Vec<PathBuf>,
    problems: &'a mut Vec<Problem>,
}

impl Walk<'_> {
    fn add_file(&mut self, path: &Path, real: PathBuf, is_named: bool) {
        let file = InputFile::new(path, is_named, &self.working_directory);
        let syntax = file.syntax();
        if self.seen.insert((real, syntax, file.kind, is_named && syntax.is_none())) {
            self.files.push(file);
        }
    }

    fn add_tree(&mut self, root: &Path, real_root: &Path) {
        // Links come last, since they matter only if they lead to what the walk left out, as under `node_modules`.
        let mut others = VecDeque::from(self.add_folder(root, root, real_root));
        while let Some(link) = others.pop_front() {
            match fs::canonicalize(&link).ok().filter(|real| real.starts_with(real_root)) {
                Some(real) if real.is_file() => self.add_file(&link, real, false),
                Some(real) if self.entered.contains(&real) => {}
                Some(real) if real.is_dir() => others.extend(self.add_folder(root, &link, &real)),
                _ => self.skipped.push(link),
            }
        }
    }

    /// Returns what is neither a file nor a folder.
    fn add_folder(&mut self, root: &Path, folder: &Path, real_folder: &Path) -> Vec<PathBuf> {
        let (excludes, mut others) = (self.excludes, Vec::new());
        let real = |entry: &DirEntry| real_folder.join(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
        self.entered.insert(real_folder.to_owned());
        let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !excludes.leave_out(root, entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => self.add_file(entry.path(), real(&entry), false),
                Ok(entry) if entry.file_type().is_dir() => drop(self.entered.insert(real(&entry))),
                Ok(entry) => others.push(entry.into_path()),
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    self.problems.push(Problem::in_file(&path, std::io::Error::from(error).kind()));
                }
            }
        }
        others
    }
}
