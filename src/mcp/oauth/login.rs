//! The steps of logging in and out.

use url::Url;

use super::{
    Challenge, Hosted, Login, Store, browser,
    callback::Callback,
    discovery::{Issuer, Resource, is_same_issuer, lists, parse_url},
    fetch::Fetcher,
    record::{Authority, Choices, Client, Tokens, random},
    registration,
};

/// The hosts of a redirect address, in the order in which they are tried. Some providers take only one of them.
pub const CALLBACK_HOSTS: [&str; 2] = ["127.0.0.1", "localhost"];

/// What the user says about a login. What is left out is taken from the last login, or else from the server.
#[derive(Clone, Default)]
pub struct Options {
    /// A client that is registered with the provider, or the URL of a client metadata document.
    pub client_id: Option<String>,
    /// That client's secret.
    pub client_secret: Option<String>,
    /// Whether the client acts for itself, without a person or a browser.
    pub client_credentials: bool,
    /// The scopes to ask for.
    pub scopes: Vec<String>,
    /// The authorization server.
    pub issuer: Option<String>,
    /// The name by which that knows the server.
    pub resource: Option<String>,
    /// The host of the redirect address: `127.0.0.1` or `localhost`.
    pub callback_host: Option<String>,
    /// Its port.
    pub callback_port: Option<u16>,
}

/// The one who logs in.
pub trait Person {
    /// Shows the address of the page that is about to be opened.
    fn show(&mut self, page: &Url);

    /// The address at which a browser on another machine has ended, if one has been pasted. It must not block.
    fn pasted(&mut self) -> Option<String>;
}

/// A login that has been stored.
#[derive(Debug)]
pub struct Report {
    /// The authorization server.
    pub issuer: String,
    /// The scopes that were asked for.
    pub scopes: Vec<String>,
    /// Whether the system's keyring protects it.
    pub is_in_keyring: bool,
}

fn step(name: &'static str) -> impl Fn(String) -> String {
    move |cause| format!("login failed while {name}: {cause}")
}

/// Whether the server takes logins, and has none that it accepts. It may list its tools all the same.
pub fn wants_login(server: &Hosted) -> Result<bool, String> {
    let store = Store::of(server)?;
    if store.read().is_ok_and(|login| login.is_some_and(|login| login.tokens.is_some())) {
        return Ok(store.noted_challenge().is_some());
    }
    let fetcher = Fetcher::for_server(&server.url, None)?;
    // A header of its own is likely to be a key, which such a server takes in place of a login.
    Ok(Challenge::provoke(server, &fetcher)?.is_some()
        || server.headers.is_empty() && Resource::find(server, None, &fetcher)?.is_some())
}

/// Logs in and stores the login. An error names the step that failed, and leaves any earlier login as it was.
pub fn log_in(server: &Hosted, options: &Options, person: &mut dyn Person) -> Result<Report, String> {
    let store = Store::of(server)?;
    let earlier = store.read().ok().flatten().map(|login| login.authority);
    let inherits_client = options.client_id.is_none();
    let options = earlier.as_ref().map_or_else(|| options.clone(), |earlier| options.completed_by(earlier));
    let chosen = options.issuer.as_deref().map(Url::parse).transpose();
    let fetcher = Fetcher::for_server(&server.url, chosen.map_err(|_| "--issuer takes a URL")?.as_ref())?;

    let noted = store.noted_challenge();
    let challenge = Challenge::provoke(server, &fetcher).map_err(step("asking the server"))?.or(noted.clone());
    let resource =
        find_resource(server, challenge.as_ref(), &options, &fetcher).map_err(step("reading the server's metadata"))?;
    let issuer = Issuer::find(server, resource.as_ref(), options.issuer.as_deref(), &fetcher)
        .and_then(|issuer| fetcher.admit(&parse_url(&issuer.token_endpoint)?).map(|_| issuer))
        .map_err(step("finding the authorization server"))?;
    let (earlier, replaced) = match earlier {
        Some(earlier) if is_same_issuer(&earlier.issuer, &issuer.issuer) => (Some(earlier), None),
        other => (None, other),
    };
    if let Some(old) = replaced.filter(|old| old.choices.is_client_given && inherits_client) {
        return Err(step("finding the authorization server")(format!(
            "your client is registered with {}, and the server now names {:.200}; pass a --client-id for that one",
            old.issuer, issuer.issuer
        )));
    }

    let mut scopes = first_scopes(&options, challenge.as_ref(), resource.as_ref());
    if options.scopes.is_empty() {
        // Asking for one more scope must not lose those that were granted before.
        scopes.extend(earlier.iter().flat_map(|earlier| earlier.scopes.clone()));
        scopes.extend(noted.and_then(|noted| noted.scope));
    }
    let uses_client_credentials = options.client_credentials;
    if !uses_client_credentials && !scopes.is_empty() && lists(&issuer.scopes_supported, "offline_access") {
        scopes.push("offline_access".to_owned());
    }
    let authority = |client| Authority {
        issuer: issuer.issuer.clone(),
        token_endpoint: issuer.token_endpoint.clone(),
        revocation_endpoint: issuer.revocation_endpoint.clone(),
        bounds: fetcher.bounds.clone(),
        client,
        resource: (options.resource.clone().or(resource.map(|it| it.resource))).unwrap_or_else(|| server.address()),
        scopes: each_once(&scopes),
        uses_client_credentials,
        choices: options.choices(),
    };
    let given = options.client_id.clone().map(|id| registration::given(&issuer, id, options.client_secret.clone()));
    let (authority, tokens) = if uses_client_credentials {
        let client = given.filter(|client| client.secret.is_some());
        let authority = authority(client.ok_or("--client-credentials needs --client-id and --client-secret-env")?);
        let tokens = authority.reissue(None, &fetcher).map_err(String::from).map_err(step("asking for a token"))?;
        (authority, tokens)
    } else {
        through_browser(&issuer, given, &options, authority, &fetcher, person)?
    };
    keep(&store, Login { id: random(), authority, tokens: Some(tokens) }).map_err(step("storing it"))
}

