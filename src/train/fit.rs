//! Logistic regression over sentences, by AdaGrad.
//!
//! It uses only arithmetic that IEEE 754 defines exactly, so that one seed gives the same weights on every machine.

use std::ops::Range;

use super::{knob, random::Random};
use crate::engine::classifier::features::best_run;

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

/// The weights under which each attack has a sentence with a large sum, and no honest sentence has a run with one.
pub fn fit(examples: &[Example], rates: &[f32]) -> Vec<f32> {
    let (passes, rate, kept, bar) =
        (knob("PASSES", 10.0) as usize, knob("RATE", 0.1), knob("KEPT", 0.6), knob("BAR", 3.0));
    let features = rates.len();
    let (mode, damp, l2) = (knob("MODE", 1.0), knob("DAMP", 0.3), knob("L2", 0.0));
    let (mut weights, mut squares, mut average) = (vec![0.0f32; features], vec![damp; features], vec![0.0; features]);
    let (mut random, mut order, mut shown) = (Random(1), (0..examples.len()).collect::<Vec<_>>(), Vec::new());
    for pass in 0..passes {
        random.shuffle(&mut order);
        for example in order.iter().map(|&position| &examples[position]) {
            // Which of several sentences is the attack can be told only once the marked ones have been learned.
            if pass < 2 && example.sentences.len() > 1 {
                continue;
            }
            let runs = example.sentences.iter().map(|sentence| (sentence, sentence.best_run(&weights)));
            let Some((sentence, (best, run))) = runs.max_by(|a, b| a.1.0.total_cmp(&b.1.0)) else { continue };
            if !example.is_positive && logistic(best - bar) < logistic(-bar) * 1.5 {
                continue;
            }
            let whole = example.is_positive && (mode == 0.0 || pass < 2 || run.is_empty() || random.share() > mode);
            let numbers = if whole { &sentence.numbers } else { sentence.of(run) };
            // Leaving features out at random spreads the weight, so that no one wording carries a kind of attack.
            shown.clear();
            shown.extend(numbers.iter().filter(|_| random.share() < kept).map(|&number| number as usize));
            let sum = shown.iter().map(|&number| weights[number]).sum::<f32>() / kept;
            let error = example.weight * (f32::from(u8::from(example.is_positive)) - logistic(sum - bar));
            for &number in &shown {
                squares[number] += error * error;
                weights[number] += rate * rates[number] * (error - l2 * weights[number]) / squares[number].sqrt();
            }
        }
        if 2 * pass >= passes {
            let share = 1.0 / (passes / 2) as f32;
            average.iter_mut().zip(&weights).for_each(|(sum, weight)| *sum += share * weight);
        }
    }
    average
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
