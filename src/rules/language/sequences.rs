//! Reads the lists of `sentence`, `with`, `unless` and `patterns` as sequences.

use std::collections::BTreeMap;

use serde_saphyr::{Location, Spanned};

use super::{
    classes::Classes,
    compiled::{Sequence, Step},
    error::{Fault, unknown},
    pack::{Term, Terms},
    written::Part,
};

/// Turns terms into sequences of classes.
pub(super) struct Sequences<'c> {
    pub classes: &'c mut Classes,
    pub patterns: &'c BTreeMap<String, Vec<Sequence>>,
}

impl Sequences<'_> {
    /// One part for each sequence or pattern of the list. `gap` stands between terms that state none.
    pub(super) fn parts(&mut self, terms: &Terms, gap: u8) -> Result<Vec<Part>, Fault> {
        if !is_list_of_sequences(terms) {
            return Ok(vec![Part { pattern: None, sequences: vec![self.sequence(terms, gap)?] }]);
        }
        terms.iter().map(|term| self.part(term, gap)).collect()
    }

    fn part(&mut self, term: &Spanned<Term>, gap: u8) -> Result<Part, Fault> {
        if let Some(name) = term.value.pattern() {
            let known = self.patterns.keys().map(String::as_str);
            let sequences =
                self.patterns.get(name).ok_or_else(|| (term.referenced, unknown("pattern", "=", name, known)))?;
            return Ok(Part { pattern: Some(name.to_owned()), sequences: sequences.clone() });
        }
        match &term.value {
            Term::Sequence(terms) if !terms.is_empty() => {
                Ok(Part { pattern: None, sequences: vec![self.sequence(terms, gap)?] })
            }
            _ => Err((term.referenced, "expected a list of terms or a `=pattern`, like the other entries".into())),
        }
    }

    fn sequence(&mut self, terms: &Terms, default_gap: u8) -> Result<Sequence, Fault> {
        let (mut steps, mut gap) = (Vec::new(), None);
        for (position, term) in terms.iter().enumerate() {
            let fault = |message: &str| (term.referenced, message.to_owned());
            if term.value.pattern().is_some_and(|name| self.patterns.contains_key(name)) {
                return Err(fault("a pattern stands for whole sequences, not for a term: write `[=pattern, [term]]`"));
            }
            match &term.value {
                Term::Words(words) => {
                    let context = words.strip_prefix('^').filter(|_| position == 0 && terms.len() > 1);
                    let class = self.classes.term(context.unwrap_or(words)).map_err(|message| fault(&message))?;
                    steps.push(Step { class, gap: gap.take().unwrap_or(default_gap), is_context: context.is_some() });
                }
                Term::Gap(words) if gap.is_none() && position > 0 && position + 1 < terms.len() => gap = Some(*words),
                Term::Gap(_) => {
                    return Err(fault("a gap goes between two terms; put quotes around a number that is a word"));
                }
                Term::Sequence(_) => return Err(fault("expected a term, like the entries before")),
            }
        }
        Ok(steps)
    }
}

/// Whether the entries are whole sequences and patterns, and not the terms of one sequence. The first entry that is no
/// pattern decides, so `[debug, =true]` and `[=true, debug]` are words and marks.
fn is_list_of_sequences(terms: &Terms) -> bool {
    let first_other = terms.iter().find(|term| term.value.pattern().is_none());
    first_other.is_none_or(|term| matches!(term.value, Term::Sequence(_)))
}

/// The names of the patterns that a list uses.
pub(super) fn patterns_in(terms: &Terms) -> impl Iterator<Item = (&str, Location)> {
    let entries = if is_list_of_sequences(terms) { terms.as_slice() } else { &[] };
    entries.iter().filter_map(|term| Some((term.value.pattern()?, term.referenced)))
}

/// The steps in every order. The gaps stay where they are.
pub(super) fn orders(steps: &[Step]) -> Vec<Sequence> {
    let arrangements: &[&[usize]] = match steps.len() {
        1 => &[&[0]],
        2 => &[&[0, 1], &[1, 0]],
        _ => &[&[0, 1, 2], &[0, 2, 1], &[1, 0, 2], &[1, 2, 0], &[2, 0, 1], &[2, 1, 0]],
    };
    let arrange = |order: &&[usize]| {
        order.iter().zip(steps).map(|(&from, step)| Step { class: steps[from].class, ..*step }).collect()
    };
    arrangements.iter().map(arrange).collect()
}
