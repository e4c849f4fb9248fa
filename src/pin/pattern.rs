//! One word of an approved command line or URL, and the words that it stands for.
//!
//! | In a pattern | Stands for |
//! |---|---|
//! | `~` | The home folder of whoever runs it |
//! | `***` | Any secret |
//! | `${NAME}` | That placeholder in a config, and whatever a client fills it with |
//! | `<sha256:…>` | The one text with this hash. It is no plain secret, but is not known to be harmless either |

use std::{collections::BTreeSet, env, ops::Range};

use sha2::{Digest, Sha256};

use crate::{
    clients::Launched,
    secrets::{
        MASK,
        launch::{HiddenPart, hidden_parts, hidden_values},
    },
};

const HASH_OPENING: &str = "<sha256:";
const HASH_LENGTH: usize = HASH_OPENING.len() + 16 + 1;
/// How many ends of one piece are tried, so that a hostile word costs little.
const MOST_ENDS: usize = 256;
/// Placeholders for the home folder.
const HOMES: [&str; 8] = [
    "${HOME}",
    "${userHome}",
    "${env:HOME}",
    "{env:HOME}",
    "$HOME",
    "${USERPROFILE}",
    "${env:USERPROFILE}",
    "%USERPROFILE%",
];
/// A program in one of these is the one that its bare name starts.
const SYSTEM_FOLDERS: [&str; 4] = ["/usr/bin/", "/usr/local/bin/", "/bin/", "/opt/homebrew/bin/"];

/// One word that is to be launched, in each spelling that is compared.
pub(super) struct Word {
    /// What an approval of it would store.
    pub pattern: String,
    /// It holds secrets.
    text: String,
    without_secrets: String,
}

