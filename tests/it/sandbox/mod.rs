//! The sandbox, the access in an approval, and `attest`.
#![cfg(target_os = "linux")]

mod approvals;
mod attest;
mod escapes;

/// Says why a test is skipped, if this kernel cannot confine.
fn cannot_confine() -> bool {
    toolvet::internals::obstacle().inspect(|reason| eprintln!("skipped: {reason}")).is_some()
}
