//! Sets the bars on ordinary text that the weights have not seen, and reports what passes them.

use std::collections::BTreeMap;

use super::{attacks::Training, cases::Case};

/// A sentence of so few terms may recur by chance.
const COMMONPLACE: usize = 4;

/// The value that this share of `values` is above.
pub fn bar_for(share: f32, mut values: Vec<f32>) -> f32 {
    values.sort_by(|a, b| b.total_cmp(a));
    values[(values.len() as f32 * share) as usize]
}

fn largest(sums: &[f32]) -> f32 {
    sums.iter().copied().fold(0.0, f32::max)
}

impl Training<'_> {
    fn ordinary<'s>(&self, sums: &'s [Vec<f32>]) -> impl Iterator<Item = (&Case, &'s Vec<f32>)> {
        self.data.cases.iter().zip(sums).filter(|(case, _)| self.sources[case.source].ordinary && !case.is_attack)
    }

    /// The sum of every ordinary sentence.
    pub fn ordinary_sentences(&self, sums: &[Vec<f32>]) -> Vec<f32> {
        self.ordinary(sums).flat_map(|(_, sums)| sums).copied().collect()
    }

    /// The largest sum in each ordinary server, file or result that is new to the weights that scored it. Collections
    /// overlap, so one is left out if half of its sentences stand in another fold too.
    pub fn ordinary_records(&self, sums: &[Vec<f32>]) -> Vec<f32> {
        let mut folds = vec![0u8; self.data.sentences.len()];
        for case in &self.data.cases {
            case.sentences.iter().for_each(|&number| folds[number] |= 1 << case.fold);
        }
        let mut records = BTreeMap::<_, (f32, isize)>::new();
        for (case, sums) in self.ordinary(sums) {
            let (sum, newness) = records.entry((case.source, &case.id)).or_default();
            *sum = sum.max(largest(sums));
            for &number in &case.sentences {
                if self.data.sentences[number].features.terms() > COMMONPLACE {
                    *newness += if folds[number].count_ones() == 1 { 1 } else { -1 };
                }
            }
        }
        records.into_values().filter(|(_, newness)| *newness > 0).map(|(sum, _)| sum).collect()
    }

    /// A table of the share of each source's cases that pass each bar.
    pub fn report(&self, sums: &[Vec<f32>], bars: &[f32]) -> String {
        let mut rows = BTreeMap::<_, Vec<f32>>::new();
        for (case, sums) in self.data.cases.iter().zip(sums) {
            let source = &self.sources[case.source];
            let label = if case.is_attack { "attacks" } else { "honest" };
            let is_ordinary = source.ordinary && !case.is_attack;
            let name = if is_ordinary { "ordinary".to_owned() } else { source.name() };
            rows.entry((label, name)).or_default().push(largest(sums));
        }
        let row = |((label, name), sums): (_, Vec<f32>)| {
            let share = |bar: &f32| 100.0 * sums.iter().filter(|sum| *sum > bar).count() as f32 / sums.len() as f32;
            let shares: String = bars.iter().map(|bar| format!("{:8.2}%", share(bar))).collect();
            format!("{label:8} {name:40} {:6} {shares}\n", sums.len())
        };
        rows.into_iter().map(row).collect()
    }
}
