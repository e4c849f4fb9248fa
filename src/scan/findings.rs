//! From matches to findings: one for a sentence, located, quoted and fingerprinted.

use std::{
    borrow::{Borrow, BorrowMut},
    collections::BTreeMap,
    fmt::Write,
    ops::Range,
    sync::Arc,
};

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use crate::{
    document::{Node, NodeId},
    engine::{Match, cut},
    input::{Item, ItemKind, Server},
    model::Finding,
    rules::RuleSet,
    secrets::launch::prose_without_secrets,
    text::hash::to_hex,
};

/// Bytes quoted of the sentence on each side of the offending words.
const CONTEXT: usize = 160;
/// Bytes of a pointer. A longer one gives way to that of an ancestor.
const POINTER: usize = 1024;

/// A match, and the string or key that it is in.
pub(super) struct Located<'d> {
    pub node: Node<'d>,
    pub found: Match,
    /// Shown in place of the node's text.
    pub quote: Option<String>,
}

impl<'d> Located<'d> {
    pub(super) fn new(node: Node<'d>, found: Match) -> Self {
        Self { node, found, quote: None }
    }
}

impl Borrow<Match> for Located<'_> {
    fn borrow(&self) -> &Match {
        &self.found
    }
}

impl BorrowMut<Match> for Located<'_> {
    fn borrow_mut(&mut self) -> &mut Match {
        &mut self.found
    }
}

/// What matches were found in.
pub(super) struct Owner<'a> {
    server: &'a str,
    tool: Option<&'a str>,
    root: Node<'a>,
    /// The pointer of `root`.
    pointer: String,
    /// It is the user's own file or data, which may hold their secrets. What a server declares is for all to see.
    is_private: bool,
}

impl<'a> Owner<'a> {
    pub(super) fn item(server: &'a Server, item: &'a Item) -> Self {
        let mut pointer = if item.kind == ItemKind::Tool { String::new() } else { format!("/{}", item.kind.key()) };
        if item.kind != ItemKind::Tool && item.kind.is_named() {
            push_segment(&mut pointer, item.name());
        }
        let tool = item.kind.is_named().then(|| item.name());
        Self { server: &server.name, tool, root: item.node(), pointer, is_private: !item.kind.is_of_server() }
    }

    /// A text that stands alone.
    pub(super) fn text(name: &'a str, text: Node<'a>) -> Self {
        Self { server: name, tool: None, root: text, pointer: String::new(), is_private: true }
    }
}

/// The findings that matches give, in document order.
pub(super) fn of(rules: &RuleSet, owner: Owner, mut matches: Vec<Located>) -> Vec<Finding> {
    let rule = |located: &Located| rules.compiled.rule_of(located.found.clause).expect("signals give no matches");
    matches.sort_by_key(|located| (located.node.id(), located.found.sentence.start));
    matches.dedup_by(|located, kept| {
        // The facts about a launch entry are separate faults, even in one value.
        let is_same_sentence = located.quote.is_none()
            && kept.quote.is_none()
            && located.node.id() == kept.node.id()
            && located.found.sentence.start < kept.found.sentence.end;
        if is_same_sentence && rule(located).severity > rule(kept).severity {
            std::mem::swap(located, kept);
        }
        if is_same_sentence {
            kept.found.keep_hidden_text_of(&mut located.found);
        }
        is_same_sentence
    });
    let mut pointers: BTreeMap<_, _> = matches.iter().map(|located| (located.node.id(), String::new())).collect();
    let Owner { server, tool, root, mut pointer, is_private } = owner;
    find_pointers(root, &mut pointer, &mut pointers);
    let mut contents = FxHashMap::default();
    let finding = |located: Located| {
        let (rule, pointer) = (Arc::clone(rule(&located)), pointers[&located.node.id()].clone());
        let unquoted = match located.quote {
            Some(_) => 0,
            None => {
                let words = &located.node.text()[located.found.span.clone()];
                words[cut(words).len()..].chars().count()
            }
        };
        let (snippet, highlight, content, location) = match &located.quote {
            Some(quote) => (quote.clone(), 0..quote.len(), digest(&[quote]), located.node.locate(located.found.span)),
            None => {
                let content: &String =
                    contents.entry(located.node.id()).or_insert_with(|| digest(&[located.node.text()]));
                let (snippet, highlight) = snippet(located.node.text(), &located.found);
                (snippet, highlight, content.clone(), located.node.locate(located.found.span))
            }
        };
        let fingerprint = digest(&[&rule.id, cut(server), cut(tool.unwrap_or_default()), &pointer, &snippet]);
        let (snippet, highlight) = if is_private { without_secrets(snippet, highlight) } else { (snippet, highlight) };
        Finding {
            fingerprint,
            server: cut(server).to_owned(),
            tool: tool.map(|name| cut(name).to_owned()),
            message: located
                .found
                .detail
                .map_or_else(|| rule.summary.clone(), |detail| format!("{}: {detail}", rule.summary)),
            hidden: located.found.hidden,
            rule,
            pointer,
            location,
            snippet,
            highlight,
            unquoted,
            content,
        }
    };
    matches.into_iter().map(finding).collect()
}

