//! The `toolvet` command: one file a subcommand, and the options that they share.

mod destination;
pub mod output;
