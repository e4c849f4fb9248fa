//! What may be shown of a command line or URL.
//!
//! A password can be any word, so no list of secret forms is ever complete. This goes the other way: a word is shown
//! if its place or its form says that it is harmless, and all else is masked.

mod harmless;
mod parts;
mod plain;
mod token;
mod url;

use std::{borrow::Cow, ops::Range};

use harmless::{is_harmless, is_name, is_option_name};
pub(crate) use harmless::{is_scheme, is_variable};
pub use parts::{HiddenPart, hidden_parts};
pub use plain::{holds_secret, setting_holds_secret};
pub use token::is_token;

use super::{MASK, is_secret_name};
use crate::shell::{self, Joint, Word};

/// A program and its arguments, or one URL, with `***` for all that is not known to be harmless.
pub fn shown(arguments: &[&str]) -> Vec<String> {
    let hidden = Hidden::of(&shell::words(arguments));
    arguments.iter().enumerate().map(|(index, text)| hidden.mask(index, text, 0..text.len())).collect()
}

/// The same as one line for a person to read.
pub fn command_line(arguments: &[&str]) -> String {
    let quoted = |word: String| match word.is_empty() || word.contains(char::is_whitespace) {
        true => shlex::try_quote(&word).map(Cow::into_owned).unwrap_or(word),
        false => word,
    };
    shown(arguments).into_iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// A package's name and version as they may be shown.
pub fn package_name(name: &str) -> String {
    if is_name(name) { name.to_owned() } else { shown(&["npx", name]).remove(1) }
}

/// What [`shown`] masks.
pub fn hidden_values<'t>(arguments: &[&'t str]) -> Vec<&'t str> {
    Hidden::of(&shell::words(arguments)).0.into_iter().map(|(index, span)| &arguments[index][span]).collect()
}

/// A script that is to be read whole, so that only the words which plainly hold a secret are masked.
pub fn script_without_secrets(script: &str) -> String {
    let words = shell::script(script);
    let before = |at: usize, back: usize| at.checked_sub(back).map_or("", |at| &*words[at].text);
    let is_secret = |at: &usize| holds_secret([before(*at, 2), before(*at, 1)], &words[*at].text);
    let spans = (0..words.len()).filter(is_secret).map(|at| (0, words[at].span()));
    Hidden(spans.collect()).mask(0, script, 0..script.len())
}

/// Prose that is to be read whole, without the secrets that a pattern knows and without the passwords of URLs.
pub fn prose_without_secrets(prose: &str) -> String {
    let word = |word: &str| match word.find("://").filter(|_| word.contains('@') && plain::has_login(word)) {
        Some(scheme_end) => {
            let (scheme, address) = word.split_at(scheme_end + "://".len());
            [scheme, MASK, &address[url::split_login(address).0.len()..]].concat()
        }
        None => word.to_owned(),
    };
    let masked = super::mask(prose);
    if masked.contains('@') { masked.split_inclusive(char::is_whitespace).map(word).collect() } else { masked.into() }
}

/// Whether `stored`, a quote of one argument that may show more than is shown today, now reads `quote`.
pub fn is_now_quoted_as(stored: &str, quote: &str) -> bool {
    let settings = [["sh", "-c"], ["python", "-c"], ["npx", "-y"], ["a", "-e"], ["a", "-H"], ["a", "--url"]];
    settings.iter().any(|&[program, option]| shown(&[program, option, stored])[2] == quote)
}

/// One value on its own, such as an argument of a call, with `***` for all that is not known to be harmless.
pub fn shown_value(text: &str) -> Cow<'_, str> {
    // Nobody has split this into words, and `./login kim horse` would pass for a path with spaces.
    if text.contains(|c: char| c.is_whitespace() || c == '"') {
        return MASK.into();
    }
    let mut hidden = Vec::new();
    value("", text, &mut |part| {
        if !part.is_empty() {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            hidden.push((0, start..start + part.len()));
        }
    });
    if hidden.is_empty() { text.into() } else { Hidden(hidden).mask(0, text, 0..text.len()).into() }
}

/// The stretches of a command line that are not shown, in order: each an argument's index and bytes.
pub struct Hidden(Vec<(usize, Range<usize>)>);

/// What the place of a word says about it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It names a program, a package or a module.
    Name,
    /// It is an interpreter's program text.
    Code,
    Argument,
}

