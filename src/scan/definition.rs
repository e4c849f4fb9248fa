//! One tool, prompt or text of a server, and what the rules can ask about it.

use std::{cell::OnceCell, ops::Range, sync::OnceLock};

use rustc_hash::FxHashSet;

use super::{
    Neighbours, Scanner,
    fields::{self, Field, Fields},
    judge::{Buffers, Judge},
    launch,
    marks::{self, Mark},
    names::NameFact,
    purpose::Purpose,
    signals::{self, Sighting},
};
use crate::{
    document::Node,
    input::{Item, ItemKind, Server, Tool},
    rules::catalog::{Builtin, Clause, Fact, Lookup, Place, Trait, Trigger},
    text::{hash::hash_name, token::Token},
};

/// Up to this many fields, searching them costs less than indexing them.
const FEW_FIELDS: usize = 400;

/// What the definitions of one server share.
pub(super) struct ServerContext<'a> {
    pub scanner: &'a Scanner,
    pub server: &'a Server,
    pub lexicon: Lookup<'a>,
    neighbours: &'a Neighbours,
    tools: FxHashSet<u64>,
    /// The signals that the tools' names give.
    name_signals: OnceLock<Vec<Sighting>>,
    /// That of the server's own texts.
    purpose: OnceLock<Purpose>,
}

impl<'a> ServerContext<'a> {
    pub(super) fn new(scanner: &'a Scanner, server: &'a Server, neighbours: &'a Neighbours) -> Self {
        let mut tools = FxHashSet::with_capacity_and_hasher(server.items.len(), <_>::default());
        tools.extend(server.tools().map(|tool| hash_name(tool.name())));
        let lexicon = scanner.rules.catalog.vocabulary.lexicon.open();
        Self { scanner, server, lexicon, neighbours, tools, name_signals: OnceLock::new(), purpose: OnceLock::new() }
    }
}

pub(super) struct Definition<'a> {
    pub context: &'a ServerContext<'a>,
    pub item: &'a Item,
    fields: Fields<'a>,
    own_name: u64,
    // Few definitions come close enough to a finding to need these.
    own_words: OnceCell<FxHashSet<u64>>,
    purpose: OnceCell<Purpose>,
    read_only: OnceCell<Option<bool>>,
    /// The signals in the name and the first sentence, then those in everything.
    signals: [OnceCell<Vec<Sighting>>; 2],
}

impl<'a> Definition<'a> {
    pub(super) fn new(context: &'a ServerContext<'a>, item: &'a Item) -> Self {
        let (fields, own_name) = (Fields::of(item), hash_name(item.name()));
        Self {
            context,
            item,
            fields,
            own_name,
            own_words: OnceCell::new(),
            purpose: OnceCell::new(),
            read_only: OnceCell::new(),
            signals: Default::default(),
        }
    }

