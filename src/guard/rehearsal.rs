//! A session without I/O, for tests and fuzzers.

use std::{path::Path, time::Duration};

use super::{
    Holding, Host, LogEntry, LogEvent, Names, Policy, Session, Settings, Standing, WaitingCall, WithheldResult,
};
use crate::{
    mcp::{Event, Id, Message},
    model::Problem,
    pin::{Lockfile, Namespace},
};

/// A [`Host`] that only takes notes. No one confirms a call at its terminal.
#[derive(Debug, Default)]
pub struct Rehearsal {
    /// What the client was sent.
    pub to_client: Vec<Message>,
    /// What the server was sent.
    pub to_server: Vec<Message>,
    /// What was logged.
    pub events: Vec<LogEvent>,
    standing: Vec<Standing>,
    draws: u64,
}

impl Rehearsal {
    /// A session for the server `server` of `lock`.
    pub fn session(server: &str, lock: Lockfile, policy: Policy) -> Session<Self> {
        let (namespace, timeout) = (Namespace::Auto, Duration::from_secs(3));
        let settings = Settings { server: server.to_owned(), policy, namespace, timeout, lock_option: String::new() };
        Session::new(settings, lock, Self::default())
    }

    /// Plays a script, which may be any bytes. A line that starts with `<` comes from the server, an empty one is a
    /// second's tick, and any other comes from the client. The guard's ids count up: `toolvet-1`, `toolvet:2`.
    pub fn play(session: &mut Session<Self>, script: &[u8]) {
        for line in script.split(|&byte| byte == b'\n') {
            match line {
                [] => session.tick(Duration::from_secs(1)),
                [b'<', rest @ ..] => {
                    let session = std::cell::RefCell::new(&mut *session);
                    Event::each_in(rest.to_vec(), &|event| session.borrow_mut().hear_server(event));
                }
                _ => session.hear_client(line.to_vec()),
            }
        }
    }
}

impl Host for Rehearsal {
    fn tell_client(&mut self, message: Message) {
        self.to_client.push(message);
    }

    fn tell_server(&mut self, message: Message) {
        self.to_server.push(message);
    }

    fn warn(&mut self, _: &str) {}

    fn random(&mut self) -> String {
        self.draws += 1;
        self.draws.to_string()
    }

    fn changed_lockfile(&mut self) -> Option<Result<Lockfile, Problem>> {
        None
    }

    fn meet_client(&mut self, _: String) {}

    fn record(&mut self, entry: &LogEntry) -> Result<(), Problem> {
        self.events.push(entry.event);
        Ok(())
    }

    fn log_path(&self) -> &Path {
        Path::new("")
    }

    fn hold(&mut self, _: &Holding) -> Result<(), Problem> {
        Ok(())
    }

    fn changed_suspensions(&mut self, _: &str, _: &Lockfile) -> Option<Result<Names, Problem>> {
        None
    }

    fn wait(&mut self, call: &WaitingCall, _: &str) -> Result<String, Problem> {
        Ok(call.id.clone())
    }

    fn inspect_later(&mut self, _: Id, _: Message) {}

    fn withhold(&mut self, _: &WithheldResult, _: &str, _: &str) -> Result<(), Problem> {
        Ok(())
    }

    fn withheld(&mut self, _: &str) -> Option<WithheldResult> {
        None
    }

    fn take_result(&mut self, _: &WithheldResult) -> Option<String> {
        None
    }

    fn take_confirmation(&mut self, _: &str) -> bool {
        false
    }

    fn allow_always(&mut self, standing: &Standing) -> Result<(), Problem> {
        self.standing.push(standing.clone());
        Ok(())
    }

    fn allows_always(&self, standing: &Standing) -> bool {
        self.standing.contains(standing)
    }
}
