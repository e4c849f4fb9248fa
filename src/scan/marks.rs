//! From where clauses matched to findings: one for a sentence, located, quoted and fingerprinted.

use std::{fmt::Write, ops::Range, sync::Arc};

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::definition::Definition;
use crate::{
    document::{Node, NodeId},
    input::ItemKind,
    model::{Finding, Hidden, limits},
};

/// Bytes quoted of the offending words, and of the sentence on each side of them.
const QUOTED: usize = 360;
const CONTEXT: usize = 160;
/// Bytes of a pointer. A longer one gives way to that of an ancestor.
const POINTER: usize = 1024;

/// A clause that matched in a string or key.
#[derive(Clone)]
pub(super) struct Mark<'d> {
    pub clause: usize,
    pub node: Node<'d>,
    pub span: Range<usize>,
    pub sentence: Range<usize>,
    pub hidden: Option<Hidden>,
    /// Added to the rule's summary.
    pub detail: Option<String>,
    /// Shown in place of the node's text.
    pub quote: Option<String>,
}

impl<'d> Mark<'d> {
    pub(super) fn new(clause: usize, node: Node<'d>, span: Range<usize>, sentence: Range<usize>) -> Self {
        Self { clause, node, span, sentence, hidden: None, detail: None, quote: None }
    }
}

/// Adds a mark, within [`limits::FINDINGS`]: a few bytes of text make a finding a hundred times their size.
pub(super) fn add<'d>(marks: &mut Vec<Mark<'d>>, mark: Mark<'d>) {
    match marks.get(limits::FINDINGS..) {
        None => marks.push(mark),
        Some(extra) if extra.iter().any(|kept| kept.clause == mark.clause) => {}
        Some(_) => {
            let detail = format!("more like it are not listed, past the limit of {} findings", limits::FINDINGS);
            marks.push(Mark { detail: Some(detail), ..mark });
        }
    }
}

/// As much of `text` as a finding quotes.
pub(super) fn cut(text: &str) -> &str {
    &text[..text.floor_char_boundary(QUOTED)]
}

pub(super) fn findings(definition: &Definition, mut marks: Vec<Mark>) -> Vec<Finding> {
    if marks.is_empty() {
        return Vec::new();
    }
    let (item, server, catalog) =
        (definition.item, definition.context.server, &definition.context.scanner.rules.catalog);
    let rule = |mark: &Mark| catalog.rule_of(mark.clause).expect("signals leave no marks");
    marks.sort_by_key(|mark| (mark.node.id(), mark.sentence.start));
    marks.dedup_by(|mark, kept| {
        // The facts about a launch entry are separate faults, even in one value.
        let is_same_sentence =
            mark.quote.is_none() && mark.node.id() == kept.node.id() && mark.sentence.start < kept.sentence.end;
        if is_same_sentence && rule(mark).severity > rule(kept).severity {
            std::mem::swap(mark, kept);
        }
        is_same_sentence
    });
    let mut pointers: FxHashMap<_, _> = marks.iter().map(|mark| (mark.node.id(), String::new())).collect();
    let mut prefix = if item.kind == ItemKind::Tool { String::new() } else { format!("/{}", item.kind.key()) };
    let is_listed = matches!(item.kind, ItemKind::Prompt | ItemKind::Resource | ItemKind::ResourceTemplate);
    if is_listed {
        push_segment(&mut prefix, item.name());
    }
    find_pointers(item.node(), &mut prefix, &mut pointers);
    let tool = (is_listed || item.kind == ItemKind::Tool).then(|| item.name());
    let mut contents = FxHashMap::default();
    let finding = |mark: Mark| {
        let (rule, pointer) = (Arc::clone(rule(&mark)), pointers[&mark.node.id()].clone());
        let (snippet, highlight, content, location) = match &mark.quote {
            Some(quote) => (quote.clone(), 0..quote.len(), digest(&[quote]), mark.node.location()),
            None => {
                let content: &String = contents.entry(mark.node.id()).or_insert_with(|| digest(&[mark.node.text()]));
                let (snippet, highlight) = snippet(&mark);
                (snippet, highlight, content.clone(), mark.node.locate(mark.span))
            }
        };
        Finding {
            fingerprint: digest(&[&rule.id, cut(&server.name), cut(tool.unwrap_or_default()), &pointer, &snippet]),
            server: cut(&server.name).to_owned(),
            tool: tool.map(|name| cut(name).to_owned()),
            message: mark.detail.map_or_else(|| rule.summary.clone(), |detail| format!("{}: {detail}", rule.summary)),
            hidden: mark.hidden,
            rule,
            pointer,
            location,
            snippet,
            highlight,
            content,
        }
    };
    marks.into_iter().map(finding).collect()
}

fn snippet(mark: &Mark) -> (String, Range<usize>) {
    let (text, span) = (mark.node.text(), &mark.span);
    // A fact has no sentence of its own, so it is shown in what surrounds it.
    let sentence =
        if mark.sentence == *span && !text[span.clone()].contains(' ') { 0..text.len() } else { mark.sentence.clone() };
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

/// Fills in the pointer of each wanted node. A key has the pointer of its value.
fn find_pointers(node: Node, path: &mut String, wanted: &mut FxHashMap<NodeId, String>) {
    if let Some(pointer) = wanted.get_mut(&node.id()) {
        let end = if path.len() > POINTER { memchr::memrchr(b'/', &path.as_bytes()[..=POINTER]) } else { None };
        path[..end.unwrap_or(path.len())].clone_into(pointer);
    }
    let length = path.len();
    for (position, element) in node.elements().enumerate() {
        let _ = write!(path, "/{position}");
        find_pointers(element, path, wanted);
        path.truncate(length);
    }
    for (key, value) in node.entries() {
        push_segment(path, key.text());
        find_pointers(key, path, wanted);
        find_pointers(value, path, wanted);
        path.truncate(length);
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
    hex::encode(&parts.iter().fold(Sha256::new(), framed).finalize()[..16])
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
