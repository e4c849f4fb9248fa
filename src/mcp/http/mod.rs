//! The HTTP transports: Streamable HTTP in both eras, and the older HTTP+SSE.
//!
//! Each connection has one thread with a small runtime, because cancelling a request means dropping its stream.

mod client;
mod events;
mod mirror;
mod session;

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

use super::{Listener, Message, Transport, UrlTransport, lock};
use session::Session;

/// How long the server has to hear that the session is over.
const FAREWELL: Duration = Duration::from_secs(1);

pub(super) struct Remote {
    /// `None` ends the connection.
    outgoing: UnboundedSender<Option<Message>>,
    ended: Mutex<mpsc::Receiver<()>>,
}

impl Remote {
    pub(super) fn open(
        url: &str,
        headers: &[(String, String)],
        declared: UrlTransport,
        listener: Listener,
    ) -> Result<Self, String> {
        let url = Url::parse(url).map_err(|error| format!("the URL is not valid: {error}"))?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err("the URL must start with http:// or https://".into());
        }
        let client = client::for_origin(&url, headers)?;
        let runtime = runtime::Builder::new_current_thread().enable_all().build().map_err(|error| error.to_string())?;
        let (outgoing, mut messages) = unbounded_channel();
        let (end, ended) = mpsc::channel();
        thread::spawn(move || {
            let session = Rc::new(Session::new(client, url, declared, listener));
            LocalSet::new().block_on(&runtime, async {
                while let Some(Some(message)) = messages.recv().await {
                    session.send(message).await;
                }
                let _ = tokio::time::timeout(FAREWELL, session.end()).await;
                let _ = end.send(());
            });
        });
        Ok(Self { outgoing, ended: Mutex::new(ended) })
    }
}

impl Transport for Remote {
    fn post(&self, message: Message) {
        let _ = self.outgoing.send(Some(message));
    }

    fn close(&self, _grace: Duration) {
        let _ = self.outgoing.send(None);
        let _ = lock(&self.ended).recv_timeout(FAREWELL);
    }
}
