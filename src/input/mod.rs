//! Saved tool lists, in any shape, to servers.

mod server;

pub use server::{Item, ItemKind, Server};
