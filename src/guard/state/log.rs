//! The audit log: JSON Lines that several processes append to.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{State, VERSION, origin::Origin};
use crate::{model::Problem, secrets, text::visible_json};

/// How every line starts.
pub(super) const OPENING: &str = "{\"version\":";

/// A log that has passed this size is renamed, and a new one begun.
const ROTATED_AT: u64 = 64 << 20;
/// How many renamed logs are kept.
const ROTATED_KEPT: usize = 15;
/// Bytes that a server can put into the log in a day without any request of the client. More would let it push the
/// evidence out.
const UNASKED_BYTES: usize = 4 << 20;

/// What a line of the log records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogEvent {
    /// A definition is withheld.
    Quarantined,
    /// It no longer is.
    Released,
    /// A call went out.
    Allowed,
    /// A person was asked about a call.
    Asked,
    /// A call was refused.
    Denied,
    /// A result passed with a warning.
    Warned,
    /// A result was kept from the model.
    Withheld,
    /// The sandbox denied the server something.
    Blocked,
}

/// One line of the log.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct LogEntry<'a> {
    /// What happened.
    pub event: LogEvent,
    /// To which server.
    pub server: &'a str,
    /// The original name of the tool or prompt; `None` for anything else.
    pub tool: Option<&'a str>,
    /// The sort of definition, for a quarantine or a release.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<&'a str>,
    /// The hash of the definition that it is about.
    pub sha256: Option<&'a str>,
    /// Why.
    pub reason: &'a str,
    /// The key `arguments`, `diff` or `grant`, with its value as JSON from which secrets have been masked.
    #[serde(skip)]
    pub detail: Option<(&'static str, &'a str)>,
}

impl<'a> LogEntry<'a> {
    /// A line about a server as a whole.
    pub fn new(event: LogEvent, server: &'a str, reason: &'a str) -> Self {
        Self { event, server, tool: None, kind: None, sha256: None, reason, detail: None }
    }
}

/// A log that is open for appending.
#[derive(Debug)]
pub struct Log {
    file: File,
    path: PathBuf,
    /// Where our last line ended.
    end: u64,
    /// Its lock keeps two guards from rotating the log at once.
    state: State,
    /// The day, and the bytes that this guard has written on it of the server's own doing.
    unasked: (i64, usize),
    origin: Origin,
}

/// The files of a log, oldest first. Some of them may not exist.
pub(super) fn with_rotated(log: &Path) -> Vec<PathBuf> {
    let rotated = (1..=ROTATED_KEPT).rev().map(|number| log.with_added_extension(number.to_string()));
    rotated.chain([log.to_owned()]).collect()
}

/// Opens a file to append to, which only its owner can read.
pub(super) fn open_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).append(true).create(true).open(path)
}

impl Log {
    pub(super) fn open(path: &Path, state: &State) -> Result<Self, Problem> {
        let file = open_file(path);
        let file = file.map_err(|error| Problem::in_file(path, format_args!("cannot open the audit log: {error}")))?;
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Ok(Self { file, path, end: 0, state: state.clone(), unasked: (0, 0), origin: Origin::of_this_process() })
    }

    pub(super) fn is_at(path: &Path) -> bool {
        let mut start = [0; OPENING.len() + 9];
        let is_read = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
        is_read && start == format!("{OPENING}{VERSION},\"time\":").as_bytes()
    }

