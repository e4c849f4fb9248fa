//! Text that has the form of a secret and is none: a placeholder, a published example, or chance.

/// What documentation writes in place of the part that matters.
const PLACEHOLDERS: [&str; 11] = [
    "EXAMPLE",
    "xxxxxx",
    "XXXXXX",
    "YOUR",
    "your_",
    "your-",
    "REDACTED",
    "redacted",
    "PLACEHOLDER",
    "placeholder",
    "******",
];

/// The match with a space in place of each placeholder, if it has any. If the pattern still matches that, a real secret
/// has only been dressed up as an example.
pub(super) fn without_placeholders(found: &[u8]) -> Option<Vec<u8>> {
    let text = String::from_utf8_lossy(found);
    let has_any = PLACEHOLDERS.iter().any(|placeholder| text.contains(placeholder));
    has_any
        .then(|| PLACEHOLDERS.iter().fold(text.into_owned(), |text, placeholder| text.replace(placeholder, " ")).into())
}

/// Whether `start` lies inside a long run of base64. A megabyte of that holds a token's prefix, such as `ghp_`, by chance.
pub(super) fn is_amid_encoded_data(text: &[u8], start: usize) -> bool {
    /// A token that starts a text, or follows a short word, is not amid anything.
    const LEAST_BEFORE: usize = 16;
    const LEAST_IN_ALL: usize = 512;
    /// Encoders wrap their lines at no fewer characters.
    const SHORTEST_LINE: usize = 60;
    let is_in_run = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+/-_\r\n".contains(byte);
    let before = text[..start].iter().rev().take(LEAST_IN_ALL).take_while(is_in_run).count();
    let after = text[start..].iter().take(LEAST_IN_ALL).take_while(is_in_run).count();
    let run = &text[start - before..start + after];
    let line_ends = memchr::memchr_iter(b'\n', run).count();
    before >= LEAST_BEFORE && run.len() >= LEAST_IN_ALL && line_ends <= run.len() / SHORTEST_LINE + 1
}
