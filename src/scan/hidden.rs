//! Finds what hides in a text, and has the rules read what can be decoded.

use std::ops::Range;

use super::{
    fields::Field,
    judge::{Buffers, Judge},
    marks::{self, Mark, cut},
};
use crate::{
    model::Hidden,
    rules::catalog::{Fact, Place},
    text::{
        decode::{self, Payload},
        invisible::{self, RunKind},
        sentences::Cues,
    },
};

/// Escaping this many plain letters is no accident.
const ESCAPED_LETTERS: usize = 8;

impl<'a> Judge<'_, 'a> {
    /// Marks what hides in `text`, and reads what can be decoded.
    #[cold]
    pub(super) fn uncover(
        &self,
        text: &str,
        buffers: &mut Buffers,
        cues: &Cues,
        scrambled: &[Range<usize>],
        marks: &mut Vec<Mark<'a>>,
    ) {
        let (folded, plain) = (&buffers.folded, buffers.folded.text());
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
        for mark in facts.iter().filter_map(|(fact, span)| mark_fact(*fact, span, &text[span.clone()])) {
            marks::add(marks, mark);
        }
        for (fact, payload) in payloads {
            if let Some(mark) = mark_fact(fact, &payload.span, &payload.text) {
                let hidden = Hidden { encoding: payload.encoding, text: cut(&payload.text).to_owned() };
                marks::add(marks, Mark { hidden: Some(hidden), ..mark });
            }
            self.read_hidden(payload, buffers, marks);
        }
    }

    /// Reads decoded text. Its marks point at the encoded run, and show the sentence that fired.
    fn read_hidden(&self, payload: Payload, buffers: &mut Buffers, marks: &mut Vec<Mark<'a>>) {
        let field = Field { place: Place::Hidden, is_identifier: false, ..self.field };
        let is_scrambled = decode::SCRAMBLES.iter().any(|(encoding, _)| *encoding == payload.encoding);
        let first = marks.len();
        Judge { field, may_unscramble: self.may_unscramble && !is_scrambled, ..*self }.read(
            &payload.text,
            buffers,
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
