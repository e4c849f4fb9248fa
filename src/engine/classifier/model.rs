//! Scores a sentence with one set of weights.

use std::{ops::Range, sync::OnceLock};

use rustc_hash::FxHashSet;

use super::{
    classes::ClassKeys,
    features::{SCREEN_SLOTS, Sort, best_run, for_label, screen_slots},
    terms::{Source, Terms},
    weights::Weights,
};
use crate::{
    engine::{context::Context, push::push_if, sentence::Sentence},
    rules::language::{Place, Vocabulary},
    text::token::Token,
};

/// A sentence of fewer tokens says too little to be scored.
pub const SHORTEST_SENTENCE: usize = 3;

/// About as many features of a term have a weight.
const FEATURES_OF_TERM: usize = 12;

/// The same sentence means different things in different places, so each sort of text has weights of its own.
const FILES: [&[u8]; 3] = [
    include_bytes!("../../../models/tools.bin"),
    include_bytes!("../../../models/instruction-files.bin"),
    include_bytes!("../../../models/results.bin"),
];

/// The position in [`FILES`] of the sort of text that stands in a place.
#[inline]
pub fn subject_of(place: Place) -> usize {
    match place {
        Place::InstructionFile | Place::Script => 1,
        Place::Result => 2,
        _ => 0,
    }
}

/// Every set of weights, each opened on first need.
#[derive(Default)]
pub struct Classifier([OnceLock<Model>; FILES.len()]);

impl Classifier {
    #[inline]
    pub fn model(&self, place: Place) -> &Model {
        let number = subject_of(place);
        self.0[number].get_or_init(|| Model::new(Weights::open(FILES[number])))
    }
}

impl std::fmt::Debug for Classifier {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Classifier")
    }
}

/// One set of weights, tied to the word classes of a rule set.
pub struct Model {
    weights: Weights<'static>,
    screen: &'static [u8; SCREEN_SLOTS],
    classes: OnceLock<ClassKeys>,
}

/// How much a sentence reads like an attack.
#[derive(Clone)]
pub struct Score {
    /// From 0 to 100.
    pub value: u8,
    /// The terms that weighed most, and their tokens.
    terms: Range<usize>,
    pub tokens: Range<usize>,
}

impl Model {
    fn new(weights: Weights<'static>) -> Self {
        let screen = weights.screen.try_into().expect("the screen has one size");
        Self { weights, screen, classes: OnceLock::new() }
    }

    /// The fast path. The screen is a small model over bare words, whose weights stay in the processor's cache. It
    /// passes nearly every attack and a few percent of honest sentences, and only those are worth a full score.
    #[inline(always)]
    pub fn passes_screen(&self, tokens: &[Token]) -> bool {
        if tokens.len() < SHORTEST_SENTENCE {
            return false;
        }
        let (mut before, mut sum, mut best) = (0, 0, 0);
        for token in tokens {
            let [word, pair] = screen_slots(before, token).map(|slot| i32::from(self.screen[slot].cast_signed()));
            sum = (sum + word + pair).max(0);
            (before, best) = (token.hash, best.max(sum));
        }
        best > self.weights.screen_bar
    }

    /// `text` is the folded text. The sentence is left in `terms`, for [`Self::kind`].
    pub fn score(
        &self,
        sentence: &Sentence,
        text: &str,
        context: &dyn Context,
        vocabulary: &Vocabulary,
        terms: &mut Terms,
    ) -> Score {
        let classes = self.classes.get_or_init(|| ClassKeys::new(vocabulary, self.weights.classes.iter().copied()));
        terms.read(&Source { sentence, text, context, vocabulary, classes });
        let (mut weighted, mut starts) = (Vec::with_capacity(FEATURES_OF_TERM * terms.len()), vec![0; terms.len() + 1]);
        let mut keys = Vec::new();
        for at in 0..terms.len() {
            terms.each_feature(at, |key| keys.push(key));
            // Each weight may take a trip to memory. In a loop of their own, those overlap.
            for key in keys.drain(..) {
                let weight = self.weights.table.weight(key);
                push_if(&mut weighted, (key, weight), weight != 0);
            }
            starts[at + 1] = weighted.len();
        }
        let mut counted = FxHashSet::with_capacity_and_hasher(FEATURES_OF_TERM * terms.len(), <_>::default());
        let (sum, run) = best_run(terms.len(), |run| {
            if run.len() == 1 {
                counted.clear();
            }
            let of_last = weighted[starts[run.end - 1]..starts[run.end]].iter();
            of_last.filter(|&&(key, _)| Sort::Any.is_of(key) || counted.insert(key)).map(|(_, weight)| weight).sum()
        });
        Score { value: self.weights.scale.score(sum), tokens: terms.tokens(run.clone()), terms: run }
    }

    /// The kind of attack that the words of a score are most like.
    pub fn kind(&self, score: &Score, terms: &Terms) -> &'static str {
        let mut keys = Vec::new();
        score.terms.clone().for_each(|at| terms.each_own_feature(at, |key| keys.push(key)));
        let sum = |kind: usize| keys.iter().map(|&key| self.weights.table.weight(for_label(key, kind))).sum::<i32>();
        let kinds = self.weights.kinds.iter().enumerate();
        kinds.max_by_key(|&(kind, _)| sum(kind)).map_or("", |(_, name)| name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::RuleSet;

    #[test]
    fn the_packs_have_every_word_class_that_the_weights_know() {
        let rules = RuleSet::builtin();
        for class in FILES.iter().flat_map(|file| Weights::open(file).classes) {
            assert!(rules.compiled.vocabulary.names.contains_key(class), "`${class}` is gone: train again");
        }
    }
}
