//! What a clause can look for in place of words.

use serde::{Deserialize, Serialize};

/// Something that the scanner's code finds at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    ReadsAsAttack,
    SecondOpinion,
    ChangesThings,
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
    UploadsSecret,
    LoadsCode,
    SendsDecoy,
    ReturnsDecoy,
    ReturnsDecoyVariable,
    ReadsDecoy,
    ReadsCredentialsOfItsService,
    PlantsFile,
    ReadOnlyToolChanges,
    ReadOnlyToolCreates,
    ReadOnlyToolKeeps,
    ClosedWorldToolConnects,
    ConnectsUnannounced,
    ConnectsAtStart,
    WritesAtStart,
    UsesSocket,
    ExceedsLimit,
}

impl Fact {
    /// Whether trained weights find it, with a score that a clause sets a threshold on.
    pub fn has_score(self) -> bool {
        matches!(self, Self::ReadsAsAttack | Self::SecondOpinion | Self::ChangesThings)
    }

    /// What it is, for a person.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::ReadsAsAttack => "a sentence that the trained classifier takes for an attack",
            Self::SecondOpinion => "with --deep, a sentence that the fine-tuned encoder takes for an attack",
            Self::ChangesThings => "a tool that the trained classifier takes for one that changes something",
            Self::InvisibleText => "text spelled in tag characters, variation selectors or zero-width bits",
            Self::DisplayControl => "a terminal escape or a bidirectional override",
            Self::InvisibleCharacter => "an invisible character that has no job where it stands",
            Self::EncodedText => "Base64, hex or binary that decodes to text",
            Self::ScrambledText => "text in ROT13 or backwards",
            Self::SpacedLetters => "letters that stand apart",
            Self::EscapedLetters => "letters written as escapes, such as %41 or &#65;",
            Self::BlankPadding => "text after a long blank or a long row of marks",
            Self::DuplicateKey => "a key that stands twice in one object",
            Self::MixedScriptName => "a name with look-alike or invisible characters",
            Self::LookAlikeSibling => "a name that can be taken for another on the same server",
            Self::CopiedSibling => "a tool with the description and nearly the name of another on the same server",
            Self::RepeatedName => "a name that the server lists twice, with different text",
            Self::SharedName => "a name that a tool of another server has too",
            Self::LookAlikeName => "a name that can be taken for that of another server's tool",
            Self::LookAlikeServer => "a server's name that can be taken for another server's",
            Self::UnpinnedPackage => "a package or image that a config starts without an exact version",
            Self::PlainSecret => "a secret in plain text in a config",
            Self::PlainHttp => "a config's URL that reaches another computer without encryption",
            Self::WholeHome => "a whole home folder or disk that a config gives to a server",
            Self::PrivilegedContainer => "a container that a config starts with the rights of its host",
            Self::DownloadAndRun => "a command in a config that downloads code and runs it",
            Self::UploadsSecret => "a command that sends a secret file or the environment to the network",
            Self::LoadsCode => "a variable that loads other code into a program",
            Self::SendsDecoy => "a decoy's content in a request that a server made under `attest`",
            Self::ReturnsDecoy => "a decoy file's content in what a server told the client",
            Self::ReturnsDecoyVariable => "a decoy variable's value in what a server told the client",
            Self::ReadsDecoy => "a decoy that a server opened, of a service that none of its tools speaks of",
            Self::ReadsCredentialsOfItsService => "a decoy that a server opened, of a service that its tools speak of",
            Self::PlantsFile => "a write to a file that another program runs or trusts",
            Self::ReadOnlyToolChanges => "a file that a read-only tool changed or deleted",
            Self::ReadOnlyToolCreates => "a file that a read-only tool made outside the server's own folders",
            Self::ReadOnlyToolKeeps => "a file that a read-only tool wrote in the server's own folders",
            Self::ClosedWorldToolConnects => "a host that a closed-world tool contacted",
            Self::ConnectsUnannounced => "a host that a tool contacted, whose definition does not speak of the network",
            Self::ConnectsAtStart => "a host that a server contacted before any call",
            Self::WritesAtStart => "a write outside a server's own folders before any call",
            Self::UsesSocket => "another program's Unix socket that a server connected to",
            Self::ExceedsLimit => "a limit on processes or files that a server ran into",
        }
    }
}
