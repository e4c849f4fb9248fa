//! The guard's command line.

use std::{env, io, path::PathBuf};

use crate::{
    clients::{
        Entry,
        placeholders::{Dialect, next_placeholder},
    },
    secrets::launch::hidden_values,
};

pub(super) const URL_VARIABLE: &str = "TOOLVET_URL";
/// Holds what `unwrap` needs: the URL's key, the headers' key and the `type`, with `-` for one that was absent.
pub(super) const WAS_VARIABLE: &str = "TOOLVET_WAS";

/// How the guard is started.
pub struct Guard<'a> {
    /// The absolute path of `toolvet`.
    pub program: &'a str,
    /// The absolute path of the lockfile.
    pub lockfile: &'a str,
    /// The server's name in the lockfile.
    pub name: &'a str,
    /// Further options and their values.
    pub options: &'a [String],
}

impl Guard<'_> {
    /// The command line up to the server's own part.
    pub(super) fn opening(&self, entry: &Entry) -> Vec<String> {
        let mut words = vec![self.program, "guard", "--name", self.name, "--lock", self.lockfile];
        words.extend(self.options.iter().map(String::as_str));
        if entry.client.is_some_and(|client| client.prefixes_tools) {
            words.extend(["--namespace", "never"]);
        }
        words.into_iter().map(str::to_owned).collect()
    }
}

/// The guard's options for a URL. The second value says whether the URL goes by [`URL_VARIABLE`].
pub(super) fn remote_options<'h>(url: &str, headers: impl Iterator<Item = &'h str>) -> (Vec<String>, bool) {
    let has_placeholder = [Dialect::Shell, Dialect::Curly].iter().any(|&it| next_placeholder(url, it).is_some());
    let is_private = has_placeholder || !hidden_values(&[url]).is_empty();
    let address = if is_private { ["--url-env", URL_VARIABLE] } else { ["--url", url] };
    let headers = headers
        .enumerate()
        .flat_map(|(index, name)| ["--header-env".to_owned(), format!("{name}={}", header_variable(index))]);
    (address.map(str::to_owned).into_iter().chain(headers).collect(), is_private)
}

pub(super) fn header_variable(index: usize) -> String {
    format!("TOOLVET_HEADER_{}", index + 1)
}

/// This program, by its link on the `PATH` if it has one: a package manager moves the file itself at every upgrade.
pub fn own_path() -> io::Result<PathBuf> {
    let own = env::current_exe()?;
    let real = own.canonicalize()?;
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let name = format!("toolvet{}", env::consts::EXE_SUFFIX);
    let mut links = folders.iter().filter(|folder| folder.is_absolute()).map(|folder| folder.join(&name));
    Ok(links.find(|link| link.canonicalize().is_ok_and(|target| target == real)).unwrap_or(own))
}
