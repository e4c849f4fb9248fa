//! Each kind of subject to findings: the engine's matches in its texts, and facts about it as a whole.

mod behaviour;
pub(crate) mod capability;
mod command;
mod definition;
mod fields;
mod findings;
mod flows;
mod instructions;
mod job;
mod keywords;
mod launch;
mod names;
mod neighbours;
pub(crate) mod standalone;

use rayon::prelude::*;

pub use behaviour::{Conduct, Deed};
use definition::{ItemContext, ServerContext};
use findings::{Located, Owner};
pub use neighbours::Neighbours;

pub use crate::rules::language::Capability;
use crate::{
    document::{Document, Origin, Syntax},
    engine::{Buffers, Engine},
    input::{Item, Server},
    model::{Finding, Problem},
    rules::{RuleSet, language::Place},
};

/// Items that one thread takes at a time, so that a server with a thousand tools does not hold up a run.
const CHUNK: usize = 64;

/// How much of an item a scan is to judge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Nothing,
    /// At least the findings at its `/name`.
    Name,
    Whole,
}

/// A compiled rule set. Build it once and share it between threads.
#[derive(Debug)]
pub struct Scanner {
    engine: Engine,
    capabilities: capability::Model,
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
        Self { engine: Engine::new(rules), capabilities: capability::Model::default() }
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
        self.scan_some(server, neighbours, &|_| Wanted::Whole)
    }

    /// Those findings of [`Self::scan_among`] that are wanted.
    pub(crate) fn scan_some(
        &self,
        server: &Server,
        neighbours: &Neighbours,
        wanted_of: &(dyn Fn(&Item) -> Wanted + Sync),
    ) -> Vec<Finding> {
        let context = ServerContext::new(&self.engine, &self.capabilities, server, neighbours);
        let name_facts = names::facts(server, neighbours);
        let scan_chunk = |(chunk, items): (usize, &[Item])| {
            let (mut buffers, mut found) = (Buffers::default(), Vec::new());
            for (position, item) in (chunk * CHUNK..).zip(items) {
                let wanted = wanted_of(item);
                if wanted == Wanted::Nothing {
                    continue;
                }
                let facts = name_facts.get(&position).map_or(&[][..], Vec::as_slice);
                let matches = match item.kind.is_of_server() && item.kind != crate::model::ItemKind::SkillFile {
                    true => ItemContext::new(&context, item).matches(facts, wanted == Wanted::Name, &mut buffers),
                    false => instructions::matches(&self.engine, item, &mut buffers),
                };
                if !matches.is_empty() {
                    found.extend(findings::of(self.rules(), Owner::item(server, item), matches));
                }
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

    /// Judges what a server sent towards the model: plain text, or JSON or HTML in any depth of quoting. The findings
    /// get `server` as their server's name. A text past the limit for one document is an error.
    pub fn scan_result(&self, server: &str, result: String) -> Result<Vec<Finding>, Problem> {
        let document = Document::parse(result, Syntax::Text, Origin::default())?;
        let text = document.root();
        let matches = standalone::matches(&self.engine, text.text(), Place::Result, &mut Buffers::default());
        let located = matches.into_iter().map(|found| Located::new(text, found)).collect();
        let mut found = findings::of(self.rules(), Owner::text(server, text), located);
        findings::number_repeats(&mut found);
        Ok(found)
    }

    /// What a tool's definition says that it can do.
    pub(crate) fn capabilities(&self, tool: &Item) -> Vec<Capability> {
        self.alone(tool, |tool| tool.capabilities())
    }

    /// Those of `asked` that it has. [`Capability::OnlyReads`] cannot be asked for.
    pub(crate) fn capabilities_among(&self, tool: &Item, asked: &[Capability]) -> Vec<Capability> {
        self.capabilities.abilities(&self.engine, &fields::Fields::of(tool), asked).can
    }

    /// Asks about a tool as if it had no server.
    fn alone<T>(&self, tool: &Item, ask: impl Fn(&ItemContext) -> T) -> T {
        let (server, neighbours) = (Server { name: String::new(), items: Vec::new() }, Neighbours::default());
        let shared = ServerContext::new(&self.engine, &self.capabilities, &server, &neighbours);
        ask(&ItemContext::new(&shared, tool))
    }
}

#[cfg(feature = "train")]
impl Scanner {
    pub(crate) fn engine(&self) -> &Engine {
        &self.engine
    }

    pub(crate) fn features_of_tool(
        &self,
        classes: &crate::engine::classifier::classes::ClassKeys,
        tool: &Item,
    ) -> Vec<u64> {
        capability::features(&self.engine, classes, &fields::Fields::of(tool), capability::Extent::Whole, |_| true)
    }

    pub(crate) fn score_that_asks(&self, tool: &Item) -> u8 {
        self.alone(tool, |tool| tool.score_that_asks())
    }

    /// Visits every text that a scan reads, with its item and that item's position in the server.
    pub(crate) fn each_text(
        &self,
        server: &Server,
        mut visit: impl FnMut(usize, &Item, crate::engine::Text, &dyn crate::engine::Context),
    ) {
        let neighbours = Neighbours::default();
        let shared = ServerContext::new(&self.engine, &self.capabilities, server, &neighbours);
        for (position, item) in server.items.iter().enumerate() {
            let context = ItemContext::new(&shared, item);
            context.texts().for_each(|text| visit(position, item, text, &context));
        }
    }
}
