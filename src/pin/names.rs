//! The names under which the model sees tools, so that it never sees one name for two servers.

use sha2::{Digest, Sha256};

use super::Pin;

/// The longest tool name that every client takes.
const LONGEST: usize = 64;

/// When a tool's name gets its server's in front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Namespace {
    /// When it could be taken for a tool of a server that was approved earlier.
    #[default]
    Auto,
    /// For every tool.
    Always,
    /// For none: the client adds prefixes by itself.
    Never,
}

impl Pin {
    /// The name that the model sees for this tool of `server`.
    pub fn shown_name(&self, server: &str, namespace: Namespace) -> String {
        match (namespace, &self.exposed_as) {
            (Namespace::Never, _) | (Namespace::Auto, None) => self.name.clone(),
            (_, Some(settled)) => settled.clone(),
            (Namespace::Always, None) => prefixed(server, &self.name, 0),
        }
    }
}

/// `server__tool`. A hash is added where that must be cut or respelled, and on every `attempt` after the first.
fn prefixed(server: &str, tool: &str, attempt: u32) -> String {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let plain = format!("{server}__{tool}");
    if attempt == 0 && plain.len() <= LONGEST && plain.chars().all(is_allowed) && plain.find("__") == Some(server.len())
    {
        return plain;
    }
    let respelled =
        |name: &str, most| name.chars().map(|c| if is_allowed(c) { c } else { '_' }).take(most).collect::<String>();
    let hash = hex::encode(&Sha256::digest(format!("{attempt} {} {plain}", server.len()))[..6]);
    let stem = format!("{}__{}", respelled(server, 20), respelled(tool, LONGEST));
    format!("{}_{hash}", respelled(&stem, LONGEST - 1 - hash.len()))
}
