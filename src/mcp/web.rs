//! What every HTTP request shares: proxies, certificates, and what a failure means to a user.

use std::{env, error::Error, fs};

use reqwest::{
    Certificate, Client, ClientBuilder,
    header::{CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue},
    redirect,
};
use url::{Host, Url};

/// The start of a client for the origin of `url`. It follows no redirect.
pub(super) fn client_for(url: &Url) -> Result<ClientBuilder, String> {
    let builder = Client::builder()
        .user_agent(concat!("toolvet/", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none())
        .referer(false);
    let builder = if is_loopback(url) { builder.no_proxy() } else { builder };
    // Loading the system's certificates takes longer than a local server does to answer.
    Ok(if url.scheme() == "http" { builder.tls_certs_only([]) } else { builder.tls_certs_merge(extra_roots()?) })
}

/// Most clients run on Node, so this is where a company's certificate is already named.
pub(crate) fn extra_roots() -> Result<Vec<Certificate>, String> {
    const VARIABLE: &str = "NODE_EXTRA_CA_CERTS";
    let Some(path) = env::var_os(VARIABLE).filter(|path| !path.is_empty()) else { return Ok(Vec::new()) };
    let unusable = |cause: &dyn Error| format!("{VARIABLE} names {}, which cannot be used: {cause}", path.display());
    let bundle = fs::read(&path).map_err(|error| unusable(&error))?;
    Certificate::from_pem_bundle(&bundle).map_err(|error| unusable(&error))
}

pub(super) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// Leaves out the URL, whose query may hold a secret.
pub(crate) fn describe(error: reqwest::Error) -> String {
    let error = error.without_url();
    let mut cause: &dyn Error = &error;
    while let Some(deeper) = cause.source() {
        cause = deeper;
    }
    let what = if error.is_connect() { "cannot connect" } else { "the connection failed" };
    let advice = match cause.to_string().contains("certificate") {
        true => "; if your company has its own certificate authority, name its PEM file in NODE_EXTRA_CA_CERTS",
        false => "",
    };
    format!("{what}: {cause}{advice}")
}

pub(super) fn is_event_stream(headers: &HeaderMap) -> bool {
    let media_type = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    media_type.is_some_and(|value| value.to_ascii_lowercase().starts_with("text/event-stream"))
}

/// The headers that the user has given for a server. No error quotes a value.
pub(super) fn header_map(headers: &[(String, String)]) -> Result<HeaderMap, String> {
    let mut map = HeaderMap::new();
    for (name, value) in headers {
        let name =
            HeaderName::try_from(name).map_err(|_| "a header's name has a character that HTTP does not allow")?;
        let mut value = HeaderValue::try_from(value.trim())
            .map_err(|_| format!("the value of the header {name} has a character that HTTP does not allow"))?;
        value.set_sensitive(true);
        map.insert(name, value);
    }
    Ok(map)
}
