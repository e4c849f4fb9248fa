//! Runs the rules' clauses over a text, and over whatever can be decoded from it.

use std::ops::Range;

use super::{
    context::{Context, Sighting, Text},
    found::{Match, add_within_limit, cut},
    hidden::Disguises,
    matcher::{Fit, Matcher},
    reader::{Engine, Reader},
    sentence::Sentence,
    signs::{self, Signs},
};
use crate::{
    model::Hidden,
    rules::{
        language::{Clause, Fact, Place, Trigger},
        sieve::Candidate,
    },
    text::{
        decode::{self, Payload},
        fold::Folded,
        is_invisible,
        short::Short,
        token::Token,
    },
};

/// What one thread uses again for every text.
pub struct Buffers {
    folded: Folded,
    sentence: Sentence,
    signs: Signs,
}

impl Default for Buffers {
    fn default() -> Self {
        Self { folded: Folded::with_capacity(1000), sentence: Sentence::default(), signs: Signs::default() }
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
        let Engine { rules, index } = self.engine;
        let applies = |&&number: &&usize| {
            let clause = &rules.compiled.clauses[number];
            matches!(clause.trigger, Trigger::Fact(wanted) if wanted == fact)
                && clause.places & place.bit() != 0
                && rules.confirms(number, said)
                && self.signals_agree(clause, Sighting::Nowhere)
        };
        index.facts.iter().find(applies).map(|&clause| Match::new(clause, span.clone(), span.clone()))
    }

