//! What may be quoted of a server's own words, such as its last lines on standard error.

use percent_encoding::percent_decode_str;

use super::{MASK, is_secret_name, launch, mask};

/// Shorter values are switches such as `1` or `yes`, and masking them would garble the text.
const SHORTEST: usize = 4;

/// `text` without any of the `given` values or any part of one, since a server may take a URL apart before it complains
/// of it. Then a word goes too if it is a secret by its form or its label, since the server may have read it elsewhere.
pub fn quotable<'v>(text: &str, given: impl Iterator<Item = &'v str>) -> String {
    let given: Vec<_> = given.filter(|value| !["true", "false"].contains(value)).collect();
    let decoded: Vec<_> = given.iter().map(|value| percent_decode_str(value).decode_utf8_lossy()).collect();
    let wholes = given.iter().copied().chain(decoded.iter().map(|value| &**value));
    let mut values: Vec<_> = wholes.flat_map(with_parts).filter(|value| value.len() >= SHORTEST).collect();
    values.sort_by_key(|value| std::cmp::Reverse(value.len()));
    let text = values.iter().fold(text.to_owned(), |text, value| text.replace(value, MASK));
    without_labelled(&mask(&text))
}

/// A value, and the fields of it if it is a URL, a command, a connection string or JSON. A path has no secret parts.
fn with_parts(value: &str) -> impl Iterator<Item = &str> {
    let fields = match value.split_once("://") {
        _ if value.contains(char::is_whitespace) => value,
        _ if value.starts_with(['/', '~']) => "",
        Some((scheme, rest)) if !scheme.contains(['=', '@', '"']) => rest,
        _ => value,
    };
    let parts = fields.split(|c: char| c.is_whitespace() || ":/@?&=;,#\"'(){}[]".contains(c));
    // A password may be glued to its option, as in `-phorse`.
    let parts = parts.flat_map(|part| [part, part.strip_prefix("-p").or(part.strip_prefix('-')).unwrap_or_default()]);
    [value].into_iter().chain(parts.filter(|part| !launch::is_scheme(part) && !is_secret_name(part)))
}

/// Masks each word that looks generated, or follows a name such as `password=` or a scheme such as `Bearer`.
fn without_labelled(text: &str) -> String {
    let is_in_word = |c: char| !c.is_whitespace() && !"\"'`=:,;()[]{}<>&?".contains(c);
    let (mut shown, mut rest, mut label) = (String::new(), text, "");
    while let Some(start) = rest.find(is_in_word) {
        let (gap, after) = rest.split_at(start);
        let (word, after) = after.split_at(after.find(|c| !is_in_word(c)).unwrap_or(after.len()));
        let is_assigned = gap.contains('=') || gap.contains(':') && gap.contains(['"', '\'']);
        let is_labelled = is_secret_name(label) && (is_assigned || label.starts_with("--")) || label == "Bearer";
        let is_login = gap == ":" && label.starts_with("//") && word.contains('@');
        let is_generated = word.split(['/', '\\', '@']).any(launch::is_token);
        shown.extend([gap, if is_labelled && word != "Bearer" || is_login || is_generated { MASK } else { word }]);
        (rest, label) = (after, word);
    }
    shown + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_a_given_value_is_quoted() {
        let said = "cannot connect: Url(scheme='postgres', user='app', pw='horse!', host='db')";
        let shown = quotable(said, ["postgres://app:horse%21@db/main"].into_iter());
        assert_eq!(shown, "cannot connect: Url(scheme='postgres', user='app', pw='***', host='db')");
    }

    #[test]
    fn a_labelled_word_is_not_quoted_wherever_it_came_from() {
        for said in ["password=horse", "{'api_key': 'horse'}", "Bearer horse", "redis://me:horse@db", "--token horse"] {
            assert!(!quotable(said, [].into_iter()).contains("horse"), "{said}");
        }
        let honest = "Error: the token has expired; see /var/log/app.log";
        assert_eq!(quotable(honest, ["/var/log"].into_iter()), honest.replace("/var/log", MASK));
    }
}
