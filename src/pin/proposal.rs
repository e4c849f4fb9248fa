//! What an approval would let in, and which findings stand in its way.

use rustc_hash::FxHashSet;

use super::{ApprovedPackages, Assessor, Change, ChangeKind, Extent, Snapshot};
use crate::{
    input::{Item, Server},
    model::{Finding, Severity},
};

/// What is news about one server.
pub struct Proposal<'s> {
    /// What would be pinned.
    pub snapshot: Snapshot<'s>,
    /// What differs from the lockfile, within the approval's extent.
    pub changes: Vec<Change>,
    /// The findings of medium severity and above that were not in approved text.
    pub findings: Vec<Finding>,
    /// The approved packages that its own could be taken for, a phrase each.
    pub imitations: Vec<String>,
    /// Whether the lockfile lacks the server.
    pub is_new: bool,
}

impl<'s> Proposal<'s> {
    /// Unless somebody is there to read them (`is_read`), the changes of a new server are left empty.
    pub fn new(
        snapshot: Snapshot<'s>,
        approved: &ApprovedPackages,
        extent: Extent,
        assessor: Assessor,
        is_read: bool,
    ) -> Self {
        let lockfile = approved.lockfile;
        let (server, pinned) = (snapshot.server, lockfile.servers.get(&snapshot.server.name));
        let is_new = pinned.is_none();
        let mut changes = if is_new && !is_read { Vec::new() } else { lockfile.compare_snapshot(&snapshot) };
        let listed: FxHashSet<_> = server.items.iter().map(|item| (item.kind, item.name())).collect();
        changes.retain(|change| {
            extent.covers(change.kind, &change.name, listed.contains(&(change.kind, change.name.as_str())))
        });
        let mut findings = Vec::new();
        if is_new || changes.iter().any(|change| change.change != ChangeKind::Removed) {
            let old = lockfile.server(&server.name);
            assessor.add_capabilities(&mut changes, old.as_ref(), server);
            // What stays unapproved does not reach the model, so its findings do not stand in the way.
            let is_covered = |item: &&Item| {
                extent.covers(item.kind, item.name(), true) && !snapshot.denies(item.kind, item.name(), pinned)
            };
            let mut covered =
                Server { name: server.name.clone(), items: server.items.iter().filter(is_covered).cloned().collect() };
            // Pins that stay are siblings of what is new: a copy of one under a near-equal name is a finding.
            let stays =
                |item: &&Item| !extent.covers(item.kind, item.name(), listed.contains(&(item.kind, item.name())));
            covered.items.splice(..0, old.iter().flat_map(|old| &old.items).filter(stays).cloned());
            findings = assessor.fresh_findings(old.as_ref(), &covered);
            findings.retain(|finding| finding.rule.severity >= Severity::Medium);
        }
        Self { snapshot, changes, findings, imitations: approved.imitations(server), is_new }
    }

    /// What stands in the way. `is_live` says that the definitions come from a running server, so that the reviewer
    /// cannot have read them in a file.
    pub fn hurdle(&self, is_live: bool) -> Hurdle {
        match self.findings.iter().map(|finding| finding.rule.severity).max() {
            Some(Severity::High | Severity::Critical) => Hurdle::Findings,
            Some(_) => Hurdle::Reading,
            None if !self.imitations.is_empty() || is_live && !self.changes.is_empty() => Hurdle::Reading,
            None => Hurdle::None,
        }
    }
}

/// What an approval asks of its reviewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hurdle {
    /// Nothing.
    None,
    /// A yes, given at a terminal or in advance.
    Reading,
    /// A reason for accepting a high or critical finding. A yes is never enough.
    Findings,
}
