//! Runs the rules' clauses over one text.

use std::ops::Range;

use super::{
    definition::Definition,
    fields::Field,
    marks::{self, Mark, cut},
    matcher::{Match, Matcher},
    prose::each_sentence,
    sentence::Sentence,
    signals::Sighting,
    signs::{self, Signs},
};
use crate::{
    model::Hidden,
    rules::sieve::Candidate,
    text::{fold::Folded, is_invisible},
};

/// What one thread uses again for every text.
pub(super) struct Buffers {
    pub folded: Folded,
    sentence: Sentence,
    signs: Signs,
}

impl Default for Buffers {
    fn default() -> Self {
        Self { folded: Folded::with_capacity(1000), sentence: Sentence::default(), signs: Signs::default() }
    }
}

pub(super) struct Judge<'j, 'a> {
    pub definition: &'j Definition<'a>,
    pub field: Field<'a>,
    /// Scrambling is its own inverse, so it is undone only once.
    pub may_unscramble: bool,
}

impl<'a> Judge<'_, 'a> {
    /// Adds the marks of every rule that fires. Their spans are in `text`: the field's own, or decoded from it.
    #[inline]
    pub(super) fn read(&self, text: &str, buffers: &mut Buffers, marks: &mut Vec<Mark<'a>>) {
        let (index, first) = (&self.definition.context.scanner.index, marks.len());
        let mut to_unscramble = Vec::new();
        let Buffers { folded, sentence, signs } = buffers;
        let cues =
            each_sentence(self.definition, self.field, text, &index.rules, folded, sentence, |folded, sentence| {
                if !sentence.candidates.is_empty()
                    && let Some(found) = self.judge_sentence(folded, sentence, signs)
                {
                    marks::add(marks, self.mark(found, text, folded));
                }
                if sentence.is_scrambled && sentence.tokens.len() > 3 && self.may_unscramble {
                    to_unscramble.push(sentence.whole());
                }
                true
            });
        if let Some(weak) = signs.take() {
            self.weigh(weak, &marks[first..], text, folded).into_iter().for_each(|mark| marks::add(marks, mark));
        }
        let is_encoded = cues.long_word || cues.even_words || folded.escaped_letters.is_some();
        if is_encoded || cues.padding.is_some() || folded.has_unseen || !to_unscramble.is_empty() {
            self.uncover(text, buffers, &cues, &to_unscramble, marks);
        }
    }

    /// The match of the most severe rule that fires on the sentence. Signs on the way go to `signs`.
    #[inline(never)]
    fn judge_sentence(&self, folded: &Folded, sentence: &Sentence, signs: &mut Signs) -> Option<Match> {
        let index = &self.definition.context.scanner.index;
        let matcher = Matcher::new(sentence, &index.members);
        let firm = sentence.candidates.iter().enumerate().filter(|(_, candidate)| candidate.weight.is_none());
        let (passed, found) = firm
            .filter_map(|(position, &candidate)| Some((position, self.find(&matcher, candidate)?)))
            .find(|(_, found)| self.holds(found, folded))
            .unzip();
        let on_the_way = &sentence.candidates[..passed.unwrap_or(sentence.candidates.len())];
        signs.note(sentence, on_the_way, index.least_needed, |sentence, candidates, found| {
            let matcher = Matcher::new(sentence, &index.members);
            let signs = candidates.iter().filter(|candidate| candidate.weight.is_some());
            found.extend(signs.filter_map(|&candidate| self.find(&matcher, candidate)));
        });
        found
    }

    fn find(&self, matcher: &Matcher, candidate: Candidate) -> Option<Match> {
        let clause = &self.definition.context.scanner.rules.catalog.clauses[candidate.clause];
        self.definition.may_meet(clause).then(|| matcher.find(clause, candidate)).flatten()
    }

    /// Whether the conditions of a match's clause hold that look beyond its words.
    fn holds(&self, found: &Match, folded: &Folded) -> bool {
        let (rules, text) = (&self.definition.context.scanner.rules, folded.text());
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
    fn weigh(&self, mut weak: Vec<Match>, firm: &[Mark], text: &str, folded: &Folded) -> Vec<Mark<'a>> {
        let catalog = &self.definition.context.scanner.rules.catalog;
        let severity = |clause| catalog.rule_of(clause).map(|rule| rule.severity);
        if let Some(worst) = firm.iter().map(|mark| severity(mark.clause)).max() {
            weak.retain(|found| severity(found.clause) > worst);
        }
        let weighed = signs::weigh(catalog, &mut weak, |found| self.holds(found, folded));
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
}
