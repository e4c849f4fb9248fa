//! The fields in which two definitions differ.

use std::{borrow::Cow, collections::BTreeMap};

use super::{Definition, FieldChange};
use crate::document::{Document, Kind, Node};

/// Past these a value is shown whole and not field by field, so that a diff is never much larger than its input.
const MOST_FIELDS: usize = 2000;
const LONGEST_POINTER: usize = 512;

/// The differences between two parsed canonical forms, with pointers that start with `prefix`.
pub(super) fn between(prefix: &str, before: Option<&Document>, after: Option<&Document>) -> Vec<FieldChange> {
    let mut walk = Walk { sources: [before, after].map(|side| side.map_or("", Document::source)), fields: Vec::new() };
    let roots = [before, after].map(|side| side.map(Document::root));
    if walk.differ(roots) {
        walk.value(prefix.to_owned(), roots, true);
    }
    walk.fields
}

/// `key` as one step of a JSON pointer.
pub(super) fn step(key: &str) -> String {
    ["/", &key.replace('~', "~0").replace('/', "~1")].concat()
}

/// The old and the new value at one pointer.
type Pair<'d> = [Option<Node<'d>>; 2];

struct Walk<'d> {
    sources: [&'d str; 2],
    fields: Vec<FieldChange>,
}

impl<'d> Walk<'d> {
    /// Adds the fields of two values that differ.
    fn value(&mut self, pointer: String, pair: Pair<'d>, is_root: bool) {
        // A hint is named even when `annotations` is new.
        let opens_alone = is_root || pointer == "/annotations";
        let parts = parts(pair, opens_alone);
        if parts.is_empty() || self.fields.len() + parts.len() > MOST_FIELDS || pointer.len() > LONGEST_POINTER {
            return self.add_whole(pointer, pair);
        }
        let known = self.fields.len();
        for (key, pair) in parts {
            if self.differ(pair) {
                self.value([&*pointer, &step(&key)].concat(), pair, false);
            }
        }
        // Keys that differ only in lone surrogates read alike, and must not leave the diff empty.
        if self.fields.len() == known {
            self.add_whole(pointer, pair);
        }
    }

    fn add_whole(&mut self, pointer: String, pair: Pair) {
        let [before, after] = self.json(pair).map(|json| json.map(Definition::trusted));
        self.fields.push(FieldChange { pointer, before, after });
    }

    fn differ(&self, pair: Pair) -> bool {
        let [before, after] = self.json(pair);
        before != after
    }

    fn json(&self, pair: Pair) -> [Option<&'d str>; 2] {
        [0, 1].map(|side| {
            let (span, quotes) = pair[side].map(|node| (node.span(), usize::from(node.kind() == Kind::String)))?;
            Some(&self.sources[side][span.start - quotes..span.end + quotes])
        })
    }
}

/// The members to compare one by one; none if the values are better shown whole.
fn parts(pair: Pair<'_>, opens_alone: bool) -> Vec<(Cow<'_, str>, Pair<'_>)> {
    match pair.map(|node| node.map(Node::kind)) {
        [Some(Kind::Object), Some(Kind::Object)] => members(pair),
        [Some(Kind::Object), None] | [None, Some(Kind::Object)] if opens_alone => members(pair),
        [Some(Kind::Array), Some(Kind::Array)] => {
            let [before, after] =
                pair.map(|node| node.into_iter().flat_map(Node::elements).take(MOST_FIELDS + 1).collect::<Vec<_>>());
            let line_up = before.len() == after.len() && before.iter().all(|element| element.kind() == Kind::Object);
            let pairs = before.into_iter().zip(after).filter(|_| line_up).enumerate();
            pairs.map(|(index, (before, after))| (index.to_string().into(), [Some(before), Some(after)])).collect()
        }
        _ => Vec::new(),
    }
}

fn members(pair: Pair<'_>) -> Vec<(Cow<'_, str>, Pair<'_>)> {
    let mut members: BTreeMap<(&str, usize), Pair> = BTreeMap::new();
    for (side, object) in pair.into_iter().enumerate() {
        // The copies of a duplicate key are neighbours, and are compared in their order.
        let mut last = None;
        for (key, value) in object.into_iter().flat_map(Node::entries).take(MOST_FIELDS + 1) {
            let copy = last.filter(|&(name, _)| name == key.text()).map_or(0, |(_, copy)| copy + 1);
            members.entry(*last.insert((key.text(), copy))).or_default()[side] = Some(value);
        }
    }
    members.into_iter().map(|((key, _), pair)| (key.into(), pair)).collect()
}
