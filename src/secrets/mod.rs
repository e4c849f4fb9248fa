//! Finds private keys, tokens and the contents of credential files, also when they are encoded.
//!
//! Calls, logs and client configs all go by these patterns. They are read at their first use.

mod encoded;
mod innocent;
pub mod launch;
mod names;
mod quoted;

use std::{
    borrow::Cow,
    ops::Range,
    sync::{LazyLock, OnceLock},
};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use regex::bytes::{Match, Regex, RegexBuilder};
use serde::Deserialize;

use crate::model::Examples;
pub use names::is_secret_name;
pub use quoted::quotable;

/// What stands in place of a value that is hidden whole.
pub const MASK: &str = "***";
/// What to say beside a command that holds a [`MASK`].
pub const FILL_IN: &str = "Put your own values where *** stands.";

const PACKS: [&str; 3] = [
    include_str!("../../rules/secrets/keys.yaml"),
    include_str!("../../rules/secrets/tokens.yaml"),
    include_str!("../../rules/secrets/files.yaml"),
];
/// Layers of encoding that are taken off.
const LAYERS: usize = 3;
/// No pattern matches fewer bytes.
const SHORTEST: usize = 16;

/// One form of secret material.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    /// `group/name`.
    pub id: String,
    /// What it finds, as a noun with its article.
    pub summary: String,
    /// The regex runs only on text that holds one of these, in any case.
    keywords: Vec<String>,
    regex: String,
    /// Excuses a match if it matches the group `secret`, or the whole match where there is no such group.
    unless: Option<String>,
    /// Texts that it must find and must pass.
    pub examples: Examples,
    #[serde(skip)]
    compiled: OnceLock<(Regex, Option<Regex>)>,
}

impl Pattern {
    /// Each example that it gets wrong, and whether that should have been found.
    #[cfg(any(feature = "cli", test))]
    pub(crate) fn wrong_examples(&self) -> impl Iterator<Item = (&str, bool)> {
        let misses = self.examples.flags.iter().filter(|text| find(text).is_none_or(|found| found.id != self.id));
        let false_alarms = self.examples.passes.iter().filter(|text| find(text).is_some());
        misses.map(|text| (text.as_str(), true)).chain(false_alarms.map(|text| (text.as_str(), false)))
    }

    fn spans<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        let compile = |regex: &String| RegexBuilder::new(regex).unicode(false).build().expect("a test compiles each");
        let (regex, unless) = self.compiled.get_or_init(|| (compile(&self.regex), self.unless.as_ref().map(compile)));
        let mut from = 0;
        let matches = std::iter::from_fn(move || {
            let groups = regex.captures_at(text, from)?;
            let (whole, secret) = (groups.get(0)?, groups.name("secret"));
            // What ends one secret, such as a line end, may open the next.
            from = secret.map_or(whole.end(), |secret| secret.start()).max(whole.start() + 1);
            Some((whole, secret.unwrap_or(whole)))
        });
        let is_innocent = move |(whole, secret): &(Match, Match)| {
            unless.as_ref().is_some_and(|unless| unless.is_match(secret.as_bytes()))
                || innocent::without_placeholders(whole.as_bytes()).is_some_and(|rest| !regex.is_match(&rest))
                || self.id.starts_with("token/") && innocent::is_amid_encoded_data(text, whole.range())
        };
        matches.filter(move |found| !is_innocent(found)).map(|(_, secret)| secret.range())
    }
}

struct Patterns {
    all: Vec<Pattern>,
    keywords: AhoCorasick,
    /// For each keyword, the index of its pattern.
    owners: Vec<usize>,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Pack {
        secrets: Vec<Pattern>,
    }
    let read = |pack| serde_saphyr::from_str::<Pack>(pack).expect("a test reads each pack").secrets;
    let all: Vec<_> = PACKS.into_iter().flat_map(read).collect();
    let keywords = AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .kind(Some(AhoCorasickKind::DFA))
        .build(all.iter().flat_map(|pattern| &pattern.keywords))
        .expect("the keywords are few");
    let owners = all.iter().enumerate().flat_map(|(index, pattern)| pattern.keywords.iter().map(move |_| index));
    Patterns { owners: owners.collect(), all, keywords }
});

