//! The signals and word classes that the scanner's code provides, and no pack defines.

use super::capability::Capability;

/// A signal that the scanner works out, for a clause's `if` and `if_not`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinSignal {
    Tool,
    ReadOnlyHint,
    WritingHint,
}

impl BuiltinSignal {
    pub const ALL: [Self; 3] = [Self::Tool, Self::ReadOnlyHint, Self::WritingHint];
    const NAMED: [(&str, &str); 3] = [
        ("tool", "it is a tool, and not a prompt, a resource or a server's instructions"),
        ("read_only_hint", "the tool's readOnlyHint is true"),
        ("writing_hint", "the tool's readOnlyHint is false"),
    ];

    /// The name and the meaning of each signal that the scanner works out, by its number: these, then the capabilities.
    pub fn named() -> impl Iterator<Item = (&'static str, &'static str)> {
        Self::NAMED.into_iter().chain(Capability::LEARNED.map(|(_, name, meaning)| (name, meaning)))
    }

    /// The capability that the signal with this number asks for, if it asks for one.
    pub fn capability(signal: usize) -> Option<Capability> {
        Some(Capability::LEARNED.get(signal.checked_sub(Self::ALL.len())?)?.0)
    }
}

/// A word class that the scanner fills. Its number is its class and its set in every vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Begin = 1,
    Opening,
    End,
    Match,
    Quoted,
    Number,
    LongNumber,
    Email,
    Host,
    OwnName,
    Parameter,
    Sibling,
    ForeignTool,
    Identifier,
    Scrambled,
}

impl Builtin {
    /// The classes that stand between tokens.
    pub const EDGES: [Self; 3] = [Self::Begin, Self::Opening, Self::End];
    /// The first class is the empty one.
    pub const NAMES: [&str; 16] = [
        "",
        "begin",
        "opening",
        "end",
        "match",
        "quoted",
        "number",
        "long_number",
        "email",
        "host",
        "own_name",
        "parameter",
        "sibling",
        "foreign_tool",
        "identifier",
        "scrambled",
    ];
    /// What each of [`Self::NAMES`] stands for.
    pub const MEANINGS: [&str; 16] = [
        "nothing",
        "the start of the sentence",
        "the start of a description",
        "the end of the sentence",
        "what the clause found",
        "the first word of a quotation",
        "a number",
        "nine digits or more, as in a phone or account number",
        "an e-mail address",
        "a domain or an IP address",
        "this tool's name",
        "one of this tool's parameters or values",
        "the name of another tool of this server",
        "the name of a tool of another server",
        "a word that is shaped like a tool's name",
        "a common English word in ROT13 or backwards",
    ];
}
