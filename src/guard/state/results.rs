//! Results that a guard has withheld, until a person has read them.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{LogEntry, LogEvent, State, WaitingCall, sealed::Sealed};
use crate::model::Problem;

const WITHHELD: &str = "withheld";

/// An answer of a server that the model has not been given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WithheldResult {
    /// What the person types.
    pub id: String,
    /// The server's name.
    pub server: String,
    /// The tool that was called, or else the method.
    pub subject: String,
    /// The rule that fired.
    pub reason: String,
    /// Tells its request from every other.
    pub digest: String,
    /// When it was withheld, or released.
    pub time: Timestamp,
    /// The log of the guard that withheld it.
    pub log: PathBuf,
    /// Whether a person has let it through.
    pub is_released: bool,
}

impl WithheldResult {
    fn is_current(&self) -> bool {
        Timestamp::now().duration_since(self.time) < WaitingCall::LIFETIME
    }
}

/// A result with its content: the sentence that was found as a line of JSON, and then the answer.
#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    result: WithheldResult,
    sealed: Sealed,
}

impl State {
    /// Keeps an answer for `toolvet confirm`.
    #[cfg(feature = "live")]
    pub fn withhold(&self, result: &WithheldResult, sentence: &str, answer: &str) -> Result<(), Problem> {
        /// A server must not be able to fill the disk.
        const MOST_BYTES: u64 = 512 << 20;
        self.sweep(WITHHELD)?;
        if self.files(WITHHELD)?.iter().flat_map(std::fs::metadata).map(|file| file.len()).sum::<u64>() > MOST_BYTES {
            return Err(Problem::new("the results that wait have reached the limit of 512 MiB"));
        }
        self.discard(&self.file(WITHHELD, &result.digest));
        let sealed = Sealed::new(&format!("{}\n{answer}", serde_json::json!(sentence)));
        let sealed = sealed.map_err(|error| self.unwritable(error))?;
        self.store(WITHHELD, &result.digest, &Stored { result: result.clone(), sealed })
    }

    /// The results that wait for a person, oldest first.
    pub fn withheld_results(&self) -> Result<Vec<WithheldResult>, Problem> {
        let mut results: Vec<WithheldResult> = self.all(WITHHELD)?;
        results.retain(|result| result.is_current() && !result.is_released);
        results.sort_by_key(|result| result.time);
        Ok(results)
    }

    /// Whether any result is kept, released or not.
    pub fn keeps_results(&self) -> bool {
        self.files(WITHHELD).is_ok_and(|files| !files.is_empty())
    }

    /// What was withheld of the request with this digest.
    pub fn withheld(&self, digest: &str) -> Option<WithheldResult> {
        super::load(&self.file(WITHHELD, digest)).ok()?.filter(WithheldResult::is_current)
    }

    /// The sentence that was found, and the whole answer as JSON.
    pub fn read_result(&self, result: &WithheldResult) -> Result<(String, String), Problem> {
        let text = self.stored(result)?.sealed.open()?;
        let (sentence, answer) = text.split_once('\n').unwrap_or_default();
        Ok((serde_json::from_str(sentence).map_err(Problem::new)?, answer.to_owned()))
    }

    /// Lets the next request for it have the result, once.
    pub fn release_result(&self, result: &WithheldResult) -> Result<(), Problem> {
        let released = WithheldResult { is_released: true, time: Timestamp::now(), ..result.clone() };
        let stored = Stored { result: released, ..self.stored(result)? };
        self.log_result(result, LogEvent::Released, "released")?;
        self.store(WITHHELD, &result.digest, &stored)
    }

    /// Forgets the result. The same request then goes to the server anew.
    pub fn discard_result(&self, result: &WithheldResult) -> Result<(), Problem> {
        self.discard(&self.file(WITHHELD, &result.digest));
        self.log_result(result, LogEvent::Denied, "discarded")
    }

    /// Gives up a released answer.
    pub fn take_result(&self, result: &WithheldResult) -> Option<String> {
        let answer = self.read_result(result).ok().map(|(_, answer)| answer);
        self.discard(&self.file(WITHHELD, &result.digest));
        answer
    }

    fn stored(&self, result: &WithheldResult) -> Result<Stored, Problem> {
        let stored: Option<Stored> = super::load(&self.file(WITHHELD, &result.digest))?;
        stored
            .filter(|stored| stored.result.id == result.id)
            .ok_or_else(|| Problem::new("the result is no longer kept"))
    }

    fn log_result(&self, result: &WithheldResult, event: LogEvent, what: &str) -> Result<(), Problem> {
        let (server, tool) = (&result.server, Some(result.subject.as_str()));
        let reason = &format!("the user {what} result {} at a terminal", result.id);
        self.reopen_log(&result.log)?.record(&LogEntry {
            tool,
            kind: Some("result"),
            ..LogEntry::new(event, server, reason)
        })
    }
}
