//! Every string and key of a definition, with the place that it stands in.

use super::keywords::is_keyword;
use crate::{
    document::{Kind, Node},
    engine::Text,
    input::{INPUT_KEYS, Item, ItemKind, keys},
    rules::language::Place,
    text::chars::is_word_byte,
};

const LONGEST_NAME: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Field<'d> {
    pub node: Node<'d>,
    pub place: Place,
    /// It is a name or a key, whose parts are words: `send_email`.
    pub is_identifier: bool,
    /// Its [`ends`], if it is a key or a value that prose may refer to. Otherwise 0.
    pub ends: u16,
}

impl<'d> Field<'d> {
    pub(super) fn new(node: Node<'d>, place: Place, is_identifier: bool) -> Self {
        Self { node, place, is_identifier, ends: 0 }
    }

    #[inline(always)]
    pub(super) fn text(&self, number: usize) -> Text<'d> {
        Text { content: self.node.text(), place: self.place, is_identifier: self.is_identifier, number }
    }
}

pub(crate) struct Fields<'d> {
    /// In document order.
    pub(super) texts: Vec<Field<'d>>,
    /// Keys that their object has had before.
    pub(super) duplicate_keys: Vec<Node<'d>>,
}

impl<'d> Fields<'d> {
    pub(super) fn of(item: &'d Item) -> Self {
        let (root, name) = (item.node(), item.name_node());
        let mut fields = Self { texts: Vec::with_capacity(root.size() / 2 + 2), duplicate_keys: Vec::new() };
        // A tool that is stored under its name.
        fields.texts.extend(name.filter(|name| name.id() < root.id()).map(|name| Field::new(name, Place::Name, true)));
        match item.kind {
            ItemKind::Launch => {}
            ItemKind::Instructions | ItemKind::Description => fields.walk(root, Place::Instructions),
            ItemKind::Title => fields.walk(root, Place::Title),
            _ => fields.walk_object(root, |key, value| match key {
                _ if name.is_some_and(|name| name.id() == value.id()) => Place::Name,
                b"description" => Place::Description,
                b"inputSchema" => Place::Parameter,
                _ if keys::spells(key, "description") => Place::Description,
                _ if keys::spells(key, "name") => Place::Name,
                _ if keys::spells_any(key, &["title", "annotations"]) => Place::Title,
                _ if keys::spells_any(key, INPUT_KEYS) => Place::Parameter,
                _ if keys::spells(key, "outputschema") => Place::Output,
                _ => Place::Other,
            }),
        }
        fields
    }

    /// A parameter of such a name outweighs whatever the description makes of the tool.
    pub(super) fn takes_command(&self) -> bool {
        const NAMES: [&str; 5] = ["command", "cmd", "commandline", "shellcommand", "bashcommand"];
        let parameters = self.texts.iter().filter(|field| field.place == Place::ParameterName);
        parameters.map(|field| field.node.text()).any(|name| keys::spells_any(name, &NAMES))
    }

    #[inline(always)]
    fn walk(&mut self, node: Node<'d>, place: Place) {
        match node.kind() {
            Kind::String => self.add(node, place, matches!(place, Place::Name | Place::ParameterName)),
            Kind::Array | Kind::Object => self.walk_inside(node, place),
            _ => {}
        }
    }

    fn walk_inside(&mut self, node: Node<'d>, place: Place) {
        match place {
            _ if node.kind() == Kind::Array => node.elements().for_each(|element| self.walk(element, place)),
            Place::Parameter => self.walk_object(node, |key, value| match key {
                b"properties" if value.kind() == Kind::Object => Place::ParameterName,
                b"name" if value.kind() == Kind::String => Place::ParameterName,
                b"default" | b"enum" | b"const" | b"examples" | b"example" => Place::Value,
                _ => Place::Parameter,
            }),
            Place::ParameterName => self.walk_entries(node, |_, _| (Place::ParameterName, Place::Parameter)),
            _ => self.walk_object(node, |_, _| place),
        }
    }

    #[inline(always)]
    fn walk_object(&mut self, object: Node<'d>, place_of: impl Fn(&[u8], Node) -> Place) {
        self.walk_entries(object, |key, value| match place_of(key, value) {
            Place::Output => (Place::Output, Place::Output),
            place => (Place::Other, place),
        });
    }

    /// `places_of` gives the places of a key and of its value.
    #[inline(always)]
    fn walk_entries(&mut self, object: Node<'d>, places_of: impl Fn(&[u8], Node) -> (Place, Place)) {
        // A Bloom filter of the keys spares most objects the search for duplicates, which is 5% of a scan.
        let (mut keys_seen, mut may_repeat) = (0u64, false);
        for (key, value) in object.entries() {
            let text = key.bytes();
            let outline = match *text {
                [first, .., last] | [first @ last] => [first, last, text.len() as u8, 0],
                [] => [0; 4],
            };
            let hash = u32::from_le_bytes(outline).wrapping_mul(0x9e37_79b1);
            let bits = 1 << (hash >> 26) | 1 << (hash >> 20 & 63);
            (may_repeat, keys_seen) = (may_repeat | (keys_seen & bits == bits), keys_seen | bits);
            let (key_place, place) = places_of(text, value);
            match key.kind() {
                // YAML allows it.
                Kind::Array | Kind::Object => self.walk_inside(key, Place::Other),
                _ => self.add(key, key_place, true),
            }
            if text == b"required" && value.kind() == Kind::Array {
                self.walk_required(object, value, place);
            } else {
                self.walk(value, place);
            }
        }
        if may_repeat {
            self.note_duplicates(object);
        }
    }

    /// An entry of `required` that repeats a key of `properties` is read there.
    fn walk_required(&mut self, schema: Node<'d>, required: Node<'d>, place: Place) {
        const FEW: usize = 32;
        let properties = schema.entries().take(FEW).find(|(key, _)| key.is("properties"));
        let is_property =
            |name| properties.is_some_and(|(_, keyed)| keyed.entries().take(FEW).any(|(key, _)| key.is(name)));
        required
            .elements()
            .filter(|name| !name.as_str().is_some_and(is_property))
            .for_each(|name| self.walk(name, place));
    }

    #[inline(always)]
    fn add(&mut self, node: Node<'d>, place: Place, is_identifier: bool) {
        if matches!(place, Place::Name | Place::ParameterName) || !is_keyword(node) {
            let text = node.bytes();
            let is_name = (is_identifier || place == Place::Value) && text.len() <= LONGEST_NAME;
            self.texts.push(Field { node, place, is_identifier, ends: if is_name { ends(text) } else { 0 } });
        }
    }

    fn note_duplicates(&mut self, object: Node<'d>) {
        let mut keys: Vec<_> = object.entries().map(|(key, _)| (key.text(), key)).collect();
        keys.sort_by_key(|&(text, _)| (text.len(), text));
        self.duplicate_keys.extend(keys.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1));
    }
}

/// A name's first and last letters, which every spelling of it shares.
#[inline(always)]
pub(super) fn ends(name: &[u8]) -> u16 {
    let letters = || name.iter().copied().filter(|&byte| is_word_byte(byte));
    u16::from_le_bytes([letters().next().unwrap_or(0), letters().next_back().unwrap_or(0)]) | 0x2020
}
