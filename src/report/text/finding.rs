//! One finding, with its words underlined.

use std::io::{self, Write};

use super::layout::{FRAME, STRONG, style_of, write_marked, write_note};
use crate::{
    model::Finding,
    report::shown::{Repeated, is_in_text, label, line, place, prose, quote},
};

/// Writes diagnostics, worst first. A sentence that a server repeats is shown once, with a count.
pub fn write_findings<'a>(out: &mut dyn Write, findings: impl IntoIterator<Item = &'a Finding>) -> io::Result<()> {
    Repeated::group(findings).iter().try_for_each(|group| write_group(out, group))
}

fn write_group(out: &mut dyn Write, group: &Repeated) -> io::Result<()> {
    let Finding { server, tool, rule, message, pointer, location, hidden, .. } = group.first;
    let style = style_of(rule.severity);
    writeln!(out, "{style}{}[{}]{style:#}: {STRONG}{}{STRONG:#}", rule.severity, label(&rule.id), line(message))?;
    if let Some(place) = place(location) {
        writeln!(out, " {FRAME}-->{FRAME:#} {place}")?;
    }
    let noun = if is_in_text(group.first) { "" } else { "server " };
    write!(out, " {FRAME}:::{FRAME:#} {noun}{STRONG}{}{STRONG:#}, ", label(server))?;
    if let Some(tool) = tool.as_ref().filter(|_| !is_in_text(group.first)) {
        write!(out, "tool {STRONG}{}{STRONG:#}, ", label(tool))?;
    }
    writeln!(out, "at {}", if pointer.is_empty() { "the top".to_owned() } else { label(pointer) })?;
    if !group.first.snippet.is_empty() {
        let ([before, words, after], bar) = (quote(group.first), format!("{FRAME}|{FRAME:#}"));
        writeln!(out, "  {bar}")?;
        write_marked(out, &bar, &[(false, &before), (true, &words), (false, &after)], style)?;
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
