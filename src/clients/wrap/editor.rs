//! Edits one JSON object in place, so that its comments and layout stay, and each edit can be undone to the byte.

use std::ops::Range;

use crate::document::{Document, Kind, Node, Origin, Syntax};

/// The text of an object. Members are named by their path of keys, and values are given as JSON text.
/// An edit gives `None` if its member is not there.
pub(super) struct Editor(Document);

/// `text` as a JSON string.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The bytes that spell a node, quotes included.
pub(super) fn extent(node: Node) -> Range<usize> {
    let (span, quotes) = (node.span(), usize::from(node.kind() == Kind::String));
    span.start - quotes..span.end + quotes
}

impl Editor {
    pub(super) fn new(text: &str) -> Option<Self> {
        Document::parse(text.to_owned(), Syntax::Json, Origin::default()).ok().map(Self)
    }

    pub(super) fn text(&self) -> &str {
        self.0.source()
    }

    pub(super) fn get(&self, path: &[&str]) -> Option<Node<'_>> {
        path.iter().try_fold(self.0.root(), |node, key| node.get(key))
    }

    /// A node as it is spelled.
    pub(super) fn spelling(&self, node: Node) -> String {
        self.text()[extent(node)].to_owned()
    }

    pub(super) fn set(&mut self, path: &[&str], value: &str) -> Option<()> {
        self.splice(extent(self.get(path)?), value)
    }

    pub(super) fn rename(&mut self, path: &[&str], key: &str) -> Option<()> {
        let (members, at) = self.among(path)?;
        self.splice(extent(members[at].0), &quoted(key))
    }

    /// Adds `member`, which is `"key": value`, after the one at `path`: on a new line if that one starts a line.
    pub(super) fn insert_after(&mut self, path: &[&str], member: &str) -> Option<()> {
        let (members, at) = self.among(path)?;
        let (key, end) = (members[at].0, extent(members[at].1).end);
        self.splice(end..end, &format!(",{}{member}", self.space_before(key)))
    }

    /// Adds members or elements at the start of the object or array at `path`.
    pub(super) fn prepend(&mut self, path: &[&str], parts: &[String]) -> Option<()> {
        let container = self.get(path)?;
        let Some(first) = container.elements().chain(container.entries().map(|(key, _)| key)).next() else {
            let inside = container.span().start + 1;
            return self.splice(inside..inside, &parts.join(", "));
        };
        let (start, space) = (extent(first).start, self.space_before(first));
        self.splice(start..start, &parts.iter().map(|part| format!("{part},{space}")).collect::<String>())
    }

    /// Takes out the first `count` elements of the array at `path`.
    pub(super) fn drop_first(&mut self, path: &[&str], count: usize) -> Option<()> {
        let elements: Vec<_> = self.get(path)?.elements().map(extent).collect();
        let end = elements.get(count).map_or(elements.last()?.end, |next| next.start);
        self.splice(elements.first()?.start..end, "")
    }

    pub(super) fn remove(&mut self, path: &[&str]) -> Option<()> {
        let (members, at) = self.among(path)?;
        let (start, end) = (extent(members[at].0).start, extent(members[at].1).end);
        let span = match (at.checked_sub(1), members.get(at + 1)) {
            (Some(previous), _) => extent(members[previous].1).end..end,
            (None, Some((next, _))) => start..extent(*next).start,
            (None, None) => start..end,
        };
        self.splice(span, "")
    }

    /// The members of the object that holds `path`, and which of them it is.
    fn among(&self, path: &[&str]) -> Option<(Vec<(Node<'_>, Node<'_>)>, usize)> {
        let (key, parent) = path.split_last()?;
        let members: Vec<_> = self.get(parent)?.entries().collect();
        let at = members.iter().rposition(|(name, _)| name.text() == *key)?;
        Some((members, at))
    }

    /// The line end and indentation before a node, or one space.
    fn space_before(&self, node: Node) -> &str {
        let before = &self.text()[..extent(node).start];
        let line = before.trim_end_matches([' ', '\t']);
        line.strip_suffix("\r\n").or(line.strip_suffix('\n')).map_or(" ", |earlier| &before[earlier.len()..])
    }

    fn splice(&mut self, span: Range<usize>, with: &str) -> Option<()> {
        *self = Self::new(&[&self.text()[..span.start], with, &self.text()[span.end..]].concat())?;
        Some(())
    }
}
