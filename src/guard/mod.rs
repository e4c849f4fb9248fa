//! Stands between a client and one server, so that no unapproved definition reaches the model and no call goes out
//! unchecked.

#![allow(dead_code, reason = "the relay that uses the rest is next")]

mod arguments;
mod policy;
pub mod secrets;
mod state;

pub use arguments::Secret;
pub use policy::{Action, Ground, OnChange, Policy, Verdict};
pub use state::{Denial, Held, History, Log, LogEntry, LogEvent, Quarantine, Standing, State, WaitingCall};
