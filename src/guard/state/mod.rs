//! What guards keep beside a lockfile: the audit log, held definitions, waiting calls and withheld results.

mod calls;
mod held;
mod history;
mod lines;
mod log;
mod origin;
mod results;
mod sealed;

use std::{
    fs::{self, DirBuilder, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

pub use calls::{Standing, WaitingCall};
pub(super) use held::name_of;
pub use held::{Held, Holding, Names};
pub use history::{History, Incident, Stay};
pub use log::{Log, LogEntry, LogEvent};
pub use results::WithheldResult;
use sealed::Sealed;
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::model::Problem;

/// Of every file in the folder.
const VERSION: u32 = 1;

/// The folder `LOCKFILE.state`, or one in the user's own state folder where that cannot be made. Only its owner can
/// read it.
#[derive(Clone, Debug)]
pub struct State {
    folder: PathBuf,
}

impl State {
    /// The state of the guards that use this lockfile. Nothing is created yet.
    pub fn beside(lockfile: &Path) -> Self {
        let real = fs::canonicalize(lockfile).unwrap_or_else(|_| lockfile.to_owned());
        let usual = real.with_added_extension("state");
        let name = hex::encode(&Sha256::digest(real.as_os_str().as_encoded_bytes())[..8]);
        let own = crate::folders::own_state().map(|own| own.join("guards").join(name));
        let can_be_made = || {
            let beside = real.parent().unwrap_or(&real);
            !real.exists() || usual.symlink_metadata().is_err() && tempfile::tempfile_in(beside).is_ok()
        };
        // A folder that is in use stays in use, whatever can be written now: it may hold a suspension.
        let is_ours = || fs::read_dir(&usual).is_ok();
        Self { folder: own.ok().filter(|own| own.is_dir() || !is_ours() && !can_be_made()).unwrap_or(usual) }
    }

    /// The audit log, unless a guard is told to use another.
    pub fn log_path(&self) -> PathBuf {
        self.folder.join("audit.jsonl")
    }

    /// Opens the audit log at `path`, or the usual one.
    pub fn open_log(&self, path: Option<&Path>) -> Result<Log, Problem> {
        self.lock("rotation")?;
        Log::open(path.unwrap_or(&self.log_path()), self)
    }

    /// A file names its log, and may have come with a cloned repository. So only what is a log already is written to.
    fn reopen_log(&self, path: &Path) -> Result<Log, Problem> {
        self.open_log(Log::is_at(path).then_some(path))
    }

    fn create(&self, part: &str) -> io::Result<PathBuf> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let folder = self.folder.join(part);
        builder.recursive(true).create(&folder)?;
        // A lockfile is committed, and what lies beside it must not be.
        if let Ok(mut ignore) = File::create_new(self.folder.join(".gitignore")) {
            ignore.write_all(b"*\n")?;
        }
        Ok(folder)
    }

    fn unwritable(&self, error: io::Error) -> Problem {
        Problem::in_file(&self.folder, format_args!("cannot write the guard's state: {error}"))
    }

    /// The file for `key`, which may be any text.
    fn file(&self, part: &str, key: &str) -> PathBuf {
        self.folder.join(part).join(hex::encode(&Sha256::digest(key)[..16])).with_extension("json")
    }

    /// Replaces a file whole. A temporary file is readable by its owner only.
    fn write(&self, part: &str, key: &str, json: &str) -> Result<(), Problem> {
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(self.create(part)?)?;
            writeln!(file, "{json}")?;
            file.as_file().sync_all()?;
            io::Result::Ok(file.persist(self.file(part, key))?)
        };
        write().map(drop).map_err(|error| self.unwritable(error))
    }

    fn store(&self, part: &str, key: &str, value: &impl Serialize) -> Result<(), Problem> {
        let mut json = serde_json::to_value(value).map_err(Problem::new)?;
        json["version"] = VERSION.into();
        self.write(part, key, &json.to_string())
    }

    fn all<T: DeserializeOwned>(&self, part: &str) -> Result<Vec<T>, Problem> {
        self.files(part)?.iter().filter_map(|path| load(path).transpose()).collect()
    }

    /// Removes a file, with the key to anything that is sealed in it.
    fn discard(&self, path: &Path) {
        sealed_in(path).inspect(Sealed::destroy).ok();
        let _ = fs::remove_file(path);
    }

    /// Discards the files that have outlived [`WaitingCall::LIFETIME`].
    #[cfg(feature = "live")]
    fn sweep(&self, part: &str) -> Result<(), Problem> {
        let is_old = |path: &PathBuf| {
            let age = fs::metadata(path).and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
            age.is_some_and(|age| age > WaitingCall::LIFETIME.unsigned_abs())
        };
        self.files(part)?.into_iter().filter(is_old).for_each(|old| self.discard(&old));
        Ok(())
    }

    fn files(&self, part: &str) -> Result<Vec<PathBuf>, Problem> {
        let folder = self.folder.join(part);
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| Problem::in_file(&folder, error))?,
        };
        let paths = entries.flatten().map(|entry| entry.path());
        Ok(paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect())
    }

    /// Holds off other processes that want the lock of this name, until the result is dropped.
    fn lock(&self, name: &str) -> Result<File, Problem> {
        let lock = || {
            let turn = log::open_file(&self.create("")?.join(name))?;
            turn.lock().map(|()| turn)
        };
        lock().map_err(|error| self.unwritable(error))
    }
}

/// The text of a file of the state. `None` if it is not there, since another process may just have removed it.
fn read(path: &Path) -> Result<Option<String>, Problem> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u32,
    }
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        text => text.map_err(|error| Problem::in_file(path, error))?,
    };
    match serde_json::from_str(&text).map_err(|error| Problem::in_file(path, error))? {
        Versioned { version: VERSION } => Ok(Some(text)),
        Versioned { version } => Err(Problem::in_file(path, other_version(version))),
    }
}

fn load<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Problem> {
    read(path)?.map(|text| serde_json::from_str(&text).map_err(|error| Problem::in_file(path, error))).transpose()
}

fn sealed_in(path: &Path) -> Result<Sealed, Problem> {
    #[derive(serde::Deserialize)]
    struct Holder {
        #[serde(default)]
        sealed: Sealed,
    }
    Ok(load(path)?.map(|holder: Holder| holder.sealed).unwrap_or_default())
}

fn other_version(version: u32) -> String {
    format!("it has version {version}, and this toolvet reads version {VERSION}")
}
