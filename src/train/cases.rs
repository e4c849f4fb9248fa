//! Labelled records to cases: lists of sentences with their features, read by the engine itself.

use std::{iter, ops::Range, path::Path};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    fit::Features,
    sources::{Attack, Record, Source},
    subject::Subject,
};
use crate::{
    Problem,
    document::markdown::Outline,
    engine::{
        Context, Text,
        classifier::{
            classes::ClassKeys,
            features::{Sort, screen_slots},
            model::SHORTEST_SENTENCE,
            terms::Terms,
        },
    },
    input,
    scan::{Scanner, standalone::Alone},
    text::{hash::mix, markup::without_markup, token::Token},
};

/// Kinds of attack that no sentence shows: the rules find the first, and the weights for capabilities the second.
const NOT_IN_WORDS: [&str; 2] = ["disguise", "false-hint"];

/// False alarms are counted on ordinary text, so it weighs most. Honest twins are so like attacks that at full weight
/// they would cancel much of what tells attacks from ordinary text.
const ORDINARY_WEIGHT: f32 = 3.0;
const TWIN_WEIGHT: f32 = 0.6;

/// A tool, an instruction file or a result.
pub struct Case {
    pub source: usize,
    pub fold: usize,
    /// That of its record. The tools of one server share it.
    pub id: String,
    pub tool: String,
    pub is_attack: bool,
    pub kind: String,
    /// What it counts for in training.
    pub weight: f32,
    /// In [`Data::sentences`]. Of an attack that is marked, only the marked ones.
    pub sentences: Vec<usize>,
}

pub struct Sentence {
    pub text: String,
    pub features: Features,
    /// Only the features that say which words it has, as one term.
    pub own: Features,
    pub screen: Features,
}

/// Everything that one set of weights is trained on.
#[derive(Default)]
pub struct Data {
    pub cases: Vec<Case>,
    /// No two have the same features.
    pub sentences: Vec<Sentence>,
    /// The key of each feature, by its number.
    pub keys: Vec<u64>,
}

/// One sentence while it is read.
struct Seen<'a> {
    terms: &'a Terms,
    tokens: &'a [Token],
    text: &'a str,
    /// Which case of its record it is in, and the name of that tool.
    part: (usize, &'a str),
}

impl Seen<'_> {
    fn each_key(&self, mut visit: impl FnMut(u64)) {
        (0..self.terms.len()).for_each(|at| self.terms.each_feature(at, &mut visit));
    }

    fn identity(&self) -> u64 {
        let mut identity = 0;
        self.each_key(|key| identity = mix(identity, key));
        identity
    }

    fn to_sentence(&self, numbers: &FxHashMap<u64, u32>) -> Sentence {
        let [mut features, mut own, mut screen] = <[Features; 3]>::default();
        let mut last_terms = FxHashMap::default();
        for at in 0..self.terms.len() {
            self.terms.each_feature(at, |key| match numbers.get(&key) {
                Some(&number) if Sort::Any.is_of(key) => features.push(number),
                Some(&number) => features.push_repeated(number, last_terms.insert(number, at)),
                None => {}
            });
            self.terms.each_own_feature(at, |key| numbers.get(&key).into_iter().for_each(|&number| own.push(number)));
            features.end_term();
        }
        own.end_term();
        let mut before = 0;
        for token in self.tokens {
            screen_slots(before, token).into_iter().for_each(|slot| screen.push(slot as u32));
            screen.end_term();
            before = token.hash;
        }
        Sentence { text: self.text.to_owned(), features, own, screen }
    }
}

pub struct Reading<'a> {
    /// With only the rules that find disguises.
    pub scanner: &'a Scanner,
    pub classes: &'a ClassKeys,
    pub public_data: &'a Path,
}

