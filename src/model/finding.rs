use std::{ops::Range, path::Path, sync::Arc};

use super::Rule;

/// A stretch of a file. Lines and columns count characters from 1, and the end is exclusive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file as the user named it. `None` for standard input and live servers.
    pub file: Option<Arc<Path>>,
    /// First line.
    pub line: usize,
    /// First column.
    pub column: usize,
    /// Last line.
    pub end_line: usize,
    /// The column after the last.
    pub end_column: usize,
}

/// One place where a rule fired. Every string but the fingerprint may hold hostile text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The server's name.
    pub server: String,
    /// The name of the tool, prompt or resource; `None` for the server's own text.
    pub tool: Option<String>,
    /// The rule that fired.
    pub rule: Arc<Rule>,
    /// The rule's summary, with any detail of this case.
    pub message: String,
    /// A JSON pointer from the tool. For anything else it starts at the server: `/instructions`, `/prompts/NAME/…`.
    pub pointer: String,
    /// Where the offending words are.
    pub location: Location,
    /// The offending words in their sentence, cut to a few hundred characters.
    pub snippet: String,
    /// The bytes of `snippet` that hold the offending words.
    pub highlight: Range<usize>,
    /// How many more characters the offending words have than `snippet` holds.
    pub unquoted: usize,
    /// What the words say, if they are encoded or invisible.
    pub hidden: Option<Hidden>,
    /// Hex digest of the rule, server, tool, pointer and sentence: it survives reformatting, and no two
    /// findings on one server share it.
    pub fingerprint: String,
    /// Hex digest of the whole field that the finding is in: it changes with any edit of that text. Of a launch
    /// entry it covers only `snippet`, so one secret in place of another does not change it.
    pub content: String,
}

/// Text that a reader does not see and a model does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hidden {
    /// How it was hidden, such as `base64` or `tag characters`.
    pub encoding: &'static str,
    /// The decoded text. Of a long one, parts give way to a mark that counts them, but never the offending words.
    pub text: String,
}