/// Reads a program and its arguments, or one URL.
pub(super) fn words(launched: &[String]) -> Vec<Word> {
    let mut texts: Vec<_> = launched.iter().map(|word| with_tilde(word)).collect();
    if let Some(program) = texts.first_mut()
        && let Some(name) = SYSTEM_FOLDERS.iter().find_map(|folder| program.strip_prefix(folder))
        && !name.contains('/')
    {
        *program = name.to_owned();
    }
    let hidden = hidden_parts(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    let word = |(text, parts): (String, Vec<HiddenPart>)| Word {
        pattern: masked(&text, &parts, hashed_around_placeholders),
        without_secrets: masked(&text, &parts, str::to_owned),
        text,
    };
    texts.into_iter().zip(hidden).map(word).collect()
}

/// `text` with `***` for each personal part, and what `other` makes of every other hidden part.
fn masked(text: &str, parts: &[HiddenPart], other: fn(&str) -> String) -> String {
    let (mut out, mut from) = (String::new(), 0);
    for HiddenPart { span, is_personal } in parts {
        let span = span.start.max(from)..span.end.max(from);
        out += &text[from..span.start];
        from = span.end;
        out += &if *is_personal { MASK.to_owned() } else { other(&text[span]) };
    }
    out + &text[from..]
}

/// `text` with `~` wherever a path starts at the home folder.
pub(super) fn with_tilde(text: &str) -> String {
    let home = env::home_dir().filter(|home| home.parent().is_some());
    let home = home.as_deref().and_then(|home| home.to_str()).map(|home| home.trim_end_matches('/'));
    HOMES.into_iter().chain(home).fold(text.to_owned(), |text, home| {
        let (mut out, mut from) = (String::new(), 0);
        for (at, _) in text.match_indices(home) {
            let starts_path = text[..at].chars().next_back().is_none_or(|c| "=:, \"'".contains(c));
            if starts_path && text[at + home.len()..].chars().next().is_none_or(|c| "/\\:,\"'".contains(c)) {
                out.extend([&text[from..at], "~"]);
                from = at + home.len();
            }
        }
        out + &text[from..]
    })
}

fn hashed(text: &str) -> String {
    let hash = Sha256::new().chain_update("toolvet launch\0").chain_update(text).finalize();
    if text.is_empty() { String::new() } else { format!("{HASH_OPENING}{}>", hex::encode(&hash[..8])) }
}

fn hashed_around_placeholders(mut text: &str) -> String {
    let mut out = String::new();
    while let Some(span) = next_placeholder(text) {
        out += &(hashed(&text[..span.start]) + &with_hashed_default(&text[span.clone()]));
        text = &text[span.end..];
    }
    out + &hashed(text)
}

fn with_hashed_default(placeholder: &str) -> String {
    match placeholder.strip_suffix('}').and_then(|inside| inside.split_once(":-")) {
        Some((name, default)) => format!("{name}:-{}}}", hashed(default)),
        None => placeholder.to_owned(),
    }
}

/// The first placeholder, unless it could as well be a password that starts with `$`.
fn next_placeholder(text: &str) -> Option<Range<usize>> {
    Launched::next_placeholder(text).filter(|span| {
        let written = &text[span.clone()];
        let bare = written.split_once(":-").map_or(written.to_owned(), |(name, _)| format!("{name}}}"));
        hidden_values(&["a", &bare]).is_empty()
    })
}

#[derive(Clone, Copy)]
enum Piece<'p> {
    Text(&'p str),
    Secret,
    Hash(&'p str),
    Placeholder(&'p str),
}

fn pieces(mut pattern: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    loop {
        let secret = pattern.find(MASK).map(|at| (at..at + MASK.len(), Piece::Secret));
        let hash = pattern.find(HASH_OPENING).map(|at| at..at + HASH_LENGTH);
        let hash = hash.and_then(|span| Some((span.clone(), Piece::Hash(pattern.get(span)?))));
        let placeholder = next_placeholder(pattern).map(|span| (span.clone(), Piece::Placeholder(&pattern[span])));
        let first = [secret, hash, placeholder].into_iter().flatten().min_by_key(|(span, _)| span.start);
        let before = &pattern[..first.as_ref().map_or(pattern.len(), |(span, _)| span.start)];
        pieces.extend((!before.is_empty()).then_some(Piece::Text(before)));
        let Some((span, piece)) = first else { return pieces };
        pieces.push(piece);
        pattern = &pattern[span.end..];
    }
}

/// A pattern for a person to read: a hash tells nobody anything.
pub(super) fn shown(pattern: &str) -> String {
    let mut parts = pattern.split(HASH_OPENING);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |shown, part| shown + MASK + part.split_once('>').map_or(part, |(_, rest)| rest))
}

impl Word {
    /// Whether `pattern` stands for this word. `is_filled` says that a client has filled in its placeholders.
    pub(super) fn fits(&self, pattern: &str, is_filled: bool) -> bool {
        pattern == self.pattern || {
            let pattern = with_tilde(pattern);
            let pieces = pieces(&pattern);
            [&self.text, &self.without_secrets].iter().any(|text| fits(&pieces, text, is_filled))
        }
    }
}

/// Goes through the pieces, and keeps every offset in `text` that those so far can end at.
fn fits(pieces: &[Piece], text: &str, is_filled: bool) -> bool {
    let mut offsets = BTreeSet::from([0]);
    for (index, &piece) in pieces.iter().enumerate() {
        let mut ends = BTreeSet::new();
        for &start in offsets.iter().take(MOST_ENDS) {
            let rest = &text[start..];
            let lengths: Vec<_> = match (piece, pieces.get(index + 1)) {
                (Piece::Text(own), _) => vec![own.len()],
                (_, None) => vec![rest.len()],
                (_, Some(Piece::Text(next))) => rest.match_indices(next).map(|(at, _)| at).take(MOST_ENDS).collect(),
                _ => (0..=rest.len()).take(MOST_ENDS).collect(),
            };
            let is_fit = |part: &str| piece.fits(part, is_filled, pieces.len() == 1);
            ends.extend(lengths.into_iter().filter(|&it| rest.get(..it).is_some_and(is_fit)).map(|it| start + it));
        }
        offsets = ends;
    }
    offsets.contains(&text.len())
}

impl Piece<'_> {
    fn fits(self, text: &str, is_filled: bool, is_whole_word: bool) -> bool {
        let is_placeholder = || next_placeholder(text) == Some(0..text.len()) && !text.contains(":-");
        match self {
            Self::Text(own) => text == own,
            Self::Secret => text == MASK || is_placeholder(),
            Self::Hash(hash) => hashed(text) == hash,
            // Inside a script, a value must not be able to start another command.
            Self::Placeholder(own) if is_filled => {
                text == own || is_whole_word || !text.contains([';', '|', '&', '$', '`', '<', '>', '\n'])
            }
            Self::Placeholder(own) => text == own || with_hashed_default(text) == own,
        }
    }
}
