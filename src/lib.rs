//! Scan, pin and guard the tool lists of MCP servers.

// Data flows down this list: a module uses only those above it.
pub mod model;

pub mod text;

pub mod document;

pub mod input;

pub mod rules;

pub mod scan;

pub mod pin;

pub mod vet;

#[cfg(feature = "live")]
pub mod mcp;

pub mod guard;

pub mod report;

pub mod baseline;

#[cfg(feature = "cli")]
pub mod cli;
