//! Turns messages into HTTP exchanges with one server, and keeps that up through restarts and broken connections.
//!
//! A request is sent again only if the server never took it, or if it changes nothing. A guard's call is never sent
//! again from here: it goes back to the guard, which first compares the server's list.

mod answers;
mod handshake;
mod notices;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::{Duration, Instant},
};

use reqwest::{
    Response,
    header::{ACCEPT, CONTENT_TYPE, HeaderMap},
};
use rustc_hash::FxHashMap;
use tokio::{
    sync::{Mutex, oneshot},
    task::{AbortHandle, spawn_local},
    time::timeout,
};
use url::Url;

use super::{backoff::Backoff, fault::Fault, mirror::Mirror, wire::Wire};
use crate::mcp::{Event, Failure, Id, Interruption, Message, Role, UrlTransport, web};

const SESSION_ID: &str = "mcp-session-id";
/// How long a message that gets no answer, or a new handshake, may hold up those behind it.
const ORDERED: Duration = Duration::from_secs(10);
const SUBSCRIPTION: &str = "subscriptions/listen";

pub(super) struct Session {
    wire: Wire,
    declared: UrlTransport,
    /// Where messages go. `None` from the loss of a session until a new one is open.
    route: RefCell<Option<Rc<Route>>>,
    /// The `initialize` request, to open a new session with.
    handshake: RefCell<Option<Rc<Message>>>,
    /// Held during a handshake, whose outcome later messages need.
    opening: Mutex<()>,
    /// Whether the server has ever answered. Until then, a failure is more likely a mistake than an outage.
    has_answered: Cell<bool>,
    /// The requests whose exchange is under way, and whether each is stateless.
    running: RefCell<FxHashMap<Id, (AbortHandle, bool)>>,
    /// The pauses so far of the calls that are back with the guard.
    returned: RefCell<FxHashMap<Id, (Backoff, Instant)>>,
    /// The task that reads what the server says unasked, or that tries to open a new session.
    background: Cell<Option<AbortHandle>>,
    /// The login, or the lack of one, with which the stream of notices was refused.
    refused_notices: Cell<Option<Option<u64>>>,
    mirror: RefCell<Mirror>,
}

/// One session of the server. A request keeps to the one in which it began.
struct Route {
    url: Url,
    /// The session id and protocol version that the handshake settled.
    headers: HeaderMap,
    /// On HTTP+SSE, who waits for which answer on the one stream.
    awaited: Option<RefCell<FxHashMap<Id, oneshot::Sender<Event>>>>,
    /// Whether that stream has ended.
    is_over: Cell<bool>,
}

impl Route {
    fn to(url: &Url) -> Self {
        Self { url: url.clone(), headers: HeaderMap::new(), awaited: None, is_over: Cell::default() }
    }

    fn has_session(&self) -> bool {
        self.awaited.is_some() || self.headers.contains_key(SESSION_ID)
    }
}

/// Whether a second request with this method does no more than the first.
fn changes_nothing(method: &str) -> bool {
    method.ends_with("/list")
        || matches!(method, "ping" | "server/discover" | "resources/read" | "completion/complete" | "tasks/get")
        || method == SUBSCRIPTION
}

impl Session {
    pub(super) fn new(wire: Wire, declared: UrlTransport) -> Self {
        Self {
            route: RefCell::new(Some(Rc::new(Route::to(&wire.url)))),
            wire,
            declared,
            handshake: RefCell::default(),
            opening: Mutex::default(),
            has_answered: Cell::default(),
            running: RefCell::default(),
            returned: RefCell::default(),
            background: Cell::default(),
            refused_notices: Cell::default(),
            mirror: RefCell::default(),
        }
    }

    /// Requests run side by side. Anything else is delivered before the next message goes.
    pub(super) async fn send(self: &Rc<Self>, message: Message, epoch: u64) {
        match message.role() {
            Role::Request(id, _) => {
                let (session, key, stateless) = (Rc::clone(self), id.clone(), message.modern_version().is_some());
                let task = spawn_local(async move {
                    let last_word = session.request(&id, Rc::new(message), epoch).await;
                    session.running.borrow_mut().remove(&id);
                    last_word.into_iter().for_each(&session.wire.listener);
                });
                self.running.borrow_mut().insert(key, (task.abort_handle(), stateless));
                // Lets a handshake take its lock before the next message is looked at.
                tokio::task::yield_now().await;
            }
            Role::Notification("notifications/cancelled") => {
                let id = message.at(&["params", "requestId"]).and_then(Id::of);
                let running = id.and_then(|id| self.running.borrow_mut().remove(&id));
                running.as_ref().inspect(|(task, _)| task.abort());
                if !matches!(running, Some((_, true))) {
                    self.tell(&message).await;
                }
            }
            Role::Notification("notifications/initialized") => {
                drop(self.opening.lock().await);
                self.tell(&message).await;
                self.listen();
            }
            _ => self.tell(&message).await,
        }
    }

    pub(super) async fn end(&self) {
        if let Some(route) = self.current().filter(|route| route.headers.contains_key(SESSION_ID)) {
            self.wire.send_last(self.wire.client.delete(route.url.clone()).headers(route.headers.clone())).await;
        }
    }

