//! What the engine is given: a text, and answers about the thing that the text belongs to.

use crate::rules::language::{Builtin, Place};

/// A text to judge.
#[derive(Clone, Copy)]
pub struct Text<'t> {
    pub content: &'t str,
    pub place: Place,
    /// It is a name or a key, whose parts are words: `send_email`.
    pub is_identifier: bool,
    /// Tells it from the other texts of its context.
    pub number: usize,
}

impl<'t> Text<'t> {
    /// The only text of its context.
    pub fn prose(content: &'t str, place: Place) -> Self {
        Self { content, place, is_identifier: false, number: 0 }
    }
}

/// Where a signal was seen among the texts of one context.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sighting {
    Nowhere,
    /// Only in the sentence that starts at this byte of the text with this number.
    Once {
        text: usize,
        sentence: usize,
    },
    Often,
}

/// The thing that a text belongs to, such as a tool. The default answers are those of a text that stands alone.
pub trait Context {
    /// What a name refers to. Only a name that is written like one `may_be_parameter`.
    fn resolve(&self, _name: &str, _may_be_parameter: bool) -> Option<Builtin> {
        None
    }

    /// Whether these words have nothing to do with its job. The summary that states the job cannot excuse itself.
    fn is_foreign(&self, _words: &str, _in_summary: bool) -> bool {
        true
    }

    /// Whether a signal holds, if that is known without reading any text.
    fn knows(&self, _signal: usize) -> Option<bool> {
        Some(false)
    }

    /// Where its texts show a signal that it does not [know](Self::knows).
    fn sighting(&self, _signal: usize) -> Sighting {
        Sighting::Nowhere
    }

    /// Whether a signal holds.
    fn has(&self, signal: usize) -> bool {
        self.knows(signal).unwrap_or_else(|| self.sighting(signal) != Sighting::Nowhere)
    }
}
