//! The vocabulary as a scan reads it: a cuckoo table, so that a look-up is two loads and no branch.

use super::catalog::Phrase;

/// An insertion that moves more entries than this has met a cycle.
const MOST_MOVES: usize = 200;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// The high half of the phrase's hash. A collision could only give a word a class too many.
    tag: u32,
    phrase: Phrase,
}

#[derive(Debug)]
pub struct Lexicon(Box<[Entry]>);

impl Lexicon {
    pub fn new(phrases: &[(u64, Phrase)]) -> Self {
        let sizes =
            std::iter::successors(Some((phrases.len() * 9 / 4).next_power_of_two()), |size| size.checked_mul(2));
        sizes.into_iter().find_map(|size| Self::of_size(size, phrases)).expect("distinct hashes fit some table")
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