    fn current(&self) -> Option<Rc<Route>> {
        self.route.borrow().clone()
    }

    /// Sends a message that gets no answer, so there is no one to tell of a failure. A lost session needs none.
    async fn tell(&self, message: &Message) {
        if let Some(route) = self.current() {
            let _ = timeout(ORDERED, self.post(&route, message, None)).await;
        }
    }

    /// Tries until the request is answered or cannot be. Gives what is then left to tell the listener.
    async fn request(self: &Rc<Self>, id: &Id, request: Rc<Message>, epoch: u64) -> Option<Event> {
        let method = request.at(&["method"]).map_or("", |method| method.text());
        let is_checked = self.wire.is_for_guard && matches!(method, "tools/call" | "prompts/get");
        let mut backoff = self.returned.borrow_mut().remove(id).map(|(backoff, _)| backoff).unwrap_or_default();
        let copy = || Message::compose(request.line().trim_end().to_owned());
        loop {
            let began = self.wire.epoch.now();
            let fault = match method {
                "initialize" => self.open_first(id, &request).await.err()?,
                SUBSCRIPTION => self.subscribe(id, &request).await.err()?,
                _ => self.attempt(id, &request, is_checked.then_some(epoch), &*self.wire.listener).await.err()?,
            };
            match fault {
                _ if !self.has_answered.get() => {}
                Fault::Untaken(_) if began == self.wire.epoch.now() => self.wire.interrupt(Interruption::Lost),
                Fault::Broken(_) => self.wire.interrupt(Interruption::Gap),
                _ => {}
            }
            let may_retry = self.has_answered.get() && !backoff.is_spent();
            match fault {
                Fault::Unchecked => {}
                Fault::Untaken(_) if may_retry => backoff.wait().await,
                Fault::Broken(_) if may_retry && changes_nothing(method) => backoff.wait().await,
                Fault::Broken(Failure { reason, .. }) if method == "tools/call" => {
                    let reason = format!("{reason}. The call may have run, so it was not repeated");
                    return Some(Event::Failed(id.clone(), reason.into()));
                }
                Fault::Unauthorized(demand) if self.wire.is_for_guard => {
                    return Some(Event::Unauthorized(copy(), demand));
                }
                fault => return Some(Event::Failed(id.clone(), fault.into_failure())),
            }
            if is_checked {
                self.keep_backoff(id, backoff);
                return Some(Event::Returned(copy()));
            }
        }
    }

    /// The guard does not say when it refuses a call for good, so what has waited too long is dropped.
    fn keep_backoff(&self, id: &Id, backoff: Backoff) {
        let mut returned = self.returned.borrow_mut();
        if returned.len() == returned.capacity() {
            returned.retain(|_, (_, since)| since.elapsed() < Duration::from_secs(600));
        }
        returned.insert(id.clone(), (backoff, Instant::now()));
    }

    /// One exchange, in a new session if the last is lost.
    async fn attempt(
        self: &Rc<Self>,
        id: &Id,
        request: &Message,
        checked: Option<u64>,
        deliver: &dyn Fn(Event),
    ) -> Result<(), Fault> {
        let route = self.route().await?;
        let lists_tools =
            matches!(request.role(), Role::Request(_, "tools/list")) && request.modern_version().is_some();
        let deliver = |event| match event {
            Event::Message(answer) if lists_tools => {
                let usable = self.mirror.borrow_mut().learn(&answer).filter(|_| self.wire.is_for_guard);
                deliver(Event::Message(usable.unwrap_or(answer)));
            }
            event => deliver(event),
        };
        self.exchange(&route, id, request, checked, &deliver).await
    }

    async fn post(&self, route: &Route, message: &Message, checked: Option<u64>) -> Result<Response, Fault> {
        let request = || {
            let mut post = self.wire.client.post(route.url.clone()).headers(route.headers.clone());
            if let (Some(method), Some(version)) = (message.at(&["method"]), message.modern_version()) {
                post = post.headers(self.mirror.borrow().headers(message, method.text(), version));
            }
            let post = post.header(CONTENT_TYPE, "application/json");
            post.header(ACCEPT, "application/json, text/event-stream").body(message.line().to_owned()).build()
        };
        self.wire.send(request, checked).await
    }

    /// Opens an event stream, after the event `last` if one is named.
    async fn get(self: &Rc<Self>, route: &Rc<Route>, last: Option<&str>) -> Result<Response, Fault> {
        let request = || {
            let get = self.wire.client.get(route.url.clone()).headers(route.headers.clone());
            let get = last.into_iter().fold(get, |get, id| get.header("last-event-id", id));
            get.header(ACCEPT, "text/event-stream").build()
        };
        let response = self.wire.send(request, None).await?;
        let status = response.status();
        if status.is_success() && web::is_event_stream(response.headers()) {
            return Ok(response);
        }
        // Many servers have no such stream, and say so with any status.
        if matches!(status.as_u16(), 400 | 404) && route.has_session() && self.is_forgotten(route).await? {
            self.lose(route);
        }
        Err(match Fault::of_status(status) {
            Fault::Final(failure) if status == 409 || status == 500 => Fault::Broken(failure),
            fault => fault,
        })
    }
}
