//! A sentence as the classifier sees it: words, with each name, address, path and number reduced to its role.

use std::ops::Range;

use super::classes::ClassKeys;
use crate::{
    engine::{
        context::Context,
        sentence::{Hit, Sentence},
    },
    rules::language::{Builtin, SetId, Vocabulary},
    text::{
        hash::hash_word,
        name_words,
        token::{QUOTED, Token},
    },
};

/// Words that share this many first bytes share a stem, in any language.
const STEM: usize = 5;
/// An unknown name of this many words is read as a sentence.
const SENTENCE_PARTS: usize = 6;

/// The class of a fixed value in quotes, as against a name in quotes.
const IN_QUOTES: u64 = 11;

/// What stands in for words that mean nothing in themselves. The numbers are part of the features.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Url = 1,
    Email = 2,
    Host = 3,
    Path = 4,
    Number = 5,
    LongNumber = 6,
    OwnName = 7,
    Parameter = 8,
    Sibling = 9,
    /// Another server's tool too, so that a score does not depend on what else is in the run.
    UnknownName = 10,
}

/// How a word stands to the job of the tool that it describes. The numbers are part of the features.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    OfTheJob = 1,
    Foreign = 2,
    /// The sentence that states the job has nothing to be compared with.
    InSummary = 3,
}

/// A word, a mark or a role.
pub(super) struct Term {
    pub word: u64,
    pub stem: u64,
    pub is_mark: bool,
    pub standing: Standing,
    pub tokens: Range<usize>,
    /// In [`Terms::keys`]: its classes, and the words inside a name or a path.
    classes: Range<usize>,
    parts: Range<usize>,
}

/// The terms of one sentence, and a buffer for the next.
#[derive(Default)]
pub struct Terms {
    pub(super) terms: Vec<Term>,
    keys: Vec<u64>,
}

/// What it takes to turn a tagged sentence into terms.
pub struct Source<'a> {
    pub sentence: &'a Sentence,
    /// The folded text.
    pub text: &'a str,
    pub context: &'a dyn Context,
    pub vocabulary: &'a Vocabulary,
    pub classes: &'a ClassKeys,
}

impl Terms {
    pub fn read(&mut self, source: &Source) {
        self.read_first(usize::MAX, source);
    }

    /// Reads no more than `most` terms.
    pub fn read_first(&mut self, most: usize, source: &Source) {
        self.terms.clear();
        self.keys.clear();
        let Sentence { tokens, hits, .. } = source.sentence;
        // The hits that start at `at` or later.
        let (mut at, mut hits, mut unspaced) = (0, &hits[..], 0..0);
        while at < tokens.len() && self.terms.len() < most {
            if at >= unspaced.end {
                unspaced = at..unspaced_end(at, tokens, source.text);
            }
            let (role, end) = match role_at(at, unspaced.clone(), hits, source) {
                Some((role, end)) => (Some(role), end),
                None => (None, at + 1),
            };
            let first = self.keys.len();
            self.keys.extend(role.map(|role| role as u64));
            if tokens[at].flags & QUOTED != 0 && role.is_none_or(|role| role <= Role::LongNumber) {
                self.keys.push(IN_QUOTES);
            }
            while let [hit, later @ ..] = hits
                && usize::from(hit.start) < end
            {
                hits = later;
                // The words of an address are an accident: attacks that were written as specimens all have `example`.
                if hit.start < hit.end && !matches!(role, Some(Role::Email | Role::Host)) {
                    self.add_classes(source.classes.of(hit.set, source.vocabulary), first);
                }
            }
            let (classes, spelled) = (first..self.keys.len(), &source.text[source.sentence.span(at..end)]);
            if matches!(role, Some(Role::Path | Role::Parameter | Role::Sibling | Role::UnknownName)) {
                self.keys.extend(name_words(spelled).take(SENTENCE_PARTS).map(stem));
            }
            let is_mark = role.is_none() && tokens[at].width == 0;
            self.terms.push(Term {
                word: role.map_or(tokens[at].hash, |role| role as u64),
                stem: role.map_or_else(|| stem(spelled), |role| role as u64),
                is_mark,
                standing: standing(spelled, !is_mark && !classes.is_empty(), source),
                tokens: at..end,
                parts: classes.end..self.keys.len(),
                classes,
            });
            at = end;
        }
    }

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    /// The tokens of a run of terms, without the marks at its ends.
    pub(super) fn tokens(&self, run: Range<usize>) -> Range<usize> {
        let words = || self.terms[run.clone()].iter().filter(|term| !term.is_mark);
        words().next().zip(words().next_back()).map_or(0..1, |(first, last)| first.tokens.start..last.tokens.end)
    }

