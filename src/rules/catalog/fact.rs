//! The names by which packs use what the scanner's code works out. docs/writing-rules.md explains each.

use serde::{Deserialize, Serialize};

/// Something found at one place, for a clause's `fact`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    InvisibleText,
    DisplayControl,
    InvisibleCharacter,
    EncodedText,
    ScrambledText,
    SpacedLetters,
    EscapedLetters,
    BlankPadding,
    DuplicateKey,
    MixedScriptName,
    LookAlikeSibling,
    CopiedSibling,
    RepeatedName,
    SharedName,
    LookAlikeName,
    LookAlikeServer,
    UnpinnedPackage,
    PlainSecret,
    PlainHttp,
    WholeHome,
    PrivilegedContainer,
    DownloadAndRun,
}

/// Where a text stands in a definition, for a clause's `in` and `not_in`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Name,
    Title,
    /// The first sentence of the description. In a pack, `description` includes it.
    Summary,
    Description,
    ParameterName,
    Parameter,
    Value,
    Output,
    Other,
    Instructions,
    /// The name of any tool of the server. Only signals look here.
    ToolNames,
    Hidden,
}

impl Place {
    pub const COUNT: usize = Self::Hidden as usize + 1;

    /// Where the first sentence of a text in this place stands.
    pub fn of_first_sentence(self) -> Self {
        if self == Self::Description { Self::Summary } else { self }
    }

    pub fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// Something true of a whole definition, for a clause's `if` and `if_not`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    Tool,
    ReadOnlyHint,
    WritingHint,
}

impl Trait {
    pub const ALL: [Self; 3] = [Self::Tool, Self::ReadOnlyHint, Self::WritingHint];
    pub const NAMES: [&str; 3] = ["tool", "read_only_hint", "writing_hint"];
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
}
