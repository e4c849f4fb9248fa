//! Sources to files, and what a file's path says about it.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use globset::{GlobBuilder, GlobSet};
use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use super::{ItemKind, find};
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
        (entry.file_type().is_dir() && LEFT_OUT.iter().any(|folder| name == Path::new(folder)))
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
        let listed = folder.file_name().and_then(OsStr::to_str).and_then(find::listed_kind);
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

    /// The syntax, if the name tells.
    pub(super) fn syntax(&self) -> Option<Syntax> {
        match self.inflated_path()?.extension()?.to_ascii_lowercase().to_str()? {
            _ if self.kind == Some(ItemKind::Instructions) => Some(Syntax::Text),
            "json" | "jsonc" | "jsonl" | "ndjson" => Some(Syntax::Json),
            "yaml" | "yml" => Some(Syntax::Yaml),
            "toml" => Some(Syntax::Toml),
            _ => None,
        }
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
    let (mut files, mut seen) = (Vec::new(), FxHashSet::default());
    for source in sources {
        let Source::Path(root) = source else {
            files.push(InputFile { path: None, is_named: true, cache: None, kind: None });
            continue;
        };
        let real_root = fs::canonicalize(root).unwrap_or_else(|_| root.clone());
        if !root.is_dir() {
            files.extend(seen.insert(real_root).then(|| InputFile::new(root, true, &working_directory)));
            continue;
        }
        let mut links = Vec::new();
        let walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !excludes.leave_out(root, entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    let real = real_root.join(entry.path().strip_prefix(root).unwrap_or(entry.path()));
                    files.extend(seen.insert(real).then(|| InputFile::new(entry.path(), false, &working_directory)));
                }
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => links.push(entry.into_path()),
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    problems.push(Problem::in_file(&path, std::io::Error::from(error).kind()));
                }
            }
        }
        // A link may lead to a file that the walk left out, as under `node_modules`.
        for link in links {
            match fs::canonicalize(&link).ok().filter(|real| real.starts_with(&real_root)) {
                Some(real) if real.is_file() => {
                    files.extend(seen.insert(real).then(|| InputFile::new(&link, false, &working_directory)));
                }
                Some(real) if real.is_dir() => {}
                _ => skipped.push(link),
            }
        }
    }
    files
}