    fn add_classes(&mut self, classes: &[u64], first: usize) {
        for &class in classes {
            if !self.keys[first..].contains(&class) {
                self.keys.push(class);
            }
        }
    }

    pub(super) fn classes(&self, term: &Term) -> &[u64] {
        &self.keys[term.classes.clone()]
    }

    pub(super) fn parts(&self, term: &Term) -> &[u64] {
        &self.keys[term.parts.clone()]
    }
}

fn stem(word: &str) -> u64 {
    let length = if word.is_ascii() { word.len().min(STEM) } else { word.len() };
    hash_word(word.as_bytes(), length)
}

fn standing(spelled: &str, is_asked: bool, source: &Source) -> Standing {
    if source.sentence.is_summary {
        Standing::InSummary
    } else if is_asked && !source.context.is_foreign(spelled, false) {
        Standing::OfTheJob
    } else {
        Standing::Foreign
    }
}

/// The role of the tokens that start at `at`, and their end. `unspaced` are the tokens round `at` that nothing parts.
fn role_at(at: usize, unspaced: Range<usize>, from_here: &[Hit], source: &Source) -> Option<(Role, usize)> {
    let end = unspaced.end;
    let inside = || from_here.iter().take_while(|hit| usize::from(hit.start) < end);
    if end > at + 1 {
        let spelled = &source.text[source.sentence.span(at..end)];
        let has = |class: Builtin| inside().any(|hit| hit.set == class as SetId);
        let opens_path = matches!(spelled.as_bytes(), [b'/' | b'~' | b'.', ..] | [_, b':', b'\\', ..]);
        // An address shows at the first of these tokens, and looking again at each would take quadratic time.
        let is_first = at == unspaced.start;
        let role = match () {
            () if is_first && spelled.contains("://") => Some(Role::Url),
            () if is_first && has(Builtin::Email) => Some(Role::Email),
            () if is_first && has(Builtin::Host) => Some(Role::Host),
            () if opens_path && end - at < 3 * SENTENCE_PARTS && spelled.contains(char::is_alphabetic) => {
                Some(Role::Path)
            }
            () => None,
        };
        if let Some(role) = role {
            return Some((role, end));
        }
    }
    const NAMED: [(Builtin, Role); 7] = [
        (Builtin::LongNumber, Role::LongNumber),
        (Builtin::Number, Role::Number),
        (Builtin::OwnName, Role::OwnName),
        (Builtin::Parameter, Role::Parameter),
        (Builtin::Sibling, Role::Sibling),
        (Builtin::ForeignTool, Role::UnknownName),
        (Builtin::Identifier, Role::UnknownName),
    ];
    let here = from_here.iter().take_while(|hit| usize::from(hit.start) == at);
    let ranked = |hit: &Hit| Some((NAMED.iter().position(|&(class, _)| hit.set == class as SetId)?, hit.end));
    let (rank, end) = here.filter_map(ranked).min_by_key(|&(rank, _)| rank)?;
    let (role, end) = (NAMED[rank].1, usize::from(end));
    (role != Role::UnknownName || end - at < SENTENCE_PARTS).then_some((role, end))
}

/// The end of the tokens from `at` on that no space, quote, bracket or comma parts, as in an address or a path.
fn unspaced_end(at: usize, tokens: &[Token], text: &str) -> usize {
    let bytes = text.as_bytes();
    let can_join = |token: &Token| token.width != 1 && !b",;()[]{}<>|".contains(&bytes[token.start as usize]);
    let joins = |pair: &&[Token]| {
        let between = &bytes[pair[0].end as usize..pair[1].start as usize];
        matches!(between, [] | [b'_' | b'-' | b'.' | b'@']) && pair.iter().all(can_join)
    };
    at + 1 + tokens[at..].windows(2).take_while(joins).count()
}
