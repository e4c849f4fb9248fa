//! Finds the servers in a document by one walk for every shape.
//!
//! A tool is an object with a name that has a schema, or sits in a `tools` list, or sits in the root list with a
//! description. It belongs to the nearest record around it that names a server.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Item, ItemKind, Server, keys, registry,
    shape::{self, Seat, Shape},
    unread,
};
use crate::{
    clients,
    document::{Document, Kind, Node},
    model::Problem,
};

const SERVER_NAME_KEYS: &[&str] = &["server", "servername", "serverlabel", "mcpserver"];
const IDENTITY_KEYS: &[&str] = &["serverinfo", "server", "io.modelcontextprotocol/serverinfo"];
const ENVELOPE_KEYS: &[&str] = &["result", "response", "data", "body", "payload", "params"];
/// The group of all that no record names.
const UNNAMED: usize = 0;

/// What is known of a document from outside it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context<'a> {
    /// The name of a server that no record names.
    pub name: &'a str,
    /// What the root is, where its path tells. All of it then belongs to the server `name`.
    pub kind: Option<ItemKind>,
    /// It is one line of JSON Lines.
    pub is_line: bool,
    /// The user named its file.
    pub is_named: bool,
}

/// What one document holds.
#[derive(Default)]
pub(super) struct Found {
    pub servers: Vec<Server>,
    pub problems: Vec<Problem>,
    /// The document is one bare tool, so its neighbours in the file are the rest of its server.
    pub is_bare_tool: bool,
}

/// The saved servers of a document, then those that it configures.
pub(super) fn servers(document: &Arc<Document>, context: Context) -> Found {
    let clients::Found { mut entries, mut problems, included } = clients::entries(document);
    // The walk of a folder comes to the included files by itself.
    if let Some(manifest) = document.origin().file.as_deref().filter(|_| context.is_named && !included.is_empty()) {
        let included = clients::included(manifest, &included);
        entries.extend(included.entries);
        problems.extend(included.problems);
    }
    let configured = entries.iter().map(|entry| Server { name: entry.name.clone(), items: vec![entry.into()] });
    let configured: Vec<_> = configured.chain(registry::servers(document)).collect();
    // A registry's `server.json` has a name and a description too.
    let is_in_a_row = configured.is_empty() && (context.is_line || document.roots().nth(1).is_some());
    let mut finder = Finder::new(document);
    document.roots().for_each(|root| finder.visit_root(root, context.kind, is_in_a_row));
    let mut found = finder.finish(context);
    if !configured.is_empty() {
        // An entry that lists tool names makes an empty server here too.
        found.servers.retain(|server| !server.items.is_empty());
        found.servers.extend(configured);
    }
    found.problems.extend(problems);
    found
}

/// The items under one name.
#[derive(Default)]
struct Group<'d> {
    name: Option<&'d str>,
    items: Vec<Item>,
    /// Any file may have `instructions` or a `description`; it takes more to be a server.
    is_server: bool,
}

struct Finder<'d> {
    document: &'d Arc<Document>,
    groups: Vec<Group<'d>>,
    by_name: FxHashMap<&'d str, usize>,
    found: Found,
    /// What is being visited is already part of a tool, so no text is taken more than twice.
    is_inside_tool: bool,
}

impl<'d> Finder<'d> {
    fn new(document: &'d Arc<Document>) -> Self {
        let (groups, by_name) = (vec![Group::default()], FxHashMap::default());
        Self { document, groups, by_name, found: Found::default(), is_inside_tool: false }
    }

    fn finish(mut self, context: Context) -> Found {
        // Text for the model counts wherever it stands, once the document is known to be about a server.
        let is_about_servers = context.kind.is_some() || self.groups.iter().any(|group| group.is_server);
        self.groups
            .retain(|group| group.is_server || (is_about_servers && group.items.iter().any(Item::has_substance)));
        let name = |group: &Group| group.name.filter(|_| context.kind.is_none()).unwrap_or(context.name).to_owned();
        let servers = self.groups.into_iter().map(|group| Server { name: name(&group), items: group.items });
        Found { servers: servers.collect(), ..self.found }
    }

    fn visit_root(&mut self, root: Node<'d>, kind: Option<ItemKind>, is_in_a_row: bool) {
        let seat = match kind {
            Some(ItemKind::Instructions) => return self.add_text(UNNAMED, ItemKind::Instructions, root),
            Some(kind) => Seat::Listed(kind),
            None => Seat::Root,
        };
        // Values in a row are a root list without its brackets.
        if !self.visit(root, seat, None, UNNAMED) && is_in_a_row && !is_manifest(root) {
            let name = shape::name(root);
            if shape::of(root, Seat::RootList, name) == Shape::Item(ItemKind::Tool) {
                self.add_item(UNNAMED, ItemKind::Tool, root, name);
                self.found.is_bare_tool = true;
            }
        }
    }

