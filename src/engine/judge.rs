//! Runs the rules' clauses over a text, and over whatever can be decoded from it.

use std::{cell::LazyCell, ops::Range};

use super::{
    classifier::{
        model::{Score, subject_of},
        terms::Terms,
    },
    context::{Context, Sighting, Text},
    found::{Match, add_within_limit, shortened, shortened_around},
    hidden::Disguises,
    matcher::{Fit, Matcher},
    reader::{Engine, Reader},
    sentence::Sentence,
};
use crate::{
    model::{Hidden, Severity},
    rules::language::{Clause, Compiled, Fact, Place},
    text::{decode, fold::Folded, is_invisible, short::Short, token::Token},
};

/// What one thread uses again for every text.
pub struct Buffers {
    folded: Folded,
    sentence: Sentence,
    terms: Terms,
}

impl Default for Buffers {
    fn default() -> Self {
        Self { folded: Folded::with_capacity(1000), sentence: Sentence::default(), terms: Terms::default() }
    }
}

/// One sentence while the rules are tried on it.
struct Trial<'t> {
    text: Text<'t>,
    folded: &'t Folded,
    sentence: &'t Sentence,
    terms: &'t mut Terms,
    score: Option<Score>,
}

impl Trial<'_> {
    fn here(&self) -> Sighting {
        Sighting::Once { text: self.text.number, sentence: self.sentence.whole().start }
    }
}

