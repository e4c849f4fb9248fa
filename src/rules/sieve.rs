//! Rules out nearly every clause for a sentence at once.
//!
//! Each sequence of each clause is one bit. The bit moves on through [`STAGES`] stages as the classes of its terms go by
//! in order, so only the bits that reach their last stage can match. The text is read once however many rules
//! there are; each 500 or so sequences add a pass over its classes.

use wide::u64x2;

use super::language::{Builtin, ClassId, Compiled, Members, Place, SetId};

const STAGES: usize = 4;
const LANE_BITS: usize = 128;
/// Where each stage starts in a [`Block`]. Few sequences are long, so each stage has one lane less than the one before:
/// the first lane takes sequences of any length, and the last only those of one term.
const FIRST_LANE: [usize; STAGES + 1] = [0, 4, 7, 9, 10];

/// Every stage of as many bits as the registers hold.
#[derive(Clone, Copy, Debug, Default)]
struct Block([u64x2; FIRST_LANE[STAGES]]);

impl Block {
    #[inline]
    fn set(&mut self, stage: usize, bit: usize) {
        self.0[FIRST_LANE[stage] + bit / LANE_BITS].as_mut_array()[bit / 64 % 2] |= 1 << (bit % 64);
    }

    #[inline(always)]
    fn advance(&mut self, moves: &Self) {
        for stage in (0..STAGES).rev() {
            for lane in 0..STAGES - stage {
                let before = if stage == 0 { !u64x2::ZERO } else { self.0[FIRST_LANE[stage - 1] + lane] };
                self.0[FIRST_LANE[stage] + lane] |= before & moves.0[FIRST_LANE[stage] + lane];
            }
        }
    }

    /// The bits that stand in the stage which `ends` has for them.
    #[inline(always)]
    fn arrived(&self, ends: &Self) -> [u64x2; STAGES] {
        let mut arrived = [u64x2::ZERO; STAGES];
        for (stage, first) in FIRST_LANE[..STAGES].iter().enumerate() {
            for (lane, arrived) in arrived[..STAGES - stage].iter_mut().enumerate() {
                *arrived |= self.0[first + lane] & ends.0[first + lane];
            }
        }
        arrived
    }
}

/// The first bit of every block is no clause's. It stands for two scrambled words, which a scan then unscrambles.
const SCRAMBLED: [ClassId; 2] = [Builtin::Scrambled as ClassId; 2];

/// One of a clause's sequences.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    pub clause: usize,
    pub sequence: usize,
    /// Candidates are tried in this order.
    rank: u32,
}

/// The bits of one [`Block`].
#[derive(Debug)]
struct Mesh {
    /// What each bit stands for.
    candidates: Vec<Candidate>,
    /// For each set of classes, the bits that it moves into each stage. The empty set's are there from the start.
    moves: Vec<Block>,
    /// For each place, the last stage of each sequence that looks there.
    ends: [Block; Place::COUNT],
}

/// The bit of every clause that looks for words, by rules or by signals.
#[derive(Debug)]
pub struct Sieve {
    meshes: Vec<Mesh>,
    /// For each set, a bit for every place in which it passes as all of a sentence.
    passes_alone: Vec<u16>,
}

impl Sieve {
    /// Candidates come out in the order of `clauses`.
    pub(super) fn new(compiled: &Compiled, clauses: Vec<usize>) -> Self {
        let members = &compiled.members;
        // Every sentence has its edges, so they would only cost time here.
        let is_telling = |&class: &ClassId| Builtin::EDGES.iter().all(|&edge| !members.of(class).has(edge as SetId));
        let mut pending = Vec::new();
        for clause in clauses {
            for (sequence, steps) in compiled.clauses[clause].trigger.sequences().iter().enumerate() {
                let steps: Vec<_> = steps.iter().map(|step| step.class).filter(is_telling).take(STAGES).collect();
                pending.push((Candidate { clause, sequence, rank: pending.len() as u32 }, steps));
            }
        }
        pending.sort_by_key(|(_, steps)| steps.len());
        let mut passes_alone = vec![0; compiled.vocabulary.sets.len()];
        for (candidate, steps) in pending.iter().take_while(|(_, steps)| steps.len() <= 1) {
            let places = compiled.clauses[candidate.clause].places;
            match steps.first() {
                Some(&class) => each_one(members.of(class).words(), |set| passes_alone[set] |= places),
                None => passes_alone.iter_mut().for_each(|its| *its |= places),
            }
        }
        let mut meshes = Vec::new();
        while meshes.is_empty() || !pending.is_empty() {
            let moves = vec![Block::default(); compiled.vocabulary.sets.len()];
            let mut mesh = Mesh { candidates: Vec::new(), moves, ends: Default::default() };
            mesh.add(Candidate::default(), &SCRAMBLED, u16::MAX, members);
            for lane in 0..STAGES {
                let fitting = pending.partition_point(|(_, steps)| steps.len() <= STAGES - lane);
                let end = (lane + 1) * LANE_BITS;
                for (candidate, steps) in pending.drain(fitting.saturating_sub(end - mesh.candidates.len())..fitting) {
                    mesh.add(candidate, &steps, compiled.clauses[candidate.clause].places, members);
                }
                mesh.candidates.resize(end, Candidate::default());
            }
            meshes.push(mesh);
        }
        Self { meshes, passes_alone }
    }

    /// Whether [`Self::sift`] passes anything for a sentence of one word.
    #[inline(always)]
    pub fn passes_alone(&self, place: Place, set: SetId) -> bool {
        self.passes_alone[usize::from(set)] & place.bit() != 0
    }

    /// Runs a sentence's sets of classes, without its edges, through the stages. Returns whether it is scrambled.
    #[inline(always)]
    pub fn sift(&self, place: Place, sets: impl Iterator<Item = SetId> + Clone, passed: &mut Vec<Candidate>) -> bool {
        let mut is_scrambled = false;
        passed.clear();
        for mesh in &self.meshes {
            let mut stages = mesh.moves[0];
            sets.clone().for_each(|set| stages.advance(&mesh.moves[set as usize]));
            let arrived = stages.arrived(&mesh.ends[place as usize]);
            if arrived.into_iter().fold(u64x2::ZERO, |any, lane| any | lane) != u64x2::ZERO {
                each_one(arrived.map(u64x2::to_array).as_flattened().iter().copied(), |bit| match bit {
                    0 => is_scrambled = true,
                    _ => passed.push(mesh.candidates[bit]),
                });
                passed.sort_unstable_by_key(|candidate| candidate.rank);
            }
        }
        is_scrambled
    }
}

impl Mesh {
    fn add(&mut self, candidate: Candidate, steps: &[ClassId], places: u16, members: &Members) {
        let bit = self.candidates.len();
        self.candidates.push(candidate);
        for place in (0..Place::COUNT).filter(|place| places >> place & 1 == 1) {
            self.ends[place].set(steps.len().max(1) - 1, bit);
        }
        if steps.is_empty() {
            self.moves[0].set(0, bit);
        }
        for (stage, &class) in steps.iter().enumerate() {
            each_one(members.of(class).words(), |set| self.moves[set].set(stage, bit));
        }
    }
}

/// Visits the position of each set bit.
#[inline]
fn each_one(words: impl Iterator<Item = u64>, mut visit: impl FnMut(usize)) {
    for (index, mut word) in words.enumerate() {
        while word != 0 {
            visit(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}
