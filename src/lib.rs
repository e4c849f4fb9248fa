#![doc = include_str!("../docs/library.md")]
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "much of each module serves the command"))]

// Data flows down this list: a module uses only those above it.
mod model;

mod atomic;

mod folders;

#[cfg(feature = "live")]
mod mutex;

#[cfg(feature = "live")]
mod process;

mod text;

mod shell;

mod secrets;

mod document;

mod sandbox;

#[cfg(feature = "live")]
mod mcp;

mod clients;

mod input;

mod rules;

#[cfg(feature = "cli")]
mod deep;

mod engine;

mod scan;

#[cfg(feature = "live")]
mod attest;

mod pin;

#[cfg(feature = "live")]
mod managed;

mod vet;

mod guard;

pub mod report;

#[cfg(feature = "cli")]
mod baseline;

mod embed;

#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

#[cfg(test)]
mod properties;

pub use embed::{read_server, read_servers};
pub use guard::{Action, Gate, Policy, Ruling};
pub use input::{ItemKind, Server};
pub use model::{Finding, Hidden, Location, Problem, Rule, Severity};
pub use pin::{Change, ChangeKind, Lockfile};
pub use rules::{PackError, PackText, RuleSet, read_packs};
pub use scan::{Neighbours, Scanner};
pub use text::visible;
#[cfg(feature = "live")]
pub use {
    mcp::{Capture, Launch, UrlTransport, capture},
    sandbox::{Access, Sandbox},
};
