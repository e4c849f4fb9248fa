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
#[cfg_attr(not(feature = "live"), allow(dead_code, reason = "only a session holds and logs definitions"))]
mod quarantine;
#[cfg(feature = "live")]
mod rehearsal;
#[cfg(feature = "live")]
mod relay;
#[cfg(feature = "live")]
mod session;
mod shown;
mod state;

pub use arguments::Secret;
pub use gate::{Gate, Ruling};
pub use policy::{Action, Ground, OnChange, OnResult, Policy, Verdict};
pub use state::{
    Held, History, Holding, Incident, Log, LogEntry, LogEvent, Names, Standing, State, Stay, WaitingCall,
    WithheldResult,
};
#[cfg(feature = "live")]
pub use {
    admission::turn_away,
    inspection::Alarm,
    rehearsal::Rehearsal,
    relay::relay,
    session::{Host, Session, Settings},
};
