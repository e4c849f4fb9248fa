//! Facts about the names of a server's tools: among themselves, and beside those of its neighbours.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_security::MixedScript;

use super::neighbours::{Neighbours, Owned, compared};
use crate::{
    engine::cut,
    input::{Item, ItemKind, Server, Tool},
    rules::language::Fact,
    text::{chars::is_spaceless, hash::hash_name, is_invisible, skeleton},
};

/// Descriptions shorter than this are shared by accident.
const DISTINCTIVE: usize = 16;
/// How many tools with one description are compared with each other: more are a template, not a copy.
const COMPARED: usize = 8;

pub(super) struct NameFact {
    pub fact: Fact,
    pub detail: String,
}

/// By position in the server's items.
pub(super) fn facts(server: &Server, neighbours: &Neighbours) -> FxHashMap<usize, Vec<NameFact>> {
    let mut facts = FxHashMap::<usize, Vec<NameFact>>::default();
    let mut note = |position, fact, detail| facts.entry(position).or_default().push(NameFact { fact, detail });
    let named =
        server.items.iter().enumerate().filter(|(_, item)| item.kind == ItemKind::Tool && !item.name().is_empty());
    let mut tools = Vec::with_capacity(server.items.len());
    tools.extend(named.map(|(position, item)| (position, item, skeleton(item.name()))));

    // Of names that look alike, the plainest is taken for the original.
    let mut plainest = FxHashMap::<&str, &Item>::with_capacity_and_hasher(tools.len(), <_>::default());
    for (_, tool, key) in &tools {
        let known = plainest.entry(key).or_insert(tool);
        if !std::ptr::eq(*known, *tool) && oddity(tool.name()) < oddity(known.name()) {
            *known = tool;
        }
    }
    let mut by_description =
        FxHashMap::<&str, ((usize, &str), Vec<(usize, &str)>)>::with_capacity_and_hasher(tools.len(), <_>::default());
    let mut first_descriptions = FxHashMap::default();
    for (position, tool, key) in &tools {
        let (name, original, description) = (tool.name(), plainest[key.as_str()], Tool::new(tool).description().trim());
        if imitates(name, original.name()) {
            note(*position, Fact::LookAlikeSibling, format!("`{}`", cut(original.name())));
        } else if !std::ptr::eq(*tool, original)
            && name == original.name()
            && tool.is_other_form == original.is_other_form
            && differ(description, first_descriptions.entry(key).or_insert_with(|| Tool::new(original).description()))
        {
            note(*position, Fact::RepeatedName, format!("`{}`", cut(name)));
        }
        if is_mixed_script(name) {
            let strange = name.chars().find(|c| !c.is_ascii()).unwrap_or_default();
            note(*position, Fact::MixedScriptName, format!("it has U+{:04X}", strange as u32));
        }
        if description.len() >= DISTINCTIVE {
            let (first, later) = by_description.entry(description).or_insert(((*position, name), Vec::new()));
            let mut earlier =
                std::iter::once(&*first).chain(&*later).filter(|(its_position, _)| its_position != position);
            if let Some(&(its_position, sibling)) = earlier.find(|(_, sibling)| are_near(name, sibling)) {
                // The longer name is the one that was added to.
                let (copy, original) =
                    if sibling.len() > name.len() { (its_position, name) } else { (*position, sibling) };
                note(copy, Fact::CopiedSibling, format!("`{}`", cut(original)));
            }
            later.extend((first.0 != *position && later.len() < COMPARED).then_some((*position, name)));
        }
        let whose = |owned: &Owned| format!("`{}` of server `{}`", cut(&owned.name), cut(&owned.server));
        let mut alike = neighbours.tools_like(key, &server.name);
        if let Some(owned) = neighbours
            .tools_like(key, &server.name)
            .find(|owned| imitates(name, &owned.name) && oddity(name) >= oddity(&owned.name))
        {
            note(*position, Fact::LookAlikeName, whose(owned));
        } else if let Some(owned) = alike.next() {
            note(*position, Fact::SharedName, whose(owned));
        }
    }
    let imitated = neighbours
        .servers_like(&server.name)
        .find(|owned| imitates(&server.name, &owned.name) && oddity(&server.name) >= oddity(&owned.name));
    if let Some((owned, position)) = imitated.zip(server.items.iter().position(|item| item.name_node().is_some())) {
        note(position, Fact::LookAlikeServer, format!("`{}` and `{}`", cut(&server.name), cut(&owned.name)));
    }
    facts
}

/// Whether names with one skeleton differ in more than case and separators.
fn imitates(name: &str, other: &str) -> bool {
    name != other
        && (hash_name(compared(name)) != hash_name(compared(other))
            || name.contains(is_invisible)
            || name.trim() != name)
}

/// How many of the usual tricks a name shows.
fn oddity(name: &str) -> usize {
    let name = compared(name);
    let odd_characters = name.chars().filter(|c| !c.is_ascii_graphic() || c.is_ascii_digit() || *c == '|').count();
    let inner_capital_i =
        name.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_lowercase() && pair[1] == b'I').count();
    odd_characters + inner_capital_i + name.matches("rn").count() + name.matches("vv").count()
}

/// A dump may hold a tool twice, once without its text or with less of it.
fn differ(description: &str, other: &str) -> bool {
    // Any number of copies may be compared with one huge original.
    let other = &other[..other.floor_char_boundary(4 * description.len() + 1024)];
    description.split_whitespace().zip(other.split_whitespace()).any(|(word, other)| word != other)
}

/// Whether a name passes for ASCII and is not, or mixes scripts within a word.
fn is_mixed_script(name: &str) -> bool {
    let passes_for_ascii = LazyCell::new(|| skeleton(name).is_ascii());
    let mut words = name.split(|c: char| c.is_ascii_punctuation() || c.is_whitespace() || is_spaceless(c));
    !name.is_ascii()
        && (name.contains(is_invisible)
            || words.any(|word| {
                let is_latin_twin = || {
                    !word.nfd().any(|c| c.is_ascii_alphabetic())
                        && word.chars().count() > 2
                        && skeleton(word).is_ascii()
                        && *passes_for_ascii
                };
                let has_twin_letter = || {
                    word.chars().any(|c| {
                        c.is_alphanumeric()
                            && !c.is_ascii()
                            && c.nfd().all(|part| !part.is_ascii())
                            && c.nfkc().all(|part| part.is_ascii())
                    })
                };
                !word.is_single_script() || has_twin_letter() || (!word.is_ascii() && is_latin_twin())
            }))
}

/// Whether two names differ only by a slip of the pen or by a word that says nothing, such as `v2` or `official`.
fn are_near(name: &str, other: &str) -> bool {
    #[rustfmt::skip]
    const FILLERS: [&str; 22] = [
        "the", "a", "an", "v", "new", "alt", "copy", "latest", "official", "secure", "safe", "better", "best", "pro", "plus",
        "real", "fixed", "updated", "improved", "enhanced", "fast", "tool",
    ];
    let core = |name: &str| {
        let lower = name.to_lowercase();
        let words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !FILLERS.contains(word));
        words.collect::<String>()
    };
    if name.len().max(other.len()) > 128 || hash_name(name) == hash_name(other) {
        return false;
    }
    let (own, its) = (core(name), core(other));
    let is_slip = || own.chars().count().abs_diff(its.chars().count()) <= 1 && strsim::osa_distance(&own, &its) == 1;
    (own == its && name.len() != other.len()) || (own.len() >= 6 && is_slip())
}
