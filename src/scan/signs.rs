//! Adds up weak signs. None is a finding alone; several different ones close together are.

use super::marks::Mark;
use crate::rules::catalog::{Catalog, Sign};

/// Signs count together if their sentences start within this many bytes: about three sentences.
const REACH: usize = 240;

/// One mark for each stretch of a text where the signs in `weak` reach their rule's `at_least`. Where the text has a
/// `firm` mark that is as severe, they would only say the same thing again.
pub(super) fn weigh<'a>(catalog: &Catalog, mut weak: Vec<Mark<'a>>, firm: &[Mark]) -> Vec<Mark<'a>> {
    let severity = |mark: &Mark| catalog.rule_of(mark.clause).map(|rule| rule.severity);
    let sign = |mark: &Mark| -> &Sign { catalog.clauses[mark.clause].sign.as_ref().expect("weak marks are of signs") };
    let target = |mark: &Mark| catalog.clauses[mark.clause].target;
    let worst = firm.iter().filter_map(severity).max();
    weak.retain(|mark| severity(mark) > worst);
    weak.sort_by_key(|mark| (target(mark), mark.sentence.start));
    let (mut weighed, mut rest) = (Vec::new(), weak.as_slice());
    while let [first, ..] = rest {
        let is_near =
            |mark: &&Mark| target(mark) == target(first) && mark.sentence.start <= first.sentence.start + REACH;
        let mut near: Vec<_> = rest.iter().take_while(is_near).collect();
        let (reached, in_first_sentence) =
            (near.len(), near.iter().filter(|mark| mark.sentence == first.sentence).count());
        near.sort_by_key(|mark| (&sign(mark).name, u8::MAX - sign(mark).weight));
        near.dedup_by_key(|mark| &sign(mark).name);
        if near.iter().map(|mark| usize::from(sign(mark).weight)).sum::<usize>() < sign(first).needed.into() {
            rest = &rest[in_first_sentence..];
            continue;
        }
        near.sort_by_key(|mark| (u8::MAX - sign(mark).weight, mark.span.start));
        let names: Vec<_> = near.iter().map(|mark| sign(mark).name.as_str()).collect();
        weighed.push(Mark { detail: Some(names.join(", ")), ..near[0].clone() });
        rest = &rest[reached..];
    }
    weighed
}
