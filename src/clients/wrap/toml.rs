//! Edits one member of an entry in a TOML file, and keeps its comments.

use toml_edit::{Array, Decor, DocumentMut, InlineTable, Item, RawString, TableLike, Value};

use super::steps::{Step, Turn};

/// The file after one step on `key` of the entry at `path`.
pub(super) fn edited(text: &str, path: &[Turn], key: &str, step: Step) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let entry = path.iter().try_fold(document.as_item_mut(), |item, turn| match turn {
        Turn::Key(key) => item.get_mut(key),
        Turn::Index(index) => item.get_mut(index),
    })?;
    let entry = entry.as_table_like_mut()?;
    match step {
        Step::Set(value) => match entry.get_mut(key).and_then(Item::as_value_mut) {
            Some(old) => *old = decorated(converted(value)?, old.decor()),
            None => {
                let comments = remove(entry, key);
                entry.insert(key, converted(value)?.into());
                keep(entry, &comments);
            }
        },
        Step::Prepend(elements) => prepend(entry.get_mut(key)?.as_array_mut()?, elements)?,
        Step::DropFirst(count) => {
            let list = entry.get_mut(key)?.as_array_mut()?;
            let opening = prefix(list.get(0)?.decor()).to_owned();
            (0..count).for_each(|_| drop(list.remove(0)));
            let first = list.get_mut(0)?.decor_mut();
            if !prefix(first).contains('#') {
                first.set_prefix(opening);
            }
        }
        Step::Remove => {
            let comments = remove(entry, key);
            keep(entry, &comments);
        }
    }
    // The library writes every line end as LF.
    let edited = document.to_string();
    Some(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
}

fn converted(value: &serde_json::Value) -> Option<Value> {
    Some(match value {
        serde_json::Value::Array(elements) => elements.iter().map(converted).collect::<Option<Array>>()?.into(),
        serde_json::Value::Object(members) => {
            let members = members.iter().map(|(key, value)| Some((key.as_str(), converted(value)?)));
            members.collect::<Option<InlineTable>>()?.into()
        }
        serde_json::Value::String(text) => text.into(),
        other => other.to_string().parse().ok()?,
    })
}

fn decorated(mut value: Value, decor: &Decor) -> Value {
    *value.decor_mut() = decor.clone();
    value
}

fn prefix(decor: &Decor) -> &str {
    decor.prefix().and_then(RawString::as_str).unwrap_or_default()
}

/// The new elements stand on lines of their own if the first old one does.
fn prepend(list: &mut Array, elements: &[serde_json::Value]) -> Option<()> {
    let opening = prefix(list.get(0)?.decor()).to_owned();
    let line_start = opening.rfind('\n').map(|end| &opening[end..]);
    if line_start.is_none() {
        list.get_mut(0)?.decor_mut().set_prefix(" ");
    }
    for (index, element) in elements.iter().enumerate() {
        let space = line_start.unwrap_or(if index == 0 { &opening } else { " " });
        list.insert_formatted(index, converted(element)?.decorated(space, ""));
    }
    Some(())
}

/// Takes a member out, and gives the lines of comment that stood on and in it.
fn remove(entry: &mut dyn TableLike, key: &str) -> String {
    let comments = comments_of(entry, key);
    entry.remove(key);
    comments
}

fn comments_of(table: &dyn TableLike, key: &str) -> String {
    let Some((key, item)) = table.get_key_value(key) else { return String::new() };
    let own = item.as_value().map(Value::decor).or(item.as_table().map(|table| table.decor()));
    let around = [key.leaf_decor()].into_iter().chain(own).flat_map(|decor| [decor.prefix(), decor.suffix()]);
    let lines = around.flatten().filter_map(RawString::as_str).flat_map(str::lines).map(str::trim);
    let inner = item.as_table_like().into_iter().flat_map(|it| it.iter().map(|(key, _)| comments_of(it, key)));
    lines.filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).chain(inner).collect()
}

/// Puts lines of comment above the first of the entry's values.
fn keep(entry: &mut dyn TableLike, comments: &str) {
    if let Some((mut key, _)) = entry.iter_mut().find(|(_, item)| item.is_value() && !comments.is_empty()) {
        let both = format!("{comments}{}", prefix(key.leaf_decor()));
        key.leaf_decor_mut().set_prefix(both);
    }
}
