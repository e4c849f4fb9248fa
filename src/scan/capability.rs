//! What a tool can do, by trained weights over its name, its description and its schema. Its hints play no part.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{fields::Fields, standalone::Alone};
use crate::{
    engine::{
        Engine,
        classifier::{
            classes::ClassKeys,
            features::{VERSION, for_label},
            table::Table,
            terms::Terms,
            weights::{MEDIUM, Scale},
        },
        push_if,
    },
    rules::language::{Capability, Place},
};

/// The most sentences that are read of a description. Later ones are mostly about other tools and examples.
const SENTENCES: usize = 5;
/// The most terms that are read of one sentence, and of a parameter's description.
const TERMS: usize = 40;
const TERMS_OF_PARAMETER: usize = 12;
/// The terms that open a summary.
const OPENING: usize = 4;
/// The most texts that are read of a schema.
const TEXTS: usize = 80;
const USUAL_FEATURES: usize = 512;

/// models/capabilities.bin, which the trainer writes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Weights<'a> {
    /// That of the features.
    pub version: u32,
    /// The names of the word classes that are features.
    #[serde(borrow)]
    pub classes: Vec<&'a str>,
    /// Each feature's weight for each capability. Under its own key, a feature has a weight if it has any of those.
    pub table: Table<'a>,
    /// A tool has a capability if its sum for that is above this.
    pub bar: i32,
    /// Turns the sum for [`Capability::Writes`] into a score. Hardly any tool that writes stays below the scale's medium
    /// score, and hardly any that only reads reaches its high one.
    pub scale: Scale,
}

/// The weights, tied to the word classes of a rule set on first need.
#[derive(Default)]
pub(super) struct Model(OnceLock<(Weights<'static>, ClassKeys)>);

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Model")
    }
}

impl Model {
    /// How sure it is that the tool changes something, from 0 to 100. A scan asks that of many tools, and it takes
    /// only their heads.
    pub(super) fn score_of_writing(&self, engine: &Engine, tool: &Fields) -> u8 {
        self.read(engine, tool, Extent::Head).score_of_writing()
    }

    /// Which of the `asked` capabilities the tool has, in their order.
    pub(super) fn abilities(&self, engine: &Engine, tool: &Fields, asked: &[Capability]) -> Abilities {
        use Capability::{Destructive, RunsCommands, Writes, WritesFiles};
        let whole = self.read(engine, tool, Extent::Whole);
        let score_of_writing = whole.score_of_writing();
        // Far more tools taught what writes than what writes in some particular way, so that judgement stands.
        let is_ruled_out = |capability| {
            score_of_writing < MEDIUM && [WritesFiles, RunsCommands, Destructive, Writes].contains(&capability)
        };
        let has = |&capability: &Capability| match capability {
            RunsCommands if tool.takes_command() => true,
            _ => !is_ruled_out(capability) && whole.sum(capability) > whole.weights.bar,
        };
        Abilities { can: asked.iter().copied().filter(has).collect(), score_of_writing }
    }

    fn read(&self, engine: &Engine, tool: &Fields, extent: Extent) -> Reading<'_> {
        let (weights, classes) = self.0.get_or_init(|| {
            let weights = postcard::from_bytes(include_bytes!("../../models/capabilities.bin")).ok();
            let weights: Weights = weights.filter(|it: &Weights| it.version == VERSION).expect("they were trained");
            let classes = ClassKeys::new(&engine.rules.compiled.vocabulary, weights.classes.iter().copied());
            (weights, classes)
        });
        // Most features have no weight, and one look-up tells that for all capabilities.
        Reading { weights, features: features(engine, classes, tool, extent, |key| weights.table.weight(key) != 0) }
    }
}

/// What one reading of a whole tool tells.
pub(super) struct Abilities {
    pub can: Vec<Capability>,
    pub score_of_writing: u8,
}

/// How much of a tool is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// Its name, its first sentence and the names of its parameters. Only these have weights for writing.
    Head,
    Whole,
}

/// The features of one tool.
struct Reading<'m> {
    weights: &'m Weights<'static>,
    features: Vec<u64>,
}

impl Reading<'_> {
    fn score_of_writing(&self) -> u8 {
        self.weights.scale.score(self.sum(Capability::Writes))
    }

    fn sum(&self, capability: Capability) -> i32 {
        self.features.iter().map(|&key| self.weights.table.weight(for_label(key, capability as usize))).sum()
    }
}

/// The keys of a tool's features that are wanted, each once. A word has another key in each place, which the last four bits
/// of the key say.
pub(crate) fn features(
    engine: &Engine,
    classes: &ClassKeys,
    tool: &Fields,
    extent: Extent,
    is_wanted: impl Fn(u64) -> bool,
) -> Vec<u64> {
    /// Every tool has this feature.
    const ANY: u64 = 0;
    let in_places = |places: &'static [Place]| {
        tool.texts.iter().filter(move |field| places.contains(&field.place)).map(|field| field.text(0)).take(TEXTS)
    };
    let (rest, sentences): (&[Place], _) = match extent {
        Extent::Head => (&[], 1),
        Extent::Whole => (&[Place::Parameter, Place::Value], SENTENCES),
    };
    let head = in_places(&[Place::Name, Place::Description]).chain(in_places(&[Place::ParameterName]));
    let mut texts = head.chain(in_places(rest));
    let (mut keys, mut terms, mut described) = (Vec::with_capacity(USUAL_FEATURES), Terms::default(), 0);
    keys.push(ANY);
    engine.each_sentence(&mut texts, &Alone, classes, |text, source, _| {
        let place = if source.sentence.is_summary { Place::Summary } else { text.place };
        terms.read_first(if place == Place::Parameter { TERMS_OF_PARAMETER } else { TERMS }, source);
        for at in 0..terms.len() {
            let add = |key| keys.push(for_label(key, place as usize) << 4 | place as u64);
            // The first verb of a name or a summary governs the rest, as in `list_deleted`, so there order counts more.
            if place == Place::Name || place == Place::Summary && at < OPENING {
                terms.each_feature(at, add);
            } else {
                terms.each_near_feature(at, add);
            }
        }
        described += usize::from(text.place == Place::Description);
        text.place == Place::Description && described < sentences
    });
    // Each answer may take a trip to memory. In a loop of their own, those overlap.
    let mut wanted = Vec::with_capacity(keys.len() + 1);
    keys.into_iter().for_each(|key| push_if(&mut wanted, key, is_wanted(key)));
    wanted.sort_unstable();
    wanted.dedup();
    wanted
}
