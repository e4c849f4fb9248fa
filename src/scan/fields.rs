//! Every string and key of a definition, with the place that it stands in.

use rustc_hash::FxHashSet;

use crate::{
    document::{Kind, Node},
    input::{INPUT_KEYS, Item, ItemKind, keys},
    rules::catalog::Place,
};

#[derive(Clone, Copy)]
pub(super) struct Field<'d> {
    pub node: Node<'d>,
    pub place: Place,
    /// It is a name or a key, whose parts are words: `send_email`.
    pub is_identifier: bool,
}

#[derive(Default)]
pub(super) struct Fields<'d> {
    /// In document order.
    pub texts: Vec<Field<'d>>,
    /// Keys that their object has had before.
    pub duplicate_keys: Vec<Node<'d>>,
}

impl<'d> Fields<'d> {
    pub(super) fn of(item: &'d Item) -> Self {
        let mut fields = Self { texts: Vec::with_capacity(32), duplicate_keys: Vec::new() };
        let (root, name) = (item.node(), item.name_node());
        // A tool that is stored under its name.
        fields.texts.extend(name.filter(|name| name.id() < root.id()).map(|node| Field {
            node,
            place: Place::Name,
            is_identifier: true,
        }));
        match item.kind {
            ItemKind::Launch => {}
            ItemKind::Instructions | ItemKind::Description => fields.walk(root, Place::Instructions),
            ItemKind::Title => fields.walk(root, Place::Title),
            _ => fields.walk_object(root, |key, value| match key {
                _ if name.is_some_and(|name| name.id() == value.id()) => Place::Name,
                "description" => Place::Description,
                "inputSchema" => Place::Parameter,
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

    #[inline]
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
                "properties" if value.kind() == Kind::Object => Place::ParameterName,
                "name" if value.kind() == Kind::String => Place::ParameterName,
                "default" | "enum" | "const" | "examples" | "example" => Place::Value,
                _ => Place::Parameter,
            }),
            Place::ParameterName => {
                self.note_duplicates(node);
                for (name, schema) in node.entries() {
                    self.add(name, Place::ParameterName, true);
                    self.walk(schema, Place::Parameter);
                }
            }
            _ => self.walk_object(node, |_, _| place),
        }
    }

    #[inline]
    fn walk_object(&mut self, object: Node<'d>, place_of: impl Fn(&str, Node) -> Place) {
        self.note_duplicates(object);
        for (key, value) in object.entries() {
            let place = place_of(key.text(), value);
            self.add(key, if place == Place::Output { place } else { Place::Other }, true);
            self.walk(value, place);
        }
    }

    #[inline]
    fn add(&mut self, node: Node<'d>, place: Place, is_identifier: bool) {
        // Most strings of a schema are these, and they say nothing.
        let is_keyword = matches!(
            node.text(),
            "" | "type"
                | "string"
                | "description"
                | "object"
                | "properties"
                | "required"
                | "name"
                | "inputSchema"
                | "integer"
                | "number"
                | "boolean"
                | "array"
                | "items"
                | "title"
                | "default"
                | "enum"
                | "null"
                | "anyOf"
                | "additionalProperties"
                | "$schema"
                | "minimum"
                | "maximum"
                | "format"
                | "annotations"
                | "http://json-schema.org/draft-07/schema#"
        );
        if !is_keyword || matches!(place, Place::Name | Place::ParameterName) {
            self.texts.push(Field { node, place, is_identifier });
        }
    }

    fn note_duplicates(&mut self, object: Node<'d>) {
        const FEW: usize = 24;
        let mut keys = object.entries().map(|(key, _)| key);
        let mut first = [""; FEW];
        for (count, key) in keys.by_ref().take(FEW).enumerate() {
            first[count] = key.text();
            if first[..count].contains(&first[count]) {
                self.duplicate_keys.push(key);
            }
        }
        if let Some(next) = keys.next() {
            let mut seen = FxHashSet::from_iter(first);
            self.duplicate_keys.extend(std::iter::once(next).chain(keys).filter(|key| !seen.insert(key.text())));
        }
    }
}
