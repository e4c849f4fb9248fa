//! The diff's data.

use serde::{Serialize, Serializer, ser::SerializeStruct};

use super::{Definition, Edit, meaning, words};
use crate::{
    input::ItemKind,
    model::{Finding, Location, Severity, wording::repeated},
    scan::Capability,
};

/// One tool, prompt or text of a server that is not as it was. Every string may hold hostile text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The server's name, up to [`crate::model::limits::REPEATED_NAME_BYTES`].
    pub server: String,
    /// What sort of thing changed.
    pub kind: ItemKind,
    /// Its name; empty for the server's own text.
    pub name: String,
    /// What became of it.
    pub change: ChangeKind,
    /// Whether the whole server is new: missing from the lockfile, or from the older dump.
    pub unreviewed: bool,
    /// The fields that differ; all top-level ones of something added or removed.
    pub(crate) fields: Vec<FieldChange>,
    /// What it means, in short phrases such as "now claims to be read-only".
    pub meanings: Vec<String>,
    /// What a tool can do and could not before. [`Self::meanings`] has these in words.
    pub(crate) abilities: Vec<Capability>,
    /// The approved packages that the server's own could be taken for, a phrase each.
    pub(crate) imitations: Vec<String>,
    /// The findings that the change brings in.
    pub findings: Vec<Finding>,
    /// Where the new definition is or, for one that is gone, the old.
    pub location: Option<Location>,
}

/// What became of a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    /// Its name is new.
    Added,
    /// It is gone.
    Removed,
    /// Its name is known, with another definition.
    Changed,
}

impl ChangeKind {
    /// The word used in reports.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
        }
    }
}

impl Change {
    /// A change that has nothing to show yet.
    pub(super) fn new(server: &str, kind: ItemKind, name: &str, change: ChangeKind) -> Self {
        Self {
            server: repeated(server),
            kind,
            name: name.to_owned(),
            change,
            unreviewed: false,
            fields: Vec::new(),
            meanings: Vec::new(),
            abilities: Vec::new(),
            imitations: Vec::new(),
            findings: Vec::new(),
            location: None,
        }
    }

    /// Stands for any tool in which just these fields changed.
    pub(crate) fn of_fields(server: &str, fields: Vec<FieldChange>) -> Self {
        Self { meanings: meaning::of(&fields), fields, ..Self::new(server, ItemKind::Tool, "", ChangeKind::Changed) }
    }

    /// Stands for an unreviewed server that has no definition to show for it.
    pub(crate) fn of_empty_server(server: &str) -> Self {
        let meanings = vec!["declares nothing that can be pinned".to_owned()];
        Self { unreviewed: true, meanings, ..Self::new(server, ItemKind::Launch, "", ChangeKind::Added) }
    }

    /// The name, as [`Finding::tool`] has it: `None` for the server's own text.
    pub(crate) fn tool(&self) -> Option<&str> {
        self.kind.is_named().then_some(&self.name)
    }

    /// What sort of thing changed, as a noun: `tool`, `prompt`, `instructions`.
    pub(crate) fn noun(&self) -> &'static str {
        super::lockfile::noun(self.kind)
    }

    /// Its imitations, and then its meanings.
    pub(crate) fn all_meanings(&self) -> impl Iterator<Item = &String> {
        self.imitations.iter().chain(&self.meanings)
    }

    /// The severity of the worst finding that the change brings in.
    pub(crate) fn worst(&self) -> Option<Severity> {
        self.findings.iter().map(|finding| finding.rule.severity).max()
    }
}

impl Serialize for Change {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut change = serializer.serialize_struct("Change", 7)?;
        change.serialize_field("server", &self.server)?;
        change.serialize_field("tool", &self.tool())?;
        change.serialize_field("change", &self.change)?;
        change.serialize_field("kind", self.noun())?;
        change.serialize_field("unreviewed", &self.unreviewed)?;
        change.serialize_field("meanings", &self.all_meanings().collect::<Vec<_>>())?;
        change.serialize_field("fields", &self.fields)?;
        change.end()
    }
}

/// One value that differs.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct FieldChange {
    /// A JSON pointer, as [`Finding::pointer`] has it.
    pub pointer: String,
    /// The old value; `None` if the field is new.
    pub before: Option<Definition>,
    /// The new value; `None` if the field is gone.
    pub after: Option<Definition>,
}

impl FieldChange {
    /// The word diff of the two values, in runs. The text is raw: pass it through [`crate::text::visible`].
    pub fn words(&self) -> Vec<(Edit, String)> {
        let (Some(before), Some(after)) = (&self.before, &self.after) else {
            let sides = [(Edit::Removed, &self.before), (Edit::Added, &self.after)];
            return sides.into_iter().filter_map(|(edit, value)| Some((edit, value.as_ref()?.text()))).collect();
        };
        // As text, `"1"` and `1` would look the same.
        let are_strings = [before, after].iter().all(|value| value.as_json().starts_with('"'));
        let [before, after] =
            [before, after].map(|value| if are_strings { value.text() } else { value.as_json().to_owned() });
        words::diff(&before, &after)
    }
}
