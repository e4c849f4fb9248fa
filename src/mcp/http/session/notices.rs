//! Keeps open the streams on which a server speaks unasked. While one is closed, a notice of change can be missed.

use std::{
    cell::Cell,
    rc::Rc,
    time::{Duration, Instant},
};

use reqwest::Response;
use tokio::{
    task::{AbortHandle, spawn_local},
    time::sleep,
};

use super::{
    Route, Session,
    answers::{RETRY, read_events},
};
use crate::mcp::{
    Event, Id, Interruption, Message, Role,
    http::{backoff::Backoff, events::EventParser, fault::Fault},
};

/// A stream that has lasted this long was a success, and is opened again without a longer pause.
const STEADY: Duration = Duration::from_secs(5);
/// How often an idle guard looks for a new login.
const LOGIN_POLL: Duration = Duration::from_millis(500);

impl Session {
    /// Runs `task` in place of the one before it.
    pub(super) fn in_background(&self, task: impl Future<Output = ()> + 'static) {
        self.background.replace(Some(spawn_local(task).abort_handle())).inspect(AbortHandle::abort);
    }

    /// Reads the stream of a server with a handshake, if it offers one.
    pub(super) fn listen(self: &Rc<Self>) {
        let Some(route) = self.current().filter(|route| route.awaited.is_none()) else { return };
        let session = Rc::clone(self);
        self.refused_notices.set(None);
        self.in_background(async move {
            let (mut parser, mut backoff, mut has_failed) = (EventParser::default(), Backoff::default(), false);
            loop {
                let began = Instant::now();
                match session.get(&route, parser.last_id.as_deref()).await {
                    Ok(mut stream) => {
                        if has_failed {
                            session.wire.interrupt(Interruption::Gap);
                        }
                        let _ = session.relay_events(&route, &mut stream, &mut parser).await;
                        session.wire.interrupt(Interruption::Gap);
                    }
                    // A server may have forgotten the event from which to go on.
                    Err(Fault::Final(_)) if parser.last_id.take().is_none() => return,
                    Err(Fault::Unauthorized(_)) => {
                        let login = session.wire.follow_login().await.map(|token| token.login);
                        return session.refused_notices.set(Some(login));
                    }
                    Err(_) => {}
                }
                if began.elapsed() >= STEADY {
                    backoff = Backoff::default();
                }
                tokio::join!(sleep(parser.retry.unwrap_or(RETRY)), backoff.wait());
                parser.restart();
                has_failed = true;
            }
        });
    }

    /// Reads a stateless server's subscription until the server ends it, and makes it anew whenever it breaks.
    pub(super) async fn subscribe(self: &Rc<Self>, id: &Id, request: &Message) -> Result<(), Fault> {
        let (is_acknowledged, is_cancelled) = (Cell::new(false), Cell::new(false));
        let deliver = |event: Event| {
            if let Event::Message(message) = &event {
                match message.role() {
                    Role::Notification("notifications/subscriptions/acknowledged") if is_acknowledged.replace(true) => {
                        return self.wire.interrupt(Interruption::Gap);
                    }
                    Role::Notification("notifications/cancelled") => is_cancelled.set(true),
                    _ => {}
                }
            }
            (self.wire.listener)(event);
        };
        let mut backoff = Backoff::default();
        loop {
            let began = Instant::now();
            match self.attempt(id, request, None, &deliver).await {
                Err(_) if is_cancelled.get() => return Ok(()),
                Err(Fault::Untaken(_) | Fault::Broken(_) | Fault::Unauthorized(_)) if is_acknowledged.get() => {
                    self.wire.interrupt(Interruption::Gap);
                }
                outcome => return outcome,
            }
            if began.elapsed() >= STEADY {
                backoff = Backoff::default();
            }
            backoff.wait().await;
        }
    }

    /// Hands each event of a stream to the request that waits for it, or else to the listener.
    pub(super) async fn relay_events(
        &self,
        route: &Route,
        stream: &mut Response,
        parser: &mut EventParser,
    ) -> Result<(), String> {
        let deliver = |event: Event| {
            let waiter = route.awaited.as_ref().and_then(|awaited| awaited.borrow_mut().remove(&event.answered()?));
            match waiter {
                Some(waiter) => drop(waiter.send(event)),
                None => (self.wire.listener)(event),
            }
        };
        let relay = |event| {
            self.deliver_event(event, &deliver);
            false
        };
        read_events(stream, parser, relay).await
    }

    /// A client that has been refused its list will not ask again until it is told of a change.
    pub(in crate::mcp::http) fn watch_login(self: &Rc<Self>) {
        if !self.wire.is_for_guard {
            return;
        }
        let session = Rc::clone(self);
        spawn_local(async move {
            loop {
                let login = session.wire.follow_login().await.map(|token| token.login);
                if session.refused_notices.get().is_some_and(|refused| refused != login) {
                    session.listen();
                }
                sleep(LOGIN_POLL).await;
            }
        });
    }
}