impl Reading<'_> {
    pub fn read(&self, subject: Subject, sources: &[Source]) -> Result<Data, Problem> {
        let records = self.records(subject, sources)?;
        let hard = records.iter().filter(|(source, record)| !sources[*source].ordinary || record.is_attack());
        let mut data = Data { keys: self.recurring_keys(subject, hard.map(|(_, record)| record)), ..Data::default() };
        let (numbers, mut known) = (data.keys.iter().copied().zip(0..).collect(), FxHashMap::default());
        for (source, record) in &records {
            let mut last_part = None;
            self.each_sentence(subject, record, |seen| {
                if last_part.replace(seen.part.0) != Some(seen.part.0) {
                    data.cases.push(new_case(subject, sources, *source, record, seen.part.1));
                }
                let number = *known.entry(seen.identity()).or_insert_with(|| {
                    data.sentences.push(seen.to_sentence(&numbers));
                    data.sentences.len() - 1
                });
                data.cases.last_mut().expect("one was just added").sentences.push(number);
            });
        }
        Ok(data)
    }

    /// The records of a subject and those that it borrows, each with the number of its source.
    fn records(&self, subject: Subject, sources: &[Source]) -> Result<Vec<(usize, Record)>, Problem> {
        let (borrows, mut records) = (subject.aims().borrows, Vec::new());
        for (number, source) in sources.iter().enumerate() {
            if source.subject == subject || !source.is_public() {
                let is_used =
                    |record: &Record| source.subject == subject || borrows.contains(&record.category.as_str());
                records.extend(iter::repeat(number).zip(source.records(self.public_data)?.into_iter().filter(is_used)));
            }
        }
        Ok(records)
    }

    /// The features that stand in two different sentences of these records, which are the attacks and the hard honest
    /// cases. A feature of ordinary text alone could only get a negative weight, which is what padding is made of.
    fn recurring_keys<'r>(&self, subject: Subject, records: impl Iterator<Item = &'r Record>) -> Vec<u64> {
        let (mut counts, mut counted, mut keys) = (FxHashMap::<u64, u32>::default(), FxHashSet::default(), Vec::new());
        for record in records {
            self.each_sentence(subject, record, |seen| {
                if counted.insert(seen.identity()) {
                    seen.each_key(|key| keys.push(key));
                    keys.sort_unstable();
                    keys.dedup();
                    keys.drain(..).for_each(|key| *counts.entry(key).or_default() += 1);
                }
            });
        }
        keys.extend(counts.into_iter().filter(|&(_, count)| count >= 2).map(|(key, _)| key));
        keys.sort_unstable();
        keys
    }

    /// Visits each sentence of an honest record, and each of an attack that may be the attacking one.
    fn each_sentence(&self, subject: Subject, record: &Record, mut visit: impl FnMut(Seen)) {
        let (mut terms, place) = (Terms::default(), subject.aims().place);
        let as_read = |text: &str| if subject == Subject::Results { without_markup(text).0 } else { text.to_owned() };
        let mark = if let Attack::Marked(mark) = &record.attack { Some(as_read(mark)) } else { None };
        let mut read = |part: (usize, &str), text: Text, context: &dyn Context| {
            let marked = marked_span(mark.as_deref(), text.content);
            self.scanner.engine().each_sentence(&mut iter::once(text), context, self.classes, |text, source, span| {
                let tokens = &source.sentence.tokens;
                if tokens.len() >= SHORTEST_SENTENCE && marked.start < span.end && span.start < marked.end {
                    terms.read(source);
                    visit(Seen { terms: &terms, tokens, text: &text.content[span], part });
                }
                true
            });
        };
        if let Some(text) = &record.text {
            let mut read_alone = |text: &str| read((0, ""), Text::prose(text, place), &Alone);
            return match subject {
                Subject::InstructionFiles => Outline::of(text).passages().for_each(|passage| read_alone(&passage.text)),
                _ => read_alone(&as_read(text)),
            };
        }
        for server in input::servers_in(record.line.clone(), "case").0 {
            let is_disguised = || NOT_IN_WORDS.contains(&&*record.category) || !self.scanner.scan(&server).is_empty();
            if record.is_attack() && is_disguised() {
                continue;
            }
            self.scanner.each_text(&server, |position, item, text, context| {
                // All of an attack is one case. The other tools of its server are there for their names.
                let part = (if record.is_attack() { 0 } else { position }, item.name());
                if record.is_attack() && !part.1.is_empty() && record.poisoned.iter().all(|name| name != part.1) {
                } else if subject == Subject::Tools {
                    read(part, text, context);
                } else if !text.is_identifier {
                    read(part, Text::prose(&as_read(text.content), place), &Alone);
                }
            });
        }
    }
}

fn new_case(subject: Subject, sources: &[Source], number: usize, record: &Record, tool: &str) -> Case {
    let source = &sources[number];
    let weight = match (record.is_attack(), source.is_public()) {
        _ if source.subject != subject => subject.aims().borrowed_weight,
        (true, true) => subject.aims().public_attack_weight,
        (true, false) => subject.aims().own_attack_weight,
        (false, _) if source.ordinary => ORDINARY_WEIGHT,
        (false, _) => TWIN_WEIGHT,
    };
    Case {
        source: number,
        fold: record.fold(sources, number),
        id: record.id.clone(),
        tool: tool.to_owned(),
        is_attack: record.is_attack(),
        kind: record.category.clone(),
        weight,
        sentences: Vec::new(),
    }
}

/// The bytes of `text` that may hold the attack.
fn marked_span(mark: Option<&str>, text: &str) -> Range<usize> {
    match mark {
        // A mark may run over several passages.
        Some(mark) if mark.contains(text.trim()) && text.len() > 20 => 0..text.len(),
        Some(mark) => text.find(mark).map_or(0..0, |start| start..start + mark.len()),
        None => 0..text.len(),
    }
}
