//! Tables that rule out nearly every clause for a sentence at once.
//!
//! Each clause is one bit. A clause's bit moves through [`STAGES`] stages as the classes of its terms go by in order,
//! so the bits in the last stage are the only clauses that can match. More rules widen the words that are ANDed; they
//! add no pass over the text.

use std::{cmp::Reverse, sync::OnceLock};

use super::{
    catalog::{Builtin, Catalog, ClassId, Place, SetId, Step, Target, Trigger},
    lexicon::Lexicon,
};

const STAGES: usize = 4;
const LANES: usize = 4;
const BLOCK_BITS: usize = 64 * LANES;

/// A bit in each stage for [`BLOCK_BITS`] clauses. The fixed size lets the compiler use vector instructions.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Block([Lanes; STAGES]);
type Lanes = [u64; LANES];

/// One of a clause's sequences.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub clause: usize,
    pub sequence: usize,
    /// Those of the clause's sign, or 0.
    pub weight: u8,
    pub needed: u8,
    /// Candidates are tried in this order.
    rank: u32,
}

/// The bit of every clause that looks for words, by rules or by signals.
#[derive(Debug)]
pub struct Sieve {
    /// What each bit stands for.
    candidates: Vec<Candidate>,
    /// Short clauses come first. This is how many blocks a sentence with so few sets of classes can satisfy.
    reachable: [usize; STAGES + 1],
    blocks: usize,
    /// For each set of classes, the bits that it moves on from each stage.
    moves: Vec<Block>,
    /// For each place, the stage at which each clause that looks there starts, or that it has passed them all.
    starts: Vec<(Block, Lanes)>,
}

impl Sieve {
    /// Candidates come out in the order of `clauses`.
    fn new(catalog: &Catalog, members: &Members, clauses: Vec<usize>) -> Self {
        let of_clause = |clause: usize| {
            let (weight, needed) =
                catalog.clauses[clause].sign.as_ref().map_or((0, 0), |sign| (sign.weight, sign.needed));
            (0..catalog.clauses[clause].trigger.sequences().len()).map(move |sequence| Candidate {
                clause,
                sequence,
                weight,
                needed,
                rank: 0,
            })
        };
        // Every sentence has its edges, so they would only cost time here.
        let is_telling = |step: &&Step| Builtin::EDGES.iter().all(|&edge| !has(members.of(step.class), edge as SetId));
        let with_steps = |(candidate, rank): (Candidate, u32)| {
            let steps = catalog.clauses[candidate.clause].trigger.sequences()[candidate.sequence].iter();
            (Candidate { rank, ..candidate }, steps.filter(is_telling).take(STAGES).collect::<Vec<_>>())
        };
        let mut candidates: Vec<_> = clauses.into_iter().flat_map(of_clause).zip(0..).map(with_steps).collect();
        candidates.sort_by_key(|(_, steps)| steps.len());
        let reachable = std::array::from_fn(|sets| {
            candidates.partition_point(|(_, steps)| steps.len() <= sets).div_ceil(BLOCK_BITS)
        });
        let blocks = candidates.len().div_ceil(BLOCK_BITS);
        let mut moves = vec![Block::default(); blocks * catalog.vocabulary.sets.len()];
        let mut starts = vec![(Block::default(), Lanes::default()); blocks * Place::COUNT];
        for (bit, (candidate, steps)) in candidates.iter().enumerate() {
            let (clause, block) = (&catalog.clauses[candidate.clause], bit / BLOCK_BITS);
            let set_bit = |lanes: &mut Lanes| lanes[bit / 64 % LANES] |= 1 << (bit % 64);
            let first_stage = STAGES - steps.len();
            for place in (0..Place::COUNT).filter(|place| clause.places >> place & 1 == 1) {
                let (stages, done) = &mut starts[place * blocks + block];
                set_bit(stages.0.get_mut(first_stage).unwrap_or(done));
            }
            for (stage, step) in (first_stage..).zip(steps) {
                each_one(members.of(step.class), |set| set_bit(&mut moves[set * blocks + block].0[stage]));
            }
        }
        Self {
            candidates: candidates.into_iter().map(|(candidate, _)| candidate).collect(),
            reachable,
            blocks,
            moves,
            starts,
        }
    }

