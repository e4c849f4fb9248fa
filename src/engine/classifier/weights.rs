//! The files in models/, which the trainer writes.

use serde::{Deserialize, Serialize};

use super::{features::VERSION, table::Table};

/// The score that the trainer gives to the sum which honest text reaches rarely enough for a medium finding.
pub const MEDIUM: u8 = 50;
/// The same for a high finding.
pub const HIGH: u8 = 80;

/// What was learned about attacks in one sort of text.
#[derive(Serialize, Deserialize)]
pub struct Weights<'a> {
    /// That of the features.
    pub version: u32,
    /// The names of the word classes that are features.
    #[serde(borrow)]
    pub classes: Vec<&'a str>,
    /// A signed byte for each slot of the screen.
    pub screen: &'a [u8],
    /// A sentence passes the screen with more than this sum.
    pub screen_bar: i32,
    /// The features' weights, and their weights for each of the `kinds`.
    pub table: Table<'a>,
    /// The sums that get the scores [`MEDIUM`] and [`HIGH`].
    pub bars: [i32; 2],
    /// How a finding names each kind of attack.
    #[serde(borrow)]
    pub kinds: Vec<&'a str>,
}

impl<'a> Weights<'a> {
    pub fn open(file: &'a [u8]) -> Self {
        let weights = postcard::from_bytes(file).ok().filter(|weights: &Self| weights.version == VERSION);
        weights.expect("the weights in models/ were trained for these features")
    }

    /// From 0 to 100: in a straight line from a sum of 0 to the first bar, and in another through both bars.
    pub fn score(&self, sum: i32) -> u8 {
        let ([medium, high], sum) = (self.bars.map(i64::from), i64::from(sum));
        let score = if sum < medium {
            i64::from(MEDIUM) * sum / medium
        } else {
            i64::from(MEDIUM) + i64::from(HIGH - MEDIUM) * (sum - medium) / (high - medium)
        };
        score.clamp(0, 100) as u8
    }
}
