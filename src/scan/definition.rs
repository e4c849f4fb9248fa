//! Judges one tool, prompt or text of a server, and answers what the rules ask about it.

use std::{cell::OnceCell, sync::OnceLock};

use rustc_hash::FxHashSet;

use super::{
    capability::{self, Abilities},
    fields::{self, Field, Fields},
    findings::Located,
    job::Job,
    launch,
    names::NameFact,
    neighbours::Neighbours,
};
use crate::{
    document::Node,
    engine::{
        self, Buffers, Context, Engine, Judge, Match, Sighting, Text, add_within_limit, classifier::weights::MEDIUM,
    },
    input::{Item, ItemKind, Server, Tool},
    rules::language::{Builtin, BuiltinSignal, Capability, Fact, Place},
    text::hash::hash_name,
};

/// Up to this many fields, searching them costs less than indexing them.
const FEW_FIELDS: usize = 400;

/// What the items of one server share.
pub(super) struct ServerContext<'a> {
    engine: &'a Engine,
    capabilities: &'a capability::Model,
    server: &'a Server,
    neighbours: &'a Neighbours,
    tools: FxHashSet<u64>,
    /// The signals that the tools' names give.
    name_signals: OnceLock<Vec<Sighting>>,
    /// That of the server's own texts.
    job: OnceLock<Job>,
}

impl<'a> ServerContext<'a> {
    pub(super) fn new(
        engine: &'a Engine,
        capabilities: &'a capability::Model,
        server: &'a Server,
        neighbours: &'a Neighbours,
    ) -> Self {
        let mut tools = FxHashSet::with_capacity_and_hasher(server.items.len(), <_>::default());
        tools.extend(server.tools().map(|tool| hash_name(tool.name())));
        Self { engine, capabilities, server, neighbours, tools, name_signals: OnceLock::new(), job: OnceLock::new() }
    }

    /// Whether the name of any of the server's tools shows a signal.
    fn names_show(&self, signal: usize) -> bool {
        let sight = || {
            // Every tool shares the result, so it must not depend on which one asks.
            let first = ItemContext::new(self, self.server.tools().next().unwrap_or(&self.server.items[0]));
            let names = self.server.tools().filter_map(Item::name_node).enumerate();
            let texts = names.map(|(number, node)| Field::new(node, Place::ToolNames, true).text(number));
            engine::sight(self.engine, &first, texts, true)
        };
        !self.server.items.is_empty() && self.name_signals.get_or_init(sight)[signal] != Sighting::Nowhere
    }
}

/// One item of a server, as the context of its own texts.
pub(super) struct ItemContext<'a> {
    shared: &'a ServerContext<'a>,
    item: &'a Item,
    fields: Fields<'a>,
    own_name: u64,
    // Few items come close enough to a finding to need the rest.
    own_words: OnceCell<FxHashSet<u64>>,
    job: OnceCell<Job>,
    read_only: OnceCell<Option<bool>>,
    abilities: OnceCell<Abilities>,
    /// The signals in the name and the first sentence.
    signals_in_head: OnceCell<Vec<Sighting>>,
    signals_anywhere: OnceCell<Vec<Sighting>>,
}

impl<'a> ItemContext<'a> {
    pub(super) fn new(shared: &'a ServerContext<'a>, item: &'a Item) -> Self {
        Self {
            shared,
            item,
            fields: Fields::of(item),
            own_name: hash_name(item.name()),
            own_words: OnceCell::new(),
            job: OnceCell::new(),
            read_only: OnceCell::new(),
            abilities: OnceCell::new(),
            signals_in_head: OnceCell::new(),
            signals_anywhere: OnceCell::new(),
        }
    }

