//! Named arrays of numbers, from a safetensors file.

use safetensors::{Dtype, SafeTensors};

/// The base model is checked against its hash and the adapter is compiled in, so a missing tensor is a bug.
pub(super) struct Tensors<'f>(SafeTensors<'f>);

impl<'f> Tensors<'f> {
    pub(super) fn new(file: &'f [u8]) -> Self {
        Self(SafeTensors::deserialize(file).expect("the file is the pinned one"))
    }

    /// The numbers of a tensor, row after row.
    pub(super) fn get(&self, name: &str) -> Vec<f32> {
        let tensor = self.0.tensor(name).expect("the file is the pinned one");
        match tensor.dtype() {
            Dtype::F32 => tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect(),
            // The upper half of a 32-bit number.
            Dtype::BF16 => tensor.data().as_chunks().0.iter().map(|&[a, b]| f32::from_le_bytes([0, 0, a, b])).collect(),
            other => unreachable!("`{name}` is {other}"),
        }
    }
}
