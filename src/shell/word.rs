//! One word of a command line or script.

use std::{borrow::Cow, ops::Range};

/// One word of a command line or script.
#[derive(Clone, Debug)]
pub struct Word<'t> {
    /// As it is written, with its quotes.
    pub raw: &'t str,
    /// As the program gets it, but with variables unexpanded.
    pub text: Cow<'t, str>,
    /// The index of the argument that holds it.
    pub argument: usize,
    /// Its offset in that argument.
    pub start: usize,
    /// What joins it to the word before.
    pub joint: Joint,
}

/// What stands between two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    /// A space: the command goes on.
    Space,
    /// `;`, `&&` or a line end: another command starts.
    Command,
    /// `|`: a command starts that reads the output of the last.
    Pipe,
    /// `$(`, `<(` or a backtick: a command starts whose output is used.
    Substitution,
    /// `>`: the word is a file to write.
    Output,
    /// The word is the text of a here-document.
    Input,
    /// The word is a whole comment.
    Comment,
}

impl Joint {
    /// Whether the word is the first of a command.
    pub fn starts_command(self) -> bool {
        matches!(self, Self::Command | Self::Pipe | Self::Substitution)
    }
}

impl<'t> Word<'t> {
    /// Its bytes in its argument.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.raw.len()
    }

    /// As it is written, without one pair of quotes around all of it.
    pub fn inside_quotes(&self) -> &'t str {
        let inside = |quote| self.raw.strip_prefix(quote)?.strip_suffix(quote);
        inside('"').or_else(|| inside('\'')).unwrap_or(self.raw)
    }

    /// The bytes of [`Self::inside_quotes`] in its argument.
    pub fn span_inside_quotes(&self) -> Range<usize> {
        let quotes = (self.raw.len() - self.inside_quotes().len()) / 2;
        self.start + quotes..self.span().end - quotes
    }

    /// Whether it names one of these programs, in any folder and case, and with any Windows extension.
    pub fn is_program(&self, programs: &[&str]) -> bool {
        let file = self.text.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_windows = |extension: &str| ["exe", "cmd", "bat"].iter().any(|it| it.eq_ignore_ascii_case(extension));
        let name = file.rsplit_once('.').filter(|(_, extension)| is_windows(extension)).map_or(file, |(name, _)| name);
        // `python3.12` is `python`.
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        programs.iter().any(|program| program.eq_ignore_ascii_case(name)) && !self.text.contains("://")
    }

    /// Whether it names a shell.
    pub fn is_shell(&self) -> bool {
        self.is_program(&["sh", "bash", "zsh", "dash", "ash", "ksh", "fish", "cmd", "powershell", "pwsh"])
    }

    /// Whether it names a program that runs code in another language.
    pub fn is_interpreter(&self) -> bool {
        self.is_program(&["python", "py", "node", "deno", "bun", "perl", "ruby", "php"])
    }
}
