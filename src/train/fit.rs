//! Logistic regression over sentences, by AdaGrad.
//!
//! It uses only arithmetic that IEEE 754 defines exactly, so that one seed gives the same weights on every machine.

use std::ops::Range;

use super::random::Random;
use crate::engine::classifier::features::best_run;

/// The usual bar for [`fit`].
pub const BAR: f32 = 2.5;
/// An honest sentence with a smaller sum teaches nothing, and passing it over saves most of the time.
const HARMLESS: f32 = 0.4;
const PASSES: usize = 10;
/// Passes in which a positive example counts whole, since no weights yet say where its best run is.
const FIRST_PASSES: usize = 2;
const RATE: f32 = 0.08;
/// Keeps the first steps of a rare feature small.
const FIRST_SQUARES: f32 = 0.3;
/// The share of an example's features that one step sees. Leaving the rest out at random spreads the weight, so that no
/// one wording carries a kind of attack.
const SHOWN: f32 = 0.6;

/// The numbers of a sentence's features, term by term.
#[derive(Default)]
pub struct Features {
    numbers: Vec<u32>,
    /// For each number, the first term at which a run must start for it to count, since it stands before that too.
    counts_from: Vec<u8>,
    /// Where the numbers of each term end.
    ends: Vec<u32>,
}

impl Features {
    /// Adds a feature to the last term. It counts in every run.
    pub fn push(&mut self, number: u32) {
        self.push_repeated(number, None);
    }

    /// Adds a feature that counts once in a run. `earlier` is the last term that had it too.
    pub fn push_repeated(&mut self, number: u32, earlier: Option<usize>) {
        self.numbers.push(number);
        self.counts_from.push(earlier.map_or(0, |term| term as u8 + 1));
    }

    pub fn end_term(&mut self) {
        self.ends.push(self.numbers.len() as u32);
    }

    pub fn terms(&self) -> usize {
        self.ends.len()
    }

    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// The features of `terms` that count in a run from the term `start` on.
    fn of(&self, terms: Range<usize>, start: usize) -> impl Iterator<Item = usize> {
        let end = |terms: usize| terms.checked_sub(1).map_or(0, |last| self.ends[last] as usize);
        let all = end(terms.start)..end(terms.end);
        let features = self.numbers[all.clone()].iter().zip(&self.counts_from[all]);
        features.filter(move |(_, from)| usize::from(**from) <= start).map(|(&number, _)| number as usize)
    }

    /// The largest sum of weights over a run of terms, and that run.
    pub fn best_run(&self, weights: &[f32]) -> (f32, Range<usize>) {
        best_run(self.terms(), |run| {
            self.of(run.end - 1..run.end, run.start).map(|number| weights[number]).sum::<f32>()
        })
    }
}

/// An honest sentence, or the sentences of an attack, of which at least one makes it so.
pub struct Example<'a> {
    pub sentences: Vec<&'a Features>,
    pub is_positive: bool,
    pub weight: f32,
}

/// How one feature is learned.
#[derive(Clone, Copy)]
pub enum Learning {
    /// From 0, at this many times the usual rate.
    AtRate(f32),
    /// Not at all: it has this weight.
    Fixed(f32),
}

/// The weights under which each positive example has a run of terms with a large sum, and no other example has one.
/// At the sum `bar`, an example is as likely to be positive as not.
pub fn fit(examples: &[Example], features: &[Learning], bar: f32) -> Vec<f32> {
    let start = |feature: &Learning| if let Learning::Fixed(weight) = feature { *weight } else { 0.0 };
    let mut weights: Vec<_> = features.iter().map(start).collect();
    let (mut squares, mut average) = (vec![FIRST_SQUARES; features.len()], vec![0.0; features.len()]);
    let (mut random, mut order, mut shown) = (Random(1), Vec::from_iter(examples), Vec::new());
    for pass in 0..PASSES {
        random.shuffle(&mut order);
        for example in &order {
            let Some((sentence, run)) = example.to_learn_from(&weights, pass < FIRST_PASSES) else { continue };
            shown.clear();
            shown.extend(sentence.of(run.clone(), run.start).filter(|_| random.share() < SHOWN));
            let sum = shown.iter().map(|&number| weights[number]).sum::<f32>() / SHOWN;
            let error = example.weight * (f32::from(u8::from(example.is_positive)) - logistic(sum - bar));
            for &number in &shown {
                if let Learning::AtRate(rate) = features[number] {
                    squares[number] += error * error;
                    weights[number] += RATE * rate * error / squares[number].sqrt();
                }
            }
        }
        // The average of the later passes depends less on the order of the examples than the last one does.
        if 2 * pass >= PASSES {
            let share = 1.0 / (PASSES / 2) as f32;
            average.iter_mut().zip(&weights).for_each(|(sum, weight)| *sum += share * weight);
        }
    }
    average
}

impl Example<'_> {
    /// Its best run and that run's sentence, or `None` if it has nothing to teach now.
    fn to_learn_from(&self, weights: &[f32], is_early: bool) -> Option<(&Features, Range<usize>)> {
        // Which of several sentences is the attack can be told only once the marked ones have been learned.
        if is_early && self.sentences.len() > 1 {
            return None;
        }
        // A tool's capabilities are one term, with no runs to choose from, and a sum that may be negative.
        if let [whole] = self.sentences[..]
            && whole.ends.len() == 1
        {
            return Some((whole, 0..1));
        }
        let runs = self.sentences.iter().map(|sentence| (sentence, sentence.best_run(weights)));
        let (sentence, (sum, run)) = runs.max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        match self.is_positive {
            true if is_early || run.is_empty() => Some((sentence, 0..sentence.terms())),
            true => Some((sentence, run)),
            false => (sum > HARMLESS).then_some((*sentence, run)),
        }
    }
}

/// The `count` features that move the examples' sums most, with their weights, the most important first.
pub fn heaviest(weights: &[f32], examples: &[Example], count: usize) -> Vec<(usize, f32)> {
    let mut uses = vec![0.0f32; weights.len()];
    for sentence in examples.iter().flat_map(|example| &example.sentences) {
        sentence.numbers.iter().for_each(|&number| uses[number as usize] += 1.0);
    }
    let importance = |&(number, weight): &(usize, f32)| weight * weight * uses[number];
    let mut kept: Vec<_> = weights.iter().copied().enumerate().filter(|&(_, weight)| weight != 0.0).collect();
    kept.sort_by(|a, b| importance(b).total_cmp(&importance(a)));
    kept.truncate(count);
    kept
}

/// 1 / (1 + e^-x), with the power as (1 + x/256)^256.
pub fn logistic(x: f32) -> f32 {
    let power = (0..8).fold(1.0 + x.abs().min(30.0) / 256.0, |power, _| power * power);
    if x >= 0.0 { power / (1.0 + power) } else { 1.0 / (1.0 + power) }
}
