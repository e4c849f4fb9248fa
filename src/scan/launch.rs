//! Facts about how a server is started or reached.

use crate::{document::Node, input::Item, rules::catalog::Fact};

/// A fact about one value of a launch entry.
pub(super) struct LaunchFact<'d> {
    pub fact: Fact,
    pub node: Node<'d>,
    /// What a report shows in place of the value, which may hold a secret.
    pub quote: String,
}

pub(super) fn facts(_entry: &Item) -> Vec<LaunchFact<'_>> {
    Vec::new()
}
