//! Makes the requests of a login, each to an address that [`Bounds`] admits.

use std::{net::SocketAddr, time::Duration};

use reqwest::{
    Client, RequestBuilder, StatusCode,
    header::{ACCEPT, HeaderMap, LOCATION},
};
use serde::de::DeserializeOwned;
use tokio::runtime::{self, Runtime};
use url::Url;

use super::reach::{Bounds, Reach};
use crate::mcp::web;

const TIMEOUT: Duration = Duration::from_secs(30);
const BODY_BYTES: usize = 1 << 20;
const REDIRECTS: usize = 3;

pub(super) struct Fetcher {
    runtime: Runtime,
    pub bounds: Bounds,
}

pub(super) struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Fetcher {
    pub(super) fn within(bounds: Bounds) -> Result<Self, String> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build().map_err(|error| error.to_string())?;
        Ok(Self { runtime, bounds })
    }

    pub(super) fn for_server(server: &Url, issuer: Option<&Url>) -> Result<Self, String> {
        let named = [server].into_iter().chain(issuer).map(|url| url.origin().ascii_serialization()).collect();
        Self::within(Bounds { server: Reach::of_server(resolve(server).iter().map(SocketAddr::ip)), named })
    }

    /// The addresses of a URL that may be requested or opened.
    pub(super) fn admit(&self, url: &Url) -> Result<Vec<SocketAddr>, String> {
        // A URL that is refused for its form is not even looked up.
        self.bounds.admit(url, [])?;
        let addresses = resolve(url);
        self.bounds.admit(url, addresses.iter().map(SocketAddr::ip)).map(|()| addresses)
    }

    /// No redirect is followed, since the request may hold a secret.
    pub(super) fn send(
        &self,
        url: &Url,
        request: impl FnOnce(&Client, Url) -> RequestBuilder,
    ) -> Result<Reply, String> {
        // The connection goes to the addresses that were judged, whatever a second look-up would give.
        let addresses = self.admit(url)?;
        let client = web::client_for(url)?.resolve_to_addrs(url.host_str().unwrap_or_default(), &addresses);
        let client = client.timeout(TIMEOUT).build().map_err(web::describe)?;
        let exchange = async {
            let mut response = request(&client, url.clone()).send().await.map_err(web::describe)?;
            let (status, headers, mut body) = (response.status(), response.headers().clone(), Vec::new());
            while !web::is_event_stream(&headers)
                && let Ok(Some(chunk)) = response.chunk().await
            {
                body.extend_from_slice(&chunk);
                if body.len() > BODY_BYTES {
                    return Err("the answer is larger than 1 MiB".to_owned());
                }
            }
            Ok(Reply { status, headers, body })
        };
        self.runtime.block_on(exchange).map_err(|cause| format!("{}: {cause}", url.origin().ascii_serialization()))
    }

    /// The JSON document at `url`, if there is one of this type. Many sites answer any path with a page.
    pub(super) fn document<T: DeserializeOwned>(&self, url: &Url) -> Result<Option<T>, String> {
        let mut url = url.clone();
        for _ in 0..=REDIRECTS {
            let reply = self.send(&url, |client, url| client.get(url).header(ACCEPT, "application/json"))?;
            let location = reply.headers.get(LOCATION).and_then(|location| url.join(location.to_str().ok()?).ok());
            match location.filter(|_| reply.status.is_redirection()) {
                Some(next) => url = next,
                None if reply.status.is_success() => return Ok(serde_json::from_slice(&reply.body).ok()),
                None => break,
            }
        }
        Ok(None)
    }
}

/// Empty for a name that only a proxy can look up.
fn resolve(url: &Url) -> Vec<SocketAddr> {
    url.socket_addrs(|| None).unwrap_or_default()
}
