//! The HTTP client, and what its failures mean to a user.

use std::error::Error;

use reqwest::{
    Client, Response, StatusCode,
    header::{CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue},
    redirect,
};
use url::{Host, Url};

use crate::{
    mcp::{Failure, lines},
    model::limits,
};

/// A client that sends `headers` to the origin of `url`, and goes nowhere else.
pub(super) fn for_origin(url: &Url, headers: &[(String, String)]) -> Result<Client, String> {
    let mut defaults = HeaderMap::new();
    for (name, value) in headers {
        let name =
            HeaderName::try_from(name).map_err(|_| "a header's name has a character that HTTP does not allow")?;
        let mut value = HeaderValue::try_from(value.trim())
            .map_err(|_| format!("the value of the header {name} has a character that HTTP does not allow"))?;
        value.set_sensitive(true);
        defaults.insert(name, value);
    }
    let origin = url.origin();
    let redirects = redirect::Policy::custom(move |attempt| match attempt.previous().len() {
        ..5 if attempt.url().origin() == origin => attempt.follow(),
        _ => attempt.stop(),
    });
    let mut builder = Client::builder()
        .user_agent(concat!("toolvet/", env!("CARGO_PKG_VERSION")))
        .default_headers(defaults)
        .redirect(redirects)
        .referer(false);
    let is_loopback = match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    };
    if is_loopback {
        builder = builder.no_proxy();
    }
    if url.scheme() == "http" {
        // Loading the system's certificates takes longer than a local server does to answer.
        builder = builder.tls_certs_only([]);
    }
    builder.build().map_err(|error| Failure::from(error).reason)
}

impl From<reqwest::Error> for Failure {
    /// Leaves out the URL, whose query may hold a secret.
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let mut cause: &dyn Error = &error;
        while let Some(deeper) = cause.source() {
            cause = deeper;
        }
        format!("{}: {cause}", if error.is_connect() { "cannot connect" } else { "the connection failed" }).into()
    }
}

/// What a status other than success means.
pub(super) fn refusal(response: &Response) -> Failure {
    let status = response.status();
    match status {
        StatusCode::UNAUTHORIZED => "authentication required (HTTP 401): pass a token with \
            --header 'Authorization: Bearer TOKEN', or from a variable with --header-env Authorization=VAR"
            .to_owned()
            .into(),
        _ if status.is_redirection() => {
            format!("the server redirects to another origin or in a circle (HTTP {status}), which is not followed")
                .into()
        }
        _ => Failure { reason: format!("the server answered HTTP {status}"), rejected: true },
    }
}

pub(super) fn is_event_stream(response: &Response) -> bool {
    let media_type = response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    media_type.is_some_and(|value| value.to_ascii_lowercase().starts_with("text/event-stream"))
}

/// Some servers end a body by dropping the connection, TLS or not. JSON shows by itself whether it is whole.
pub(super) async fn body(mut response: Response) -> Result<Vec<u8>, Failure> {
    let mut body = Vec::new();
    while let Ok(Some(chunk)) = response.chunk().await {
        body.extend_from_slice(&chunk);
        if body.len() > limits::MESSAGE_BYTES {
            return Err(lines::too_large().into());
        }
    }
    Ok(body)
}
