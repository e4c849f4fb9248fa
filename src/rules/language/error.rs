//! The text of a pack, and the faults that point into it.

use std::{fmt, path::PathBuf};

use serde_saphyr::Location;

use crate::text::visible;

/// The text of one pack.
#[derive(Clone, Debug)]
pub struct PackText {
    /// Names the pack in errors.
    pub path: PathBuf,
    /// Its YAML.
    pub text: String,
}

/// Where in a pack something is wrong, and what.
pub(super) type Fault = (Location, String);

/// A fault in a pack. It displays like a compiler's error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackError {
    /// The pack.
    pub path: PathBuf,
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
    /// The cause.
    pub message: String,
    source_line: String,
}

impl PackError {
    pub(super) fn new(pack: &PackText, at: Option<Location>, message: impl fmt::Display) -> Self {
        let (line, column) = at.map_or((1, 1), |at| (at.line().max(1) as usize, at.column().max(1) as usize));
        let source_line = pack.text.lines().nth(line - 1).unwrap_or_default().chars().take(column + 160).collect();
        Self { path: pack.path.clone(), line, column, message: message.to_string(), source_line }
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { path, line, column, message, source_line } = self;
        let (margin, indent) = (" ".repeat(line.to_string().len()), " ".repeat(column - 1));
        writeln!(f, "{}", visible(message))?;
        writeln!(f, "{margin}--> {}:{line}:{column}", visible(&path.to_string_lossy()))?;
        write!(f, "{margin} |\n{line} | {}\n{margin} | {indent}^", visible(source_line))
    }
}

impl std::error::Error for PackError {}

/// Says that `name` is no known name of this kind, and suggests a near one. `mark` is what such a name starts with.
pub(super) fn unknown<'a>(kind: &str, mark: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let nearest = known.filter(|known| !known.is_empty()).map(|known| (strsim::osa_distance(name, known), known)).min();
    match nearest {
        Some((..=2, near)) => format!("unknown {kind} `{mark}{name}`; did you mean `{mark}{near}`?"),
        _ => format!("unknown {kind} `{mark}{name}`"),
    }
}
