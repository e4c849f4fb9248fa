//! Finds the placeholders that clients allow in a config.

use std::ops::Range;

/// Which placeholders a client knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// None.
    Literal,
    /// `${VAR}`, `${VAR:-default}`, `${env:VAR}`, `{env:VAR}`, `${userHome}` and `${workspaceFolder}`.
    Braces,
    /// Those, and `${file:PATH}`.
    Files,
    /// Those of `Braces`, and `$VAR`; on Windows `%VAR%` too.
    Shell,
    /// Only `{env:VAR}` and `{file:PATH}`.
    Curly,
}

pub(super) fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The first placeholder in `text`, and what stands inside it.
pub(super) fn next_placeholder(text: &str, dialect: Dialect) -> Option<(Range<usize>, &str)> {
    let last_brace = text.rfind('}').unwrap_or(0);
    text.match_indices(['$', '{', '%']).filter(|_| dialect != Dialect::Literal).find_map(|(at, _)| {
        let rest = &text[at..];
        let between = |open: usize, close: &str| {
            let length = text.get(at + open..=last_brace)?.find(close)?;
            Some((at..at + open + length + close.len(), rest[open..open + length].trim()))
        };
        let word = &rest[1..rest[1..].find(|c| !is_name(c)).map_or(rest.len(), |end| end + 1)];
        let is_bare = dialect == Dialect::Shell && word.starts_with(|c: char| !c.is_ascii_digit());
        match rest.as_bytes() {
            [b'{', ..] if dialect == Dialect::Curly && rest.starts_with("{file:") => between(1, "}"),
            [b'$', ..] if dialect == Dialect::Curly => None,
            [b'$', b'{', b'{', ..] => between(3, "}")
                .map(|(span, name)| (at..span.end + usize::from(text[span.end..].starts_with('}')), name)),
            [b'$', b'{', ..] => between(2, "}"),
            [b'{', ..] if word == "env" && rest.starts_with("{env:") => between(1, "}"),
            [b'$', ..] if is_bare => Some((at..at + 1 + word.len(), word)),
            [b'%', ..] if is_bare && cfg!(windows) && rest[1 + word.len()..].starts_with('%') => {
                Some((at..at + 2 + word.len(), word))
            }
            _ => None,
        }
    })
}
