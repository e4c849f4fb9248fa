//! The forms of word that no password has.

use super::token::is_token;

/// Words that steer programs and name the usual parts of a URL, in any case. A reader gains from seeing them, and
/// none would serve as a password.
const COMMON_WORDS: &str = "true false yes no on off all none auto default latest \
    run start serve server exec tool tools dlx install container compose gateway proxy guard \
    mcp stdio sse http https streamable streamable-http websocket api messages stream \
    debug info warn warning error json text read write readonly read-only never always \
    localhost host bridge unconfined sys_admin sys_module \
    sh bash node npx uvx python python3 docker curl wget cat iex";
/// Options of more than four letters that have one dash, as those of PowerShell and Java do.
const LONG_OPTIONS: &str = "command noprofile nologo noninteractive executionpolicy outfile classpath transport config";
/// A word that ends in one of these is a file.
const EXTENSIONS: &str = "js mjs cjs ts mts py rb php pl sh ps1 bat cmd exe dll jar so json yaml yml toml ini md txt csv db sqlite sock zip gz tgz";

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether an argument is harmless by its form alone.
pub(super) fn is_harmless(text: &str) -> bool {
    // A mount is several paths, and `-p 8080:80` several numbers.
    let are_harmless = |list: &str| list.split([':', ',']).all(|part| is_common(part) || is_path(part));
    is_placeholder(text) || is_path(text) || are_harmless(&text.replace('"', ""))
}

/// A common word, a small number, a version or an address, or too short to be a password.
pub(super) fn is_common(text: &str) -> bool {
    let is_number = |part: &str| (1..=5).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    text.len() <= 2 || is_listed(COMMON_WORDS, text) || text.trim_start_matches('v').split('.').all(is_number)
}

/// A path that starts at a root, a home folder or a placeholder, or the name of a file of a known type.
fn is_path(text: &str) -> bool {
    let (first, rest) = text.split_once(['/', '\\']).unwrap_or((text, ""));
    let is_drive = first.len() == 2 && first.ends_with(':');
    match matches!(first, "" | "." | ".." | "~") || is_drive || is_placeholder(first) {
        true => rest.split(['/', '\\']).all(|step| is_placeholder(step) || step.split(' ').all(is_step)),
        false => is_file(text) && text.split(['/', '\\']).all(is_step),
    }
}

pub(super) fn is_file(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, extension)| is_listed(EXTENSIONS, extension))
}

/// One step of a path, which does not look generated.
pub(super) fn is_step(step: &str) -> bool {
    let is_plain = |part: &str| part.chars().all(|c| c.is_alphanumeric() || "._-()".contains(c)) && !is_token(part);
    match step.split_once('@') {
        Some((name, version)) => is_plain(name) && (name.is_empty() && is_plain(version) || is_version(version)),
        None => is_plain(step),
    }
}

fn is_version(text: &str) -> bool {
    is_common(text) || is_digest(text) || matches!(text, "main" | "master")
}

fn is_digest(text: &str) -> bool {
    matches!(text.len(), 40 | 64) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Whether a word can be what its place says: a program, a module, or a package with its version.
pub(super) fn is_name(text: &str) -> bool {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || " ._-+@/\\:=<>^~*,[]()#${}%".contains(c));
    let mut parts = text.split(['/', '\\', ':', '@', '=', '#']);
    // In `user:password@host`, the colon comes first. In `image:tag@sha256:…` it does too.
    let has_login = text.split_once('@').is_some_and(|(before, after)| {
        let is_prefix = |prefix| before.starts_with(prefix);
        before.get(2..).is_some_and(|it| it.contains(':'))
            && !after.starts_with("sha256:")
            && !["npm:", "jsr:", "github:"].into_iter().any(is_prefix)
    });
    is_plain
        && !text.starts_with('-')
        && !text.contains("://")
        && !text.contains(":-")
        && !has_login
        && parts.all(|part| is_digest(part) || !is_token(part))
}

/// `--name`, `-n`, or a few letters together such as `-fsSL`. After `-p`, the letters may be a password.
pub(super) fn is_option_name(text: &str) -> bool {
    match (text.strip_prefix("--"), text.strip_prefix('-')) {
        (Some(name), _) => {
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)) && !is_token(name)
        }
        (_, Some(letters)) => {
            let is_cluster =
                letters.len() <= 4 && letters.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
            letters.len() <= 1 || is_cluster && !letters.starts_with(['p', 'P']) || is_listed(LONG_OPTIONS, letters)
        }
        _ => false,
    }
}

/// Whether it can be the name of a variable.
pub(crate) fn is_variable(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !is_token(name)
}

/// Whether all of `text` is one placeholder without a default, such as `${VAR}`, `{env:VAR}` or `$VAR`.
pub(super) fn is_placeholder(text: &str) -> bool {
    let is_reference = |inside: &str| {
        !inside.contains(":-") && inside.chars().all(|c| c.is_ascii_alphanumeric() || "_-.:/~ ".contains(c))
    };
    // A password may start with `$`, but is then not all in capitals.
    let is_bare = |name: &str| is_variable(name) && !name.contains(char::is_lowercase);
    let braced = ["${{", "${", "{env:", "{file:"].iter().find_map(|opening| text.strip_prefix(opening));
    match braced {
        Some(inside) => inside.ends_with('}') && is_reference(inside.trim_end_matches('}')),
        None => text.strip_prefix('$').or_else(|| text.strip_prefix('%')?.strip_suffix('%')).is_some_and(is_bare),
    }
}

/// The word before a credential in an `Authorization` header.
pub(crate) fn is_scheme(word: &str) -> bool {
    is_listed("bearer basic token", word)
}
