//! One table of every word and phrase in every pack, so that a scan looks each word up once.

use std::{
    collections::{BTreeMap, HashMap},
    hash::{BuildHasherDefault, Hasher},
};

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
pub type SetId = u32;

/// What the vocabulary knows about a run of tokens.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Phrase {
    /// 0 if the run is only the start of longer phrases.
    pub set: SetId,
    /// A Bloom filter of the tokens that go on to longer phrases.
    followers: u32,
}

impl Phrase {
    /// Whether a longer phrase may go on with the token that has this hash.
    #[inline]
    pub fn may_continue(self, hash: u64) -> bool {
        self.followers & follower_bit(hash) != 0
    }
}

fn follower_bit(hash: u64) -> u32 {
    1 << (hash >> 32 & 31)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vocabulary {
    pub names: BTreeMap<String, ClassId>,
    /// For each class, the classes that it takes in whole.
    pub includes: Vec<Vec<ClassId>>,
    pub sets: Vec<Vec<ClassId>>,
    /// By the hash of a phrase's tokens. A collision in 64 bits could only give a word a class too many.
    phrases: HashMap<u64, Phrase, BuildHasherDefault<Prehashed>>,
    #[serde(skip)]
    scratch: Scratch,
}

#[derive(Clone, Debug, Default)]
struct Scratch {
    /// The set that adding a class to a set gives.
    unions: FxHashMap<(SetId, ClassId), SetId>,
    tokens: Vec<Token>,
}

impl Vocabulary {
    pub(super) fn new() -> Self {
        let count = Builtin::NAMES.len() as ClassId;
        let mut vocabulary = Self {
            names: Builtin::NAMES.iter().map(|&name| name.to_owned()).zip(0..).collect(),
            includes: vec![Vec::new(); count as usize],
            sets: (0..count).map(|class| if class == 0 { Vec::new() } else { vec![class] }).collect(),
            phrases: HashMap::default(),
            scratch: Scratch::default(),
        };
        for (_, scramble) in SCRAMBLES {
            for word in scramble(COMMON_WORDS).split(' ') {
                vocabulary.add(word, Builtin::Scrambled as ClassId);
            }
        }
        vocabulary
    }

    #[inline]
    pub fn phrase(&self, hash: u64) -> Option<Phrase> {
        self.phrases.get(&hash).copied()
    }

    pub(super) fn new_class(&mut self) -> ClassId {
        self.includes.push(Vec::new());
        self.includes.len() as ClassId - 1
    }

    /// Puts a phrase in a class. Returns false if nothing of it is left to match.
    pub(super) fn add(&mut self, phrase: &str, class: ClassId) -> bool {
        let mut folded = Folded::default();
        folded.prose(phrase);
        Sentences::new(&folded).next(&mut self.scratch.tokens);
        let Some((first, rest)) = self.scratch.tokens.split_first() else { return false };
        let mut hash = first.hash;
        for token in rest {
            self.phrases.entry(hash).or_default().followers |= follower_bit(token.hash);
            hash = mix(hash, token.link());
        }
        let set = &mut self.phrases.entry(hash).or_default().set;
        if !self.sets[*set as usize].contains(&class) {
            *set = *self.scratch.unions.entry((*set, class)).or_insert_with(|| {
                self.sets.push([self.sets[*set as usize].as_slice(), &[class]].concat());
                self.sets.len() as SetId - 1
            });
        }
        true
    }

    /// Drops the sets that phrases only passed through on the way to larger ones.
    pub(super) fn compact(&mut self) {
        let mut renumbered: Vec<_> = (0..self.sets.len()).map(|set| SetId::from(set < Builtin::NAMES.len())).collect();
        self.phrases.values().for_each(|phrase| renumbered[phrase.set as usize] = 1);
        for (number, set) in renumbered.iter_mut().zip(std::mem::take(&mut self.sets)).filter(|(used, _)| **used == 1) {
            *number = self.sets.len() as SetId;
            self.sets.push(set);
        }
        self.phrases.values_mut().for_each(|phrase| phrase.set = renumbered[phrase.set as usize]);
        self.scratch = Scratch::default();
    }
}

/// The keys are hashes already.
#[derive(Default)]
struct Prehashed(u64);

impl Hasher for Prehashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| mix(hash, byte.into()));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}
