//! The `toolvet` command: one file a subcommand, and the options that they share.

pub mod accept;
mod destination;
pub mod output;
