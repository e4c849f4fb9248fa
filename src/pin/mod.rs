//! What a person approved, and how a server differs from it: canonical form, hash, lockfile and diff.

mod approval;
mod canonical;
mod change;
mod compare;
mod drift;
mod fields;
mod lockfile;
mod meaning;
mod names;
mod places;
mod proposal;
mod snapshot;
mod store;
mod terms;
mod words;

pub use approval::{Extent, Signature};
pub use canonical::Definition;
pub use change::{Change, ChangeKind, FieldChange};
pub use compare::{certain, changes_between};
pub use drift::{Judge, phrases};
pub use lockfile::{Decision, Lockfile, Pin, PinnedServer};
pub(crate) use lockfile::{PINNED, noun};
pub use names::Namespace;
pub use places::Places;
pub use proposal::Proposal;
pub use snapshot::Snapshot;
pub use store::default_lockfile;
pub use words::Edit;
