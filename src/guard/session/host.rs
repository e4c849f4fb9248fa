//! All that a session needs of the world.

use std::path::Path;

use crate::{
    guard::{Holding, LogEntry, Names, Standing, WaitingCall, WithheldResult},
    mcp::{Id, Message},
    model::Problem,
    pin::Lockfile,
};

/// The I/O of a [`super::Session`]. The methods that keep state are those of [`crate::guard::State`].
pub trait Host {
    /// Sends a message to the client, without blocking.
    fn tell_client(&mut self, message: Message);
    /// Sends a message to the server, without blocking.
    fn tell_server(&mut self, message: Message);
    /// Says something to whoever reads the guard's error output. It quotes no peer.
    fn warn(&mut self, text: &str);
    /// Hex digits that no peer can guess.
    fn random(&mut self) -> String;
    /// The lockfile, if it may have changed since it was last given.
    fn changed_lockfile(&mut self) -> Option<Result<Lockfile, Problem>>;
    /// Takes the name that the client gives itself, for the log.
    fn meet_client(&mut self, name: String);
    /// Appends to the audit log.
    fn record(&mut self, entry: &LogEntry) -> Result<(), Problem>;
    /// Where that log is.
    fn log_path(&self) -> &Path;
    /// Keeps unapproved definitions for review.
    fn hold(&mut self, holding: &Holding) -> Result<(), Problem>;
    /// The names whose held change waits for review, if they may have changed since they were last given.
    fn changed_suspensions(&mut self, server: &str, lock: &Lockfile) -> Option<Result<Names, Problem>>;
    /// Keeps a call for `toolvet confirm`, and gives its id.
    fn wait(&mut self, call: &WaitingCall, arguments: &str) -> Result<String, Problem>;
    /// Scans a large answer without holding up the session, and gives the outcome to [`super::Session::hear_inspection`].
    fn inspect_later(&mut self, id: Id, answer: Message);
    /// Keeps an answer for `toolvet confirm`, with the sentence that was found in it.
    fn withhold(&mut self, result: &WithheldResult, sentence: &str, answer: &str) -> Result<(), Problem>;
    /// What was withheld of the request with this digest.
    fn withheld(&mut self, digest: &str) -> Option<WithheldResult>;
    /// Gives up an answer that a person has released.
    fn take_result(&mut self, result: &WithheldResult) -> Option<String>;
    /// Uses up a confirmation.
    fn take_confirmation(&mut self, digest: &str) -> bool;
    /// Keeps an "always".
    fn allow_always(&mut self, standing: &Standing) -> Result<(), Problem>;
    /// Whether that was kept.
    fn allows_always(&self, standing: &Standing) -> bool;
}
