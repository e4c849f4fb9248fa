//! The word classes that the weights know, by name, so that the packs may number them as they like.

use std::sync::OnceLock;

use crate::{
    rules::language::{ClassId, SetId, Vocabulary},
    text::hash::hash_word,
};

/// For each set of the vocabulary, the keys of the known classes that its phrases are in.
#[derive(Debug)]
pub struct ClassKeys {
    /// For each class, the keys of the known classes that take it in.
    by_class: Vec<Vec<u64>>,
    by_set: Vec<OnceLock<Box<[u64]>>>,
}

impl ClassKeys {
    pub fn new<'n>(vocabulary: &Vocabulary, known: impl Iterator<Item = &'n str>) -> Self {
        let mut by_class = vec![Vec::new(); vocabulary.includes.len()];
        for name in known {
            let key = hash_word(name.as_bytes(), name.len());
            let mut pending: Vec<ClassId> = vocabulary.names.get(name).copied().into_iter().collect();
            while let Some(class) = pending.pop() {
                if by_class[class as usize].last() != Some(&key) {
                    by_class[class as usize].push(key);
                    pending.extend(&vocabulary.includes[class as usize]);
                }
            }
        }
        Self { by_class, by_set: vec![OnceLock::new(); vocabulary.sets.len()] }
    }

    pub(super) fn of(&self, set: SetId, vocabulary: &Vocabulary) -> &[u64] {
        self.by_set[usize::from(set)].get_or_init(|| {
            let classes = vocabulary.sets[usize::from(set)].iter();
            let mut keys: Vec<_> = classes.flat_map(|&class| &self.by_class[class as usize]).copied().collect();
            keys.sort_unstable();
            keys.dedup();
            keys.into()
        })
    }
}
