//! The server that a login is for.

use url::Url;

use crate::mcp::{Launch, web};

/// A server behind a URL that a login can be sent to.
#[derive(Clone)]
pub struct Hosted {
    pub(super) url: Url,
    /// Sent to the server itself, and never to whoever it names.
    pub(super) headers: Vec<(String, String)>,
}

impl Hosted {
    /// The error says why no login is used for this server.
    pub fn of(launch: &Launch) -> Result<Self, &'static str> {
        match launch {
            Launch::Stdio { .. } => Err("it is started by a command, and takes its credentials from variables"),
            Launch::Remote { url, headers, .. } => Self::at(url, headers),
        }
    }

    pub(in crate::mcp) fn at(url: &str, headers: &[(String, String)]) -> Result<Self, &'static str> {
        let url = Url::parse(url).map_err(|_| "its URL is not valid")?;
        if !url.username().is_empty() || headers.iter().any(|(name, _)| name.eq_ignore_ascii_case("authorization")) {
            Err("it is given credentials of its own, which are sent in place of a login")
        } else if url.scheme() == "https" || url.scheme() == "http" && web::is_loopback(&url) {
            Ok(Self { url, headers: headers.to_vec() })
        } else {
            Err("its URL is not https, so a login's token would travel in the clear")
        }
    }

    /// The URL without its query and last slash. URLs that agree in this share a login.
    pub(super) fn address(&self) -> String {
        format!("{}{}", self.url.origin().ascii_serialization(), self.url.path().trim_end_matches('/'))
    }
}
