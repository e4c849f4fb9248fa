//! All that the system's half of the sandbox is told about one start of a server.

use std::sync::Arc;

use super::{Act, Attempt, Host, Reach, Registries};

/// Told of an attempt while the process that made it still waits, so it must be quick.
pub(super) type Observer = Arc<dyn Fn(Attempt) + Send + Sync>;

pub(super) struct Plan {
    pub reach: Reach,
    pub hosts: Vec<Host>,
    pub registries: Arc<Registries>,
    /// Whether this is a trial: what is allowed is reported too, and the sandbox stands in for every host.
    pub is_trial: bool,
    pub observer: Option<Observer>,
}

impl Plan {
    /// Tells the observer, and gives `allowed` back.
    pub fn report(&self, act: Act, allowed: bool) -> bool {
        if let Some(observer) = self.observer.as_ref().filter(|_| self.is_trial || !allowed) {
            observer(Attempt { act, allowed });
        }
        allowed
    }
}
