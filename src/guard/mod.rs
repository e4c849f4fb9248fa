//! Stands between a client and one server, so that no unapproved definition reaches the model and no call goes out
//! unchecked.
//!
//! [`Gate`] and [`Policy`] decide a call, and need no network stack. `Session` handles the messages of one connection without
//! I/O, and `relay` runs it on real pipes. [`State`] is what outlives a connection.

mod arguments;
#[cfg_attr(not(feature = "live"), allow(dead_code, reason = "only a session holds and logs definitions"))]
mod catalog;
#[cfg(feature = "live")]
mod disk;
mod duplicates;
mod eras;
mod gate;
mod policy;
#[cfg(feature = "live")]
mod rehearsal;
#[cfg(feature = "live")]
mod relay;
#[cfg(feature = "live")]
mod session;
mod state;

pub use arguments::Secret;
pub use gate::{Gate, Ruling};
pub use policy::{Action, Ground, OnChange, Policy, Verdict};
pub use state::{
    Denial, Held, History, Holding, Log, LogEntry, LogEvent, Names, Quarantine, Standing, State, WaitingCall,
};
#[cfg(feature = "live")]
pub use {
    rehearsal::Rehearsal,
    relay::relay,
    session::{Host, Session, Settings},
};
