//! Tells where a command line or setting plainly holds a secret, which is worth a finding.
//!
//! This errs towards silence. What is shown never depends on it.

use super::{harmless::is_scheme, token::is_token, url};
use crate::secrets::{self, is_secret_name};

/// Parts of the values that documentation puts where a secret goes.
const BLANKS: [&str; 15] = [
    "${",
    "{env:",
    "{file:",
    "your",
    "xxxx",
    "***",
    "...",
    "changeme",
    "placeholder",
    "replace",
    "_here",
    "-here",
    "example",
    "dummy",
    "redacted",
];

/// Whether `word` holds a secret. `before` are the two words before it, the nearer one last.
pub fn holds_secret(before: [&str; 2], word: &str) -> bool {
    let (option, value) = word.split_once('=').filter(|_| word.starts_with('-')).unwrap_or((before[1], word));
    let is_option = option.starts_with('-') && !option.contains('=');
    let is_header = matches!(before[0], "--header" | "--headers") && !option.contains([':', '=']);
    match value.split_once(':') {
        _ if (is_option || is_header) && is_secret_name(option) => !value.starts_with('-') && !is_reference(value),
        Some((_, password)) if matches!(option, "-u" | "--user") => {
            password.parse::<u32>().is_err() && !is_reference(password)
        }
        _ => shows_secret(value),
    }
}

/// Whether the variable, header or other setting `name` holds a secret.
pub fn setting_holds_secret(name: &str, value: &str) -> bool {
    let is_identifier = ["ID", "_SHA", "_HASH"].iter().any(|ending| name.to_ascii_uppercase().ends_with(ending));
    let is_named = is_secret_name(name) && !is_reference(value) && !value.contains("://");
    is_named || !is_identifier && shows_secret(value)
}

/// Whether a value only says where the secret is, or is a blank to be filled in.
fn is_reference(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let value = value.rsplit(' ').next().unwrap_or(value);
    value.len() < 6
        || value.starts_with(['$', '%', '<', '{', '[', '/', '~', '.'])
        || value.get(1..3) == Some(":\\")
        || lower.starts_with("op://")
        || matches!(&*lower, "password" | "secret" | "api_key" | "api-key" | "apikey")
        || BLANKS.iter().any(|blank| lower.contains(blank))
}

/// Whether a value is or holds a secret by its own text, whatever it is called.
fn shows_secret(value: &str) -> bool {
    let has_scheme = value.split_once(' ').is_some_and(|(scheme, secret)| is_scheme(scheme) && !is_reference(secret));
    // A key file or a credential file has spaces, and is no one word.
    has_scheme
        || has_named_secret(value)
        || value.split_whitespace().any(|word| has_login(word) || has_token(word))
        || value.contains(' ') && secrets::find(value).is_some()
}

/// `name=value` or `"name": "value"`, as in a query, a connection string, a header, or JSON however often quoted.
fn has_named_secret(text: &str) -> bool {
    let is_quoting = |c: char| "\"'\\ ".contains(c);
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let mut from = 0;
    text.match_indices(['=', ':']).any(|(at, _)| {
        let before = text[std::mem::replace(&mut from, at + 1)..at].trim_end_matches(is_quoting);
        let name = &before[before.trim_end_matches(is_in_name).len()..];
        // In `auth:latest` and `${KEY:-a}`, nothing is assigned.
        let is_assigned = text[at..].starts_with('=')
            || text[at + 1..].starts_with(is_quoting)
            || name.contains(char::is_uppercase) && !before.contains('{');
        let after = text[at + 1..].trim_start_matches(is_quoting);
        let after = &after[..after.floor_char_boundary(256)];
        let value = after.split(['"', '\'', '\\', ';', '&', ',']).next().unwrap_or_default();
        is_assigned && is_secret_name(name) && !value.starts_with('=') && !value.contains("://") && !is_reference(value)
    })
}

/// `scheme://user:password@host`, Go's `user:password@tcp(host)`, or Oracle's `user/password@host:port`.
pub(super) fn has_login(word: &str) -> bool {
    let password = match (word.split_once("://"), word.rsplit_once('@')) {
        (Some((_, address)), _) => {
            let (login, _) = url::split_login(address);
            login.split_once(':').map(|(_, password)| password).or(is_token(login).then_some(login))
        }
        (None, Some((login, host))) if host.contains([':', '(']) && !host.starts_with("sha256:") => {
            login.rsplit_once([':', '/']).map(|(_, password)| password)
        }
        _ => None,
    };
    password.is_some_and(|password| !is_reference(password))
}

/// A generated word. A commit or a digest in a URL or an image's name is none.
fn has_token(word: &str) -> bool {
    let is_hex = |part: &str| part.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let is_secret = |part: &str| is_token(part) && !is_reference(part);
    match word.split_once("://") {
        Some((_, address)) => {
            let (path, query) = address.split_once(['?', '#']).unwrap_or((address, ""));
            path.split('/').skip(1).any(|step| !step.contains('@') && !is_hex(step) && is_secret(step))
                || query.split(['&', '#', '=']).any(is_secret)
        }
        None if word.contains("sha256:") || word.starts_with("github:") => false,
        None => word.split([';', '&', '=', ':', '"', ',']).any(|part| !part.contains(['/', '@']) && is_secret(part)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_key_is_a_secret_under_any_name() {
        let key = "-----BEGIN EC PRIVATE KEY-----\nMHcCAQEEIBx7Qk3Zp9Lm2Xv9Bn4Tc7Wd\n-----END EC PRIVATE KEY-----";
        assert!(setting_holds_secret("A", key));
    }
}
