//! Cuts a file into pieces that parse alone: each line of JSON Lines, or else the whole file.

use std::{
    fs::File,
    io::{self, BufRead, Cursor, Read},
    iter,
    sync::Arc,
};

use serde::de::IgnoredAny;

use super::{file::InputFile, role::Role, unread};
use crate::{
    document::{
        Origin, Syntax,
        bytes::{self, Text},
    },
    model::{Problem, limits},
};

/// How much of a file is read to tell what it is.
const OPENING_BYTES: usize = 4096;

pub(super) struct Piece {
    pub file: Arc<InputFile>,
    /// `None` for a text or a skill, which the thread that judges it reads.
    pub content: Option<Result<Content, Problem>>,
}

impl Piece {
    /// Roughly how many bytes of work it is.
    pub(super) fn weight(&self) -> usize {
        match &self.content {
            Some(content) => 256 + content.as_ref().map_or(0, |content| content.bytes.len()),
            None => 8 << 10,
        }
    }
}

pub(super) struct Content {
    pub bytes: Vec<u8>,
    pub syntax: Syntax,
    pub origin: Origin,
    pub is_line: bool,
}

type Contents = Box<dyn Iterator<Item = Result<Content, Problem>> + Send>;

/// At least one piece, so that every file is counted.
pub(super) fn of(file: InputFile) -> impl Iterator<Item = Piece> + Send {
    let origin = Origin { file: file.path.clone(), lines_before: 0 };
    let is_data = matches!(file.role, Role::Data | Role::Hooks);
    let failed = |error| -> Contents { Box::new(iter::once(Err(unreadable(&origin, &error)))) };
    let contents = is_data.then(|| contents(&file, &origin).unwrap_or_else(failed));
    let file = Arc::new(file);
    let contents = contents.into_iter().flatten().map(Some).chain((!is_data).then_some(None));
    contents.map(move |content| Piece { file: Arc::clone(&file), content })
}

fn unreadable(origin: &Origin, error: &io::Error) -> Problem {
    Problem { file: origin.file.clone(), ..Problem::new(error) }
}

fn contents(file: &InputFile, origin: &Origin) -> io::Result<Contents> {
    let (mut text, size) = match &file.path {
        Some(path) => {
            let opened = File::open(path)?;
            let size = opened.metadata()?.len() as usize;
            (bytes::open(opened)?, size)
        }
        None => (bytes::open(io::stdin())?, 0),
    };
    let whole = |bytes, syntax| -> Contents {
        Box::new(iter::once(Ok(Content { bytes, syntax, origin: origin.clone(), is_line: false })))
    };
    let syntax = match file.syntax() {
        Some(syntax) => syntax,
        None => {
            let mut opening = Vec::with_capacity(OPENING_BYTES);
            (&mut text).take(OPENING_BYTES as u64).read_to_end(&mut opening)?;
            let Some(syntax) = syntax_by_opening(&opening, file.is_named)? else {
                return Ok(whole(Vec::new(), Syntax::Text));
            };
            text = Box::new(Cursor::new(opening).chain(text));
            syntax
        }
    };
    let mut head = Vec::new();
    if syntax == Syntax::Json && starts_with_records(&mut text, &mut head, file.claims_lines())? {
        return Ok(Box::new(lines(Box::new(Cursor::new(head).chain(text)), origin.clone())));
    }
    if size <= limits::DOCUMENT_BYTES {
        head.reserve(size.saturating_sub(head.len()));
        text.take((limits::DOCUMENT_BYTES + 1).saturating_sub(head.len()) as u64).read_to_end(&mut head)?;
    }
    if size.max(head.len()) > limits::DOCUMENT_BYTES {
        return Err(io::Error::other(limits::DOCUMENT_TOO_LARGE));
    }
    Ok(whole(head, syntax))
}

/// How to read a file whose name does not tell. `None` for one that a folder holds for other reasons.
fn syntax_by_opening(opening: &[u8], is_named: bool) -> io::Result<Option<Syntax>> {
    let mut marks = opening.iter().filter(|byte| !byte.is_ascii_whitespace());
    Ok(match (marks.next(), marks.next()) {
        // Markdown and INI may open with a bracket too.
        (Some(b'{' | b'['), Some(b'"' | b'{' | b'}' | b']' | b'/') | None) | (None, _) => Some(Syntax::Json),
        (Some(b'/'), _) if is_named => Some(Syntax::Json),
        _ if is_named => Some(Syntax::Yaml),
        _ if unread::starts_a_tool_list(opening) => {
            let form = unread::form_of(&String::from_utf8_lossy(opening));
            return Err(io::Error::other(form.unwrap_or("this is JSON inside a string; unquote it first")));
        }
        _ => None,
    })
}

/// Whether the text is JSON Lines, even with a broken line at its start. Keeps what it reads in `head`.
fn starts_with_records(text: &mut Text, head: &mut Vec<u8>, is_claimed: bool) -> io::Result<bool> {
    let mut next_line = || loop {
        let (start, room) = (head.len(), (limits::DOCUMENT_BYTES + 1).saturating_sub(head.len()));
        // The name of the file settles it, but for an indented document; a long line can wait for its own limit.
        let read = text.take(if is_claimed { room.min(4096) } else { room } as u64).read_until(b'\n', head)?;
        if read == 0 || !head[start..].trim_ascii().is_empty() {
            return io::Result::Ok(start..head.len());
        }
    };
    let first = next_line()?;
    if is_claimed {
        return Ok(!matches!(head[first].trim_ascii(), b"{" | b"[" | b""));
    }
    let [first, second, third] = [first, next_line()?, next_line()?].map(|line| head[line].trim_ascii());
    let is_record =
        |line: &[u8]| matches!(line, [b'{' | b'[', ..]) && serde_json::from_slice::<IgnoredAny>(line).is_ok();
    Ok(match (first, second, third) {
        (_, [] | b"{" | b"[", _) | ([b'/', ..], ..) => false,
        _ if is_record(first) => !second.starts_with(b"/"),
        (_, _, [] | [b'{', ..]) => is_record(second),
        _ => false,
    })
}

fn lines(mut text: Text, mut origin: Origin) -> impl Iterator<Item = Result<Content, Problem>> {
    iter::from_fn(move || {
        loop {
            let (mut bytes, here) = (Vec::new(), origin.clone());
            origin.lines_before += 1;
            let failed =
                |error: io::Error| Problem { position: Some((origin.lines_before, 1)), ..unreadable(&here, &error) };
            match (&mut text).take(limits::MESSAGE_BYTES as u64 + 1).read_until(b'\n', &mut bytes) {
                Ok(0) => return None,
                Ok(read) if read > limits::MESSAGE_BYTES && !bytes.ends_with(b"\n") => {
                    // An error here comes again with the next read.
                    drop(text.skip_until(b'\n'));
                    return Some(Err(failed(io::Error::other(limits::RECORD_TOO_LONG))));
                }
                Ok(_) if bytes.trim_ascii().is_empty() => {}
                Ok(_) => {
                    bytes.truncate(bytes.trim_ascii_end().len());
                    return Some(Ok(Content { bytes, syntax: Syntax::Json, origin: here, is_line: true }));
                }
                Err(error) => {
                    text = Box::new(io::empty());
                    return Some(Err(failed(error)));
                }
            }
        }
    })
}
