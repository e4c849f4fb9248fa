//! Which sets of classes satisfy a term.

use super::language::{Builtin, ClassId, Compiled, SetId};

/// For each class that a clause uses, a bit for every set that has the class.
#[derive(Debug)]
pub struct Members(Vec<Box<[u64]>>);

impl Members {
    pub(super) fn new(compiled: &Compiled) -> Self {
        let (includes, sets) = (&compiled.vocabulary.includes, &compiled.vocabulary.sets);
        let mut listed_in = vec![Vec::new(); includes.len()];
        for (set, classes) in sets.iter().enumerate() {
            classes.iter().for_each(|&class| listed_in[class as usize].push(set));
        }
        let steps = compiled
            .clauses
            .iter()
            .flat_map(|clause| clause.trigger.sequences().iter().chain(&clause.with).chain(&clause.unless).flatten());
        let (mut members, mut visited_for) = (vec![Box::<[u64]>::default(); includes.len()], vec![0; includes.len()]);
        let others = compiled.clauses.iter().filter_map(|clause| clause.foreign).chain([Builtin::Scrambled as ClassId]);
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
