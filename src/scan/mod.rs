//! Each kind of subject to findings: the engine's matches in its texts, and facts about it as a whole.

mod capability;
mod command;
mod definition;
mod fields;
mod findings;
mod flows;
mod job;
mod keywords;
mod launch;
mod names;
mod neighbours;

use rayon::prelude::*;

pub use capability::Capability;
use definition::{ItemContext, ServerContext};
pub use neighbours::Neighbours;

use crate::{
    engine::{Buffers, Context, Engine},
    input::{Item, Server},
    model::Finding,
    rules::RuleSet,
};

/// Items that one thread takes at a time, so that a server with a thousand tools does not hold up a run.
const CHUNK: usize = 64;

/// A compiled rule set. Build it once and share it between threads.
#[derive(Debug)]
pub struct Scanner {
    engine: Engine,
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
        Self { engine: Engine::new(rules) }
    }

    /// The rules that it runs.
    pub fn rules(&self) -> &RuleSet {
        &self.engine.rules
    }

    /// Judges a server alone. Findings come in input order, at most one for a sentence.
    pub fn scan(&self, server: &Server) -> Vec<Finding> {
        self.scan_among(server, &Neighbours::default())
    }

    /// Judges a server that shares an agent with `neighbours`. A neighbour of its own name is taken to be itself.
    pub fn scan_among(&self, server: &Server, neighbours: &Neighbours) -> Vec<Finding> {
        let context = ServerContext::new(&self.engine, server, neighbours);
        let name_facts = names::facts(server, neighbours);
        let scan_chunk = |(chunk, items): (usize, &[Item])| {
            let (mut buffers, mut found) = (Buffers::default(), Vec::new());
            for (position, item) in (chunk * CHUNK..).zip(items) {
                let facts = name_facts.get(&position).map_or(&[][..], Vec::as_slice);
                let matches = ItemContext::new(&context, item).matches(facts, &mut buffers);
                found.extend(findings::of_item(self.rules(), server, item, matches));
            }
            found
        };
        let mut found = if server.items.len() > CHUNK {
            server.items.par_chunks(CHUNK).enumerate().flat_map_iter(scan_chunk).collect()
        } else {
            scan_chunk((0, &server.items))
        };
        findings::number_repeats(&mut found);
        found.shrink_to_fit();
        found
    }

    /// What a tool's definition says that it can do.
    pub fn capabilities(&self, tool: &Item) -> Vec<Capability> {
        let (server, neighbours) = (Server { name: String::new(), items: Vec::new() }, Neighbours::default());
        let context = ServerContext::new(&self.engine, &server, &neighbours);
        let tool = ItemContext::new(&context, tool);
        let signals = &self.rules().compiled.signals;
        capability::of(|name| signals.iter().position(|signal| signal == name).is_some_and(|signal| tool.has(signal)))
    }
}
