//! What a person approved, and how a server differs from it: canonical form, hash, lockfile and diff.

mod approval;
mod canonical;
mod change;
mod compare;
mod drift;
mod eras;
mod fields;
mod lockfile;
mod meaning;
mod names;
mod places;
mod proposal;
mod snapshot;
mod store;
mod subjects;
mod terms;
mod words;

pub use approval::{Extent, Signature};
pub use canonical::Definition;
pub use change::{Change, ChangeKind, FieldChange};
pub use compare::{certain, changes_between};
pub use drift::{Assessor, phrases};
pub use lockfile::{Decision, Lockfile, Pin, PinnedServer};
pub(crate) use lockfile::{PINNED, noun};
pub use names::Namespace;
pub use places::Places;
pub use proposal::{Hurdle, Proposal};
pub use snapshot::Snapshot;
pub use store::default_lockfile;
pub use subjects::{Subjects, partial, unstarted_entry};
pub use words::Edit;
