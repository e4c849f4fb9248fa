//! Adds up weak signs. None is a finding alone; several different ones close together are.

use std::cmp::Reverse;

use super::matcher::Match;
use crate::rules::catalog::Catalog;

/// Signs count together if their sentences start within this many bytes: about three sentences.
const REACH: usize = 240;

/// For each stretch of a text where the signs reach their rule's `at_least`: the heaviest, and the names of all.
/// `holds` is slow, so it is asked only about signs that would be enough.
pub(super) fn weigh(catalog: &Catalog, weak: &mut [Match], holds: impl Fn(&Match) -> bool) -> Vec<(Match, String)> {
    let name = |found: &Match| catalog.clauses[found.clause].sign.as_ref().map_or("", |sign| sign.name.as_str());
    let target = |found: &Match| catalog.clauses[found.clause].target;
    let total = |signs: &[&Match]| signs.iter().map(|found| found.weight).sum::<usize>();
    let heaviest_of_each = |signs: &mut Vec<&Match>| {
        signs.sort_by_key(|found| (name(found), Reverse(found.weight)));
        signs.dedup_by_key(|found| name(found));
    };
    // Most texts end here.
    let most: usize = weak.iter().map(|found| found.weight).sum();
    if weak.iter().all(|found| most < found.needed) {
        return Vec::new();
    }
    weak.sort_by_key(|found| (target(found), found.sentence.start));
    let (mut weighed, mut rest, mut near) = (Vec::new(), &*weak, Vec::new());
    while let [first, ..] = rest {
        let is_near =
            |found: &&Match| target(found) == target(first) && found.sentence.start <= first.sentence.start + REACH;
        let (stretch, needed) = (&rest[..rest.iter().take_while(is_near).count()], first.needed);
        let mut is_enough = |counts: &dyn Fn(&Match) -> bool| {
            near.clear();
            near.extend(stretch.iter().filter(|found| counts(found)));
            total(&near) >= needed && {
                heaviest_of_each(&mut near);
                total(&near) >= needed
            }
        };
        if !is_enough(&|_| true) || !is_enough(&holds) {
            rest = &rest[stretch.iter().take_while(|found| found.sentence == first.sentence).count()..];
            continue;
        }
        near.sort_by_key(|found| (Reverse(found.weight), found.span.start));
        let names: Vec<_> = near.iter().map(|found| name(found)).collect();
        weighed.push((near[0].clone(), names.join(", ")));
        rest = &rest[stretch.len()..];
    }
    weighed
}
