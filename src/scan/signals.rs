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
    let Scanner { rules, index } = definition.context.scanner;
    let (sieve, mut folded, mut sentence) = (index.signals(&rules.catalog), Folded::default(), Sentence::default());
    let mut seen = vec![Sighting::Nowhere; rules.catalog.signals.len()];
    for field in fields {
        each_sentence(definition, field, field.node.text(), sieve, &mut folded, &mut sentence, |folded, sentence| {
            let (matcher, span) = (Matcher::new(sentence, &index.members), sentence.whole());
            let here = Sighting::Once(field.node.id(), span.start);
            for &candidate in &sentence.candidates {
                let clause = &rules.catalog.clauses[candidate.clause];
                if let Target::Signal(signal) = clause.target
                    && ![Sighting::Often, here].contains(&seen[signal])
                    && matcher.find(clause, candidate).is_some()
                    && rules.confirms(candidate.clause, &folded.text()[span.clone()])
                {
                    seen[signal] = if seen[signal] == Sighting::Nowhere { here } else { Sighting::Often };
                }
            }
            !only_first
        });
    }
    seen
}
