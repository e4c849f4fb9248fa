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
    pub scale: Scale,
    /// How a finding names each kind of attack.
    #[serde(borrow)]
    pub kinds: Vec<&'a str>,
}

impl<'a> Weights<'a> {
    pub fn open(file: &'a [u8]) -> Self {
        let weights = postcard::from_bytes(file).ok().filter(|weights: &Self| weights.version == VERSION);
        weights.expect("the weights in models/ were trained for these features")
    }
}

/// Turns a sum of weights into a score. It holds the sums that get the scores 0, [`MEDIUM`] and [`HIGH`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Scale([i32; 3]);

impl Scale {
    #[cfg(feature = "train")]
    pub fn new(sums: [f32; 3]) -> Self {
        let [zero, medium, high] = sums.map(|sum| (sum * super::table::ONE) as i32);
        assert!(zero < medium && medium < high, "the sums {sums:?} must rise");
        Self([zero, medium, high])
    }

    /// From 0 to 100: in a straight line up to the medium score, and in another from there on.
    pub fn score(self, sum: i32) -> u8 {
        let ([zero, medium, high], sum) = (self.0.map(i64::from), i64::from(sum));
        let score = if sum < medium {
            i64::from(MEDIUM) * (sum - zero) / (medium - zero)
        } else {
            i64::from(MEDIUM) + i64::from(HIGH - MEDIUM) * (sum - medium) / (high - medium)
        };
        score.clamp(0, 100) as u8
    }
}
