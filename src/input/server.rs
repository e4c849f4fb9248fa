//! A server as the rest of toolvet sees it, whatever shape it was saved in.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::{
    clients::Entry,
    document::{Document, Node, NodeId, Origin, Syntax},
    model::{ItemKind, Problem},
};

/// What one server declares. A skill, an instruction file or the hooks of one file take the same form.
#[derive(Clone, Debug)]
pub struct Server {
    /// From its record, else from `--name`, else after the file.
    pub name: String,
    /// In input order. A name that is listed twice has two items.
    pub(crate) items: Vec<Item>,
}

impl Server {
    /// The refusal of input in which no server [has substance](Self::has_substance).
    pub(crate) const NO_SUBSTANCE: &str = "nothing to check: the input names a server but lists none of its tools";

    /// A title and a description alone are too little to call a server clean.
    pub(crate) fn has_substance(&self) -> bool {
        self.items.iter().any(Item::has_substance)
    }

    /// Whether it is an MCP server, and not a skill or another text.
    pub(crate) fn is_mcp_server(&self) -> bool {
        self.items.first().is_none_or(|item| item.kind.is_of_server())
    }

    /// The items of one kind.
    pub(crate) fn of_kind(&self, kind: ItemKind) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.kind == kind)
    }

    /// Every tool, copies included.
    pub(crate) fn tools(&self) -> impl Iterator<Item = &Item> {
        self.of_kind(ItemKind::Tool)
    }

    /// How many differently named tools there are.
    pub fn tool_count(&self) -> usize {
        let mut names = FxHashSet::with_capacity_and_hasher(self.items.len(), <_>::default());
        self.tools().filter(|tool| names.insert(tool.name())).count()
    }
}

/// One part of a server, as it stands in its document.
#[derive(Clone, Debug)]
pub struct Item {
    /// What it is.
    pub kind: ItemKind,
    /// It is a launch entry that is not to be started.
    pub is_disabled: bool,
    /// It is a tool as only a client without MCP Apps sees it, so no client sees it beside its namesake.
    pub is_other_form: bool,
    document: Arc<Document>,
    node: NodeId,
    name: Option<NodeId>,
}

impl Item {
    /// `node` is the whole value and `name` the string that names it; both are in `document`.
    pub fn new(kind: ItemKind, document: &Arc<Document>, node: Node, name: Option<Node>) -> Self {
        Self {
            kind,
            is_disabled: false,
            is_other_form: false,
            document: Arc::clone(document),
            node: node.id(),
            name: name.map(Node::id),
        }
    }

    /// A whole text, such as an instruction file, under a name that is not part of it.
    pub fn of_text(kind: ItemKind, name: &str, text: String, origin: Origin) -> Result<Self, Problem> {
        Document::parse(text, Syntax::Text, origin).map(|document| Self::of_document(kind, name, document))
    }

    pub(super) fn of_document(kind: ItemKind, name: &str, mut document: Document) -> Self {
        let name = document.add_label(name);
        let document = Arc::new(document);
        Self::new(kind, &document, document.root(), Some(document.node(name)))
    }

    /// Whether it is more than the server's title or description.
    pub(super) fn has_substance(&self) -> bool {
        !matches!(self.kind, ItemKind::Title | ItemKind::Description)
    }

    /// The document that it stands in.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The whole value, verbatim.
    pub fn node(&self) -> Node<'_> {
        self.document.node(self.node)
    }

    /// The string that names it, if it has a name.
    pub fn name_node(&self) -> Option<Node<'_>> {
        self.name.map(|name| self.document.node(name))
    }

    /// Its name; empty for the server's own text.
    #[inline]
    pub fn name(&self) -> &str {
        self.name_node().map_or("", Node::text)
    }
}

impl From<&Entry> for Item {
    fn from(entry: &Entry) -> Self {
        Self {
            is_disabled: !entry.enabled,
            ..Self::new(ItemKind::Launch, entry.document(), entry.node(), Some(entry.key()))
        }
    }
}
