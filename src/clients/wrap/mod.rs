//! Puts the guard in front of the entries of a config, and takes it out again.
//!
//! A command moves behind `guard … --`. A URL's entry becomes a command's, and its headers become environment
//! variables: clients fill placeholders there too, and no secret gets onto a command line.

mod editor;
mod guard;
mod json;
mod members;
mod obstacle;
mod rewrite;
mod splice;
mod steps;
mod toml;
mod trial;
mod yaml;

pub use guard::{Guard, own_path};
pub use json::outline;
pub use obstacle::obstacle;
pub use rewrite::rewrite;

use std::time::Duration;

use serde_json::Value;

use super::Entry;
use crate::document::Syntax;

/// The JSON text of an entry with the guard in front, once that has been started and has listed tools.
/// The error says why it would not work.
pub fn wrap(entry: &Entry, guard: &Guard, has_tools: bool, timeout: Duration) -> Result<String, String> {
    let text = untried(entry, guard)?;
    trial::run(entry, &text, has_tools, timeout).map(|()| text)
}

/// As [`wrap`], but nothing is started.
pub fn untried(entry: &Entry, guard: &Guard) -> Result<String, String> {
    let text = match entry.syntax() {
        Syntax::Json => json::wrap(entry, guard),
        _ => members::wrapped(entry, guard).map(|members| Value::from(members).to_string()),
    };
    text.filter(|text| fits(entry, text)).ok_or_else(|| "this entry cannot be rewritten; edit it by hand".to_owned())
}

/// The JSON text of an entry without its guard.
pub fn unwrap(entry: &Entry) -> Option<String> {
    let text = match entry.syntax() {
        Syntax::Json => json::unwrap(entry),
        _ => members::unwrapped(entry).map(|members| Value::from(members).to_string()),
    };
    text.filter(|text| fits(entry, text))
}

/// The JSON text of an entry as it is.
pub fn text_of(entry: &Entry) -> String {
    members::json_of(entry.node())
}

/// The text of the entry's config, with the guard in front of the entry.
#[cfg(feature = "internals")]
pub fn config_with_guard(entry: &Entry, guard: &Guard) -> Option<String> {
    splice::replaced(entry.document().source(), entry, &untried(entry, guard).ok()?)
}

fn fits(entry: &Entry, text: &str) -> bool {
    splice::replaced(entry.document().source(), entry, text).is_some()
}
