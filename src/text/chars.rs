//! What single characters look like, or that they do not show.

use std::{borrow::Cow, fmt::Write};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Whether a character leaves no mark, or acts on the display in place of showing. Tabs and line ends do not count.
#[inline]
pub const fn is_invisible(c: char) -> bool {
    matches!(c,
        '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\x7f'..='\u{9f}' | '\u{ad}' | '\u{34f}' | '\u{61c}'
        | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
        | '\u{e0000}'..='\u{e0fff}')
}

/// Whether a character is of a script in which packs match by character, not by word: Han, kana and Hangul.
#[inline]
pub fn is_spaceless(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30fa}' | '\u{30fc}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}')
}

/// Whether a byte is an ASCII letter or digit, or part of a character beyond ASCII.
#[inline(always)]
pub const fn is_word_byte(byte: u8) -> bool {
    const IN_WORDS: [bool; 256] = {
        let (mut in_words, mut byte) = ([true; 256], 0u8);
        while byte.is_ascii() {
            in_words[byte as usize] = byte.is_ascii_alphanumeric();
            byte += 1;
        }
        in_words
    };
    IN_WORDS[byte as usize]
}

/// Hostile text as one line that is safe to show: line ends, controls and invisible characters become escapes.
pub fn visible(text: &str) -> Cow<'_, str> {
    let hides = |c: char| is_invisible(c) || matches!(c, '\n' | '\r' | '\t' | '\u{2028}' | '\u{2029}');
    if !text.contains(hides) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 16);
    for c in text.chars() {
        match c {
            '\n' | '\r' | '\t' => shown.extend(c.escape_default()),
            _ if hides(c) => drop(write!(shown, "<U+{:04X}>", c as u32)),
            _ => shown.push(c),
        }
    }
    Cow::Owned(shown)
}

/// JSON with invisible characters as `\u` escapes: the same value, but safe to show.
pub fn visible_json(json: &str) -> Cow<'_, str> {
    if json.is_ascii() && !json.contains('\x7f') {
        return Cow::Borrowed(json);
    }
    let (mut shown, mut copied) = (String::with_capacity(json.len()), 0);
    for (at, found) in json.match_indices(|c| c >= '\x7f' && (is_invisible(c) || matches!(c, '\u{2028}' | '\u{2029}')))
    {
        shown += &json[copied..at];
        shown.extend(found.encode_utf16().map(|unit| format!("\\u{unit:04x}")));
        copied = at + found.len();
    }
    Cow::Owned(shown + &json[copied..])
}

/// A key that is equal for names that a reader could take for one another: `send_email` and `send_ernai1`.
/// Case and the choice of separator do not count.
pub fn skeleton(name: &str) -> String {
    if name.is_ascii() {
        return likeness(name);
    }
    let is_shown = |&c: &char| !is_invisible(c) && !is_combining_mark(c);
    likeness(&unicode_security::skeleton(&name.trim().nfkc().collect::<String>()).filter(is_shown).collect::<String>())
}

/// With one spelling for the ASCII characters that look alike.
fn likeness(name: &str) -> String {
    /// Two bytes, and how many of them count: a table takes no branch.
    const LIKENESSES: [([u8; 2], u8); 256] = {
        let (mut likenesses, mut byte) = ([([0; 2], 0); 256], 0);
        while byte < 256 {
            likenesses[byte] = match (byte as u8).to_ascii_lowercase() {
                b'm' => (*b"rn", 2),
                b'w' => (*b"vv", 2),
                b'1' | b'i' | b'|' => ([b'l'; 2], 1),
                b'0' => ([b'o'; 2], 1),
                b'-' | b'.' | b' ' => ([b'_'; 2], 1),
                lower => ([lower; 2], !(lower.is_ascii() && is_invisible(lower as char)) as u8),
            };
            byte += 1;
        }
        likenesses
    };
    let (mut key, mut length) = (vec![b' '; 2 * name.len()], 0);
    for (bytes, count) in name.bytes().map(|byte| LIKENESSES[usize::from(byte)]) {
        key[length..length + 2].copy_from_slice(&bytes);
        length += usize::from(count);
    }
    key.truncate(key[..length].iter().rposition(|&byte| byte != b'_').map_or(0, |last| last + 1));
    String::from_utf8(key).expect("only ASCII was replaced")
}

/// Whether a text is a name, a version, an id or an address, as against prose: it has too few words to say much.
pub fn is_label(text: &str) -> bool {
    let is_address = text.starts_with("data:image/") || text.starts_with("https://") || text.starts_with("http://");
    let words = || name_words(text).filter(|word| word.len() > 1 && !word.bytes().any(|byte| byte.is_ascii_digit()));
    let is_short = text.len() <= 96 && words().count() <= 6 && text.chars().filter(|&c| is_spaceless(c)).count() <= 16;
    (is_short || is_address && !text.contains(char::is_whitespace)) && !text.contains(is_invisible)
}

/// The words of an identifier or a text: `getHTTPStatus_code` has `get`, `HTTP`, `Status` and `code`.
pub fn name_words(name: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut end) = (name.as_bytes(), 0);
    let starts_word = move |at: usize| {
        let ends_capitals =
            || bytes[at - 1].is_ascii_uppercase() && matches!(bytes[at + 1..], [b'a'..=b'z', b'a'..=b'z', ..]);
        bytes[at].is_ascii_uppercase() && (bytes[at - 1].is_ascii_lowercase() || ends_capitals())
    };
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(|&byte| is_word_byte(byte))?;
        end = (start + 1..bytes.len()).find(|&at| !is_word_byte(bytes[at]) || starts_word(at)).unwrap_or(bytes.len());
        Some(&name[start..end])
    })
}
