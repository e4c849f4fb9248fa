//! Collects the pages of a list, apart from the I/O.

use std::fmt;

use rustc_hash::FxHashSet;

use super::{json, skills};
use crate::{
    document::{Kind, Node},
    model::{ItemKind, limits},
};

/// As JSON.
const EMPTY_CURSOR: &str = "\"\"";

/// One of the lists that a server can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct List {
    pub kind: ItemKind,
    pub method: &'static str,
    /// The server capability that announces it, which also names its change notice.
    pub capability: &'static str,
}

impl List {
    pub(crate) const TOOLS: Self = Self { kind: ItemKind::Tool, method: "tools/list", capability: "tools" };
    pub(crate) const PROMPTS: Self = Self { kind: ItemKind::Prompt, method: "prompts/list", capability: "prompts" };
    pub(crate) const RESOURCES: Self =
        Self { kind: ItemKind::Resource, method: "resources/list", capability: "resources" };
    pub(crate) const TEMPLATES: Self =
        Self { kind: ItemKind::ResourceTemplate, method: "resources/templates/list", capability: "resources" };
    pub(crate) const SKILLS: Self = Self { kind: ItemKind::Skill, method: "skills/list", capability: "skills" };

    pub(crate) const ALL: [Self; 5] = [Self::TOOLS, Self::PROMPTS, Self::RESOURCES, Self::TEMPLATES, Self::SKILLS];

    /// Whether the result of `initialize` or `server/discover` announces it.
    pub(crate) fn is_announced_in(self, opening: Node) -> bool {
        let capability = |key| opening.get("capabilities")?.get(key);
        let extension = || capability("extensions").filter(|_| self == Self::SKILLS)?.get(skills::EXTENSION);
        let announced = extension().or(capability(self.capability));
        announced.is_some_and(|value| value.kind() != Kind::Null)
    }
}

/// The items of a list so far. It displays as their JSON array.
pub(crate) struct Pages {
    list: List,
    items: Vec<String>,
    /// Pages are no snapshot, so an item may come again. Copies within one page are the server's doing, and stay.
    on_earlier_pages: FxHashSet<String>,
    cursors: FxHashSet<String>,
    follows_empty_cursor: bool,
    bytes: usize,
}

impl Pages {
    pub(crate) fn new(list: List) -> Self {
        Self {
            list,
            items: Vec::new(),
            on_earlier_pages: FxHashSet::default(),
            cursors: FxHashSet::default(),
            follows_empty_cursor: false,
            bytes: 0,
        }
    }

    /// The parameters that ask for a page. Both arguments are JSON.
    pub(crate) fn params(cursor: Option<&str>, meta: Option<&str>) -> String {
        let fields =
            [("cursor", cursor), ("_meta", meta)].map(|(key, json)| json.map(|json| format!("\"{key}\":{json}")));
        format!("{{{}}}", fields.into_iter().flatten().collect::<Vec<_>>().join(","))
    }

    /// Takes the result of one request, and gives the cursor of the next page as JSON, if there is one.
    /// After an error the items read so far remain.
    pub(crate) fn add(&mut self, result: Node) -> Result<Option<String>, String> {
        let key = self.list.kind.key();
        // Every copy of the key counts: clients differ in which they read. Go writes an empty list as null.
        let arrays: Vec<_> = result.entries().filter(|(name, _)| name.text() == key).map(|(_, array)| array).collect();
        if arrays.is_empty() || arrays.iter().any(|array| !matches!(array.kind(), Kind::Array | Kind::Null)) {
            return Err(format!("the answer has no list of {key}"));
        }
        let (first_new, has_items) = (self.items.len(), arrays.iter().any(|array| array.size() > 1));
        for item in arrays.into_iter().flat_map(Node::elements).map(json::text) {
            if !self.on_earlier_pages.contains(&item) {
                self.count(&item)?;
                self.items.push(item);
            }
        }
        let Some(cursor) = result.get("nextCursor").filter(|cursor| cursor.kind() != Kind::Null) else {
            return Ok(None);
        };
        if !matches!(cursor.kind(), Kind::String | Kind::Number) {
            return Err("the cursor is not a string".into());
        }
        let cursor = json::text(cursor);
        self.count(&cursor)?;
        // Some servers end their last page with an empty cursor, and answer that with their first page again.
        let only_repeats = self.items.len() == first_new && (has_items || cursor == EMPTY_CURSOR);
        if std::mem::replace(&mut self.follows_empty_cursor, cursor == EMPTY_CURSOR) && only_repeats {
            return Ok(None);
        }
        if !self.cursors.insert(cursor.clone()) {
            return Err("the server repeats a cursor, so the list has no end".into());
        }
        if self.cursors.len() >= limits::PAGES {
            return Err(format!("the list is longer than the limit of {} pages", limits::PAGES));
        }
        self.on_earlier_pages.extend(self.items[first_new..].iter().cloned());
        Ok(Some(cursor))
    }

    /// Gets ready to read the list again from its first page. What was read stays, and is not added twice.
    pub(crate) fn start_again(&mut self) {
        self.on_earlier_pages.extend(self.items.iter().cloned());
        self.cursors.clear();
        self.follows_empty_cursor = false;
    }

    /// How many items have been read.
    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    fn count(&mut self, text: &str) -> Result<(), String> {
        self.bytes += text.len() + size_of::<String>();
        if self.bytes > limits::MESSAGE_BYTES {
            return Err(format!("the list is larger than the limit of {} MiB", limits::MESSAGE_BYTES >> 20));
        }
        Ok(())
    }
}

impl fmt::Display for Pages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.items.join(","))
    }
}
