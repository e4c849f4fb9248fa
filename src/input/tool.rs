//! The well-known fields of a tool, in any shape and key spelling.

use super::{Item, keys};
use crate::document::Node;

/// The keys that hold a tool's input schema or its flat list of arguments.
pub const INPUT_KEYS: &[&str] = &["inputschema", "parameters", "arguments", "schema", "parametersjsonschema"];

/// A view of one tool's definition.
#[derive(Clone, Copy)]
pub struct Tool<'d>(Node<'d>);

impl<'d> Tool<'d> {
    /// Views an item as a tool.
    pub fn new(item: &'d Item) -> Self {
        Self(item.node())
    }

    /// The description; empty if there is none.
    pub fn description(self) -> &'d str {
        keys::string(self.0, &["description"]).map_or("", Node::text)
    }

    /// The name and the schema of each top-level parameter.
    pub fn parameters(self) -> impl Iterator<Item = (&'d str, Node<'d>)> {
        keys::values(self.0, INPUT_KEYS).flat_map(|input| {
            let listed = input.elements().filter_map(|argument| Some((argument.get("name")?.text(), argument)));
            let keyed = keys::values(input, &["properties"]).flat_map(Node::entries);
            listed.chain(keyed.map(|(name, schema)| (name.text(), schema)))
        })
    }

    /// `readOnlyHint`, if it is stated.
    pub fn read_only(self) -> Option<bool> {
        self.hint("readonlyhint")
    }

    /// `destructiveHint`, if it is stated.
    pub fn destructive(self) -> Option<bool> {
        self.hint("destructivehint")
    }

    /// `openWorldHint`, if it is stated.
    pub fn open_world(self) -> Option<bool> {
        self.hint("openworldhint")
    }

    fn hint(self, name: &str) -> Option<bool> {
        let name = [name];
        let stated = keys::values(self.0, &["annotations"]).flat_map(|annotations| keys::values(annotations, &name));
        let value = |hint: Node| ["false", "true"].iter().position(|word| hint.text().eq_ignore_ascii_case(word));
        stated.filter_map(value).last().map(|position| position == 1)
    }
}
