//! Puts named things that use each other, such as patterns, in an order in which they can be compiled.

use rustc_hash::FxHashMap;
use serde_saphyr::Location;

use super::{
    error::{PackError, PackText},
    pack::is_name,
};

/// A pattern or a group of places, as one pack defines it.
pub(super) struct Named<'p, T> {
    pub name: &'p str,
    pub value: &'p T,
    pub pack: &'p PackText,
    pub at: Location,
    /// The names in its value, each with its position.
    pub uses: Vec<(&'p str, Location)>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unseen,
    /// What it uses is being put in order, so to meet it again is to have gone in a circle.
    Open,
    Placed,
}

/// Orders them so that each comes after those that it uses. `kind` says what they are, in an error.
pub(super) fn by_use<'n, 'p, T>(kind: &str, all: &'n [Named<'p, T>]) -> Result<Vec<&'n Named<'p, T>>, PackError> {
    let positions = positions_by_name(kind, all)?;
    let (mut ordered, mut states) = (Vec::new(), vec![State::Unseen; all.len()]);
    for root in 0..all.len() {
        // Depth first. Each entry of the path has the uses that are still to be followed.
        let mut path = Vec::new();
        if states[root] == State::Unseen {
            states[root] = State::Open;
            path.push((root, all[root].uses.iter()));
        }
        while let Some((user, uses)) = path.last_mut() {
            let user = *user;
            let Some(&(name, at)) = uses.next() else {
                states[user] = State::Placed;
                ordered.push(&all[user]);
                path.pop();
                continue;
            };
            match positions.get(name).map(|&used| (used, states[used])) {
                Some((used, State::Unseen)) => {
                    states[used] = State::Open;
                    path.push((used, all[used].uses.iter()));
                }
                Some((used, State::Open)) => {
                    let circle = path.iter().map(|(step, _)| *step).skip_while(|&step| step != used);
                    let names: Vec<_> = circle.map(|step| all[step].name).chain([name]).collect();
                    let message = format!("the {kind} `{name}` uses itself: {}", names.join(" -> "));
                    return Err(PackError::new(all[user].pack, Some(at), message));
                }
                // An unknown name is reported when its user is compiled.
                Some((_, State::Placed)) | None => {}
            }
        }
    }
    Ok(ordered)
}

fn positions_by_name<'p, T>(kind: &str, all: &[Named<'p, T>]) -> Result<FxHashMap<&'p str, usize>, PackError> {
    let mut positions = FxHashMap::default();
    for (position, Named { name, pack, at, .. }) in all.iter().enumerate() {
        let fault = |cause: &str| PackError::new(pack, Some(*at), format!("the {kind} `{name}` {cause}"));
        if !is_name(name) {
            return Err(fault("needs a name of letters, digits and `_` that starts with a letter"));
        }
        if let Some(earlier) = positions.insert(*name, position) {
            return Err(fault(&format!("is already defined in {}", all[earlier].pack.path.display())));
        }
    }
    Ok(positions)
}