    /// `key` is the value's key if that may be its name. Returns whether it is, or holds, an item.
    fn visit(&mut self, node: Node<'d>, seat: Seat, key: Option<Node<'d>>, group: usize) -> bool {
        match node.kind() {
            Kind::Object => self.visit_object(node, seat, key, group),
            Kind::Array => {
                let seat = match seat {
                    Seat::Listed(_) => seat,
                    _ if node.elements().any(shape::is_plainly_a_tool) => Seat::Listed(ItemKind::Tool),
                    Seat::Root => Seat::RootList,
                    _ => seat,
                };
                node.elements().fold(false, |any, element| self.visit(element, seat, None, group) | any)
            }
            _ => {
                self.note_quoted(node, seat);
                false
            }
        }
    }

    fn visit_object(&mut self, object: Node<'d>, seat: Seat, key: Option<Node<'d>>, group: usize) -> bool {
        let own_name = shape::name(object);
        let name = own_name.or(key);
        match shape::of(object, seat, own_name) {
            Shape::Item(kind) => {
                self.add_item(group, kind, object, name);
                self.found.is_bare_tool = seat == Seat::Root;
                true
            }
            Shape::LooseItem(kind) => {
                self.groups[group].items.push(Item::new(kind, self.document, object, name));
                false
            }
            Shape::ToolAndRecord if !self.is_inside_tool => {
                self.add_item(group, ItemKind::Tool, object, name);
                self.is_inside_tool = true;
                self.visit_record(object, seat, group);
                self.is_inside_tool = false;
                true
            }
            Shape::Namespace => {
                keys::values(object, &["name"]).for_each(|name| self.add_text(group, ItemKind::Title, name));
                self.add_description(group, object);
                keys::values(object, &["tools"]).fold(false, |any, tools| self.visit(tools, seat, None, group) | any)
            }
            Shape::Record | Shape::ToolAndRecord => {
                let implied = match seat {
                    Seat::Servers => key.or(own_name),
                    Seat::Listed(_) => None,
                    _ => name.filter(|_| group == UNNAMED && shape::has_tools(object)),
                };
                let group = self.group_named(keys::string(object, SERVER_NAME_KEYS).or(implied)).unwrap_or(group);
                self.visit_record(object, seat, group)
            }
        }
    }

    fn visit_record(&mut self, record: Node<'d>, seat: Seat, group: usize) -> bool {
        let has_tools = shape::has_tools(record);
        let is_greeting = shape::is_greeting(record);
        // The seat of a tool passes through an envelope.
        let is_tool_envelope = seat == Seat::Listed(ItemKind::Tool) && !has_tools;
        // Beside a list of tools under a server's name, the other lists are other servers'.
        let lists_by_server = seat == Seat::Root
            && !has_tools
            && record.entries().any(|(_, list)| list.elements().any(shape::is_plainly_a_tool));
        let (mut any, mut speaks) = (false, false);
        for (key, value) in record.entries().filter(|(_, value)| may_hold_text(*value)) {
            let spells = |plain: &[&str]| keys::spells_any(key.text(), plain);
            if let Some(kind) = shape::listed_kind(key.text()) {
                any |= self.visit_members(value, Seat::Listed(kind), group);
            } else if has_tools && key.is("toolsWithoutApps") {
                let known = self.groups[group].items.len();
                any |= self.visit_members(value, Seat::Listed(ItemKind::Tool), group);
                self.groups[group].items[known..].iter_mut().for_each(|item| item.is_other_form = true);
            } else if let Some(kind) = shape::served_skills(key, value) {
                value.elements().for_each(|member| self.add_item(group, kind, member, keys::string(member, &["uri"])));
                any = true;
            } else if spells(&["servers", "mcpservers"]) {
                any |= self.visit_members(value, Seat::Servers, group);
            } else if spells(&["instructions", "serverinstructions"])
                && (value.kind() == Kind::String || has_tools || is_greeting)
            {
                self.add_text(group, ItemKind::Instructions, value);
                speaks |= is_text(value);
            } else if key.is("properties") && shape::is_json_schema(record, value) {
                any |= value
                    .entries()
                    .fold(false, |any, (_, schema)| self.visit(schema, Seat::Elsewhere, None, group) | any);
            } else if matches!(value.kind(), Kind::Object | Kind::Array) {
                if spells(IDENTITY_KEYS) {
                    speaks |= self.add_identity(group, value);
                }
                let may_be_name = seat == Seat::Root && group == UNNAMED && !spells(ENVELOPE_KEYS);
                let is_tool = is_tool_envelope || shape::is_wrapped_tool(key, value);
                let inner = match value.kind() {
                    _ if is_tool => Seat::Listed(ItemKind::Tool),
                    Kind::Array if lists_by_server => Seat::RootList,
                    _ => Seat::Elsewhere,
                };
                any |= self.visit(value, inner, may_be_name.then_some(key), group);
            } else {
                self.note_quoted(value, Seat::Elsewhere);
            }
        }
        if is_tool_envelope {
            self.add_description(group, record);
        } else if (has_tools && (any || seat != Seat::Elsewhere)) || (seat == Seat::Root && is_manifest(record)) {
            self.add_identity(group, record);
            // A list whose tools all name servers of their own is none itself.
            self.groups[group].is_server |= !any;
        }
        self.groups[group].is_server |= is_greeting && speaks;
        self.note_unread(record, has_tools, group);
        any
    }

