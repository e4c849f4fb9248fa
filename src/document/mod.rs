//! JSON, YAML and TOML as one read-only tree that keeps positions, key order and duplicate keys.
//!
//! The tree is a flat list of slots in document order, and strings are slices of the source unless they hold
//! escapes. That makes parsing cheap.

mod builder;
pub(crate) mod bytes;
mod json;
pub(crate) mod layout;
mod lines;
pub mod markdown;
mod node;
mod toml;
mod yaml;

use std::{
    ops::Range,
    path::Path,
    sync::{Arc, OnceLock},
};

use builder::{Builder, Fault, Tree};
pub(crate) use bytes::decode;
pub use bytes::read_text;
use lines::LineIndex;
pub use node::{Kind, Node, NodeId};

use crate::model::{Location, Problem, limits};

/// The language that a document is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Syntax {
    /// Exactly one value of standard JSON, as in a protocol message.
    StrictJson,
    /// JSON as people save it: comments, trailing commas, or several values in a row.
    Json,
    /// YAML, with aliases expanded.
    Yaml,
    /// TOML.
    Toml,
    /// Plain text, read as one string.
    Text,
}

impl Syntax {
    /// The language that a file's extension names.
    pub fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" | "jsonc" | "jsonl" | "ndjson" => Some(Self::Json),
            "yaml" | "yml" => Some(Self::Yaml),
            "toml" => Some(Self::Toml),
            _ => None,
        }
    }
}

/// Where a document's text comes from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The file; `None` for standard input and live servers.
    pub file: Option<Arc<Path>>,
    /// How many lines of the file come before the text.
    pub lines_before: usize,
}

impl Origin {
    /// The start of a file.
    pub fn file(path: &Path) -> Self {
        Self { file: Some(path.into()), lines_before: 0 }
    }

    /// Where the bytes `span` of `source` are.
    pub fn locate(&self, source: &str, span: Range<usize>) -> Location {
        LineIndex::new(source).locate(self, source, span)
    }
}

/// A parsed text.
#[derive(Debug)]
pub struct Document {
    source: String,
    tree: Tree,
    origin: Origin,
    lines: OnceLock<LineIndex>,
}

impl Document {
    /// Parses `source`. The problem names the place and the cause, and quotes nothing of the text.
    pub fn parse(source: String, syntax: Syntax, origin: Origin) -> Result<Self, Problem> {
        Self::try_parse(source, syntax, origin).map_err(|(problem, _)| problem)
    }

    /// As [`Self::parse`], but hands the text back on failure.
    pub(crate) fn try_parse(source: String, syntax: Syntax, origin: Origin) -> Result<Self, (Problem, String)> {
        let tree = match syntax {
            _ if source.len() > limits::DOCUMENT_BYTES => Err(Fault::new(0, limits::DOCUMENT_TOO_LARGE)),
            Syntax::StrictJson => json::parse_strict(&source),
            Syntax::Json => json::parse(&source),
            Syntax::Yaml => yaml::parse(&source),
            Syntax::Toml => toml::parse(&source),
            Syntax::Text => Ok(Builder::whole(&source)),
        };
        match tree {
            Ok(tree) => Ok(Self { source, tree, origin, lines: OnceLock::new() }),
            Err(Fault { at, cause }) => Err((Problem::at(origin.locate(&source, at..at), cause), source)),
        }
    }

    /// Adds a string that is not in the source, such as the name of its file. It stands where the source starts.
    pub(crate) fn add_label(&mut self, label: &str) -> NodeId {
        let mut builder = Builder::resume(&self.source, std::mem::take(&mut self.tree));
        builder.push_label(label);
        self.tree = builder.finish();
        self.roots().last().expect("one was added").id()
    }

    /// The first top-level value. An empty YAML document is `null`.
    pub fn root(&self) -> Node<'_> {
        self.node(NodeId::FIRST)
    }

    /// Every top-level value.
    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        Node::run(self, 0..self.tree.slots.len() as u32)
    }

    /// The node that [`Node::id`] gave `id` for.
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node::new(self, id)
    }

    /// The text that was parsed.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Where the text comes from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    fn locate(&self, span: Range<usize>) -> Location {
        self.lines.get_or_init(|| LineIndex::new(&self.source)).locate(&self.origin, &self.source, span)
    }
}
