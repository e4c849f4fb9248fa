//! Folds, decodes and splits text, with a way back to the original offsets.

mod chars;
mod offsets;

pub use chars::{is_invisible, skeleton, visible};
pub use offsets::OffsetMap;
