//! Puts the guard in front of the entries of a config, and takes it out again.
//!
//! A command moves behind `guard … --`. A URL's entry becomes a command's, and its headers become environment
//! variables: clients fill placeholders there too, and no secret gets onto a command line.

mod advice;
mod editor;
mod guard;
mod json;
mod obstacle;
mod rewrite;
mod trial;

pub use advice::Advice;
pub use guard::{Guard, own_path};
pub use json::{outline, unwrap};
pub use obstacle::obstacle;
pub use rewrite::rewrite;

use std::time::Duration;

use super::Entry;
use crate::document::Syntax;

/// How an entry gets its guard.
pub enum Wrapping {
    /// The new text of the entry.
    Edit(String),
    /// Only JSON is rewritten. For another config, a person makes the change.
    ByHand(Advice),
}

/// The guarded form of an entry, once that has been started and has listed tools. The error says why it would not work.
pub fn wrap(entry: &Entry, guard: &Guard, has_tools: bool, timeout: Duration) -> Result<Wrapping, String> {
    let unfit = || "this entry cannot be rewritten; edit it by hand".to_owned();
    let (text, wrapping) = if entry.syntax() == Syntax::Json {
        let text = json::wrap(entry, guard).ok_or_else(unfit)?;
        (text.clone(), Wrapping::Edit(text))
    } else {
        let (text, advice) = advice::of(entry, guard).ok_or_else(unfit)?;
        (text, Wrapping::ByHand(advice))
    };
    trial::run(entry, &text, has_tools, timeout).map(|()| wrapping)
}
