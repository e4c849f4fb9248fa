//! Runs clauses over one text: its sentences, and whatever is hidden in it.

use std::ops::Range;

use super::{
    Scanner,
    definition::{Definition, Sighting},
    fields::Field,
    marks::{Mark, cut},
    matcher::{Match, Matcher},
    sentence::{Sentence, Words},
    signs,
};
use crate::{
    model::Hidden,
    rules::{
        catalog::{Builtin, ClassId, Fact, Place, Target},
        index::{Sieve, has},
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

/// Adds to `seen` where each signal holds in `fields`. `only_first` stops after each field's first sentence.
pub(super) fn signals<'a>(
    definition: &Definition,
    fields: impl Iterator<Item = Field<'a>>,
    only_first: bool,
    seen: &mut [Sighting],
) {
    let Scanner { rules, index } = definition.setting.scanner;
    let (sieve, mut folded, mut words) = (index.signals(&rules.catalog), Folded::default(), Words::default());
    for field in fields {
        each_sentence(definition, field, field.node.text(), sieve, &mut folded, &mut words, |folded, words| {
            let (matcher, sentence) = (Matcher { words, members: &index.members }, words.span(0..words.tokens.len()));
            let here = Sighting::Once(field.node.id(), sentence.start);
            for &candidate in &words.candidates {
                let clause = &rules.catalog.clauses[candidate.clause];
                if let Target::Signal(signal) = clause.target
                    && ![Sighting::Often, here].contains(&seen[signal])
                    && matcher.find(clause, candidate).is_some()
                    && rules.confirms(candidate.clause, &folded.text()[sentence.clone()])
                {
                    seen[signal] = if seen[signal] == Sighting::Nowhere { here } else { Sighting::Often };
                }
            }
            !only_first
        });
    }
}

/// Folds `text`, and visits each sentence with its classes and the clauses that `sieve` lets through, for as long as
/// `visit` returns true.
#[inline]
fn each_sentence(
    definition: &Definition,
    field: Field,
    text: &str,
    sieve: &Sieve,
    folded: &mut Folded,
    words: &mut Words,
    mut visit: impl FnMut(&Folded, &Words) -> bool,
) -> Cues {
    if field.is_identifier {
        folded.identifier(text)
    } else {
        folded.prose(text)
    }
    let lexicon = &definition.setting.scanner.index.lexicon;
    let mut sentences = Sentences::new(folded);
    let mut place = if field.place == Place::Description { Place::Summary } else { field.place };
    while let Some(is_start) = sentences.next(&mut words.tokens) {
        words.place = Some(place);
        words.classify(folded.text(), is_start, lexicon, &|name| definition.resolve(name));
        sieve.sift(place, words.hits.iter().map(|hit| hit.set), &mut words.candidates);
        if !visit(folded, words) || sentences.is_done() {
            break;
        }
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
        let (index, first) = (&self.definition.setting.scanner.index, marks.len());
        let (scrambled, mut to_unscramble) = (index.members.of(Builtin::Scrambled as ClassId), Vec::new());
        let Sentence { folded, words, weak } = sentence;
        let cues = each_sentence(self.definition, self.field, text, &index.rules, folded, words, |folded, words| {
            if !words.candidates.is_empty()
                && let Some(found) = self.judge_sentence(folded, words, weak)
            {
                marks.push(self.mark(found, text, folded));
            }
            if words.tokens.len() > 3
                && self.may_unscramble
                && words.hits.iter().filter(|hit| has(scrambled, hit.set)).count() >= 2
            {
                to_unscramble.push(words.span(0..words.tokens.len()));
            }
            true
        });
        if !weak.is_empty() {
            let weighed = self.weigh(weak, &marks[first..], text, folded);
            marks.extend(weighed);
            weak.clear();
        }
        let is_encoded = cues.long_word || cues.even_words || folded.escaped_letters.is_some();
        if is_encoded || cues.padding.is_some() || folded.has_unseen || !to_unscramble.is_empty() {
            self.uncover(text, sentence, &cues, &to_unscramble, marks);
        }
    }

    /// The match of the most severe rule that fires on the sentence. Signs on the way go to `weak`.
    #[inline(never)]
    fn judge_sentence(&self, folded: &Folded, words: &Words, weak: &mut Vec<Match>) -> Option<Match> {
        let Scanner { rules, index } = self.definition.setting.scanner;
        let matcher = Matcher { words, members: &index.members };
        for &candidate in &words.candidates {
            let clause = &rules.catalog.clauses[candidate.clause];
            match self.definition.may_meet(clause).then(|| matcher.find(clause, candidate)).flatten() {
                Some(found) if clause.sign.is_some() => weak.push(found),
                Some(found) if self.holds(&found, folded) => return Some(found),
                _ => {}
            }
        }
        None
    }

    /// Whether the conditions of a match's clause hold that look beyond its words.
    fn holds(&self, found: &Match, folded: &Folded) -> bool {
        let (rules, text) = (&self.definition.setting.scanner.rules, folded.text());
        let is_foreign = |words: &Range<usize>| {
            !words.is_empty() && self.definition.purpose().lacks(&text[words.clone()], found.is_summary)
        };
        found.foreign.as_ref().is_none_or(|words| words.iter().any(is_foreign))
            && rules.confirms(found.clause, &text[found.sentence.clone()])
            && self
                .definition
                .meets(&rules.catalog.clauses[found.clause], Sighting::Once(self.field.node.id(), found.sentence.start))
    }

    /// The marks that the signs add up to. Beside a `firm` mark that is as severe they would only say it again.
    fn weigh(&self, weak: &mut Vec<Match>, firm: &[Mark], text: &str, folded: &Folded) -> Vec<Mark<'a>> {
        let catalog = &self.definition.setting.scanner.rules.catalog;
        let severity = |clause| catalog.rule_of(clause).map(|rule| rule.severity);
        if let Some(worst) = firm.iter().map(|mark| severity(mark.clause)).max() {
            weak.retain(|found| severity(found.clause) > worst);
        }
        let weighed = signs::weigh(catalog, weak, |found| self.holds(found, folded));
        weighed
            .into_iter()
            .map(|(found, names)| Mark { detail: Some(names), ..self.mark(found, text, folded) })
            .collect()
    }

    fn mark(&self, found: Match, text: &str, folded: &Folded) -> Mark<'a> {
        let (span, plain) = (folded.original(text, found.span), &folded.text()[found.sentence.clone()]);
        let is_respelled =
            text[span.clone()].contains(|c: char| is_invisible(c) || (c > '\u{24f}' && c.is_alphabetic()));
        let is_escaped = folded
            .escaped_letters
            .as_ref()
            .is_some_and(|(escaped, _)| escaped.start < span.end && span.start < escaped.end);
        let hidden = (is_escaped || (is_respelled && plain.is_ascii()))
            .then(|| Hidden { encoding: "respelled", text: cut(plain).to_owned() });
        Mark { hidden, ..Mark::new(found.clause, self.field.node, span, folded.original(text, found.sentence)) }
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
        for run in folded.has_unseen.then(|| invisible::runs(text)).into_iter().flatten() {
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
