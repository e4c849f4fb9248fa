//! Stands between a client and one server, so that no unapproved definition reaches the model and no call goes out
//! unchecked.
//!
//! [`Gate`] and [`Policy`] decide a call, and need no network stack. `Session` handles the messages of one connection without
//! I/O, and `relay` runs it on real pipes. [`State`] is what outlives a connection.

#[cfg(feature = "live")]
mod admission;
mod arguments;
mod call;
#[cfg(feature = "live")]
mod confinement;
#[cfg(feature = "live")]
mod disk;
mod duplicates;
mod gate;
#[cfg(feature = "live")]
mod inspection;
mod policy;
mod quarantine;
#[cfg(all(feature = "live", feature = "internals"))]
mod rehearsal;
#[cfg(feature = "live")]
mod relay;
#[cfg(feature = "live")]
mod session;
mod shown;
mod state;

pub use gate::{Gate, Ruling};
pub use policy::{Action, Ground, OnResult, Policy, Verdict};
pub use state::{
    History, Holding, Incident, Log, LogEntry, LogEvent, Names, Standing, State, Stay, WaitingCall, WithheldResult,
};
#[cfg(feature = "live")]
pub use {
    admission::turn_away,
    relay::relay,
    session::{Host, Session, Settings},
};
#[cfg(all(feature = "live", feature = "internals"))]
pub use {inspection::Alarm, rehearsal::Rehearsal};
