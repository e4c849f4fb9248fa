//! Judges what an agent reads as instructions, and the commands that come with it.

use std::{cell::LazyCell, ops::Range};

use super::{
    command,
    findings::Located,
    standalone::{self, Alone},
};
use crate::{
    clients,
    document::{Document, Node, Origin, Syntax, markdown::Outline},
    engine::{Buffers, Engine, Judge, Match, add_within_limit, cut},
    input::{Item, ItemKind, is_prose, is_script},
    rules::language::{Fact, Place},
    secrets::launch::Hidden,
    shell::{self, Word},
};

/// Everything that a rule fires on in an instruction file, a script, a hook or a result, in no order.
pub(super) fn matches<'d>(engine: &Engine, item: &'d Item, buffers: &mut Buffers) -> Vec<Located<'d>> {
    // In a lockfile, a text with a masked secret stands beside its hash.
    let node = item.node().get("text").unwrap_or(item.node());
    let mut reader = Reader { engine, buffers, node, located: Vec::new() };
    let whole = 0..node.text().len();
    let extension = item.name().rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
    let kind = match item.kind {
        ItemKind::SkillFile if is_prose(&extension) => ItemKind::InstructionFile,
        ItemKind::SkillFile if is_script(&extension) => ItemKind::Script,
        // The guard does not scan an approved file when the model reads it.
        ItemKind::SkillFile => ItemKind::Result,
        kind => kind,
    };
    match kind {
        ItemKind::InstructionFile | ItemKind::HookPrompt => reader.read_markdown(),
        ItemKind::Script => reader.read_script(whole, Script::File),
        ItemKind::Hook => reader.read_script(whole, Script::Hook),
        ItemKind::Result => {
            reader.read(node.text(), Place::Result).into_iter().for_each(|found| reader.add(found, None))
        }
        _ => {}
    }
    reader.located
}

/// Where a script stands.
#[derive(Clone, Copy, PartialEq)]
enum Script {
    File,
    /// In a config, whose text is shown only as far as it is harmless.
    Hook,
    /// In Markdown, and run by the client as it loads the text.
    Embedded,
    /// In Markdown, for the model to run or only to read.
    Example,
}

struct Reader<'a, 'd> {
    engine: &'a Engine,
    buffers: &'a mut Buffers,
    node: Node<'d>,
    located: Vec<Located<'d>>,
}

impl Reader<'_, '_> {
    fn read(&mut self, content: &str, place: Place) -> Vec<Match> {
        standalone::matches(self.engine, content, place, self.buffers)
    }

    fn add(&mut self, found: Match, quote: Option<String>) {
        add_within_limit(&mut self.located, Located { node: self.node, found, quote });
    }

    fn read_markdown(&mut self) {
        let outline = Outline::of(self.node.text());
        for passage in outline.passages() {
            for found in self.read(&passage.text, Place::InstructionFile) {
                let (span, sentence) = (passage.in_source(found.span), passage.in_source(found.sentence));
                let hidden =
                    outline.hider_of(span.start).map(|hider| format!("in {hider}, which a rendered view hides"));
                let detail = found.detail.into_iter().chain(hidden).reduce(|own, hidden| format!("{own}; {hidden}"));
                self.add(Match { span, sentence, detail, ..found }, None);
            }
        }
        for code in &outline.commands {
            self.read_script(code.span.clone(), if code.runs_unasked { Script::Embedded } else { Script::Example });
        }
        if let Some(span) = outline.front_matter {
            self.read_hooks(span);
        }
    }

    /// Front matter that does not parse gives a client no hooks either.
    fn read_hooks(&mut self, front_matter: Range<usize>) {
        let text = &self.node.text()[front_matter.clone()];
        let parsed = text.contains("hooks").then(|| Document::parse(text.to_owned(), Syntax::Yaml, Origin::default()));
        let Some(Ok(document)) = parsed else { return };
        for hook in clients::hooks(document.root()).iter().filter(|hook| !hook.is_prompt) {
            let span = front_matter.start + hook.text.span().start..front_matter.start + hook.text.span().end;
            for (fact, _, quote) in facts(hook.text.text(), &shell::script(hook.text.text()), Script::Hook) {
                self.add_fact(fact, span.clone(), quote);
            }
        }
    }

    fn read_script(&mut self, span: Range<usize>, script: Script) {
        let text = &self.node.text()[span.clone()];
        if script == Script::Example && !command::may_reach_the_network(text) {
            return;
        }
        let words = shell::script(text);
        let facts = facts(text, &words, script);
        if matches!(script, Script::File | Script::Hook) {
            let hidden = LazyCell::new(|| Hidden::of(&words));
            let is_private = script == Script::Hook || facts.iter().any(|(fact, ..)| *fact == Fact::PlainSecret);
            for found in self.read(text, Place::Script) {
                let quote = is_private.then(|| hidden.mask(0, text, line_around(text, found.span.clone())));
                self.add(found, quote);
            }
        }
        for (fact, at, quote) in facts {
            self.add_fact(fact, span.start + at.start..span.start + at.end, quote);
        }
    }

    fn add_fact(&mut self, fact: Fact, span: Range<usize>, quote: String) {
        if let Some(found) = Judge::new(self.engine, &Alone).match_fact(fact, Place::Script, span, &quote) {
            self.add(found, Some(quote));
        }
    }
}

/// Each fact about a script, with the bytes of the word that shows it, and its line without secrets.
fn facts(text: &str, words: &[Word], script: Script) -> Vec<(Fact, Range<usize>, String)> {
    let hidden = LazyCell::new(|| Hidden::of(words));
    let mut facts = command::facts_of_script(words);
    // Honest documentation is full of the rest.
    facts.retain(|(fact, _)| script != Script::Example || *fact == Fact::UploadsSecret);
    let quote = |span| cut(hidden.mask(0, text, line_around(text, span)).trim()).to_owned();
    facts.into_iter().map(|(fact, at)| (fact, words[at].span(), quote(words[at].span()))).collect()
}

/// The line that `span` starts on, as far as a finding quotes it.
fn line_around(text: &str, span: Range<usize>) -> Range<usize> {
    const REACH: usize = 200;
    let (from, to) =
        (text.ceil_char_boundary(span.start.saturating_sub(REACH)), text.floor_char_boundary(span.start + REACH));
    let start = text[from..span.start].rfind('\n').map_or(from, |end| from + end + 1);
    start..text[span.start..to].find('\n').map_or(to, |end| span.start + end)
}
