//! A company's settings, and which approvals are in force under them.

mod approvals;
mod newest;
mod settings;
mod signers;

pub use approvals::{Approvals, Refusal};
pub use settings::Managed;