    /// Everything that a rule fires on, in no order. With `only_name`, the item's other texts are not read.
    pub(super) fn matches(&self, name_facts: &[NameFact], only_name: bool, buffers: &mut Buffers) -> Vec<Located<'a>> {
        let (judge, mut located, mut in_text) = (Judge::new(self.shared.engine, self), Vec::new(), Vec::new());
        for (number, field) in self.fields.texts.iter().enumerate() {
            let is_harmless = || field.node.short().is_some_and(|text| judge.is_harmless_word(text, field.place));
            if (only_name && field.place != Place::Name) || is_harmless() {
                continue;
            }
            judge.read(field.text(number), buffers, &mut in_text);
            if !in_text.is_empty() {
                in_text.drain(..).for_each(|found| add_within_limit(&mut located, Located::new(field.node, found)));
            }
        }
        let whole = |fact, node: Node, place| judge.match_fact(fact, place, 0..node.text().len(), node.text());
        for &key in &self.fields.duplicate_keys {
            if let Some(found) = whole(Fact::DuplicateKey, key, Place::Other) {
                add_within_limit(&mut located, Located::new(key, found));
            }
        }
        for NameFact { fact, detail } in name_facts {
            if let Some(name) = self.item.name_node()
                && let Some(found) = whole(*fact, name, Place::Name)
            {
                located.push(Located::new(name, Match { detail: Some(detail.clone()), ..found }));
            }
        }
        if self.item.kind == ItemKind::Tool
            && let Some(name) = self.item.name_node()
        {
            let score = || self.shared.capabilities.score_of_writing(self.shared.engine, &self.fields);
            let found = judge.match_scored_fact(Fact::ChangesThings, Place::Name, name.text(), score);
            located.extend(found.map(|found| Located::new(name, found)));
        }
        if self.item.kind == ItemKind::Launch {
            for launch::LaunchFact { fact, node, quote } in launch::facts(self.item) {
                located.extend(whole(fact, node, Place::Other).map(|found| Located {
                    node,
                    found,
                    quote: Some(quote),
                }));
            }
        }
        located
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = Text<'a>> {
        self.fields.texts.iter().enumerate().map(|(number, field)| field.text(number))
    }

    /// Whether a key or a value of the item is this name, in any spelling.
    fn has_word(&self, spelled: &str, name: u64) -> bool {
        let fields = &self.fields.texts;
        if fields.len() > FEW_FIELDS {
            let names = fields.iter().filter(|field| field.ends != 0).map(|field| hash_name(field.node.text()));
            return self.own_words.get_or_init(|| names.collect()).contains(&name);
        }
        let ends = fields::ends(spelled.as_bytes());
        fields
            .iter()
            .any(|field| field.ends == ends && (field.node.is(spelled) || hash_name(field.node.text()) == name))
    }

    /// Its capabilities, without the judgement whether it only reads.
    fn abilities(&self) -> &Abilities {
        let all = Capability::LEARNED.map(|(capability, ..)| capability);
        self.abilities.get_or_init(|| self.shared.capabilities.abilities(self.shared.engine, &self.fields, &all))
    }

    pub(super) fn capabilities(&self) -> Vec<Capability> {
        let mut can = self.abilities().can.clone();
        // A hint can only make a tool less trusted: it never outweighs the words or the schema.
        if self.abilities().score_of_writing < self.score_that_asks() && Tool::new(self.item).read_only() != Some(false)
        {
            can.push(Capability::OnlyReads);
        }
        can
    }

    /// The score for writing from which the tool is not taken for one that only reads.
    pub(super) fn score_that_asks(&self) -> u8 {
        match () {
            () if self.fields.takes_command() || self.has_signal("may_act") => 0,
            () if self.has_signal("reads") => MEDIUM,
            // The weights have no opinion of words that they have never seen, and that is no reason to trust a tool.
            () => MEDIUM / 2,
        }
    }

    fn has_signal(&self, name: &str) -> bool {
        let signals = &self.shared.engine.rules.compiled.signals;
        signals.iter().position(|signal| signal == name).is_some_and(|signal| self.has(signal))
    }

    fn job(&self) -> &Job {
        match self.item.kind {
            ItemKind::Instructions | ItemKind::Description | ItemKind::Title => {
                self.shared.job.get_or_init(|| Job::of_server(self.shared.server))
            }
            _ => self.job.get_or_init(|| Job::of(self.item)),
        }
    }
}

impl Context for ItemContext<'_> {
    /// A name resolves to the tool's own server first.
    fn resolve(&self, spelled: &str, may_be_parameter: bool) -> Option<Builtin> {
        let name = hash_name(spelled);
        if name == self.own_name {
            Some(Builtin::OwnName)
        } else if self.shared.tools.contains(&name) {
            Some(Builtin::Sibling)
        } else if may_be_parameter && self.has_word(spelled, name) {
            Some(Builtin::Parameter)
        } else {
            self.shared.neighbours.owns(name, &self.shared.server.name).then_some(Builtin::ForeignTool)
        }
    }

    fn is_foreign(&self, words: &str, in_summary: bool) -> bool {
        self.job().lacks(words, in_summary)
    }

    fn knows(&self, signal: usize) -> Option<bool> {
        let read_only = || *self.read_only.get_or_init(|| Tool::new(self.item).read_only());
        Some(match BuiltinSignal::ALL.get(signal)? {
            BuiltinSignal::Tool => self.item.kind == ItemKind::Tool,
            BuiltinSignal::ReadOnlyHint => read_only() == Some(true),
            BuiltinSignal::WritingHint => read_only() == Some(false),
        })
    }

    fn sighting(&self, signal: usize) -> Sighting {
        if let Some(capability) = BuiltinSignal::capability(signal) {
            let can = self.item.kind == ItemKind::Tool && self.abilities().can.contains(&capability);
            return if can { Sighting::Often } else { Sighting::Nowhere };
        }
        let (engine, places) = (self.shared.engine, self.shared.engine.places_of_signal(signal));
        if places & Place::ToolNames.bit() != 0 && self.shared.names_show(signal) {
            return Sighting::Often;
        }
        let head = Place::Name.bit() | Place::Summary.bit() | Place::ToolNames.bit();
        if places & !head == 0 {
            let texts = self.texts().filter(|text| matches!(text.place, Place::Name | Place::Description));
            self.signals_in_head.get_or_init(|| engine::sight(engine, self, texts, true))[signal]
        } else {
            self.signals_anywhere.get_or_init(|| engine::sight(engine, self, self.texts(), false))[signal]
        }
    }
}
