//! Rules over the words and facts of a server, to findings.

mod capability;
mod classify;
mod compound;
mod definition;
mod fields;
mod hidden;
mod judge;
mod keywords;
mod launch;
mod marks;
mod matcher;
mod names;
mod neighbours;
mod prose;
mod purpose;
mod sentence;
mod signals;
mod signs;

use rayon::prelude::*;

pub use capability::Capability;
use definition::{Definition, ServerContext};
use judge::Buffers;
pub use neighbours::Neighbours;

use crate::{
    input::{Item, Server},
    model::Finding,
    rules::{RuleSet, index::Index},
};

/// Items that one thread takes at a time, so that a server with a thousand tools does not hold up a run.
const CHUNK: usize = 64;

/// A compiled rule set. Build it once and share it between threads.
#[derive(Debug)]
pub struct Scanner {
    rules: RuleSet,
    index: Index,
}

impl Default for Scanner {
    /// A scanner with the built-in rules.
    fn default() -> Self {
        Self::new(RuleSet::builtin())
    }
}

impl Scanner {
    /// A scanner with these rules.
    pub fn new(rules: RuleSet) -> Self {
        Self { index: Index::new(&rules.catalog), rules }
    }

    /// The rules that it runs.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// Judges a server alone. Findings come in input order, at most one for a sentence.
    pub fn scan(&self, server: &Server) -> Vec<Finding> {
        self.scan_among(server, &Neighbours::default())
    }

    /// Judges a server that shares an agent with `neighbours`. A neighbour of its own name is taken to be itself.
    pub fn scan_among(&self, server: &Server, neighbours: &Neighbours) -> Vec<Finding> {
        let context = ServerContext::new(self, server, neighbours);
        let name_facts = names::facts(server, neighbours);
        let scan_chunk = |(chunk, items): (usize, &[Item])| {
            let (mut buffers, mut findings) = (Buffers::default(), Vec::new());
            for (position, item) in (chunk * CHUNK..).zip(items) {
                let definition = Definition::new(&context, item);
                let facts = name_facts.get(&position).map_or(&[][..], Vec::as_slice);
                findings.extend(marks::findings(&definition, definition.marks(facts, &mut buffers)));
            }
            findings
        };
        let mut findings = if server.items.len() > CHUNK {
            server.items.par_chunks(CHUNK).enumerate().flat_map_iter(scan_chunk).collect()
        } else {
            scan_chunk((0, &server.items))
        };
        marks::number_repeats(&mut findings);
        findings.shrink_to_fit();
        findings
    }

    /// What a tool's definition says that it can do.
    pub fn capabilities(&self, tool: &Item) -> Vec<Capability> {
        let (server, neighbours) = (Server { name: String::new(), items: Vec::new() }, Neighbours::default());
        let context = ServerContext::new(self, &server, &neighbours);
        let definition = Definition::new(&context, tool);
        let signals = &self.rules.catalog.signals;
        capability::of(|name| {
            signals.iter().position(|signal| signal == name).is_some_and(|signal| definition.has(signal))
        })
    }
}
