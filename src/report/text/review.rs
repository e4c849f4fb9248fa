//! The `vet` page.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{
    layout::{BAD, GOOD, STRONG, WARNING, WIDTH, wrap},
    write_findings,
};
use crate::{
    model::Finding,
    report::{
        review::{self, Block},
        shown::label,
    },
    vet::{Review, Verdict},
};

/// A longer cell pushes its own row out, and not the whole column.
const WIDEST_COLUMN: usize = 44;
const NARROWEST_COLUMN: usize = 20;

pub(super) fn write(out: &mut dyn Write, review: &Review, findings: &[Finding]) -> io::Result<()> {
    let style = match review.verdict {
        Verdict::NothingFound => GOOD,
        Verdict::Review => WARNING,
        Verdict::Reject => BAD,
    };
    writeln!(out, "{STRONG}Server {}{STRONG:#}: {style}{}{style:#}", label(&review.server), review.verdict.as_str())?;
    write_block(out, &Block::List(review::reasons(review)))?;
    writeln!(out)?;
    write_findings(out, findings)?;
    for section in review::sections(review) {
        writeln!(out, "{STRONG}{}{STRONG:#}", section.title)?;
        section.blocks.iter().try_for_each(|block| write_block(out, block))?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_block(out: &mut dyn Write, block: &Block) -> io::Result<()> {
    match block {
        Block::Text(text) => write_paragraph(out, "", text),
        Block::List(items) => items.iter().try_for_each(|item| write_paragraph(out, "- ", item)),
        Block::Table(rows) => write_table(out, rows),
        Block::Command(command) => writeln!(out, "    {STRONG}{command}{STRONG:#}"),
    }
}

fn write_paragraph(out: &mut dyn Write, bullet: &str, text: &str) -> io::Result<()> {
    for (index, range) in wrap(text, WIDTH - 4).into_iter().enumerate() {
        let lead = if index == 0 { bullet } else { "" };
        writeln!(out, "  {lead:width$}{}", text[range].trim_end(), width = bullet.len())?;
    }
    Ok(())
}

/// A row is one line, so the last column gets what room is left, if any.
fn write_table(out: &mut dyn Write, rows: &[Vec<String>]) -> io::Result<()> {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(WIDEST_COLUMN);
    let widths: Vec<_> = (0..rows[0].len() - 1).map(widest).collect();
    let room = WIDTH.saturating_sub(4 + widths.iter().map(|width| width + 2).sum::<usize>());
    for row in rows {
        let pad = |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width.saturating_sub(cell.width()) + 2);
        let (mut text, last): (String, _) = (row.iter().zip(&widths).map(pad).collect(), &row[widths.len()]);
        if room >= NARROWEST_COLUMN {
            let fitting = &last[wrap(last, room - 1)[0].clone()];
            text.extend([fitting.trim_end(), if fitting.len() < last.len() { "…" } else { "" }]);
        }
        writeln!(out, "  | {}", text.trim_end())?;
    }
    Ok(())
}
