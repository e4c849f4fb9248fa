//! Starts a server in a throwaway sandbox and records what it does: while it lists its tools or, in a trial, while
//! each of them is called.

mod arguments;
mod decoys;
mod stage;
mod started;
mod trial;

pub use started::Started;