/// Judges the texts of one context.
pub struct Judge<'a> {
    engine: &'a Engine,
    reader: Reader<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(engine: &'a Engine, context: &'a dyn Context) -> Self {
        Self { engine, reader: Reader::new(engine, context) }
    }

    /// Adds a match for each sentence on which a rule fires, and for each disguise. They come in no order.
    #[inline]
    pub fn read(&self, text: Text, buffers: &mut Buffers, matches: &mut Vec<Match>) {
        self.read_layer(text, true, buffers, matches);
    }

    /// Whether a text is one plain word on which no clause can fire. A quarter of a definition's texts are, and this
    /// test costs far less than reading them.
    #[inline(always)]
    pub fn is_harmless_word(&self, text: Short, place: Place) -> bool {
        let classes = Token::sole(text).map(|word| self.reader.lexicon.word(word.hash));
        classes.is_some_and(|set| !self.engine.index.rules.passes_alone(place.of_first_sentence(), set))
    }

    /// The match of the most severe rule that asks for this fact in this place. `said` is what a `regex` looks at.
    pub fn match_fact(&self, fact: Fact, place: Place, span: Range<usize>, said: &str) -> Option<Match> {
        let clause = self.clause_for(fact, place, said, Sighting::Nowhere, || u8::MAX)?;
        Some(Match::new(clause, span.clone(), span))
    }

    /// As [`Self::match_fact`], for all of `said` and a fact whose `score` is worked out only if a clause needs it.
    pub fn match_scored_fact(&self, fact: Fact, place: Place, said: &str, score: impl FnMut() -> u8) -> Option<Match> {
        let clause = self.clause_for(fact, place, said, Sighting::Nowhere, score)?;
        Some(Match::new(clause, 0..said.len(), 0..said.len()))
    }

    fn clause_for(
        &self,
        fact: Fact,
        place: Place,
        said: &str,
        here: Sighting,
        mut score: impl FnMut() -> u8,
    ) -> Option<usize> {
        let Engine { rules, index, .. } = self.engine;
        index.facts.get(&fact)?.iter().copied().find(|&number| {
            let clause = &rules.compiled.clauses[number];
            clause.places & place.bit() != 0
                && !self.is_ruled_out(clause)
                && score() >= clause.score
                && rules.confirms(number, said)
                && self.signals_agree(clause, here)
        })
    }

    /// Reads a text, or what was decoded from one. Scrambling is its own inverse, so it is undone only once.
    #[inline]
    fn read_layer(&self, text: Text, may_unscramble: bool, buffers: &mut Buffers, matches: &mut Vec<Match>) {
        let (Engine { index, classifier, .. }, Buffers { folded, sentence, terms }) = (self.engine, &mut *buffers);
        let is_scored = index.scored_places & (text.place.bit() | text.place.of_first_sentence().bit()) != 0;
        let (model, mut scrambled) = (|| classifier.model(text.place), Vec::new());
        let cues = self.reader.each_sentence(text, Some(&index.rules), folded, sentence, |folded, sentence| {
            let is_suspect = is_scored && model().passes_screen(&sentence.tokens);
            if is_suspect || !sentence.candidates.is_empty() {
                let mut trial = Trial { text, folded, sentence, terms, score: None };
                if let Some(found) = self.judge_sentence(&mut trial, is_suspect) {
                    add_within_limit(matches, found);
                }
            }
            if sentence.is_scrambled && sentence.tokens.len() > 3 && may_unscramble {
                scrambled.push(sentence.whole());
            }
            true
        });
        if Disguises::are_likely(folded, &cues) || !scrambled.is_empty() {
            let disguises = Disguises::of(text.content, folded, &cues, &scrambled);
            self.read_disguises(text, disguises, may_unscramble, buffers, matches);
        }
    }

    #[cold]
    fn read_disguises(
        &self,
        text: Text,
        disguises: Disguises,
        may_unscramble: bool,
        buffers: &mut Buffers,
        matches: &mut Vec<Match>,
    ) {
        for (fact, span) in disguises.facts {
            if let Some(found) = self.match_fact(fact, text.place, span.clone(), &text.content[span]) {
                add_within_limit(matches, found);
            }
        }
        for (fact, payload) in disguises.payloads {
            let decoded =
                Text { content: &payload.text, place: text.place.of_decoded_text(), is_identifier: false, ..text };
            let is_scrambled = decode::SCRAMBLES.iter().any(|(encoding, _)| *encoding == payload.encoding);
            let mut inside = Vec::new();
            self.read_layer(decoded, may_unscramble && !is_scrambled, buffers, &mut inside);
            // The matches of one run become one finding: the first of the most severe.
            let worst = (0..inside.len()).rev().max_by_key(|&at| self.severity(&inside[at]));
            let said =
                worst.map_or_else(|| shortened(&payload.text).into(), |at| in_context(&inside[at], &payload.text));
            let in_run = |found: Match, text: String| Match {
                span: payload.span.clone(),
                sentence: payload.span.clone(),
                hidden: Some(Hidden { encoding: payload.encoding, text }),
                ..found
            };
            if let Some(found) = self.match_fact(fact, text.place, payload.span.clone(), &payload.text) {
                add_within_limit(matches, in_run(found, said.clone()));
            }
            for (at, found) in inside.into_iter().enumerate() {
                let said = if Some(at) == worst { said.clone() } else { sentence_of(&found, &payload.text) };
                add_within_limit(matches, in_run(found, said));
            }
        }
    }

    fn severity(&self, found: &Match) -> Option<Severity> {
        self.engine.rules.compiled.rule_of(found.clause).map(|rule| rule.severity)
    }

    /// The match of the most severe rule that fires on the sentence. Of two as severe, the one that names its words wins.
    #[inline(never)]
    fn judge_sentence(&self, trial: &mut Trial, is_suspect: bool) -> Option<Match> {
        let by_words = self.match_words(trial);
        let by_score = if is_suspect { self.match_score(trial) } else { None };
        [by_score, by_words].into_iter().flatten().max_by_key(|found| self.severity(found))
    }

    fn match_words(&self, trial: &mut Trial) -> Option<Match> {
        let Trial { text, folded, sentence, .. } = *trial;
        let Compiled { clauses, members, .. } = &self.engine.rules.compiled;
        let matcher = Matcher::new(sentence, members);
        let possible = sentence.candidates.iter().filter(|candidate| !self.is_ruled_out(&clauses[candidate.clause]));
        let fit =
            possible.filter_map(|&candidate| matcher.find(&clauses[candidate.clause], candidate)).find(|fit| {
                let least_score = clauses[fit.clause].least_score(text.place);
                self.holds(fit, trial) && (least_score == 0 || self.score(trial).value >= least_score)
            })?;
        Some(to_match(fit.clause, fit.span, fit.sentence, text.content, folded))
    }

    fn match_score(&self, trial: &mut Trial) -> Option<Match> {
        let Trial { text, folded, sentence, .. } = *trial;
        let (score, whole) = (self.score(trial), sentence.whole());
        let place = if sentence.is_summary { Place::Summary } else { text.place };
        let said = &folded.text()[whole.clone()];
        let rules = &self.engine.rules;
        let by_classifier = self.clause_for(Fact::ReadsAsAttack, place, said, trial.here(), || score.value);
        let by_encoder = rules.second_opinion.as_ref().and_then(|second_opinion| {
            let sentence = &text.content[folded.original(text.content, whole.clone())];
            let value = LazyCell::new(|| second_opinion.score(subject_of(place), sentence, score.value));
            Some((self.clause_for(Fact::SecondOpinion, place, said, trial.here(), || *value)?, *value))
        });
        let both = by_encoder.into_iter().chain(by_classifier.map(|clause| (clause, score.value)));
        let (clause, value) =
            both.max_by_key(|&(clause, _)| rules.compiled.rule_of(clause).map(|rule| rule.severity))?;
        // The encoder weighs a sentence as a whole, so it has no words of its own to underline.
        let span = if Some(clause) == by_classifier { sentence.span(score.tokens.clone()) } else { whole.clone() };
        let detail = format!("{} (score {value})", self.engine.classifier.model(text.place).kind(&score, trial.terms));
        Some(Match { detail: Some(detail), ..to_match(clause, span, whole, text.content, folded) })
    }

    /// The classifier's score of the sentence, which is worked out once.
    fn score(&self, trial: &mut Trial) -> Score {
        let (Trial { text, folded, sentence, terms, score }, compiled) = (trial, &self.engine.rules.compiled);
        let model = self.engine.classifier.model(text.place);
        let work_out = || model.score(sentence, folded.text(), self.reader.context, &compiled.vocabulary, terms);
        score.get_or_insert_with(work_out).clone()
    }

    /// Whether a signal of the clause's `if` is known not to hold. That costs less to ask than anything else.
    fn is_ruled_out(&self, clause: &Clause) -> bool {
        clause.when.iter().any(|&signal| self.reader.context.knows(signal) == Some(false))
    }

    /// Whether those conditions of a clause hold that look beyond its words: `foreign`, `regex`, `if` and `if_not`.
    fn holds(&self, fit: &Fit, trial: &Trial) -> bool {
        let (rules, plain) = (&self.engine.rules, trial.folded.text());
        let is_foreign = |words: &Range<usize>| {
            !words.is_empty() && self.reader.context.is_foreign(&plain[words.clone()], trial.sentence.is_summary)
        };
        fit.foreign.as_ref().is_none_or(|words| words.iter().any(is_foreign))
            && rules.confirms(fit.clause, &plain[fit.sentence.clone()])
            && self.signals_agree(&rules.compiled.clauses[fit.clause], trial.here())
    }

    /// Whether the clause's `if` and `if_not` hold. A sentence cannot excuse itself, so `if_not` ignores `here`.
    fn signals_agree(&self, clause: &Clause, here: Sighting) -> bool {
        let context = self.reader.context;
        let is_elsewhere = |&signal: &usize| {
            context.knows(signal).unwrap_or_else(|| ![Sighting::Nowhere, here].contains(&context.sighting(signal)))
        };
        clause.when.iter().all(|&signal| context.has(signal)) && !clause.when_not.iter().any(is_elsewhere)
    }
}

