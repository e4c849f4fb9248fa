//! The notation for paths in the table of clients.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

/// A path with `/` between its steps, in each of which one `*` stands for any text. Its first step says where it starts:
///
/// | First step | Folder |
/// |---|---|
/// | `~`, `.` | The home folder, the project's folder |
/// | `APP` | The platform's folder for the settings of applications |
/// | `XDG` | `$XDG_CONFIG_HOME` or `~/.config`, on every platform |
/// | `$NAME` | The folder that this variable names |
/// | `**` | Any: such a file is known when it is met, and is not looked for |
///
/// Any other pattern is an absolute path.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    start: &'static str,
    steps: &'static str,
}

impl Pattern {
    pub(super) fn new(text: &'static str) -> Self {
        let (start, steps) = text.split_once('/').unwrap_or(("**", text));
        Self { start, steps }
    }

    #[cfg(feature = "live")]
    pub(super) fn is_in_project(self) -> bool {
        self.start == "."
    }

    /// How many steps follow the first.
    pub(super) fn depth(self) -> usize {
        self.steps.split('/').count()
    }

    /// Whether the absolute `path` is such a file, also if it is another user's or project's.
    pub(super) fn matches(self, path: &Path) -> bool {
        if matches!(self.start, "~" | "." | "APP" | "XDG" | "**") { self.ends(path) } else { self.is_exactly(path) }
    }

    /// Whether the absolute `path` is such a file of this user or project.
    pub(super) fn is_exactly(self, path: &Path) -> bool {
        self.ends(path) && self.folder().is_some_and(|folder| path.ancestors().nth(self.depth()) == Some(&folder))
    }

    fn ends(self, path: &Path) -> bool {
        let mut names = path.iter().rev();
        self.steps
            .rsplit('/')
            .all(|step| names.next().and_then(|name| name.to_str()).is_some_and(|name| fits(step, name)))
    }

    /// The paths that exist. One that cannot be examined is kept, so that reading it reports why.
    pub(super) fn existing(self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(self.folder());
        for step in self.steps.split('/') {
            paths = paths.iter().flat_map(|folder| children(folder, step)).collect();
        }
        let is_absent =
            |error: io::Error| matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
        paths.retain(|path| !fs::metadata(path).is_err_and(is_absent));
        paths
    }

    fn folder(self) -> Option<PathBuf> {
        let variable = |name| std::path::absolute(env::var_os(name)?).ok();
        match self.start {
            "**" => None,
            "~" => env::home_dir(),
            "." => env::current_dir().ok(),
            "APP" if cfg!(windows) => variable("APPDATA"),
            "APP" if cfg!(target_os = "macos") => Some(env::home_dir()?.join("Library/Application Support")),
            "APP" | "XDG" => variable("XDG_CONFIG_HOME").or_else(|| Some(env::home_dir()?.join(".config"))),
            start if let Some(name) = start.strip_prefix('$') => variable(name),
            root => Some(PathBuf::from(format!("{root}/"))).filter(|root| root.is_absolute()),
        }
    }
}

fn fits(step: &str, name: &str) -> bool {
    match step.split_once('*') {
        Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => step == name,
    }
}

fn children(folder: &Path, step: &str) -> Vec<PathBuf> {
    if !step.contains('*') {
        return vec![folder.join(step)];
    }
    let listed = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> =
        listed.filter(|entry| fits(step, &entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
