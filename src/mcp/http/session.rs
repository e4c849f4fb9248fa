//! Turns messages into HTTP exchanges with one server, and its answers back into messages.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use reqwest::{
    Client, Method, RequestBuilder, Response, StatusCode,
    header::{ACCEPT, CONTENT_TYPE, HeaderMap},
};
use rustc_hash::FxHashMap;
use tokio::{
    task::{AbortHandle, spawn_local},
    time::{sleep, timeout},
};
use url::Url;

use super::{
    client,
    events::{EventParser, ServerEvent},
    mirror::Mirror,
};
use crate::mcp::{Event, Failure, Id, Listener, Message, Role, UrlTransport};

const SESSION_ID: &str = "mcp-session-id";
const FORGOTTEN: &str = "the server has forgotten the session; the next request opens a new one";
/// How long a message that gets no answer, or a new handshake, may hold up those behind it.
const ORDERED: Duration = Duration::from_secs(10);
/// The pause before a stream is opened again, unless the server names one.
const RETRY: Duration = Duration::from_secs(1);

pub(super) struct Session {
    client: Client,
    url: Url,
    declared: UrlTransport,
    listener: Listener,
    /// The session id and protocol version that a handshake settled.
    headers: RefCell<HeaderMap>,
    /// The `initialize` request, to open a new session with when the server forgets this one.
    handshake: RefCell<Option<Rc<Message>>>,
    expired: Cell<bool>,
    /// The server has forgotten a session, and its tools have not been listed since. They may be other tools now.
    tools_unread: Cell<bool>,
    /// Where messages go if the server speaks HTTP+SSE.
    endpoint: RefCell<Option<Url>>,
    /// The requests whose exchange is under way, and whether each is stateless.
    running: RefCell<FxHashMap<Id, (AbortHandle, bool)>>,
    /// Held during the handshake, whose outcome later messages need.
    opening: Rc<tokio::sync::Mutex<()>>,
    notices: Cell<Option<AbortHandle>>,
    mirror: RefCell<Mirror>,
}

impl Session {
    pub(super) fn new(client: Client, url: Url, declared: UrlTransport, listener: Listener) -> Self {
        Self {
            client,
            url,
            declared,
            listener,
            headers: RefCell::default(),
            handshake: RefCell::default(),
            expired: Cell::default(),
            tools_unread: Cell::default(),
            endpoint: RefCell::default(),
            running: RefCell::default(),
            opening: Rc::default(),
            notices: Cell::default(),
            mirror: RefCell::default(),
        }
    }

