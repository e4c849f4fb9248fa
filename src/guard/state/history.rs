//! What a log tells: the quarantines and the denied calls.

use std::{
    collections::{VecDeque, hash_map::Entry},
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{Held, LogEvent, VERSION, log::OPENING, other_version};
use crate::{
    model::Problem,
    pin::{Lockfile, noun},
};

#[derive(Deserialize)]
struct Line {
    version: u32,
    time: Timestamp,
    event: LogEvent,
    server: String,
    tool: Option<String>,
    kind: Option<String>,
    reason: String,
}

/// One stay of a definition in quarantine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Quarantine {
    /// The server's name.
    pub server: String,
    /// The definition's name; `None` for the server's own text.
    pub tool: Option<String>,
    /// The sort of definition.
    pub kind: String,
    /// Why it was withheld.
    pub reason: String,
    /// From when.
    pub since: Timestamp,
    /// To when; `None` while it lasts.
    pub until: Option<Timestamp>,
    /// How long, up to now if it lasts.
    pub seconds: i64,
    /// What ended it.
    pub release: Option<String>,
}

impl Quarantine {
    /// Brings the stays of a log into line with what is held, and with what has been approved since.
    pub fn reconcile(stays: &mut Vec<Self>, held: &[Held], lock: &Lockfile) {
        let key = |stay: &Self| (stay.server.clone(), stay.kind.clone(), stay.tool.clone());
        let mut open: FxHashSet<_> = stays.iter().filter(|stay| stay.until.is_none()).map(key).collect();
        // For each held name, its pin if every copy is approved.
        let mut approvals = FxHashMap::default();
        for Held { server, since, .. } in held {
            for item in &server.items {
                let stay = Self {
                    server: server.name.clone(),
                    tool: Some(item.name().to_owned()).filter(|name| !name.is_empty()),
                    kind: noun(item.kind).to_owned(),
                    reason: "not approved".to_owned(),
                    since: *since,
                    until: None,
                    seconds: Timestamp::now().duration_since(*since).as_secs(),
                    release: None,
                };
                let pinned = lock.servers.get(&server.name).filter(|pinned| pinned.approves(item));
                let pin = pinned.and_then(|pinned| pinned.copies(item.kind, item.name()).first());
                let of_all_copies = approvals.entry(key(&stay)).or_insert(pin);
                *of_all_copies = of_all_copies.and(pin);
                // What is held is in quarantine even if its log is another, or has been rotated away.
                if open.insert(key(&stay)) {
                    stays.push(stay);
                }
            }
        }
        // After a plain `approve`, the release is logged only when a guard next runs.
        for stay in stays.iter_mut().filter(|stay| stay.until.is_none()) {
            if let Some(Some(pin)) = approvals.get(&key(stay)) {
                stay.seconds = pin.approved.duration_since(stay.since).as_secs().max(0);
                (stay.until, stay.release) = (Some(pin.approved), Some(format!("approved by {}", pin.reviewer)));
            }
        }
    }
}

/// One refused call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Denial {
    /// When.
    pub time: Timestamp,
    /// The server's name.
    pub server: String,
    /// The tool's name; `None` for another request.
    pub tool: Option<String>,
    /// Why.
    pub reason: String,
}

/// A log, read. Strings may hold hostile text.
#[derive(Debug, Default)]
pub struct History {
    /// In the order in which they began.
    pub quarantines: Vec<Quarantine>,
    /// The latest denied calls, oldest first.
    pub denials: VecDeque<Denial>,
    /// How many calls were denied in all.
    pub denied: usize,
    /// Lines that a kill or a full disk cut short.
    pub broken_lines: usize,
}

impl History {
    /// Reads the lines about servers that are `wanted`, and keeps the last `denials`. A missing log is empty.
    pub fn read(path: &Path, denials: usize, wanted: impl Fn(&str) -> bool) -> Result<Self, Problem> {
        let (mut history, mut open, now) = (Self::default(), FxHashMap::default(), Timestamp::now());
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(history),
            file => file.map_err(|error| Problem::in_file(path, error))?,
        };
        for bytes in BufReader::new(file).split(b'\n') {
            let bytes = bytes.map_err(|error| Problem::in_file(path, error))?;
            let Ok(line) = serde_json::from_slice::<Line>(&bytes) else {
                if !OPENING.bytes().zip(bytes.trim_ascii()).all(|(expected, found)| expected == *found) {
                    return Err(Problem::in_file(path, "not an audit log of toolvet"));
                }
                history.broken_lines += usize::from(!bytes.trim_ascii().is_empty());
                continue;
            };
            let Line { version, time, event, server, tool, kind, reason } = line;
            if version != VERSION {
                return Err(Problem::in_file(path, other_version(version)));
            }
            let kind = kind.unwrap_or_default();
            match event {
                _ if !wanted(&server) => {}
                LogEvent::Quarantined => {
                    if let Entry::Vacant(place) = open.entry((server.clone(), tool.clone(), kind.clone())) {
                        place.insert(history.quarantines.len());
                        let seconds = now.duration_since(time).as_secs();
                        let stay =
                            Quarantine { server, tool, kind, reason, since: time, until: None, seconds, release: None };
                        history.quarantines.push(stay);
                    }
                }
                LogEvent::Released => {
                    if let Some(index) = open.remove(&(server, tool, kind)) {
                        let stay = &mut history.quarantines[index];
                        (stay.until, stay.release) = (Some(time), Some(reason));
                        stay.seconds = time.duration_since(stay.since).as_secs();
                    }
                }
                LogEvent::Denied => {
                    history.denied += 1;
                    history.denials.push_back(Denial { time, server, tool, reason });
                    if history.denials.len() > denials {
                        history.denials.pop_front();
                    }
                }
                LogEvent::Allowed | LogEvent::Asked => {}
            }
        }
        Ok(history)
    }
}
