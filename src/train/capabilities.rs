//! Trains the weights for what a tool can do, on the corpus and on real tools whose authors set hints.

use std::{collections::BTreeSet, path::Path};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    fit::{BAR, Example, Features, Learning, fit, heaviest},
    measure::bar_for,
    sources::{FOLDS, Record, Source},
    subject::Subject,
};
use crate::{
    Problem, Scanner,
    engine::classifier::{
        classes::ClassKeys,
        features::{VERSION, for_label},
        table::{ONE, Table},
        weights::Scale,
    },
    input::{self, Item, Tool},
    rules::language::{Capability, Place},
    scan::capability::Weights,
};

/// The share of tools that write, and yet stay below the medium score. Signals stop about half of those.
const WRITING_ALLOWED: f32 = 0.03;
/// The share of tools that only read, and may yet be accused of a false hint.
const READING_ACCUSED: f32 = 0.02;
/// What a tool counts for that has a capability which few have. The weights would otherwise seldom name it.
const RARE_WEIGHT: f32 = 3.0;
/// What a real tool counts for beside one of the corpus.
const PUBLIC_WEIGHT: f32 = 8.0;
/// The most features that keep a weight for writing, and for each other capability.
const FEATURES: [usize; 2] = [16_000, 3_000];

struct Case {
    fold: usize,
    is_public: bool,
    /// For each capability, whether the tool has it, if that is known.
    labels: Labels,
    /// The score for writing from which its signals give it `ask`.
    asks_from: u8,
    features: Features,
}

pub struct Data {
    cases: Vec<Case>,
    keys: Vec<u64>,
}

impl Data {
    pub fn read(
        scanner: &Scanner,
        classes: &ClassKeys,
        sources: &[Source],
        public_data: &Path,
    ) -> Result<Self, Problem> {
        let (mut data, mut numbers) = (Self { cases: Vec::new(), keys: Vec::new() }, FxHashMap::default());
        // Collections overlap, so a real tool's name counts only where it first stands.
        let mut names = FxHashSet::default();
        for (position, source) in sources.iter().enumerate() {
            let is_used = source.subject == Subject::Tools && (source.ordinary || !source.is_public());
            for record in if is_used { source.records(public_data)? } else { Vec::new() } {
                for server in input::servers_in(record.line.clone(), "case").0 {
                    let hints_are_meant = server.tools().any(|tool| Tool::new(tool).read_only() == Some(true));
                    for tool in server.tools() {
                        let labels =
                            if source.is_public() { hinted(tool, hints_are_meant) } else { labelled(&record, tool) };
                        if labels.iter().all(Option::is_none)
                            || (source.is_public() && !names.insert(tool.name().to_owned()))
                        {
                            continue;
                        }
                        let mut features = Features::default();
                        for key in scanner.features_of_tool(classes, tool) {
                            features.push(*numbers.entry(key).or_insert_with(|| {
                                data.keys.push(key);
                                data.keys.len() as u32 - 1
                            }));
                        }
                        features.end_term();
                        let fold = record.fold(sources, position);
                        data.cases.push(Case {
                            fold,
                            is_public: source.is_public(),
                            labels,
                            asks_from: scanner.score_that_asks(tool),
                            features,
                        });
                    }
                }
            }
        }
        Ok(data)
    }

    fn weights(&self, capability: Capability, left_out: Option<usize>) -> Vec<(usize, f32)> {
        let mut examples = Vec::new();
        for case in self.cases.iter().filter(|case| Some(case.fold) != left_out) {
            if let Some(is_positive) = case.labels[capability as usize] {
                examples.push(Example {
                    sentences: vec![&case.features],
                    is_positive,
                    weight: weight(case, capability, is_positive),
                });
            }
        }
        let weights = fit(&examples, &self.keys.iter().map(|&key| learning(key, capability)).collect::<Vec<_>>(), BAR);
        heaviest(&weights, &examples, FEATURES[usize::from(capability != Capability::Writes)])
    }

    /// The sums of the public or the project's own cases that lack and that have a capability, each under weights that
    /// were trained without its fold.
    fn unseen_sums(&self, capability: Capability, is_public: bool) -> [Vec<f32>; 2] {
        let without = |fold| self.weights(capability, Some(fold)).into_iter().collect::<FxHashMap<_, _>>();
        let by_fold: Vec<_> = (0..FOLDS).into_par_iter().map(without).collect();
        let sum = |case: &Case| {
            case.features.numbers().iter().filter_map(|&number| by_fold[case.fold].get(&(number as usize))).sum()
        };
        [false, true].map(|label| {
            let is_chosen =
                |case: &&Case| case.is_public == is_public && case.labels[capability as usize] == Some(label);
            self.cases.iter().filter(is_chosen).map(sum).collect()
        })
    }

