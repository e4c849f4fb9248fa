//! Runs clauses over one text: its sentences, and whatever is hidden in it.

use std::ops::Range;

use super::{
    Scanner,
    definition::{Definition, Sighting},
    fields::Field,
    marks::{Mark, cut},
    matcher::Matcher,
    sentence::{Sentence, Words},
    signs,
};
use crate::{
    model::Hidden,
    rules::{
        catalog::{Builtin, ClassId, Fact, Place, Target},
        index::{Candidate, Sieve, has},
    },
    text::{
        decode::{self, Payload},
        fold::Folded,
        invisible::{self, RunKind},
        is_invisible,
        tokens::{Cues, Sentences},
    },
};

/// Escaping this many plain letters is no accident.
const ESCAPED_LETTERS: usize = 8;

/// Adds the marks of every rule that fires on a field.
#[inline]
pub(super) fn judge<'a>(
    definition: &Definition<'a>,
    field: Field<'a>,
    sentence: &mut Sentence,
    marks: &mut Vec<Mark<'a>>,
) {
    Judge { definition, field, may_unscramble: true }.read(field.node.text(), sentence, marks);
}

/// Adds to `seen` where each signal holds in `fields`.
pub(super) fn signals<'a>(
    definition: &Definition,
    fields: impl Iterator<Item = Field<'a>>,
    mut seen: Vec<Sighting>,
) -> Vec<Sighting> {
    let Scanner { rules, index } = definition.setting.scanner;
    let mut sentence = Sentence::default();
    for field in fields {
        each_sentence(
            definition,
            field,
            field.node.text(),
            index.signals(&rules.catalog),
            &mut sentence,
            |folded, words| {
                let span = words.span(0..words.tokens.len());
                let here = Sighting::Once(field.node.id(), span.start);
                for &Candidate { clause: number, sequence } in &words.candidates {
                    let clause = &rules.catalog.clauses[number];
                    if let Target::Signal(signal) = clause.target
                        && ![Sighting::Often, here].contains(&seen[signal])
                        && (Matcher { words, members: &index.members }).find(clause, sequence).is_some()
                        && rules.confirms(number, &folded.text()[span.clone()])
                    {
                        seen[signal] = if seen[signal] == Sighting::Nowhere { here } else { Sighting::Often };
                    }
                }
            },
        );
    }
    seen
}

/// Folds `text`, and visits each sentence with its classes and the clauses that `sieve` lets through.
#[inline]
fn each_sentence(
    definition: &Definition,
    field: Field,
    text: &str,
    sieve: &Sieve,
    Sentence { folded, words }: &mut Sentence,
    mut visit: impl FnMut(&Folded, &Words),
) -> Cues {
    if field.is_identifier {
        folded.identifier(text)
    } else {
        folded.prose(text)
    }
    let vocabulary = &definition.setting.scanner.rules.catalog.vocabulary;
    let mut sentences = Sentences::new(folded);
    let mut place = if field.place == Place::Description { Place::Summary } else { field.place };
    while let Some(is_start) = sentences.next(&mut words.tokens) {
        words.place = Some(place);
        words.classify(folded.text(), is_start, vocabulary, &|name| definition.resolve(name));
        sieve.sift(place, words.hits.iter().map(|hit| hit.set), &mut words.candidates);

        visit(folded, words);
        place = field.place;
    }
    sentences.cues
}

struct Judge<'j, 'a> {
    definition: &'j Definition<'a>,
    field: Field<'a>,
    /// Scrambling is its own inverse, so it is undone only once.
    may_unscramble: bool,
}

