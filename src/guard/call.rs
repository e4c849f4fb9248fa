//! Decides a call: the one function behind both the guard and the library's [`super::Gate`].

use std::sync::Arc;

use super::{
    arguments::fold_case,
    duplicates::{has_duplicate_key, has_repeat},
    policy::{Policy, Verdict},
    quarantine::{Barred, Quarantine},
};
use crate::{
    document::{Kind, Node},
    model::ItemKind,
    pin::Pin,
};

/// Why a call is refused before the policy sees it.
pub(super) enum Refusal {
    /// Its arguments could be read in a way that the policy has not checked.
    Malformed(&'static str),
    Barred(Barred),
}

/// Decides a call of the tool that the client knows as `name`, and gives that tool's approval too.
pub(super) fn decide(
    quarantine: &Quarantine,
    policy: &Policy,
    name: &str,
    arguments: Option<Node>,
) -> Result<(Arc<Pin>, Verdict), Refusal> {
    let arguments = arguments.filter(|arguments| arguments.kind() != Kind::Null);
    if let Some(arguments) = arguments {
        // Some servers would parse a string as the arguments.
        if arguments.kind() != Kind::Object {
            return Err(Refusal::Malformed("the arguments are not a JSON object"));
        }
        if has_duplicate_key(arguments) || has_repeat(arguments.entries().map(|(key, _)| fold_case(key.text()))) {
            return Err(Refusal::Malformed("an argument stands twice, in the same case or another"));
        }
    }
    let pin = quarantine.find(ItemKind::Tool, name).map_err(Refusal::Barred)?;
    let verdict = policy.decide(&quarantine.server, &pin.name, arguments, pin.decision_in_force());
    Ok((pin, verdict))
}