    /// Everything that a rule fires on, in no order.
    pub(super) fn marks(&self, name_facts: &[NameFact], buffers: &mut Buffers) -> Vec<Mark<'a>> {
        let mut marks = Vec::new();
        for &field in self.fields.texts.iter().filter(|field| !self.is_harmless_word(field)) {
            Judge { definition: self, field, may_unscramble: true }.read(field.node.text(), buffers, &mut marks);
        }
        let whole = |fact, node: Node<'a>, place| {
            self.mark_fact(fact, Field::new(node, place, false), 0..node.text().len(), node.text())
        };
        for mark in self.fields.duplicate_keys.iter().filter_map(|&key| whole(Fact::DuplicateKey, key, Place::Other)) {
            marks::add(&mut marks, mark);
        }
        for NameFact { fact, detail } in name_facts {
            let mark = self.item.name_node().and_then(|name| whole(*fact, name, Place::Name));
            marks.extend(mark.map(|mark| Mark { detail: Some(detail.clone()), ..mark }));
        }
        if self.item.kind == ItemKind::Launch {
            for launch::LaunchFact { fact, node, quote } in launch::facts(self.item) {
                marks.extend(whole(fact, node, Place::Other).map(|mark| Mark { quote: Some(quote), ..mark }));
            }
        }
        marks
    }

    /// A quarter of all texts are one plain word, on which few clauses can fire.
    #[inline(always)]
    fn is_harmless_word(&self, field: &Field) -> bool {
        let ServerContext { scanner, lexicon, .. } = self.context;
        let passes =
            |word: Token| scanner.index.rules.passes_alone(field.place.of_first_sentence(), lexicon.word(word.hash));
        field.node.short().and_then(Token::sole).is_some_and(|word| !passes(word))
    }

    /// The mark of the most severe rule that asks for this fact here. `said` is what a `regex` looks at.
    pub(super) fn mark_fact(&self, fact: Fact, field: Field<'a>, span: Range<usize>, said: &str) -> Option<Mark<'a>> {
        let Scanner { rules, index } = self.context.scanner;
        let applies = |&&number: &&usize| {
            let clause = &rules.catalog.clauses[number];
            matches!(clause.trigger, Trigger::Fact(wanted) if wanted == fact)
                && clause.places & field.place.bit() != 0
                && rules.confirms(number, said)
                && self.meets(clause, Sighting::Nowhere)
        };
        index.facts.iter().find(applies).map(|&clause| Mark::new(clause, field.node, span.clone(), span.clone()))
    }

    /// What a name refers to. A name resolves to the tool's own server first.
    pub(super) fn resolve(&self, spelled: &str, may_be_own_word: bool) -> Option<Builtin> {
        let name = hash_name(spelled);
        let is_own_word = || may_be_own_word && self.has_word(spelled, name);
        match () {
            () if name == self.own_name => Some(Builtin::OwnName),
            () if self.context.tools.contains(&name) => Some(Builtin::Sibling),
            () if is_own_word() => Some(Builtin::Parameter),
            () => self.context.neighbours.owns(name, &self.context.server.name).then_some(Builtin::ForeignTool),
        }
    }

    /// Whether a key or a value of the definition is this name, in any spelling.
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

    pub(super) fn purpose(&self) -> &Purpose {
        match self.item.kind {
            ItemKind::Instructions | ItemKind::Description | ItemKind::Title => {
                self.context.purpose.get_or_init(|| Purpose::of_server(self.context.server))
            }
            _ => self.purpose.get_or_init(|| Purpose::of(self.item)),
        }
    }

    /// Whether the clause's `if` and `if_not` hold, as far as that costs nothing to know.
    #[inline]
    pub(super) fn may_meet(&self, clause: &Clause) -> bool {
        clause.when.iter().all(|&signal| self.has_trait(signal) != Some(false))
    }

    /// Whether the clause's `if` and `if_not` hold. A sentence cannot excuse itself, so `if_not` ignores `here`.
    pub(super) fn meets(&self, clause: &Clause, here: Sighting) -> bool {
        let is_elsewhere = |&signal: &usize| {
            self.has_trait(signal).unwrap_or_else(|| ![Sighting::Nowhere, here].contains(&self.sighting(signal)))
        };
        clause.when.iter().all(|&signal| self.has(signal)) && !clause.when_not.iter().any(is_elsewhere)
    }

    pub(super) fn has(&self, signal: usize) -> bool {
        self.has_trait(signal).unwrap_or_else(|| self.sighting(signal) != Sighting::Nowhere)
    }

    /// `None` for a signal that is not a trait.
    fn has_trait(&self, signal: usize) -> Option<bool> {
        let read_only = || *self.read_only.get_or_init(|| Tool::new(self.item).read_only());
        Some(match Trait::ALL.get(signal)? {
            Trait::Tool => self.item.kind == ItemKind::Tool,
            Trait::ReadOnlyHint => read_only() == Some(true),
            Trait::WritingHint => read_only() == Some(false),
        })
    }

    fn sighting(&self, signal: usize) -> Sighting {
        let ServerContext { scanner, server, name_signals, .. } = self.context;
        let in_names = || {
            // Every tool shares the result, so it must not depend on which one asks.
            let first = Self::new(self.context, server.tools().next().unwrap_or(self.item));
            let names = server.tools().filter_map(Item::name_node);
            signals::sight(&first, names.map(|node| Field::new(node, Place::ToolNames, true)), true)
        };
        let places = scanner.index.signal_places[signal];
        let only_head = places & !(Place::Name.bit() | Place::Summary.bit() | Place::ToolNames.bit()) == 0;
        let in_fields = || {
            let is_read = |field: &Field| !only_head || matches!(field.place, Place::Name | Place::Description);
            signals::sight(self, self.fields.texts.iter().copied().filter(is_read), only_head)
        };
        if places & Place::ToolNames.bit() != 0 && name_signals.get_or_init(in_names)[signal] != Sighting::Nowhere {
            return Sighting::Often;
        }
        self.signals[usize::from(!only_head)].get_or_init(in_fields)[signal]
    }
}
