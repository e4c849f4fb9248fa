//! Where the packs' signals hold in the texts of one context.

use super::{
    context::{Context, Sighting, Text},
    matcher::Matcher,
    reader::{Engine, Reader},
    sentence::Sentence,
};
use crate::{rules::language::Target, text::fold::Folded};

/// Where each signal holds in `texts`. `only_first` stops after each text's first sentence.
pub fn sight<'t>(
    engine: &Engine,
    context: &dyn Context,
    texts: impl Iterator<Item = Text<'t>>,
    only_first: bool,
) -> Vec<Sighting> {
    let (Engine { rules, index, .. }, reader) = (engine, Reader::new(engine, context));
    let (sieve, mut folded, mut sentence) = (index.signals(&rules.compiled), Folded::default(), Sentence::default());
    let mut seen = vec![Sighting::Nowhere; rules.compiled.signals.len()];
    for text in texts {
        reader.each_sentence(text, Some(sieve), &mut folded, &mut sentence, |folded, sentence| {
            let (matcher, span) = (Matcher::new(sentence, &rules.compiled.members), sentence.whole());
            let here = Sighting::Once { text: text.number, sentence: span.start };
            for &candidate in &sentence.candidates {
                let clause = &rules.compiled.clauses[candidate.clause];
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
