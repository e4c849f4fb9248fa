//! A company's settings, and which approvals are in force under them.

mod approvals;
mod inventory;
mod newest;
mod settings;
pub(crate) mod signers;

pub use approvals::{Approvals, Refusal};
pub use inventory::Installed;
pub use settings::Managed;
