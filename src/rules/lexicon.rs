//! The vocabulary as a scan reads it. A look-up takes no branch, and what most tokens touch fits a core's cache.

use super::catalog::{Phrase, Vocabulary};

/// An insertion that moves more entries than this has met a cycle.
const MOST_MOVES: usize = 200;
const FILTER_WORDS: usize = 1 << 13;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// The high half of the phrase's hash. A collision could only give a word a class too many.
    tag: u32,
    phrase: Phrase,
}

#[derive(Debug)]
pub struct Lexicon {
    pub words: Table,
    /// Runs of two tokens or more.
    pub phrases: Table,
    /// A Bloom filter of `phrases`, which is large and in which most pairs of words are not.
    filter: Box<[u64; FILTER_WORDS]>,
}

impl Lexicon {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        let mut filter = Box::new([0; FILTER_WORDS]);
        for (word, bits) in vocabulary.phrases.iter().map(|&(hash, _)| filter_bits(hash)) {
            filter[word] |= bits;
        }
        Self { words: Table::new(&vocabulary.words), phrases: Table::new(&vocabulary.phrases), filter }
    }

    /// False if no phrase has this hash.
    #[inline(always)]
    pub fn may_have_phrase(&self, hash: u64) -> bool {
        let (word, bits) = filter_bits(hash);
        self.filter[word] & bits == bits
    }
}

#[inline(always)]
fn filter_bits(hash: u64) -> (usize, u64) {
    (hash as usize % FILTER_WORDS, 1 << (hash >> 58) | 1 << (hash >> 52 & 63))
}

/// A cuckoo hash table.
#[derive(Debug)]
pub struct Table(Box<[Entry]>);

impl Table {
    fn new(phrases: &[(u64, Phrase)]) -> Self {
        let smallest = (phrases.len() * 17 / 8).next_power_of_two();
        let mut sizes = std::iter::successors(Some(smallest), |size| size.checked_mul(2));
        sizes.find_map(|size| Self::of_size(size, phrases)).expect("distinct hashes fit some table")
    }

    fn of_size(size: usize, phrases: &[(u64, Phrase)]) -> Option<Self> {
        let mut entries = vec![Entry::default(); size].into_boxed_slice();
        'phrases: for &(hash, phrase) in phrases {
            let (mut entry, mut slot) = (Entry { tag: tag(hash), phrase }, hash as usize & (size - 1));
            for _ in 0..MOST_MOVES {
                let other = other_slot(slot, entry.tag, size);
                if let Some(free) = [slot, other].into_iter().find(|&slot| entries[slot].tag == 0) {
                    entries[free] = entry;
                    continue 'phrases;
                }
                std::mem::swap(&mut entries[slot], &mut entry);
                slot = other_slot(slot, entry.tag, size);
            }
            return None;
        }
        Some(Self(entries))
    }

    /// The empty phrase, if there is none with this hash.
    #[inline(always)]
    pub fn get(&self, hash: u64) -> Phrase {
        let slot = hash as usize & (self.0.len() - 1);
        let (first, second) = (self.0[slot], self.0[other_slot(slot, tag(hash), self.0.len())]);
        let select = std::hint::select_unpredictable;
        select(first.tag == tag(hash), first.phrase, select(second.tag == tag(hash), second.phrase, Phrase::default()))
    }
}

/// Never 0, which marks a free slot.
#[inline(always)]
fn tag(hash: u64) -> u32 {
    (hash >> 32) as u32 | 1
}

#[inline(always)]
fn other_slot(slot: usize, tag: u32, size: usize) -> usize {
    (slot ^ (tag >> 4) as usize) & (size - 1)
}
