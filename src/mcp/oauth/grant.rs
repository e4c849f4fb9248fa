//! The requests that give and revoke tokens.

use std::{borrow::Cow, io, time::Duration};

use jiff::Timestamp;
use oauth2::{
    AccessToken, AuthType, AuthUrl, AuthorizationCode, ClientId, ClientSecret, CsrfToken, HttpRequest, HttpResponse,
    PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, RefreshToken, RequestTokenError, RevocationUrl, Scope,
    StandardRevocableToken, TokenResponse, TokenUrl,
    basic::{BasicClient, BasicRequestTokenError, BasicTokenResponse},
};
use reqwest::StatusCode;
use serde_json::Value;
use url::Url;

use super::{
    discovery::parse_url,
    fetch::Fetcher,
    record::{Authority, Tokens, random},
};
use crate::secrets::MASK;

/// How long before its end a token is renewed, unless a tenth of its life is less.
const MARGIN: Duration = Duration::from_secs(60);

/// Why no token came.
pub(super) enum Denial {
    /// The authorization server has said no, in these words.
    Refused(String),
    /// It may work another time. This quotes nothing that a server said.
    Failed(String),
}

impl From<Denial> for String {
    fn from(denial: Denial) -> Self {
        match denial {
            Denial::Refused(words) if words.contains("invalid_target") || words.contains("resource") => format!(
                "the authorization server refused ({words}); if it knows the server by another name, such as \
                 api://ID, pass that with --resource"
            ),
            Denial::Refused(words) => format!(
                "the authorization server refused ({words}); check --client-id, --client-secret-env and --scope, or \
                 try again"
            ),
            Denial::Failed(cause) => cause,
        }
    }
}

/// A visit to the login page that has not come back yet.
pub(super) struct Visit {
    pub page: Url,
    pub state: CsrfToken,
    verifier: PkceCodeVerifier,
    redirect: RedirectUrl,
}

impl Authority {
    pub(super) fn begin(&self, page: Url, redirect: &str) -> Visit {
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let redirect = RedirectUrl::new(redirect.to_owned()).expect("the redirect address is our own");
        let (page, state) = (self.oauth().set_auth_uri(AuthUrl::from_url(page)))
            .authorize_url(CsrfToken::new_random)
            .set_redirect_uri(Cow::Borrowed(&redirect))
            .set_pkce_challenge(challenge)
            .add_scopes(self.scopes.iter().cloned().map(Scope::new))
            .add_extra_param("resource", &self.resource)
            .url();
        Visit { page, state, verifier, redirect }
    }

    pub(super) fn redeem(&self, visit: Visit, code: String, fetcher: &Fetcher) -> Result<Tokens, Denial> {
        let (endpoint, code) = (self.endpoint()?, AuthorizationCode::new(code));
        let outcome = (self.oauth().set_token_uri(endpoint.clone()))
            .exchange_code(code.clone())
            .set_redirect_uri(Cow::Owned(visit.redirect))
            .set_pkce_verifier(visit.verifier)
            .add_extra_param("resource", &self.resource)
            .request(&|request| post(fetcher, endpoint.url(), request));
        self.tokens(outcome, Some(code.secret()))
    }

    /// New tokens without a person: for a refresh token, or else for the client's own credentials.
    pub(super) fn reissue(&self, refresh: Option<&str>, fetcher: &Fetcher) -> Result<Tokens, Denial> {
        let endpoint = self.endpoint()?;
        let client = self.oauth().set_token_uri(endpoint.clone());
        let send = |request| post(fetcher, endpoint.url(), request);
        let outcome = match refresh {
            Some(token) => client
                .exchange_refresh_token(&RefreshToken::new(token.to_owned()))
                .add_extra_param("resource", &self.resource)
                .request(&send),
            None => client
                .exchange_client_credentials()
                .add_scopes(self.scopes.iter().cloned().map(Scope::new))
                .add_extra_param("resource", &self.resource)
                .request(&send),
        };
        let tokens = self.tokens(outcome, refresh)?;
        Ok(Tokens { refresh: tokens.refresh.or(refresh.map(str::to_owned)), ..tokens })
    }

