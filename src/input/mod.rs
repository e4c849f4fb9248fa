//! Files and folders to subjects: saved tool lists in any shape, launch entries, skills and other instructions.

mod collect;
mod file;
mod find;
pub(crate) mod keys;
mod options;
mod order;
mod pieces;
mod read;
mod registry;
mod role;
mod server;
mod shape;
mod sieve;
mod tally;
mod texts;
mod tool;
mod tree;
mod unread;
mod walk;

pub use collect::merge;
pub use options::{Excludes, ReadOptions};
pub use read::{read, read_all, servers_in};
pub use role::Role;
pub(crate) use role::{is_prose, is_script};
pub use server::{Item, Server};
pub use tally::Tally;
pub(crate) use tool::INPUT_KEYS;
pub use tool::Tool;
pub use walk::Source;

pub use crate::model::ItemKind;
