//! Whether each server of a client's config is guarded and approved.

use serde::Serialize;

use super::Refusal;
use crate::{
    clients::{Entry, Launched},
    pin::{Lockfile, Program},
};

/// How one entry of a config stands. It holds no secret.
#[derive(Clone, Debug, Serialize)]
pub struct Installed {
    /// The client, if the config's path tells.
    pub client: Option<&'static str>,
    /// The config.
    pub file: Option<String>,
    /// The server's name.
    pub server: String,
    /// `guarded` if it is both guarded and approved; otherwise `unapproved`, `unguarded` or `disabled`.
    pub status: &'static str,
    /// Whether it starts through the guard.
    pub guarded: bool,
    /// Whether it is approved as it stands.
    pub approved: bool,
    /// What it launches.
    pub launch: Option<String>,
    /// Why it is not approved, or what its approval lacks.
    pub note: Option<String>,
}

impl Installed {
    /// `lockfiles` are those that may approve it: its guard's, if it has one.
    pub fn of(entry: &Entry, lockfiles: &[&Lockfile]) -> Self {
        let launched = Launched::of(entry.node());
        let approval = launched.as_ref().map(|launched| {
            let name_in = |lockfile: &Lockfile| match entry.guarded {
                true => entry.name.clone(),
                false => lockfile.name_for(&entry.name, launched).unwrap_or(&entry.name).to_owned(),
            };
            let verdicts = lockfiles.iter().map(|&lockfile| {
                let name = name_in(lockfile);
                Refusal::of(lockfile, &name, launched).map_or_else(|| Ok(&lockfile.servers[&name]), Err)
            });
            let best = verdicts.min_by_key(|verdict| (verdict.is_err(), *verdict == Err(Refusal::Unapproved)));
            best.unwrap_or(Err(Refusal::Unapproved))
        });
        let (guarded, approved) = (entry.has_real_guard(), matches!(approval, Some(Ok(_))));
        let note = match approval {
            None => Some("only its client can start it".to_owned()),
            Some(Err(refusal)) => Some(refusal.to_string()),
            Some(Ok(pinned)) => (!pinned.names_programs()).then(|| "its approval names no program".to_owned()),
        };
        let status = match (guarded, approved) {
            _ if entry.is_switched_off() => "disabled",
            (true, true) => "guarded",
            (false, true) => "unguarded",
            (_, false) if launched.is_none() => "unguarded",
            (_, false) => "unapproved",
        };
        Self {
            client: entry.client.map(|client| client.name),
            file: entry.file().map(|file| file.display().to_string()),
            server: entry.name.clone(),
            status,
            guarded,
            approved,
            launch: launched.map(|launched| Program::of(&launched).to_string()),
            note,
        }
    }

    /// Whether nothing needs to be done about it.
    pub fn is_in_order(&self) -> bool {
        matches!(self.status, "guarded" | "disabled")
    }
}
