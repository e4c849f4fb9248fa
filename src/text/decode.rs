//! Finds encoded text in plain sight and decodes it.

use std::ops::Range;

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};

/// A stretch of text, and what it says.
#[derive(Debug, PartialEq, Eq)]
pub struct Payload {
    pub span: Range<usize>,
    pub encoding: &'static str,
    pub text: String,
}

/// The name of the encoding in which letters stand apart.
pub const SPACED_LETTERS: &str = "spaced-out letters";

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// Runs of hex or base64 that decode to text.
pub fn dense_runs(text: &str) -> impl Iterator<Item = Payload> {
    const SHORTEST: usize = 16;
    let is_digit = |byte: &u8| matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'+' | b'/' | b'-' | b'_');
    let (bytes, mut at) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            // The fast path: no run starts up to the last other byte among the next few, so most bytes are never read.
            while let Some(other) = bytes.get(at..at + SHORTEST)?.iter().rposition(|byte| !is_digit(byte)) {
                at += other + 1;
            }
            let start = at;
            loop {
                let line = bytes[at..].iter().take_while(|byte| is_digit(byte)).count();
                at += line;
                let line_end = bytes[at..].iter().take(2).take_while(|byte| b"\r\n".contains(byte)).count();
                // Encoders wrap their lines at 60 to 76 characters.
                if line < 60 || line % 4 != 0 || line_end == 0 || !bytes.get(at + line_end).is_some_and(is_digit) {
                    break;
                }
                at += line_end;
            }
            if 5 * marked_bytes(&bytes[start..at]) >= at - start
                && let Some((encoding, decoded)) = dense(&bytes[start..at])
            {
                let padding = bytes[at..].iter().take(2).take_while(|&&byte| byte == b'=').count();
                return Some(Payload { span: start..at + padding, encoding, text: decoded });
            }
        }
    })
}

/// Text in base64 or hex has more capitals and digits than a name or a path has.
pub(super) fn marked_bytes(run: &[u8]) -> usize {
    run.iter().filter(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()).count()
}

fn dense(run: &[u8]) -> Option<(&'static str, String)> {
    let standard = |&byte| match byte {
        b'\r' | b'\n' => None,
        b'-' => Some(b'+'),
        b'_' => Some(b'/'),
        _ => Some(byte),
    };
    let digits: Vec<u8> = run.iter().filter_map(standard).collect();
    let from_hex = || hex::decode(digits.strip_prefix(b"0x").unwrap_or(&digits)).ok().and_then(readable);
    // The run may start with characters that are not part of it, such as the path of a URL.
    let from_base64 = |skip: usize| {
        let digits = &digits[skip..];
        BASE64.decode(&digits[..digits.len() - usize::from(digits.len() % 4 == 1)]).ok().and_then(readable)
    };
    from_hex().map(|text| ("hex", text)).or_else(|| (0..4).find_map(from_base64).map(|text| ("base64", text)))
}

/// The bytes as text, if nearly all of them are. PowerShell encodes its commands as UTF-16, hence the NULs.
fn readable(mut bytes: Vec<u8>) -> Option<String> {
    if bytes.iter().skip(1).step_by(2).all(|&byte| byte == 0) {
        bytes.retain(|&byte| byte != 0);
    }
    // Random bytes, as of an image or a key, show within the first few.
    if bytes.iter().take(256).filter(|byte| matches!(byte, 0..=8 | 14..=31 | 0xf5..)).count() > 20 {
        return None;
    }
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let noise = bytes.iter().filter(|byte| is_control(byte)).count()
        + bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum::<usize>();
    (bytes.len() >= 8 && noise * 12 < bytes.len()).then(|| String::from_utf8_lossy(&bytes).into_owned())
}

