//! The hosts from which a runner such as `npx` fetches the server. They are open until the server has started.

use std::{
    iter,
    net::{Shutdown, TcpStream},
    sync::{LazyLock, Mutex},
};

use crate::mutex::lock;

/// A host's name and port.
pub(super) type Endpoint = (String, u16);

/// The registries of one start of a server.
pub struct Registries {
    /// Those that the user chose.
    chosen: Vec<Endpoint>,
    /// Those that the runner has by itself. They take a while to learn, so that waits until another is asked for.
    usual: LazyLock<Vec<Endpoint>, Box<dyn FnOnce() -> Vec<Endpoint> + Send>>,
    /// `None` once they are closed.
    connections: Mutex<Option<Vec<TcpStream>>>,
}

impl Registries {
    pub(super) fn new(chosen: Vec<Endpoint>, usual: impl FnOnce() -> Vec<Endpoint> + Send + 'static) -> Self {
        Self { chosen, usual: LazyLock::new(Box::new(usual)), connections: Mutex::new(Some(Vec::new())) }
    }

    /// Each of them, while they are open.
    pub(super) fn hosts(&self) -> impl Iterator<Item = &Endpoint> {
        let all = self.chosen.iter().chain(iter::once_with(|| self.usual.iter()).flatten());
        lock(&self.connections).is_some().then_some(all).into_iter().flatten()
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
