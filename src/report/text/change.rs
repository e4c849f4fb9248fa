//! A change: each field's old and new text, with the words that differ underlined.
//!
//! The two sides get lines of their own, since scanned text could imitate inline marks such as `[-gone-]`.

use std::io::{self, Write};

use super::{
    layout::{BAD, FRAME, GOOD, STRONG, WARNING, write_marked, write_note},
    write_findings,
};
use crate::{
    input::ItemKind,
    pin::{Change, ChangeKind, Edit},
    report::{
        ServerReport,
        change::{self, ShownField},
        folding::{self, Entry},
        shown::{count, label, line, place},
        synopsis::Synopsis,
    },
};

/// Writes the changes of one server: a summary, and then each with the findings that it brings in, riskiest first.
pub(super) fn write_changes(out: &mut dyn Write, changes: &[Change]) -> io::Result<()> {
    if let Some(synopsis) = Synopsis::of(changes) {
        write_synopsis(out, &format!("{}: ", owner(&changes[0])), &synopsis)?;
    }
    for entry in folding::entries(changes) {
        write_entry(out, &entry)?;
        write_findings(out, &entry.change.findings)?;
    }
    Ok(())
}

pub(super) fn write_synopsis(out: &mut dyn Write, lead: &str, synopsis: &Synopsis) -> io::Result<()> {
    writeln!(out, "{STRONG}{lead}{}{STRONG:#}", synopsis.headline)?;
    synopsis.facts.iter().try_for_each(|(name, text)| write_note(out, name, text))?;
    writeln!(out)
}

fn owner(change: &Change) -> String {
    format!("{}{}", if change.kind.is_file() { "" } else { "server " }, label(&change.server))
}

/// A server that the lockfile does not know has no diff to read: it needs a review.
pub(super) fn write_unreviewed(out: &mut dyn Write, server: &ServerReport) -> io::Result<()> {
    let noun = if server.texts.are_any() { "" } else { "server " };
    writeln!(out, "{BAD}unreviewed{BAD:#}: {STRONG}{noun}{} is not in the lockfile{STRONG:#}", label(&server.name))?;
    let (launches, definitions): (Vec<_>, Vec<_>) =
        server.changes.iter().partition(|it| it.kind == ItemKind::Launch && !it.fields.is_empty());
    for launch in launches.iter().flat_map(|change| &change.fields).filter_map(|field| field.after.as_ref()) {
        write_note(out, "launch", &line(&launch.text()))?;
    }
    let subjects: Vec<_> = definitions.into_iter().map(change::subject).collect();
    if !subjects.is_empty() {
        write_note(out, &count(subjects.len(), "definition"), &subjects.join(", "))?;
    }
    for imitation in server.changes.iter().flat_map(|change| &change.imitations) {
        write_note(out, "beware", &line(imitation))?;
    }
    write_note(out, "fix", "Read it with `toolvet vet`, then pin it with `toolvet approve`.")?;
    writeln!(out)?;
    write_findings(out, server.all_findings())
}

pub(super) fn write_entry(out: &mut dyn Write, entry: &Entry) -> io::Result<()> {
    let change = &*entry.change;
    let style = match change.change {
        ChangeKind::Added => GOOD,
        ChangeKind::Removed => BAD,
        ChangeKind::Changed => WARNING,
    };
    let (verb, subject, owner) = (change.change.as_str(), entry.subject(), owner(change));
    writeln!(out, "{style}{verb}{style:#}: {STRONG}{subject} of {owner}{STRONG:#}")?;
    if let Some(place) = change.location.as_ref().and_then(place) {
        writeln!(out, " {FRAME}-->{FRAME:#} {place}")?;
    }
    entry.names().iter().try_for_each(|names| write_note(out, "which", names))?;
    let meanings = change::meanings(change);
    if !meanings.is_empty() {
        write_note(out, "meaning", &meanings.join("; "))?;
    }
    change::shown_fields(change).iter().try_for_each(|field| write_field(out, field))?;
    writeln!(out)
}

fn write_field(out: &mut dyn Write, field: &ShownField) -> io::Result<()> {
    // What is new or gone as a whole has no other side to line up with.
    if let [only] = &field.lines[..]
        && let [(edit, text)] = &only[..]
    {
        return write_sides(out, &[(*edit, format!("{}: {text}", field.pointer))]);
    }
    writeln!(out, " {FRAME}:::{FRAME:#} {}", field.pointer)?;
    field.lines.iter().try_for_each(|words| write_sides(out, words))
}

fn write_sides(out: &mut dyn Write, words: &[(Edit, String)]) -> io::Result<()> {
    let has_context = words.iter().any(|(edit, _)| *edit == Edit::Same);
    for (side, sign, style) in [(Edit::Removed, '-', BAD), (Edit::Added, '+', GOOD)] {
        let pieces = words.iter().filter(|(edit, _)| [side, Edit::Same].contains(edit));
        let pieces: Vec<_> = pieces.map(|(edit, text)| (has_context && *edit == side, text.as_str())).collect();
        if !pieces.is_empty() {
            write_marked(out, &format!("{style}{sign}{style:#}"), &pieces, style)?;
        }
    }
    Ok(())
}
