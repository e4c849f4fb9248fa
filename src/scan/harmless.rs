//! Remembers the texts of a server in which nothing was found, since its tools repeat a third of their texts.
//!
//! A text belongs here only if the engine asked nothing about its tool, so it is as harmless in any other. Each text has
//! one slot, and takes it from whatever was there: no choice of texts can make a look-up slow.

use crate::{engine::Text, rules::language::Place, text::hash::mix};

const SLOTS: usize = 256;

pub(super) struct HarmlessTexts<'t>([Option<Key<'t>>; SLOTS]);

/// All that the engine's verdict on a text depends on.
type Key<'t> = (&'t str, Place, bool);

impl Default for HarmlessTexts<'_> {
    fn default() -> Self {
        Self([None; SLOTS])
    }
}

impl<'t> HarmlessTexts<'t> {
    #[inline]
    pub(super) fn has(&self, text: Text) -> bool {
        self.0[slot(text)] == Some(key(text))
    }

    #[inline]
    pub(super) fn add(&mut self, text: Text<'t>) {
        self.0[slot(text)] = Some(key(text));
    }
}

fn key(text: Text<'_>) -> Key<'_> {
    (text.content, text.place, text.is_identifier)
}

/// By its length and three of its bytes.
#[inline]
fn slot(text: Text) -> usize {
    let bytes = text.content.as_bytes();
    let byte = |at: usize| u64::from(bytes.get(at).copied().unwrap_or(0));
    let outline = [0, bytes.len() / 2, bytes.len().wrapping_sub(2)].map(byte).into_iter().fold(bytes.len() as u64, mix);
    (mix(outline, 0) >> 56) as usize % SLOTS
}
