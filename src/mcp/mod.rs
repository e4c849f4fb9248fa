//! Talks to live servers: JSON-RPC framing, the transports, and capture.
//!
//! Messages are never decoded into types of ours, since pins and scans need what the server really sent.

mod apps;
mod capture;
mod connection;
mod conversation;
mod exercise;
pub(crate) mod http;
mod interrupt;
pub(crate) mod json;
mod launch;
pub(crate) mod lines;
mod list;
mod message;
pub mod oauth;
mod orphans;
mod outbox;
mod skills;
mod stdio;
mod together;
pub(crate) mod web;

pub use capture::{Capture, capture};
pub(crate) use connection::{Connection, Surroundings};
pub use connection::{Event, Failure, Interruption};
use connection::{Listener, Transport};
pub(crate) use conversation::Listening;
pub use conversation::takes_handshake;
pub(crate) use exercise::{Ending, Exercise};
pub use interrupt::end_servers_on_interrupt;
pub use launch::{Launch, UrlTransport};
pub(crate) use list::{List, Pages};
pub use message::{Id, Message, Role, Unreadable};
pub(crate) use message::{META_CAPABILITIES, META_CLIENT, META_SERVER, META_VERSION, code};
pub use orphans::leaving_no_process;
pub(crate) use outbox::Outbox;
pub(crate) use skills::skill_file;
pub use together::side_by_side;
