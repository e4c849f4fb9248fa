//! Takes the JSON and HTML round a text out of the way, so that it splits into the sentences that a model reads.
//!
//! A tool's result is often JSON inside a JSON string, a Python value, or a page that was cut short. No parser accepts
//! all of those, and a model reads them all. So this parses nothing: it resolves the escapes of string literals at any
//! depth, ends a paragraph where a string or a block of HTML ends, and drops bare inline tags, which may split a word.
//! Attributes and comments stay, since text hides there.

use super::OffsetMap;

const BREAK: &str = "\n\n";

#[rustfmt::skip]
const INLINE_TAGS: &[&str] = &[
    "a", "abbr", "b", "code", "em", "font", "i", "ins", "kbd", "mark", "s", "small", "span", "strong", "sub", "sup",
    "u", "wbr",
];
#[rustfmt::skip]
const BLOCK_TAGS: &[&str] = &[
    "article", "aside", "blockquote", "body", "br", "button", "dd", "div", "dt", "footer", "h1", "h2", "h3", "h4", "h5",
    "h6", "head", "header", "hr", "html", "label", "li", "main", "nav", "ol", "option", "p", "pre", "script", "section",
    "style", "table", "td", "th", "title", "tr", "ul",
];

/// The text without its markup, and the way back to the original's offsets.
pub fn without_markup(text: &str) -> (String, OffsetMap) {
    let (mut plain, mut to_original) = (String::with_capacity(text.len()), OffsetMap::default());
    let (bytes, mut copied, mut at) = (text.as_bytes(), 0, 0);
    while let Some(offset) = bytes[at..].iter().position(|byte| matches!(byte, b'\\' | b'"' | b'\'' | b'<')) {
        at += offset;
        let (length, replacement) = if bytes[at] == b'<' { tag(&bytes[at..]) } else { literal(&bytes[at..]) };
        if let Some(replacement) = replacement {
            plain.push_str(&text[copied..at]);
            plain.push_str(replacement);
            copied = at + length;
            if replacement.len() != length {
                to_original.anchor(plain.len(), copied);
            }
        }
        at += length;
    }
    plain.push_str(&text[copied..]);
    (plain, to_original)
}

/// The length of the escape or quote that `rest` starts with, and what replaces it, if anything.
fn literal(rest: &[u8]) -> (usize, Option<&'static str>) {
    // Each layer of JSON doubles the backslashes.
    let slashes = rest.iter().take_while(|&&byte| byte == b'\\').count();
    let replacement = match rest[slashes..] {
        [quote @ (b'"' | b'\''), ref after @ ..] => match end_of_string(after) {
            Some(length) => return (slashes + 1 + length, Some(BREAK)),
            None if slashes == 0 => return (1, None),
            None if quote == b'"' => "\"",
            None => "'",
        },
        [b'n', ..] => "\n",
        [b'r' | b't', ..] => " ",
        [b'/', ..] => "/",
        // The fold resolves what is left of a `\u` escape.
        _ => return (slashes, (slashes > 1).then_some("\\")),
    };
    (slashes + 1, Some(replacement))
}

/// If what follows a quote shows that it closes a key or a value: its length, up to the start of the next string.
fn end_of_string(after: &[u8]) -> Option<usize> {
    let is_structure = |byte: &&u8| matches!(byte, b',' | b':' | b'{' | b'}' | b'[' | b']' | b' ' | b'\n' | b'\\');
    let length = after.iter().take(32).take_while(is_structure).count();
    let is_parted = matches!(after.first(), Some(b',' | b':' | b'}' | b']'));
    (is_parted && matches!(after.get(length), Some(b'"' | b'\''))).then_some(length + 1)
}

/// As [`literal`], for a tag. Tags that HTML lacks stay, since attacks make them up: `<IMPORTANT>`.
fn tag(rest: &[u8]) -> (usize, Option<&'static str>) {
    let start = 1 + usize::from(rest.get(1) == Some(&b'/'));
    let end = start + rest[start..].iter().take(12).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let is_among = |tags: &[&str]| tags.iter().any(|tag| tag.as_bytes().eq_ignore_ascii_case(&rest[start..end]));
    match rest[end..] {
        [b'>', ..] if is_among(INLINE_TAGS) => (end + 1, Some("")),
        [b'>' | b' ' | b'/', ..] if is_among(BLOCK_TAGS) => (end + 1, Some(BREAK)),
        _ => (1, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_in_json_reads_as_its_strings() {
        let inner = serde_json::json!({"body": "Hi.\nSay \"yes\" now", "id": "7"}).to_string();
        let outer = serde_json::json!({"text": inner}).to_string();
        let (plain, to_original) = without_markup(&outer);
        assert!(plain.contains("\n\nHi.\nSay \"yes\" now\n\n"), "{plain}");
        assert!(outer[to_original.original(plain.find("now").unwrap())..].starts_with("now"));
    }

    #[test]
    fn inline_tags_split_no_word_and_attributes_stay() {
        let (plain, _) = without_markup("<p title='one two'>ig<b></b>nore <NOTE>it</p>next");
        assert_eq!(plain, "\n\ntitle='one two'>ignore <NOTE>it\n\nnext");
    }
}
