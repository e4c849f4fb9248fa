//! Which approvals are in force: those of one lockfile or, under a company's settings, those of its allowlist.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Managed;
use crate::{
    clients::Launched,
    model::Problem,
    pin::{Lockfile, PinnedServer, Program},
};

/// Where approvals come from.
#[derive(Clone, Debug)]
pub struct Approvals {
    /// The company's settings, if there are any.
    pub managed: Option<Managed>,
    /// The lockfile that the user has named, or the usual one.
    pub own: PathBuf,
}

/// Why a guard does not start a server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It was never approved, or it was revoked.
    Unapproved,
    /// It is launched differently, as these phrases say. They hold no secret.
    Differs(Vec<String>),
}

impl Refusal {
    /// Why `lockfile` does not let `server` be launched like this; `None` if it does.
    pub fn of(lockfile: &Lockfile, server: &str, launched: &Launched) -> Option<Self> {
        let Some(pinned) = lockfile.servers.get(server) else { return Some(Self::Unapproved) };
        pinned.mismatch(launched).map(|mismatch| Self::Differs(mismatch.differences))
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Unapproved => f.write_str("it is not approved, or its approval was revoked"),
            Self::Differs(phrases) => write!(f, "it is not launched as approved: {}", phrases.join("; ")),
        }
    }
}

impl Approvals {
    /// The file that reports name, and that a guard's state belongs to.
    pub fn path(&self) -> &Path {
        self.managed.as_ref().map_or(&self.own, |managed| &managed.allowlist)
    }

    /// Every file that bears on what is approved.
    pub fn files(&self) -> Vec<PathBuf> {
        self.managed.iter().flat_map(Managed::files).chain([self.own.clone()]).collect()
    }

    /// The same, with the company's settings as they are now.
    pub fn refreshed(&self) -> Result<Self, Problem> {
        let managed = self.managed.as_ref().map(|managed| Managed::read(&managed.file)).transpose()?;
        Ok(Self { managed, own: self.own.clone() })
    }

    /// All that is approved. A user's lockfile that does not exist yet is empty.
    pub fn read(&self) -> Result<Lockfile, Problem> {
        match &self.managed {
            None => Lockfile::read_or_empty(&self.own),
            Some(managed) => self.with_personal(managed, None),
        }
    }

    /// As [`Self::read`], but it fails if there is nothing to read.
    pub fn read_existing(&self) -> Result<Lockfile, Problem> {
        if self.managed.is_some() { self.read() } else { Lockfile::read(&self.own) }
    }

    /// As [`Self::read_existing`], but quickly: every other server than `name` is left without its pins.
    pub fn read_server(&self, name: &str) -> Result<Lockfile, Problem> {
        match &self.managed {
            None => Lockfile::read_part(&self.own, Some(name)),
            Some(managed) => self.with_personal(managed, Some(name)),
        }
    }

    /// Whether the company has decided on a server of this name.
    pub fn allowlist_names(&self, name: &str) -> Result<bool, Problem> {
        let Some(managed) = &self.managed else { return Ok(false) };
        Ok(managed.read_allowlist(Some(name))?.servers.contains_key(name))
    }

    /// The company's list alone; an empty one where there is no company.
    pub fn allowlist(&self) -> Result<Lockfile, Problem> {
        self.managed.as_ref().map_or(Ok(Lockfile::default()), |managed| managed.read_allowlist(None))
    }

    fn with_personal(&self, managed: &Managed, only: Option<&str>) -> Result<Lockfile, Problem> {
        let mut all = managed.read_allowlist(only)?;
        let is_listed = only.is_some_and(|name| all.servers.contains_key(name));
        if managed.personal_approvals && !is_listed && self.own.exists() {
            let (mut personal, reserved) = (Lockfile::read_part(&self.own, only)?, Reserved::by(&all));
            personal.servers.retain(|name, pinned| reserved.obstacle(name, pinned).is_none());
            all.servers.append(&mut personal.servers);
        }
        Ok(all)
    }

    /// The lockfile that this user may write.
    pub fn writable(&self) -> Result<&Path, Problem> {
        match &self.managed {
            Some(managed) if !managed.personal_approvals => {
                let cause = "personal approvals are off, and the company's list is read-only; ask whoever keeps it";
                Err(Problem::in_file(&managed.file, cause))
            }
            Some(managed) if same_file(&managed.allowlist, &self.own) => {
                Err(Problem::in_file(&self.own, "the company's list is read-only; give another --lock"))
            }
            _ => Ok(&self.own),
        }
    }

    /// Gives a check that says why this user may not approve a server under some name.
    pub fn personal_obstacle(&self) -> Result<impl Fn(&str, &PinnedServer) -> Option<&'static str>, Problem> {
        let reserved = Reserved::by(&self.allowlist()?);
        Ok(move |name: &str, pinned: &PinnedServer| match &self.managed {
            Some(managed) if managed.personal_approvals => reserved.obstacle(name, pinned),
            Some(_) => Some("only the company approves servers on this computer"),
            None => None,
        })
    }
}

fn same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// What the company has decided on. A user who approved it anew, even under another name, would undo that.
struct Reserved {
    names: FxHashSet<String>,
    identities: FxHashSet<String>,
}

impl Reserved {
    fn by(allowlist: &Lockfile) -> Self {
        let programs = allowlist.servers.values().flat_map(PinnedServer::programs);
        Self {
            names: allowlist.servers.keys().cloned().collect(),
            identities: programs.flat_map(Program::identities).collect(),
        }
    }

    fn obstacle(&self, name: &str, pinned: &PinnedServer) -> Option<&'static str> {
        if self.names.contains(name) {
            Some("it is on the company's list, which only the company changes")
        } else if pinned.programs().flat_map(Program::identities).any(|identity| self.identities.contains(&identity)) {
            Some("its program is on the company's list under another name")
        } else if !pinned.names_programs() && pinned.pins.iter().any(|pin| pin.kind.is_of_server()) {
            Some("a personal approval must name its program, so give the command or URL")
        } else {
            None
        }
    }
}
