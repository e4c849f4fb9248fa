//! The signals and word classes that the scanner's code provides, and no pack defines.

/// A signal that the scanner works out, for a clause's `if` and `if_not`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinSignal {
    Tool,
    ReadOnlyHint,
    WritingHint,
}

impl BuiltinSignal {
    pub const ALL: [Self; 3] = [Self::Tool, Self::ReadOnlyHint, Self::WritingHint];
    pub const NAMES: [&str; 3] = ["tool", "read_only_hint", "writing_hint"];
    pub const MEANINGS: [&str; 3] = [
        "it is a tool, and not a prompt, a resource or a server's instructions",
        "the tool's readOnlyHint is true",
        "the tool's readOnlyHint is false",
    ];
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
