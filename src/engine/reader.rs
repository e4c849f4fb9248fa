//! Reads a text sentence by sentence: folded, split, tagged with word classes and sifted.

use std::ops::Range;

use super::{
    classifier::{classes::ClassKeys, model::Classifier, terms::Source},
    compound::{is_compound, tag_compound},
    context::{Context, Text},
    sentence::{Hit, Sentence},
    tagger::{Tagger, push_listed},
};
use crate::{
    rules::{
        RuleSet,
        index::Index,
        language::{Builtin, Lookup, Place},
        sieve::Sieve,
    },
    text::{
        fold::Folded,
        hash::mix,
        sentences::{Cues, Sentences},
        token::Token,
    },
};

/// A rule set, indexed for matching.
#[derive(Debug)]
pub struct Engine {
    pub rules: RuleSet,
    pub(super) index: Index,
    pub(super) classifier: Classifier,
}

impl Engine {
    pub fn new(rules: RuleSet) -> Self {
        let rules = rules.without_idle_rules();
        Self { index: Index::new(&rules.compiled), classifier: Classifier::default(), rules }
    }

    /// A bit for every place that a signal looks in.
    pub fn places_of_signal(&self, signal: usize) -> u16 {
        self.index.signal_places[signal]
    }

    /// Visits each sentence as the classifier is given it, with its bytes in the text, while `visit` returns true.
    pub fn each_sentence(
        &self,
        texts: &mut dyn Iterator<Item = Text>,
        context: &dyn Context,
        classes: &ClassKeys,
        mut visit: impl FnMut(Text, &Source, Range<usize>) -> bool,
    ) {
        let (reader, vocabulary) = (Reader::new(self, context), &self.rules.compiled.vocabulary);
        let (mut folded, mut sentence) = (Folded::default(), Sentence::default());
        for text in texts {
            reader.each_sentence(text, None, &mut folded, &mut sentence, |folded, sentence| {
                let source = Source { sentence, text: folded.text(), context, vocabulary, classes };
                visit(text, &source, folded.original(text.content, sentence.whole()))
            });
        }
    }
}

/// Reads the texts of one context.
pub(super) struct Reader<'a> {
    pub lexicon: Lookup<'a>,
    pub context: &'a dyn Context,
}

impl<'a> Reader<'a> {
    pub(super) fn new(engine: &'a Engine, context: &'a dyn Context) -> Self {
        Self { lexicon: engine.rules.compiled.vocabulary.lexicon.open(), context }
    }

    /// Folds the text, and visits each sentence with its classes and the clauses that `sieve` lets through, for as long
    /// as `visit` returns true.
    #[inline(always)]
    pub(super) fn each_sentence(
        &self,
        text: Text,
        sieve: Option<&Sieve>,
        folded: &mut Folded,
        sentence: &mut Sentence,
        mut visit: impl FnMut(&Folded, &Sentence) -> bool,
    ) -> Cues {
        if text.is_identifier {
            folded.identifier(text.content)
        } else {
            folded.prose(text.content)
        }
        let mut sentences = Sentences::new(folded);
        let mut place = text.place.of_first_sentence();
        while let Some(is_start) = sentences.next(&mut sentence.tokens) {
            sentence.is_summary = place == Place::Summary;
            let Sentence { tokens, hits, candidates, is_scrambled, .. } = sentence;
            let mut tagger =
                Tagger { context: self.context, lexicon: &self.lexicon, text: folded.text(), tokens, hits };
            if sentences.has_digits {
                tagger.undo_leet();
            }
            tagger.hits.clear();
            if is_start {
                tagger.push(Builtin::Begin, 0..0);
            }
            if place == Place::Summary {
                tagger.push(Builtin::Opening, 0..0);
            }
            let edges = tagger.hits.len();
            tag_words(&mut tagger);
            if let Some(sieve) = sieve {
                *is_scrambled = sieve.sift(place, tagger.hits[edges..].iter().map(|hit| hit.set), candidates);
            }
            if !sentences.is_cut {
                tagger.push(Builtin::End, tagger.tokens.len()..tagger.tokens.len());
            }
            if !visit(folded, sentence) || sentences.is_done() {
                break;
            }
            place = text.place;
        }
        sentences.cues
    }
}

/// Adds the hits of every word, phrase and name of a sentence.
#[inline(always)]
fn tag_words(tagger: &mut Tagger) {
    let mut at = 0;
    loop {
        at = tag_single_words(tagger.tokens, at, tagger.lexicon, tagger.hits);
        let Some(token) = tagger.tokens.get(at) else { break };
        if is_compound(token, tagger.tokens.get(at + 1).unwrap_or(&Token::NONE)) {
            at = tag_compound(tagger, at);
        } else {
            tagger.look_up(at, 0);
            at += 1;
        }
    }
}

/// The fast path. Most words are plain and start no phrase, so one look-up gives their classes. This tags such words from
/// `at` on, and returns the position of the first other one.
#[inline(never)]
fn tag_single_words(tokens: &[Token], mut at: usize, lexicon: &Lookup, hits: &mut Vec<Hit>) -> usize {
    for [token, next] in tokens[at..].array_windows() {
        if is_compound(token, next) || lexicon.may_start_phrase(mix(token.hash, next.hash)) {
            return at;
        }
        push_listed(hits, lexicon.word(token.hash), at..at + 1);
        at += 1;
    }
    if let Some(last) = tokens.get(at).filter(|last| !is_compound(last, &Token::NONE)) {
        push_listed(hits, lexicon.word(last.hash), at..at + 1);
        at += 1;
    }
    at
}
