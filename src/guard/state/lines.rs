//! Reads the lines of an audit log that `status` reports on.
//!
//! Nearly every line of a log records a call that was allowed or asked about. The event stands near the start of a line,
//! so those are passed over without being parsed, and each stretch of each file is read on a thread of its own.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Seek, SeekFrom},
    path::Path,
};

use jiff::Timestamp;
use rayon::prelude::*;
use serde::Deserialize;

use super::{
    VERSION,
    log::{LogEvent, OPENING, with_rotated},
    other_version,
};
use crate::{model::Problem, sandbox::Access};

/// Bytes that one thread reads at a time.
const STRETCH: u64 = 8 << 20;

#[derive(Deserialize)]
pub(super) struct Line {
    version: u32,
    pub time: Timestamp,
    pub event: LogEvent,
    pub server: String,
    pub tool: Option<String>,
    pub kind: Option<String>,
    pub reason: String,
    pub grant: Option<Access>,
}

/// Visits each line that is no routine, oldest first, or `None` for one that a kill or a full disk has spoilt.
pub(super) fn each_notable(log: &Path, mut visit: impl FnMut(Option<Line>)) -> Result<(), Problem> {
    let (files, mut stretches) = (with_rotated(log), Vec::new());
    for file in &files {
        match fs::metadata(file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(Problem::in_file(file, error)),
            Ok(facts) => stretches.extend((0..facts.len()).step_by(STRETCH as usize).map(|start| (file, start))),
        }
    }
    for batch in stretches.chunks(4 * rayon::current_num_threads()) {
        let read =
            |&(file, start): &(&_, u64)| read_stretch(file, start).map_err(|error| Problem::in_file(file, error));
        let lines: Vec<_> =
            batch.par_iter().map(|(file, start)| read(&(file.as_path(), *start))).collect::<Result<_, _>>()?;
        lines.into_iter().flatten().for_each(&mut visit);
    }
    Ok(())
}

/// The notable lines among those that start in the stretch.
fn read_stretch(file: &Path, start: u64) -> io::Result<Vec<Option<Line>>> {
    let (mut reader, mut lines, mut bytes) =
        (BufReader::with_capacity(1 << 17, File::open(file)?), Vec::new(), Vec::new());
    let mut at = start;
    if start > 0 {
        at = reader.seek(SeekFrom::Start(start - 1))? + reader.skip_until(b'\n')? as u64;
    }
    while at < start + STRETCH {
        // Most lines lie whole in the buffer, and need no copy.
        let buffered = reader.fill_buf()?;
        if let Some(end) = memchr::memchr(b'\n', buffered).filter(|&end| is_routine(&buffered[..end])) {
            reader.consume(end + 1);
            at += end as u64 + 1;
            continue;
        }
        bytes.clear();
        let length = reader.read_until(b'\n', &mut bytes)?;
        // After a crash, a file system may leave NULs in place of what was last written.
        let line = bytes[bytes.iter().take_while(|&&byte| byte == 0).count()..].trim_ascii();
        match serde_json::from_slice::<Line>(line) {
            _ if length == 0 => break,
            Ok(Line { version, .. }) if version != VERSION => return Err(io::Error::other(other_version(version))),
            Ok(line) => lines.push(Some(line)),
            Err(_) if at == 0 && !OPENING.bytes().zip(line).all(|(expected, found)| expected == *found) => {
                return Err(io::Error::other("not an audit log of toolvet"));
            }
            Err(_) if bytes.trim_ascii().is_empty() => {}
            Err(_) => lines.push(None),
        }
        at += length as u64;
    }
    Ok(lines)
}

/// Whether a line is whole, is of this version, and records a call that was allowed or asked about.
fn is_routine(line: &[u8]) -> bool {
    let time = line.strip_prefix(OPENING.as_bytes()).and_then(|rest| match rest {
        [version, rest @ ..] if *version == b'0' + VERSION as u8 => rest.strip_prefix(b",\"time\":\""),
        _ => None,
    });
    let event = time.and_then(|time| time[memchr::memchr(b'"', time)?..].strip_prefix(b"\",\"event\":\"a"));
    event.is_some() && line.ends_with(b"}")
}
