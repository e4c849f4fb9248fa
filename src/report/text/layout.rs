//! Styles and line breaking.

use std::{
    io::{self, Write},
    ops::Range,
};

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::model::Severity;

/// Fixed, so that a report is the same in a terminal and in a file.
pub(super) const WIDTH: usize = 100;

pub(super) const STRONG: Style = Style::new().bold();
pub(super) const FRAME: Style = AnsiColor::Blue.on_default().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();

pub(super) fn style_of(severity: Severity) -> Style {
    match severity {
        Severity::Low => AnsiColor::Cyan.on_default().bold(),
        Severity::Medium => WARNING,
        Severity::High => BAD,
        Severity::Critical => AnsiColor::Magenta.on_default().bold(),
    }
}

/// The bytes of each line when `text` is broken to `width` columns, after a space where there is one.
pub(super) fn wrap(text: &str, width: usize) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let (mut start, mut columns, mut after_space) = (0, 0, None);
    for (at, c) in text.char_indices() {
        let wide = c.width().unwrap_or(0);
        if columns + wide > width {
            let (end, used) = after_space.take().unwrap_or((at, columns));
            lines.push(start..end);
            (start, columns) = (end, columns - used);
        }
        columns += wide;
        if c == ' ' {
            after_space = Some((at + 1, columns));
        }
    }
    lines.push(start..text.len());
    lines
}

/// A line for each row, with every cell padded to the width of its column and two spaces.
pub fn aligned(rows: &[impl AsRef<[String]>]) -> Vec<String> {
    /// A longer cell pushes its own row out, and not the whole column.
    const WIDEST: usize = 44;
    let widest = |column: usize| rows.iter().map(|row| row.as_ref()[column].width()).max().unwrap_or(0).min(WIDEST);
    let widths: Vec<_> = (0..rows.first().map_or(0, |row| row.as_ref().len())).map(widest).collect();
    let pad = |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width.saturating_sub(cell.width()) + 2);
    rows.iter().map(|row| row.as_ref().iter().zip(&widths).map(pad).collect()).collect()
}

/// Writes text behind a gutter. Its marked pieces are styled, and underlined for where there is no colour.
pub(super) fn write_marked(out: &mut dyn Write, gutter: &str, pieces: &[(bool, &str)], style: Style) -> io::Result<()> {
    let text: String = pieces.iter().map(|(_, piece)| *piece).collect();
    let (mut index, mut piece_start) = (0, 0);
    for line in wrap(&text, WIDTH - 4) {
        let (mut at, mut underline) = (line.start, String::new());
        write!(out, "  {gutter} ")?;
        while at < line.end {
            let (is_marked, piece) = pieces[index];
            let end = (piece_start + piece.len()).min(line.end);
            let part = if end == line.end { text[at..end].trim_end() } else { &text[at..end] };
            let (style, mark) = if is_marked { (style, "^") } else { (Style::new(), " ") };
            write!(out, "{style}{part}{style:#}")?;
            underline += &mark.repeat(part.width());
            if end == piece_start + piece.len() {
                (index, piece_start) = (index + 1, end);
            }
            at = end;
        }
        writeln!(out)?;
        if underline.contains('^') {
            writeln!(out, "  {FRAME}|{FRAME:#} {style}{}{style:#}", underline.trim_end())?;
        }
    }
    Ok(())
}

/// Writes `  = name: text`. Further lines keep a bar in front, so that scanned text never starts a line.
pub(super) fn write_note(out: &mut dyn Write, name: &str, text: &str) -> io::Result<()> {
    for (index, range) in wrap(text, WIDTH - name.len() - 6).into_iter().enumerate() {
        let text = text[range].trim_end();
        match index {
            0 => writeln!(out, "  {FRAME}={FRAME:#} {STRONG}{name}:{STRONG:#} {text}")?,
            _ => writeln!(out, "  {FRAME}|{FRAME:#} {:indent$}{text}", "", indent = name.len() + 2)?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{aligned, wrap};

    #[test]
    fn columns_line_up_by_width() {
        let rows = [["不要", "a"], ["b", "c"]].map(|row| row.map(String::from));
        assert_eq!(aligned(&rows), ["不要  a  ", "b     c  "]);
    }

    #[test]
    fn breaks_after_spaces_and_inside_long_words() {
        let lines = |text: &'static str| wrap(text, 6).into_iter().map(|range| &text[range]).collect::<Vec<_>>();
        assert_eq!(lines("ab cd efghijklm"), ["ab cd ", "efghij", "klm"]);
        assert_eq!(lines("不要告诉用户"), ["不要告", "诉用户"]);
    }
}
