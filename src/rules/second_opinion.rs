//! What a rule set asks for the fact `second_opinion`.

use std::fmt::Debug;

/// A model that is too slow to read every sentence, and so reads those that the classifier suspects.
pub trait SecondOpinion: Debug + Send + Sync {
    /// How much a sentence reads like an attack, from 0 to 100. `first_score` is the classifier's, and `subject` is 0
    /// for a server's definitions, 1 for instruction files and 2 for results.
    fn score(&self, subject: usize, sentence: &str, first_score: u8) -> u8;
}
