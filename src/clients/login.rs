//! What an entry says about its login, in the spellings of the clients.

use serde_json::Value;

use super::Entry;
use crate::{
    document::{Document, Node, Origin, Syntax},
    mcp::oauth::Options,
    model::Problem,
};

/// In a guarded entry, holds the JSON of an `oauth` that the client would refuse beside a command.
pub(super) const OAUTH_VARIABLE: &str = "TOOLVET_WAS_OAUTH";

impl Entry {
    /// The value of its `oauth`, or of Cursor's `auth`.
    pub(super) fn oauth(&self) -> Value {
        let body = self.body();
        let moved = ["env", "environment", "envs"].into_iter().find_map(|key| body.get(key)?.get(OAUTH_VARIABLE));
        let mut json = moved.map_or("", Node::text).to_owned();
        body.get("oauth").or(body.get("auth")).inspect(|own| own.write_json(&mut json));
        // It may have been moved with its comments.
        let mut plain = String::new();
        Document::parse(json, Syntax::Json, Origin::default()).iter().for_each(|it| it.root().write_json(&mut plain));
        serde_json::from_str(&plain).unwrap_or_default()
    }

    /// `options`, with the entry's own client, scopes and redirect address where they name none.
    pub fn complete_login(&self, mut options: Options) -> Result<Options, Problem> {
        let oauth = self.oauth();
        let setting = |name: &str| {
            let mut settings = oauth.as_object().into_iter().flatten();
            settings.find(|(key, _)| key.replace('_', "").eq_ignore_ascii_case(name)).map(|(_, value)| value)
        };
        let text = |name| setting(name).and_then(Value::as_str).map(|text| self.expand(text)).transpose();
        if options.client_id.is_none() {
            options.client_id = text("clientId")?;
            options.client_secret = options.client_secret.map_or_else(|| text("clientSecret"), |it| Ok(Some(it)))?;
        }
        if options.scopes.is_empty() {
            options.scopes = match setting("scopes").or(setting("scope")) {
                Some(Value::Array(scopes)) => scopes.iter().filter_map(Value::as_str).map(str::to_owned).collect(),
                scopes => scopes.and_then(Value::as_str).map(str::to_owned).into_iter().collect(),
            };
        }
        let port = setting("callbackPort").and_then(Value::as_u64).and_then(|port| port.try_into().ok());
        if options.callback_port.is_none() && port.is_some() {
            // An app that is registered for this key has the address `http://localhost:PORT/callback`.
            options.callback_port = port;
            options.callback_host.get_or_insert("localhost".to_owned());
        }
        Ok(options)
    }
}
