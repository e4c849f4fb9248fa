//! Which sandbox an approval records, and what its reviewer should know about that.

use std::path::PathBuf;

use super::proposal::propose;
use crate::{
    attest::Started,
    input::Server,
    pin::PinnedServer,
    sandbox::{self, Access, Reach},
    scan::Scanner,
};

/// What the options say about the sandbox.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wish {
    /// Nothing.
    Unsaid,
    /// Exactly these grants.
    Access(Access),
    /// That there is to be none.
    NoSandbox,
}

impl Wish {
    /// The grants that it names.
    pub fn access(self) -> Access {
        match self {
            Self::Access(access) => access,
            Self::Unsaid | Self::NoSandbox => Access::default(),
        }
    }

    /// The options that say it, a word each.
    pub fn options(&self) -> Vec<String> {
        match self {
            Self::Unsaid => Vec::new(),
            Self::Access(access) => access.options(),
            Self::NoSandbox => vec!["--no-sandbox".to_owned()],
        }
    }

    /// The sandbox that follows from it, where `otherwise` is the one if it says nothing.
    pub fn or(&self, otherwise: Option<Access>) -> Option<Access> {
        match self {
            Self::Unsaid => otherwise,
            Self::Access(access) => Some(access.clone()),
            Self::NoSandbox => None,
        }
    }
}

/// The sandbox for one server's approval.
#[derive(Clone, Debug)]
pub struct Confinement {
    /// Its grants; `None` if the server is to run unconfined.
    pub access: Option<Access>,
    /// Sentences for the reviewer.
    pub notes: Vec<String>,
}

impl Confinement {
    /// What it means, a sentence each.
    pub fn sentences(&self) -> Vec<String> {
        let usual = "reads only the system, its installation, its working folder and the paths that it is given";
        let first = match &self.access {
            None => "No sandbox: it runs with all of your rights.".to_owned(),
            Some(access) if access.is_empty() => format!("Sandbox: it {usual}, and reaches no host."),
            Some(access) => format!("Sandbox: {}", access.command_line()),
        };
        [first].into_iter().chain(self.notes.iter().cloned()).collect()
    }
}

/// Chooses the sandboxes for the approvals of one lockfile.
pub struct Confiner<'a> {
    /// Tells what a tool can do.
    pub scanner: &'a Scanner,
    /// The reviewer's options.
    pub wish: Wish,
    /// The lockfile and the guard's state, each with its name for a sentence.
    pub protected: [(&'static str, PathBuf); 2],
}

impl Confiner<'_> {
    /// The options that have `approve` record this very sandbox.
    pub fn wish_for(&self, confinement: &Confinement) -> Wish {
        confinement.access.clone().map_or_else(|| self.wish.clone(), Wish::Access)
    }

    /// The options count first, then what was approved before, and then the proposal. `started` is `None` for a saved
    /// list. It gives `None` for what is no process of this computer's.
    pub fn choose(
        &self,
        server: &Server,
        started: Option<&Started>,
        old: Option<&PinnedServer>,
    ) -> Option<Confinement> {
        let approved = old.and_then(|old| old.sandbox.clone());
        let Some(started) = started else {
            let usual = if old.is_none() && sandbox::obstacle().is_none() { Some(Access::default()) } else { approved };
            return server.is_mcp_server().then(|| Confinement { access: self.wish.or(usual), notes: Vec::new() });
        };
        let start = started.launch.start()?;
        if start.runs_container() {
            let note = "It runs in a container, and what it can reach is the container's business.".to_owned();
            return Some(Confinement { access: None, notes: vec![note] });
        }
        let proposal = propose(self.scanner, server, start, &started.denied);
        let access = self.wish.or(approved.or_else(|| started.is_confined.then(|| proposal.clone())));
        let Some(granted) = &access else { return Some(Confinement { access, notes: Vec::new() }) };

        let lacking = Some(proposal.beyond(granted)).filter(|lacking| !lacking.is_empty());
        let mut notes = Vec::from_iter(lacking.map(|it| format!("It may also need {}.", it.command_line())));
        let reach = Reach::of(start, granted);
        if std::env::home_dir().is_some_and(|home| reach.reads(&sandbox::real_path(&home))) {
            notes.push("It can read your whole home folder, with the keys in it.".to_owned());
        }
        for (what, path) in &self.protected {
            let verb = match sandbox::real_path(path) {
                path if reach.writes(&path) => "change",
                path if reach.reads(&path) => "read",
                _ => continue,
            };
            notes.push(format!(
                "It can {verb} {what}, which lies in a folder that it may {verb}; --lock can name another place."
            ));
        }
        Some(Confinement { access, notes })
    }
}
