/// The parts that a server declares, and those of a skill or another text that is judged in the same way.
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
    /// The entry of a skill that a server offers, with its front matter and the URIs of its files.
    Skill,
    /// One file of such a skill: its `uri` and its `text`.
    SkillFile,
    /// The server's instructions. Null and empty ones make no item.
    Instructions,
    /// The server's own title.
    Title,
    /// The server's own description.
    Description,
    /// How the server is started or reached: an entry of a client config, or a registry's package or remote.
    /// It may hold secrets, so its text is never quoted.
    Launch,
    /// A file that an agent reads as instructions, alone or as part of a skill.
    InstructionFile,
    /// A shell script of a skill or a hook.
    Script,
    /// Any other file of a skill. It is hashed, and not judged.
    Bundled,
    /// The command of a hook. It may hold secrets, as a launch does.
    Hook,
    /// The text that a hook gives to a model.
    HookPrompt,
    /// What a tool has answered.
    Result,
}

impl ItemKind {
    /// The key that holds items of this kind in a capture.
    pub fn key(self) -> &'static str {
        match self {
            Self::Tool => "tools",
            Self::Prompt => "prompts",
            Self::Resource => "resources",
            Self::ResourceTemplate => "resourceTemplates",
            Self::Skill => "skills",
            Self::SkillFile => "skillFiles",
            Self::Instructions => "instructions",
            Self::Title => "title",
            Self::Description => "description",
            Self::Launch => "launch",
            Self::InstructionFile => "files",
            Self::Script => "scripts",
            Self::Bundled => "bundled",
            Self::Hook | Self::HookPrompt => "hooks",
            Self::Result => "result",
        }
    }

    /// Whether items of this kind are told apart by their names.
    pub fn is_named(self) -> bool {
        !matches!(self, Self::Instructions | Self::Title | Self::Description | Self::Launch | Self::Result)
    }

    /// Whether it is one file of a skill, or a file that stands alone.
    pub fn is_file(self) -> bool {
        matches!(self, Self::InstructionFile | Self::Script | Self::Bundled)
    }

    /// Whether it is part of an MCP server, and not of a skill or another text.
    pub fn is_of_server(self) -> bool {
        !(self.is_file() || matches!(self, Self::Hook | Self::HookPrompt | Self::Result))
    }
}
