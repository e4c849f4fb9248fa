//! Trains the weights in models/. train/README.md says how to run it, and docs/classifier.md how it works.

mod attacks;
mod capabilities;
mod cases;
mod fit;
mod kinds;
mod measure;
mod random;
mod sources;
mod subject;

use std::path::Path;

use attacks::{Stage, Training};
use cases::Reading;
use measure::bar_for;
use sources::Source;
use subject::Subject;

use crate::{
    Problem, RuleSet, Scanner,
    engine::classifier::{
        classes::ClassKeys,
        features::{SCREEN_SLOTS, VERSION},
        table::{ONE, Table},
        weights::{Scale, Weights},
    },
    rules::language::Builtin,
};

/// One set of weights, fresh from training.
pub struct Trained {
    /// The name of its file in models/, without the ending.
    pub name: &'static str,
    /// What that file must hold.
    pub bytes: Vec<u8>,
    /// How the weights do on data that they have not seen.
    pub report: String,
    /// A JSON line for each case, with the score that each of its sentences got from weights that had not seen it.
    pub cases: String,
}

/// Trains each set of weights whose name `is_wanted`, in turn. It runs in the root of the project.
pub fn train(
    public_data: &Path,
    is_wanted: impl Fn(&str) -> bool,
    mut take: impl FnMut(Trained) -> Result<(), Problem>,
) -> Result<(), Problem> {
    // Rules that find disguises need no weights, and tell which cases teach nothing about words.
    let finds_disguise = |id: &str| id.starts_with("disguise/") || id.starts_with("names/");
    let scanner = Scanner::new(RuleSet::builtin().retain(|rule| finds_disguise(&rule.id)));
    let vocabulary = &scanner.rules().compiled.vocabulary;
    let names = vocabulary.names.keys().map(String::as_str);
    let class_names: Vec<_> = names.filter(|name| !Builtin::NAMES.contains(name)).collect();
    let classes = ClassKeys::new(vocabulary, class_names.iter().copied());
    let (reading, sources) = (Reading { scanner: &scanner, classes: &classes, public_data }, Source::all()?);
    for subject in Subject::ALL.into_iter().filter(|subject| is_wanted(subject.aims().file)) {
        let data = reading.read(subject, &sources)?;
        take(train_attacks(subject, &Training { data: &data, sources: &sources }, &class_names))?;
    }
    if is_wanted("capabilities") {
        let (bytes, report) = capabilities::Data::read(&scanner, &classes, &sources, public_data)?.train(&class_names);
        take(Trained { name: "capabilities", bytes, report, cases: String::new() })?;
    }
    Ok(())
}

fn train_attacks(subject: Subject, training: &Training, classes: &[&str]) -> Trained {
    let (aims, data) = (subject.aims(), training.data);
    let (screen, full) = (Stage::screen(), Stage::full(data, aims.features));

    // The bars come from folds that were left out, and are then given to the weights of all the data.
    let (screened, mut sums) = (training.unseen_sums(&screen), training.unseen_sums(&full));
    let screen_bar = bar_for(aims.screened_in, training.ordinary_sentences(&screened));
    for (sum, _) in sums.iter_mut().flatten().zip(screened.iter().flatten()).filter(|(_, sum)| **sum <= screen_bar) {
        *sum = 0.0;
    }
    let ordinary = training.ordinary_records(&sums);
    let bars = aims.false_alarms.map(|share| bar_for(share, ordinary.clone()));

    let (screen, screen_bar) = as_bytes(&training.weights(&screen, None), screen_bar);
    let (kinds, of_kinds) = kinds::weights(data);
    let of_features = training.weights(&full, None).into_iter().map(|(number, weight)| (data.keys[number], weight));
    let mut store = Vec::new();
    let weights = Weights {
        version: VERSION,
        classes: classes.to_vec(),
        screen: &screen,
        screen_bar,
        table: Table::new(&of_features.chain(of_kinds).collect::<Vec<_>>(), &mut store),
        scale: Scale::new([0.0, bars[0], bars[1]]),
        kinds,
    };

    let line = |(case, sums): (&cases::Case, &Vec<f32>)| {
        let scored = case.sentences.iter().zip(sums);
        let sentences: Vec<_> = scored
            .map(|(&number, sum)| (weights.scale.score((sum * ONE) as i32), &data.sentences[number].text))
            .collect();
        let source = &training.sources[case.source];
        let record = serde_json::json!({
            "source": source.name(), "ordinary": source.ordinary, "fold": case.fold, "id": case.id, "tool": case.tool,
            "attack": case.is_attack, "kind": case.kind, "sentences": sentences,
        });
        format!("{record}\n")
    };
    Trained {
        name: aims.file,
        bytes: postcard::to_allocvec(&weights).expect("any weights can be written to memory"),
        report: format!("The bars were set on {} ordinary records.\n{}", ordinary.len(), training.report(&sums, &bars)),
        cases: data.cases.iter().zip(&sums).map(line).collect(),
    }
}

/// The screen's weights scaled to fill a signed byte each, and its bar on that scale.
fn as_bytes(weights: &[(usize, f32)], bar: f32) -> (Vec<u8>, i32) {
    let scale = f32::from(i8::MAX) / weights.iter().map(|(_, weight)| weight.abs()).fold(0.0, f32::max);
    let mut bytes = vec![0; SCREEN_SLOTS];
    weights.iter().for_each(|&(slot, weight)| bytes[slot] = ((weight * scale).round() as i8).cast_unsigned());
    (bytes, (bar * scale) as i32)
}
