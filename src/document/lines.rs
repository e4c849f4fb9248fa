//! Byte offsets to lines and columns, in constant time however long a line is.

use std::ops::Range;

use super::Origin;
use crate::model::Location;

const STRIDE: usize = 1024;

/// Line and column, from 0, at every `STRIDE` bytes.
#[derive(Debug)]
pub(super) struct LineIndex(Vec<(usize, usize)>);

impl LineIndex {
    pub(super) fn new(source: &str) -> Self {
        let mut positions = vec![(0, 0)];
        for chunk in source.as_bytes().chunks_exact(STRIDE) {
            positions.push(advance(positions[positions.len() - 1], chunk));
        }
        Self(positions)
    }

    pub(super) fn locate(&self, origin: &Origin, source: &str, span: Range<usize>) -> Location {
        let position = |offset: usize| {
            let offset = offset.min(source.len());
            let (line, column) = advance(self.0[offset / STRIDE], &source.as_bytes()[offset / STRIDE * STRIDE..offset]);
            (origin.lines_before + line + 1, column + 1)
        };
        let ((line, column), (end_line, end_column)) = (position(span.start), position(span.end.max(span.start)));
        Location { file: origin.file.clone(), line, column, end_line, end_column }
    }
}

fn advance((line, column): (usize, usize), bytes: &[u8]) -> (usize, usize) {
    let characters = |bytes: &[u8]| bytes.iter().map(|&byte| u16::from(byte as i8 >= -0x40)).sum::<u16>() as usize;
    match memchr::memrchr(b'\n', bytes) {
        Some(last) => (line + memchr::memchr_iter(b'\n', bytes).count(), characters(&bytes[last + 1..])),
        None => (line, column + characters(bytes)),
    }
}
