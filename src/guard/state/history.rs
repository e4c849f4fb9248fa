//! What a log tells: the quarantines, the denied calls and the results with a finding.

use std::{
    collections::{VecDeque, hash_map::Entry},
    path::Path,
};

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::{
    Held, LogEvent,
    lines::{Line, each_notable},
};
use crate::{
    model::Problem,
    pin::{Lockfile, noun},
    sandbox::Access,
};

/// One stay of a definition in quarantine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Stay {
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

impl Stay {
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

/// One refused call, one result that was withheld or passed with a warning, or one act that the sandbox denied.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Incident {
    /// When.
    pub time: Timestamp,
    /// Which of those it is.
    pub event: LogEvent,
    /// The server's name.
    pub server: String,
    /// The tool's name; `None` for another request.
    pub tool: Option<String>,
    /// Why.
    pub reason: String,
    /// What would allow an act that the sandbox denied.
    #[serde(skip)]
    pub grant: Option<Access>,
}

/// A log, read. Strings may hold hostile text.
#[derive(Debug, Default)]
pub struct History {
    /// In the order in which they began.
    pub quarantines: Vec<Stay>,
    /// The latest denied calls, oldest first.
    pub denials: VecDeque<Incident>,
    /// How many calls were denied in all.
    pub denied: usize,
    /// The latest results with a finding, oldest first.
    pub results: VecDeque<Incident>,
    /// The latest different acts that the sandbox denied, oldest first.
    pub blocked: VecDeque<Incident>,
    /// Lines that a kill or a full disk cut short.
    pub broken_lines: usize,
    /// For each definition that is in quarantine, its position in `quarantines`.
    open: FxHashMap<(String, Option<String>, String), usize>,
}

impl History {
    /// Reads the lines about servers that are `wanted`, and keeps the `latest` incidents of each sort. The files that the
    /// log was rotated to are read too. A missing log is empty.
    pub fn read(path: &Path, latest: usize, wanted: impl Fn(&str) -> bool) -> Result<Self, Problem> {
        let mut history = Self::default();
        each_notable(path, |line| match line {
            Some(line) if wanted(&line.server) => history.add(line, latest),
            Some(_) => {}
            None => history.broken_lines += 1,
        })?;
        Ok(history)
    }

    fn add(&mut self, Line { time, event, server, tool, kind, reason, grant, .. }: Line, latest: usize) {
        let kind = kind.unwrap_or_default();
        match event {
            LogEvent::Quarantined => {
                if let Entry::Vacant(place) = self.open.entry((server.clone(), tool.clone(), kind.clone())) {
                    place.insert(self.quarantines.len());
                    let (since, seconds) = (time, Timestamp::now().duration_since(time).as_secs());
                    self.quarantines.push(Stay {
                        server,
                        tool,
                        kind,
                        reason,
                        since,
                        until: None,
                        seconds,
                        release: None,
                    });
                }
            }
            LogEvent::Released => {
                if let Some(position) = self.open.remove(&(server, tool, kind)) {
                    let stay = &mut self.quarantines[position];
                    (stay.until, stay.release) = (Some(time), Some(reason));
                    stay.seconds = time.duration_since(stay.since).as_secs();
                }
            }
            LogEvent::Denied | LogEvent::Warned | LogEvent::Withheld | LogEvent::Blocked => {
                self.denied += usize::from(event == LogEvent::Denied);
                let incidents = match event {
                    LogEvent::Denied => &mut self.denials,
                    LogEvent::Blocked => {
                        // A server tries the same things at every start.
                        self.blocked.retain(|earlier| (&earlier.server, &earlier.reason) != (&server, &reason));
                        &mut self.blocked
                    }
                    _ => &mut self.results,
                };
                incidents.push_back(Incident { time, event, server, tool, reason, grant });
                if incidents.len() > latest {
                    incidents.pop_front();
                }
            }
            LogEvent::Allowed | LogEvent::Asked => {}
        }
    }
}