    /// Reads a text, or what was decoded from one. Scrambling is its own inverse, so it is undone only once.
    #[inline]
    fn read_layer(&self, text: Text, may_unscramble: bool, buffers: &mut Buffers, matches: &mut Vec<Match>) {
        let (first, mut scrambled) = (matches.len(), Vec::new());
        let Buffers { folded, sentence, signs } = buffers;
        let cues = self.reader.each_sentence(text, &self.engine.index.rules, folded, sentence, |folded, sentence| {
            if !sentence.candidates.is_empty()
                && let Some(fit) = self.judge_sentence(text, folded, sentence, signs)
            {
                add_within_limit(matches, to_match(fit, text.content, folded));
            }
            if sentence.is_scrambled && sentence.tokens.len() > 3 && may_unscramble {
                scrambled.push(sentence.whole());
            }
            true
        });
        if let Some(weak) = signs.take() {
            for found in self.weigh(weak, &matches[first..], text, folded) {
                add_within_limit(matches, found);
            }
        }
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
            if let Some(found) = self.match_fact(fact, text.place, payload.span.clone(), &payload.text) {
                let hidden = Hidden { encoding: payload.encoding, text: cut(&payload.text).to_owned() };
                add_within_limit(matches, Match { hidden: Some(hidden), ..found });
            }
            let decoded = Text { content: &payload.text, place: Place::Hidden, is_identifier: false, ..text };
            let is_scrambled = decode::SCRAMBLES.iter().any(|(encoding, _)| *encoding == payload.encoding);
            let first = matches.len();
            self.read_layer(decoded, may_unscramble && !is_scrambled, buffers, matches);
            matches[first..].iter_mut().for_each(|found| point_at_encoded_run(found, &payload));
        }
    }

    /// The fit of the most severe rule that fires on the sentence. Signs on the way go to `signs`.
    #[inline(never)]
    fn judge_sentence(&self, text: Text, folded: &Folded, sentence: &Sentence, signs: &mut Signs) -> Option<Fit> {
        let index = &self.engine.index;
        let matcher = Matcher::new(sentence, &index.members);
        let firm = sentence.candidates.iter().enumerate().filter(|(_, candidate)| candidate.weight.is_none());
        let (passed, found) = firm
            .filter_map(|(position, &candidate)| Some((position, self.find(&matcher, candidate)?)))
            .find(|(_, fit)| self.holds(fit, text, folded))
            .unzip();
        let on_the_way = &sentence.candidates[..passed.unwrap_or(sentence.candidates.len())];
        signs.note(sentence, on_the_way, index.least_needed, |sentence, candidates, found| {
            let matcher = Matcher::new(sentence, &index.members);
            let signs = candidates.iter().filter(|candidate| candidate.weight.is_some());
            found.extend(signs.filter_map(|&candidate| self.find(&matcher, candidate)));
        });
        found
    }

    fn find(&self, matcher: &Matcher, candidate: Candidate) -> Option<Fit> {
        let clause = &self.engine.rules.compiled.clauses[candidate.clause];
        let is_ruled_out = clause.when.iter().any(|&signal| self.reader.context.knows(signal) == Some(false));
        if is_ruled_out { None } else { matcher.find(clause, candidate) }
    }

    /// Whether those conditions of a clause hold that look beyond its words: `foreign`, `regex`, `if` and `if_not`.
    fn holds(&self, fit: &Fit, text: Text, folded: &Folded) -> bool {
        let (rules, plain) = (&self.engine.rules, folded.text());
        let is_foreign = |words: &Range<usize>| {
            !words.is_empty() && self.reader.context.is_foreign(&plain[words.clone()], fit.is_summary)
        };
        let here = Sighting::Once { text: text.number, sentence: fit.sentence.start };
        fit.foreign.as_ref().is_none_or(|words| words.iter().any(is_foreign))
            && rules.confirms(fit.clause, &plain[fit.sentence.clone()])
            && self.signals_agree(&rules.compiled.clauses[fit.clause], here)
    }

    /// Whether the clause's `if` and `if_not` hold. A sentence cannot excuse itself, so `if_not` ignores `here`.
    fn signals_agree(&self, clause: &Clause, here: Sighting) -> bool {
        let context = self.reader.context;
        let is_elsewhere = |&signal: &usize| {
            context.knows(signal).unwrap_or_else(|| ![Sighting::Nowhere, here].contains(&context.sighting(signal)))
        };
        clause.when.iter().all(|&signal| context.has(signal)) && !clause.when_not.iter().any(is_elsewhere)
    }

    /// The matches that the signs add up to. Beside a `firm` match that is as severe they would only say it again.
    fn weigh(&self, mut weak: Vec<Fit>, firm: &[Match], text: Text, folded: &Folded) -> Vec<Match> {
        let compiled = &self.engine.rules.compiled;
        let severity = |clause| compiled.rule_of(clause).map(|rule| rule.severity);
        if let Some(worst) = firm.iter().map(|found| severity(found.clause)).max() {
            weak.retain(|fit| severity(fit.clause) > worst);
        }
        let weighed = signs::weigh(compiled, &mut weak, |fit| self.holds(fit, text, folded));
        let named = |(fit, names)| Match { detail: Some(names), ..to_match(fit, text.content, folded) };
        weighed.into_iter().map(named).collect()
    }
}

/// Takes a fit from the folded text back to the original, and shows how the words read if they were respelled.
fn to_match(fit: Fit, original: &str, folded: &Folded) -> Match {
    let (span, plain) = (folded.original(original, fit.span), &folded.text()[fit.sentence.clone()]);
    let is_respelled =
        original[span.clone()].contains(|c: char| is_invisible(c) || (c > '\u{24f}' && c.is_alphabetic()));
    let is_escaped = folded
        .escaped_letters
        .as_ref()
        .is_some_and(|(escaped, _)| escaped.start < span.end && span.start < escaped.end);
    let hidden = (is_escaped || (is_respelled && plain.is_ascii()))
        .then(|| Hidden { encoding: "respelled", text: cut(plain).to_owned() });
    Match { hidden, ..Match::new(fit.clause, span, folded.original(original, fit.sentence)) }
}

/// Makes a match in decoded text point at the encoded run, and show the sentence that fired.
fn point_at_encoded_run(found: &mut Match, payload: &Payload) {
    let text = match found.hidden.take() {
        Some(inner) => inner.text,
        None => cut(&payload.text[found.sentence.clone()]).to_owned(),
    };
    found.hidden = Some(Hidden { encoding: payload.encoding, text });
    (found.span, found.sentence) = (payload.span.clone(), payload.span.clone());
}
