//! The `vet` page.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{
    layout::{BAD, GOOD, STRONG, WARNING, WIDTH, aligned, wrap},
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

const NARROWEST_COLUMN: usize = 20;

pub(super) fn write(out: &mut dyn Write, review: &Review, findings: &[Finding]) -> io::Result<()> {
    let style = match review.verdict {
        Verdict::NothingFound => GOOD,
        Verdict::Review => WARNING,
        Verdict::Reject => BAD,
    };
    let noun = if review.files.is_empty() { "Server " } else { "" };
    writeln!(out, "{STRONG}{noun}{}{STRONG:#}: {style}{}{style:#}", label(&review.server), review.verdict.as_str())?;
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

/// The last column gets what room is left. Where that is too little, its cell stands under the row.
fn write_table(out: &mut dyn Write, rows: &[Vec<String>]) -> io::Result<()> {
    let last = rows[0].len() - 1;
    let starts = aligned(&rows.iter().map(|row| &row[..last]).collect::<Vec<_>>());
    let room = WIDTH.saturating_sub(4 + starts[0].width());
    for (index, (start, row)) in starts.iter().zip(rows).enumerate() {
        if room >= NARROWEST_COLUMN {
            writeln!(out, "  | {}", (start.clone() + &fitted(&row[last], room)).trim_end())?;
            continue;
        }
        writeln!(out, "  | {}", start.trim_end())?;
        if index > 0 && !row[last].is_empty() {
            writeln!(out, "  |   {}", fitted(&format!("{}: {}", rows[0][last], row[last]), WIDTH - 6))?;
        }
    }
    Ok(())
}

fn fitted(text: &str, columns: usize) -> String {
    let fitting = &text[wrap(text, columns - 1)[0].clone()];
    fitting.trim_end().to_owned() + if fitting.len() < text.len() { "…" } else { "" }
}
