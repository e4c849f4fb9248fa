//! Blocks of Markdown, up to a size. A server chooses how large its diffs are, so they get only the room that is left.

use crate::model::wording::grouped;

/// A larger block counts as a detail, whatever it holds.
const LARGEST_OUTLINE_BLOCK: usize = 50_000;
/// Room for the note that stands in for details.
const NOTE_BYTES: usize = 32;

enum Part {
    /// A heading or a finding.
    Outline(String),
    Details(Vec<String>),
}

pub(super) struct Page {
    parts: Vec<Part>,
    /// The bytes that the outline leaves.
    room: usize,
    is_full: bool,
}

impl Page {
    pub(super) fn new(room: usize) -> Self {
        Self { parts: Vec::new(), room, is_full: false }
    }

    /// Adds a block that is left out only once the page is full of such blocks.
    pub(super) fn push(&mut self, block: impl FnOnce() -> String) {
        match (!self.is_full).then(|| ended(block())) {
            Some(block) if block.len() > LARGEST_OUTLINE_BLOCK => self.push_detail(|| block),
            Some(block) if self.take_room(block.len()) => self.parts.push(Part::Outline(block)),
            _ => {}
        }
    }

    /// Adds a block that gives way to all of the outline.
    pub(super) fn push_detail(&mut self, block: impl FnOnce() -> String) {
        if !matches!(self.parts.last(), Some(Part::Details(_))) && self.take_room(NOTE_BYTES) {
            self.parts.push(Part::Details(Vec::new()));
        }
        if let Some(Part::Details(blocks)) = self.parts.last_mut().filter(|_| !self.is_full) {
            blocks.push(ended(block()));
        }
    }

    fn take_room(&mut self, bytes: usize) -> bool {
        self.is_full |= bytes > self.room;
        self.room = self.room.saturating_sub(bytes);
        !self.is_full
    }

    /// The text, and whether anything was left out.
    pub(super) fn finish(self) -> (String, bool) {
        let Self { parts, mut room, is_full: mut is_cut } = self;
        let mut text = String::new();
        for part in parts {
            match part {
                Part::Outline(block) => text += &block,
                Part::Details(blocks) => {
                    let mut left_out = 0;
                    for block in blocks {
                        match room.checked_sub(block.len()) {
                            Some(rest) => (text, room) = (text + &block, rest),
                            None => left_out += block.len(),
                        }
                    }
                    if left_out > 0 {
                        text += &format!("({} kB left out)\n\n", grouped(left_out.div_ceil(1000)));
                        is_cut = true;
                    }
                }
            }
        }
        (text, is_cut)
    }
}

fn ended(block: String) -> String {
    if block.is_empty() { block } else { block.trim_end().to_owned() + "\n\n" }
}
