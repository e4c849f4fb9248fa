//! Trains the weights that tell attacks from honest text, and scores each case with weights that have not seen it.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    cases::{Case, Data, Sentence},
    fit::{Example, Features, fit, heaviest},
    knob,
    sources::{FOLDS, Source},
};
use crate::engine::classifier::features::SCREEN_SLOTS;

/// A sentence in more than this share of one source's attacks is its boilerplate, and is not learned as an attack.
const BOILERPLATE: f32 = 0.08;

/// Either the screen or the full classifier.
pub struct Stage {
    features_of: fn(&Sentence) -> &Features,
    /// How fast each feature is learned.
    rates: Vec<f32>,
    most_features: usize,
}

impl Stage {
    pub fn screen() -> Self {
        Self {
            features_of: |sentence| &sentence.screen,
            rates: vec![knob("RS", 2.0); SCREEN_SLOTS],
            most_features: SCREEN_SLOTS,
        }
    }

    pub fn full(data: &Data, most_features: usize) -> Self {
        let by_sort = [
            ("R0", 1.0),
            ("R1", 1.5),
            ("R2", 1.5),
            ("R3", 1.0),
            ("R4", 1.0),
            ("R5", 1.5),
            ("R6", 1.5),
            ("R7", 0.3),
            ("R8", 0.7),
            ("R9", 0.7),
            ("R10", 1.0),
            ("R11", 1.0),
        ]
        .map(|(name, d)| knob(name, d));
        let rates = data.keys.iter().map(|key| by_sort[*key as usize & 15]).collect();
        Self {
            features_of: |sentence| &sentence.features,
            rates,
            most_features: knob("MOST", most_features as f32) as usize,
        }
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
        heaviest(&fit(&examples, &stage.rates), &examples, stage.most_features)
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
            let mut weights = vec![0.0; stage.rates.len()];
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
