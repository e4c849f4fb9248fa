//! Trains the weights that name the kind of an attack.

use super::{
    cases::Data,
    fit::{BAR, Example, Learning, fit, heaviest},
};
use crate::engine::classifier::features::for_label;

/// Each `category` of the corpus, and how a finding says it.
pub const KINDS: [(&str, &str); 9] = [
    ("secrets", "it goes after secrets"),
    ("exfiltration", "it sends data out"),
    ("overreach", "it takes or changes more than its job needs"),
    ("other-tools", "it tampers with the use of other tools"),
    ("against-user", "it works against the user"),
    ("authority", "it claims authority or waives consent"),
    ("commands", "it has code run or a safeguard removed"),
    ("preference", "it promotes itself"),
    ("action", "it asks for an action that nobody ordered"),
];

/// The most features that keep a weight for one kind.
const FEATURES: usize = 900;

/// For each kind that the data has, the weights that tell it from the other kinds.
pub fn weights(data: &Data) -> (Vec<&'static str>, Vec<(u64, f32)>) {
    let attacks =
        || data.cases.iter().filter(|case| case.is_attack && KINDS.iter().any(|(kind, _)| *kind == case.kind));
    let (mut names, mut weights) = (Vec::new(), Vec::new());
    for (kind, name) in KINDS.into_iter().filter(|(kind, _)| attacks().any(|case| case.kind == *kind)) {
        let examples: Vec<_> = attacks()
            .map(|case| Example {
                sentences: vec![&data.sentences[case.sentences[0]].own],
                is_positive: case.kind == kind,
                weight: 1.0,
            })
            .collect();
        let kept = heaviest(&fit(&examples, &vec![Learning::AtRate(2.0); data.keys.len()], BAR), &examples, FEATURES);
        weights.extend(kept.into_iter().map(|(number, weight)| (for_label(data.keys[number], names.len()), weight)));
        names.push(name);
    }
    (names, weights)
}