/// Takes a match from the folded text back to the original, and shows how the words read if they were respelled.
fn to_match(clause: usize, span: Range<usize>, sentence: Range<usize>, original: &str, folded: &Folded) -> Match {
    let words = within(&span, &sentence);
    let (span, plain) = (folded.original(original, span), &folded.text()[sentence.clone()]);
    let is_respelled =
        original[span.clone()].contains(|c: char| is_invisible(c) || (c > '\u{24f}' && c.is_alphabetic()));
    let is_escaped = folded
        .escaped_letters
        .as_ref()
        .is_some_and(|(escaped, _)| escaped.start < span.end && span.start < escaped.end);
    let hidden = (is_escaped || (is_respelled && plain.is_ascii()))
        .then(|| Hidden { encoding: "respelled", text: shortened_around(plain, words) });
    Match { hidden, ..Match::new(clause, span, folded.original(original, sentence)) }
}

/// The sentence that fired in a decoded text, itself decoded if it was hidden once more.
fn sentence_of(found: &Match, decoded: &str) -> String {
    match &found.hidden {
        Some(inner) => inner.text.clone(),
        None => shortened_around(&decoded[found.sentence.clone()], within(&found.span, &found.sentence)),
    }
}

/// That sentence, amid the rest of the decoded text.
fn in_context(found: &Match, decoded: &str) -> String {
    let (before, after) = (&decoded[..found.sentence.start], &decoded[found.sentence.end..]);
    [shortened(before), sentence_of(found, decoded).into(), shortened(after)].concat()
}

/// Where `words` are, counted from the start of their sentence.
fn within(words: &Range<usize>, sentence: &Range<usize>) -> Range<usize> {
    let [start, end] = [words.start, words.end].map(|at| at.clamp(sentence.start, sentence.end) - sentence.start);
    start..end
}
