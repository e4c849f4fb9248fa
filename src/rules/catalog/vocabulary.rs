//! One table of every word and phrase in every pack, so that a scan looks each word up once.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Builtin;
use crate::text::{
    decode::{COMMON_WORDS, SCRAMBLES},
    fold::Folded,
    tokens::{Sentences, Token, mix},
};

/// Names a word class.
pub type ClassId = u32;
/// Names a set of classes: those that list one phrase. Many phrases share a set.
pub type SetId = u16;

/// What the vocabulary knows about a run of tokens.
#[derive(Clone, Copy, Debug, Default)]
pub struct Phrase {
    /// 0 if the run is only the start of longer phrases.
    pub set: SetId,
    /// A Bloom filter of the tokens that go on to longer phrases.
    followers: u16,
}

impl Phrase {
    /// Whether the vocabulary has the run at all.
    #[inline]
    pub fn is_known(self) -> bool {
        self.set | self.followers != 0
    }

    /// Whether a longer phrase may go on with the token that has this hash.
    #[inline]
    pub fn may_continue(self, hash: u64) -> bool {
        self.followers & follower_bit(hash) != 0
    }
}

#[inline]
fn follower_bit(hash: u64) -> u16 {
    1 << (hash >> 60)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vocabulary {
    pub names: BTreeMap<String, ClassId>,
    /// For each class, the classes that it takes in whole.
    pub includes: Vec<Vec<ClassId>>,
    pub sets: Vec<Vec<ClassId>>,
    /// Single tokens, by their hashes.
    #[serde(with = "packed")]
    pub words: Vec<(u64, Phrase)>,
    /// Longer runs, by the hash of their tokens.
    #[serde(with = "packed")]
    pub phrases: Vec<(u64, Phrase)>,
    #[serde(skip)]
    scratch: Scratch,
}

#[derive(Clone, Debug, Default)]
struct Scratch {
    /// The set that adding a class to a set gives.
    unions: FxHashMap<(SetId, ClassId), SetId>,
    /// Where each hash is in `words` or `phrases`.
    positions: FxHashMap<u64, usize>,
    tokens: Vec<Token>,
}

impl Vocabulary {
    pub(super) fn new() -> Self {
        let count = Builtin::NAMES.len() as ClassId;
        let mut vocabulary = Self {
            names: Builtin::NAMES.iter().map(|&name| name.to_owned()).zip(0..).collect(),
            includes: vec![Vec::new(); count as usize],
            sets: (0..count).map(|class| if class == 0 { Vec::new() } else { vec![class] }).collect(),
            words: Vec::new(),
            phrases: Vec::new(),
            scratch: Scratch::default(),
        };
        for (_, scramble) in SCRAMBLES {
            for word in scramble(COMMON_WORDS).split(' ') {
                vocabulary.add(word, Builtin::Scrambled as ClassId).expect("these are plain words");
            }
        }
        vocabulary
    }

    pub(super) fn new_class(&mut self) -> ClassId {
        self.includes.push(Vec::new());
        self.includes.len() as ClassId - 1
    }

    /// Puts a phrase in a class.
    pub(super) fn add(&mut self, phrase: &str, class: ClassId) -> Result<(), &'static str> {
        let Self { words, phrases, sets, scratch: Scratch { unions, positions, tokens }, .. } = self;
        if positions.is_empty() {
            positions
                .extend([&*words, &*phrases].into_iter().flat_map(|runs| runs.iter().map(|(hash, _)| *hash).zip(0..)));
        }
        let mut position = |runs: &mut Vec<_>, hash| {
            *positions.entry(hash).or_insert_with(|| {
                runs.push((hash, Phrase::default()));
                runs.len() - 1
            })
        };
        let mut folded = Folded::default();
        folded.prose(phrase);
        Sentences::new(&folded).next(tokens);
        let (first, rest) =
            tokens.split_first().ok_or("a spelling has no word or mark in it; quotes, `*` and `_` are not matched")?;
        let at = position(words, first.hash);
        let mut run = &mut words[at];
        for token in rest {
            run.1.followers |= follower_bit(token.hash);
            let longer = mix(run.0, token.link());
            let at = position(phrases, longer);
            run = &mut phrases[at];
        }
        let set = &mut run.1.set;
        if let Some(&union) = unions.get(&(*set, class)) {
            *set = union;
        } else if !sets[*set as usize].contains(&class) {
            let union =
                SetId::try_from(sets.len()).map_err(|_| "the packs combine word classes in more than 65,535 ways")?;
            sets.push([sets[*set as usize].as_slice(), &[class]].concat());
            unions.insert((std::mem::replace(set, union), class), union);
        }
        Ok(())
    }

    /// Drops the sets that phrases only passed through on the way to larger ones.
    pub(super) fn compact(&mut self) {
        let mut renumbered: Vec<_> = (0..self.sets.len()).map(|set| SetId::from(set < Builtin::NAMES.len())).collect();
        self.words.iter().chain(&self.phrases).for_each(|(_, phrase)| renumbered[phrase.set as usize] = 1);
        for (number, set) in renumbered.iter_mut().zip(std::mem::take(&mut self.sets)).filter(|(used, _)| **used == 1) {
            *number = self.sets.len() as SetId;
            self.sets.push(set);
        }
        self.words
            .iter_mut()
            .chain(&mut self.phrases)
            .for_each(|(_, phrase)| phrase.set = renumbered[phrase.set as usize]);
        self.scratch = Scratch::default();
    }
}

/// The phrases as one run of bytes, which loads several times faster than a sequence of numbers.
mod packed {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Phrase;

    const SIZE: usize = 12;

    pub fn serialize<S: Serializer>(phrases: &[(u64, Phrase)], serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = |(hash, phrase): &(u64, Phrase)| {
            [&hash.to_le_bytes()[..], &phrase.set.to_le_bytes(), &phrase.followers.to_le_bytes()].concat()
        };
        serializer.serialize_bytes(&phrases.iter().flat_map(bytes).collect::<Vec<_>>())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(u64, Phrase)>, D::Error> {
        let phrase = |&[hash @ .., a, b, c, d]: &[u8; SIZE]| {
            (
                u64::from_le_bytes(hash),
                Phrase { set: u16::from_le_bytes([a, b]), followers: u16::from_le_bytes([c, d]) },
            )
        };
        Ok(<&[u8]>::deserialize(deserializer)?.as_chunks().0.iter().map(phrase).collect())
    }
}
