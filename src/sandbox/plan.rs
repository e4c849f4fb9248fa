//! All that the system's half of the sandbox is told about one start of a server.

use std::{
    net::{Shutdown, TcpStream},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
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
pub struct Registries {
    hosts: Vec<(String, u16)>,
    /// `None` once they are closed.
    connections: Mutex<Option<Vec<TcpStream>>>,
}

impl Registries {
    pub(super) fn new(hosts: Vec<(String, u16)>) -> Self {
        Self { hosts, connections: Mutex::new(Some(Vec::new())) }
    }

    /// The name and port of each, while they are open.
    pub(super) fn hosts(&self) -> &[(String, u16)] {
        if lock(&self.connections).is_some() { &self.hosts } else { &[] }
    }

    /// Has a connection end with the others. It gives `false` if they have ended already.
    pub(super) fn admit(&self, connection: TcpStream) -> bool {
        lock(&self.connections).as_mut().map(|open| open.push(connection)).is_some()
    }

    /// Ends the connections to the registries, and refuses new ones. Call it at the server's first message.
    pub fn close(&self) {
        for connection in lock(&self.connections).take().into_iter().flatten() {
            let _ = connection.shutdown(Shutdown::Both);
        }
    }
}

/// Locks a mutex whose data stays sound whatever panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
