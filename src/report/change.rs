//! A change in the words that every format for people uses.

use super::{
    Counts, schema,
    shown::{count, grouped, label, line},
};
use crate::pin::{Change, ChangeKind, Definition, Edit, FieldChange};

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

/// A field as the formats for people show it. Its text is safe to show.
pub(super) struct ShownField {
    pub(super) pointer: String,
    /// One line of word diff, or several for an object that is new or gone as a whole.
    pub(super) lines: Vec<Vec<(Edit, String)>>,
}

/// The fields worth showing, laid out. The hints that are new share one line.
pub(super) fn shown_fields(change: &Change) -> Vec<ShownField> {
    let new_hint = |field: &FieldChange| {
        let (name, value) = (field.pointer.strip_prefix("/annotations/")?, field.after.as_ref()?.as_json());
        (field.before.is_none() && ["true", "false"].contains(&value)).then(|| format!("{}: {value}", line(name)))
    };
    let hints = fields(change).filter_map(new_hint).collect::<Vec<_>>().join(", ");
    let hints = (!hints.is_empty())
        .then(|| ShownField { pointer: "/annotations".to_owned(), lines: vec![vec![(Edit::Added, hints)]] });
    let others = fields(change).filter(|field| new_hint(field).is_none() && !is_told_by_meaning(field));
    others.map(|field| ShownField { pointer: line(&field.pointer), lines: lines(field) }).chain(hints).collect()
}

/// Whether the field is a list of required parameters, and its meanings name each that differs.
fn is_told_by_meaning(field: &FieldChange) -> bool {
    let is_names = |side: &Definition| serde_json::from_str::<Vec<String>>(side.as_json()).is_ok();
    field.pointer == "/inputSchema/required"
        && field.before.iter().chain(&field.after).all(is_names)
        && field.meanings().iter().all(|meaning| meaning.ends_with(" required"))
}

fn lines(field: &FieldChange) -> Vec<Vec<(Edit, String)>> {
    let (edit, value) = match (&field.before, &field.after) {
        (None, Some(after)) => (Edit::Added, after),
        (Some(before), None) => (Edit::Removed, before),
        _ => return vec![words(field)],
    };
    match schema::outline(&field.pointer, value) {
        Some(lines) => lines.iter().map(|text| vec![(edit, line(text))]).collect(),
        None => vec![words(field)],
    }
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
