//! What an object is, by its keys and by where it sits.
//!
//! A server chooses the keys of its own tools, so no key may talk the reader out of a tool: where an object can be
//! read in two ways, it is read in both.

use super::{ItemKind, keys, tool::INPUT_KEYS};
use crate::document::{Kind, Node};

const WRAPPERS: &[&str] = &["function", "custom"];
const LISTS: [(&str, ItemKind); 4] = [
    ("tools", ItemKind::Tool),
    ("prompts", ItemKind::Prompt),
    ("resources", ItemKind::Resource),
    ("resourcetemplates", ItemKind::ResourceTemplate),
];

/// Where a value sits, which decides how little it takes for it to be a tool.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Seat {
    Root,
    RootList,
    Listed(ItemKind),
    Servers,
    Elsewhere,
}

/// What an object is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Item(ItemKind),
    /// An item if it turns out to be part of a server: other files have `resources` too.
    LooseItem(ItemKind),
    /// A tool that also looks like an envelope around others.
    ToolAndRecord,
    /// OpenAI's group of tools, which has a name and a description and nothing else.
    Namespace,
    /// Anything that may hold items further in.
    Record,
}

/// The kind of item that a list, or a folder, of this name holds.
pub(super) fn listed_kind(key: &str) -> Option<ItemKind> {
    LISTS.iter().find(|(plain, _)| keys::spells(key, plain)).map(|&(_, kind)| kind)
}

/// The kind of a list of skills that a server offers, or of their files. Other lists called `skills` have no URIs.
pub(super) fn served_skills(key: Node, list: Node) -> Option<ItemKind> {
    let kind = [ItemKind::Skill, ItemKind::SkillFile].into_iter().find(|kind| key.is(kind.key()))?;
    list.elements().any(|member| has(member, &["uri"], Kind::String)).then_some(kind)
}

pub(super) fn of(object: Node, seat: Seat, name: Option<Node>) -> Shape {
    let has_text = || keys::values(object, &["description", "title"]).any(|text| text.kind() != Kind::Null);
    match seat {
        Seat::Listed(ItemKind::Tool) if name.is_some() && is_namespace(object) => Shape::Namespace,
        Seat::Listed(ItemKind::Tool) if name.is_some() || has_schema(object) => Shape::Item(ItemKind::Tool),
        // A nameless envelope, as around an OpenAI function, is no tool itself.
        Seat::Listed(ItemKind::Tool) if has(object, WRAPPERS, Kind::Object) => Shape::Record,
        Seat::Listed(ItemKind::Tool) if has_text() && !has_tools(object) => Shape::Item(ItemKind::Tool),
        Seat::Listed(ItemKind::Tool) => Shape::Record,
        _ if has(object, &["inputschema"], Kind::Object) => tool(object),
        Seat::Listed(ItemKind::Prompt) if name.is_some() => Shape::Item(ItemKind::Prompt),
        Seat::Listed(kind) if kind != ItemKind::Prompt && has(object, &["uri", "uritemplate"], Kind::String) => {
            Shape::Item(kind)
        }
        Seat::Listed(kind) if has_text() && !has_tools(object) => Shape::LooseItem(kind),
        Seat::Listed(_) => Shape::Record,
        _ if name.is_none() || is_openapi_parameter(object) => Shape::Record,
        // Outside a list, a name and a schema beside `tools` are a server's settings.
        _ if has_schema(object) && (seat == Seat::RootList || !has_tools(object)) => tool(object),
        Seat::RootList if has(object, &["description"], Kind::String) && !has_tools(object) => tool(object),
        _ => Shape::Record,
    }
}

fn tool(object: Node) -> Shape {
    if has_tools(object) || has(object, &["result"], Kind::Object) {
        Shape::ToolAndRecord
    } else {
        Shape::Item(ItemKind::Tool)
    }
}

/// The string that names an item or a record.
pub(super) fn name(object: Node) -> Option<Node> {
    keys::string(object, &["name", "tool", "toolname"])
}

/// Whether this makes any array that it is in a list of tools.
pub(super) fn is_plainly_a_tool(value: Node) -> bool {
    has(value, &["inputschema"], Kind::Object) && !has_tools(value)
}

/// Whether this entry is an OpenAI tool inside its envelope, where it need not have a schema.
pub(super) fn is_wrapped_tool(key: Node, value: Node) -> bool {
    WRAPPERS.contains(&key.text()) && name(value).is_some() && has(value, &["description"], Kind::String)
}

/// Whether it has a list of tools, and not only the `tools` switch of a server's capabilities.
pub(super) fn has_tools(object: Node) -> bool {
    let is_list = |value: Node| {
        value.kind() == Kind::Array
            || name(value).is_some()
            || value.entries().any(|(_, member)| member.kind() == Kind::Object)
    };
    keys::values(object, &["tools"]).any(is_list)
}

/// Whether the value of a list's key is an object that holds the members by name. PowerShell writes a list of one as
/// that one, and some programs put a whole result there.
pub(super) fn is_keyed(list: Node) -> bool {
    list.kind() == Kind::Object && name(list).is_none() && !has(list, &["tools"], Kind::Array)
}

/// Whether it is the answer to `initialize` or `server/discover`, or a server's record of one.
pub(super) fn is_greeting(object: Node) -> bool {
    has(object, &["protocolversion", "server"], Kind::String)
        || has(object, &["serverinfo"], Kind::Object)
        || has(object, &["supportedversions"], Kind::Array)
}

/// Whether the members of `properties` describe a value, as in a JSON Schema, whatever they are called.
pub(super) fn is_json_schema(object: Node, properties: Node) -> bool {
    let is_schema = |(_, value): (Node, Node)| matches!(value.kind(), Kind::Object | Kind::Bool);
    object.get("type").is_some_and(|kind| kind.is("object"))
        && properties.kind() == Kind::Object
        && properties.entries().all(is_schema)
}

fn has(object: Node, plain: &[&str], kind: Kind) -> bool {
    keys::values(object, plain).any(|value| value.kind() == kind)
}

fn has_schema(object: Node) -> bool {
    object.entries().any(|(key, value)| {
        if keys::spells(key.text(), "arguments") {
            // A manifest keeps its server's settings under this key too, by name.
            return value.kind() == Kind::Array || value.get("properties").is_some();
        }
        value.kind() == Kind::Object && keys::spells_any(key.text(), INPUT_KEYS)
    })
}

fn is_namespace(object: Node) -> bool {
    let fits = |(key, value): (Node, Node)| match key.text() {
        "tools" => value.elements().next().is_some() && value.elements().all(|tool| name(tool).is_some()),
        "name" | "description" => matches!(value.kind(), Kind::String | Kind::Null),
        key => key == "type" && value.text() == "namespace",
    };
    object.get("tools").is_some() && object.entries().all(fits)
}

/// It has a name and a schema too.
fn is_openapi_parameter(object: Node) -> bool {
    let places = ["query", "querystring", "header", "path", "cookie", "body", "formData"];
    object.get("in").is_some_and(|place| places.contains(&place.text()))
}
