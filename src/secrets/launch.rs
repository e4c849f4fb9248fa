//! Tells the secrets in a command line or URL from what may be shown.

use std::{borrow::Cow, ops::Range};

use crate::secrets::{self, MASK, is_secret_name};

/// Whether a word looks generated, as keys and tokens do, whatever it is called.
pub fn is_token(word: &str) -> bool {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let switches = |run: &str| run.as_bytes().windows(2).filter(|pair| class(&pair[0]) != class(&pair[1])).count();
    let is_random = |run: &str| run.len() >= 20 && run.contains(char::is_numeric) && switches(run) * 3 >= run.len();
    let is_mixed = || word.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase());
    let is_known = || secrets::has_token_prefix(word) || secrets::find(word).is_some();
    word.len() >= 20 && is_mixed() && (word.split(['-', '_']).any(is_random) || is_known())
}

/// Whether a value only says where the secret is, or is a blank to be filled in.
pub fn is_reference(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let value = value.rsplit(' ').next().unwrap_or(value);
    ["${", "{env:"].iter().any(|opening| lower.contains(opening))
        || value.len() < 6
        || value.starts_with(['$', '%', '<', '{', '[', '/', '~', '.'])
        || value.get(1..3) == Some(":\\")
        || lower.starts_with("op://")
        || ["your", "xxxx", "****", "...", "changeme", "placeholder", "replace", "_here", "-here"]
            .iter()
            .any(|blank| lower.contains(blank))
}

/// Whether all of `text` is one placeholder, such as `${VAR}`, `{env:VAR}` or `$VAR`.
fn is_placeholder(text: &str) -> bool {
    let is_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let inside = text.strip_prefix("${").or(text.strip_prefix("{env:")).map(|rest| rest.trim_end_matches('}'));
    inside.map_or(text.strip_prefix('$').is_some_and(is_name), |name| text.ends_with('}') && !name.contains('}'))
}

/// A part of a command-line word or URL that is not shown.
#[derive(Debug, PartialEq, Eq)]
pub struct Hidden {
    /// Its bytes.
    pub span: Range<usize>,
    /// Whether its name or form says that it is a secret. Other values are hidden because they might be.
    pub certain: bool,
}

/// Whether this option hands a script to a shell.
pub(crate) fn is_script_option(option: &str) -> bool {
    ["-c", "-lc", "-ic", "/c", "-command"].iter().any(|known| option.eq_ignore_ascii_case(known))
}

/// The parts of the argument `text` to hide, in order. `before` is the argument before it.
pub fn hidden_parts<'t>(before: &'t str, text: &'t str) -> Vec<Hidden> {
    let mut parts = Vec::new();
    let mut hide = |part: &str, certain: bool| {
        if !matches!(part, "" | "$") && !is_placeholder(part) {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            parts.push(Hidden { span: start..start + part.len(), certain: certain && !is_reference(part) });
        }
    };
    let is_script = is_script_option(before) || before.is_empty() && text.contains(' ');
    let is_one_value = !is_script && !text.starts_with(['{', '[']);
    if is_one_value && let Some((value, certain)) = labelled_value(before, text) {
        hide(value, certain);
    } else if is_one_value && !text.contains(char::is_whitespace) {
        unlabelled_parts(text, &mut hide);
    } else {
        // In a script a part never holds a space or an operator, so that no command can hide behind the mask.
        for command in text.split(|c| "`;|(),\n".contains(c)) {
            script_parts(command, &mut hide);
        }
    }
    parts
}

/// One command of a script, or one member of a JSON object.
fn script_parts<'t>(command: &'t str, hide: &mut impl FnMut(&'t str, bool)) {
    let words = command.split(|c: char| c.is_whitespace() || "\"'".contains(c)).filter(|word| !word.is_empty());
    // The word before, and whether it announces a value: `Some(true)` for a secret one.
    let (mut before, mut announced) = ("", None);
    for word in words {
        match (announced.take(), labelled_value(before, word)) {
            (Some(certain), _) if is_scheme(word) => announced = Some(certain),
            (Some(certain), _) if !word.starts_with('-') => hide(word, certain || is_token(word)),
            (_, Some((value, certain))) if value.is_empty() || is_scheme(value) => announced = Some(certain),
            (_, Some((value, certain))) => hide(value, certain),
            _ if word == ":" && is_secret_name(before) || word.eq_ignore_ascii_case("bearer") => announced = Some(true),
            _ => unlabelled_parts(word, hide),
        }
        before = word;
    }
}

fn is_scheme(word: &str) -> bool {
    ["bearer", "basic", "token"].iter().any(|scheme| word.eq_ignore_ascii_case(scheme))
}

