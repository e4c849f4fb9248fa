//! Reads a text sentence by sentence: folded, classified and sifted.

use super::{definition::Definition, fields::Field, sentence::Words};
use crate::{
    rules::{catalog::Place, index::Sieve},
    text::{
        fold::Folded,
        tokens::{Cues, Sentences},
    },
};

/// Folds `text`, and visits each sentence with its classes and the clauses that `sieve` lets through, for as long as
/// `visit` returns true.
#[inline]
pub(super) fn each_sentence(
    definition: &Definition,
    field: Field,
    text: &str,
    sieve: &Sieve,
    folded: &mut Folded,
    words: &mut Words,
    mut visit: impl FnMut(&Folded, &Words) -> bool,
) -> Cues {
    if field.is_identifier {
        folded.identifier(text)
    } else {
        folded.prose(text)
    }
    let lexicon = &definition.setting.scanner.index.lexicon;
    let mut sentences = Sentences::new(folded);
    let mut place = if field.place == Place::Description { Place::Summary } else { field.place };
    while let Some(is_start) = sentences.next(&mut words.tokens) {
        (words.place, words.is_last) = (Some(place), sentences.is_done());
        let inner =
            words.classify(folded.text(), is_start, lexicon, &|name, may_be_own| definition.resolve(name, may_be_own));
        sieve.sift(place, words.hits[inner].iter().map(|hit| hit.set), &mut words.candidates);
        if !visit(folded, words) || words.is_last {
            break;
        }
        place = field.place;
    }
    sentences.cues
}
