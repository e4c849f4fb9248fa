//! The audit log: JSON Lines that several processes append to.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::VERSION;
use crate::{model::Problem, secrets, text::visible_json};

/// How every line starts.
pub(super) const OPENING: &str = "{\"version\":";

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
}

/// One line of the log.
#[derive(Clone, Debug, Serialize)]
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
    /// Why.
    pub reason: &'a str,
    /// The key `arguments` or `diff`, with its value as JSON from which secrets have been masked.
    #[serde(skip)]
    pub detail: Option<(&'static str, &'a str)>,
}

/// A log that is open for appending.
#[derive(Debug)]
pub struct Log {
    file: File,
    path: PathBuf,
    /// Where our last line ended.
    end: u64,
}

impl Log {
    pub(super) fn open(path: &Path) -> Result<Self, Problem> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let open = options.read(true).append(true).create(true).open(path);
        let file = open.map_err(|error| Problem::in_file(path, format_args!("cannot open the audit log: {error}")))?;
        Ok(Self { file, path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), end: 0 })
    }

    pub(super) fn is_at(path: &Path) -> bool {
        let mut start = [0; OPENING.len() + 9];
        let is_read = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
        is_read && start == format!("{OPENING}{VERSION},\"time\":").as_bytes()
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
        }
        let tool = entry.tool.map(secrets::mask);
        let entry = LogEntry { tool: tool.as_deref(), ..*entry };
        let detail = entry.detail;
        let mut line = serde_json::to_string(&Line { version: VERSION, time: Timestamp::now(), entry })
            .expect("strings and numbers are JSON");
        line.pop();
        detail.inspect(|(key, json)| line.extend([",\"", key, "\":", json]));
        line.push_str("}\n");
        self.append(visible_json(&line).as_bytes())
            .map_err(|error| Problem::in_file(&self.path, format_args!("cannot write the audit log: {error}")))
    }

    fn append(&mut self, line: &[u8]) -> io::Result<()> {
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
