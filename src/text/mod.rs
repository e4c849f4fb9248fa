//! Folds, decodes and splits text, with a way back to the original offsets.

pub(crate) mod chars;
pub(crate) mod decode;
mod escapes;
pub(crate) mod fold;
pub(crate) mod hash;
pub(crate) mod invisible;
mod lanes;
pub(crate) mod markup;
mod offsets;
pub(crate) mod sentences;
pub(crate) mod short;
pub(crate) mod token;

pub use chars::{is_invisible, name_words, skeleton, visible, visible_json};
pub use offsets::OffsetMap;
