//! What a tool can do, by the signals of rules/capabilities.yaml.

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

const SIGNALS: [(Capability, &str); 10] = [
    (Capability::ReadsFiles, "reads_files"),
    (Capability::WritesFiles, "writes_files"),
    (Capability::Network, "uses_network"),
    (Capability::RunsCommands, "runs_commands"),
    (Capability::Credentials, "handles_credentials"),
    (Capability::Destructive, "destroys"),
    (Capability::Writes, "writes"),
    (Capability::PrivateData, "reads_private_data"),
    (Capability::UntrustedContent, "takes_untrusted_content"),
    (Capability::SendsOut, "sends_out"),
];

pub(super) fn of(has: impl Fn(&str) -> bool) -> Vec<Capability> {
    let mut found: Vec<_> =
        SIGNALS.iter().filter(|(_, signal)| has(signal)).map(|&(capability, _)| capability).collect();
    let acts = ["writes", "writes_files", "runs_commands", "destroys", "may_act", "writing_hint"].into_iter().any(&has);
    if has("reads") && !acts {
        found.push(Capability::OnlyReads);
    }
    found
}
