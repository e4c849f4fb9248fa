//! Wording that the formats for people share. Whatever comes out of here is free of controls and invisible characters.

use std::{borrow::Cow, collections::hash_map::Entry};

use rustc_hash::FxHashMap;

pub(super) use crate::model::wording::{count, grouped};
use crate::{
    model::{Finding, ItemKind, Location, Problem},
    text::{is_invisible, visible},
};

/// Characters of a name or pointer that are shown.
const LABEL_CHARS: usize = 160;
/// Invisible characters in a row that are spelled out one by one.
const SPELLED_RUN: usize = 4;
/// How the mark of a longer run ends.
const RUN_MARK: &str = " invisible characters>";

/// Hostile text on one line, with a long run of invisible characters counted in place of spelled out.
pub(super) fn line(text: &str) -> String {
    let text = without_false_marks(text);
    let mut shown = String::with_capacity(text.len());
    let mut rest = &*text;
    while let Some(start) = rest.find(is_invisible) {
        let end = rest[start..].find(|c| !is_invisible(c)).map_or(rest.len(), |length| start + length);
        match rest[start..end].chars().count() {
            length if length > SPELLED_RUN => {
                shown += &visible(&rest[..start]);
                shown += &invisible_run(length);
            }
            _ => shown += &visible(&rest[..end]),
        }
        rest = &rest[end..];
    }
    shown + &visible(rest)
}

fn invisible_run(length: usize) -> String {
    format!("<{}{RUN_MARK}", grouped(length))
}

/// Spells out the `<` of text that only looks like the mark of an invisible character, such as a typed `<U+202E>`.
fn without_false_marks(text: &str) -> Cow<'_, str> {
    if !text.contains('<') {
        return text.into();
    }
    let is_mark = |rest: &str| {
        rest.starts_with("U+")
            || rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',').starts_with(RUN_MARK)
    };
    let mut parts = text.split('<');
    let first = parts.next();
    let rest = parts.flat_map(|part| [if is_mark(part) { "<U+003C>" } else { "<" }, part]);
    first.into_iter().chain(rest).collect()
}

/// The start of hostile text, with `…` if there is more.
pub(super) fn cut(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => line(&text[..end]) + "…",
        None => line(text),
    }
}

/// A hostile name or pointer.
pub(super) fn label(text: &str) -> String {
    cut(text, LABEL_CHARS)
}

/// A rule's explanation, which may be written over several lines, as one.
pub(super) fn prose(text: &str) -> String {
    line(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The sentence of a finding: what comes before the offending words, the words, and what follows.
pub(super) fn quote(finding: &Finding) -> [String; 3] {
    let (snippet, words) = (&finding.snippet, &finding.highlight);
    let mut parts = [&snippet[..words.start], &snippet[words.clone()], &snippet[words.end..]].map(line);
    if finding.unquoted > 0 {
        let quoted = &snippet[words.clone()];
        if finding.hidden.is_some() && quoted.chars().all(is_invisible) {
            parts[1] = invisible_run(quoted.chars().count() + finding.unquoted);
        } else {
            parts[2] = format!("[… {}]", count(finding.unquoted, "more character"));
        }
    }
    parts
}

/// `file:line:column`, if there is a file.
pub(super) fn place(location: &Location) -> Option<String> {
    let file = location.file.as_ref()?;
    Some(format!("{}:{}:{}", line(&file.to_string_lossy()), location.line, location.column))
}

/// Whether a finding is in a skill or another text, which is named without the word "server".
pub(super) fn is_in_text(finding: &Finding) -> bool {
    let kinds = [ItemKind::InstructionFile, ItemKind::Script, ItemKind::Hook, ItemKind::Result];
    let mut steps = finding.pointer.split('/').skip(1);
    // A tool may have a key of the same name, but its own name does not follow that.
    steps.next().is_some_and(|first| kinds.iter().any(|kind| kind.key() == first))
        && finding.tool.as_ref().is_none_or(|name| steps.next() == Some(&name.replace('~', "~0").replace('/', "~1")))
}

/// What could not be checked. A cause may quote a server at any length.
pub(super) fn problem(problem: &Problem) -> String {
    cut(&problem.to_string(), 2000)
}

/// Findings of one server that say the same about the same sentence.
pub(super) struct Repeated<'a> {
    pub(super) first: &'a Finding,
    pub(super) others: Vec<&'a Finding>,
}

impl<'a> Repeated<'a> {
    /// Groups findings, worst first and otherwise in input order.
    pub(super) fn group(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Self> {
        let mut groups: Vec<Repeated> = Vec::new();
        let mut places = FxHashMap::<_, usize>::default();
        for finding in findings {
            let hidden = finding.hidden.as_ref().map(|hidden| &hidden.text);
            match places.entry((&finding.server, &finding.rule.id, &finding.message, &finding.snippet, hidden)) {
                Entry::Occupied(place) => groups[*place.get()].others.push(finding),
                Entry::Vacant(place) => {
                    place.insert(groups.len());
                    groups.push(Repeated { first: finding, others: Vec::new() });
                }
            }
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.first.rule.severity));
        groups
    }

    /// The tool of each further finding, or its field if the tool is the same.
    pub(super) fn other_places(&self) -> impl Iterator<Item = String> {
        self.others.iter().map(|other| match &other.tool {
            Some(tool) if other.tool != self.first.tool => label(tool),
            _ => label(&other.pointer),
        })
    }

    /// `12 more places: a, b, c, …`, if there are any.
    pub(super) fn elsewhere(&self) -> Option<String> {
        const NAMED: usize = 5;
        let names = self.other_places().take(NAMED).collect::<Vec<_>>().join(", ");
        let more = if self.others.len() > NAMED { ", …" } else { "" };
        (!self.others.is_empty()).then(|| format!("{}: {names}{more}", count(self.others.len(), "more place")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_invisible_runs_are_spelled_and_long_ones_counted() {
        assert_eq!(line("a\u{200b}b\n"), "a<U+200B>b\\n");
        assert_eq!(line(&format!("a\r{}b", "\u{e0041}".repeat(1200))), "a\\r<1,200 invisible characters>b");
    }

    #[test]
    fn a_typed_mark_differs_from_the_character() {
        assert_eq!(line("\u{202e} <U+202E> <b>"), "<U+202E> <U+003C>U+202E> <b>");
        assert_eq!(line("<1,200 invisible characters>"), "<U+003C>1,200 invisible characters>");
    }
}
