//! The [`Host`] of a running guard: real pipes, and the files beside the lockfile.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock, mpsc},
    time::SystemTime,
};

use rustc_hash::FxHashSet;

use super::{Holding, Host, Log, LogEntry, Names, Standing, State, WaitingCall, WithheldResult, admission::Admission};
use crate::{
    mcp::{Connection, Id, Message, Outbox},
    model::Problem,
    pin::Lockfile,
    text::visible,
};

pub(super) struct Pipes {
    pub client: Outbox<io::Stdout>,
    pub server: OnceLock<Connection>,
    /// Large answers, on their way to be scanned.
    pub inspector: mpsc::Sender<(Id, Message)>,
}

pub(super) struct Disk {
    pipes: Arc<Pipes>,
    admission: Admission,
    /// Each file that bears on the approvals, as it was when they were last read.
    stamps: Vec<(PathBuf, Stamp)>,
    /// That of the held definitions when the suspensions were last given, unless the approvals have changed since.
    held_stamp: Option<Stamp>,
    state: State,
    log: Log,
    warned: FxHashSet<String>,
    /// Whether a result may be kept. Most guards never withhold one, and need not look before each request.
    keeps_results: bool,
}

/// What changes when a file does.
type Stamp = Option<(Option<SystemTime>, u64, u64)>;

fn stamp(path: &Path) -> Stamp {
    let file = fs::metadata(path).ok()?;
    #[cfg(unix)]
    let identity = std::os::unix::fs::MetadataExt::ino(&file);
    #[cfg(not(unix))]
    let identity = 0;
    Some((file.modified().ok(), file.len(), identity))
}

impl Disk {
    /// Opens the log, and gives the approvals. It fails if they do not let the server start, if what is held of it
    /// cannot be read, or if the state cannot be written: a suspension would then end with the connection.
    pub(super) fn open(
        pipes: Arc<Pipes>,
        admission: Admission,
        lock_option: &str,
        log: Option<&Path>,
    ) -> Result<(Self, Lockfile), Problem> {
        let stamps = stamps(&admission);
        let approvals = admission.at_start(lock_option).inspect_err(|problem| admission.refuse(problem, log))?;
        let state = State::beside(admission.approvals.path());
        state.suspended(&admission.server, &approvals)?;
        let (log, warned, keeps_results) = (state.open_log(log)?, FxHashSet::default(), state.keeps_results());
        Ok((Self { pipes, admission, stamps, held_stamp: None, state, log, warned, keeps_results }, approvals))
    }
}

fn stamps(admission: &Admission) -> Vec<(PathBuf, Stamp)> {
    admission.approvals.files().into_iter().map(|file| (file.clone(), stamp(&file))).collect()
}

impl Host for Disk {
    fn tell_client(&mut self, message: Message) {
        self.pipes.client.post(message);
    }

    fn tell_server(&mut self, message: Message) {
        self.pipes.server.wait().post(message);
    }

    fn warn(&mut self, text: &str) {
        if !self.warned.contains(text) && self.warned.len() < 100 {
            self.warned.insert(text.to_owned());
            let _ = io::Write::write_all(&mut io::stderr(), format!("toolvet: {}\n", visible(text)).as_bytes());
        }
    }

    fn random(&mut self) -> String {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).expect("the system has a source of randomness");
        hex::encode(bytes)
    }

    fn changed_lockfile(&mut self) -> Option<Result<Lockfile, Problem>> {
        if self.stamps.iter().all(|(file, then)| stamp(file) == *then) {
            return None;
        }
        (self.stamps, self.held_stamp) = (stamps(&self.admission), None);
        let files = self.admission.approvals.files();
        let approvals = self.admission.again();
        // If the company's settings now name other files, those are read once more at the next look.
        if files != self.admission.approvals.files() {
            self.stamps = self.admission.approvals.files().into_iter().map(|file| (file, None)).collect();
        }
        Some(approvals)
    }

    fn meet_client(&mut self, name: String) {
        self.log.meet_client(Some(name));
    }

    fn record(&mut self, entry: &LogEntry) -> Result<(), Problem> {
        self.log.record(entry)
    }

    fn log_path(&self) -> &Path {
        self.log.path()
    }

    fn hold(&mut self, holding: &Holding) -> Result<(), Problem> {
        self.state.hold(holding, &mut self.log)
    }

    fn changed_suspensions(&mut self, server: &str, lock: &Lockfile) -> Option<Result<Names, Problem>> {
        let now = stamp(&self.state.held_path(server));
        (self.held_stamp.replace(now) != Some(now)).then(|| self.state.suspended(server, lock))
    }

    fn wait(&mut self, call: &WaitingCall, arguments: &str) -> Result<String, Problem> {
        self.state.wait(call, arguments)
    }

    fn inspect_later(&mut self, id: Id, answer: Message) {
        let _ = self.pipes.inspector.send((id, answer));
    }

    fn withhold(&mut self, result: &WithheldResult, sentence: &str, answer: &str) -> Result<(), Problem> {
        self.keeps_results = true;
        self.state.withhold(result, sentence, answer)
    }

    fn withheld(&mut self, digest: &str) -> Option<WithheldResult> {
        self.keeps_results.then(|| self.state.withheld(digest)).flatten()
    }

    fn take_result(&mut self, result: &WithheldResult) -> Option<String> {
        self.state.take_result(result)
    }

    fn take_confirmation(&mut self, digest: &str) -> bool {
        self.state.take_confirmation(digest)
    }

    fn allow_always(&mut self, standing: &Standing) -> Result<(), Problem> {
        self.state.allow_always(standing)
    }

    fn allows_always(&self, standing: &Standing) -> bool {
        self.state.allows_always(standing)
    }
}
