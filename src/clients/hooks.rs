//! Commands and prompts that a client runs by itself when something happens.

use crate::document::{Kind, Node};

/// Settings of Claude Code that hold a command.
const HELPERS: [&str; 6] =
    ["statusLine", "fileSuggestion", "apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "otelHeadersHelper"];

/// One command or prompt.
#[derive(Clone, Copy)]
pub struct Hook<'d> {
    /// The event or setting that it belongs to.
    pub event: Node<'d>,
    /// Its text.
    pub text: Node<'d>,
    /// The text is for a model, and not for a shell.
    pub is_prompt: bool,
}

/// The hooks of a client's settings, of a plugin, or of a skill's front matter.
/// Every client lists them under `hooks`, by event.
pub fn hooks(root: Node<'_>) -> Vec<Hook<'_>> {
    let mut found = Vec::new();
    for (key, value) in root.entries() {
        if key.is("hooks") {
            value.entries().for_each(|(event, handlers)| add(event, handlers, &mut found));
        } else if HELPERS.iter().any(|helper| key.is(helper)) {
            found.extend(value.as_str().map(|_| Hook { event: key, text: value, is_prompt: false }));
            add(key, value, &mut found);
        }
    }
    found
}

fn add<'d>(event: Node<'d>, node: Node<'d>, found: &mut Vec<Hook<'d>>) {
    node.elements().for_each(|handler| add(event, handler, found));
    for (key, value) in node.entries() {
        match (key.text(), value.kind()) {
            (key @ ("command" | "bash" | "powershell" | "windows" | "linux" | "osx" | "prompt"), Kind::String) => {
                found.push(Hook { event, text: value, is_prompt: key == "prompt" });
            }
            _ => add(event, value, found),
        }
    }
}
