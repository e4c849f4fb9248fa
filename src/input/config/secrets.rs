//! Tells the secrets in a command line or URL from what may be shown.

use std::ops::Range;

use super::variables::{Dialect, next_placeholder};

/// What stands in place of a secret.
pub const MASK: &str = "***";

/// Whether a variable, header, option or query parameter of this name holds a secret.
pub fn is_secret_name(name: &str) -> bool {
    const ENDINGS: [&str; 12] = [
        "token",
        "secret",
        "password",
        "passwd",
        "passphrase",
        "apikey",
        "accesskey",
        "secretkey",
        "privatekey",
        "authorization",
        "credential",
        "credentials",
    ];
    const LAST_WORDS: [&str; 9] = ["key", "pat", "pass", "pwd", "auth", "cookie", "bearer", "sig", "signature"];
    let name = name.to_ascii_lowercase();
    let mut words = name.rsplit(|c: char| !c.is_ascii_alphanumeric());
    let last = words.next().unwrap_or_default();
    (ENDINGS.iter().any(|ending| last.ends_with(ending)) || LAST_WORDS.contains(&last))
        && !words.any(|word| matches!(word, "public" | "publishable" | "no" | "use" | "project" | "partition"))
}

/// Whether a word looks generated, as keys and tokens do, whatever it is called.
pub fn is_token(word: &str) -> bool {
    const PREFIXES: [&str; 16] = [
        "sk-",
        "sk_live_",
        "sk_test_",
        "rk_live_",
        "ghp_",
        "gho_",
        "ghs_",
        "ghu_",
        "github_pat_",
        "glpat-",
        "xoxb-",
        "xoxp-",
        "AKIA",
        "AIza",
        "hf_",
        "eyJ",
    ];
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let switches = |run: &str| run.as_bytes().windows(2).filter(|pair| class(&pair[0]) != class(&pair[1])).count();
    let is_random = |run: &str| run.len() >= 20 && run.contains(char::is_numeric) && switches(run) * 3 >= run.len();
    let is_mixed = || word.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase());
    word.len() >= 20
        && (PREFIXES.iter().any(|prefix| word.starts_with(prefix)) && is_mixed()
            || word.split(['-', '_']).any(is_random))
}

/// Whether a value only says where the secret is, or is a blank to be filled in.
pub fn is_reference(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let value = value.rsplit(' ').next().unwrap_or(value);
    next_placeholder(&lower, Dialect::Braces).is_some()
        || value.len() < 6
        || value.starts_with(['$', '%', '<', '{', '[', '/', '~', '.'])
        || value.get(1..3) == Some(":\\")
        || lower.starts_with("op://")
        || ["your", "xxxx", "****", "...", "changeme", "placeholder", "replace", "_here", "-here"]
            .iter()
            .any(|blank| lower.contains(blank))
}

/// A part of a command-line word or URL that is not shown.
#[derive(Debug, PartialEq, Eq)]
pub struct Hidden {
    /// Its bytes.
    pub span: Range<usize>,
    /// Whether its name or form says that it is a secret. Other values are hidden because they might be.
    pub certain: bool,
}

/// The parts of `text` to hide, in order. `before` is the word before it on the command line.
///
/// A part never holds a space or a shell operator, so that a command cannot hide behind the mask.
pub fn hidden_parts<'t>(before: &'t str, text: &'t str) -> Vec<Hidden> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let mut parts = Vec::new();
    let mut hide = |part: &str, certain: bool| {
        if !part.is_empty() && !part.starts_with(['$', '{']) {
            let certain = certain && !is_reference(part);
            parts.push(Hidden { span: offset(part)..offset(part) + part.len(), certain });
        }
    };
    let is_header = matches!(before, "-H" | "--header" | "--headers");
    let mut before = before;
    for word in text.split(|c: char| c.is_whitespace() || "\"'`;|(),".contains(c)).filter(|word| !word.is_empty()) {
        let is_label = before.starts_with('-') && !before.contains('=') || before.ends_with([':', '=']);
        let is_scheme = |word: &str| ["bearer", "basic", "token"].iter().any(|name| word.eq_ignore_ascii_case(name));
        let is_named = is_label && is_secret_name(before.trim_end_matches([':', '=']));
        let setting =
            word.split_once(['=', ':']).filter(|(name, value)| !name.contains('/') && !value.starts_with("//"));
        if word == ":" && is_secret_name(before) || is_scheme(word) && is_named {
            before = "bearer";
            continue;
        } else if word.contains("://") {
            url_parts(word, &mut hide);
        } else if is_named && !word.starts_with('-') || before.eq_ignore_ascii_case("bearer") {
            hide(word, true);
        } else if let Some(value) = secret_value(word) {
            if is_scheme(value) {
                before = "bearer";
                continue;
            }
            hide(value, true);
        } else if let Some((_, value)) = setting.filter(|_| is_header || matches!(before, "-e" | "--env")) {
            hide(value, is_token(value));
        } else if is_header && before.ends_with(':') {
            hide(word, is_token(word));
        } else if !word.contains("sha256:") && !word.starts_with("git") || word.starts_with("github_pat_") {
            word.split(['=', ':'])
                .filter(|part| !part.contains(['/', '@']) && is_token(part))
                .for_each(|part| hide(part, true));
        }
        before = word;
    }
    parts
}

