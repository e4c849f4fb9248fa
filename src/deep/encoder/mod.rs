//! Runs the encoder on one sentence at a time.

mod bert;
mod opinion;
mod pieces;
mod tensors;

pub use opinion::Encoder;
