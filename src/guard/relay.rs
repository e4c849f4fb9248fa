//! Runs a [`Session`] between standard input and output and a real server.
//!
//! One blocking thread reads each side, and writes on what it has read. The session is locked only to decide, never
//! while a pipe blocks, so a stall in one direction does not stop the other.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock, mpsc},
    thread,
    time::{Duration, Instant, SystemTime},
};

use rustc_hash::FxHashSet;

use super::{Host, Log, LogEntry, Session, Settings, Standing, State, WaitingCall};
use crate::{
    input::{ItemKind, Server, config::Launch},
    mcp::{self, Connection, Event, Id, Message, Outbox, Surroundings, code, lines, lock},
    model::Problem,
    pin::Lockfile,
    text::visible,
};

const TICK: Duration = Duration::from_millis(200);
/// How long answers are awaited once the client has closed its end. A script sends its requests and closes at once.
const DRAIN: Duration = Duration::from_secs(5);
/// How long the server then has to exit by itself.
const GRACE: Duration = Duration::from_secs(1);

struct Pipes {
    client: Outbox<io::Stdout>,
    server: OnceLock<Connection>,
}

struct Disk {
    pipes: Arc<Pipes>,
    lockfile: PathBuf,
    stamp: Stamp,
    state: State,
    log: Log,
    warned: FxHashSet<String>,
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
        let now = stamp(&self.lockfile);
        (std::mem::replace(&mut self.stamp, now) != now).then(|| Lockfile::read(&self.lockfile))
    }

    fn record(&mut self, entry: &LogEntry) -> Result<(), Problem> {
        self.log.record(entry)
    }

    fn log_path(&self) -> &Path {
        self.log.path()
    }

    fn hold(&mut self, unapproved: &Server, seen: &[ItemKind], lock: &Lockfile) -> Result<(), Problem> {
        self.state.hold(unapproved, seen, lock, &mut self.log)
    }

    fn wait(&mut self, call: &WaitingCall) -> Result<String, Problem> {
        self.state.wait(call)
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

enum End {
    Client(io::Result<()>),
    Server(Result<(), String>),
}

/// Guards the server until either side ends, and then ends the other. The caller should exit next: the thread that
/// reads standard input cannot be stopped. The log is the usual one beside `lockfile` unless `log` names another.
pub fn relay(settings: Settings, launch: &Launch, lockfile: &Path, log: Option<&Path>) -> Result<(), Problem> {
    let name = settings.server.clone();
    let failed = |reason: String| Problem::new(launch.mask(&reason)).on_server(&name);
    let (stamp, approvals, state) = (stamp(lockfile), Lockfile::read(lockfile)?, State::beside(lockfile));
    let pipes = Arc::new(Pipes { client: Outbox::new(io::stdout()), server: OnceLock::new() });
    let (log, warned) = (state.open_log(log)?, FxHashSet::default());
    let disk = Disk { pipes: Arc::clone(&pipes), lockfile: lockfile.to_owned(), stamp, state, log, warned };
    let (ends, ended) = mpsc::channel();
    let shared = Arc::new(Shared { session: Mutex::new(Session::new(settings, approvals, disk)), pipes, ends });

    let (hearing, secrets) = (Arc::clone(&shared), launch.clone());
    let connection =
        Connection::open(launch, Surroundings::Inherited, move |event| hearing.hear_server(event, &secrets));
    let connection = connection.map_err(failed)?;
    let server = shared.pipes.server.get_or_init(|| connection);
    let (reading, ticking) = (Arc::clone(&shared), Arc::clone(&shared));
    thread::spawn(move || reading.read_client());
    thread::spawn(move || ticking.keep_ticking());

    let outcome = match ended.recv().expect("a sender is kept") {
        End::Server(outcome) => outcome.map_err(failed),
        End::Client(outcome) => {
            let deadline = Instant::now() + DRAIN;
            while outcome.is_ok() && lock(&shared.session).owes_answers() && Instant::now() < deadline {
                thread::sleep(TICK / 20);
            }
            let outcome =
                outcome.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) });
            outcome.map_err(|error| Problem::new(format_args!("cannot go on with the client: {error}")))
        }
    };
    server.close(GRACE);
    mcp::yield_to_interrupt();
    // The last answer may be half written, to a client that may never read it.
    let (written, is_written) = mpsc::channel();
    thread::spawn(move || {
        shared.flush_client();
        shared.pipes.client.close();
        written.send(())
    });
    let _ = is_written.recv_timeout(DRAIN);
    outcome
}

struct Shared {
    session: Mutex<Session<Disk>>,
    pipes: Arc<Pipes>,
    ends: mpsc::Sender<End>,
}

impl Shared {
    /// Takes one step of the session. After a panic in one, its state cannot be trusted, and the guard fails closed.
    fn step(&self, step: impl FnOnce(&mut Session<Disk>)) {
        let locked = std::panic::AssertUnwindSafe(|| self.session.lock().map(|mut session| step(&mut session)).is_ok());
        if !std::panic::catch_unwind(locked).unwrap_or(false) {
            let _ = self.ends.send(End::Server(Err("the guard stopped on a fault of its own".into())));
        }
    }

    fn flush_client(&self) {
        if let Err(error) = self.pipes.client.flush() {
            let _ = self.ends.send(End::Client(Err(error)));
        }
    }

    fn read_client(&self) {
        let outcome = lines::for_each(io::stdin(), |line| {
            self.step(|session| session.hear_client(line));
            self.pipes.server.wait().flush();
            self.flush_client();
        });
        if let Err(error) = &outcome {
            self.pipes.client.post(Message::failure(&Id::null(), code::INVALID_REQUEST, &format!("toolvet: {error}")));
        }
        let _ = self.ends.send(End::Client(outcome));
    }

    fn hear_server(&self, mut event: Event, launch: &Launch) {
        let end = match &mut event {
            Event::Closed { reason, clean } => Some(if *clean { Ok(()) } else { Err(reason.clone()) }),
            Event::Failed(_, failure) => {
                failure.reason = launch.mask(&failure.reason);
                None
            }
            Event::Message(_) | Event::Noise => None,
        };
        self.step(|session| session.hear_server(event));
        // This thread must go on reading the server, which may not read before it has been read.
        self.pipes.server.wait().flush_later();
        match end {
            Some(outcome) => drop(self.ends.send(End::Server(outcome))),
            None => self.flush_client(),
        }
    }

    fn keep_ticking(&self) {
        loop {
            thread::sleep(TICK);
            self.step(|session| session.tick(TICK));
            self.pipes.server.wait().flush_later();
            self.flush_client();
        }
    }
}
