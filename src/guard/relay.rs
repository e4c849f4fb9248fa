//! Runs a [`Session`] between standard input and output and a real server.
//!
//! One blocking thread reads each side, and writes on what it has read. The session is locked only to decide, never
//! while a pipe blocks, so a stall in one direction does not stop the other.

use std::{
    io,
    path::Path,
    sync::{Arc, Mutex, OnceLock, mpsc},
    thread,
    time::{Duration, Instant},
};

use super::{
    Host, Session, Settings,
    admission::{Admission, turn_away},
    confinement,
    disk::{Disk, Pipes},
    inspection::{SCANNED_AT_ONCE, inspect},
};
use crate::{
    managed::Approvals,
    mcp::{Connection, Event, Id, Launch, Message, Outbox, Surroundings, code, lines},
    model::Problem,
    mutex::lock,
    process,
    sandbox::Attempt,
};

const TICK: Duration = Duration::from_millis(200);
/// How long answers are awaited once the client has closed its end. A script sends its requests and closes at once.
const DRAIN: Duration = Duration::from_secs(5);
/// How long the server then has to exit by itself.
const GRACE: Duration = Duration::from_secs(1);

/// Large answers that may wait to be scanned.
const SCANS_WAITING: usize = 4;

enum End {
    Client(io::Result<()>),
    Server(Result<(), String>),
}

/// Guards the server until either side ends, and then ends the other. The caller should exit next: the thread that
/// reads standard input cannot be stopped. The log is the usual one unless `log` names another.
/// A server that `approvals` do not cover as it is launched is never started.
pub fn relay(settings: Settings, launch: &Launch, approvals: Approvals, log: Option<&Path>) -> Result<(), Problem> {
    let name = settings.server.clone();
    let failed = |reason: String| Problem::new(launch.mask(&reason)).on_server(&name);
    let (inspector, large_answers) = mpsc::channel();
    let pipes = Arc::new(Pipes { client: Outbox::new(io::stdout()), server: OnceLock::new(), inspector });
    let lockfile = approvals.path().to_owned();
    let admission = Admission { approvals, server: name.clone(), launched: launch.into() };
    let (mut disk, approvals) = Disk::open(Arc::clone(&pipes), admission, &settings.lock_option, log)?;
    settings.policy.unknown_tools(&approvals).iter().for_each(|warning| disk.warn(warning));
    let pinned = approvals.servers.get(&name);
    let sandbox = confinement::sandbox(&name, pinned, launch, &lockfile).map_err(failed);
    let sandbox = sandbox.inspect_err(|problem| drop(turn_away(problem)))?;
    let launch = &confinement::with_approved_variables(launch, pinned);
    let (ends, ended) = mpsc::channel();
    let shared = Arc::new(Shared { session: Mutex::new(Session::new(settings, approvals, disk)), pipes, ends });

    let (watching, secrets) = (Arc::clone(&shared), launch.clone());
    let log_denial = move |Attempt { act, .. }| watching.step(|session| session.hear_denial(act, &secrets));
    let sandbox = sandbox.map(|sandbox| sandbox.on_denial(log_denial));
    let (hearing, secrets) = (Arc::clone(&shared), launch.clone());
    let connection = Connection::open(launch, Surroundings::Inherited, sandbox.as_ref(), move |event| {
        hearing.hear_server(event, &secrets)
    });
    let connection = connection.map_err(failed)?;
    let server = shared.pipes.server.get_or_init(|| connection);
    let [reading, ticking, inspecting] = [(); 3].map(|()| Arc::clone(&shared));
    thread::spawn(move || large_answers.into_iter().for_each(|(id, answer)| inspecting.inspect(&id, answer)));
    thread::spawn(move || reading.read_client());
    thread::spawn(move || ticking.keep_ticking());

    let outcome = match ended.recv().expect("a sender is kept") {
        End::Server(outcome) => {
            shared.await_answers();
            outcome.map_err(failed)
        }
        End::Client(outcome) => {
            if outcome.is_ok() {
                shared.await_answers();
            }
            let outcome =
                outcome.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) });
            outcome.map_err(|error| Problem::new(format_args!("cannot go on with the client: {error}")))
        }
    };
    server.close(GRACE);
    process::yield_to_interrupt();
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
            self.fail_closed();
        }
    }

    fn await_answers(&self) {
        let deadline = Instant::now() + DRAIN;
        while lock(&self.session).owes_answers() && Instant::now() < deadline {
            thread::sleep(TICK / 20);
        }
    }

    fn inspect(&self, id: &Id, answer: Message) {
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| inspect(answer.root()))) {
            Ok(alarm) => self.step(|session| session.hear_inspection(id, answer, alarm)),
            Err(_) => self.fail_closed(),
        }
        self.flush_client();
    }

    fn fail_closed(&self) {
        let _ = self.ends.send(End::Server(Err("the guard stopped on a fault of its own".into())));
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
            Event::Closed { reason, clean } => {
                *reason = launch.mask(reason);
                Some(if *clean { Ok(()) } else { Err(reason.clone()) })
            }
            Event::Failed(_, failure) => {
                failure.reason = launch.mask(&failure.reason);
                None
            }
            _ => None,
        };
        let is_large = matches!(&event, Event::Message(message) if message.line().len() > SCANNED_AT_ONCE);
        self.step(|session| session.hear_server(event));
        // A server that sends large answers faster than they are scanned must wait, or they would fill the memory.
        while is_large && lock(&self.session).answers_being_scanned() > SCANS_WAITING {
            thread::sleep(TICK / 100);
        }
        // This thread must go on reading the server, which may not read before it has been read.
        self.pipes.server.wait().flush_later();
        match end {
            Some(outcome) => drop(self.ends.send(End::Server(outcome))),
            None => self.flush_client(),
        }
    }

    fn keep_ticking(&self) {
        let mut since_hang_up = Duration::ZERO;
        loop {
            thread::sleep(TICK);
            // The thread that reads the client cannot see its end while it waits for a server that does not read.
            since_hang_up += if client_has_hung_up() { TICK } else { Duration::ZERO };
            if since_hang_up > DRAIN {
                let _ = self.ends.send(End::Client(Err(io::ErrorKind::BrokenPipe.into())));
            }
            self.step(|session| session.tick(TICK));
            self.pipes.server.wait().flush_later();
            self.flush_client();
        }
    }
}

#[cfg(unix)]
fn client_has_hung_up() -> bool {
    use std::os::fd::AsFd;

    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
    let input = io::stdin();
    let mut watched = [PollFd::new(input.as_fd(), PollFlags::POLLIN)];
    let _ = poll(&mut watched, PollTimeout::ZERO);
    watched[0].revents().is_some_and(|events| events.contains(PollFlags::POLLHUP))
}

#[cfg(not(unix))]
fn client_has_hung_up() -> bool {
    false
}
