//! Finds the servers in a document by one rule for every shape.
//!
//! A tool is an object with a name that has a schema, or sits in a `tools` list, or sits in the root list with a
//! description. It belongs to the nearest record around it that names a server.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Item, ItemKind, Server, keys, tool::INPUT_KEYS};
use crate::{
    document::{Document, Kind, Node},
    model::Problem,
};

const SERVER_NAME_KEYS: &[&str] = &["server", "servername", "serverlabel", "mcpserver"];
const LISTS: [(&str, ItemKind); 4] = [
    ("tools", ItemKind::Tool),
    ("prompts", ItemKind::Prompt),
    ("resources", ItemKind::Resource),
    ("resourcetemplates", ItemKind::ResourceTemplate),
];

/// What one document holds.
#[derive(Default)]
pub(super) struct Found {
    pub servers: Vec<Server>,
    pub problems: Vec<Problem>,
    /// The document is one bare tool, so its neighbours in the file are the rest of its server.
    pub is_bare_tool: bool,
}

/// The kind of item that a list, or a folder, of this name holds.
pub(super) fn listed_kind(key: &str) -> Option<ItemKind> {
    LISTS.iter().find(|(plain, _)| keys::spells(key, plain)).map(|&(_, kind)| kind)
}

/// `kind` says what the root is, where its path tells. A server that no record names is `default_name`.
pub(super) fn find(document: &Arc<Document>, kind: Option<ItemKind>, default_name: &str) -> Found {
    let mut finder = Finder { document, groups: Vec::new(), by_label: FxHashMap::default(), found: Found::default() };
    for root in document.roots() {
        if kind == Some(ItemKind::Instructions) {
            finder.add_text(None, ItemKind::Instructions, root);
        } else {
            finder.visit(root, kind.map_or(Seat::Root, Seat::Listed), None, None);
        }
    }
    let groups = finder.groups.into_iter().filter(|group| group.is_server || kind.is_some());
    let servers =
        groups.map(|group| Server { name: group.name.unwrap_or(default_name).to_owned(), items: group.items });
    Found { servers: servers.collect(), ..finder.found }
}

/// An array, or an object of objects; not the `tools` switch in a server's capabilities.
fn is_list(value: Node) -> bool {
    value.kind() == Kind::Array || value.entries().any(|(_, member)| member.kind() == Kind::Object)
}

fn is_schema(key: &str, value: Node) -> bool {
    if keys::spells(key, "arguments") {
        // A manifest keeps its server's settings under this key too, by name.
        return value.kind() == Kind::Array || value.get("properties").is_some();
    }
    value.kind() == Kind::Object && keys::spells_any(key, INPUT_KEYS)
}

/// Where a value sits, which decides how little it takes for it to be a tool.
#[derive(Clone, Copy, PartialEq)]
enum Seat {
    Root,
    RootList,
    Listed(ItemKind),
    Servers,
    Elsewhere,
}

struct Group<'d> {
    name: Option<&'d str>,
    items: Vec<Item>,
    /// Any file may have `instructions` or a `description`; it takes more to be a server.
    is_server: bool,
}

struct Finder<'d> {
    document: &'d Arc<Document>,
    groups: Vec<Group<'d>>,
    by_label: FxHashMap<Option<&'d str>, usize>,
    found: Found,
}

impl<'d> Finder<'d> {
    /// `key` is the value's key if that may be its name. Returns whether it is, or holds, an item.
    fn visit(&mut self, node: Node<'d>, seat: Seat, key: Option<Node<'d>>, label: Option<&'d str>) -> bool {
        if node.kind() != Kind::Object {
            let seat = if seat == Seat::Root { Seat::RootList } else { seat };
            return node.elements().fold(false, |any, element| self.visit(element, seat, None, label) | any);
        }
        let has = |plain, kind| keys::values(node, plain).any(|value| value.kind() == kind);
        let own_name = keys::string(node, &["name", "tool", "toolname"]);
        let has_input_schema = has(&["inputschema"], Kind::Object);
        let is_described = || has(&["description"], Kind::String);
        let has_schema = || has_input_schema || node.entries().any(|(key, value)| is_schema(key.text(), value));
        let has_tools = keys::values(node, &["tools"]).any(is_list);
        let is_record = has_tools && !(has_input_schema || (seat == Seat::Listed(ItemKind::Tool) && has_schema()));
        let kind = match seat {
            Seat::Listed(ItemKind::Tool) => {
                (own_name.is_some() || is_described() || has_schema()).then_some(ItemKind::Tool)
            }
            _ if has_input_schema => Some(ItemKind::Tool),
            Seat::Listed(ItemKind::Prompt) => own_name.map(|_| ItemKind::Prompt),
            Seat::Listed(kind) => has(&["uri", "uritemplate"], Kind::String).then_some(kind),
            // An OpenAPI parameter has a name and a schema too.
            _ if own_name.is_none() || has(&["in"], Kind::String) => None,
            _ => (has_schema() || (seat == Seat::RootList && is_described())).then_some(ItemKind::Tool),
        };
        let stated = keys::string(node, SERVER_NAME_KEYS).map(Node::text);
        match kind {
            // A nameless envelope, as around an OpenAI function, is no tool itself.
            Some(kind)
                if !is_record && (own_name.is_some() || has_input_schema || !has(&["function"], Kind::Object)) =>
            {
                let item = Item::new(kind, self.document, node, own_name.or(key));
                // Inside a named record, a tool's own `server` key must not move it to another server.
                let group = self.group(label.or(stated));
                group.items.push(item);
                group.is_server = true;
                self.found.is_bare_tool = seat == Seat::Root;
                true
            }
            _ => {
                let implied = match seat {
                    Seat::Servers => key.or(own_name).map(Node::text).or(label),
                    Seat::Listed(_) => label,
                    _ => label.or(own_name.or(key).filter(|_| is_record).map(Node::text)),
                };
                self.visit_record(node, seat, stated.or(implied), is_record)
            }
        }
    }

