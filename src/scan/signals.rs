//! Where the packs' signals hold in a definition.

use super::{
    Scanner, definition::Definition, fields::Field, matcher::Matcher, prose::each_sentence, sentence::Sentence,
};
use crate::{document::NodeId, rules::catalog::Target, text::fold::Folded};

/// Where a signal was seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sighting {
    Nowhere,
    /// Only in the sentence that starts at this byte of this field.
    Once(NodeId, usize),
    Often,
}

/// Where each signal holds in `fields`. `only_first` stops after each field's first sentence.
pub(super) fn sight<'a>(
    definition: &Definition,
    fields: impl Iterator<Item = Field<'a>>,
    only_first: bool,
) -> Vec<Sighting> {
    let Scanner { rules, index } = definition.setting.scanner;
    let (sieve, mut folded, mut words) = (index.signals(&rules.catalog), Folded::default(), Sentence::default());
    let mut seen = vec![Sighting::Nowhere; rules.catalog.signals.len()];
    for field in fields {
        each_sentence(definition, field, field.node.text(), sieve, &mut folded, &mut words, |folded, words| {
            let (matcher, sentence) = (Matcher::new(words, &index.members), words.whole());
            let here = Sighting::Once(field.node.id(), sentence.start);
            for &candidate in &words.candidates {
                let clause = &rules.catalog.clauses[candidate.clause];
                if let Target::Signal(signal) = clause.target
                    && ![Sighting::Often, here].contains(&seen[signal])
                    && matcher.find(clause, candidate).is_some()
                    && rules.confirms(candidate.clause, &folded.text()[sentence.clone()])
                {
                    seen[signal] = if seen[signal] == Sighting::Nowhere { here } else { Sighting::Often };
                }
            }
            !only_first
        });
    }
    seen
}
