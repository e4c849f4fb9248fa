//! One guarded connection as a state machine: messages and ticks go in, and a [`Host`] does all I/O.
//!
//! A message that the guard has no reason to touch is handed on as the bytes that came. The client's list requests are
//! never handed on: the guard reads every page under ids of its own, and answers with what was approved.

mod ambiguity;
mod blocked;
mod calls;
mod client;
mod confirmation;
mod digest;
mod host;
mod identity;
mod lists;
mod reconnection;
mod results;
mod server;
mod skills;

use std::{collections::BTreeSet, time::Duration};

pub(super) use client::client_name;
use confirmation::Questions;
pub use host::Host;
use lists::{GUARDED, Listing};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{LogEntry, LogEvent, OnResult, Policy, quarantine::Quarantine};
use crate::{
    mcp::{Id, Message, code},
    pin::{Lockfile, Namespace},
    sandbox::Act,
};

/// Requests that may be open in each direction.
const OPEN_REQUESTS: usize = 10_000;

/// What a guard is told at its start.
#[derive(Debug)]
pub struct Settings {
    /// The server's name in the lockfile.
    pub server: String,
    /// The rules for calls.
    pub policy: Policy,
    /// When tools get the server's name in front.
    pub namespace: Namespace,
    /// How long the server may take over one list.
    pub timeout: Duration,
    /// What a refusal puts after `toolvet approve --held` and `toolvet confirm ID`, to find the lockfile.
    pub lock_option: String,
}

/// A request to the server's side that has no answer yet.
#[derive(Debug, PartialEq, Eq)]
enum Pending {
    /// The server has it.
    Forwarded(Asked),
    /// The server has it, and it is `initialize` or `server/discover`.
    Opening,
    /// The server has answered, and the answer is being scanned.
    Inspected(Asked),
    /// The server has it, and it listens for changes to these of the [`GUARDED`] lists.
    Subscription([bool; 3]),
    /// It is our own, for a page of this one of the [`GUARDED`] lists.
    Page(usize),
    /// We keep it until a list has come or a person has answered, so the server cannot answer it.
    Kept,
}

/// What it takes to judge the answer to a request.
#[derive(Debug, PartialEq, Eq)]
struct Asked {
    method: String,
    /// The original name of the tool, if it is a call.
    tool: Option<String>,
    /// The resource, if it is a read of one.
    uri: Option<String>,
    /// Equal for a request that repeats this one.
    digest: String,
    is_stateless: bool,
    /// Whether a person allowed it.
    is_confirmed: bool,
    on_result: OnResult,
}

/// The guard's message handling.
pub struct Session<H> {
    /// Its I/O.
    pub host: H,
    settings: Settings,
    quarantine: Quarantine,
    listings: [Listing; 3],
    questions: Questions,
    pending: FxHashMap<Id, Pending>,
    /// The server's requests that the client has not answered.
    server_requests: FxHashSet<Id>,
    /// How many more we have answered with an error ourselves.
    refused_requests: usize,
    /// What the client's stateless requests say of it, as JSON, for our own to say the same.
    meta: Option<String>,
    /// Whether the client has finished a handshake, and so hears notices without a subscription.
    is_initialized: bool,
    /// The last `serverInfo`, as JSON. Stateless results repeat it, and it is judged once.
    identity: String,
    /// What the sandbox has denied and the log has been told, each with the calls that were under way.
    blocked: BTreeSet<(Act, Option<String>)>,
}

impl<H: Host> Session<H> {
    /// A connection on which nothing has been said.
    pub fn new(settings: Settings, lock: Lockfile, host: H) -> Self {
        Self {
            host,
            quarantine: Quarantine::new(settings.server.clone(), lock, settings.namespace, settings.policy.on_change),
            settings,
            listings: Default::default(),
            questions: Questions::default(),
            pending: FxHashMap::default(),
            server_requests: FxHashSet::default(),
            refused_requests: 0,
            meta: None,
            is_initialized: false,
            identity: String::new(),
            blocked: BTreeSet::new(),
        }
    }

    /// Does what no message prompts: takes up reviews, reads lists that are due, and gives up on stalled ones.
    pub fn tick(&mut self, elapsed: Duration) {
        self.take_up_approvals();
        if self.take_up_suspensions() {
            self.announce_changes();
        }
        (0..GUARDED.len()).for_each(|list| self.tick_list(list, elapsed));
    }

    /// Whether a request of the client still waits for the server.
    pub fn owes_answers(&self) -> bool {
        let is_owed = |pending| matches!(pending, &Pending::Forwarded(_) | &Pending::Opening | &Pending::Inspected(_));
        self.pending.values().any(is_owed) || self.listings.iter().any(Listing::is_awaited)
    }

    /// Fails every open request, since the server has gone.
    pub fn abandon(&mut self, reason: &str) {
        self.listings = Default::default();
        let unanswered: Vec<_> = self.pending.extract_if(|_, open| !matches!(open, Pending::Inspected(_))).collect();
        for (id, _) in unanswered.iter().filter(|(_, open)| !matches!(open, Pending::Page(_))) {
            self.fail(id, code::INTERNAL, reason);
        }
    }

    fn forward(&mut self, id: Id, pending: Pending, request: Message) {
        self.pending.insert(id, pending);
        self.host.tell_server(request);
    }

    /// Answers the client with an error.
    fn fail(&mut self, id: &Id, code: i32, text: &str) {
        self.host.tell_client(Message::failure(id, code, &format!("toolvet: {text}")));
    }

    /// Logs a decision on a call, and says whether that worked.
    fn record(&mut self, event: LogEvent, tool: Option<&str>, reason: &str, arguments: Option<&str>) -> bool {
        let detail = arguments.map(|json| ("arguments", json));
        let sha256 = tool.and_then(|tool| self.quarantine.sha256_of(tool));
        let entry =
            LogEntry { tool, sha256: sha256.as_deref(), detail, ..LogEntry::new(event, &self.settings.server, reason) };
        self.host.record(&entry).map_err(|problem| self.host.warn(&problem.to_string())).is_ok()
    }

    fn take_up_approvals(&mut self) {
        let Some(lock) = self.host.changed_lockfile() else { return };
        let lock = lock.map_err(|problem| self.host.warn(&format!("nothing is approved for now: {problem}"))).ok();
        if self.quarantine.approve(lock) {
            self.hold();
            self.announce_changes();
        }
    }

    /// Takes up what other guards have held and what a person has declined, and says whether there was news.
    fn take_up_suspensions(&mut self) -> bool {
        let held = self.quarantine.lock().and_then(|lock| self.host.changed_suspensions(&self.settings.server, lock));
        let held = held.and_then(|held| held.map_err(|problem| self.host.warn(&problem.to_string())).ok());
        if held.as_ref().is_some_and(|held| !held.is_empty()) {
            self.ask_for_review();
        }
        held.map(|held| self.quarantine.suspend(held)).is_some()
    }

    /// Keeps what is unapproved for `approve --held`. It stays withheld even if that fails.
    fn hold(&mut self) {
        self.take_up_suspensions();
        let Some(holding) = self.quarantine.holding() else { return };
        self.host.hold(&holding).unwrap_or_else(|problem| self.host.warn(&problem.to_string()));
        if !holding.unapproved.items.is_empty() {
            self.ask_for_review();
        }
        self.take_up_suspensions();
    }

    fn ask_for_review(&mut self) {
        let option = &self.settings.lock_option;
        self.host.warn(&format!("definitions are in quarantine; review them: toolvet approve --held {option}"));
    }
}
