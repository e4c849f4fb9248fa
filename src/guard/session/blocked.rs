//! Logs what the sandbox denies.

use std::collections::BTreeSet;

use super::{Host, Pending, Session};
use crate::{
    guard::{LogEntry, LogEvent},
    mcp::Launch,
    sandbox::Act,
    secrets,
};

/// How many different denials are logged for one connection. More would let a server push the evidence out.
const LOGGED: usize = 1000;

impl<H: Host> Session<H> {
    /// Logs a denied act with the calls that are under way, and with the grant that would allow it.
    pub fn hear_denial(&mut self, act: Act, launch: &Launch) {
        let in_flight = self.pending.values().filter_map(|open| match open {
            Pending::Forwarded(asked) => asked.tool.as_deref(),
            _ => None,
        });
        let tools = Vec::from_iter(in_flight.collect::<BTreeSet<_>>()).join(", ");
        let tool = Some(tools).filter(|tools| !tools.is_empty());
        if self.blocked.len() >= LOGGED || !self.blocked.insert((act.clone(), tool.clone())) {
            return;
        }
        // A server chooses the path or the host's name, and may spell a secret in it.
        let plain = act.to_string();
        let reason = secrets::mask(&launch.mask_secrets(&plain)).into_owned();
        let grant = act.grant().filter(|_| reason == plain).and_then(|grant| serde_json::to_string(&grant).ok());
        let entry = LogEntry {
            tool: tool.as_deref(),
            detail: grant.as_deref().map(|json| ("grant", json)),
            ..LogEntry::new(LogEvent::Blocked, &self.settings.server, &reason)
        };
        self.host.record(&entry).unwrap_or_else(|problem| self.host.warn(&problem.to_string()));
    }
}
