/// The parts that a server declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ItemKind {
    /// A tool's definition.
    Tool,
    /// A prompt's definition.
    Prompt,
    /// A resource's description.
    Resource,
    /// A resource template's description.
    ResourceTemplate,
    /// The server's instructions. Null and empty ones make no item.
    Instructions,
    /// The server's own title.
    Title,
    /// The server's own description.
    Description,
    /// How the server is started or reached: an entry of a client config, or a registry's package or remote.
    /// It may hold secrets, so its text is never quoted.
    Launch,
}

impl ItemKind {
    /// The key that holds items of this kind in a capture.
    pub fn key(self) -> &'static str {
        match self {
            Self::Tool => "tools",
            Self::Prompt => "prompts",
            Self::Resource => "resources",
            Self::ResourceTemplate => "resourceTemplates",
            Self::Instructions => "instructions",
            Self::Title => "title",
            Self::Description => "description",
            Self::Launch => "launch",
        }
    }
}
