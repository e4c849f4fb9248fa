//! The text of a config with one entry replaced.

use serde_json::Value;

use super::{
    members::{self, Members},
    steps::{self, Turn},
    toml, yaml,
};
use crate::{
    clients::Entry,
    document::{Document, Origin, Syntax},
};

/// `text` with `new`, which is JSON, in place of `entry`. Only later entries may differ between `text` and the entry's
/// own document. `None` if that cannot be done without changing anything else.
pub(super) fn replaced(text: &str, entry: &Entry, new: &str) -> Option<String> {
    let edit = match entry.syntax() {
        Syntax::Toml => toml::edited,
        Syntax::Yaml => yaml::edited,
        _ => return Some([&text[..entry.node().span().start], new, &text[entry.node().span().end..]].concat()),
    };
    let (old, new) = (members::of(entry)?, serde_json::from_str::<Members>(new).ok()?);
    let path = steps::path(entry.document().root(), entry.node())?;
    let steps = steps::between(&old, &new);
    let edited = steps.into_iter().try_fold(text.to_owned(), |text, (key, step)| edit(&text, &path, key, step))?;

    // An anchor, say, could carry the edit to another entry.
    let mut expected = content(text, entry.syntax())?;
    *path.iter().try_fold(&mut expected, |value, turn| match turn {
        Turn::Key(key) => value.get_mut(key),
        Turn::Index(index) => value.get_mut(index),
    })? = new.into();
    let keeps_comments = edited.matches('#').count() >= text.matches('#').count();
    (keeps_comments && content(&edited, entry.syntax())? == expected).then_some(edited)
}

fn content(text: &str, syntax: Syntax) -> Option<Value> {
    let document = Document::parse(text.to_owned(), syntax, Origin::default()).ok()?;
    serde_json::from_str(&members::json_of(document.root())).ok()
}
