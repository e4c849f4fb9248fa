//! Which sets of classes satisfy a term. The built-in bits are used where they lie in the program.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{
    builtin::Builtin,
    compiled::Clause,
    lexicon::SetId,
    vocabulary::{ClassId, Vocabulary},
};

/// For each class that a clause uses, a row with a bit for every set that has the class.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Members {
    #[serde(borrow)]
    rows: Cow<'static, [u8]>,
    /// The bytes of one row, a multiple of eight.
    width: usize,
    /// By class. One that no clause uses has none.
    row_of: Vec<Option<u32>>,
}

impl Members {
    pub(super) fn new(Vocabulary { includes, sets, .. }: &Vocabulary, clauses: &[Clause]) -> Self {
        let mut listed_in = vec![Vec::new(); includes.len()];
        for (set, classes) in sets.iter().enumerate() {
            classes.iter().for_each(|&class| listed_in[class as usize].push(set));
        }
        let steps = clauses
            .iter()
            .flat_map(|clause| clause.trigger.sequences().iter().chain(&clause.with).chain(&clause.unless).flatten());
        let others = clauses.iter().filter_map(|clause| clause.foreign).chain([Builtin::Scrambled as ClassId]);
        let (width, mut rows, mut row_of) = (8 * sets.len().div_ceil(64), Vec::new(), vec![None; includes.len()]);
        let mut visited_for = vec![0; includes.len()];
        for class in steps.map(|step| step.class).chain(others) {
            if row_of[class as usize].is_some() {
                continue;
            }
            let (mut row, mut pending) = (vec![0; width], vec![class]);
            while let Some(inner) = pending.pop() {
                if std::mem::replace(&mut visited_for[inner as usize], class) != class {
                    listed_in[inner as usize].iter().for_each(|set| row[set / 8] |= 1 << (set % 8));
                    pending.extend(&includes[inner as usize]);
                }
            }
            row_of[class as usize] = Some((rows.len() / width) as u32);
            rows.extend(row);
        }
        Self { rows: rows.into(), width, row_of }
    }

    #[inline]
    pub fn of(&self, class: ClassId) -> Row<'_> {
        let row = self.row_of[class as usize].expect("a clause uses this class") as usize;
        Row(&self.rows[row * self.width..][..self.width])
    }
}

/// The sets that have one class.
#[derive(Clone, Copy)]
pub struct Row<'m>(&'m [u8]);

impl Row<'_> {
    #[inline]
    pub fn has(self, set: SetId) -> bool {
        self.0[usize::from(set / 8)] >> (set % 8) & 1 == 1
    }

    /// Its bits, 64 sets at a time.
    #[inline]
    pub fn words(self) -> impl Iterator<Item = u64> {
        self.0.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word))
    }
}