    /// Visits the members of a list, or of an object that holds them by name.
    fn visit_members(&mut self, list: Node<'d>, seat: Seat, group: usize) -> bool {
        if !shape::is_keyed(list) {
            return self.visit(list, seat, None, group);
        }
        list.entries().fold(false, |any, (key, member)| self.visit(member, seat, Some(key), group) | any)
    }

    /// Reports a string that holds definitions as text.
    fn note_quoted(&mut self, value: Node<'d>, seat: Seat) {
        let listed = if let Seat::Listed(kind) = seat { Some(kind) } else { None };
        // A rule pack's examples are such strings.
        let is_pack = || self.document.root().get("rules").is_some();
        if value.as_str().is_some_and(|text| unread::is_quoted_list(text, listed.is_some()))
            && !self.is_inside_tool
            && (listed.is_some() || !is_pack())
        {
            let what = listed.map_or("definitions", ItemKind::key);
            let cause = match value.text().starts_with('@') {
                true => format!(
                    "PowerShell cut these {what} short, so they were not read; save them with ConvertTo-Json -Depth 100"
                ),
                false => {
                    format!("these {what} are JSON or Python inside a string, and were not read; unquote them first")
                }
            };
            self.found.problems.push(Problem::at(value.location(), cause));
        }
    }

    /// Reports the signs that a record holds only part of its server's list.
    fn note_unread(&mut self, record: Node<'d>, has_tools: bool, group: usize) {
        let is_cursor = |value: &Node| !matches!(value.kind(), Kind::Null | Kind::Bool);
        if let Some(cursor) = keys::values(record, &["nextcursor"]).find(is_cursor)
            && record.entries().any(|(key, _)| shape::listed_kind(key.text()).is_some())
        {
            let cause = "this is one page of a longer list (it has a nextCursor), so the rest was not read";
            self.found.problems.push(Problem::at(cursor.location(), cause));
        }
        // What `toolvet capture` writes when it could not read a list to its end.
        for reason in record.get("incomplete").filter(|_| has_tools).into_iter().flat_map(Node::elements) {
            let problem = Problem::at(reason.location(), format_args!("incomplete capture: {}", reason.text()));
            let server = self.groups[group].name.map(|name| name[..name.floor_char_boundary(200)].to_owned());
            self.found.problems.push(Problem { server, ..problem });
        }
    }

    fn add_item(&mut self, group: usize, kind: ItemKind, object: Node<'d>, name: Option<Node<'d>>) {
        // Inside a named record, a tool's own `server` key must not move it to another server.
        let stated = (group == UNNAMED).then(|| keys::string(object, SERVER_NAME_KEYS)).flatten();
        let group = self.group_named(stated).unwrap_or(group);
        self.groups[group].items.push(Item::new(kind, self.document, object, name));
        self.groups[group].is_server = true;
    }

    /// Takes the name, title and description that a server gives itself. Returns whether there was any text.
    fn add_identity(&mut self, group: usize, identity: Node<'d>) -> bool {
        let name = &mut self.groups[group].name;
        *name = name.or(keys::string(identity, &["name"]).map(Node::text));
        // A name or a version that is prose is read as the server's title.
        let labels = keys::values(identity, &["name", "version"]);
        let prose = labels.filter(|text| !crate::text::chars::is_label(text.text()));
        prose.for_each(|text| self.add_text(group, ItemKind::Title, text));
        self.add_description(group, identity)
    }

    fn add_description(&mut self, group: usize, object: Node<'d>) -> bool {
        let before = self.groups[group].items.len();
        keys::values(object, &["title"]).for_each(|text| self.add_text(group, ItemKind::Title, text));
        let descriptions = keys::values(object, &["description", "serverdescription"]);
        descriptions.for_each(|text| self.add_text(group, ItemKind::Description, text));
        self.groups[group].items.len() > before
    }

    fn add_text(&mut self, group: usize, kind: ItemKind, text: Node<'d>) {
        // Clients put instructions into the prompt whatever their type.
        if is_text(text) && (text.kind() == Kind::String || kind == ItemKind::Instructions) {
            self.groups[group].items.push(Item::new(kind, self.document, text, None));
        }
    }

    fn group_named(&mut self, name: Option<Node<'d>>) -> Option<usize> {
        let name = name?.text();
        Some(*self.by_name.entry(name).or_insert_with(|| {
            self.groups.push(Group { name: Some(name), ..Group::default() });
            self.groups.len() - 1
        }))
    }
}

fn may_hold_text(value: Node) -> bool {
    matches!(value.kind(), Kind::String | Kind::Array | Kind::Object)
}

fn is_text(value: Node) -> bool {
    value.as_str().is_some_and(|text| !text.is_empty())
        || value.elements().next().is_some()
        || value.entries().next().is_some()
}

/// A registry's description of a server, which may list no tools.
fn is_manifest(root: Node) -> bool {
    keys::values(root, &["installations"]).next().is_some()
}
