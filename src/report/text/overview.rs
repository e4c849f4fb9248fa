//! What a bulk run prints in place of thousands of diagnostics.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::layout::{STRONG, style_of, write_note};
use crate::report::{
    Report,
    shown::{count, cut, grouped, label, quote},
};

const SERVERS: usize = 15;
const SENTENCES: usize = 5;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    write_rules(report, out)?;
    write_servers(report, out)?;
    write_sentences(report, out)?;
    writeln!(out, "To see the details, add --server NAME, --rule ID or --details.")?;
    writeln!(out, "To browse them, add --format html -o report.html.\n")
}

fn write_rules(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let rules = report.by_rule();
    if rules.is_empty() {
        return Ok(());
    }
    writeln!(out, "{STRONG}Findings by rule{STRONG:#}\n  severity  findings  servers  rule")?;
    for group in rules {
        let (rule, findings, servers) = (&group.first.rule, grouped(group.findings), grouped(group.servers));
        let style = style_of(rule.severity);
        writeln!(out, "  {style}{:8}{style:#}  {findings:>8}  {servers:>7}  {}", rule.severity, label(&rule.id))?;
    }
    writeln!(out)
}

fn write_servers(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let servers = report.worst_servers();
    let rows: Vec<_> = servers.iter().take(SERVERS).map(|server| (cut(&server.name, 70), server)).collect();
    let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0);
    writeln!(out, "{STRONG}Worst servers{STRONG:#} ({} of {})", rows.len(), grouped(servers.len()))?;
    for (rank, (name, server)) in (1..).zip(rows) {
        let (counts, style) = (server.counts_in_words(), server.counts().worst().map(style_of).unwrap_or_default());
        writeln!(out, "  {rank:2}. {name}{:pad$}  {style}{counts}{style:#}", "", pad = width - name.width())?;
    }
    writeln!(out)
}

fn write_sentences(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let sentences = report.shared_sentences();
    if sentences.is_empty() {
        return Ok(());
    }
    let shown = sentences.len().min(SENTENCES);
    writeln!(out, "{STRONG}The same sentence on several servers{STRONG:#} ({shown} of {})", grouped(sentences.len()))?;
    for group in &sentences[..shown] {
        let (finding, style) = (group.first, style_of(group.first.rule.severity));
        let (rule, servers) = (label(&finding.rule.id), count(group.servers, "server"));
        let severity = finding.rule.severity;
        writeln!(out, "  {style}{severity}[{rule}]{style:#} on {servers}, such as {}", label(&finding.server))?;
        write_note(out, "text", &quote(finding).concat())?;
    }
    writeln!(out)
}