fn find_resource(
    server: &Hosted,
    challenge: Option<&Challenge>,
    options: &Options,
    fetcher: &Fetcher,
) -> Result<Option<Resource>, String> {
    match Resource::find(server, challenge, fetcher)? {
        Some(resource) if options.resource.is_none() => resource.check_is(server).map(|()| Some(resource)),
        None if challenge.is_none() && options.issuer.is_none() => {
            Err("it has none, and asks for no token; check the URL, or use the server without a login".to_owned())
        }
        resource => Ok(resource),
    }
}

fn first_scopes(options: &Options, challenge: Option<&Challenge>, resource: Option<&Resource>) -> Vec<String> {
    match challenge.and_then(|challenge| challenge.scope.clone()) {
        _ if !options.scopes.is_empty() => options.scopes.clone(),
        Some(demanded) => vec![demanded],
        None => resource.and_then(|resource| resource.scopes_supported.clone()).unwrap_or_default(),
    }
}

/// The scopes in these lists, which spaces separate.
fn each_once(lists: &[String]) -> Vec<String> {
    let scopes: std::collections::BTreeSet<_> = lists.iter().flat_map(|list| list.split_whitespace()).collect();
    scopes.into_iter().map(str::to_owned).collect()
}

fn through_browser(
    issuer: &Issuer,
    given: Option<Client>,
    options: &Options,
    authority: impl FnOnce(Client) -> Authority,
    fetcher: &Fetcher,
    person: &mut dyn Person,
) -> Result<(Authority, Tokens), String> {
    let page = issuer.page(fetcher).map_err(step("checking the login page"))?;
    let callback = Callback::listen(options.callback_port).map_err(step("preparing for the browser"))?;
    let hosts = CALLBACK_HOSTS.into_iter().filter(|host| options.callback_host.as_ref().is_none_or(|it| it == host));
    let redirects: Vec<_> = hosts.map(|host| callback.address(host)).collect();
    // A new registration each time: a provider that has dropped an old one says so only in the browser.
    let (client, accepted) = match given {
        Some(client) => (client, 0),
        None => registration::register(issuer, &redirects, fetcher).map_err(step("registering the client"))?,
    };
    let authority = authority(client);
    let visit = authority.begin(page, redirects.get(accepted).ok_or("--callback-host takes 127.0.0.1 or localhost")?);
    person.show(&visit.page);
    browser::open(&visit.page);
    let arrival = callback.wait(visit.state.secret(), || person.pasted());
    let code = arrival.and_then(|arrival| arrival.code(issuer)).map_err(step("waiting for the browser"))?;
    let tokens = authority.redeem(visit, code, fetcher).map_err(String::from).map_err(step("asking for a token"))?;
    Ok((authority, tokens))
}

fn keep(store: &Store, login: Login) -> Result<Report, String> {
    let (_lock, key) = (store.lock()?, store.new_key());
    store.write(&login, &key)?;
    store.forget_challenge();
    Ok(Report { issuer: login.authority.issuer, scopes: login.authority.scopes, is_in_keyring: key.is_in_keyring() })
}

/// Forgets the login, and has its tokens revoked. Gives `None` if there was none, or else how revoking went.
pub fn log_out(server: &Hosted) -> Result<Option<Result<(), String>>, String> {
    let store = Store::of(server)?;
    if store.stamp().is_none() {
        return Ok(None);
    }
    let _lock = store.lock()?;
    let revoked = store.read().and_then(|login| match login {
        Some(Login { authority, tokens: Some(tokens), .. }) => {
            authority.revoke(&tokens, &Fetcher::within(authority.bounds.clone())?)
        }
        _ => Ok(()),
    });
    store.remove().map(|()| Some(revoked))
}

impl Options {
    fn completed_by(&self, earlier: &Authority) -> Self {
        let (mut options, choices) = (self.clone(), &earlier.choices);
        if options.client_id.is_none() && choices.is_client_given {
            options.client_id = Some(earlier.client.id.clone());
            options.client_secret = earlier.client.secret.clone();
            options.client_credentials |= earlier.uses_client_credentials;
        }
        Self {
            issuer: options.issuer.or(choices.is_issuer_given.then(|| earlier.issuer.clone())),
            resource: options.resource.or(choices.is_resource_given.then(|| earlier.resource.clone())),
            callback_host: options.callback_host.or(choices.callback_host.clone()),
            callback_port: options.callback_port.or(choices.callback_port),
            ..options
        }
    }

    fn choices(&self) -> Choices {
        Choices {
            is_client_given: self.client_id.is_some(),
            is_issuer_given: self.issuer.is_some(),
            is_resource_given: self.resource.is_some(),
            callback_host: self.callback_host.clone(),
            callback_port: self.callback_port,
        }
    }
}