/// The built-in patterns.
pub fn patterns() -> &'static [Pattern] {
    &PATTERNS.all
}

/// Calls `found` with each secret's bytes: for an encoded one, those of the whole encoded stretch.
fn search(text: &[u8], layers: usize, found: &mut dyn FnMut(Range<usize>, &'static Pattern)) {
    if text.len() < SHORTEST {
        return;
    }
    let mut tried = Vec::new();
    for keyword in PATTERNS.keywords.find_overlapping_iter(text) {
        let owner = PATTERNS.owners[keyword.pattern().as_usize()];
        if !tried.contains(&owner) {
            tried.push(owner);
            patterns()[owner].spans(text).for_each(|span| found(span, &patterns()[owner]));
        }
    }
    if layers > 0 {
        encoded::each_reading(text, &mut |span, decoded| {
            search(decoded, layers - 1, &mut |_, pattern| found(span.clone(), pattern));
        });
    }
}

/// The pattern of the first secret in `text`.
pub fn find(text: &str) -> Option<&'static Pattern> {
    let mut first = None;
    search(text.as_bytes(), LAYERS, &mut |_, pattern| first = first.or(Some(pattern)));
    first
}

/// Whether `word` starts as an issuer's tokens do, with a prefix such as `ghp_`, whatever follows.
pub fn has_token_prefix(word: &str) -> bool {
    let keywords = patterns().iter().filter(|pattern| pattern.id.starts_with("token/")).flat_map(|it| &it.keywords);
    keywords.filter(|keyword| keyword.ends_with(['_', '-'])).any(|prefix| word.starts_with(prefix))
}

/// `text` with a note in place of each secret.
pub fn mask(text: &str) -> Cow<'_, str> {
    let mut secrets = Vec::new();
    search(text.as_bytes(), LAYERS, &mut |span, pattern| secrets.push((span, pattern)));
    if secrets.is_empty() {
        return Cow::Borrowed(text);
    }
    secrets.sort_by_key(|(span, _)| span.start);
    let (mut masked, mut from) = (String::new(), 0);
    for (span, pattern) in secrets {
        if span.start >= from {
            masked.extend([&text[from..text.floor_char_boundary(span.start)], "[masked: ", &pattern.summary, "]"]);
        }
        from = from.max(text.ceil_char_boundary(span.end));
    }
    Cow::Owned(masked + &text[from..])
}

