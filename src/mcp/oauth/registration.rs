//! Gets the client id under which toolvet asks for tokens.

use reqwest::header::{ACCEPT, CONTENT_TYPE};
use serde::Deserialize;
use serde_json::json;

use super::{
    discovery::{Issuer, lists, parse_url},
    fetch::Fetcher,
    record::Client,
};

const BASIC: &str = "client_secret_basic";
const POST: &str = "client_secret_post";

#[derive(Default, Deserialize)]
struct Answer {
    client_id: Option<String>,
    client_secret: Option<String>,
    token_endpoint_auth_method: Option<String>,
    error_description: Option<String>,
    error: Option<String>,
}

/// A client that the user has registered, or whose id is the URL of its metadata document.
pub(super) fn given(issuer: &Issuer, id: String, secret: Option<String>) -> Client {
    let methods = &issuer.token_endpoint_auth_methods_supported;
    Client { id, secret, posts_secret: methods.is_some() && !lists(methods, BASIC) }
}

/// Registers a client (RFC 7591) with the first of `redirects` that is accepted, and says which that was.
pub(super) fn register(issuer: &Issuer, redirects: &[String], fetcher: &Fetcher) -> Result<(Client, usize), String> {
    let way_out = format!(
        "register an app with the provider, with the redirect address http://127.0.0.1:PORT/callback, and pass \
         --client-id, --callback-port and, if it has a secret, --client-secret-env{}",
        match issuer.client_id_metadata_document_supported {
            Some(true) => "; this provider also takes the URL of a client metadata document as --client-id",
            _ => "",
        }
    );
    let Some(endpoint) = &issuer.registration_endpoint else {
        return Err(format!("the authorization server does not register clients by itself; {way_out}"));
    };
    let (endpoint, mut refusal) = (parse_url(endpoint)?, String::new());
    let method = ["none", BASIC, POST].into_iter().find(|it| lists(&issuer.token_endpoint_auth_methods_supported, it));
    let refreshes = issuer.grant_types_supported.is_none() || lists(&issuer.grant_types_supported, "refresh_token");
    for (index, redirect) in redirects.iter().enumerate() {
        let request = json!({
            "client_name": "toolvet",
            "application_type": "native",
            "redirect_uris": [redirect],
            "grant_types": if refreshes { &["authorization_code", "refresh_token"][..] } else { &["authorization_code"] },
            "response_types": ["code"],
            "token_endpoint_auth_method": method.unwrap_or("none"),
        });
        let reply = fetcher.send(&endpoint, |client, url| {
            let post = client.post(url).header(CONTENT_TYPE, "application/json");
            post.header(ACCEPT, "application/json").body(request.to_string())
        })?;
        let answer: Answer = serde_json::from_slice(&reply.body).unwrap_or_default();
        if let Some(id) = answer.client_id.filter(|_| reply.status.is_success()) {
            // Some providers answer `none`, hand out a secret all the same, and then demand it in the body.
            let posts_secret = answer.token_endpoint_auth_method.as_deref().or(method).is_some_and(|it| it != BASIC);
            let secret = answer.client_secret.filter(|secret| !secret.is_empty());
            return Ok((Client { id, secret, posts_secret }, index));
        }
        let words = answer.error_description.or(answer.error).map(|words| format!(": {words:.200}"));
        refusal = format!("HTTP {}{}", reply.status.as_u16(), words.unwrap_or_default());
    }
    Err(format!("the authorization server refused to register toolvet ({refusal}); {way_out}"))
}