/// The value of a secret option, a header or a variable, and whether it is certainly a secret.
fn labelled_value<'t>(before: &str, word: &'t str) -> Option<(&'t str, bool)> {
    let (option, value) = word.split_once('=').filter(|_| word.starts_with('-')).unwrap_or((before, word));
    let setting =
        value.split_once(['=', ':']).filter(|(name, rest)| !name.contains(['/', ' ']) && !rest.starts_with("//"));
    let is_variable = |name: &str| {
        value[name.len()..].starts_with('=')
            && !name.contains(|c: char| c.is_lowercase() || c == '-')
            && !value.contains("==")
    };
    let (value, certain) = match (option, setting) {
        _ if option.starts_with('-') && !option.contains('=') && is_secret_name(option) && !value.starts_with("--") => {
            (value, true)
        }
        (_, Some((name, rest))) if is_secret_name(name) => (rest, true),
        ("-u" | "--user", Some((_, password))) => (password, password.parse::<u32>().is_err()),
        ("-H" | "--header" | "--headers" | "-e" | "--env", Some((_, rest))) => (rest, holds_secret(rest)),
        (_, Some((name, rest))) if is_variable(name) => (rest, holds_secret(rest)),
        _ => return None,
    };
    let value = value.trim_start();
    Some((value.split_once(' ').filter(|(scheme, _)| is_scheme(scheme)).map_or(value, |(_, secret)| secret), certain))
}

/// Whether a value is or holds a secret by its form, whatever it is called.
pub fn holds_secret(value: &str) -> bool {
    let mut found = false;
    value
        .split_whitespace()
        .for_each(|word| unlabelled_parts(word, &mut |part, certain| found |= certain && !is_reference(part)));
    let has_scheme = value.split_once(' ').is_some_and(|(scheme, secret)| is_scheme(scheme) && !is_reference(secret));
    // A key file or a credential file has spaces, and is no one word.
    found || has_scheme || value.contains(' ') && secrets::find(value).is_some()
}

fn unlabelled_parts<'t>(word: &'t str, hide: &mut impl FnMut(&'t str, bool)) {
    if word.contains("://") {
        return url_parts(word, hide);
    }
    // A connection string: `Server=db;Password=…`.
    for part in word.split([';', '&']) {
        match part.split_once('=').filter(|(name, _)| is_secret_name(name)) {
            Some((_, value)) => hide(value, true),
            None if part.contains("sha256:") || part.starts_with("github:") => {}
            None => part
                .split(['=', ':'])
                .filter(|it| !it.contains(['/', '@']) && is_token(it))
                .for_each(|it| hide(it, true)),
        }
    }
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

/// Words as one line for a person to read, with secrets masked.
pub fn command_line(words: &[&str]) -> String {
    let quoted = |word: String| match word.is_empty() || word.contains(char::is_whitespace) {
        true => shlex::try_quote(&word).map(Cow::into_owned).unwrap_or(word),
        false => word,
    };
    masked_words(words.iter().copied()).map(quoted).collect::<Vec<_>>().join(" ")
}

/// `text` with each of `values` masked.
pub(crate) fn without<'v>(text: &str, values: impl Iterator<Item = &'v str>) -> String {
    // Shorter values are switches such as `1` or `true`, and masking them would garble the text.
    let mut values: Vec<_> = values.filter(|value| value.len() > 4).collect();
    values.sort_by_key(|value| std::cmp::Reverse(value.len()));
    values.iter().fold(text.to_owned(), |text, value| text.replace(value, MASK))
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
            ("--password", "CANARY 41; (and, more)", "***"),
            ("", "--password=$CANARY-41", "--password=***"),
            ("", "Server=db;Password=CANARY-41;Port=1", "Server=db;Password=***;Port=1"),
            ("", "https://h.example/?a=CANARY,41", "https://h.example/?a=***"),
            (
                "-c",
                "curl -u kim:CANARY-41 -H 'X-Team: CANARY-41' | TEAM=CANARY-41 sh",
                "curl -u kim:*** -H 'X-Team: ***' | TEAM=*** sh",
            ),
            ("-c", "TOKEN=CANARY-41;run --token; rm it", "TOKEN=***;run --token; rm it"),
            ("", "ghp_0123456789abcdefABCDEF", "***"),
            ("", "AKIAIOSFODNN7EXAMPLE", "***"),
            ("", "xapp-1-000000-not-a-token", "***"),
        ] {
            assert_eq!(masked(before, text), shown);
        }
    }

    #[test]
    fn a_private_key_is_a_secret_under_any_name() {
        assert!(holds_secret("-----BEGIN EC PRIVATE KEY-----\nAAAAAAAAAAAAAAAAAAAA\n-----END EC PRIVATE KEY-----"));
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
            assert_eq!(masked(if text.contains(' ') { "-c" } else { "" }, text), text);
        }
    }
}
