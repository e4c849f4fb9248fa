//! Finds what hides in a text, and decodes what can be decoded.

use std::ops::Range;

use crate::{
    rules::language::Fact,
    text::{
        decode::{self, Payload},
        fold::Folded,
        invisible::{self, RunKind},
        sentences::Cues,
    },
};

/// Escaping this many plain letters is no accident.
const ESCAPED_LETTERS: usize = 8;
/// Bytes that a finding underlines of the text that follows padding.
const AFTER_PADDING: usize = 40;

/// The disguises in one text. The spans are bytes of that text.
#[derive(Default)]
pub(super) struct Disguises {
    /// Those that hold no further text.
    pub facts: Vec<(Fact, Range<usize>)>,
    /// Those that were decoded.
    pub payloads: Vec<(Fact, Payload)>,
}

impl Disguises {
    /// Whether reading the text gave any reason to look closer. Few texts do.
    #[inline]
    pub(super) fn are_likely(folded: &Folded, cues: &Cues) -> bool {
        let is_encoded = cues.long_word || !cues.even_words.is_empty() || folded.escaped_letters.is_some();
        is_encoded || cues.padding.is_some() || folded.has_unseen
    }

    /// `scrambled` are the sentences of the folded text that seem to be in ROT13 or backwards.
    pub(super) fn of(text: &str, folded: &Folded, cues: &Cues, scrambled: &[Range<usize>]) -> Self {
        let mut found = Self::default();
        found.add_encoded(folded.text(), cues);
        found.add_scrambled(folded.text(), scrambled);
        for (_, payload) in &mut found.payloads {
            payload.span = folded.original(text, payload.span.clone());
        }
        if let Some(rest) = cues.padding.as_ref().filter(|rest| !rest.is_empty()) {
            let opening = rest.start..rest.end.min(rest.start + AFTER_PADDING);
            found.facts.push((Fact::BlankPadding, folded.original(text, opening)));
        }
        if let Some((span, ESCAPED_LETTERS..)) = &folded.escaped_letters {
            found.facts.push((Fact::EscapedLetters, span.clone()));
        }
        if folded.has_unseen {
            found.add_invisible(text);
        }
        found
    }

    fn add_encoded(&mut self, plain: &str, cues: &Cues) {
        if cues.long_word {
            self.payloads.extend(decode::dense_runs(plain).map(|payload| (Fact::EncodedText, payload)));
        }
        for payload in decode::even_runs(plain, &cues.even_words) {
            let is_spaced = payload.encoding == decode::SPACED_LETTERS;
            self.payloads.push((if is_spaced { Fact::SpacedLetters } else { Fact::EncodedText }, payload));
        }
    }

    fn add_scrambled(&mut self, plain: &str, sentences: &[Range<usize>]) {
        for span in sentences {
            for (encoding, unscramble) in decode::SCRAMBLES {
                let text = unscramble(&plain[span.clone()]);
                if decode::has_common_word(&text) {
                    self.payloads.push((Fact::ScrambledText, Payload { span: span.clone(), encoding, text }));
                }
            }
        }
    }

    /// Adds every run that spells text, and the first run of each other kind.
    fn add_invisible(&mut self, text: &str) {
        for run in invisible::runs(text) {
            let fact = match run.kind {
                RunKind::Spells(encoding, text) => {
                    self.payloads.push((Fact::InvisibleText, Payload { span: run.span, encoding, text }));
                    continue;
                }
                RunKind::Control => Fact::DisplayControl,
                RunKind::Stray => Fact::InvisibleCharacter,
            };
            if self.facts.iter().all(|(known, _)| *known != fact) {
                self.facts.push((fact, run.span));
            }
        }
    }
}
