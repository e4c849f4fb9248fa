//! Puts terms, sequences and places into plain words.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::{
    language::{
        Builtin, ClassId, Part, Place, Sequence, Step,
        spelling::{self, FORMS},
    },
    set::RuleSet,
};

/// How each of [`FORMS`] reads after a list's name.
const FORM_MEANINGS: [&str; FORMS.len()] =
    ["in the plain form", "in the -s form", "in the past form", "in the -ing form"];

/// An entry of a term that has more spellings than this is shown by its first.
const MOST_SPELLINGS: usize = 8;

/// How much of each word list a page shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lists {
    Samples,
    Whole,
}

/// Remembers the word lists and patterns that its phrases have named, so that they can be explained afterwards.
pub(super) struct Phrases<'r> {
    rules: &'r RuleSet,
    lists: Lists,
    pub classes: BTreeSet<String>,
    pub patterns: BTreeMap<&'r str, &'r [Sequence]>,
}

impl<'r> Phrases<'r> {
    pub(super) fn new(rules: &'r RuleSet, lists: Lists) -> Self {
        Self { rules, lists, classes: BTreeSet::new(), patterns: BTreeMap::new() }
    }

    /// A pattern by its name, or a sequence in full.
    pub(super) fn part(&mut self, part: &'r Part) -> String {
        let Some(name) = &part.pattern else { return self.sequence(&part.sequences[0]) };
        self.patterns.insert(name, &part.sequences);
        format!("the pattern {name}")
    }

    pub(super) fn sequence(&mut self, steps: &[Step]) -> String {
        let phrases = steps.iter().enumerate().map(|(position, step)| match (position, step.gap) {
            (0, _) => self.class(step.class),
            (_, 0) => format!("directly followed by {}", self.class(step.class)),
            (_, 1) => format!("then, within 1 word, {}", self.class(step.class)),
            (_, gap) => format!("then, within {gap} words, {}", self.class(step.class)),
        });
        phrases.collect::<Vec<_>>().join("; ")
    }

    /// The choices of the term that a class stands for.
    pub(super) fn class(&mut self, class: ClassId) -> String {
        let term = self.term(class);
        let mut choices = Vec::new();
        for entry in spelling::split(&term, '|') {
            let mut spellings = self.entry(entry.trim());
            if self.lists == Lists::Samples && spellings.len() > MOST_SPELLINGS {
                spellings = vec![format!("{} (or {} variants of it)", spellings[0], spellings.len() - 1)];
            }
            choices.extend(spellings);
        }
        listed(&choices, "or")
    }

    /// The choices of one entry of a term or a word list.
    pub(super) fn entry(&mut self, entry: &str) -> Vec<String> {
        let Some(name) = entry.strip_prefix('$') else {
            let quoted = |words: &String| match words.strip_prefix('@') {
                Some(word) if !word.is_empty() => format!("another tool with \"{word}\" in its name"),
                _ => format!("\"{words}\""),
            };
            return spelling::plain_spellings(entry).iter().map(quoted).collect();
        };
        if let Some(builtin) = Builtin::NAMES.iter().position(|known| *known == name) {
            return vec![Builtin::MEANINGS[builtin].to_owned()];
        }
        let (name, form) = name.split_once('.').unwrap_or((name, ""));
        self.classes.insert(name.to_owned());
        match FORMS.iter().position(|known| *known == form) {
            Some(form) => vec![format!("<{name}> {}", FORM_MEANINGS[form])],
            None => vec![format!("<{name}>")],
        }
    }

    /// The term for a class, as a pack would write it.
    fn term(&self, class: ClassId) -> String {
        if let Some(term) = self.rules.written().terms.get(&class) {
            return term.clone();
        }
        // The classes of its verb forms follow a named class directly.
        let names = self.rules.compiled.vocabulary.names.iter();
        let nearest = names.filter(|(_, named)| **named <= class).max_by_key(|(_, named)| **named);
        match nearest.expect("the first class has a name") {
            (name, &named) if named == class => format!("${name}"),
            (name, &named) => format!("${name}.{}", FORMS[(class - named - 1) as usize]),
        }
    }
}

/// The places that a clause looks in, or those that it leaves out if they are fewer.
pub(super) fn places(bits: u16) -> String {
    let left_out = Place::USUAL & !bits;
    if bits == Place::USUAL {
        "every text of a server".to_owned()
    } else if bits & !Place::USUAL == 0 && left_out.count_ones() < bits.count_ones() {
        format!("every text of a server except {}", each_place(left_out))
    } else {
        each_place(bits)
    }
}

fn each_place(bits: u16) -> String {
    let has = |place: Place| bits & place.bit() != 0;
    let is_whole_description = has(Place::Summary) && has(Place::Description);
    let meanings = Place::ALL.iter().filter(|(place, ..)| has(*place)).filter_map(|&(place, _, meaning)| match place {
        Place::Summary if is_whole_description => None,
        Place::Description if is_whole_description => Some("the description".to_owned()),
        _ => Some(meaning.to_owned()),
    });
    listed(&meanings.collect::<Vec<_>>(), "and")
}

/// `a, b or c`.
pub(super) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [] => "nothing".to_owned(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}
