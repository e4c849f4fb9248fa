//! Finds out who issues a server's tokens (RFC 9728), and at which endpoints (RFC 8414).

use serde::Deserialize;
use url::Url;

use super::{Challenge, Hosted, fetch::Fetcher};

const USE_A_TOKEN: &str = "if you have a token for it, pass that with --bearer-env VAR in place of a login";

/// What a server says of itself.
#[derive(Deserialize)]
pub(super) struct Resource {
    pub resource: String,
    #[serde(default)]
    pub authorization_servers: Vec<String>,
    pub scopes_supported: Option<Vec<String>>,
}

/// What an authorization server says of itself.
#[derive(Default, Deserialize)]
pub(super) struct Issuer {
    pub issuer: String,
    pub authorization_endpoint: Option<String>,
    pub token_endpoint: String,
    pub registration_endpoint: Option<String>,
    pub revocation_endpoint: Option<String>,
    pub scopes_supported: Option<Vec<String>>,
    pub grant_types_supported: Option<Vec<String>>,
    pub code_challenge_methods_supported: Option<Vec<String>>,
    pub token_endpoint_auth_methods_supported: Option<Vec<String>>,
    pub client_id_metadata_document_supported: Option<bool>,
    pub authorization_response_iss_parameter_supported: Option<bool>,
}

/// Whether a list in the metadata is there and has `value`.
pub(super) fn lists(list: &Option<Vec<String>>, value: &str) -> bool {
    list.iter().flatten().any(|listed| listed == value)
}

pub(super) fn parse_url(text: &str) -> Result<Url, String> {
    Url::parse(text).map_err(|error| format!("the server names an address that is no URL ({error})"))
}

impl Resource {
    pub(super) fn find(
        server: &Hosted,
        challenge: Option<&Challenge>,
        fetcher: &Fetcher,
    ) -> Result<Option<Self>, String> {
        let named = challenge.and_then(|it| server.url.join(it.resource_metadata.as_ref()?).ok());
        let usual = [server.url.path(), ""].map(|path| well_known(&server.url, "oauth-protected-resource", path));
        first(named.into_iter().chain(usual), fetcher)
    }

    /// A server that could claim to be another would be handed that one's token.
    pub(super) fn check_is(&self, server: &Hosted) -> Result<(), String> {
        let is_above = |own: Url| {
            let folder = format!("{}/", own.path().trim_end_matches('/'));
            own.origin() == server.url.origin() && format!("{}/", server.url.path()).starts_with(&folder)
        };
        if Url::parse(&self.resource).is_ok_and(is_above) {
            return Ok(());
        }
        Err(format!(
            "the server asks for a token that is meant for {:.200}, which is not its own address; if its maker \
             documents that name, confirm it with --resource",
            self.resource
        ))
    }
}

impl Issuer {
    /// The authorization server that the server names, or else the one that the user has `chosen`.
    pub(super) fn find(
        server: &Hosted,
        resource: Option<&Resource>,
        chosen: Option<&str>,
        fetcher: &Fetcher,
    ) -> Result<Self, String> {
        let origin = server.url.origin().ascii_serialization();
        let advertised = resource.and_then(|resource| resource.authorization_servers.first()).unwrap_or(&origin);
        let wanted = chosen.unwrap_or(advertised);
        let mut found = Self::published_by(wanted, fetcher)?;
        if found.is_none() && chosen.is_some() {
            // Anyone can publish metadata in an issuer's name, so codes must go to that issuer itself.
            let home = parse_url(wanted)?.origin();
            let stays_home = |it: &Self| Url::parse(&it.token_endpoint).is_ok_and(|url| url.origin() == home);
            found = Self::published_by(advertised, fetcher)?.filter(stays_home);
        }
        match found {
            Some(found) if is_same_issuer(&found.issuer, wanted) => Ok(found),
            Some(found) => Err(format!(
                "the metadata of {wanted:.200} is that of another issuer, {:.200}; if you trust that one with this \
                 login, name it with --issuer",
                found.issuer
            )),
            None if resource.is_none() && chosen.is_none() => Ok(Self::without_metadata(origin)),
            None => Err(format!("{wanted:.200} publishes no OAuth metadata; {USE_A_TOKEN}")),
        }
    }

    fn published_by(issuer: &str, fetcher: &Fetcher) -> Result<Option<Self>, String> {
        let issuer = parse_url(issuer)?;
        let path = issuer.path().trim_end_matches('/');
        let mut places =
            ["oauth-authorization-server", "openid-configuration"].map(|name| well_known(&issuer, name, path)).to_vec();
        if !path.is_empty() {
            places.push(with_path(&issuer, &format!("{path}/.well-known/openid-configuration")));
        }
        first(places, fetcher)
    }

    /// The fixed endpoints of the protocol's version 2025-03-26, which demands PKCE.
    fn without_metadata(origin: String) -> Self {
        Self {
            authorization_endpoint: Some(format!("{origin}/authorize")),
            token_endpoint: format!("{origin}/token"),
            registration_endpoint: Some(format!("{origin}/register")),
            code_challenge_methods_supported: Some(vec!["S256".to_owned()]),
            issuer: origin,
            ..Self::default()
        }
    }

    /// The page on which a person logs in.
    pub(super) fn page(&self, fetcher: &Fetcher) -> Result<Url, String> {
        let page = self.authorization_endpoint.as_ref();
        let page = parse_url(page.ok_or("the authorization server has no page; try --client-credentials")?)?;
        fetcher.admit(&page)?;
        if !lists(&self.code_challenge_methods_supported, "S256") {
            return Err(format!(
                "the authorization server does not offer PKCE with S256, without which a login can be stolen; \
                 {USE_A_TOKEN}"
            ));
        }
        Ok(page)
    }
}

/// Many providers disagree with themselves about a last slash. Both spellings have their metadata in one place.
pub(super) fn is_same_issuer(one: &str, other: &str) -> bool {
    one.trim_end_matches('/') == other.trim_end_matches('/')
}

fn first<T: serde::de::DeserializeOwned>(
    places: impl IntoIterator<Item = Url>,
    fetcher: &Fetcher,
) -> Result<Option<T>, String> {
    places.into_iter().find_map(|place| fetcher.document(&place).transpose()).transpose()
}

fn well_known(url: &Url, name: &str, path: &str) -> Url {
    with_path(url, &format!("/.well-known/{name}{}", path.trim_end_matches('/')))
}

fn with_path(url: &Url, path: &str) -> Url {
    let mut url = url.clone();
    url.set_path(path);
    url.set_query(None);
    url
}
