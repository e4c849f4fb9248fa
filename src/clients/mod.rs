//! Finds, reads and rewrites the configs of MCP clients.

mod configs;
mod declared;
mod entry;
mod find;
mod hooks;
mod launched;
#[cfg(feature = "live")]
mod launching;
#[cfg(feature = "live")]
mod login;
mod pattern;
mod placeholders;
mod plugins;
#[cfg(feature = "live")]
mod scope;
mod switches;
mod table;
#[cfg(feature = "cli")]
pub(crate) mod wrap;

pub use configs::{Configs, included, read, read_each};
pub use declared::{Declared, Setting, Target};
pub use entry::Entry;
pub use find::{Found, entries};
pub use hooks::{Hook, hooks};
pub use launched::Launched;
pub use table::{Client, installed_instructions};