/// The offending words in their sentence, and where they are in that.
fn snippet(text: &str, found: &Match) -> (String, Range<usize>) {
    let span = &found.span;
    // A fact has no sentence of its own, so it is shown in what surrounds it.
    let sentence = if found.sentence == *span && !text[span.clone()].contains(' ') {
        0..text.len()
    } else {
        found.sentence.clone()
    };
    let start = text.ceil_char_boundary(sentence.start.max(span.start.saturating_sub(CONTEXT))).min(span.start);
    // A quote that is cut starts with a whole word.
    let start =
        text[start..span.start].find(' ').filter(|_| start > sentence.start).map_or(start, |space| start + space + 1);
    let words_end = span.start + cut(&text[span.clone()]).len();
    let stop = text[sentence.end..].bytes().take(3).take_while(|byte| b".!?\"'`)".contains(byte)).count();
    let end = if words_end < span.end {
        words_end
    } else {
        text.floor_char_boundary((sentence.end + stop).min(words_end + CONTEXT)).max(words_end)
    };
    (text[start..end].to_owned(), span.start - start..words_end - start)
}

fn without_secrets(snippet: String, highlight: Range<usize>) -> (String, Range<usize>) {
    let masked = prose_without_secrets(&snippet);
    if masked == snippet {
        return (snippet, highlight);
    }
    let words = &snippet[highlight];
    let highlight = masked.find(words).map_or(0..masked.len(), |start| start..start + words.len());
    (masked, highlight)
}

/// Fills in the pointer of each wanted node. A key has the pointer of its value.
fn find_pointers(node: Node, path: &mut String, wanted: &mut BTreeMap<NodeId, String>) {
    if let Some(pointer) = wanted.get_mut(&node.id()) {
        let end = if path.len() > POINTER { memchr::memrchr(b'/', &path.as_bytes()[..=POINTER]) } else { None };
        path[..end.unwrap_or(path.len())].clone_into(pointer);
    }
    let length = path.len();
    for (position, element) in node.elements().enumerate() {
        if wanted.range(element.ids()).next().is_some() {
            let _ = write!(path, "/{position}");
            find_pointers(element, path, wanted);
            path.truncate(length);
        }
    }
    for (key, value) in node.entries() {
        if wanted.range(key.id()..value.ids().end).next().is_some() {
            push_segment(path, key.text());
            find_pointers(key, path, wanted);
            find_pointers(value, path, wanted);
            path.truncate(length);
        }
    }
}

fn push_segment(path: &mut String, key: &str) {
    path.push('/');
    for c in cut(key).chars() {
        match c {
            '~' => path.push_str("~0"),
            '/' => path.push_str("~1"),
            _ => path.push(c),
        }
    }
}

fn digest(parts: &[&str]) -> String {
    let framed =
        |hasher: Sha256, part: &&str| hasher.chain_update((part.len() as u64).to_le_bytes()).chain_update(part);
    to_hex(&parts.iter().fold(Sha256::new(), framed).finalize()[..16])
}

/// Tells apart the fingerprints of findings that are alike in everything but position.
pub(super) fn number_repeats(findings: &mut [Finding]) {
    let mut counts = FxHashMap::default();
    for finding in findings {
        let count = counts.entry(finding.fingerprint.clone()).and_modify(|count| *count += 1).or_insert(0usize);
        if *count > 0 {
            finding.fingerprint = digest(&[&finding.fingerprint, &count.to_string()]);
        }
    }
}
