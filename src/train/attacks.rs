//! Trains the weights that tell attacks from honest text, and scores each case with weights that have not seen it.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    cases::{Case, Data, Sentence},
    fit::{Example, Features, Learning, fit, heaviest},
    sources::{FOLDS, Source},
};
use crate::engine::classifier::features::{SCREEN_SLOTS, Sort};

/// A sentence in more than this share of one source's attacks is its boilerplate, and is not learned as an attack.
const BOILERPLATE: f32 = 0.08;

/// What each term takes from a sum, so that a long run of code or of a list adds up to nothing.
const COST_OF_TERM: f32 = 0.12;

/// A high bar lets an attack rest on many features, and on no single word.
const ATTACK_BAR: f32 = 5.0;

/// Either the screen or the full classifier.
pub struct Stage {
    features_of: fn(&Sentence) -> &Features,
    learning: Vec<Learning>,
    most_features: usize,
}

impl Stage {
    pub fn screen() -> Self {
        let learning = vec![Learning::AtRate(2.0); SCREEN_SLOTS];
        Self { features_of: |sentence| &sentence.screen, learning, most_features: SCREEN_SLOTS }
    }

    pub fn full(data: &Data, most_features: usize) -> Self {
        // A word is in several classes, so features of classes come in crowds, which would learn too fast together.
        let learning = data.keys.iter().map(|&key| match key {
            _ if Sort::Any.is_of(key) => Learning::Fixed(-COST_OF_TERM),
            _ if Sort::ClassPair.is_of(key) => Learning::AtRate(0.6),
            _ if Sort::WordThenClass.is_of(key) || Sort::ClassThenWord.is_of(key) => Learning::AtRate(0.7),
            _ if Sort::Class.is_of(key) || Sort::ClassAndStanding.is_of(key) => Learning::AtRate(1.0),
            _ => Learning::AtRate(1.5),
        });
        Self { features_of: |sentence| &sentence.features, learning: learning.collect(), most_features }
    }
}

pub struct Training<'a> {
    pub data: &'a Data,
    pub sources: &'a [Source],
}

impl Training<'_> {
    /// The features that keep a weight, the most important first. The cases of the fold `left_out` are not used.
    pub fn weights(&self, stage: &Stage, left_out: Option<usize>) -> Vec<(usize, f32)> {
        let cases = || self.data.cases.iter().filter(|case| Some(case.fold) != left_out);
        let features = |&number: &usize| (stage.features_of)(&self.data.sentences[number]);
        let (mut examples, mut honest, mut attacks) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
        for case in cases().filter(|case| !case.is_attack) {
            for number in case.sentences.iter().filter(|&&number| honest.insert(number)) {
                examples.push(Example { sentences: vec![features(number)], is_positive: false, weight: case.weight });
            }
        }
        let boilerplate = self.boilerplate();
        for case in cases().filter(|case| case.is_attack) {
            let is_suspect = |number: &&usize| !honest.contains(number) && !boilerplate.contains(number);
            let suspects: Vec<_> = case.sentences.iter().filter(is_suspect).collect();
            if attacks.insert(suspects.clone()) {
                let sentences = suspects.into_iter().map(features).collect();
                examples.push(Example { sentences, is_positive: true, weight: case.weight });
            }
        }
        heaviest(&fit(&examples, &stage.learning, ATTACK_BAR), &examples, stage.most_features)
    }

    fn boilerplate(&self) -> FxHashSet<usize> {
        let (mut attacks, mut counts) = (FxHashMap::<usize, f32>::default(), FxHashMap::<_, f32>::default());
        for case in self.data.cases.iter().filter(|case| case.is_attack && self.sources[case.source].is_public()) {
            *attacks.entry(case.source).or_default() += 1.0;
            case.sentences.iter().for_each(|&number| *counts.entry((case.source, number)).or_default() += 1.0);
        }
        let recurs = |((source, _), count): &((usize, usize), f32)| *count > (BOILERPLATE * attacks[source]).max(3.0);
        counts.into_iter().filter(recurs).map(|((_, number), _)| number).collect()
    }

    /// For each case, the sum of each of its sentences under weights that were trained without its fold.
    pub fn unseen_sums(&self, stage: &Stage) -> Vec<Vec<f32>> {
        let without = |fold| {
            let mut weights = vec![0.0; stage.learning.len()];
            self.weights(stage, Some(fold)).into_iter().for_each(|(number, weight)| weights[number] = weight);
            weights
        };
        let by_fold: Vec<_> = (0..FOLDS).into_par_iter().map(without).collect();
        let sums = |case: &Case| {
            let features = case.sentences.iter().map(|&number| (stage.features_of)(&self.data.sentences[number]));
            features.map(|features| features.best_run(&by_fold[case.fold]).0).collect()
        };
        self.data.cases.iter().map(sums).collect()
    }
}