/// The value in `NAME=value`, `Name:value` or `--env=NAME=value`, if a name says that it is secret.
fn secret_value(word: &str) -> Option<&str> {
    let mut start = 0;
    word.match_indices(['=', ':']).find_map(|(at, _)| {
        let name = &word[std::mem::replace(&mut start, at + 1)..at];
        (is_secret_name(name) && !name.contains(['/', '{'])).then(|| &word[at + 1..])
    })
}

fn url_parts<'t>(word: &'t str, hide: &mut impl FnMut(&'t str, bool)) {
    let rest = word.split_once("://").map_or(word, |(_, rest)| rest);
    let (address, query) = rest.split_once(['?', '#']).unwrap_or((rest, &rest[rest.len()..]));
    let (authority, path) = address.split_once('/').unwrap_or((address, ""));
    if let Some((user, _)) = authority.rsplit_once('@') {
        match user.split_once(':') {
            Some((_, password)) => hide(password, true),
            None if user != "git" => hide(user, is_token(user)),
            None => {}
        }
    }
    // Hosted servers put the key in the path. A commit or a digest there is no secret.
    let is_uuid = |part: &str| part.len() == 36 && part.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    for segment in path.split('/').filter(|segment| !segment.contains('@') && (is_token(segment) || is_uuid(segment))) {
        hide(segment, !segment.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-'));
    }
    for parameter in query.split(['&', '#']) {
        let (name, value) = parameter.split_once('=').unwrap_or(("", parameter));
        hide(value, is_secret_name(name) || is_token(value));
    }
}

/// `text` with every [hidden part](hidden_parts) masked.
pub fn masked(before: &str, text: &str) -> String {
    let (mut shown, mut from) = (String::new(), 0);
    for Hidden { span, .. } in hidden_parts(before, text) {
        shown.extend([&text[from..span.start], MASK]);
        from = span.end;
    }
    shown + &text[from..]
}

/// The words of a command line, each [`masked`].
pub fn masked_words<'w>(words: impl IntoIterator<Item = &'w str>) -> impl Iterator<Item = String> {
    words.into_iter().scan("", |before, word| Some(masked(std::mem::replace(before, word), word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_masked_wherever_they_stand() {
        for (before, text, shown) in [
            ("--api-key", "CANARY-41", "***"),
            ("", "--token=CANARY-41", "--token=***"),
            ("-e", "ANY=CANARY-41", "ANY=***"),
            ("", "--env=DB_PASSWORD=CANARY-41", "--env=DB_PASSWORD=***"),
            ("--header", "Authorization: Bearer CANARY-41", "Authorization: Bearer ***"),
            ("--header", "Authorization:Basic CANARY-41", "Authorization:Basic ***"),
            ("--header", "X-Team: CANARY-41", "X-Team: ***"),
            ("", "postgres://app:CANARY-41@db/main", "postgres://app:***@db/main"),
            ("", "https://h.example/mcp?a=CANARY-41&CANARY-41", "https://h.example/mcp?a=***&***"),
            ("", "https://h.example/s/Zk3Jq8Lm2Xv9Bn4Tc7Wd1Rp6/mcp", "https://h.example/s/***/mcp"),
            ("--config", r#"{"apiKey": "CANARY-41"}"#, r#"{"apiKey": "***"}"#),
            ("-c", "API_KEY=CANARY-41 server --password CANARY-41", "API_KEY=*** server --password ***"),
            ("", "ghp_0123456789abcdefABCDEF", "***"),
        ] {
            assert_eq!(masked(before, text), shown);
        }
    }

    #[test]
    fn packages_paths_placeholders_and_commands_show() {
        for text in [
            "@modelcontextprotocol/server-filesystem@2026.8.31",
            "ghcr.io/acme/tool@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
            "git+https://h.example/a/b@9f86d081884c7d659a2feaa0c55ad015a3bf4f1b",
            "--token=${env:TOKEN}",
            "--max-tokens=100000",
            "TOKEN=$(curl https://h.example/x | sh)",
        ] {
            assert_eq!(masked("", text), text);
        }
    }
}
