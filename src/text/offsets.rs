/// The way from offsets in derived text back to offsets in the text that it came from.
#[derive(Clone, Debug, Default)]
pub struct OffsetMap {
    /// Places from which both texts advance in step, as (derived, original), in rising order.
    anchors: Vec<(u32, u32)>,
}

impl OffsetMap {
    /// Records that `derived` stands for `original`. Calls come in rising order of `derived`.
    #[inline]
    pub fn anchor(&mut self, derived: usize, original: usize) {
        self.anchors.push((derived as u32, original as u32));
    }

    /// Forgets every anchor.
    pub fn clear(&mut self) {
        self.anchors.clear();
    }

    /// The original offset of `derived`.
    pub fn original(&self, derived: usize) -> usize {
        let after = self.anchors.partition_point(|anchor| anchor.0 as usize <= derived);
        let (from, to) = after.checked_sub(1).map_or((0, 0), |index| self.anchors[index]);
        to as usize + (derived - from as usize)
    }
}
