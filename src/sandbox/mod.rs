//! Confines a server to the files and hosts that it was granted, and reports what it tries.
//!
//! [`Access`] is what a person grants, and [`Reach`] is every path that follows from it. On Linux, Landlock enforces
//! the paths, and a seccomp filter hands each connection to a thread of ours, which makes it or refuses it.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only the description of access is used there"))]

mod access;
mod attempt;
#[cfg(feature = "live")]
mod enclosure;
#[cfg(feature = "live")]
mod environment;
#[cfg(feature = "live")]
mod fetching;
mod host;
mod installation;
#[cfg(feature = "live")]
mod plan;
#[cfg(feature = "live")]
mod probe;
mod reach;
#[cfg(feature = "live")]
mod registries;
mod start;

#[cfg(feature = "live")]
cfg_select! {
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")) => {
        pub(crate) mod linux;
        use linux as system;
    }
    _ => {
        mod unsupported;
        use unsupported as system;
    }
}

pub use access::{Access, Place, holds_home};
pub use attempt::{Act, Attempt};
#[cfg(feature = "live")]
pub use enclosure::{Sandbox, remove_throwaways};
pub use host::Host;
pub use reach::{Reach, real_path};
#[cfg(feature = "live")]
pub use registries::Registries;
pub use start::Start;
#[cfg(feature = "live")]
pub use system::obstacle;
