//! Single exchanges with one origin, each with the user's headers, the login and the server's cookies.

use std::{
    cell::{Cell, RefCell},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use reqwest::{
    Client, Request, RequestBuilder, Response, StatusCode,
    header::{AUTHORIZATION, COOKIE, HeaderValue},
    redirect,
};
use tokio::sync::Mutex;
use url::Url;

use super::{
    cookies::Cookies,
    credentials::{Credentials, Sent, Token},
    fault::Fault,
};
use crate::mcp::{
    Event, Interruption, Listener,
    oauth::{Challenge, Hosted},
    web,
};

const CONNECTING: Duration = Duration::from_secs(20);
/// How many tokens one request tries. Other guards' renewals can outdate one between the reading and the sending.
const TOKENS: usize = 5;

/// Counts the times that the server may have become another. A call is sent only in the epoch in which it was checked.
#[derive(Clone, Default)]
pub(super) struct Epoch(Arc<AtomicU64>);

impl Epoch {
    pub(super) fn now(&self) -> u64 {
        self.0.load(Ordering::SeqCst)
    }
}

pub(super) struct Wire {
    pub client: Client,
    pub url: Url,
    pub listener: Listener,
    pub is_for_guard: bool,
    pub epoch: Epoch,
    given_cookie: Option<HeaderValue>,
    cookies: RefCell<Cookies>,
    /// The error says why this server gets no login.
    credentials: Result<Mutex<Credentials>, &'static str>,
    /// The login that the last request had, once there has been one.
    login: Cell<Option<Option<u64>>>,
    sent: RefCell<Sent>,
}

impl Wire {
    pub(super) fn new(
        url: Url,
        headers: &[(String, String)],
        is_for_guard: bool,
        listener: Listener,
    ) -> Result<Self, String> {
        let (origin, given) = (url.origin(), web::header_map(headers)?);
        let redirects = redirect::Policy::custom(move |attempt| match attempt.previous().len() {
            ..5 if attempt.url().origin() == origin => attempt.follow(),
            _ => attempt.stop(),
        });
        let given_cookie = given.get(COOKIE).cloned();
        let client = web::client_for(&url)?.default_headers(given).redirect(redirects).connect_timeout(CONNECTING);
        let credentials = Hosted::at(url.as_str(), headers)
            .and_then(|server| Credentials::of(server).ok_or("there is no home folder to keep a login in"));
        Ok(Self {
            client: client.build().map_err(web::describe)?,
            url,
            listener,
            is_for_guard,
            epoch: Epoch::default(),
            given_cookie,
            cookies: RefCell::default(),
            credentials: credentials.map(Mutex::new),
            login: Cell::default(),
            sent: RefCell::default(),
        })
    }

    /// Sends the request, and again with a new token if the server refuses the old one, which it does before it acts.
    /// `checked` is the epoch in which the guard let the request through, if it must not go out in another.
    pub(super) async fn send(
        &self,
        request: impl Fn() -> reqwest::Result<Request>,
        checked: Option<u64>,
    ) -> Result<Response, Fault> {
        let mut tokens = 0;
        loop {
            let token = match &self.credentials {
                Ok(credentials) => credentials.lock().await.token().await,
                Err(_) => None,
            };
            self.note_login(token.as_ref());
            if checked.is_some_and(|epoch| epoch != self.epoch.now()) {
                return Err(Fault::Unchecked);
            }
            let response = self.exchange(request()?, token.as_ref()).await?;
            let Some(challenge) = Challenge::of(response.status(), response.headers()) else { return Ok(response) };
            let credentials = self.credentials.as_ref().map_err(|cause| without_login(response.status(), cause))?;
            tokens += 1;
            credentials.lock().await.replace(token.map(|token| token.serial), &challenge, tokens == TOKENS).await?;
        }
    }

    /// Sends a request on the way out, which is no time to begin a renewal.
    pub(super) async fn send_last(&self, request: RequestBuilder) {
        let token = self.follow_login().await;
        if let Ok(request) = request.build() {
            let _ = self.exchange(request, token.as_ref()).await;
        }
    }

    async fn exchange(&self, mut request: Request, token: Option<&Token>) -> Result<Response, Fault> {
        if let Some(token) = token {
            self.sent.borrow_mut().note(token);
            request.headers_mut().insert(AUTHORIZATION, token.header.clone());
        }
        let cookie = self.cookies.borrow_mut().header(self.given_cookie.as_ref());
        request.headers_mut().extend(cookie.map(|cookie| (COOKIE, cookie)));
        let response = self.client.execute(request).await?;
        self.cookies.borrow_mut().take_from(response.headers());
        Ok(response)
    }

    /// Looks whether the user has logged in or out, and gives the stored token.
    pub(super) async fn follow_login(&self) -> Option<Token> {
        let token = self.credentials.as_ref().ok()?.lock().await.follow_store().await.cloned();
        self.note_login(token.as_ref());
        token
    }

    fn note_login(&self, token: Option<&Token>) {
        let login = token.map(|token| token.login);
        if self.login.replace(Some(login)).is_some_and(|last| last != login) {
            self.interrupt(if login.is_some() { Interruption::NewLogin } else { Interruption::Lost });
        }
    }

    /// The guard hears of it before the epoch ends, so whatever it posts in the next one takes that into account.
    pub(super) fn interrupt(&self, interruption: Interruption) {
        if self.is_for_guard {
            (self.listener)(Event::Interrupted(interruption));
        }
        if interruption != Interruption::Gap {
            self.epoch.0.fetch_add(1, Ordering::SeqCst);
        }
    }

    /// Hands over the messages in a body or an event.
    pub(super) fn read(&self, text: Vec<u8>, deliver: &dyn Fn(Event)) {
        let text = self.sent.borrow().mask(text);
        Event::each_in(text, deliver);
    }
}

fn without_login(status: StatusCode, cause: &str) -> String {
    format!(
        "authentication required (HTTP {}): pass a valid token with --header 'Authorization: Bearer TOKEN' or \
         --bearer-env VAR. No login is used for this server, since {cause}",
        status.as_u16()
    )
}
