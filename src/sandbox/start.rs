//! What a server is started with, and what that tells about its needs.

use std::{
    env,
    path::{self, Path, PathBuf},
};

use super::{
    Host,
    access::expand_home,
    installation::{SYSTEM, is_script},
};
use crate::shell;

/// Variables that say where a user works, and name nothing for a server.
const AMBIENT_VARIABLES: [&str; 7] = ["HOME", "OLDPWD", "PATH", "PWD", "SHELL", "TMPDIR", "_"];
const CONTAINER_PROGRAMS: [&str; 3] = ["docker", "podman", "nerdctl"];

/// The command of a server on stdio. It may hold secrets.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    /// The program.
    pub command: &'a str,
    /// Its arguments.
    pub args: &'a [String],
    /// The variables that are meant for it.
    pub env: &'a [(String, String)],
    /// The folder that it starts in; `None` for the current one.
    pub cwd: Option<&'a Path>,
}

impl Start<'_> {
    /// The working folder.
    pub fn folder(&self) -> PathBuf {
        path::absolute(self.cwd.unwrap_or(Path::new("."))).unwrap_or_default()
    }

    /// Whether the command is the system's own program for containers, whose daemon no sandbox of ours can confine.
    pub fn runs_container(&self) -> bool {
        let program = Path::new(self.command);
        let is_installed = match program.parent() {
            Some(folder) if folder.as_os_str().is_empty() => self.env.iter().all(|(name, _)| name != "PATH"),
            Some(folder) => ["/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"].map(Path::new).contains(&folder),
            None => false,
        };
        is_installed && program.file_stem().is_some_and(|name| CONTAINER_PROGRAMS.iter().any(|known| name == *known))
    }

    /// The texts of its arguments and variables that could each be one path or URL.
    fn values(&self) -> Vec<String> {
        let line = self.line();
        let words = shell::words(&line);
        let words = words.iter().filter(|word| word.argument > 0).map(|word| &*word.text);
        let variables = self.env.iter().filter(|(name, _)| !AMBIENT_VARIABLES.contains(&name.as_str()));
        let mut values = Vec::new();
        for whole in line[1..].iter().copied().chain(words).chain(variables.map(|(_, value)| value.as_str())) {
            let value = whole.split_once('=').filter(|_| whole.starts_with('-')).map_or(whole, |(_, value)| value);
            values.push(value);
            values.extend(value.split(if value.contains("://") { &[','][..] } else { &[',', ':'] }));
        }
        values.sort_unstable();
        values.dedup();
        values.into_iter().filter(|value| !value.is_empty()).map(str::to_owned).collect()
    }

    /// The paths that its arguments and variables name. Some may not exist yet, but then their folder does.
    pub fn paths(&self) -> Vec<PathBuf> {
        let folder = self.folder();
        let path = |value: String| {
            let given = expand_home(Path::new(value.strip_prefix("file://").unwrap_or(&value)));
            let is_planned = given.has_root() && given.parent().is_some_and(|up| up.parent().is_some() && up.is_dir());
            Some(folder.join(given)).filter(|path| is_planned || path.exists())
        };
        // In `BASE_PATH=/` the slash is no folder, and the whole disk is too much to give on a guess.
        let is_meant = |value: &String| value.contains(|c| c != '/') || self.args.contains(value);
        self.values().into_iter().filter(is_meant).filter_map(path).collect()
    }

    /// Those of [`Self::paths`] that are no program, script or part of the system.
    pub fn data_paths(&self) -> Vec<PathBuf> {
        let is_code = |path: &Path| {
            let is_installed = path.iter().any(|part| part == "bin" || part == "node_modules");
            is_installed || is_script(path) || SYSTEM.split_whitespace().any(|folder| path.starts_with(folder))
        };
        self.paths().into_iter().filter(|path| !is_code(path) && !path.starts_with("/dev")).collect()
    }

    /// The hosts of the URLs in its arguments and variables.
    pub fn hosts(&self) -> Vec<Host> {
        self.values().iter().filter_map(|value| Host::of_url(value)).collect()
    }

    /// The value of a variable for the server, or else for this program.
    pub(super) fn variable(&self, name: &str) -> Option<String> {
        let own = self.env.iter().rfind(|(given, _)| given == name);
        own.map(|(_, value)| value.clone()).or_else(|| env::var(name).ok())
    }

    /// The program and its arguments.
    pub(super) fn line(&self) -> Vec<&str> {
        [self.command].into_iter().chain(self.args.iter().map(String::as_str)).collect()
    }
}
