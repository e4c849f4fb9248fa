//! All that the system's half of the sandbox is told about one start of a server.

use std::{
    net::{Shutdown, TcpStream},
    sync::{Arc, Mutex, PoisonError},
};

use super::{Act, Attempt, Host, Reach};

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

/// The hosts from which a runner such as `npx` fetches the server. They are open until the server has started.
#[derive(Default)]
pub struct Registries(Mutex<(Vec<String>, Vec<TcpStream>)>);

impl Registries {
    pub(super) fn new(hosts: Vec<String>) -> Self {
        Self(Mutex::new((hosts, Vec::new())))
    }

    pub(super) fn hosts(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).0.clone()
    }

    /// Has a connection end with the others. It gives `false` if they have ended already.
    pub(super) fn admit(&self, connection: TcpStream) -> bool {
        let (hosts, connections) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        connections.extend((!hosts.is_empty()).then_some(connection));
        !hosts.is_empty()
    }

    /// Ends the connections to the registries, and refuses new ones. Call it at the server's first message.
    pub fn close(&self) {
        let (_, connections) = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        connections.iter().for_each(|connection| drop(connection.shutdown(Shutdown::Both)));
    }
}
