//! The word classes of all packs. Each phrase has one set of classes, so that a scan looks it up once.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    builtin::Builtin,
    lexicon::{Draft, Lexicon, SetId},
};
use crate::text::{
    decode::{COMMON_WORDS, SCRAMBLES},
    fold::Folded,
    sentences::Sentences,
    token::Token,
};

/// Names a word class.
pub type ClassId = u32;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound(deserialize = "Lexicon: Deserialize<'de>"))]
pub struct Vocabulary {
    pub names: BTreeMap<String, ClassId>,
    /// For each class, the classes that it takes in whole.
    pub includes: Vec<Vec<ClassId>>,
    pub sets: Vec<Vec<ClassId>>,
    pub lexicon: Lexicon,
    #[serde(skip)]
    scratch: Scratch,
}

#[derive(Clone, Debug, Default)]
struct Scratch {
    /// The set that adding a class to a set gives.
    unions: FxHashMap<(SetId, ClassId), SetId>,
    /// The lexicon, once a pack has added to it.
    draft: Option<Draft>,
    tokens: Vec<Token>,
}

impl Vocabulary {
    pub(super) fn new() -> Self {
        let count = Builtin::NAMES.len() as ClassId;
        let mut vocabulary = Self {
            names: Builtin::NAMES.iter().map(|&name| name.to_owned()).zip(0..).collect(),
            includes: vec![Vec::new(); count as usize],
            sets: (0..count).map(|class| if class == 0 { Vec::new() } else { vec![class] }).collect(),
            lexicon: Draft::default().finish(|set| set),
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
        let Self { lexicon, sets, scratch: Scratch { unions, draft, tokens }, .. } = self;
        let mut folded = Folded::default();
        folded.prose(phrase);
        let mut sentences = Sentences::new(&folded);
        sentences.next(tokens);
        if sentences.next(&mut Vec::new()).is_some() {
            return Err("a spelling cannot run past the end of a sentence");
        }
        let (first, rest) =
            tokens.split_first().ok_or("a spelling has no word or mark in it; quotes, `*` and `_` are not matched")?;
        let set = draft.get_or_insert_with(|| lexicon.to_draft()).set_of(first, rest);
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

    /// Makes the lexicon, without the sets that phrases only passed through on the way to larger ones.
    pub(super) fn finish(&mut self) {
        let Some(draft) = std::mem::take(&mut self.scratch).draft else { return };
        let mut renumbered: Vec<_> = (0..self.sets.len()).map(|set| SetId::from(set < Builtin::NAMES.len())).collect();
        draft.sets().for_each(|set| renumbered[set as usize] = 1);
        for (number, set) in renumbered.iter_mut().zip(std::mem::take(&mut self.sets)).filter(|(used, _)| **used == 1) {
            *number = self.sets.len() as SetId;
            self.sets.push(set);
        }
        self.lexicon = draft.finish(|set| renumbered[set as usize]);
    }
}
