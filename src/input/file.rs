//! One file to read, and what its path says about it.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{ItemKind, role::Role, shape};
use crate::document::Syntax;

pub(super) struct InputFile {
    /// `None` for standard input.
    pub path: Option<Arc<Path>>,
    /// The user named this file, and did not only name a folder that holds it.
    pub is_named: bool,
    /// The `mcps/<server>` folder of an agent's cache that the file is part of.
    pub cache: Option<PathBuf>,
    /// What the file holds, by its place in that cache.
    pub kind: Option<ItemKind>,
    pub role: Role,
    /// The real path of the folder whose walk found it.
    pub root: Option<Arc<Path>>,
}

impl InputFile {
    pub(super) fn new(path: &Path, role: Role, is_named: bool, working_directory: &Path) -> Self {
        let absolute = working_directory.join(path);
        let folder = absolute.parent().unwrap_or(&absolute);
        let listed = folder.file_name().and_then(OsStr::to_str).and_then(shape::listed_kind);
        let server = if listed.is_some() { folder.parent() } else { Some(folder) };
        let cache = server.filter(|server| server.parent().is_some_and(|parent| parent.ends_with("mcps")));
        let kind = cache.and(listed.or(path.ends_with("INSTRUCTIONS.md").then_some(ItemKind::Instructions)));
        let cache = cache.filter(|_| role == Role::Data).map(Path::to_owned);
        Self { path: Some(path.into()), is_named, cache, kind, role, root: None }
    }

    /// The path without a last `.gz`.
    fn inflated_path(&self) -> Option<&Path> {
        let path = self.path.as_deref()?;
        if path.extension() == Some(OsStr::new("gz")) { path.file_stem().map(Path::new) } else { Some(path) }
    }

    pub(super) fn extension(&self) -> Option<String> {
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
