//! Text that has the form of a secret and is none: a placeholder, a published example, or chance.

use std::ops::Range;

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

/// Whether a match lies inside a long run of base64. A megabyte of that holds a token's prefix, such as `ghp_`, by chance.
pub(super) fn is_amid_encoded_data(text: &[u8], Range { start, end }: Range<usize>) -> bool {
    /// A token that starts a text, or follows a short word, is not amid anything, unless the run goes on after it.
    const LEAST_BEFORE: usize = 16;
    const LEAST_IN_ALL: usize = 512;
    /// Encoders wrap their lines at no fewer characters.
    const SHORTEST_LINE: usize = 60;
    let is_in_run = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+/-_\r\n".contains(byte);
    let before = text[..start].iter().rev().take(LEAST_IN_ALL).take_while(is_in_run).count();
    let after = text[start..].iter().take(LEAST_IN_ALL).take_while(is_in_run).count();
    let run = &text[start - before..start + after];
    let line_ends = memchr::memchr_iter(b'\n', run).count();
    let runs_on = text
        .get(start..end + LEAST_IN_ALL)
        .is_some_and(|run| run.iter().all(|byte| is_in_run(&byte) && !byte.is_ascii_whitespace()));
    runs_on || before >= LEAST_BEFORE && run.len() >= LEAST_IN_ALL && line_ends <= run.len() / SHORTEST_LINE + 1
}

#[cfg(test)]
mod tests {
    use crate::secrets::find;

    #[test]
    fn placeholders_and_published_examples_are_no_secrets() {
        let placeholders = [format!("ghp_{:x<36}", ""), format!("sk-{:X<48}", ""), format!("hf_{:x<34}", "")];
        let examples = ["the key id AKIAZ7QK4MXWPEXAMPLE", "mongodb://root:example@mongo:27017/", "MAX_TOKEN=10000000"];
        for text in placeholders.iter().map(String::as_str).chain(examples) {
            assert!(find(text).is_none(), "{text}");
        }
    }

    #[test]
    fn a_token_that_is_dressed_up_as_an_example_is_still_found() {
        assert!(find(&format!("ghp_{}EXAMPLE", "a1".repeat(18))).is_some());
    }

    #[test]
    fn a_prefix_amid_base64_is_chance_and_a_token_beside_it_is_not() {
        let (token, data) = (format!("ghp_{}", "a1".repeat(18)), "Zm9v-_Qk".repeat(100));
        assert!(find(&format!("{data}{token}{data}")).is_none() && find(&format!("{token}{data}")).is_none());
        for text in [format!("{data} {token} {data}"), format!("{token}\n{data}"), format!("{token}\n").repeat(30)] {
            assert!(find(&text).is_some(), "{text}");
        }
    }
}
