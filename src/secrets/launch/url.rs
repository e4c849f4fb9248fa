//! What may be shown of a URL: its scheme, host and port, the usual steps of a path, and the names in its query.

use super::harmless::{is_common, is_file, is_placeholder, is_step, is_variable};

/// Anyone can publish on these hosts, so the path says whose code it is.
const FORGES: [&str; 5] = ["github.com", "raw.githubusercontent.com", "gitlab.com", "codeberg.org", "bitbucket.org"];

pub(super) fn is_url(text: &str) -> bool {
    // A scheme may have parts, as `git+https` and `jdbc:sqlserver` do.
    let is_scheme = |scheme: &str| {
        let scheme = scheme.strip_prefix("jdbc:").unwrap_or(scheme);
        (1..=24).contains(&scheme.len()) && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'+')
    };
    text.split_once("://").is_some_and(|(scheme, _)| is_scheme(scheme))
}

pub(super) fn hide_parts<'t>(url: &'t str, hide: &mut impl FnMut(&'t str)) {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let (login, rest) = split_login(rest);
    if login != "git" && !login.split(':').all(is_placeholder) {
        hide(login);
    }
    let (host, rest) = split_host(rest);
    if !is_host(host) {
        return hide(&url[url.len() - host.len() - rest.len()..]);
    }
    let (path, rest) = rest.split_at(rest.find(['?', '#', ';']).unwrap_or(rest.len()));
    let is_public = FORGES.contains(&host);
    for step in path.split('/') {
        if !(is_common(step) || is_placeholder(step) || (is_public || is_file(step)) && is_step(step)) {
            hide(step);
        }
    }
    let (query, rest) = match rest.strip_prefix('?') {
        Some(query) => query.split_at(query.find('#').unwrap_or(query.len())),
        None => ("", rest),
    };
    for parameter in query.split('&') {
        // A bare token may end in the `=` of Base64.
        let named = parameter
            .split_once('=')
            .filter(|(name, value)| is_variable(&name.replace('-', "_")) && !matches!(*value, "" | "="));
        let value = named.map_or(parameter, |(_, value)| value);
        if !is_placeholder(value) {
            hide(value);
        }
    }
    hide(rest.get(1..).unwrap_or_default());
}

/// Parts what follows `://` into the login and the rest. People leave `/`, `#` and `@` in a password unescaped.
pub(super) fn split_login(address: &str) -> (&str, &str) {
    let (host, rest) = split_host(address);
    // After a whole host name, an `@` is part of the path, as before a commit.
    let is_whole = is_host(host) && host.contains('.') && !host.contains(':') && !rest.starts_with(';');
    address.rsplit_once('@').filter(|_| !is_whole).unwrap_or((&address[..0], address))
}

fn split_host(address: &str) -> (&str, &str) {
    address.split_at(address.find(['/', '?', '#', ';']).unwrap_or(address.len()))
}

/// A name or address, with any port.
fn is_host(text: &str) -> bool {
    let is_port = |port: &str| port.parse::<u16>().is_ok() || is_placeholder(port);
    let name = text.rsplit_once(':').filter(|(_, port)| is_port(port)).map_or(text, |(name, _)| name);
    let is_address =
        name.starts_with('[') && name.bytes().all(|byte| byte.is_ascii_hexdigit() || b"[:]".contains(&byte));
    is_address || is_placeholder(name) || name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
}
