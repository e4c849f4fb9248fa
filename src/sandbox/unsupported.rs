//! Systems on which no server can be confined.

use std::{io, process::Command};

use super::plan::Plan;

const REASON: &str = "the sandbox needs Linux on x86-64 or ARM64";

/// Why this computer cannot confine a server; `None` if it can.
pub fn obstacle() -> Option<&'static str> {
    Some(REASON)
}

pub(super) fn confine(_: &mut Command, _: Plan) -> io::Result<()> {
    Err(io::Error::other(REASON))
}
