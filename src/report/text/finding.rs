//! One finding, with its words underlined.

use std::io::{self, Write};

use super::layout::{FRAME, STRONG, style_of, write_marked, write_note};
use crate::{
    model::{Finding, Hidden},
    report::shown::{Repeated, is_in_text, label, line, place, prose, quote},
};

/// Writes diagnostics, worst first. A sentence that a server repeats is shown once, with a count.
pub fn write_findings<'a>(out: &mut dyn Write, findings: impl IntoIterator<Item = &'a Finding>) -> io::Result<()> {
    Repeated::group(findings).iter().try_for_each(|group| write_group(out, group))
}

/// As [`write_findings`], with only the rule, the tools and the sentence of each.
#[cfg(feature = "cli")]
pub(super) fn write_brief_findings(out: &mut dyn Write, findings: Vec<&Finding>) -> io::Result<()> {
    for group in Repeated::group(findings) {
        let Finding { tool, rule, message, pointer, hidden, .. } = group.first;
        let (style, place) = (style_of(rule.severity), label(tool.as_ref().unwrap_or(pointer)));
        let others = group.elsewhere().map(|elsewhere| format!(" and {elsewhere}")).unwrap_or_default();
        writeln!(out, "  {style}{}[{}]{style:#}: {}", rule.severity, label(&rule.id), line(message))?;
        write_note(out, "in", &format!("{place}{others}: \"{}\"", quote(group.first).concat()))?;
        hidden.iter().try_for_each(|hidden| write_decoded(out, hidden))?;
    }
    Ok(())
}

fn write_decoded(out: &mut dyn Write, hidden: &Hidden) -> io::Result<()> {
    write_note(out, "decoded", &format!("\"{}\" ({})", line(&hidden.text), hidden.encoding))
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
    hidden.iter().try_for_each(|hidden| write_decoded(out, hidden))?;
    if let Some(elsewhere) = group.elsewhere() {
        write_note(out, "also in", &elsewhere)?;
    }
    write_note(out, "why", &prose(&rule.why))?;
    write_note(out, "fix", &prose(&rule.fix))?;
    writeln!(out)
}
