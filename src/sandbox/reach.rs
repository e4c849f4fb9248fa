//! Every path that a confined server may read or write.

use std::{
    env, fs,
    path::{self, Path, PathBuf},
};

use super::{
    Access, Place, Start, holds_home,
    installation::{Installation, SYSTEM, VERSION_MANAGERS},
};

/// The system's own secrets. Root owns them, and so could read them without any privilege.
const SYSTEM_SECRETS: &str = "/etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow- /etc/ssh /etc/ssl/private \
    /etc/pki/tls/private /etc/letsencrypt /etc/krb5.keytab /etc/kubernetes /etc/wireguard /etc/NetworkManager";
/// Variables that name certificates, without which no connection in a company's network is trusted.
pub(super) const TRUST_VARIABLES: [&str; 4] =
    ["NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "SSL_CERT_DIR", "SSL_CERT_FILE"];

/// Where in the home folder toolvet keeps its lockfile, logins and the folders of servers. No grant above opens them.
const OWN_FOLDERS: [&str; 2] = [".config/toolvet", ".local/state/toolvet"];

/// Real paths, each with all that lies below it.
#[derive(Debug)]
pub struct Reach {
    pub(super) read: Vec<PathBuf>,
    pub(super) write: Vec<PathBuf>,
    /// Paths below those of `read` that are left out.
    pub(super) except: Vec<PathBuf>,
}

impl Reach {
    /// What a server that is started so reaches with these grants, apart from its own folders.
    pub fn of(start: Start, access: &Access) -> Self {
        let folder = start.folder();
        let search = start.variable("PATH").unwrap_or_default();
        let search: Vec<_> = env::split_paths(&search).filter(|folder| folder.has_root()).collect();
        let named = start.paths();
        let mut installation = Installation::new(&search);
        installation.add_program(start.command.as_ref(), &folder);
        named.iter().for_each(|path| installation.add_if_code(path));

        let mut read: Vec<_> = SYSTEM.split_whitespace().map(PathBuf::from).collect();
        read.extend(installation.paths);
        read.extend(version_managers().map(|(_, folder, part)| folder.join(part)));
        read.extend(TRUST_VARIABLES.iter().filter_map(env::var_os).map(PathBuf::from));
        read.extend(Some(folder).filter(|folder| !holds_home(folder)));
        // A home folder may lie in `/opt` or `/usr`.
        let mut except: Vec<_> = env::home_dir().filter(|home| home.parent().is_some()).into_iter().collect();
        except.extend(SYSTEM_SECRETS.split_whitespace().map(PathBuf::from).filter(|path| fs::File::open(path).is_ok()));
        read.extend(named);
        read.extend(access.read.iter().map(Place::path));

        let write: Vec<_> = access.write.iter().map(Place::path).collect();
        let writable: Vec<_> = write.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let real = |paths: Vec<PathBuf>| {
            let mut real: Vec<_> = paths.iter().filter_map(|path| resolve(path, &writable)).collect();
            real.sort();
            real.dedup();
            real
        };
        let (read, write, mut except) = (real(read), real(write), real(except));
        let asked: Vec<_> = access.read.iter().map(Place::path).chain(start.paths()).collect();
        let asked = real(asked);
        except.retain(|path| !is_within(path, &asked));
        let ours = env::home_dir().into_iter().flat_map(|home| OWN_FOLDERS.map(|it| home.join(it)));
        let ours = ours.chain(crate::folders::own_state());
        except.extend(ours.filter_map(|folder| folder.canonicalize().ok()));
        Self { read, write, except }
    }

    /// Whether the server could read `path`, which has no link in it.
    pub fn reads(&self, path: &Path) -> bool {
        let is_open = |granted: &PathBuf| {
            path.starts_with(granted) && !self.except.iter().any(|out| is_below(out, granted) && path.starts_with(out))
        };
        self.writes(path) || self.read.iter().any(is_open)
    }

    /// Whether the server could change `path`, which has no link in it.
    pub fn writes(&self, path: &Path) -> bool {
        is_within(path, &self.write)
    }

    /// Leaves out the user's home folder, and the files in which projects keep their secrets.
    pub(super) fn leave_out_secrets(&mut self) {
        self.read.retain(|folder| !holds_home(folder));
        let names = [".env", ".env.local", ".env.production", ".envrc"];
        let files = self.read.iter().flat_map(|folder| names.map(|name| folder.join(name)));
        self.except.extend(files.filter(|file| file.is_file()));
    }
}

/// `path` without links, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real =
        |folder: &Path| Some(folder.canonicalize().ok()?.iter().chain(path.strip_prefix(folder).ok()?).collect());
    path.ancestors().find_map(real).unwrap_or(path.clone())
}

/// Each version manager that is installed: its variable, its folder, and the part to read.
pub(super) fn version_managers() -> impl Iterator<Item = (&'static str, PathBuf, &'static str)> {
    VERSION_MANAGERS.into_iter().filter_map(|(variable, usual, part)| {
        let folder = env::var_os(variable).map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(usual)))?;
        folder.is_dir().then_some((variable, folder, part))
    })
}

/// The real path, unless a link that the server could have made in an earlier run leads out of its writable folder.
fn resolve(path: &Path, writable: &[PathBuf]) -> Option<PathBuf> {
    let real = path.canonicalize().ok()?;
    let is_planted = |link: &Path| {
        let folder = link.parent().filter(|_| link.is_symlink()).and_then(|folder| folder.canonicalize().ok());
        folder.is_some_and(|folder| writable.iter().any(|open| folder.starts_with(open) && !real.starts_with(open)))
    };
    (real == path || !path.ancestors().any(is_planted)).then_some(real)
}

pub(super) fn is_within(path: &Path, folders: &[PathBuf]) -> bool {
    folders.iter().any(|folder| path.starts_with(folder))
}

pub(super) fn is_below(path: &Path, folder: &Path) -> bool {
    path != folder && path.starts_with(folder)
}