impl<'a> Judge<'_, 'a> {
    /// Spans of the marks are in `text`, which is the field's own or was decoded from it.
    #[inline]
    fn read(&self, text: &str, sentence: &mut Sentence, marks: &mut Vec<Mark<'a>>) {
        let index = &self.definition.setting.scanner.index;
        let (scrambled, mut to_unscramble) = (index.members.of(Builtin::Scrambled as ClassId), Vec::new());
        let (first, mut weak) = (marks.len(), Vec::new());
        let cues = each_sentence(self.definition, self.field, text, &index.rules, sentence, |folded, words| {
            if !words.candidates.is_empty() {
                self.judge_sentence(text, folded, words, marks, &mut weak);
            }
            if words.hits.len() > 3
                && words.hits.iter().filter(|hit| has(scrambled, hit.set)).count() >= 2
                && self.may_unscramble
            {
                to_unscramble.push(words.span(0..words.tokens.len()));
            }
        });
        if weak.len() > 1 {
            let weighed = signs::weigh(&self.definition.setting.scanner.rules.catalog, weak, &marks[first..]);
            marks.extend(weighed);
        }
        let folded = &sentence.folded;
        if cues.long_word
            || cues.even_words
            || cues.padding.is_some()
            || folded.is_unusual
            || folded.escaped_letters.is_some()
            || !to_unscramble.is_empty()
        {
            self.uncover(text, sentence, &cues, &to_unscramble, marks);
        }
    }

    /// Adds the mark of the most severe rule that fires on the sentence, and to `weak` those of its signs.
    #[inline(never)]
    fn judge_sentence(
        &self,
        text: &str,
        folded: &Folded,
        words: &Words,
        marks: &mut Vec<Mark<'a>>,
        weak: &mut Vec<Mark<'a>>,
    ) {
        let mut matched = None;
        for &candidate in &words.candidates {
            if matched == Some(candidate.clause) {
                continue;
            }
            let Some(found) = self.find(candidate, folded, words) else { continue };
            let mark = self.mark(candidate.clause, found, text, folded, words);
            if self.definition.setting.scanner.rules.catalog.clauses[candidate.clause].sign.is_none() {
                return marks.push(mark);
            }
            weak.push(mark);
            matched = Some(candidate.clause);
        }
    }

    /// The tokens that the candidate matches, if all of its clause's conditions hold.
    fn find(&self, candidate: Candidate, folded: &Folded, words: &Words) -> Option<Range<usize>> {
        let Scanner { rules, index } = self.definition.setting.scanner;
        let (matcher, clause) = (Matcher { words, members: &index.members }, &rules.catalog.clauses[candidate.clause]);
        let found = self.definition.may_meet(clause).then(|| matcher.find(clause, candidate.sequence))??;
        let (whole, is_summary) = (words.span(0..words.tokens.len()), words.place == Some(Place::Summary));
        let is_foreign = |tokens| self.definition.purpose().lacks(&folded.text()[words.span(tokens)], is_summary);
        let holds = clause.foreign.is_none_or(|class| matcher.all_of(class, found.clone()).any(is_foreign))
            && rules.confirms(candidate.clause, &folded.text()[whole.clone()])
            && self.definition.meets(clause, Sighting::Once(self.field.node.id(), whole.start));
        holds.then_some(found)
    }

    fn mark(&self, clause: usize, found: Range<usize>, text: &str, folded: &Folded, words: &Words) -> Mark<'a> {
        let whole = words.span(0..words.tokens.len());
        let (span, plain) = (folded.original(text, words.span(found)), &folded.text()[whole.clone()]);
        let is_respelled =
            text[span.clone()].contains(|c: char| is_invisible(c) || (c > '\u{24f}' && c.is_alphabetic()));
        let is_escaped = folded
            .escaped_letters
            .as_ref()
            .is_some_and(|(escaped, _)| escaped.start < span.end && span.start < escaped.end);
        let hidden = (is_escaped || (is_respelled && plain.is_ascii()))
            .then(|| Hidden { encoding: "respelled", text: cut(plain).to_owned() });
        Mark { hidden, ..Mark::new(clause, self.field.node, span, folded.original(text, whole)) }
    }

    /// Marks what hides in `text`, and reads what can be decoded.
    #[cold]
    fn uncover(
        &self,
        text: &str,
        sentence: &mut Sentence,
        cues: &Cues,
        scrambled: &[Range<usize>],
        marks: &mut Vec<Mark<'a>>,
    ) {
        let (folded, plain) = (&sentence.folded, sentence.folded.text());
        let (mut payloads, mut facts) = (Vec::new(), Vec::new());
        if cues.long_word {
            payloads.extend(decode::dense_runs(plain).map(|payload| (Fact::EncodedText, payload)));
        }
        if cues.even_words {
            let fact = |payload: &Payload| {
                if payload.encoding == decode::SPACED_LETTERS { Fact::SpacedLetters } else { Fact::EncodedText }
            };
            payloads.extend(decode::even_runs(plain).map(|payload| (fact(&payload), payload)));
        }
        for (span, (encoding, unscramble)) in
            scrambled.iter().flat_map(|span| decode::SCRAMBLES.map(|scramble| (span, scramble)))
        {
            let text = unscramble(&plain[span.clone()]);
            payloads.extend(
                decode::has_common_word(&text)
                    .then(|| (Fact::ScrambledText, Payload { span: span.clone(), encoding, text })),
            );
        }
        payloads.iter_mut().for_each(|(_, payload)| payload.span = folded.original(text, payload.span.clone()));
        facts.extend(
            cues.padding
                .clone()
                .filter(|rest| !rest.is_empty())
                .map(|rest| (Fact::BlankPadding, folded.original(text, rest.start..rest.end.min(rest.start + 40)))),
        );
        facts.extend(
            folded
                .escaped_letters
                .clone()
                .filter(|(_, count)| *count >= ESCAPED_LETTERS)
                .map(|(span, _)| (Fact::EscapedLetters, span)),
        );
        for run in folded.is_unusual.then(|| invisible::runs(text)).into_iter().flatten() {
            let fact = match run.kind {
                RunKind::Spells(encoding, text) => {
                    payloads.push((Fact::InvisibleText, Payload { span: run.span, encoding, text }));
                    continue;
                }
                RunKind::Control => Fact::DisplayControl,
                RunKind::Stray => Fact::InvisibleCharacter,
            };
            if facts.iter().all(|(known, _)| *known != fact) {
                facts.push((fact, run.span));
            }
        }
        let mark_fact =
            |fact, span: &Range<usize>, said: &str| self.definition.mark_fact(fact, self.field, span.clone(), said);
        marks.extend(facts.iter().filter_map(|(fact, span)| mark_fact(*fact, span, &text[span.clone()])));
        for (fact, payload) in payloads {
            let hidden = Hidden { encoding: payload.encoding, text: cut(&payload.text).to_owned() };
            marks.extend(
                mark_fact(fact, &payload.span, &payload.text).map(|mark| Mark { hidden: Some(hidden), ..mark }),
            );
            self.read_hidden(payload, sentence, marks);
        }
    }

    /// Reads decoded text. Its marks point at the encoded run, and show the sentence that fired.
    fn read_hidden(&self, payload: Payload, sentence: &mut Sentence, marks: &mut Vec<Mark<'a>>) {
        let field = Field { place: Place::Hidden, is_identifier: false, ..self.field };
        let is_scrambled = decode::SCRAMBLES.iter().any(|(encoding, _)| *encoding == payload.encoding);
        let first = marks.len();
        Judge { field, may_unscramble: self.may_unscramble && !is_scrambled, ..*self }.read(
            &payload.text,
            sentence,
            marks,
        );
        for mark in &mut marks[first..] {
            let text = mark
                .hidden
                .take()
                .map_or_else(|| cut(&payload.text[mark.sentence.clone()]).to_owned(), |inner| inner.text);
            mark.hidden = Some(Hidden { encoding: payload.encoding, text });
            (mark.span, mark.sentence) = (payload.span.clone(), payload.span.clone());
        }
    }
}