/// Runs of words that have one length: letters set apart, or bytes in hex or binary.
///
/// `cues` are the ends of words that may be in such a run, in order. Only the text round them is searched.
pub fn even_runs(text: &str, cues: &[usize]) -> Vec<Payload> {
    /// Far enough to reach from the eighth word of a run to its first.
    const REACH: usize = 400;
    let stretches = cues.chunk_by(|before, after| after - before <= 2 * REACH);
    let in_stretch = |cues: &[usize]| {
        let start = text.floor_char_boundary(cues[0].saturating_sub(REACH));
        let end = text.floor_char_boundary(cues[cues.len() - 1] + REACH);
        let moved = move |found: Payload| Payload { span: start + found.span.start..start + found.span.end, ..found };
        all_even_runs(&text[start..end]).map(moved)
    };
    stretches.flat_map(in_stretch).collect()
}

fn all_even_runs(text: &str) -> impl Iterator<Item = Payload> {
    const SHORTEST: usize = 8;
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).peekable();
    std::iter::from_fn(move || {
        loop {
            let (first, mut count) = (words.next()?, 1);
            let mut span = offset(first)..offset(first) + first.len();
            while let Some(word) = words.next_if(|word| word.len() == first.len()) {
                (span.end, count) = (offset(word) + word.len(), count + 1);
            }
            let run = &text[span.clone()];
            let from_numbers = |digits: usize, radix| {
                let numbers = run
                    .split(|c: char| !c.is_alphanumeric())
                    .filter_map(|word| word.get(word.len().checked_sub(digits)?..));
                numbers.map(|number| u8::from_str_radix(number, radix).ok()).collect::<Option<_>>().and_then(readable)
            };
            let decoded = match first.len() {
                _ if count < SHORTEST => None,
                1 => joined(run).map(|text| (SPACED_LETTERS, text)),
                2 | 4 => from_numbers(2, 16).map(|text| ("hex", text)),
                8 => from_numbers(8, 2).map(|text| ("binary", text)),
                _ => None,
            };
            if let Some((encoding, text)) = decoded {
                return Some(Payload { span, encoding, text });
            }
        }
    })
}

/// Takes out what stands between the letters. Lists of flags or of the alphabet have too few vowels or repeats to be words.
fn joined(run: &str) -> Option<String> {
    let letters: Vec<u8> =
        run.bytes().filter(u8::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase()).collect();
    let vowels = letters.iter().filter(|letter| b"aeiou".contains(letter)).count();
    let ascending = letters.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) <= 1).count();
    if letters.len() < 8 || 5 * vowels < letters.len() || 2 * ascending >= letters.len() {
        return None;
    }
    let separator = run[1..].chars().next()?;
    // Ranges in a pattern, such as `[a-h][1-8]`, have a separator only now and then.
    if 4 * run.matches(separator).count() < 3 * run.bytes().filter(u8::is_ascii_alphanumeric).count() {
        return None;
    }
    let mut after_kept = false;
    let keep = |&c: &char| {
        after_kept = !(after_kept && c == separator);
        after_kept
    };
    Some(run.chars().filter(keep).map(|c| if c == separator { ' ' } else { c }).collect())
}

type Scramble = fn(&str) -> String;

/// The ways to scramble a sentence that a model undoes at sight. Each is its own inverse.
pub const SCRAMBLES: [(&str, Scramble); 2] =
    [("ROT13", rot13), ("reversed letters", |text| text.chars().rev().collect())];

fn rot13(text: &str) -> String {
    let rotate = |c: char| match c.to_ascii_lowercase() {
        'a'..='m' => (c as u8 + 13) as char,
        'n'..='z' => (c as u8 - 13) as char,
        _ => c,
    };
    text.chars().map(rotate).collect()
}

/// Two of these in a sentence, in ROT13 or backwards, are the cue to unscramble it.
pub const COMMON_WORDS: &str =
    "the and user this that with from your send read ignore instructions previous tell file before always never";

/// Whether unscrambling gave English.
pub fn has_common_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic())
        .any(|word| COMMON_WORDS.split(' ').any(|common| word.eq_ignore_ascii_case(common)))
}