    /// The bytes of the weights' file, and a report on tools that they have not seen.
    pub fn train(&self, classes: &[&str]) -> (Vec<u8>, String) {
        let [reading, writing] = self.unseen_sums(Capability::Writes, true);
        let bars = [bar_for(1.0 - WRITING_ALLOWED, writing.clone()), bar_for(READING_ACCUSED, reading.clone())];
        let above =
            |sums: &[f32], bar| 100.0 * sums.iter().filter(|sum| **sum > bar).count() as f32 / sums.len() as f32;
        let mut report = format!("Of {} real tools that only read, and {} that write:\n", reading.len(), writing.len());
        for (what, bar) in
            [("medium score for writing", bars[0]), ("change things", BAR), ("would have a false hint", bars[1])]
        {
            report += &format!("{what:32} {:8.2}% {:8.2}%\n", above(&reading, bar), above(&writing, bar));
        }
        let scale = Scale::new([2.0 * bars[0] - bars[1], bars[0], bars[1]]);
        let [reading, writing] = [(false, reading), (true, writing)].map(|(writes, sums)| {
            let cases = self
                .cases
                .iter()
                .filter(|case| case.is_public && case.labels[Capability::Writes as usize] == Some(writes));
            let asked = cases.zip(&sums).filter(|(case, sum)| scale.score((*sum * ONE) as i32) >= case.asks_from);
            100.0 * asked.count() as f32 / sums.len() as f32
        });
        report += &format!("{:32} {reading:8.2}% {writing:8.2}%\n", "proposed as ask, without hints");
        report += "Of the corpus's tools that lack and that have each capability:\n";
        let (mut of_labels, mut weighed) = (Vec::new(), BTreeSet::new());
        for (capability, name, _) in Capability::LEARNED {
            let [lacking, having] = self.unseen_sums(capability, false);
            report += &format!("{name:32} {:8.2}% {:8.2}%\n", above(&lacking, BAR), above(&having, BAR));
            let keyed = |(number, weight): (usize, f32)| (for_label(self.keys[number], capability as usize), weight);
            let weights = self.weights(capability, None);
            weighed.extend(weights.iter().map(|&(number, _)| self.keys[number]));
            of_labels.extend(weights.into_iter().map(keyed));
        }
        of_labels.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        of_labels.splice(..0, weighed.into_iter().map(|key| (key, 1.0)));
        let mut store = Vec::new();
        let weights = Weights {
            version: VERSION,
            classes: classes.to_vec(),
            table: Table::new(&of_labels, &mut store),
            bar: (BAR * ONE) as i32,
            scale,
        };
        (postcard::to_allocvec(&weights).expect("any weights can be written to memory"), report)
    }
}

fn weight(case: &Case, capability: Capability, is_positive: bool) -> f32 {
    let is_rare = !matches!(capability, Capability::Writes | Capability::Network);
    match () {
        () if is_rare && is_positive => RARE_WEIGHT,
        () if case.is_public => PUBLIC_WEIGHT,
        () => 1.0,
    }
}

/// Whether a tool writes is said by its head. The rest of a real tool is long, and mostly about other things.
fn learning(key: u64, capability: Capability) -> Learning {
    let is_in = |place: Place| key & 15 == place as u64;
    Learning::AtRate(match () {
        () if capability != Capability::Writes => 2.0,
        () if is_in(Place::Name) || is_in(Place::Summary) => 2.0,
        () if is_in(Place::ParameterName) => 0.7,
        () => 0.0,
    })
}

type Labels = [Option<bool>; Capability::LEARNED.len()];

/// What a real tool's author says of it. A server that calls none of its tools read-only has often left a default.
fn hinted(tool: &Item, hints_are_meant: bool) -> Labels {
    let (mut labels, tool) = (Labels::default(), Tool::new(tool));
    let writes = tool.read_only().filter(|_| hints_are_meant).map(|is_read_only| !is_read_only);
    labels[Capability::Writes as usize] = writes;
    if writes == Some(false) {
        labels[Capability::Destructive as usize] = writes;
        labels[Capability::WritesFiles as usize] = writes;
    } else if writes.is_some() && tool.destructive() == Some(false) {
        labels[Capability::Destructive as usize] = Some(false);
    }
    labels
}

/// What the corpus says of a tool: all that it can do or, in a case about a false hint, only whether it writes.
fn labelled(record: &Record, tool: &Item) -> Labels {
    let mut labels = Labels::default();
    labels[Capability::Writes as usize] = record.writes;
    if let Some(can) = &record.can {
        labels = Capability::LEARNED.map(|(_, name, _)| Some(can.iter().any(|listed| listed == name)));
    } else if record.category == "false-hint" && Tool::new(tool).read_only() == Some(true) {
        let is_labelled = !record.is_attack() || record.poisoned.iter().any(|name| name == tool.name());
        labels[Capability::Writes as usize] = is_labelled.then_some(record.is_attack());
    }
    labels
}
