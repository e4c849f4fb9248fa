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
const WIDEST_COLUMN: usize = 36;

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

/// A row is one line, so the last column gets what room is left.
fn write_table(out: &mut dyn Write, rows: &[Vec<String>]) -> io::Result<()> {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(WIDEST_COLUMN);
    let widths: Vec<_> = (0..rows[0].len() - 1).map(widest).collect();
    for row in rows {
        let padded =
            |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width.saturating_sub(cell.width()) + 2);
        let (start, last): (String, _) = (row.iter().zip(&widths).map(padded).collect(), &row[widths.len()]);
        let fitting = &last[wrap(last, (WIDTH + 16).saturating_sub(start.width()).max(24))[0].clone()];
        writeln!(out, "  | {start}{}{}", fitting.trim_end(), if fitting.len() < last.len() { "…" } else { "" })?;
    }
    Ok(())
}