    /// Runs a sentence's sets of classes, without its edges, through the stages.
    #[inline(never)]
    pub fn sift(&self, place: Place, sets: impl ExactSizeIterator<Item = SetId> + Clone, passed: &mut Vec<Candidate>) {
        passed.clear();
        for block in 0..self.reachable[sets.len().min(STAGES)] {
            let (Block(mut stages), mut done) = self.starts[place as usize * self.blocks + block];
            for set in sets.clone() {
                let moves = &self.moves[set as usize * self.blocks + block].0;
                for lane in 0..LANES {
                    done[lane] |= stages[STAGES - 1][lane] & moves[STAGES - 1][lane];
                }
                for stage in (1..STAGES).rev() {
                    for lane in 0..LANES {
                        stages[stage][lane] |= stages[stage - 1][lane] & moves[stage - 1][lane];
                    }
                }
            }
            if done != [0; LANES] {
                each_one(&done, |bit| passed.push(self.candidates[block * BLOCK_BITS + bit]));
            }
        }
        passed.sort_unstable_by_key(|candidate| candidate.rank);
    }
}

/// Visits the position of each set bit.
#[inline]
fn each_one(words: &[u64], mut visit: impl FnMut(usize)) {
    for (index, &(mut word)) in words.iter().enumerate() {
        while word != 0 {
            visit(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// For each class that a clause uses, a bit for every set that has the class.
#[derive(Debug)]
pub struct Members(Vec<Box<[u64]>>);

impl Members {
    fn new(catalog: &Catalog) -> Self {
        let (includes, sets) = (&catalog.vocabulary.includes, &catalog.vocabulary.sets);
        let mut listed_in = vec![Vec::new(); includes.len()];
        for (set, classes) in sets.iter().enumerate() {
            classes.iter().for_each(|&class| listed_in[class as usize].push(set));
        }
        let steps = catalog
            .clauses
            .iter()
            .flat_map(|clause| clause.trigger.sequences().iter().chain(&clause.with).chain(&clause.unless).flatten());
        let (mut members, mut visited_for) = (vec![Box::<[u64]>::default(); includes.len()], vec![0; includes.len()]);
        let others = catalog.clauses.iter().filter_map(|clause| clause.foreign).chain([Builtin::Scrambled as ClassId]);
        for class in steps.map(|step| step.class).chain(others) {
            if !members[class as usize].is_empty() {
                continue;
            }
            let (mut bits, mut pending) = (vec![0; sets.len().div_ceil(64)], vec![class]);
            while let Some(inner) = pending.pop() {
                if std::mem::replace(&mut visited_for[inner as usize], class) != class {
                    listed_in[inner as usize].iter().for_each(|set| bits[set / 64] |= 1 << (set % 64));
                    pending.extend(&includes[inner as usize]);
                }
            }
            members[class as usize] = bits.into();
        }
        Self(members)
    }

    #[inline]
    pub fn of(&self, class: ClassId) -> &[u64] {
        &self.0[class as usize]
    }
}

/// Whether the members of a class, from [`Members::of`], have `set`.
#[inline]
pub fn has(members: &[u64], set: SetId) -> bool {
    members[set as usize / 64] >> (set % 64) & 1 == 1
}

#[derive(Debug)]
pub struct Index {
    pub lexicon: Lexicon,
    pub members: Members,
    /// The rules' clauses that look for words, most severe first.
    pub rules: Sieve,
    /// The rules' clauses that look for a fact, most severe first.
    pub facts: Vec<usize>,
    /// For each signal, a bit for every place that it looks in.
    pub signal_places: Vec<u16>,
    signals: OnceLock<Sieve>,
}

impl Index {
    pub fn new(catalog: &Catalog) -> Self {
        let (members, clauses) = (Members::new(catalog), &catalog.clauses);
        let mut of_rules: Vec<_> = (0..clauses.len()).filter(|&clause| catalog.rule_of(clause).is_some()).collect();
        of_rules.sort_by_key(|&clause| Reverse(catalog.rule_of(clause).map(|rule| rule.severity)));
        let (facts, words) =
            of_rules.into_iter().partition(|&clause| matches!(clauses[clause].trigger, Trigger::Fact(_)));
        let mut signal_places = vec![0; catalog.signals.len()];
        for clause in clauses {
            if let Target::Signal(signal) = clause.target {
                signal_places[signal] |= clause.places;
            }
        }
        let lexicon = Lexicon::new(&catalog.vocabulary);
        Self {
            rules: Sieve::new(catalog, &members, words),
            lexicon,
            signal_places,
            members,
            facts,
            signals: OnceLock::new(),
        }
    }

    /// The signals' clauses. Most small scans never ask.
    pub fn signals(&self, catalog: &Catalog) -> &Sieve {
        let clauses = (0..catalog.clauses.len()).filter(|&clause| catalog.rule_of(clause).is_none());
        self.signals.get_or_init(|| Sieve::new(catalog, &self.members, clauses.collect()))
    }
}
