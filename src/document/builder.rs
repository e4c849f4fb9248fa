//! The tree's storage, and the one way that every syntax fills it.

use std::{fmt, ops::Range};

use super::Kind;
use crate::{model::limits, text::OffsetMap};

#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub kind: Kind,
    /// Whether `start..end` is in [`Tree::decoded`] and not in the source.
    pub decoded: bool,
    /// A scalar's text, without quotes, or a container's brackets and all between.
    pub start: u32,
    pub end: u32,
    /// The first slot that is neither this one nor inside it.
    pub next: u32,
}

#[derive(Debug, Default)]
pub(super) struct Tree {
    /// In document order. An object's slots alternate between key and value.
    pub slots: Vec<Slot>,
    /// Scalars that read differently from their source, each followed by a spare byte so that its end has an offset.
    pub decoded: String,
    pub to_source: OffsetMap,
    /// Offsets in `decoded` where U+FFFD stands for half a surrogate pair, with that half.
    pub lone_surrogates: Vec<(u32, u16)>,
}

pub(super) struct Fault {
    pub at: usize,
    pub cause: String,
}

impl Fault {
    pub(super) fn new(at: usize, cause: impl fmt::Display) -> Self {
        Self { at, cause: cause.to_string() }
    }
}

pub(super) struct Builder<'s> {
    pub source: &'s str,
    pub tree: Tree,
    open: Vec<usize>,
}

impl<'s> Builder<'s> {
    pub(super) fn new(source: &'s str) -> Self {
        let tree = Tree { slots: Vec::with_capacity((source.len() / 12).min(1 << 20) + 4), ..Tree::default() };
        Self { source, tree, open: Vec::with_capacity(16) }
    }

    pub(super) fn resume(source: &'s str, tree: Tree) -> Self {
        Self { source, tree, open: Vec::new() }
    }

    pub(super) fn push_label(&mut self, label: &str) {
        let start = self.tree.decoded.len();
        self.tree.to_source.anchor(start, 0);
        self.tree.decoded.push_str(label);
        self.push_decoded(Kind::String, start, 0);
    }

    /// The tree in which all of `source` is one string.
    pub(super) fn whole(source: &'s str) -> Tree {
        let mut builder = Self::resume(source, Tree::default());
        builder.push(Kind::String, false, 0..source.len());
        builder.finish()
    }

    #[inline]
    pub(super) fn open(&mut self, kind: Kind, at: usize) -> Result<(), Fault> {
        if self.open.len() == limits::DEPTH {
            return Err(Fault::new(at, format_args!("nested deeper than the limit of {} levels", limits::DEPTH)));
        }
        self.open.push(self.tree.slots.len());
        self.push(kind, false, at..at);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn close(&mut self, end: usize) {
        let next = self.tree.slots.len() as u32;
        if let Some(index) = self.open.pop() {
            let slot = &mut self.tree.slots[index];
            (slot.end, slot.next) = (end as u32, next);
        }
    }

    pub(super) fn is_open(&self, index: usize) -> bool {
        self.open.contains(&index)
    }

    #[inline]
    pub(super) fn push(&mut self, kind: Kind, decoded: bool, span: Range<usize>) {
        let next = self.tree.slots.len() as u32 + 1;
        self.tree.slots.push(Slot { kind, decoded, start: span.start as u32, end: span.end as u32, next });
    }

    /// Ends the scalar that was written to `tree.decoded` from `start` on, and whose source ends at `source_end`.
    pub(super) fn push_decoded(&mut self, kind: Kind, start: usize, source_end: usize) {
        let end = self.tree.decoded.len();
        self.tree.to_source.anchor(end, source_end);
        self.tree.decoded.push(' ');
        self.push(kind, true, start..end);
    }

    /// Adds a scalar that another parser decoded from `span`, finding each of its words in the source again.
    pub(super) fn push_text(&mut self, kind: Kind, text: &str, span: Range<usize>) {
        // Far enough for any indentation, near enough that words spelled with escapes cost little.
        const REACH: usize = 256;
        let raw = &self.source.as_bytes()[span.clone()];
        if let Some(at) = memchr::memmem::find(raw, text.as_bytes()) {
            return self.push(kind, false, span.start + at..span.start + at + text.len());
        }
        let (start, mut cursor) = (self.tree.decoded.len(), 0);
        for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
            let word = piece.trim_end().as_bytes();
            let found = memchr::memmem::find(&raw[cursor..raw.len().min(cursor + word.len() + REACH)], word);
            self.tree.to_source.anchor(self.tree.decoded.len(), span.start + cursor + found.unwrap_or(0));
            self.tree.decoded.push_str(piece);
            cursor += found.map_or(0, |at| at + word.len());
        }
        self.push_decoded(kind, start, span.start + cursor);
    }

    pub(super) fn finish(mut self) -> Tree {
        if self.tree.slots.is_empty() {
            self.push_text(Kind::Null, "null", 0..0);
        }
        self.tree
    }
}
