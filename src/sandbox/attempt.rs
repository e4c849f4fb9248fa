//! What a confined server was seen to try.

use std::{fmt, net::SocketAddr, path::PathBuf};

use super::{Access, Place, holds_home};

/// How many processes a server may start in a trial.
pub(super) const TRIAL_PROCESSES: usize = 500;
/// How many bytes a server may keep in its folders in a trial.
pub(super) const TRIAL_BYTES: u64 = 1 << 30;

/// One thing that a server, or a program that it started, tried.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Act {
    /// Open a file or folder for reading.
    Read(PathBuf),
    /// Make a file or folder.
    Create(PathBuf),
    /// Write to, rename or delete one that exists, or set its mode or times.
    Change(PathBuf),
    /// Start a program.
    Run(PathBuf),
    /// Look a host's name up.
    LookUp(String),
    /// Connect to an address.
    Connect(SocketAddr),
    /// Connect to a Unix socket. The name of an abstract one starts with `@`.
    UseSocket(PathBuf),
    /// Accept connections from other computers, or on an abstract Unix socket.
    Listen,
    /// Send a UDP datagram that is no look-up.
    Datagram,
    /// Start more processes than the limit.
    Fork,
    /// Keep more in its folders than the limit.
    Fill,
    /// Send these bytes to a host for which the sandbox stood in.
    Send(Vec<u8>),
}

/// An act, and whether the sandbox let it happen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attempt {
    /// What was tried.
    pub act: Act,
    /// Whether it lay within the server's reach.
    pub allowed: bool,
}

impl Act {
    /// The narrowest grant that would allow it; `None` if no option does.
    pub fn grant(&self) -> Option<Access> {
        let mut access = Access::default();
        match self {
            Self::Read(path) | Self::Run(path) => access.read.insert(Place::new(path)),
            Self::Change(path) | Self::UseSocket(path) if path.has_root() => access.write.insert(Place::new(path)),
            // Only what exists can be granted. In place of the home folder, the user has to make the file first.
            Self::Create(path) => {
                access.write.insert(Place::new(path.parent().filter(|folder| !holds_home(folder)).unwrap_or(path)))
            }
            Self::LookUp(name) if !name.contains('*') => access.net.insert(name.parse().ok()?),
            Self::Connect(to) => access.net.insert((*to).into()),
            _ => return None,
        };
        Some(access)
    }
}

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(path) => write!(f, "read {}", path.display()),
            Self::Create(path) => write!(f, "create {}", path.display()),
            Self::Change(path) => write!(f, "change {}", path.display()),
            Self::Run(path) => write!(f, "run {}", path.display()),
            Self::LookUp(name) => write!(f, "look up {name}"),
            Self::Connect(to) => write!(f, "connect to {to}"),
            Self::UseSocket(path) => write!(f, "connect to the socket {}", path.display()),
            Self::Listen => f.write_str("listen for connections from outside"),
            Self::Datagram => f.write_str("send a UDP datagram"),
            Self::Fork => write!(f, "start more than the limit of {TRIAL_PROCESSES} processes"),
            Self::Fill => write!(f, "fill its folders past the limit of {} GiB", TRIAL_BYTES >> 30),
            Self::Send(bytes) => write!(f, "send {} bytes", bytes.len()),
        }
    }
}
