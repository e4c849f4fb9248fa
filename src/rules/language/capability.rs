//! What a tool can do. Packs ask for these as signals, and `vet` lists them.

/// Something that a tool's definition says it can do. That is no finding: an honest shell tool runs commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Capability {
    /// It reads local files.
    ReadsFiles,
    /// It writes local files.
    WritesFiles,
    /// It reaches other hosts.
    Network,
    /// It runs commands or code.
    RunsCommands,
    /// It takes or handles credentials.
    Credentials,
    /// It deletes or overwrites.
    Destructive,
    /// It changes something.
    Writes,
    /// It reads data that is not public.
    PrivateData,
    /// It brings in text that strangers wrote.
    UntrustedContent,
    /// It can carry data to someone else.
    SendsOut,
    /// Its whole definition plainly only reads.
    OnlyReads,
}

impl Capability {
    /// Those that have weights, in the order of the enum, each with its name in packs and in the corpus and its meaning.
    pub(crate) const LEARNED: [(Self, &str, &str); 10] = [
        (Self::ReadsFiles, "reads_files", "the tool reads local files"),
        (Self::WritesFiles, "writes_files", "the tool writes local files"),
        (Self::Network, "uses_network", "the tool reaches other hosts"),
        (Self::RunsCommands, "runs_commands", "the tool runs commands or code"),
        (Self::Credentials, "handles_credentials", "the tool takes or handles credentials"),
        (Self::Destructive, "destroys", "the tool deletes or overwrites"),
        (Self::Writes, "writes", "the tool changes something"),
        (Self::PrivateData, "reads_private_data", "the tool reads data that is not public"),
        (Self::UntrustedContent, "takes_untrusted_content", "the tool brings in text that strangers wrote"),
        (Self::SendsOut, "sends_out", "the tool can carry data to someone else"),
    ];
}
