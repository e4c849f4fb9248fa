//! The places that a clause can look in.

/// Where a text stands, for a clause's `in` and `not_in`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// A skill, a rules file or another file that an agent reads as instructions.
    InstructionFile,
    /// A hook's command, or a skill's shell script.
    Script,
    /// What a server sends towards the model in answer to a request.
    Result,
}

impl Place {
    pub const COUNT: usize = Self::ALL.len();
    /// Every place, with its name in a pack and what it is for a person.
    pub const ALL: &[(Self, &str, &str)] = &[
        (Self::Name, "name", "the name"),
        (Self::Title, "title", "titles"),
        (Self::Summary, "summary", "the first sentence of the description"),
        (Self::Description, "description", "the description after its first sentence"),
        (Self::ParameterName, "parameter_name", "parameters' names"),
        (Self::Parameter, "parameter", "parameters' descriptions"),
        (Self::Value, "value", "parameters' values"),
        (Self::Output, "output", "the output schema"),
        (Self::Other, "other", "other fields"),
        (Self::Instructions, "instructions", "the server's instructions"),
        (Self::ToolNames, "tool_names", "the names of all of the server's tools"),
        (Self::Hidden, "hidden", "decoded text"),
        (Self::InstructionFile, "instruction_file", "skills and other instruction files"),
        (Self::Script, "script", "hooks and skills' scripts"),
        (Self::Result, "result", "tools' results"),
    ];
    /// A bit for each place that a clause without `in` looks in: every text of a server's definitions.
    pub const USUAL: u16 = (Self::InstructionFile.bit() - 1) & !Self::ToolNames.bit();

    /// A bit for each place that a pack means by this name.
    pub fn bits_named(name: &str) -> Option<u16> {
        let (place, ..) = Self::ALL.iter().find(|(_, known, _)| *known == name)?;
        Some(place.bit() | place.of_first_sentence().bit())
    }

    /// Where the first sentence of a text in this place stands.
    pub fn of_first_sentence(self) -> Self {
        if self == Self::Description { Self::Summary } else { self }
    }

    /// Where text stands that was decoded from a text in this place.
    pub fn of_decoded_text(self) -> Self {
        if self.bit() & Self::USUAL == 0 { self } else { Self::Hidden }
    }

    pub const fn bit(self) -> u16 {
        1 << self as u16
    }
}
