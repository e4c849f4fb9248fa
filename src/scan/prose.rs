//! Reads a text sentence by sentence: folded, classified and sifted.

use super::{classify::Classifier, definition::Definition, fields::Field, sentence::Sentence};
use crate::{
    rules::{catalog::Place, sieve::Sieve},
    text::{
        fold::Folded,
        sentences::{Cues, Sentences},
    },
};

/// Folds `text`, and visits each sentence with its classes and the clauses that `sieve` lets through, for as long as
/// `visit` returns true.
#[inline(always)]
pub(super) fn each_sentence(
    definition: &Definition,
    field: Field,
    text: &str,
    sieve: &Sieve,
    folded: &mut Folded,
    sentence: &mut Sentence,
    mut visit: impl FnMut(&Folded, &Sentence) -> bool,
) -> Cues {
    if field.is_identifier {
        folded.identifier(text)
    } else {
        folded.prose(text)
    }
    let lexicon = &definition.context.lexicon;
    let mut sentences = Sentences::new(folded);
    let mut place = field.place.of_first_sentence();
    while let Some(is_start) = sentences.next(&mut sentence.tokens) {
        (sentence.is_summary, sentence.is_last) = (place == Place::Summary, sentences.is_done());
        let Sentence { tokens, hits, candidates, is_scrambled, .. } = sentence;
        let mut classifier = Classifier { definition, lexicon, text: folded.text(), tokens, hits };
        if sentences.has_digits {
            classifier.undo_leet();
        }
        let inner = classifier.classify(is_start, !sentences.is_cut, place == Place::Summary);
        *is_scrambled = sieve.sift(place, hits[inner].iter().map(|hit| hit.set), candidates);
        if !visit(folded, sentence) || sentence.is_last {
            break;
        }
        place = field.place;
    }
    sentences.cues
}
