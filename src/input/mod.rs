//! Saved tool lists, in any shape, to servers.

mod atomic;
pub mod config;
mod server;

pub use atomic::AtomicFile;
pub use server::{Item, ItemKind, Server};
