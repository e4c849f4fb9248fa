//! A sandbox for one server: its grants, its own folders, and who is told what it tries.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use tempfile::TempDir;

use super::{
    Access, Attempt, Reach, Registries, Start,
    plan::{Observer, Plan},
    reach::{TRUST_VARIABLES, version_managers},
    system,
};

/// Variables that would send a program to the user's caches and settings, which it cannot reach.
const USER_FOLDERS: &str = "XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_RUNTIME_DIR XDG_STATE_HOME TEMP TMP \
    npm_config_cache npm_config_userconfig NPM_CONFIG_CACHE NPM_CONFIG_USERCONFIG PIP_CACHE_DIR PIPX_HOME \
    UV_CACHE_DIR UV_TOOL_DIR GOCACHE GOMODCACHE GOPATH";

/// Confines the processes of one server.
pub struct Sandbox {
    access: Access,
    /// Holds `home` and `tmp`. The server cannot write to it, so it cannot put links in their place.
    folder: PathBuf,
    throwaway: Option<TempDir>,
    is_trial: bool,
    observer: Option<Observer>,
}

impl Sandbox {
    /// A sandbox whose home and temporary folder are deleted with it.
    pub fn throwaway(access: Access) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("toolvet-").tempdir()?;
        let mut sandbox = Self::kept(access, folder.path())?;
        sandbox.throwaway = Some(folder);
        Ok(sandbox)
    }

    /// A sandbox whose home and temporary folder lie in `folder`, and stay there.
    pub fn kept(access: Access, folder: &Path) -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        ["home", "tmp"].iter().try_for_each(|name| builder.recursive(true).create(folder.join(name)))?;
        Ok(Self { access, folder: folder.canonicalize()?, throwaway: None, is_trial: false, observer: None })
    }

    /// A throwaway sandbox that grants only reading, answers in place of every host, limits the number of processes
    /// and the size of files, and tells `observer` of what it allows too.
    pub fn trial(access: &Access, observer: impl Fn(Attempt) + Send + Sync + 'static) -> io::Result<Self> {
        let read = access.read.union(&access.write).cloned().collect();
        let sandbox = Self::throwaway(Access { read, ..Access::default() })?;
        Ok(Self { is_trial: true, ..sandbox.on_denial(observer) })
    }

    /// Tells `observer` of each attempt that is denied, before the process that made it goes on.
    pub fn on_denial(self, observer: impl Fn(Attempt) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// The server's own home folder.
    pub fn home(&self) -> PathBuf {
        self.folder.join("home")
    }

    /// The server's own temporary folder.
    pub fn temporary(&self) -> PathBuf {
        self.folder.join("tmp")
    }

    /// Makes `command`, which is built from `start`, run confined. Spawn it once, and then drop it.
    pub fn confine(&self, command: &mut Command, start: Start) -> io::Result<Arc<Registries>> {
        let mut reach = Reach::of(start, &self.access);
        reach.write.extend([self.home(), self.temporary()]);
        if self.is_trial {
            reach.leave_out_secrets();
        }
        let fetching = start.fetching();
        for name in USER_FOLDERS.split_whitespace() {
            command.env_remove(name);
        }
        let trust = TRUST_VARIABLES.iter().filter_map(|name| Some((name, start.variable(name)?)));
        command.envs(trust).envs(fetching.variables).envs(version_managers().map(|(name, folder, _)| (name, folder)));
        command.env("HOME", self.home()).env("TMPDIR", self.temporary());
        // Look-ups come to us, and our own resolver tries the search domains.
        command.env("LOCALDOMAIN", "").env("npm_config_update_notifier", "false");
        // The server would take `~` for its own home folder, where the user means theirs.
        if let Some(home) = env::home_dir() {
            let meant = start.env.iter().filter_map(|(name, value)| Some((name, home.join(value.strip_prefix("~/")?))));
            command.envs(meant);
        }

        let registries = Arc::new(Registries::new(fetching.hosts));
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
