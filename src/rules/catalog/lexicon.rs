//! From the hash of a word or a phrase to its set of classes. A look-up takes no branch and reads one entry, and the
//! built-in tables are used where they lie in the program, so starting up builds nothing.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::SetId;
use crate::text::{hash::mix, token::Token};

/// An entry has its set in the low bits, in place of those of the hash.
const KEY: u64 = !(SetId::MAX as u64);
const FILTER_BYTES: usize = 1 << 15;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lexicon {
    /// Single tokens.
    pub words: Table,
    /// Longer runs. One that only starts longer phrases has the set 0.
    pub phrases: Table,
    /// A Bloom filter of the runs of two tokens, which spares most pairs of words a look in the large table.
    #[serde(borrow)]
    pairs: Cow<'static, [u8]>,
}

impl Lexicon {
    /// A test that is false if no phrase starts with the two tokens that have this hash.
    #[inline(always)]
    pub fn pair_filter(&self) -> impl Fn(u64) -> bool {
        let filter: &[u8; FILTER_BYTES] = self.pairs.first_chunk().expect("the filter has one size");
        move |hash| {
            let (word, bits) = filter_bits(hash);
            u64::from_le_bytes(filter.as_chunks().0[word]) & bits == bits
        }
    }

    pub(super) fn to_draft(&self) -> Draft {
        Draft { words: self.words.to_map(), phrases: self.phrases.to_map(), pairs: self.pairs.to_vec() }
    }
}

#[inline(always)]
fn filter_bits(hash: u64) -> (usize, u64) {
    (hash as usize % (FILTER_BYTES / 8), 1 << (hash >> 58) | 1 << (hash >> 52 & 63))
}

/// A lexicon that can grow.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    words: FxHashMap<u64, SetId>,
    phrases: FxHashMap<u64, SetId>,
    pairs: Vec<u8>,
}

impl Draft {
    /// The set of a run of tokens, which is added if it is new.
    pub(super) fn set_of(&mut self, first: &Token, rest: &[Token]) -> &mut SetId {
        let (mut hash, mut table) = (first.hash, &mut self.words);
        if let Some(second) = rest.first() {
            table.entry(hash & KEY).or_default();
            table = &mut self.phrases;
            self.pairs.resize(FILTER_BYTES, 0);
            let (word, bits) = filter_bits(mix(hash, second.link()));
            let word = &mut self.pairs.as_chunks_mut().0[word];
            *word = (u64::from_le_bytes(*word) | bits).to_le_bytes();
        }
        for token in rest {
            hash = mix(hash, token.link());
            table.entry(hash & KEY).or_default();
        }
        table.entry(hash & KEY).or_default()
    }

    pub(super) fn sets(&self) -> impl Iterator<Item = SetId> {
        self.words.values().chain(self.phrases.values()).copied()
    }

    pub(super) fn finish(mut self, renumber: impl Fn(SetId) -> SetId) -> Lexicon {
        self.pairs.resize(FILTER_BYTES, 0);
        let table = |sets: FxHashMap<u64, SetId>| {
            Table::new(sets.into_iter().map(|(key, set)| key | u64::from(renumber(set))).collect())
        };
        Lexicon { words: table(self.words), phrases: table(self.phrases), pairs: self.pairs.into() }
    }
}

/// A perfect hash table. A key's bucket has a pilot, chosen so that no two keys get one slot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table {
    /// Two bytes for each bucket. Their number is a power of two.
    #[serde(borrow)]
    pilots: Cow<'static, [u8]>,
    /// Eight bytes for each slot, 0 if it is free.
    #[serde(borrow)]
    entries: Cow<'static, [u8]>,
}

impl Table {
    fn new(mut entries: Vec<u64>) -> Self {
        let buckets = (entries.len() / 4).next_power_of_two();
        entries.sort_unstable_by_key(|&entry| bucket(entry, buckets));
        let mut groups: Vec<_> = entries.chunk_by(|&a, &b| bucket(a, buckets) == bucket(b, buckets)).collect();
        // Large buckets are placed while there is much room.
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let mut sizes = std::iter::successors(Some(entries.len() * 5 / 4 + 1), |size| size.checked_mul(2));
        sizes.find_map(|size| Self::of_size(size, buckets, &groups)).expect("distinct keys fit some table")
    }

    fn of_size(size: usize, buckets: usize, groups: &[&[u64]]) -> Option<Self> {
        let (mut pilots, mut entries) = (vec![[0; 2]; buckets], vec![[0; 8]; size]);
        for group in groups {
            let pilot = (0..=u16::MAX).find(|&pilot| {
                let place = |entry: &&u64| {
                    let slot = &mut entries[slot(**entry & KEY, pilot, size)];
                    (*slot == [0; 8]).then(|| *slot = entry.to_le_bytes()).is_some()
                };
                let placed = group.iter().take_while(place).count();
                if placed < group.len() {
                    group[..placed].iter().for_each(|entry| entries[slot(entry & KEY, pilot, size)] = [0; 8]);
                }
                placed == group.len()
            })?;
            pilots[bucket(group[0], buckets)] = pilot.to_le_bytes();
        }
        Some(Self { pilots: pilots.into_flattened().into(), entries: entries.into_flattened().into() })
    }

    fn to_map(&self) -> FxHashMap<u64, SetId> {
        let entries = self.entries.as_chunks().0.iter().map(|&entry| u64::from_le_bytes(entry));
        let mut map = FxHashMap::with_capacity_and_hasher(entries.len(), <_>::default());
        map.extend(entries.filter(|&entry| entry != 0).map(|entry| (entry & KEY, entry as SetId)));
        map
    }

    /// The set of the run that has this hash.
    #[inline(always)]
    pub fn get(&self, hash: u64) -> Option<SetId> {
        let (pilots, entries) = (self.pilots.as_chunks().0, self.entries.as_chunks().0);
        let pilot = u16::from_le_bytes(pilots[bucket(hash, pilots.len())]);
        let entry = u64::from_le_bytes(entries[slot(hash & KEY, pilot, entries.len())]);
        SetId::try_from(entry ^ (hash & KEY)).ok()
    }

    /// As [`Self::get`], with the empty set for an unknown run.
    #[inline(always)]
    pub fn set(&self, hash: u64) -> SetId {
        let found = self.get(hash);
        std::hint::select_unpredictable(found.is_some(), found.unwrap_or(0), 0)
    }
}

#[inline(always)]
fn bucket(hash: u64, buckets: usize) -> usize {
    (hash >> SetId::BITS) as usize & (buckets - 1)
}

#[inline(always)]
fn slot(key: u64, pilot: u16, size: usize) -> usize {
    let spread = key.wrapping_mul(0x9e37_79b9_7f4a_7c15 + 2 * u64::from(pilot));
    ((u128::from(spread) * size as u128) >> 64) as usize
}
