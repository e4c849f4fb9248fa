//! From the hash of a word or a phrase to its set of classes. A look-up takes no branch and reads one entry, and the
//! built-in tables are used where they lie in the program, so starting up builds nothing.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::filter::{Bits, Filter};
use crate::text::{hash::mix, token::Token};

/// Names a set of classes: those that list one phrase. Many phrases share a set.
pub type SetId = u16;

/// An entry has its set in the low bits, in place of those of the hash.
const KEY: u64 = !(SetId::MAX as u64);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound(deserialize = "Table: Deserialize<'de>, Filter: Deserialize<'de>"))]
pub struct Lexicon {
    /// Single tokens.
    words: Table,
    /// Longer runs. One that only starts longer phrases has the set 0.
    phrases: Table,
    phrase_filter: Filter,
}

impl Lexicon {
    /// The tables, ready for a loop to read.
    #[inline(always)]
    pub fn open(&self) -> Lookup<'_> {
        Lookup { words: self.words.open(), phrases: self.phrases.open(), phrase_filter: self.phrase_filter.open() }
    }

    pub(super) fn to_draft(&self) -> Draft {
        Draft { words: self.words.open().to_map(), phrases: self.phrases.open().to_map() }
    }
}

/// A view of a [`Lexicon`].
#[derive(Clone, Copy)]
pub struct Lookup<'l> {
    words: Slots<'l>,
    phrases: Slots<'l>,
    phrase_filter: Bits<'l>,
}

impl Lookup<'_> {
    /// The set of a token; the empty one if it is unknown.
    #[inline(always)]
    pub fn word(&self, hash: u64) -> SetId {
        // Any comparison here compiles to a branch, and nothing could predict which words are known.
        let rest = self.words.entry_without(hash);
        let ones_if_known = (rest >> SetId::BITS).wrapping_sub(1) >> (64 - SetId::BITS);
        (rest & ones_if_known) as SetId
    }

    /// Whether a token is a phrase, or starts one.
    pub fn has_word(&self, hash: u64) -> bool {
        self.words.get(hash).is_some()
    }

    /// False for nearly every run of tokens that [`Self::phrase`] does not know, and much quicker.
    #[inline(always)]
    pub fn may_start_phrase(&self, hash: u64) -> bool {
        self.phrase_filter.may_hold(hash)
    }

    /// The set of a run of tokens, if some phrase starts with it.
    #[inline(always)]
    pub fn phrase(&self, hash: u64) -> Option<SetId> {
        if self.may_start_phrase(hash) { self.phrases.get(hash) } else { None }
    }
}

/// A lexicon that can grow.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    words: FxHashMap<u64, SetId>,
    phrases: FxHashMap<u64, SetId>,
}

impl Draft {
    /// The set of a run of tokens, which is added if it is new.
    pub(super) fn set_of(&mut self, first: &Token, rest: &[Token]) -> &mut SetId {
        let Some((last, between)) = rest.split_last() else { return self.words.entry(first.hash & KEY).or_default() };
        self.words.entry(first.hash & KEY).or_default();
        let mut hash = first.hash;
        for token in between {
            hash = mix(hash, token.link());
            self.phrases.entry(hash & KEY).or_default();
        }
        self.phrases.entry(mix(hash, last.link()) & KEY).or_default()
    }

    pub(super) fn sets(&self) -> impl Iterator<Item = SetId> {
        self.words.values().chain(self.phrases.values()).copied()
    }

    pub(super) fn finish(self, renumber: impl Fn(SetId) -> SetId) -> Lexicon {
        let table = |sets: FxHashMap<u64, SetId>| {
            Table::new(sets.into_iter().map(|(key, set)| key | u64::from(renumber(set))).collect())
        };
        let phrase_filter = Filter::new(self.phrases.keys().copied());
        Lexicon { words: table(self.words), phrases: table(self.phrases), phrase_filter }
    }
}

/// A perfect hash table. A key's bucket has a pilot, chosen so that no two keys get one slot.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Table {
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

    #[inline(always)]
    fn open(&self) -> Slots<'_> {
        Slots { pilots: self.pilots.as_chunks().0, entries: self.entries.as_chunks().0 }
    }
}

/// A view of a [`Table`].
#[derive(Clone, Copy)]
struct Slots<'t> {
    pilots: &'t [[u8; 2]],
    entries: &'t [[u8; 8]],
}

impl Slots<'_> {
    fn to_map(self) -> FxHashMap<u64, SetId> {
        let entries = self.entries.iter().map(|&entry| u64::from_le_bytes(entry));
        let mut map = FxHashMap::with_capacity_and_hasher(entries.len(), <_>::default());
        map.extend(entries.filter(|&entry| entry != 0).map(|entry| (entry & KEY, entry as SetId)));
        map
    }

    /// The set of the run that has this hash.
    #[inline(always)]
    fn get(&self, hash: u64) -> Option<SetId> {
        SetId::try_from(self.entry_without(hash)).ok()
    }

    /// The entry in the slot of `hash`, of which only the set is left if it has that key.
    #[inline(always)]
    fn entry_without(&self, hash: u64) -> u64 {
        let Self { pilots, entries } = self;
        let pilot = u16::from_le_bytes(pilots[bucket(hash, pilots.len())]);
        u64::from_le_bytes(entries[slot(hash & KEY, pilot, entries.len())]) ^ (hash & KEY)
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
