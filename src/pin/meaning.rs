//! Says in words what the changed fields of a definition mean.

use super::{Definition, FieldChange};
use crate::input::{INPUT_KEYS, keys};

/// One phrase for each thing that changed, without repeats.
pub(super) fn of(fields: &[FieldChange]) -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    fields.iter().flat_map(of_field).filter(|meaning| seen.insert(meaning.clone())).collect()
}

/// How much a reviewer should care for a changed field, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// A hint that is written differently and means the same.
    Nothing,
    /// Types, names and limits, and whatever is only gone.
    Shape,
    /// New prose, which the model reads.
    Words,
    /// What a tool may do, or whether a person is asked first.
    Access,
}

impl FieldChange {
    /// What this field alone adds to the meanings of a changed definition.
    pub fn meanings(&self) -> Vec<String> {
        of_field(self)
    }

    /// How much it matters.
    pub fn weight(&self) -> Weight {
        let hint = self.pointer.strip_prefix("/annotations/").and_then(Hint::named);
        match hint.and_then(|hint| Some((hint.values(self)?, hint))) {
            Some(([before, after], _)) if before == after => Weight::Nothing,
            Some(([_, after], hint)) if hint.matters_when.contains(&after) => Weight::Access,
            _ if ["/decision", "/exposedAs"].contains(&self.pointer.as_str()) => Weight::Access,
            _ if self.after.as_ref().is_some_and(|after| after.as_json().contains(' ')) => Weight::Words,
            _ => Weight::Shape,
        }
    }
}

fn of_field(field: &FieldChange) -> Vec<String> {
    let steps: Vec<_> =
        field.pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~")).collect();
    let steps: Vec<_> = steps.iter().map(String::as_str).collect();
    let verb = match (&field.before, &field.after) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    };
    vec![match steps.strip_prefix(&["function"]).unwrap_or(&steps) {
        [key, rest @ ..] if keys::spells_any(key, INPUT_KEYS) => return of_schema(rest, field, verb),
        [key, ..] if keys::spells(key, "outputschema") => "output schema changed".to_owned(),
        ["annotations", name] if let Some(meaning) = of_hint(name, field) => meaning,
        ["annotations", "title"] | ["prompts" | "resourceTemplates", _, "title"] => format!("title {verb}"),
        ["prompts" | "resourceTemplates", _, name] | [name] => format!("{name} {verb}"),
        ["prompts" | "resourceTemplates", _, name, ..] | [name, ..] => format!("{name} changed"),
        [] => "definition changed".to_owned(),
    }]
}

/// One of the hints of a tool's annotations.
struct Hint {
    default: bool,
    claim: &'static str,
    denial: &'static str,
    /// The new values that widen what the tool does, or that make clients stop asking.
    matters_when: &'static [bool],
}

impl Hint {
    fn named(name: &str) -> Option<Self> {
        let (default, claim, denial, matters_when): (_, _, _, &[bool]) =
            match name.replace('_', "").to_ascii_lowercase().as_str() {
                "readonlyhint" => {
                    (false, "now claims to be read-only", "no longer claims to be read-only", &[true, false])
                }
                "destructivehint" => (true, "may now be destructive", "now claims not to be destructive", &[true]),
                "idempotenthint" => (false, "now claims to be idempotent", "no longer claims to be idempotent", &[]),
                "openworldhint" => {
                    (true, "may now reach the outside world", "now claims not to reach the outside world", &[true])
                }
                _ => return None,
            };
        Some(Self { default, claim, denial, matters_when })
    }

    /// Its old and new value, unless one of them is not a boolean.
    fn values(&self, field: &FieldChange) -> Option<[bool; 2]> {
        let value =
            |side: &Option<Definition>| side.as_ref().map_or(Some(self.default), |it| it.as_json().parse().ok());
        Some([value(&field.before)?, value(&field.after)?])
    }
}

fn of_hint(name: &str, field: &FieldChange) -> Option<String> {
    let hint = Hint::named(name)?;
    Some(match hint.values(field) {
        Some([false, true]) => hint.claim.to_owned(),
        Some([true, false]) => hint.denial.to_owned(),
        Some(_) => format!("{name} is written differently and means the same"),
        None => format!("{name} changed, and is or was neither true nor false"),
    })
}

fn of_schema(mut steps: &[&str], field: &FieldChange, verb: &str) -> Vec<String> {
    let mut path = Vec::new();
    while let ["properties", name, rest @ ..] | ["items", "properties", name, rest @ ..] = steps {
        path.push(*name);
        steps = rest;
    }
    let parameter = path.join(".");
    let each = |gained: &dyn Fn(&str) -> String, lost: &dyn Fn(&str) -> String| {
        let [before, after] = [&field.before, &field.after].map(|side| side.as_ref().map(names).unwrap_or_default());
        let inside = |name: &String| if path.is_empty() { name.clone() } else { format!("{parameter}.{name}") };
        let gained = after.difference(&before).map(|name| gained(&inside(name)));
        gained.chain(before.difference(&after).map(|name| lost(&inside(name)))).collect::<Vec<_>>()
    };
    let (new, gone) =
        (|name: &str| format!("new parameter `{name}`"), |name: &str| format!("parameter `{name}` removed"));
    let listed = match steps {
        ["required"] => {
            each(&|name| format!("`{name}` is now required"), &|name| format!("`{name}` is no longer required"))
        }
        ["properties"] => each(&new, &gone),
        _ => Vec::new(),
    };
    vec![match (steps, verb) {
        _ if !listed.is_empty() => return listed,
        _ if path.is_empty() => "input schema changed".to_owned(),
        ([], "added") => new(&parameter),
        ([], "removed") => gone(&parameter),
        (["enum"], _) => format!("allowed values of `{parameter}` changed"),
        ([keyword @ ("description" | "default" | "type" | "title")], _) => format!("{keyword} of `{parameter}` {verb}"),
        _ => format!("schema of `{parameter}` changed"),
    }]
}

/// The strings of an array, or the keys of an object.
fn names(value: &Definition) -> std::collections::BTreeSet<String> {
    let document = value.parse();
    let names = document.root().elements().chain(document.root().entries().map(|(key, _)| key));
    names.map(|name| name.text().to_owned()).collect()
}
