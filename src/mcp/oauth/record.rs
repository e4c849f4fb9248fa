//! A login, as it is stored. Nothing here can be printed, since it holds secrets.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::reach::Bounds;

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::mcp) struct Login {
    /// Random, and kept by a renewal. Another value may mean another account, with other tools.
    pub id: u64,
    pub(super) authority: Authority,
    /// `None` once the authorization server has ended the login.
    pub tokens: Option<Tokens>,
}

/// All that it takes to ask for tokens. It is settled at login, so the server cannot redirect a renewal.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Authority {
    pub issuer: String,
    pub token_endpoint: String,
    pub revocation_endpoint: Option<String>,
    pub bounds: Bounds,
    pub client: Client,
    /// Whom the tokens are for, spelled as the server spells it.
    pub resource: String,
    pub scopes: Vec<String>,
    /// Whether the client acts for itself, and no person logs in.
    pub uses_client_credentials: bool,
    pub choices: Choices,
}

/// What the user has said, and need not say again at the next login.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Choices {
    pub is_client_given: bool,
    pub is_issuer_given: bool,
    pub is_resource_given: bool,
    pub callback_host: Option<String>,
    pub callback_port: Option<u16>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Client {
    pub id: String,
    pub secret: Option<String>,
    /// Whether the secret goes in the body of a request, and not in its header.
    pub posts_secret: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::mcp) struct Tokens {
    /// Random. It tells processes whether they speak of the same tokens.
    pub serial: u64,
    pub access: String,
    pub(super) refresh: Option<String>,
    /// A little before the access token expires.
    pub renew_at: Option<Timestamp>,
}

impl Login {
    pub(in crate::mcp) fn is_renewable(&self) -> bool {
        self.tokens.as_ref().is_some_and(|tokens| tokens.refresh.is_some() || self.authority.uses_client_credentials)
    }
}

pub(super) fn random() -> u64 {
    getrandom::u64().expect("the system has random numbers")
}
