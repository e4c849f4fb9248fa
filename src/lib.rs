#![doc = include_str!("../docs/library.md")]

// Data flows down this list: a module uses only those above it.
pub mod model;

mod atomic;

mod folders;

pub mod text;

pub mod shell;

pub mod secrets;

pub mod document;

pub mod sandbox;

#[cfg(feature = "live")]
pub mod mcp;

pub mod clients;

pub mod input;

pub mod rules;

#[cfg(feature = "cli")]
mod deep;

mod engine;

pub mod scan;

#[cfg(feature = "live")]
pub mod attest;

pub mod pin;

#[cfg(feature = "live")]
pub mod managed;

pub mod vet;

pub mod guard;

pub mod report;

#[cfg(feature = "cli")]
mod baseline;

mod embed;

#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;

#[cfg(feature = "cli")]
pub mod cli;

pub use embed::{read_server, read_servers};
pub use guard::{Action, Gate, Policy, Ruling};
pub use input::Server;
pub use model::{Finding, Hidden, Location, Problem, Rule, Severity};
pub use pin::{Change, Lockfile};
pub use rules::{RuleSet, read_packs};
pub use scan::Scanner;
pub use text::visible;
