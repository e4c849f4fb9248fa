//! Saved tool lists, in any shape, to servers.

mod bytes;
mod collect;
pub mod config;
mod find;
pub(crate) mod keys;
mod order;
mod pieces;
mod read;
mod server;
mod shape;
mod tool;
mod walk;

pub use bytes::read_text;
pub use collect::merge;
pub use read::{ReadOptions, Tally, read, read_all, servers_in};
pub use server::{Item, ItemKind, Server};
pub(crate) use tool::INPUT_KEYS;
pub use tool::Tool;
pub use walk::{Excludes, Source};
