//! The login of one connection. It follows the store, so a guard takes up a login or a logout while it runs.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use reqwest::header::HeaderValue;
use tokio::task::spawn_blocking;

use super::fault::Fault;
use crate::{
    mcp::oauth::{self, Challenge, Hosted, Login, Stamp, Store},
    secrets::MASK,
};

/// Shorter tokens would be found in honest text.
const SHORTEST_MASKED: usize = 8;
/// How many tokens are kept out of answers. A slow call may be answered some renewals later.
const MASKED: usize = 4;
/// How long no renewal is tried after several in a row have not helped.
const HOPELESS: Duration = Duration::from_secs(60);

pub(super) struct Credentials {
    server: Hosted,
    store: Store,
    /// That of the file when it was read.
    stamp: Option<Stamp>,
    /// The error says why a stored login cannot be read.
    login: Result<Option<Login>, String>,
    token: Option<Token>,
    /// The serial number of tokens that could not be renewed early, and so are used until the server refuses them.
    overdue: Option<u64>,
    /// The serial number of tokens that the server refused even when they were new, and when that was.
    hopeless: Option<(u64, Instant)>,
}

/// An access token, ready to send.
#[derive(Clone)]
pub(super) struct Token {
    pub header: HeaderValue,
    pub serial: u64,
    /// The login that it belongs to.
    pub login: u64,
}

impl Credentials {
    pub(super) fn of(server: Hosted) -> Option<Self> {
        let store = Store::of(&server).ok()?;
        Some(Self { server, store, stamp: None, login: Ok(None), token: None, overdue: None, hopeless: None })
    }

    /// The token to send now, if there is one.
    pub(super) async fn token(&mut self) -> Option<Token> {
        self.follow_store().await;
        if let Ok(Some(login)) = &self.login
            && let Some(tokens) = login.tokens.as_ref().filter(|it| Some(it.serial) != self.overdue)
            && tokens.renew_at.is_some_and(|time| time <= Timestamp::now())
            && login.is_renewable()
        {
            self.overdue = Some(tokens.serial);
            let _ = self.renew(tokens.serial).await;
        }
        self.token.clone()
    }

    /// The token as it is stored, without renewing it.
    pub(super) async fn follow_store(&mut self) -> Option<&Token> {
        if self.store.stamp() != self.stamp {
            self.read().await;
        }
        self.token.as_ref()
    }

    async fn read(&mut self) {
        let (store, stamp) = (self.store.clone(), self.store.stamp());
        self.login = spawn_blocking(move || store.read()).await.unwrap_or_else(|error| Err(error.to_string()));
        self.stamp = stamp;
        self.token = self.login.as_ref().ok().and_then(|login| {
            let (login, tokens) = login.as_ref().and_then(|login| Some((login.id, login.tokens.as_ref()?)))?;
            let mut header = HeaderValue::try_from(format!("Bearer {}", tokens.access)).ok()?;
            header.set_sensitive(true);
            Some(Token { header, serial: tokens.serial, login })
        });
    }

    async fn renew(&mut self, serial: u64) -> Result<(), String> {
        let store = self.store.clone();
        let outcome = spawn_blocking(move || oauth::renew(&store, serial)).await;
        self.read().await;
        outcome.map_err(|error| error.to_string())?
    }

    /// Gets another token than the one that the server has `refused`, unless it is time to give up.
    pub(super) async fn replace(
        &mut self,
        refused: Option<u64>,
        challenge: &Challenge,
        give_up: bool,
    ) -> Result<(), Fault> {
        // A keyring that was locked may be open by now.
        if self.login.is_err() || self.store.stamp() != self.stamp {
            self.read().await;
        }
        self.hopeless.take_if(|(_, since)| since.elapsed() > HOPELESS);
        let serial = |credentials: &Self| credentials.token.as_ref().map(|token| token.serial);
        let is_renewable = matches!(&self.login, Ok(Some(login)) if login.is_renewable());
        if give_up {
            self.hopeless = refused.map(|serial| (serial, Instant::now()));
        } else if let Some(old) =
            refused.filter(|_| refused == serial(self) && refused != self.hopeless.map(|(serial, _)| serial))
            && is_renewable
            && !challenge.wants_more_scope
        {
            let outcome = self.renew(old).await;
            outcome.map_err(|cause| Fault::Untaken(format!("the login cannot be renewed just now: {cause}").into()))?;
        }
        if !give_up && self.token.is_some() && serial(self) != refused {
            return Ok(());
        }
        self.store.note_challenge(challenge);
        Err(Fault::Unauthorized(oauth::demand_login(
            &self.server,
            match &self.login {
                Err(cause) => cause,
                Ok(None) => "the server wants a login (HTTP 401), or a token by --header",
                Ok(Some(_)) if challenge.wants_more_scope => "this needs more access than the login has (HTTP 403)",
                Ok(Some(_)) => "the login has ended (HTTP 401)",
            },
        )))
    }
}

/// The tokens that have been sent, which a server may repeat in what it says.
#[derive(Default)]
pub(super) struct Sent(Vec<String>);

impl Sent {
    pub(super) fn note(&mut self, token: &Token) {
        let secret = &token.header.as_bytes()["Bearer ".len()..];
        if secret.len() >= SHORTEST_MASKED && self.0.first().is_none_or(|last| last.as_bytes() != secret) {
            self.0.insert(0, String::from_utf8_lossy(secret).into_owned());
            self.0.truncate(MASKED);
        }
    }

    pub(super) fn mask(&self, text: Vec<u8>) -> Vec<u8> {
        self.0.iter().fold(text, |text, token| match memchr::memmem::find(&text, token.as_bytes()) {
            Some(_) => String::from_utf8_lossy(&text).replace(token, MASK).into_bytes(),
            None => text,
        })
    }
}
