//! Talks to the person, on standard error and standard input.

use std::{
    fmt::Display,
    io::{self, Write},
};

use super::progress;
use crate::{model::Problem, report::text};

/// Writes a line, and carries on if no one listens. Hostile text must have been through [`crate::text::visible`].
pub fn to_stderr(line: impl Display) {
    progress::clear();
    let _ = writeln!(io::stderr(), "{line}");
}

/// As [`to_stderr`], for what a command has done.
pub fn to_stdout(line: impl Display) {
    progress::clear();
    let _ = writeln!(io::stdout(), "{line}");
}

/// Says what could not be checked or done.
pub fn complain(problem: &Problem) {
    progress::clear();
    let _ = text::write_problem(&mut anstream::stderr(), problem);
}

/// The one of `choices` that the answer spells or begins. `None` for any other answer, and at the end of input.
pub fn choose<'c>(question: &str, choices: &[&'c str]) -> Option<&'c str> {
    progress::clear();
    let _ = write!(io::stderr(), "{question}: ");
    let answer = io::stdin().lines().next()?.ok()?.trim().to_lowercase();
    choices.iter().copied().find(|choice| !answer.is_empty() && choice.starts_with(&answer))
}