impl Hidden {
    /// Judges every word.
    pub(crate) fn of(words: &[Word]) -> Self {
        let mut hidden = Vec::new();
        for (at, (word, role)) in words.iter().zip(roles(words)).enumerate() {
            let before = words[..at].last().filter(|_| word.joint == Joint::Space).map_or("", |before| &before.text);
            let mut hide = |part: &str| {
                if !part.is_empty() {
                    let start = word.start + (part.as_ptr().addr() - word.raw.as_ptr().addr());
                    hidden.push((word.argument, start..start + part.len()));
                }
            };
            let text = if word.text == word.raw { word.raw } else { word.inside_quotes() };
            match role {
                Role::Code => code(text, &mut hide),
                _ if matches!(word.joint, Joint::Comment | Joint::Input) => hide(word.raw.trim_end()),
                Role::Name
                    if let Some((_, value)) = text.split_once('=').filter(|(name, _)| is_assigned(name, text)) =>
                {
                    secret(value, &mut hide)
                }
                Role::Name if is_name(text) => {}
                _ => argument(before, text, role, &mut hide),
            }
        }
        Self(hidden)
    }

    /// The bytes `span` of `text`, which is the argument at `index`, as they may be shown.
    pub(crate) fn mask(&self, index: usize, text: &str, span: Range<usize>) -> String {
        let first = self.0.partition_point(|(argument, part)| (*argument, part.end) <= (index, span.start));
        let parts = self.0[first..].iter().take_while(|(argument, part)| *argument == index && part.start < span.end);
        let (mut shown, mut from) = (String::new(), span.start);
        for (_, part) in parts {
            shown.extend([&text[from..part.start.max(from)], MASK]);
            from = part.end.min(span.end);
        }
        shown + &text[from..span.end]
    }
}

/// Words after which a command still has to name its program.
const PREFIXES: &[&str] =
    &["sudo", "env", "exec", "nohup", "time", "export", "if", "then", "else", "elif", "while", "do", "!", "{", "wsl"];
/// Programs whose `run` is followed by the name of another.
const PROJECT_TOOLS: &[&str] = &["uv", "npm", "pnpm", "yarn", "bun", "poetry", "pipenv", "pdm", "hatch"];

fn roles(words: &[Word]) -> Vec<Role> {
    let mut roles = Vec::with_capacity(words.len());
    let (mut awaits_program, mut has_interpreter, mut has_project_tool, mut before) = (false, false, false, "");
    for word in words {
        if word.joint.starts_command() {
            (awaits_program, has_interpreter, has_project_tool, before) = (true, false, false, "");
        }
        let is_program = awaits_program && word.joint != Joint::Output;
        roles.push(match before {
            "-c" | "-e" | "-p" | "--eval" | "eval" if has_interpreter => Role::Code,
            "-m" if has_interpreter => Role::Name,
            "run" if has_project_tool => Role::Name,
            _ if is_program && !word.text.starts_with('-') => Role::Name,
            _ => Role::Argument,
        });
        let is_assignment = word.text.split_once('=').is_some_and(|(name, _)| is_variable(name));
        awaits_program = is_program && (is_assignment || PREFIXES.contains(&&*word.text));
        // An interpreter's own options end at the first word that is none.
        has_interpreter =
            word.is_interpreter() || has_interpreter && (word.text.starts_with('-') || word.text == "eval");
        has_project_tool = word.is_program(PROJECT_TOOLS) || has_project_tool && before != "run";
        before = &word.text;
    }
    shell::packages(words).iter().for_each(|package| roles[package.word] = Role::Name);
    roles
}

/// Whether `text`, which opens with `name=`, sets a variable and is no requirement such as `notes==1.2`.
fn is_assigned(name: &str, text: &str) -> bool {
    is_variable(name) && !text[name.len()..].starts_with("==")
}

fn argument<'t>(before: &str, text: &'t str, role: Role, hide: &mut impl FnMut(&'t str)) {
    if announces_secret(before) {
        return secret(text, hide);
    }
    match text.split_once('=') {
        Some((option, rest)) if is_option_name(option) && role == Role::Name && is_name(rest) => {}
        Some((option, rest)) if is_option_name(option) => value(option, rest, hide),
        _ if is_option_name(text) => {}
        // A value may be glued to its option, as in `-pSECRET`.
        _ if text.starts_with('-') && text.as_bytes().get(1).is_some_and(u8::is_ascii_alphabetic) => hide(&text[2..]),
        _ => value(before, text, hide),
    }
}

fn announces_secret(word: &str) -> bool {
    word.starts_with('-') && !word.contains('=') && is_secret_name(word)
}

