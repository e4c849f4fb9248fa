//! Numbers by severity.

use std::fmt;

use crate::model::{Severity, wording::grouped};

/// A number for each severity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counts(
    /// Worst first, so that the derived order ranks servers.
    [usize; 4],
);

impl Counts {
    /// Counts one more.
    pub fn add(&mut self, severity: Severity) {
        self.0[Severity::Critical as usize - severity as usize] += 1;
    }

    /// Each severity with its number, worst first.
    pub fn iter(self) -> impl Iterator<Item = (Severity, usize)> {
        Severity::ALL.into_iter().rev().zip(self.0)
    }

    /// The worst severity that was counted.
    pub fn worst(self) -> Option<Severity> {
        self.iter().find(|&(_, number)| number > 0).map(|(severity, _)| severity)
    }

    /// How many are of this severity or worse.
    pub fn at_least(self, mildest: Severity) -> usize {
        self.iter().filter(|&(severity, _)| severity >= mildest).map(|(_, number)| number).sum()
    }

    /// The sum.
    pub fn total(self) -> usize {
        self.0.iter().sum()
    }
}

impl FromIterator<Severity> for Counts {
    fn from_iter<I: IntoIterator<Item = Severity>>(severities: I) -> Self {
        let mut counts = Self::default();
        severities.into_iter().for_each(|severity| counts.add(severity));
        counts
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.iter().filter(|&(_, n)| n > 0).map(|(severity, n)| format!("{} {severity}", grouped(n)));
        f.write_str(&parts.collect::<Vec<_>>().join(", "))
    }
}
