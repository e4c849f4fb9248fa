//! A sandbox for one server: its grants, its own folders, and who is told what it tries.

use std::{
    fs, io,
    path::{self, Path, PathBuf},
    process::Command,
    sync::{Arc, Mutex},
};

use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::{
    Access, Attempt, Reach, Registries, Start, environment,
    fetching::Fetching,
    plan::{Observer, Plan},
    system,
};
use crate::mutex::lock;

/// The folders of this program's throwaway sandboxes.
static THROWAWAYS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Deletes the folders of all throwaway sandboxes, for a program that exits without dropping them.
pub fn remove_throwaways() {
    for folder in lock(&THROWAWAYS).drain(..) {
        let _ = fs::remove_dir_all(folder);
    }
}

/// Confines the processes of one server.
pub struct Sandbox {
    access: Access,
    /// The server's own two folders. It cannot write above them, so it cannot put links in their place.
    home: PathBuf,
    temporary: PathBuf,
    /// Deletes them, if they are not kept.
    _throwaway: Option<TempDir>,
    is_trial: bool,
    observer: Option<Observer>,
}

impl Sandbox {
    /// A sandbox whose home and temporary folder are deleted with it.
    pub fn throwaway(access: Access) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("toolvet-").tempdir()?;
        lock(&THROWAWAYS).push(folder.path().to_owned());
        let sandbox = Self::new(access, &folder.path().join("home"), &folder.path().join("tmp"))?;
        Ok(Self { _throwaway: Some(folder), ..sandbox })
    }

    /// A sandbox whose folders are the same in every run of the server that `lockfile` approves under this name.
    pub(crate) fn kept(access: Access, name: &str, lockfile: &Path) -> io::Result<Self> {
        let state = crate::folders::own_state()?;
        let digest = Sha256::new().chain_update(path::absolute(lockfile)?.as_os_str().as_encoded_bytes());
        let id = hex::encode(&digest.chain_update([0]).chain_update(name).finalize()[..6]);
        let name: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).take(30).collect();
        // Programs make Unix sockets in the temporary folder, and the path of one has only 107 bytes.
        Self::new(access, &state.join("homes").join(format!("{name}-{id}")), &state.join("tmp").join(id))
    }

    fn new(access: Access, home: &Path, temporary: &Path) -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let mut make = |folder: &Path| builder.recursive(true).create(folder).and_then(|()| folder.canonicalize());
        Ok(Self {
            access,
            home: make(home)?,
            temporary: make(temporary)?,
            _throwaway: None,
            is_trial: false,
            observer: None,
        })
    }

    /// A throwaway sandbox that grants only reading, answers in place of every host, limits the number of processes
    /// and the size of files, and tells `observer` of what it allows too.
    pub(crate) fn trial(access: &Access, observer: impl Fn(Attempt) + Send + Sync + 'static) -> io::Result<Self> {
        let read = access.read.union(&access.write).cloned().collect();
        let sandbox = Self::throwaway(Access { read, ..Access::default() })?;
        Ok(Self { is_trial: true, ..sandbox.on_denial(observer) })
    }

    /// Tells `observer` of each attempt that is denied, before the process that made it goes on.
    pub fn on_denial(self, observer: impl Fn(Attempt) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// The server's own home folder.
    pub(crate) fn home(&self) -> PathBuf {
        self.home.clone()
    }

    /// The server's own temporary folder.
    pub(crate) fn temporary(&self) -> PathBuf {
        self.temporary.clone()
    }

    /// Makes `command`, which is built from `start`, run confined. Spawn it once, and then drop it.
    pub fn confine(&self, command: &mut Command, start: Start) -> io::Result<Arc<Registries>> {
        let mut reach = Reach::of(start, &self.access);
        reach.write.extend([self.home(), self.temporary()]);
        if self.is_trial {
            reach.leave_out_secrets();
        }
        environment::prepare(command, start, &self.home, &self.temporary);
        let fetching = Fetching::of(start);
        command.envs(fetching.variables);

        let registries = Arc::new(fetching.registries);
        let plan = Plan {
            reach,
            hosts: self.access.net.iter().cloned().collect(),
            registries: Arc::clone(&registries),
            is_trial: self.is_trial,
            observer: self.observer.clone(),
        };
        system::confine(command, plan).map(|()| registries)
    }
}
