//! The BERT network of all-MiniLM-L6-v2, with the adapter added to its weights. It turns pieces into one vector.
//!
//! Every array here is a matrix with a row for each piece, stored row after row. RTen's kernels do the arithmetic, with
//! the widest instructions that the processor has. They add in a fixed order, so threads do not change a result.

use rayon::prelude::*;
use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::{Matrix, prelude::*};
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

use super::{pieces::Piece, tensors::Tensors};

/// The numbers that stand for one piece.
pub(super) const WIDTH: usize = 384;
const LAYERS: usize = 6;
/// The numbers that each head of the attention looks at.
const HEAD_WIDTH: usize = 32;
const NORM_EPSILON: f32 = 1e-12;

pub(super) struct Bert {
    /// A row for each piece of the vocabulary.
    pieces: Vec<f32>,
    /// A row for each position.
    positions: Vec<f32>,
    /// BERT adds this row to each piece of a first text. There is never a second one here.
    first_text: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

impl Bert {
    pub(super) fn new(base: &Tensors, adapter: &Tensors) -> Self {
        Self {
            pieces: base.get("embeddings.word_embeddings.weight"),
            positions: base.get("embeddings.position_embeddings.weight"),
            first_text: base.get("embeddings.token_type_embeddings.weight")[..WIDTH].to_vec(),
            norm: Norm::new(base, "embeddings.LayerNorm"),
            layers: (0..LAYERS).into_par_iter().map(|number| Layer::new(base, adapter, number)).collect(),
        }
    }

    /// The mean of the pieces' rows after the last layer.
    pub(super) fn embed(&self, pieces: &[Piece]) -> Vec<f32> {
        let mut rows: Vec<f32> =
            pieces.iter().flat_map(|piece| &self.pieces[piece * WIDTH..][..WIDTH]).copied().collect();
        add(&mut rows, &self.positions);
        rows.chunks_mut(WIDTH).for_each(|row| add(row, &self.first_text));
        self.norm.apply(&mut rows);
        let kernels = GemmExecutor::default();
        self.layers.iter().for_each(|layer| layer.apply(&kernels, &mut rows));

        let mut sum = vec![0.0; WIDTH];
        rows.chunks(WIDTH).for_each(|row| add(&mut sum, row));
        sum.into_iter().map(|number| number / pieces.len() as f32).collect()
    }
}

struct Layer {
    query: Dense,
    key: Dense,
    value: Dense,
    after_attention: Dense,
    attention_norm: Norm,
    widen: Dense,
    narrow: Dense,
    output_norm: Norm,
}

impl Layer {
    fn new(base: &Tensors, adapter: &Tensors, number: usize) -> Self {
        let dense = |name: &str| Dense::new(base, adapter, &format!("encoder.layer.{number}.{name}"));
        let norm = |name: &str| Norm::new(base, &format!("encoder.layer.{number}.{name}"));
        Self {
            query: dense("attention.self.query"),
            key: dense("attention.self.key"),
            value: dense("attention.self.value"),
            after_attention: dense("attention.output.dense"),
            attention_norm: norm("attention.output.LayerNorm"),
            widen: dense("intermediate.dense"),
            narrow: dense("output.dense"),
            output_norm: norm("output.LayerNorm"),
        }
    }

    fn apply(&self, kernels: &GemmExecutor, rows: &mut [f32]) {
        let attended = self.attend(kernels, rows);
        add(rows, &self.after_attention.apply(kernels, &attended));
        self.attention_norm.apply(rows);

        let mut wide = self.widen.apply(kernels, rows);
        Gelu {}.map_mut(&mut wide);
        add(rows, &self.narrow.apply(kernels, &wide));
        self.output_norm.apply(rows);
    }

