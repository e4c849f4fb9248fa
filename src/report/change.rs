//! A change in the words that every format for people uses.

use super::{
    Counts,
    shown::{count, grouped, label, line},
};
use crate::pin::{Change, ChangeKind, Edit, FieldChange};

/// Unchanged characters kept on each side of an edit.
const CONTEXT: usize = 120;

/// `tool add`, `instructions`.
pub(super) fn subject(change: &Change) -> String {
    change.tool().map_or_else(|| change.noun().to_owned(), |name| format!("{} {}", change.noun(), label(name)))
}

/// What the change means, with the findings that it brings in first.
pub(super) fn meanings(change: &Change) -> Vec<String> {
    let counts: Counts = change.findings.iter().map(|finding| finding.rule.severity).collect();
    let findings = (counts.total() > 0).then(|| format!("brings in {} ({counts})", count(counts.total(), "finding")));
    findings.into_iter().chain(change.all_meanings().map(|meaning| line(meaning))).collect()
}

/// The fields worth showing: what is gone can do no harm, and its name says enough.
pub(super) fn fields(change: &Change) -> impl Iterator<Item = &FieldChange> {
    let is_news = |field: &&FieldChange| match change.change {
        ChangeKind::Added => field.pointer != "/name" || label(&change.name) != change.name,
        ChangeKind::Removed => false,
        ChangeKind::Changed => true,
    };
    change.fields.iter().filter(is_news)
}

/// The word diff, safe to show. Only unchanged text is ever shortened.
pub(super) fn words(field: &FieldChange) -> Vec<(Edit, String)> {
    let shown = |(edit, text): (Edit, String)| match edit {
        Edit::Same => (edit, shorten(&text)),
        _ if text.is_empty() => (edit, "\"\"".to_owned()),
        _ if text.bytes().all(|byte| byte == b' ') => (edit, "␣".repeat(text.len())),
        _ => (edit, line(&text)),
    };
    field.words().into_iter().map(shown).collect()
}

/// The word diff in lines: one, unless a long object or array is new or gone as a whole.
pub(super) fn lines(field: &FieldChange) -> Vec<Vec<(Edit, String)>> {
    let (edit, json) = match (&field.before, &field.after) {
        (None, Some(after)) => (Edit::Added, after.as_json()),
        (Some(before), None) => (Edit::Removed, before.as_json()),
        _ => return vec![words(field)],
    };
    if json.len() <= CONTEXT || !json.starts_with(['{', '[']) {
        return vec![words(field)];
    }
    outline(json).iter().map(|text| vec![(edit, line(text))]).collect()
}

/// Compact JSON with a line for each object or array near the top, which in a schema is one for each parameter.
fn outline(json: &str) -> Vec<String> {
    let (mut lines, mut current) = (Vec::new(), String::new());
    let (mut depth, mut is_quoted, mut is_escaped, mut previous) = (0, false, false, ' ');
    for c in json.chars() {
        current.push(c);
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '{' | '[' => depth += 1,
            '}' | ']' => depth -= 1,
            ',' if depth <= 2 && matches!(previous, '}' | ']') => {
                lines.push(std::mem::replace(&mut current, "  ".repeat(depth)));
            }
            ',' | ':' => current.push(' '),
            _ => {}
        }
        previous = c;
    }
    lines.push(current);
    lines
}

fn shorten(text: &str) -> String {
    let starts = || text.char_indices().map(|(at, _)| at);
    match (starts().nth(CONTEXT), starts().nth_back(CONTEXT)) {
        (Some(head), Some(tail)) if head + CONTEXT < tail => {
            let skipped = grouped(text[head..tail].chars().count());
            format!("{}[… {skipped} unchanged characters …]{}", line(&text[..head]), line(&text[tail..]))
        }
        _ => line(text),
    }
}