    fn visit_record(&mut self, record: Node<'d>, seat: Seat, label: Option<&'d str>, has_tools: bool) -> bool {
        let mut any = false;
        for (key, value) in record.entries() {
            let spells = |plain: &[&str]| keys::spells_any(key.text(), plain);
            if value.kind() == Kind::String {
                if spells(&["instructions", "serverinstructions"]) {
                    self.add_text(label, ItemKind::Instructions, value);
                }
            } else if let Some(kind) = listed_kind(key.text()) {
                any |= self.visit_members(value, Seat::Listed(kind), label);
            } else if spells(&["servers", "mcpservers"]) {
                any |= self.visit_members(value, Seat::Servers, label);
            } else {
                if spells(&["serverinfo", "server", "io.modelcontextprotocol/serverinfo"])
                    && value.kind() == Kind::Object
                {
                    self.add_identity(label, value);
                }
                // The seat of a tool passes through an envelope.
                let inner = if seat == Seat::Listed(ItemKind::Tool) && !has_tools { seat } else { Seat::Elsewhere };
                let is_envelope = spells(&["result", "response", "data", "body", "payload", "params"]);
                any |= self.visit(
                    value,
                    inner,
                    (seat == Seat::Root && !is_envelope && label.is_none()).then_some(key),
                    label,
                );
            }
        }
        let is_manifest = seat == Seat::Root && keys::values(record, &["installations"]).next().is_some();
        if (has_tools && (any || seat != Seat::Elsewhere)) || is_manifest {
            self.add_identity(label, record);
            // A list whose tools all name servers of their own is none itself.
            self.group(label).is_server |= !any;
        }
        if keys::string(record, &["protocolversion", "server"]).is_some()
            && keys::string(record, &["instructions"]).is_some()
        {
            self.group(label).is_server = true;
        }
        if let Some(cursor) = keys::string(record, &["nextcursor"])
            && record.entries().any(|(key, _)| listed_kind(key.text()).is_some())
        {
            let cause = "this is one page of a longer list (it has a nextCursor), so the rest was not read";
            self.found.problems.push(Problem::at(cursor.location(), cause));
        }
        // What `toolvet capture` writes when it could not read a list to its end.
        for reason in record.get("incomplete").filter(|_| has_tools).into_iter().flat_map(Node::elements) {
            let problem = Problem::at(reason.location(), format_args!("incomplete capture: {}", reason.text()));
            self.found.problems.push(Problem { server: label.map(str::to_owned), ..problem });
        }
        any
    }

    /// Visits the members of a list, or of an object that holds them by name.
    fn visit_members(&mut self, list: Node<'d>, seat: Seat, label: Option<&'d str>) -> bool {
        if list.kind() == Kind::Array
            || keys::values(list, &["tools", "inputschema"]).any(|inner| inner.kind() == Kind::Array)
        {
            return self.visit(list, seat, None, label);
        }
        list.entries().fold(false, |any, (key, member)| self.visit(member, seat, Some(key), label) | any)
    }

    /// Takes the name, title and description that a server gives itself.
    fn add_identity(&mut self, label: Option<&'d str>, identity: Node<'d>) {
        for (plain, kind) in [("title", ItemKind::Title), ("description", ItemKind::Description)] {
            keys::values(identity, &[plain]).for_each(|text| self.add_text(label, kind, text));
        }
        let group = self.group(label);
        group.name = group.name.or(keys::string(identity, &["name"]).map(Node::text));
    }

    fn add_text(&mut self, label: Option<&'d str>, kind: ItemKind, text: Node<'d>) {
        if text.as_str().is_some_and(|text| !text.is_empty()) {
            let item = Item::new(kind, self.document, text, None);
            self.group(label).items.push(item);
        }
    }

    fn group(&mut self, label: Option<&'d str>) -> &mut Group<'d> {
        let index = *self.by_label.entry(label).or_insert_with(|| {
            self.groups.push(Group { name: label, items: Vec::new(), is_server: false });
            self.groups.len() - 1
        });
        &mut self.groups[index]
    }
}
