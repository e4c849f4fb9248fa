//! The versions and forms of a server that one approval covers, and the programs that they name.

use std::collections::BTreeSet;

use super::{Definition, Form, Pin, PinnedServer, Program};
use crate::{clients::Launched, input::Item};

impl Form {
    pub(super) fn has(&self, pin: &Pin) -> bool {
        self.without.is_empty() || !self.without.contains(&pin.key())
    }

    pub(super) fn admits(&self, launched: &Launched) -> bool {
        self.program.as_ref().is_none_or(|program| program.differences(launched).is_empty())
    }
}

impl Pin {
    pub(super) fn key(&self) -> String {
        format!("{} {} {:.16}", self.noun(), self.name, self.sha256)
    }
}

/// How a launch differs from the approved program that is most like it.
pub struct Mismatch<'p> {
    /// That program.
    pub approved: &'p Program,
    /// The differences, in phrases without secrets.
    pub differences: Vec<String>,
}

impl PinnedServer {
    /// The pin of exactly this definition.
    pub fn pin_for(&self, item: &Item) -> Option<&Pin> {
        self.pin_of(item.kind, item.name(), &Definition::of(item.kind, item.node()))
    }

    /// The programs that it names.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.forms.iter().filter_map(|form| form.program.as_ref())
    }

    /// Whether only certain programs may serve it. One approved from a saved list, or in a lockfile of version 1,
    /// names none.
    pub fn names_programs(&self) -> bool {
        !self.forms.is_empty() && self.forms.iter().all(|form| form.program.is_some())
    }

    /// Why this launch is not approved; `None` if it is.
    pub fn mismatch(&self, launched: &Launched) -> Option<Mismatch<'_>> {
        let programs = self.programs().filter(|_| self.names_programs());
        let mismatches = programs.map(|approved| Mismatch { approved, differences: approved.differences(launched) });
        let nearest = mismatches.min_by_key(|it| it.differences.iter().map(String::len).sum::<usize>());
        nearest.filter(|it| !it.differences.is_empty())
    }

    /// Takes out the form at `index`, with the pins that no other has. Gives how many those were.
    pub fn retire(&mut self, index: usize) -> usize {
        self.forms.remove(index);
        let retired = self.pins.extract_if(.., |pin| !self.forms.iter().any(|form| form.has(pin))).count();
        self.forget_lost_pins();
        retired
    }

    /// Takes the pins that are gone out of the forms' lists.
    pub fn forget_lost_pins(&mut self) {
        if self.forms.iter().any(|form| !form.without.is_empty()) {
            let keys: BTreeSet<_> = self.pins.iter().map(Pin::key).collect();
            self.forms.iter_mut().for_each(|form| form.without.retain(|key| keys.contains(key)));
        }
    }
}