    pub(super) fn revoke(&self, tokens: &Tokens, fetcher: &Fetcher) -> Result<(), String> {
        let endpoint = self.revocation_endpoint.as_ref().ok_or("the authorization server offers no way to do that")?;
        let endpoint = parse_url(endpoint)?;
        // The library only checks this URL, and knows no exception for loopback. `post` has the real one.
        let mut checked = endpoint.clone();
        let _ = checked.set_scheme("https");
        let client = self.oauth().set_revocation_url(RevocationUrl::from_url(checked));
        let revoke = |token: StandardRevocableToken| {
            let request = client.revoke_token(token).map_err(|error| error.to_string())?;
            request.request(&|request| post(fetcher, &endpoint, request)).map_err(|error| match error {
                RequestTokenError::Request(cause) => cause.to_string(),
                _ => "the authorization server refused".to_owned(),
            })
        };
        // Some providers revoke only refresh tokens, and with them all that came from them.
        let refresh = tokens.refresh.clone().map(|token| revoke(RefreshToken::new(token).into()));
        let access = revoke(AccessToken::new(tokens.access.clone()).into());
        refresh.unwrap_or(access)
    }

    fn oauth(&self) -> BasicClient {
        let kind = if self.client.posts_secret { AuthType::RequestBody } else { AuthType::BasicAuth };
        let client = BasicClient::new(ClientId::new(self.client.id.clone())).set_auth_type(kind);
        self.client.secret.iter().fold(client, |client, it| client.set_client_secret(ClientSecret::new(it.clone())))
    }

    fn endpoint(&self) -> Result<TokenUrl, Denial> {
        parse_url(&self.token_endpoint).map(TokenUrl::from_url).map_err(Denial::Failed)
    }

    /// `sent` is the secret of the request, which a refusal may repeat.
    fn tokens(
        &self,
        outcome: Result<BasicTokenResponse, BasicRequestTokenError<io::Error>>,
        sent: Option<&str>,
    ) -> Result<Tokens, Denial> {
        let unusable = || Denial::Failed("the authorization server's answer holds no token; try again later".into());
        let answer = outcome.map_err(|error| match error {
            RequestTokenError::ServerResponse(refusal) => {
                let secrets = sent.into_iter().chain(self.client.secret.as_deref());
                let words = secrets.fold(refusal.to_string(), |words, secret| words.replace(secret, MASK));
                Denial::Refused(format!("{words:.300}"))
            }
            RequestTokenError::Request(cause) => Denial::Failed(cause.to_string()),
            RequestTokenError::Parse(..) | RequestTokenError::Other(_) => unusable(),
        })?;
        let access = answer.access_token().secret().clone();
        if access.is_empty() || !access.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(unusable());
        }
        let life = answer.expires_in().filter(|life| !life.is_zero());
        Ok(Tokens {
            serial: random(),
            access,
            refresh: answer.refresh_token().map(|token| token.secret().clone()).filter(|token| !token.is_empty()),
            renew_at: life.and_then(|life| Timestamp::now().checked_add(life - MARGIN.min(life / 10)).ok()),
        })
    }
}

/// Sends the library's request, and puts the answer into the standard's form, which is all that the library reads.
fn post(fetcher: &Fetcher, endpoint: &Url, request: HttpRequest) -> io::Result<HttpResponse> {
    let (head, body) = request.into_parts();
    let reply = fetcher.send(endpoint, |client, url| client.post(url).headers(head.headers).body(body));
    let reply = reply.map_err(io::Error::other)?;
    if reply.status.is_server_error() || reply.status == StatusCode::TOO_MANY_REQUESTS {
        return Err(io::Error::other(format!(
            "the authorization server answered HTTP {}; try again later",
            reply.status
        )));
    }
    let mut answer: serde_json::Map<String, Value> = serde_json::from_slice(&reply.body).unwrap_or_default();
    answer.retain(|key, value| key != "scope" && !value.is_null());
    answer.entry("token_type").or_insert("bearer".into());
    if let Some(Value::String(seconds)) = answer.get("expires_in") {
        answer["expires_in"] = seconds.parse::<u64>().ok().into();
    }
    let is_success = reply.status.is_success() && !answer.contains_key("error");
    let mut response = HttpResponse::new(serde_json::to_vec(&answer)?);
    *response.status_mut() = if is_success { StatusCode::OK } else { StatusCode::BAD_REQUEST };
    Ok(response)
}
