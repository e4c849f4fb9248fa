//! The escapes of URLs, HTML and string literals, which a model reads as the characters that they stand for.

use std::ops::Range;

use super::OffsetMap;

/// The character that an escape at the start of `text` stands for, and the escape's length.
pub(super) fn unescape(text: &str) -> Option<(char, usize)> {
    const ENTITIES: [(&str, char); 7] = [
        ("&lt;", '<'),
        ("&gt;", '>'),
        ("&amp;", '&'),
        ("&quot;", '"'),
        ("&apos;", '\''),
        ("&nbsp;", ' '),
        ("&sol;", '/'),
    ];
    let number = |digits: Range<usize>, radix, tail: usize| {
        let code = u32::from_str_radix(text.get(digits.clone())?, radix).ok()?;
        Some((char::from_u32(code)?, digits.end + tail))
    };
    let semicolon = || text.bytes().take(12).position(|byte| byte == b';');
    match text.as_bytes() {
        [b'%', ..] => number(1..3, 16, 0).filter(|(c, _)| matches!(c, ' '..='~' | '\n')),
        [b'\\', b'x', ..] => number(2..4, 16, 0).filter(|(c, _)| matches!(c, ' '..='~')),
        [b'\\', b'u', ..] => number(2..6, 16, 0),
        [b'&', b'#', b'x' | b'X', ..] => number(3..semicolon()?, 16, 1),
        [b'&', b'#', ..] => number(2..semicolon()?, 10, 1),
        [b'&', ..] => ENTITIES.iter().find(|(name, _)| text.starts_with(name)).map(|&(name, c)| (c, name.len())),
        _ => None,
    }
}

/// `text` with its escapes resolved and nothing else changed, and the way back.
pub fn unescaped(text: &str) -> (String, OffsetMap) {
    let (mut plain, mut to_original, mut at) = (String::with_capacity(text.len()), OffsetMap::default(), 0);
    while let Some(before) = memchr::memchr3(b'%', b'\\', b'&', &text.as_bytes()[at..]) {
        plain.push_str(&text[at..at + before]);
        at += before;
        let (c, length) = unescape(&text[at..]).unwrap_or((text.as_bytes()[at].into(), 1));
        plain.push(c);
        at += length;
        if length != c.len_utf8() {
            to_original.anchor(plain.len(), at);
        }
    }
    plain.push_str(&text[at..]);
    (plain, to_original)
}