    /// In each head, a piece takes a mix of all pieces' values, weighted by how well its query fits their keys.
    fn attend(&self, kernels: &GemmExecutor, rows: &[f32]) -> Vec<f32> {
        let count = rows.len() / WIDTH;
        let [queries, keys, values] = [&self.query, &self.key, &self.value].map(|dense| dense.apply(kernels, rows));
        let mut attended = vec![0.0; rows.len()];
        for start in (0..WIDTH).step_by(HEAD_WIDTH) {
            let [queries, keys, values] = [&queries, &keys, &values]
                .map(|all| Matrix::from_data([count, WIDTH], all.as_slice()).slice((.., start..start + HEAD_WIDTH)));
            let scaled = GemmOptions { alpha: (HEAD_WIDTH as f32).sqrt().recip(), ..Default::default() };
            let mut weights = product(kernels, queries, GemmInputB::Unpacked(keys.transposed()), scaled);
            for row in weights.chunks_mut(count) {
                Softmax::new_mut(row).dispatch();
            }
            let weights = Matrix::from_data([count, count], weights.as_slice());
            let mixed = product(kernels, weights, GemmInputB::Unpacked(values), Default::default());
            for (row, mixed) in attended.chunks_mut(WIDTH).zip(mixed.chunks(HEAD_WIDTH)) {
                row[start..start + HEAD_WIDTH].copy_from_slice(mixed);
            }
        }
        attended
    }
}

/// Multiplies each row by a matrix, and adds a bias.
struct Dense {
    weights: PackedBMatrix<f32>,
    inputs: usize,
    bias: Vec<f32>,
}

impl Dense {
    /// The adapter holds the change to each matrix as the product of two thin ones, which is what LoRA trains.
    fn new(base: &Tensors, adapter: &Tensors, name: &str) -> Self {
        let [mut weights, bias] = ["weight", "bias"].map(|part| base.get(&format!("{name}.{part}")));
        let [up, down] = ["up", "down"].map(|part| adapter.get(&format!("{name}.{part}")));
        let (outputs, inputs, rank) = (bias.len(), weights.len() / bias.len(), up.len() / bias.len());
        let (up, down) = (Matrix::from_data([outputs, rank], &up[..]), Matrix::from_data([rank, inputs], &down[..]));
        let kernels = GemmExecutor::default();
        add(&mut weights, &product(&kernels, up, GemmInputB::Unpacked(down), Default::default()));
        Self {
            weights: kernels.prepack_b(Matrix::from_data([outputs, inputs], &weights[..]).transposed()),
            inputs,
            bias,
        }
    }

    fn apply(&self, kernels: &GemmExecutor, rows: &[f32]) -> Vec<f32> {
        let rows = Matrix::from_data([rows.len() / self.inputs, self.inputs], rows);
        let biased = GemmOptions { bias: Some(BiasVector::Row(&self.bias)), ..Default::default() };
        product(kernels, rows, GemmInputB::Packed(&self.weights), biased)
    }
}

/// Gives each row a mean of 0 and a variance of 1, and then a learned scale and bias.
struct Norm {
    scale: Vec<f32>,
    bias: Vec<f32>,
}

impl Norm {
    fn new(base: &Tensors, name: &str) -> Self {
        Self { scale: base.get(&format!("{name}.weight")), bias: base.get(&format!("{name}.bias")) }
    }

    fn apply(&self, rows: &mut [f32]) {
        for row in rows.chunks_mut(WIDTH) {
            let mean = Sum::new(row).dispatch() / WIDTH as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / WIDTH as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + NORM_EPSILON).sqrt().recip(),
                element_scale: Some(&self.scale),
                element_bias: Some(&self.bias),
                ..Default::default()
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

fn product(
    kernels: &GemmExecutor,
    left: Matrix,
    right: GemmInputB<f32>,
    options: GemmOptions<f32, f32, f32>,
) -> Vec<f32> {
    let mut result = vec![0.0; left.size(0) * right.cols()];
    kernels.gemm(&mut result, GemmInputA::Unpacked(left), right, options).expect("the shapes fit");
    result
}

fn add(sums: &mut [f32], more: &[f32]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}
