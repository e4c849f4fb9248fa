//! Calls that wait for a person, and what a person has allowed.

use std::{fs, path::PathBuf};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{LogEntry, LogEvent, State, load, sealed_in};
use crate::{model::Problem, pin::Pin};

const WAITING: &str = "waiting";
const CONFIRMED: &str = "confirmed";
const ALWAYS: &str = "always";

/// A person's "always for this tool". It answers the same question only, and ends with the approval that it was for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// The server's name.
    pub server: String,
    /// The tool's original name.
    pub tool: String,
    /// The hash of the approved definition.
    pub sha256: String,
    /// The time of that approval.
    pub approved: Timestamp,
    /// What made the guard ask: the approval, or a rule of the policy.
    pub asked_by: String,
}

impl Standing {
    /// Whether it was given for this approval.
    pub fn is_for(&self, server: &str, pin: &Pin) -> bool {
        (&*self.server, &self.tool, &self.sha256, self.approved) == (server, &pin.name, &pin.sha256, pin.approved)
    }

    fn key(&self) -> String {
        serde_json::json!([self.server, self.tool, self.sha256, self.approved, self.asked_by]).to_string()
    }
}

/// A call that the guard refused until a person confirms it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WaitingCall {
    /// What the person types.
    pub id: String,
    /// Whose call it is, and why it waits.
    #[serde(flatten)]
    pub question: Standing,
    /// Tells this call from every other.
    pub digest: String,
    /// When it was first made, or confirmed.
    pub time: Timestamp,
    /// The log of the guard that refused it.
    pub log: PathBuf,
    /// Whether a company asks, so that "always" is no answer.
    #[serde(default, rename = "onceOnly")]
    pub once_only: bool,
}

impl WaitingCall {
    /// How long a call waits, and how long a confirmation holds.
    pub const LIFETIME: SignedDuration = SignedDuration::from_mins(30);

    fn is_current(&self) -> bool {
        Timestamp::now().duration_since(self.time) < Self::LIFETIME
    }
}

impl State {
    /// Puts a call up for confirmation, and gives its id: the earlier one, if the same call waits already.
    #[cfg(feature = "live")]
    pub fn wait(&self, call: &WaitingCall, arguments: &str) -> Result<String, Problem> {
        #[derive(Serialize)]
        struct Stored<'a> {
            #[serde(flatten)]
            call: &'a WaitingCall,
            sealed: super::Sealed,
        }
        [WAITING, CONFIRMED].into_iter().try_for_each(|part| self.sweep(part))?;
        let earlier = load(&self.file(WAITING, &call.digest))?.filter(WaitingCall::is_current);
        if let Some(earlier) = earlier.filter(|earlier| self.arguments(earlier).is_ok()) {
            return Ok(earlier.id);
        }
        let sealed = super::Sealed::new(arguments).map_err(|error| self.unwritable(error))?;
        self.store(WAITING, &call.digest, &Stored { call, sealed }).map(|()| call.id.clone())
    }

    /// The exact arguments of a waiting call as JSON, without the values that `allow_secrets` covers.
    pub fn arguments(&self, call: &WaitingCall) -> Result<String, Problem> {
        sealed_in(&self.file(WAITING, &call.digest))?.open()
    }

    /// The calls that wait, oldest first.
    pub fn waiting(&self) -> Result<Vec<WaitingCall>, Problem> {
        let mut calls: Vec<_> = self.all(WAITING)?.into_iter().filter(WaitingCall::is_current).collect();
        calls.sort_by_key(|call| call.time);
        Ok(calls)
    }

    /// Lets the same call pass once.
    pub fn confirm(&self, call: &WaitingCall) -> Result<(), Problem> {
        self.store(CONFIRMED, &call.digest, &WaitingCall { time: Timestamp::now(), ..call.clone() })?;
        self.discard(&self.file(WAITING, &call.digest));
        Ok(())
    }

    /// Ends the wait, and logs that the person said no.
    pub fn decline(&self, call: &WaitingCall) -> Result<(), Problem> {
        self.discard(&self.file(WAITING, &call.digest));
        let (server, tool) = (&call.question.server, Some(call.question.tool.as_str()));
        let reason = &format!("the user declined call {} at a terminal", call.id);
        let entry =
            LogEntry { tool, sha256: Some(&call.question.sha256), ..LogEntry::new(LogEvent::Denied, server, reason) };
        self.reopen_log(&call.log)?.record(&entry)
    }

    /// Uses up the confirmation of a call. Of several guards only one succeeds, since only one removes the file.
    pub fn take_confirmation(&self, digest: &str) -> bool {
        let path = self.file(CONFIRMED, digest);
        load(&path).is_ok_and(|call| call.as_ref().is_some_and(WaitingCall::is_current))
            && fs::remove_file(&path).is_ok()
    }

    /// Records an "always".
    pub fn allow_always(&self, standing: &Standing) -> Result<(), Problem> {
        self.store(ALWAYS, &standing.key(), standing)
    }

    /// Whether that was recorded.
    pub fn allows_always(&self, standing: &Standing) -> bool {
        self.file(ALWAYS, &standing.key()).is_file()
    }

    /// Every "always" that was recorded, current or not.
    pub fn standing(&self) -> Result<Vec<Standing>, Problem> {
        self.all(ALWAYS)
    }
}
