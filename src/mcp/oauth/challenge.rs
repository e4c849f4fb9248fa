//! What a server says when it wants a token.

use reqwest::{
    StatusCode,
    header::{ACCEPT, CONTENT_TYPE, HeaderMap, WWW_AUTHENTICATE},
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Hosted, fetch::Fetcher};
use crate::mcp::web;

/// The `Bearer` challenge of a refusal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::mcp) struct Challenge {
    pub resource_metadata: Option<String>,
    pub scope: Option<String>,
    /// Whether the token is valid, and only lacks a scope.
    pub wants_more_scope: bool,
}

impl Challenge {
    /// `None` for an answer that another token would not change.
    pub(in crate::mcp) fn of(status: StatusCode, headers: &HeaderMap) -> Option<Self> {
        if !matches!(status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) {
            return None;
        }
        let values = headers.get_all(WWW_AUTHENTICATE).into_iter().filter_map(|value| value.to_str().ok());
        let mut challenges = values.flat_map(|value| http_auth::ChallengeParser::new(value).map_while(Result::ok));
        let bearer = challenges.find(|challenge| challenge.scheme.eq_ignore_ascii_case("bearer"));
        let parameter = |name: &str| {
            let (_, value) = bearer.as_ref()?.params.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
            Some(value.to_unescaped()).filter(|value| !value.is_empty())
        };
        let wants_more_scope = parameter("error").is_some_and(|error| error == "insufficient_scope");
        let challenge =
            Self { resource_metadata: parameter("resource_metadata"), scope: parameter("scope"), wants_more_scope };
        (status == StatusCode::UNAUTHORIZED || wants_more_scope).then_some(challenge)
    }

    /// Asks without a token: for the list, for a call that names no tool and so runs none, and for a stream.
    pub(super) fn provoke(server: &Hosted, fetcher: &Fetcher) -> Result<Option<Self>, String> {
        let headers = web::header_map(&server.headers)?;
        for method in [Some("tools/list"), Some("tools/call"), None] {
            let reply = fetcher.send(&server.url, |client, url| {
                let request = match method {
                    Some(method) => client
                        .post(url)
                        .header(CONTENT_TYPE, "application/json")
                        .body(json!({"jsonrpc": "2.0", "id": 0, "method": method, "params": {}}).to_string()),
                    None => client.get(url),
                };
                request.header(ACCEPT, "application/json, text/event-stream").headers(headers.clone())
            })?;
            if let Some(challenge) = Self::of(reply.status, &reply.headers) {
                return Ok(Some(challenge));
            }
        }
        Ok(None)
    }
}
