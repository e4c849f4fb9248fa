//! Hands the outcomes of batches to the collector in input order, whichever thread ends first.

use std::collections::BTreeMap;

use super::{
    Server, Tally,
    collect::{Collector, Outcome},
};

pub(super) struct InOrder<T, M, S> {
    collector: Collector<M, S>,
    /// The number of the batch that the collector takes next.
    turn: usize,
    waiting: BTreeMap<usize, Vec<Outcome<T>>>,
}

impl<T, M: Fn(Server) -> T, S: FnMut(T) -> bool> InOrder<T, M, S> {
    pub(super) fn new(collector: Collector<M, S>) -> Self {
        Self { collector, turn: 0, waiting: BTreeMap::new() }
    }

    /// Whether the sink takes more.
    pub(super) fn is_open(&self) -> bool {
        self.collector.is_open
    }

    /// How many batches have ended and are not handed over.
    pub(super) fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Takes a batch, under a lock. A server in parts waits for [`Self::flush`]: joining it ends in a parallel scan,
    /// which must not wait for threads that wait for the lock.
    pub(super) fn add(&mut self, number: usize, outcomes: Vec<Outcome<T>>) {
        self.waiting.insert(number, outcomes);
        let is_whole = |outcomes: &Vec<Outcome<T>>| outcomes.iter().all(|outcome| outcome.parts.is_empty());
        while !self.collector.has_parts() && self.waiting.get(&self.turn).is_some_and(is_whole) {
            self.hand_over();
        }
    }

    /// Hands over all that waits, once no batch is under way.
    pub(super) fn flush(&mut self) {
        while self.waiting.contains_key(&self.turn) {
            self.hand_over();
        }
    }

    pub(super) fn finish(self) -> Tally {
        self.collector.finish()
    }

    fn hand_over(&mut self) {
        self.waiting.remove(&self.turn).into_iter().flatten().for_each(|outcome| self.collector.add(outcome));
        self.turn += 1;
    }
}
