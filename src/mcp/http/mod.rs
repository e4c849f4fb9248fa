//! The HTTP transports: Streamable HTTP in both eras, and the older HTTP+SSE.
//!
//! Each connection has one thread with a small runtime, because cancelling a request means dropping its stream.

mod backoff;
pub mod cookies;
mod credentials;
pub mod events;
mod fault;
mod mirror;
mod session;
mod wire;

use std::{
    rc::Rc,
    sync::{Mutex, mpsc},
    thread,
    time::Duration,
};

use tokio::{
    runtime,
    sync::mpsc::{UnboundedSender, unbounded_channel},
    task::LocalSet,
};
use url::Url;

use super::{Listener, Message, Transport, UrlTransport};
use crate::mutex::lock;
use session::Session;
use wire::{Epoch, Wire};

/// How long the server has to hear that the session is over.
const FAREWELL: Duration = Duration::from_secs(1);

pub(super) struct Remote {
    /// Each message with the epoch in which it was posted. `None` ends the connection.
    outgoing: UnboundedSender<Option<(Message, u64)>>,
    epoch: Epoch,
    ended: Mutex<mpsc::Receiver<()>>,
}

impl Remote {
    /// A guard hears of interruptions, and gets back the calls that must be checked again.
    pub(super) fn open(
        url: &str,
        headers: &[(String, String)],
        declared: UrlTransport,
        is_for_guard: bool,
        listener: Listener,
    ) -> Result<Self, String> {
        let url = Url::parse(url).map_err(|error| format!("the URL is not valid: {error}"))?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err("the URL must start with http:// or https://".into());
        }
        let wire = Wire::new(url, headers, is_for_guard, listener)?;
        let epoch = wire.epoch.clone();
        let runtime = runtime::Builder::new_current_thread().enable_all().build().map_err(|error| error.to_string())?;
        let (outgoing, mut messages) = unbounded_channel();
        let (end, ended) = mpsc::channel();
        thread::spawn(move || {
            let session = Rc::new(Session::new(wire, declared));
            LocalSet::new().block_on(&runtime, async {
                session.watch_login();
                while let Some(Some((message, epoch))) = messages.recv().await {
                    session.send(message, epoch).await;
                }
                let _ = tokio::time::timeout(FAREWELL, session.end()).await;
                let _ = end.send(());
            });
        });
        Ok(Self { outgoing, epoch, ended: Mutex::new(ended) })
    }
}

impl Transport for Remote {
    fn post(&self, message: Message) {
        let _ = self.outgoing.send(Some((message, self.epoch.now())));
    }

    fn close(&self, _grace: Duration) {
        let _ = self.outgoing.send(None);
        let _ = lock(&self.ended).recv_timeout(FAREWELL);
    }
}
