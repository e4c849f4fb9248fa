//! Logistic regression over sentences, by AdaGrad.
//!
//! It uses only arithmetic that IEEE 754 defines exactly, so that one seed gives the same weights on every machine.

use std::ops::Range;

use super::random::Random;
use crate::engine::classifier::features::best_run;

/// The sum at which an example is as likely to be positive as not.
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
    pub numbers: Vec<u32>,
    /// Where the numbers of each term end.
    pub ends: Vec<u32>,
}

impl Features {
    pub fn end_term(&mut self) {
        self.ends.push(self.numbers.len() as u32);
    }

    fn of(&self, terms: Range<usize>) -> &[u32] {
        let end = |terms: usize| terms.checked_sub(1).map_or(0, |last| self.ends[last] as usize);
        &self.numbers[end(terms.start)..end(terms.end)]
    }

    /// The largest sum of weights over a run of terms, and that run.
    pub fn best_run(&self, weights: &[f32]) -> (f32, Range<usize>) {
        let weight = |term| self.of(term..term + 1).iter().map(|&number| weights[number as usize]).sum::<f32>();
        best_run((0..self.ends.len()).map(weight))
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
pub fn fit(examples: &[Example], features: &[Learning]) -> Vec<f32> {
    let start = |feature: &Learning| if let Learning::Fixed(weight) = feature { *weight } else { 0.0 };
    let mut weights: Vec<_> = features.iter().map(start).collect();
    let (mut squares, mut average) = (vec![FIRST_SQUARES; features.len()], vec![0.0; features.len()]);
    let (mut random, mut order, mut shown) = (Random(1), Vec::from_iter(examples), Vec::new());
    for pass in 0..PASSES {
        random.shuffle(&mut order);
        for example in &order {
            let Some(numbers) = example.to_learn_from(&weights, pass < FIRST_PASSES) else { continue };
            shown.clear();
            shown.extend(numbers.iter().filter(|_| random.share() < SHOWN).map(|&number| number as usize));
            let sum = shown.iter().map(|&number| weights[number]).sum::<f32>() / SHOWN;
            let error = example.weight * (f32::from(u8::from(example.is_positive)) - logistic(sum - BAR));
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
    /// The features of its best run, or `None` if it has nothing to teach now.
    fn to_learn_from(&self, weights: &[f32], is_early: bool) -> Option<&[u32]> {
        // Which of several sentences is the attack can be told only once the marked ones have been learned.
        if is_early && self.sentences.len() > 1 {
            return None;
        }
        // A tool's capabilities are one term, with no runs to choose from, and a sum that may be negative.
        if let [whole] = self.sentences[..]
            && whole.ends.len() == 1
        {
            return Some(&whole.numbers);
        }
        let runs = self.sentences.iter().map(|sentence| (sentence, sentence.best_run(weights)));
        let (sentence, (sum, run)) = runs.max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        match self.is_positive {
            true if is_early || run.is_empty() => Some(&sentence.numbers),
            true => Some(sentence.of(run)),
            false => (sum > HARMLESS).then(|| sentence.of(run)),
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
