//! A cheap handle on one value of a document.

use std::{fmt::Write, ops::Range};

use super::{Document, builder::Slot};
use crate::{model::Location, text::short::Short};

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool,
    /// A number, kept as it was spelled.
    Number,
    /// A string, or an object's key.
    String,
    /// An array.
    Array,
    /// An object.
    Object,
}

/// Names a node without borrowing its document. Ids rise in document order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    pub(super) const FIRST: Self = Self(0);
}

/// One value, or one key.
#[derive(Clone, Copy)]
pub struct Node<'d> {
    document: &'d Document,
    index: u32,
}

impl<'d> Node<'d> {
    pub(super) fn new(document: &'d Document, id: NodeId) -> Self {
        Self { document, index: id.0 }
    }

    /// The neighbouring nodes that fill `slots`.
    #[inline]
    pub(super) fn run(document: &'d Document, mut slots: Range<u32>) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let node = (slots.start < slots.end).then_some(Self { document, index: slots.start })?;
            slots.start = node.slot().next;
            Some(node)
        })
    }

    #[inline]
    fn slot(self) -> &'d Slot {
        &self.document.tree.slots[self.index as usize]
    }

    #[inline]
    fn children(self, kind: Kind) -> impl Iterator<Item = Self> {
        Self::run(self.document, self.index + 1..if self.kind() == kind { self.slot().next } else { 0 })
    }

    /// The handle for [`Document::node`].
    pub fn id(self) -> NodeId {
        NodeId(self.index)
    }

    /// Its own id, and those of all inside it.
    pub(crate) fn ids(self) -> Range<NodeId> {
        self.id()..NodeId(self.slot().next)
    }

    /// The value's type.
    #[inline]
    pub fn kind(self) -> Kind {
        self.slot().kind
    }

    /// A string's content, or the JSON spelling of another scalar. Empty for an array or object.
    /// Half a surrogate pair reads as U+FFFD; [`Self::write_json`] keeps it.
    #[inline(always)]
    pub fn text(self) -> &'d str {
        let (store, span) = self.stored();
        &store[span]
    }

    /// [`Self::text`], where bytes will do: they are quicker to get.
    #[inline(always)]
    pub fn bytes(self) -> &'d [u8] {
        let (store, span) = self.stored();
        &store.as_bytes()[span]
    }

    /// [`Self::text`], if it is short.
    #[inline(always)]
    pub(crate) fn short(self) -> Option<Short> {
        let (store, span) = self.stored();
        Short::new(&store.as_bytes()[span.start..], span.len())
    }

    #[inline(always)]
    fn stored(self) -> (&'d str, Range<usize>) {
        let slot = self.slot();
        let store = if slot.decoded { &self.document.tree.decoded } else { &self.document.source };
        let end = if matches!(slot.kind, Kind::Array | Kind::Object) { slot.start } else { slot.end };
        (store, slot.start as usize..end as usize)
    }

    /// Whether [`Self::text`] is `text`, without a look at one of another length.
    #[inline(always)]
    pub fn is(self, text: &str) -> bool {
        (self.slot().end - self.slot().start) as usize == text.len()
            // Comparing the first bytes spares most keys a call.
            && self.bytes().first() == text.as_bytes().first()
            && self.bytes() == text.as_bytes()
    }

    /// How many values and keys this is, with all inside it.
    pub fn size(self) -> usize {
        (self.slot().next - self.index) as usize
    }

    /// The content, if this is a string.
    #[inline]
    pub fn as_str(self) -> Option<&'d str> {
        (self.kind() == Kind::String).then(|| self.text())
    }

    /// The value, if this is a boolean.
    pub fn as_bool(self) -> Option<bool> {
        (self.kind() == Kind::Bool).then(|| self.text() == "true")
    }

    /// An array's elements; nothing for another kind.
    #[inline]
    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.children(Kind::Array)
    }

    /// An object's keys and values in document order, duplicates included; nothing for another kind.
    #[inline(always)]
    pub fn entries(self) -> impl Iterator<Item = (Self, Self)> {
        let mut children = self.children(Kind::Object);
        std::iter::from_fn(
            #[inline(always)]
            move || Some((children.next()?, children.next()?)),
        )
    }

    /// The value under `key`; the last one if the key stands twice, as most clients read it.
    pub fn get(self, key: &str) -> Option<Self> {
        self.entries().filter(|(name, _)| name.is(key)).last().map(|(_, value)| value)
    }

    /// The bytes of the source that spell this value, without a string's quotes.
    pub fn span(self) -> Range<usize> {
        let slot = self.slot();
        self.source_offset(0)..self.source_offset((slot.end - slot.start) as usize)
    }

    fn source_offset(self, offset: usize) -> usize {
        let at = self.slot().start as usize + offset;
        if self.slot().decoded { self.document.tree.to_source.original(at) } else { at }
    }

    /// Where this value is in its file.
    pub fn location(self) -> Location {
        self.document.locate(self.span())
    }

    /// Where the bytes `part` of [`Self::text`] are in the file.
    pub fn locate(self, part: Range<usize>) -> Location {
        self.document.locate(self.source_offset(part.start)..self.source_offset(part.end))
    }

    /// Appends compact JSON that keeps key order, duplicate keys, the spelling of numbers and lone surrogates.
    /// Equal strings are spelled alike, however the source escaped them.
    pub fn write_json(self, out: &mut String) {
        match self.kind() {
            Kind::Null | Kind::Bool | Kind::Number => out.push_str(self.text()),
            Kind::String => self.write_string(out),
            kind => {
                out.push(if kind == Kind::Array { '[' } else { '{' });
                for (position, child) in self.children(kind).enumerate() {
                    let is_value = kind == Kind::Array || position % 2 == 1;
                    if position > 0 {
                        out.push(if kind == Kind::Object && is_value { ':' } else { ',' });
                    }
                    if is_value { child.write_json(out) } else { child.write_string(out) }
                }
                out.push(if kind == Kind::Array { ']' } else { '}' });
            }
        }
    }

    /// Appends [`Self::text`] as a JSON string, whatever the kind: YAML allows a number as a key.
    pub fn write_string(self, out: &mut String) {
        let (text, mut written) = (self.text(), 0);
        out.push('"');
        // Without an early exit, this takes many bytes at once.
        if text.bytes().fold(true, |is_plain, byte| is_plain & !matches!(byte, b'"' | b'\\' | ..b' ' | 0xef)) {
            return out.extend([text, "\""]);
        }
        for (at, byte) in text.bytes().enumerate() {
            let unit = match byte {
                b'"' | b'\\' | ..b' ' => u16::from(byte),
                0xef if let Some(half) = self.lone_surrogate(at) => half,
                _ => continue,
            };
            out.push_str(&text[written..at]);
            written = at + if byte == 0xef { 3 } else { 1 };
            match byte {
                b'"' | b'\\' | b'\n' | b'\r' | b'\t' => out.extend((byte as char).escape_default()),
                _ => drop(write!(out, "\\u{unit:04x}")),
            }
        }
        out.push_str(&text[written..]);
        out.push('"');
    }

    fn lone_surrogate(self, offset: usize) -> Option<u16> {
        let halves = &self.document.tree.lone_surrogates;
        let found = halves.binary_search_by_key(&(self.slot().start + offset as u32), |half| half.0).ok()?;
        self.slot().decoded.then(|| halves[found].1)
    }
}
