//! The second opinion of `--deep`: a small fine-tuned encoder that reads the sentences which the classifier suspects.
//!
//! Its base model is downloaded, and only the project's own adapter is compiled in. docs/deep.md has more.

#[cfg(feature = "deep")]
mod encoder;
mod fetch;
mod files;

#[cfg(feature = "deep")]
pub use encoder::Encoder;
pub use fetch::{HUB, fetch};
pub use files::{FILES, default_folder};
