//! What guards keep beside a lockfile: the audit log, held definitions and waiting calls.

mod calls;
mod held;
mod history;
mod log;

use std::{
    fs::{self, DirBuilder, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

pub use calls::{Standing, WaitingCall};
pub use held::{Held, Holding, Names};
pub use history::{Denial, History, Quarantine};
pub use log::{Log, LogEntry, LogEvent};
use sha2::{Digest, Sha256};

use crate::model::Problem;

/// Of every file in the folder.
const VERSION: u32 = 1;

/// The folder `LOCKFILE.state`, which only its owner can read.
#[derive(Clone, Debug)]
pub struct State {
    folder: PathBuf,
}

impl State {
    /// The state of the guards that use this lockfile. Nothing is created yet.
    pub fn beside(lockfile: &Path) -> Self {
        let real = fs::canonicalize(lockfile).unwrap_or_else(|_| lockfile.to_owned());
        Self { folder: real.with_added_extension("state") }
    }

    /// The audit log, unless a guard is told to use another.
    pub fn log_path(&self) -> PathBuf {
        self.folder.join("audit.jsonl")
    }

    /// Opens the audit log at `path`, or the usual one.
    pub fn open_log(&self, path: Option<&Path>) -> Result<Log, Problem> {
        match path {
            Some(path) => Log::open(path),
            None => self.create("").map_err(|error| self.unwritable(error)).and_then(|_| Log::open(&self.log_path())),
        }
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

    fn files(&self, part: &str) -> Result<Vec<PathBuf>, Problem> {
        let folder = self.folder.join(part);
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| Problem::in_file(&folder, error))?,
        };
        let paths = entries.flatten().map(|entry| entry.path());
        Ok(paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect())
    }

    /// Holds off other processes until the result is dropped.
    fn wait_for_turn(&self) -> Result<File, Problem> {
        let lock = || {
            let turn = File::options().read(true).append(true).create(true).open(self.create("")?.join("turn"))?;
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

fn other_version(version: u32) -> String {
    format!("it has version {version}, and this toolvet reads version {VERSION}")
}
