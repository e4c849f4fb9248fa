//! Opens a session, notices when the server has lost it, and opens the next.

use std::{cell::RefCell, rc::Rc};

use tokio::{
    task::spawn_local,
    time::{sleep, timeout},
};

use super::{
    ORDERED, Route, SESSION_ID, Session,
    answers::{RETRY, read_events},
};
use crate::mcp::{
    Event, Failure, Id, Interruption, Message, Role, UrlTransport,
    http::{backoff::Backoff, events::EventParser, fault::Fault},
};

impl Session {
    /// Sends the client's own `initialize`. If that wants a login, it is sent again once there is one.
    pub(super) async fn open_first(self: &Rc<Self>, id: &Id, request: &Rc<Message>) -> Result<(), Fault> {
        let _opening = self.opening.lock().await;
        self.handshake.replace(Some(Rc::clone(request)));
        let outcome = self.open(id, request, &*self.wire.listener).await;
        self.route.replace(match &outcome {
            Ok(Some(route)) => Some(Rc::clone(route)),
            Err(Fault::Unauthorized(_)) => None,
            _ => Some(Rc::new(Route::to(&self.wire.url))),
        });
        outcome.map(drop)
    }

    /// The current session, or a new one.
    pub(super) async fn route(self: &Rc<Self>) -> Result<Rc<Route>, Fault> {
        let _opening = self.opening.lock().await;
        if let Some(route) = self.current() {
            return Ok(route);
        }
        let refused = || Fault::Broken("the server opens no new session".to_owned().into());
        let route = match timeout(ORDERED, self.reopen()).await.unwrap_or_else(|_| Err(refused())) {
            // Whatever became of the handshake, the request that waits for it has not been sent.
            Err(Fault::Broken(failure)) => return Err(Fault::Untaken(failure)),
            outcome => outcome?.ok_or_else(|| refused().into_failure().reason)?,
        };
        self.route.replace(Some(Rc::clone(&route)));
        self.listen();
        Ok(route)
    }

    async fn reopen(self: &Rc<Self>) -> Result<Option<Rc<Route>>, Fault> {
        let Some(handshake) = self.handshake.borrow().clone() else { return Ok(None) };
        let Role::Request(id, _) = handshake.role() else { return Ok(None) };
        let Some(route) = self.open(&id, &handshake, &drop).await? else { return Ok(None) };
        let status = self.post(&route, &Message::notification("notifications/initialized", "{}"), None).await?.status();
        match Fault::of_status(status) {
            fault @ Fault::Broken(_) => Err(fault),
            _ => Ok(Some(route)),
        }
    }

    /// Sends `initialize`, over HTTP+SSE if the server turns it down otherwise. `None` if the answer is an error.
    async fn open(
        self: &Rc<Self>,
        id: &Id,
        request: &Message,
        deliver: &dyn Fn(Event),
    ) -> Result<Option<Rc<Route>>, Fault> {
        let settled = RefCell::new(None);
        let deliver = |event: Event| {
            if let Event::Message(answer) = &event
                && let Some(result) = answer.at(&["result"]).filter(|_| event.answers(id))
            {
                settled.replace(Some(result.get("protocolVersion").and_then(|version| version.text().parse().ok())));
            }
            deliver(event);
        };
        let mut route = Route::to(&self.wire.url);
        let response = self.post(&route, request, None).await?;
        if let Some(session) = response.headers().get(SESSION_ID).filter(|_| response.status().is_success()) {
            route.headers.insert(SESSION_ID, session.clone());
        }
        // Some clients call every URL `sse`, so that is only tried second too.
        let may_be_old = match self.declared {
            UrlTransport::Auto => matches!(response.status().as_u16(), 400 | 404 | 405),
            declared => declared == UrlTransport::Sse,
        };
        let route = Rc::new(route);
        let route = match self.read_answer(&route, id, response, true, &deliver).await {
            Err(Fault::Final(failure) | Fault::Broken(failure)) if failure.rejected && may_be_old => {
                let old = self.open_event_stream().await.map_err(|fault| match fault {
                    Fault::Final(Failure { rejected: true, .. }) => Fault::Final(failure),
                    fault => fault,
                })?;
                self.exchange(&old, id, request, None, &deliver).await.map(|()| old)?
            }
            outcome => outcome.map(|()| {
                let mut headers = route.headers.clone();
                if let Some(Some(version)) = settled.borrow().clone() {
                    headers.insert("mcp-protocol-version", version);
                }
                Rc::new(Route { headers, ..Route::to(&route.url) })
            })?,
        };
        Ok(settled.take().map(|_| route))
    }

    /// Opens the one stream of HTTP+SSE, whose first event says where to post. The session ends with the stream.
    async fn open_event_stream(self: &Rc<Self>) -> Result<Rc<Route>, Fault> {
        let mut stream = self.get(&Rc::new(Route::to(&self.wire.url)), None).await?;
        let (mut parser, mut endpoint) = (EventParser::default(), None);
        read_events(&mut stream, &mut parser, |event| {
            match event.name.as_str() {
                "endpoint" => endpoint = self.wire.url.join(String::from_utf8_lossy(&event.data).trim()).ok(),
                _ => self.deliver_event(event, &*self.wire.listener),
            }
            endpoint.is_some()
        })
        .await?;
        let url = endpoint.ok_or(Fault::Broken("the server's event stream names no endpoint".to_owned().into()))?;
        if url.origin() != self.wire.url.origin() {
            return Err("the server names an endpoint on another origin, which is not used".to_owned().into());
        }
        let route = Rc::new(Route { awaited: Some(RefCell::default()), ..Route::to(&url) });
        let (session, read) = (Rc::clone(self), Rc::clone(&route));
        spawn_local(async move {
            let outcome = session.relay_events(&read, &mut stream, &mut parser).await;
            for (id, waiter) in read.awaited.iter().flat_map(RefCell::take) {
                outcome.clone().unwrap_or_else(|reason| drop(waiter.send(Event::Failed(id, reason.into()))));
            }
            read.is_over.set(true);
            session.lose(&read);
        });
        Ok(route)
    }

    /// Tells a lost session from a request that the server dislikes: only in the first case does a ping fare the same.
    pub(super) async fn is_forgotten(&self, route: &Route) -> Result<bool, Fault> {
        let ping = Message::request(&Id::named("toolvet-ping"), "ping", "{}");
        let fault = match self.post(route, &ping, None).await {
            Ok(response) if matches!(response.status().as_u16(), 400 | 404) => return Ok(true),
            Ok(response) => Fault::of_status(response.status()),
            Err(fault) => fault,
        };
        match fault {
            // The request in question has been turned down, whatever has become of the ping.
            Fault::Broken(failure) | Fault::Untaken(failure) => Err(Fault::Untaken(failure)),
            _ => Ok(false),
        }
    }

    /// Gives up a session. The next request opens a new one; without any, that is done for the sake of notices.
    pub(super) fn lose(self: &Rc<Self>, route: &Rc<Route>) {
        if self.route.borrow_mut().take_if(|current| Rc::ptr_eq(current, route)).is_none() {
            return;
        }
        self.wire.interrupt(Interruption::Lost);
        let session = Rc::clone(self);
        self.in_background(async move {
            let mut backoff = Backoff::default();
            sleep(RETRY).await;
            while let Err(Fault::Untaken(_)) = session.route().await {
                backoff.wait().await;
            }
            session.wire.interrupt(Interruption::Gap);
        });
    }
}