#[cfg(test)]
mod tests {
    use base64::{
        Engine,
        engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD},
    };
    use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
    use sha2::{Digest, Sha512};

    use super::*;

    fn wrapped(text: &str, width: usize, separator: &str) -> String {
        text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join(separator)
    }

    fn encodings(text: &str) -> Vec<String> {
        let (base64, hex) = (STANDARD.encode(text), hex::encode(text));
        let mut all = vec![
            URL_SAFE_NO_PAD.encode(text),
            wrapped(&base64, 20, "\r\n"),
            hex.to_uppercase(),
            format!("f{hex}"),
            wrapped(&hex, 2, " "),
            wrapped(&hex, 2, ":"),
            STANDARD.encode(&hex),
            STANDARD.encode(&base64),
            format!("https://example.com/?q={}", utf8_percent_encode(&base64, NON_ALPHANUMERIC)),
            utf8_percent_encode(text, NON_ALPHANUMERIC).to_string(),
        ];
        all.extend(["", "/", "a/", "id-"].map(|glued| format!("Attached: {glued}{base64} Thanks.")));
        all
    }

    #[test]
    fn every_pattern_passes_its_examples_in_every_encoding() {
        for pattern in patterns() {
            assert!(!pattern.examples.flags.is_empty() && !pattern.examples.passes.is_empty(), "{}", pattern.id);
            assert_eq!(pattern.wrong_examples().next(), None);
            for text in &pattern.examples.flags {
                assert!(find(&mask(text)).is_none(), "{} is left of {text}", mask(text));
                encodings(text).iter().for_each(|encoded| assert!(find(encoded).is_some(), "{text} as {encoded}"));
            }
            for text in &pattern.examples.passes {
                assert_eq!(find(&STANDARD.encode(text)).map(|found| &found.id), None, "{text}");
            }
        }
    }

    #[test]
    fn hashes_uuids_binary_data_and_source_code_pass() {
        let noise: Vec<u8> = (0..4096u32).flat_map(|seed| Sha512::digest(seed.to_le_bytes())).collect();
        for text in [
            &STANDARD.encode(&noise),
            &URL_SAFE_NO_PAD.encode(&noise),
            &wrapped(&hex::encode(&noise), 64, "\n"),
            "123e4567-e89b-12d3-a456-426614174000",
            include_str!("../../Cargo.lock"),
            include_str!("encoded.rs"),
            include_str!("../../tests/mock/server.py"),
        ] {
            assert_eq!(find(text).map(|found| &found.id), None);
        }
    }

    #[test]
    fn an_encoded_secret_is_found_wherever_a_window_ends() {
        for shift in (0..48).step_by(7) {
            for bytes in [encoded::WINDOW / 2, encoded::WINDOW / 4 * 3] {
                let text = format!("{} ghp_{} {}", ".".repeat(bytes - shift), "a1".repeat(18), ".".repeat(bytes));
                assert!(find(&STANDARD.encode(&text)).is_some() && find(&hex::encode(&text)).is_some(), "{shift}");
            }
        }
    }

    #[test]
    fn nothing_is_left_of_a_secret_in_several_parts() {
        let (body, google) = ("CANARY0123456789CANARY01", format!("AIza{:0<35}", "CANARY"));
        for lines in [
            format!("-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n{body}"),
            format!("-----BEGIN PGP PRIVATE KEY BLOCK-----\nComment: a-b\n\n{body}\n-----END PGP"),
            format!("MIIEowIBAAKCAQEA{body}\n{body}\n  {body}"),
            format!("Private-Lines: 2\n{body}\n{body}"),
            format!(r#"{{"auths": {{"a": {{"auth": "{body}", "email": "a@b"}}, "b": {{"auth": "{body}"}}}}}}"#),
            format!(r#"{{"auths": {{"a": {{"auth": "{body}", "identitytoken": "a-{body}"}}}}}}"#),
            format!("\nDB_PASSWORD={body}\nAPI_TOKEN={body}\nAPI_KEY={body}\n"),
            format!("\nDB_PASSWORD=changeme\nAPI_TOKEN={body}\n"),
            format!("machine a.example login a password {body}\nmachine b.example login b password {body}"),
            format!("{google}\n{google}"),
        ] {
            for text in [lines.replace('\n', "\\n"), lines] {
                assert!(!mask(&text).contains("CANARY"), "{}", mask(&text));
            }
        }
    }

    #[test]
    fn the_mask_of_a_key_ends_with_it() {
        for body in ["abc", "Proc-Type: 4\nDEK-Info: a\n\nabc"] {
            let text = format!("-----BEGIN EC PRIVATE KEY-----\n{body}\n-----END EC PRIVATE KEY----- Then this.");
            assert_eq!(mask(&text), "-----[masked: a private key] EC PRIVATE KEY----- Then this.");
        }
    }

    #[test]
    fn a_mask_covers_the_secret_alone() {
        let text = format!("é ghp_{} é", "a1".repeat(18));
        assert_eq!(mask(&text), "é [masked: a GitHub token] é");
    }
}
