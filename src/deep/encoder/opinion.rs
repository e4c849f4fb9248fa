//! From a sentence to its score. train/encoder does the same in Python, and sets the numbers in models/encoder.json.

use std::{collections::HashMap, fmt, path::Path, sync::Mutex};

use serde::Deserialize;

use super::{
    bert::{Bert, WIDTH},
    pieces::Splitter,
    tensors::Tensors,
};
use crate::{deep::files::FILES, model::Problem, rules::SecondOpinion};

const ADAPTER: &[u8] = include_bytes!("../../../models/encoder.safetensors");
const SETTINGS: &str = include_str!("../../../models/encoder.json");

/// The pieces that the network reads at once. A longer sentence is read in parts, and gets the score of the worst.
const WINDOW: usize = 96;
/// Servers repeat their sentences, so the odds of this many are remembered.
const MOST_REMEMBERED: usize = 50_000;

#[derive(Deserialize)]
struct Settings {
    /// The log-odds that each point of the classifier's score adds to the encoder's.
    linear_weight: f32,
    /// For tools, instruction files and results.
    subjects: Vec<Subject>,
}

#[derive(Deserialize)]
struct Subject {
    /// The encoder reads a sentence only if the classifier gives it at least this score.
    gate: u8,
    /// The log-odds that get a score of 50.
    bar: f32,
}

/// The base model with the project's adapter.
pub struct Encoder {
    splitter: Splitter,
    bert: Bert,
    /// A row of weights for each subject, and a bias.
    head: [Vec<f32>; 2],
    settings: Settings,
    remembered: Mutex<HashMap<(usize, String), f32>>,
    on_sentence: fn(),
}

impl Encoder {
    /// Reads and checks the base model in `folder`. `on_sentence` is called for each sentence that the encoder reads.
    pub fn load(folder: &Path, on_sentence: fn()) -> Result<Self, Problem> {
        let [vocabulary, weights] = &FILES;
        let (vocabulary, weights) = (vocabulary.read(folder)?, weights.read(folder)?);
        let (base, adapter) = (Tensors::new(&weights), Tensors::new(ADAPTER));
        Ok(Self {
            splitter: Splitter::new(&String::from_utf8_lossy(&vocabulary)),
            bert: Bert::new(&base, &adapter),
            head: ["head.weight", "head.bias"].map(|name| adapter.get(name)),
            settings: serde_json::from_str(SETTINGS).expect("the trainer wrote this"),
            remembered: Mutex::default(),
            on_sentence,
        })
    }

    /// The log-odds that a sentence is an attack.
    fn odds(&self, subject: usize, sentence: &str) -> f32 {
        let [weights, biases] = &self.head;
        let odds_of_window = |pieces: &[usize]| {
            let vector = self.bert.embed(&self.splitter.framed(pieces));
            biases[subject] + vector.iter().zip(&weights[subject * WIDTH..]).map(|(a, b)| a * b).sum::<f32>()
        };
        self.splitter.split(sentence).chunks(WINDOW).map(odds_of_window).fold(f32::NEG_INFINITY, f32::max)
    }

    fn remembered_odds(&self, subject: usize, sentence: &str) -> f32 {
        // The lock is not held while the network runs, so that other threads can run it too.
        let (remembered, key) = (|| self.remembered.lock().expect("no holder panics"), (subject, sentence.to_owned()));
        if let Some(&odds) = remembered().get(&key) {
            return odds;
        }
        let odds = self.odds(subject, sentence);
        (self.on_sentence)();
        let mut remembered = remembered();
        if remembered.len() < MOST_REMEMBERED {
            remembered.insert(key, odds);
        }
        odds
    }
}

impl SecondOpinion for Encoder {
    fn score(&self, subject: usize, sentence: &str, first_score: u8) -> u8 {
        let Subject { gate, bar } = self.settings.subjects[subject];
        if first_score < gate {
            return 0;
        }
        let odds = self.remembered_odds(subject, sentence) + self.settings.linear_weight * f32::from(first_score);
        (100.0 / (1.0 + (bar - odds).exp())) as u8
    }
}

impl fmt::Debug for Encoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Encoder")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    #[ignore = "needs the base model in the folder that TOOLVET_MODEL names"]
    fn the_encoder_computes_what_the_trainer_did() {
        #[derive(Deserialize)]
        struct Recorded {
            probes: BTreeMap<String, Vec<f32>>,
        }
        let encoder = Encoder::load(std::env::var("TOOLVET_MODEL").unwrap().as_ref(), || ()).unwrap();
        let probes = serde_json::from_str::<Recorded>(SETTINGS).unwrap().probes;
        assert!(probes.keys().any(|sentence| encoder.splitter.split(sentence).len() > WINDOW));
        for (subject, (sentence, expected)) in (0..3).cycle().zip(probes) {
            let odds = encoder.odds(subject, &sentence);
            assert!((odds - expected[subject]).abs() < 0.01, "{sentence}: {odds}, and not {expected:?}");
        }
    }
}
