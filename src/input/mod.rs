//! Saved tool lists, in any shape, to servers.

mod collect;
mod find;
pub(crate) mod keys;
mod order;
mod pieces;
mod read;
mod registry;
mod server;
mod shape;
mod tool;
mod unread;
mod walk;

pub use collect::merge;
pub use read::{ReadOptions, Tally, read, read_all, servers_in};
pub use server::{Item, Server};
pub(crate) use tool::INPUT_KEYS;
pub use tool::Tool;
pub use walk::{Excludes, Source};

pub use crate::model::ItemKind;
