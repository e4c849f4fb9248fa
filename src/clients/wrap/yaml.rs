//! Edits one member of an entry in a YAML file, by replacing only the bytes that spell it.
//!
//! New values are written as JSON, which is YAML too.

use std::ops::Range;

use serde_saphyr::granit_parser::{Event, Parser};

use super::steps::{Step, Turn};

/// A value, and where it stands.
#[derive(Default)]
struct Spelled {
    span: Range<usize>,
    /// That of a scalar.
    text: String,
    /// The elements of a list, or the keys and values of a mapping by turns.
    children: Vec<Spelled>,
    /// It stands in brackets or braces.
    is_flow: bool,
}

/// The file after one step on `key` of the entry at `path`.
pub(super) fn edited(text: &str, path: &[Turn], key: &str, step: Step) -> Option<String> {
    let root = parse(text)?;
    let entry = path.iter().try_fold(&root, |node, turn| match turn {
        Turn::Key(key) => node.children.get(node.position(key)? + 1),
        Turn::Index(index) => node.children.get(*index),
    })?;
    let position = entry.position(key);
    let old = position.and_then(|at| entry.children.get(at + 1));
    let (span, with) = match (step, old) {
        (Step::Set(value), Some(old)) if !old.span.is_empty() && (old.is_flow || old.children.is_empty()) => {
            (old.span.clone(), spelled(value))
        }
        (Step::Set(_), Some(_)) => return edited(&edited(text, path, key, Step::Remove)?, path, key, step),
        (Step::Set(value), None) => {
            let end = entry.children.last()?.span.end;
            let end = if entry.is_flow { end } else { line_end(text, end) };
            let before = if entry.is_flow { ", ".to_owned() } else { new_line(text, entry.children[0].span.start) };
            (end..end, format!("{before}{key}: {}", spelled(value)))
        }
        (Step::Prepend(elements), Some(list)) => {
            let start = list.children.first()?.span.start;
            let after = if list.is_flow { ", ".to_owned() } else { new_line(text, text[..start].rfind('-')?) + "- " };
            (start..start, elements.iter().map(|element| spelled(element) + &after).collect())
        }
        (Step::DropFirst(count), Some(list)) => {
            (list.children.first()?.span.start..list.children.get(count)?.span.start, String::new())
        }
        (Step::Remove, Some(_)) => removal(text, entry, position?),
        (_, None) => return None,
    };
    Some([&text[..span.start], &with, &text[span.end..]].concat())
}

fn spelled(value: &serde_json::Value) -> String {
    let listed = |parts: Vec<String>| parts.join(", ");
    match value {
        serde_json::Value::Array(elements) => format!("[{}]", listed(elements.iter().map(spelled).collect())),
        serde_json::Value::Object(members) => {
            let members = members.iter().map(|(key, value)| format!("{}: {}", serde_json::json!(key), spelled(value)));
            format!("{{{}}}", listed(members.collect()))
        }
        scalar => scalar.to_string(),
    }
}

/// What to replace, and with what, to take out the member whose key is child `at`. Its comments stay.
fn removal(text: &str, entry: &Spelled, at: usize) -> (Range<usize>, String) {
    let (key, value) = (&entry.children[at], &entry.children[at + 1]);
    let member =
        key.span.start..value.span.end.max(text[key.span.end..].find(':').map_or(0, |at| key.span.end + at + 1));
    if entry.is_flow {
        let to_next = entry.children.get(at + 2).map(|next| member.start..next.span.start);
        let from_last = at.checked_sub(1).map(|last| entry.children[last].span.end..member.end);
        return (to_next.or(from_last).unwrap_or(member), String::new());
    }
    let end = line_end(text, member.end);
    let scalars: Vec<_> = std::iter::once(key.span.clone()).chain(value.scalars()).chain(Some(end..end)).collect();
    let gaps = scalars.windows(2).filter_map(|pair| text.get(pair[0].end..pair[1].start)).flat_map(str::lines);
    let comments: Vec<_> = gaps.filter_map(|line| Some(&line[line.find('#')?..])).collect();
    let before = text[..member.start].trim_end_matches(' ');
    match before.strip_suffix("\r\n").or(before.strip_suffix('\n')) {
        Some(earlier) if comments.is_empty() => (earlier.len()..end, String::new()),
        _ => (member.start..end, comments.join(&new_line(text, member.start))),
    }
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length)
}

/// The file's line end, and the spaces that lead to the column of the byte `at`.
fn new_line(text: &str, at: usize) -> String {
    let column = text[..at].chars().rev().take_while(|&c| c != '\n').count();
    format!("{}{}", if text.contains("\r\n") { "\r\n" } else { "\n" }, " ".repeat(column))
}

impl Spelled {
    /// Which child is this key.
    fn position(&self, key: &str) -> Option<usize> {
        (0..self.children.len()).step_by(2).rfind(|&at| self.children[at].text == key)
    }

    fn scalars(&self) -> Vec<Range<usize>> {
        match self.children.is_empty() {
            true => vec![self.span.clone()],
            false => self.children.iter().flat_map(Self::scalars).collect(),
        }
    }
}

fn parse(text: &str) -> Option<Spelled> {
    let mut open = vec![Spelled::default()];
    for event in Parser::new_from_str(text) {
        let (event, span) = event.ok()?;
        let span = span.byte_range()?;
        let whole = match event {
            Event::Scalar { value, .. } => Spelled { span, text: value.into_owned(), ..Spelled::default() },
            Event::Alias { .. } => Spelled { span, ..Spelled::default() },
            Event::SequenceStart { .. } | Event::MappingStart { .. } => {
                let is_flow = text[span.start..].starts_with(['[', '{']);
                open.push(Spelled { span, is_flow, ..Spelled::default() });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let mut closed = open.pop()?;
                closed.span.end = if closed.is_flow { span.start + 1 } else { closed.children.last()?.span.end };
                closed
            }
            _ => continue,
        };
        open.last_mut()?.children.push(whole);
    }
    open.pop()?.children.into_iter().next()
}