    /// Requests run side by side. Anything else is delivered before the next message goes.
    pub(super) async fn send(self: &Rc<Self>, message: Message) {
        match message.role() {
            Role::Request(id, method) => {
                let (session, key, stateless) = (Rc::clone(self), id.clone(), message.modern_version().is_some());
                let is_handshake = method == "initialize";
                let task = spawn_local(async move {
                    if let Err(failure) = session.request(&id, Rc::new(message), is_handshake).await {
                        (session.listener)(Event::Failed(id.clone(), failure));
                    }
                    session.running.borrow_mut().remove(&id);
                });
                self.running.borrow_mut().insert(key, (task.abort_handle(), stateless));
                // Lets a handshake take its lock before the next message is looked at.
                tokio::task::yield_now().await;
            }
            Role::Notification("notifications/cancelled") => {
                let id = message.at(&["params", "requestId"]).and_then(Id::of);
                let running = id.and_then(|id| self.running.borrow_mut().remove(&id));
                if !matches!(running, Some((_, true))) {
                    self.tell(&message).await;
                }
                running.inspect(|(task, _)| task.abort());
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
        if self.headers.borrow().contains_key(SESSION_ID) {
            let _ = self.build(Method::DELETE).send().await;
        }
    }

    fn build(&self, method: Method) -> RequestBuilder {
        let url = self.endpoint.borrow().clone().unwrap_or_else(|| self.url.clone());
        self.client.request(method, url).headers(self.headers.borrow().clone())
    }

    async fn post(&self, message: &Message) -> reqwest::Result<Response> {
        let mut request = self.build(Method::POST);
        if let (Some(method), Some(version)) = (message.at(&["method"]), message.modern_version()) {
            request = request.headers(self.mirror.borrow().headers(message, method.text(), version));
        }
        let request = request.header(CONTENT_TYPE, "application/json");
        request.header(ACCEPT, "application/json, text/event-stream").body(message.line().to_owned()).send().await
    }

    async fn get(&self, last_event: Option<&str>) -> Result<Response, Failure> {
        let request = self.build(Method::GET).header(ACCEPT, "text/event-stream");
        let response = last_event.into_iter().fold(request, |get, id| get.header("last-event-id", id)).send().await?;
        match response.status().is_success() && client::is_event_stream(&response) {
            true => Ok(response),
            false => Err(client::refusal(&response)),
        }
    }

    /// Sends a message that gets no answer, so there is no one to tell of a failure.
    async fn tell(&self, message: &Message) {
        let _ = timeout(ORDERED, self.post(message)).await;
    }

    async fn request(self: &Rc<Self>, id: &Id, request: Rc<Message>, is_handshake: bool) -> Result<(), Failure> {
        let opening = self.opening.lock().await;
        if is_handshake {
            self.handshake.replace(Some(Rc::clone(&request)));
            return self.open(id, &request, &*self.listener).await;
        }
        match request.role() {
            Role::Request(_, "tools/list") => self.tools_unread.set(false),
            Role::Request(_, "tools/call") if self.tools_unread.get() => return Err(FORGOTTEN.to_owned().into()),
            _ => {}
        }
        if self.expired.get() {
            timeout(ORDERED, self.renew()).await.map_err(|_| "the server opens no new session".to_owned())??;
        }
        drop(opening);
        let session = self.headers.borrow().get(SESSION_ID).cloned();
        let response = self.post(&request).await?;
        if response.status() == StatusCode::NOT_FOUND && session.is_some() {
            // A server with a new session may have new tools, so the request is not repeated unchecked.
            if self.headers.borrow().get(SESSION_ID) == session.as_ref() && !self.expired.replace(true) {
                self.tools_unread.set(true);
                (self.listener)(Event::Message(Message::notification("notifications/tools/list_changed", "{}")));
            }
            return Err(FORGOTTEN.to_owned().into());
        }
        let lists_tools = matches!(request.role(), Role::Request(_, "tools/list"));
        let deliver = |event: Event| {
            if let (true, Event::Message(message)) = (lists_tools, &event) {
                self.mirror.borrow_mut().learn(message);
            }
            (self.listener)(event);
        };
        self.read_answer(id, response, request.modern_version().is_none(), &deliver).await
    }

    /// Sends `initialize`, over HTTP+SSE if the server turns it down otherwise.
    async fn open(self: &Rc<Self>, id: &Id, request: &Message, deliver: &dyn Fn(Event)) -> Result<(), Failure> {
        self.headers.take();
        let response = self.post(request).await?;
        if let Some(session) = response.headers().get(SESSION_ID).filter(|_| response.status().is_success()) {
            self.headers.borrow_mut().insert(SESSION_ID, session.clone());
        }
        // Some clients call every URL `sse`, so that is only tried second too.
        let may_be_old = match self.declared {
            UrlTransport::Auto => matches!(response.status().as_u16(), 400 | 404 | 405),
            declared => declared == UrlTransport::Sse,
        };
        let note_version = |event: Event| {
            if let Event::Message(message) = &event
                && let Some(version) = message.at(&["result", "protocolVersion"]).and_then(|v| v.text().parse().ok())
            {
                self.headers.borrow_mut().insert("mcp-protocol-version", version);
            }
            deliver(event);
        };
        match self.read_answer(id, response, true, &note_version).await {
            Err(failure) if failure.rejected && may_be_old && self.endpoint.borrow().is_none() => {
                self.open_event_stream().await.map_err(|old| if old.rejected { failure } else { old })?;
                self.read_answer(id, self.post(request).await?, false, deliver).await
            }
            outcome => outcome,
        }
    }

    async fn renew(self: &Rc<Self>) -> Result<(), Failure> {
        let Some(handshake) = self.handshake.borrow().clone() else { return Ok(()) };
        if let Role::Request(id, _) = handshake.role() {
            self.open(&id, &handshake, &drop).await?;
        }
        self.tell(&Message::notification("notifications/initialized", "{}")).await;
        self.expired.set(false);
        self.listen();
        Ok(())
    }

    /// Delivers the messages in `response` up to the answer to `id`.
    async fn read_answer(
        &self,
        id: &Id,
        mut response: Response,
        resumable: bool,
        deliver: &dyn Fn(Event),
    ) -> Result<(), Failure> {
        let answered = Cell::new(false);
        let watch = |event: Event| {
            answered.set(answered.get() || event.answers(id));
            deliver(event);
        };
        if !response.status().is_success() {
            let refusal = client::refusal(&response);
            if refusal.rejected && !client::is_event_stream(&response) {
                Event::each_in(client::body(response).await?, &|event| {
                    if matches!(&event, Event::Message(message) if message.error_code().is_some()) && event.answers(id)
                    {
                        watch(event);
                    }
                });
            }
            return if answered.get() { Ok(()) } else { Err(refusal) };
        }
        if self.endpoint.borrow().is_some() || response.status() == StatusCode::ACCEPTED {
            return Ok(());
        }
        if client::is_event_stream(&response) {
            let mut parser = EventParser::default();
            loop {
                read_events(&mut response, &mut parser, |event| {
                    deliver_event(event, &watch);
                    answered.get()
                })
                .await?;
                if answered.get() || !resumable || parser.last_id.is_none() {
                    break;
                }
                sleep(parser.retry.unwrap_or(RETRY)).await;
                parser.restart();
                response = self.get(parser.last_id.as_deref()).await?;
            }
        } else {
            Event::each_in(client::body(response).await?, &watch);
        }
        let reason = "the server's reply holds no whole MCP answer".into();
        if answered.get() { Ok(()) } else { Err(Failure { reason, rejected: true }) }
    }

    /// Keeps open the stream on which a server with sessions speaks unasked, if it offers one.
    fn listen(self: &Rc<Self>) {
        if self.endpoint.borrow().is_some() {
            return;
        }
        let session = Rc::clone(self);
        let task = spawn_local(async move {
            let mut parser = EventParser::default();
            loop {
                match session.get(parser.last_id.as_deref()).await {
                    Ok(mut stream) => drop(session.relay_events(&mut stream, &mut parser).await),
                    Err(failure) if failure.rejected => return,
                    Err(_) => sleep(RETRY * 4).await,
                }
                sleep(parser.retry.unwrap_or(RETRY).max(RETRY / 10)).await;
                parser.restart();
            }
        });
        self.notices.replace(Some(task.abort_handle())).inspect(AbortHandle::abort);
    }

    /// Opens the one stream of HTTP+SSE, whose first event says where to post.
    async fn open_event_stream(self: &Rc<Self>) -> Result<(), Failure> {
        let (mut stream, mut parser, mut endpoint) = (self.get(None).await?, EventParser::default(), None);
        read_events(&mut stream, &mut parser, |event| {
            match event.name.as_str() {
                "endpoint" => endpoint = self.url.join(String::from_utf8_lossy(&event.data).trim()).ok(),
                _ => deliver_event(event, &*self.listener),
            }
            endpoint.is_some()
        })
        .await?;
        match endpoint {
            Some(url) if url.origin() == self.url.origin() => self.endpoint.replace(Some(url)),
            Some(_) => {
                return Err("the server names an endpoint on another origin, which is not used".to_owned().into());
            }
            None => return Err("the server's event stream names no endpoint".to_owned().into()),
        };
        let session = Rc::clone(self);
        spawn_local(async move {
            let failure = session.relay_events(&mut stream, &mut parser).await.err();
            let reason = failure.map_or("the server closed its event stream".into(), |failure| failure.reason);
            (session.listener)(Event::Closed { reason, clean: false });
        });
        Ok(())
    }

    async fn relay_events(&self, stream: &mut Response, parser: &mut EventParser) -> Result<(), Failure> {
        let relay = |event| {
            deliver_event(event, &*self.listener);
            false
        };
        read_events(stream, parser, relay).await
    }
}

/// Reads until the stream ends or breaks, or `take` says that it has had enough.
async fn read_events(
    stream: &mut Response,
    parser: &mut EventParser,
    mut take: impl FnMut(ServerEvent) -> bool,
) -> Result<(), Failure> {
    let mut enough = false;
    while !enough && let Ok(Some(chunk)) = stream.chunk().await {
        parser.feed(&chunk)?.into_iter().for_each(|event| enough |= take(event));
    }
    Ok(())
}

fn deliver_event(event: ServerEvent, deliver: &dyn Fn(Event)) {
    if matches!(event.name.as_str(), "" | "message") {
        Event::each_in(event.data, deliver);
    }
}