    /// Takes the name that the client gives itself, for all further lines.
    pub fn meet_client(&mut self, name: Option<String>) {
        self.origin.client = name.map(|name| secrets::mask(&name).into_owned());
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Appends a line with one write, so that the lines of several guards do not mix.
    pub fn record(&mut self, entry: &LogEntry) -> Result<(), Problem> {
        #[derive(Serialize)]
        struct Line<'a> {
            version: u32,
            time: Timestamp,
            #[serde(flatten)]
            entry: LogEntry<'a>,
            #[serde(flatten)]
            origin: &'a Origin,
        }
        let tool = entry.tool.map(|name| secrets::mask(&name[..name.floor_char_boundary(1024)]));
        let entry = LogEntry { tool: tool.as_deref(), ..*entry };
        let detail = entry.detail;
        let mut line =
            serde_json::to_string(&Line { version: VERSION, time: Timestamp::now(), entry, origin: &self.origin })
                .expect("strings and numbers are JSON");
        line.pop();
        detail.inspect(|(key, json)| line.extend([",\"", key, "\":", json]));
        line.push_str("}\n");
        if !self.has_room_for(&entry, line.len()) {
            return Ok(());
        }
        self.append(visible_json(&line).as_bytes())
            .map_err(|error| Problem::in_file(&self.path, format_args!("cannot write the audit log: {error}")))
    }

    /// Counts a line that the server alone has caused, and notes in the log when there are too many.
    fn has_room_for(&mut self, entry: &LogEntry, bytes: usize) -> bool {
        let is_about_call = entry.tool.is_some() && entry.kind.is_none();
        if is_about_call || matches!(entry.event, LogEvent::Allowed | LogEvent::Asked | LogEvent::Denied) {
            return true;
        }
        let today = Timestamp::now().as_second() / 86_400;
        let before = if self.unasked.0 == today { self.unasked.1 } else { 0 };
        self.unasked = (today, before + bytes);
        if before <= UNASKED_BYTES && before + bytes > UNASKED_BYTES {
            let reason = "the server floods the log; its further changes and requests are not logged today";
            let note = LogEntry::new(LogEvent::Denied, entry.server, reason);
            let _ = self.record(&note);
        }
        before + bytes <= UNASKED_BYTES
    }

    /// Makes sure that `file` is the file at `path`, which may have been deleted or rotated, and that it has room.
    fn renew(&mut self) -> io::Result<()> {
        let size = |file: io::Result<fs::Metadata>| file.ok().filter(fs::Metadata::is_file).map(|file| file.len());
        let at_path = fs::metadata(&self.path);
        let is_same =
            at_path.as_ref().is_ok_and(|at_path| self.file.metadata().is_ok_and(|ours| is_same_file(at_path, &ours)));
        if is_same && size(at_path) < Some(ROTATED_AT) {
            return Ok(());
        }
        let _turn = self.state.lock("rotation").map_err(|problem| io::Error::other(problem.message))?;
        if size(fs::metadata(&self.path)) >= Some(ROTATED_AT) {
            let files = with_rotated(&self.path);
            files.windows(2).filter(|pair| pair[1].exists()).try_for_each(|pair| fs::rename(&pair[1], &pair[0]))?;
        }
        (self.file, self.end) = (open_file(&self.path)?, 0);
        Ok(())
    }

    fn append(&mut self, line: &[u8]) -> io::Result<()> {
        self.renew()?;
        if self.ends_in_half_a_line() {
            self.file.write_all(b"\n")?;
        }
        self.file.write_all(line)?;
        self.end += line.len() as u64;
        Ok(())
    }

    /// A kill or a full disk leaves half a line, which must not cost the next one too.
    fn ends_in_half_a_line(&mut self) -> bool {
        let mut is_open = false;
        loop {
            let end = self.file.seek(SeekFrom::End(0)).unwrap_or(0);
            if std::mem::replace(&mut self.end, end) == end || end == 0 {
                return is_open;
            }
            let mut last = [b'\n'];
            let _ = self.file.seek(SeekFrom::Start(end - 1)).and_then(|_| self.file.read_exact(&mut last));
            is_open = last != *b"\n";
            if !is_open {
                return false;
            }
            // Another guard may be in the middle of its write.
            thread::sleep(Duration::from_millis(20));
        }
    }
}

#[cfg(unix)]
fn is_same_file(one: &fs::Metadata, other: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

#[cfg(not(unix))]
fn is_same_file(one: &fs::Metadata, other: &fs::Metadata) -> bool {
    (one.created().ok(), one.len()) == (other.created().ok(), other.len())
}
