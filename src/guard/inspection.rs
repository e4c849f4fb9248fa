//! Looks for attacks in what a server sends towards the model.

use std::sync::OnceLock;

use crate::{
    document::{Kind, Node},
    model::{Finding, Severity},
    scan::Scanner,
};

/// A larger answer is scanned on another thread, so that it holds up no other message.
pub const SCANNED_AT_ONCE: usize = 64 << 10;
/// A shorter string holds no sentence, and most keys and types are shorter.
const SHORTEST: usize = 12;

/// The worst that was found in a message.
#[derive(Clone, Debug)]
pub struct Alarm {
    /// Medium or above.
    pub severity: Severity,
    /// The rule and its summary. It quotes nothing.
    pub reason: String,
    /// The sentence that was found. It is hostile text.
    pub sentence: String,
}

/// Scans every string and key of a value with the built-in rules. What cannot be scanned counts as an attack.
pub fn inspect(value: Node) -> Option<Alarm> {
    static SCANNER: OnceLock<Scanner> = OnceLock::new();
    let mut text = String::new();
    gather(value, &mut text);
    if text.is_empty() {
        return None;
    }
    match SCANNER.get_or_init(Scanner::default).scan_result("", text) {
        Err(problem) => Some(Alarm { severity: Severity::High, reason: problem.message, sentence: String::new() }),
        Ok(findings) => {
            let worst = findings.into_iter().rev().max_by_key(|finding| finding.rule.severity)?;
            let Finding { rule, snippet, hidden, .. } = worst;
            let sentence = hidden.map_or(snippet, |hidden| hidden.text);
            let alarm = Alarm { severity: rule.severity, reason: format!("{} ({})", rule.summary, rule.id), sentence };
            (alarm.severity >= Severity::Medium).then_some(alarm)
        }
    }
}

/// Adds each text as a paragraph of its own, but for the bytes of pictures and sound.
fn gather(node: Node, text: &mut String) {
    match node.kind() {
        Kind::String if node.text().len() >= SHORTEST => text.extend([node.text(), "\n\n"]),
        Kind::Array => node.elements().for_each(|element| gather(element, text)),
        Kind::Object => {
            let is_media = node.get("type").is_some_and(|kind| kind.is("image") || kind.is("audio"));
            for (key, value) in node.entries() {
                if !(is_media && key.is("data") && value.as_str().is_some_and(is_base64)) {
                    gather(key, text);
                    gather(value, text);
                }
            }
        }
        _ => {}
    }
}

fn is_base64(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() | matches!(byte, b'+' | b'/' | b'='))
}