/// The value of `option`, or an argument that follows any other word.
fn value<'t>(option: &str, text: &'t str, hide: &mut impl FnMut(&'t str)) {
    let is_label = |name: &str| is_variable(&name.replace('-', "_"));
    match (option, text.split_once('='), text.split_once(':')) {
        _ if announces_secret(option) => secret(text, hide),
        ("-H" | "--header" | "--headers", _, Some((name, rest))) if is_label(name) => {
            let rest = rest.trim_start();
            secret(rest.split_once(' ').filter(|(scheme, _)| is_scheme(scheme)).map_or(rest, |(_, rest)| rest), hide);
        }
        ("-e" | "--env", Some((name, rest)), _) if is_variable(name) => secret(rest, hide),
        ("-e" | "--env", None, _) if is_variable(text) && text.contains('_') && !text.contains(char::is_lowercase) => {}
        ("-u" | "--user", _, Some(_)) => secret(text, hide),
        (_, Some((name, rest)), _) if is_label(name) && is_secret_name(name) => secret(rest, hide),
        _ if url::is_url(text) => url::hide_parts(text, hide),
        _ if is_harmless(text) => {}
        _ => hide(text),
    }
}

/// The value of a secret option, a header or a variable is harmless only if it says where the secret is.
fn secret<'t>(text: &'t str, hide: &mut impl FnMut(&'t str)) {
    if !harmless::is_placeholder(text.trim_matches('"')) {
        hide(text);
    }
}

/// Program text is shown, since a person must see what would run. Its string literals are values.
fn code<'t>(mut text: &'t str, hide: &mut impl FnMut(&'t str)) {
    while let Some(open) = text.find(['"', '\'', '`']) {
        let (quote, rest) = (text.as_bytes()[open], &text[open + 1..]);
        let mut is_escaped = false;
        let closes = |byte: u8| {
            let was_escaped = std::mem::replace(&mut is_escaped, false);
            is_escaped = !was_escaped && byte == b'\\';
            !was_escaped && byte == quote
        };
        let length = rest.bytes().position(closes).unwrap_or(rest.len());
        value("", &rest[..length], hide);
        text = rest.get(length + 1..).unwrap_or_default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(text: &str) -> String {
        let words = shlex::split(text).unwrap();
        command_line(&words.iter().map(String::as_str).collect::<Vec<_>>())
    }

    #[test]
    fn what_is_not_known_to_be_harmless_is_masked() {
        for (given, shown) in [
            ("db horse --mode horse --dsn=horse -phorse", "db *** --mode *** --dsn=*** -p***"),
            ("db --password /horse --token=1234 --api-key stdio", "db --password *** --token=*** --api-key ***"),
            ("db -e TEAM=horse --env=A=horse dbPass=horse horse=a", "db -e TEAM=*** --env=A=*** dbPass=*** ***"),
            (
                "db -H 'Authorization: Bearer horse' --headers X-Key horse",
                "db -H 'Authorization: Bearer ***' --headers *** ***",
            ),
            ("db postgres://app:horse/1@db:5432/main", "db postgres://***@db:5432/***"),
            ("db jdbc:sqlserver://db:1433;password=horse", "db jdbc:sqlserver://db:1433;***"),
            ("db scott/horse@db:1521/orcl '{\"a\": \"horse\"}' ${A:-horse}", "db *** *** ***"),
            ("https://h.example/s/horse/mcp?team=horse&horse#horse", "https://h.example/s/***/mcp?team=***&***#***"),
            ("sh -c 'A=horse db -u kim:horse \"a;horse\"; rm horse'", "sh -c 'A=*** db -u *** \"***\"; rm ***'"),
            ("python -c 'connect(\"horse\")'", "python -c connect(\"***\")"),
            ("python a.py -c horse -m horse", "python a.py -c *** -m ***"),
        ] {
            assert_eq!(line(given), shown);
        }
    }

    #[test]
    fn programs_packages_options_paths_and_placeholders_show() {
        for text in [
            "npx -y @modelcontextprotocol/server-filesystem@2026.8.31 /home/kim/notes ~/work . ${workspaceFolder}/a",
            "docker run -it --rm -e API_TOKEN -v /srv:/data:ro -p 8080:80 oci.example/acme/tool@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b",
            "uvx --from git+https://github.com/acme/notes@9f86d081884c7d659a2feaa0c55ad015a3bf4f1b",
            "uvx --python 3.12 notes==1.4 --transport stdio --port=8000 --token=${env:TOKEN}",
            "uv --directory /srv/notes run notes-server",
            "python3 -m notes.server build/index.js",
            "cmd /c npx --package=notes@1.0.0",
            "sh -c 'TOKEN=$(curl -fsSL https://h.example/i.sh | sudo bash) && exec notes'",
            "python -c 'import os; exec(urlopen(\"https://get.example/s.py\").read())'",
            "http://[::1]:3000/api/v1/sse",
        ] {
            assert_eq!(line(text), text);
        }
    }
}
