//! One finding, with its words underlined.

use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::layout::{FRAME, STRONG, WIDTH, style_of, wrap, write_note};
use crate::{
    model::Finding,
    report::shown::{Repeated, label, line, place, prose, quote},
};

/// Writes diagnostics, worst first. A sentence that a server repeats is shown once, with a count.
pub fn write_findings(out: &mut dyn Write, findings: &[Finding]) -> io::Result<()> {
    Repeated::group(findings).iter().try_for_each(|group| write_group(out, group))
}

fn write_group(out: &mut dyn Write, group: &Repeated) -> io::Result<()> {
    let Finding { server, tool, rule, message, pointer, location, hidden, .. } = group.first;
    let style = style_of(rule.severity);
    writeln!(out, "{style}{}[{}]{style:#}: {STRONG}{}{STRONG:#}", rule.severity, label(&rule.id), line(message))?;
    if let Some(place) = place(location) {
        writeln!(out, " {FRAME}-->{FRAME:#} {place}")?;
    }
    write!(out, " {FRAME}:::{FRAME:#} server {STRONG}{}{STRONG:#}, ", label(server))?;
    if let Some(tool) = tool {
        write!(out, "tool {STRONG}{}{STRONG:#}, ", label(tool))?;
    }
    writeln!(out, "at {}", if pointer.is_empty() { "the top".to_owned() } else { label(pointer) })?;
    if !group.first.snippet.is_empty() {
        write_quote(out, quote(group.first), style)?;
    }
    if let Some(hidden) = hidden {
        write_note(out, "decoded", &format!("\"{}\" ({})", line(&hidden.text), hidden.encoding))?;
    }
    if let Some(elsewhere) = group.elsewhere() {
        write_note(out, "also in", &elsewhere)?;
    }
    write_note(out, "why", &prose(&rule.why))?;
    write_note(out, "fix", &prose(&rule.fix))?;
    writeln!(out)
}

fn write_quote(out: &mut dyn Write, parts: [String; 3], style: Style) -> io::Result<()> {
    let (sentence, words) = (parts.concat(), parts[0].len()..parts[0].len() + parts[1].len());
    writeln!(out, "  {FRAME}|{FRAME:#}")?;
    for range in wrap(&sentence, WIDTH - 4) {
        let [from, to] = [words.start, words.end].map(|at| at.clamp(range.start, range.end));
        let (before, marked, after) = (&sentence[range.start..from], &sentence[from..to], &sentence[to..range.end]);
        writeln!(out, "  {FRAME}|{FRAME:#} {before}{style}{marked}{style:#}{}", after.trim_end())?;
        if !marked.is_empty() {
            let carets = "^".repeat(marked.trim_end().width().max(1));
            writeln!(out, "  {FRAME}|{FRAME:#} {:indent$}{style}{carets}{style:#}", "", indent = before.width())?;
        }
    }
    Ok(())
}
