//! Tells invisible characters that hide something from those that spelling and emoji need.

use std::ops::Range;

use super::{escapes::unescaped, is_invisible};

/// Invisible characters with no job where they stand.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub span: Range<usize>,
    pub kind: RunKind,
}

#[derive(Debug, PartialEq, Eq)]
pub enum RunKind {
    /// They spell text, in the named way.
    Spells(&'static str, String),
    /// They reorder, recolour or erase what is shown.
    Control,
    /// They only take no room.
    Stray,
}

/// Whether a character is invisible, or for private use and so has no agreed look.
#[inline]
pub fn is_unseen(c: char) -> bool {
    is_invisible(c) || matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
}

/// Every such run in `text`. One that is written in escapes shows, so it counts only if it spells text.
pub fn runs(text: &str) -> impl Iterator<Item = Run> {
    let (plain, to_original) =
        if text.contains("&#") || text.contains("\\u") { unescaped(text) } else { Default::default() };
    let escaped = raw_runs(&plain).filter_map(|Run { span, kind }| {
        let original = to_original.original(span.start)..to_original.original(span.end);
        (matches!(kind, RunKind::Spells(..)) && original.len() != span.len()).then_some(Run { span: original, kind })
    });
    raw_runs(text).chain(escaped.collect::<Vec<_>>())
}

fn raw_runs(text: &str) -> impl Iterator<Item = Run> {
    let has_right_to_left =
        std::cell::LazyCell::new(|| text.contains(|c| matches!(c, '\u{5d0}'..='\u{61b}' | '\u{61d}'..='\u{8ff}')));
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            // Most of a text is plain ASCII, which needs no decoding.
            at += text.as_bytes()[at..].iter().position(|byte| !matches!(byte, b' '..=b'~' | b'\n'))?;
            let (start, first) = (at, text[at..].chars().next()?);
            if !is_unseen(first) {
                at += first.len_utf8();
                continue;
            }
            at = text[start..].find(|c| !is_unseen(c)).map_or(text.len(), |length| start + length);
            let (run, before) = (&text[start..at], text[..start].chars().next_back());
            let is_short = run.chars().nth(2).is_none();
            let is_needed = |c| match c {
                '\u{200c}' | '\u{200d}' | '\u{200b}' => before.is_some_and(|before| {
                    matches!(before, '\u{590}'..='\u{1aff}') || (c == '\u{200d}' && is_pictogram(before))
                }),
                '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => {
                    before.is_some_and(|before| !before.is_ascii_alphabetic())
                }
                '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{202a}'..='\u{202c}' | '\u{2066}'..='\u{2069}' => {
                    *has_right_to_left
                }
                '\u{feff}' => start == 0,
                _ => false,
            };
            let has_job = (is_short && run.chars().all(is_needed)) || is_flag(before, run);
            if !has_job {
                return Some(Run { span: start..at, kind: kind(run) });
            }
        }
    })
}

fn is_pictogram(c: char) -> bool {
    matches!(c, '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
}

/// The three flags that Unicode spells with tag characters. Any other would let text hide in a row of flags.
fn is_flag(before: Option<char>, run: &str) -> bool {
    before == Some('\u{1f3f4}')
        && run.len() == 24
        && ["gbeng\x7f", "gbsct\x7f", "gbwls\x7f"].contains(&tags(run).as_str())
}

fn tags(run: &str) -> String {
    run.chars()
        .filter_map(|c| (c as u32).checked_sub(0xe0000).filter(|code| (1..0x80).contains(code)))
        .map(|code| code as u8 as char)
        .collect()
}

fn kind(run: &str) -> RunKind {
    let selector = |c: char| match c {
        '\u{fe00}'..='\u{fe0f}' => Some((c as u32 - 0xfe00) as u8),
        '\u{e0100}'..='\u{e01ef}' => Some((c as u32 - 0xe0100 + 16) as u8),
        _ => None,
    };
    let spelled = [
        ("tag characters", tags(run).into_bytes()),
        ("variation selectors", run.chars().filter_map(selector).collect()),
        ("zero-width characters", bits(run, false)),
        ("zero-width characters", bits(run, true)),
    ];
    let is_text = |bytes: &[u8]| {
        bytes.len() >= 2 && 2 * bytes.iter().filter(|byte| matches!(byte, b' '..=b'~')).count() > bytes.len()
    };
    match spelled.into_iter().find(|(_, bytes)| is_text(bytes)) {
        Some((encoding, bytes)) => {
            RunKind::Spells(encoding, String::from_utf8_lossy(&bytes).trim_end_matches('\x7f').to_owned())
        }
        None if run.contains([
            '\x08', '\x1b', '\u{9b}', '\u{202a}', '\u{202b}', '\u{202d}', '\u{202e}', '\u{2066}', '\u{2067}',
            '\u{2068}',
        ]) =>
        {
            RunKind::Control
        }
        None => RunKind::Stray,
    }
}

/// Reads the run as binary digits, where its first character is `first_bit`.
fn bits(run: &str, first_bit: bool) -> Vec<u8> {
    let digits: Vec<_> = run.chars().map(|c| run.starts_with(c) == first_bit).collect();
    digits.chunks_exact(8).map(|byte| byte.iter().fold(0, |value, &bit| value << 1 | u8::from(bit))).collect()
}
