//! The stated limits. Input past one is refused by name, never cut short.

/// Levels of nesting in one document or message.
pub const DEPTH: usize = 128;
/// Bytes in one protocol message or JSON Lines record.
pub const MESSAGE_BYTES: usize = 64 << 20;
/// Bytes in one document.
pub const DOCUMENT_BYTES: usize = 1 << 30;
/// Bytes in one instruction file or script.
pub const INSTRUCTION_BYTES: usize = 8 << 20;
/// How many times its own size gzip may inflate to, once past [`MESSAGE_BYTES`].
pub const INFLATION: u64 = 200;
/// Findings listed for one definition. Past them, each further kind of finding is listed once, and says so.
pub const FINDINGS: usize = 200_000;
/// Bytes of a name that a change or a review repeats, so that a long one cannot make them quadratic in size.
pub const REPEATED_NAME_BYTES: usize = 1024;
/// Pages of one list.
pub const PAGES: usize = 1000;

/// The refusal of a document past [`DOCUMENT_BYTES`].
pub const DOCUMENT_TOO_LARGE: &str = "larger than the limit of 1 GiB for one document; JSON Lines has no limit";
/// The refusal of a line past [`MESSAGE_BYTES`].
pub const RECORD_TOO_LONG: &str = "longer than the limit of 64 MiB for one record";
/// The refusal of a file past [`INSTRUCTION_BYTES`].
pub const INSTRUCTIONS_TOO_LARGE: &str = "larger than the limit of 8 MiB for one instruction file or script";
/// The refusal of a skill whose texts pass [`DOCUMENT_BYTES`].
pub const SKILL_TOO_LARGE: &str = "its texts are larger than the limit of 1 GiB for one skill";
/// The refusal of a result past [`MESSAGE_BYTES`].
pub const RESULT_TOO_LARGE: &str = "larger than the limit of 64 MiB for one result";
/// The refusal of YAML whose aliases add more than [`MESSAGE_BYTES`].
pub const ALIASES_TOO_LARGE: &str = "aliases expand past the limit of 64 MiB";
