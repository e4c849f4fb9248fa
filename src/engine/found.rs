//! What the engine finds.

use std::{
    borrow::{BorrowMut, Cow},
    ops::Range,
};

use crate::model::{Hidden, limits, wording::count};

/// Bytes that a finding quotes of the offending words.
const QUOTED: usize = 360;
/// Bytes of hidden text that are shown in one piece.
const UNBROKEN: usize = 2000;

/// A clause of a rule that fired. The ranges are bytes of the text.
#[derive(Clone)]
pub struct Match {
    pub clause: usize,
    /// The offending words.
    pub span: Range<usize>,
    pub sentence: Range<usize>,
    /// What the words say, if they are encoded or invisible.
    pub hidden: Option<Hidden>,
    /// Added to the rule's summary.
    pub detail: Option<String>,
}

impl Match {
    pub(super) fn new(clause: usize, span: Range<usize>, sentence: Range<usize>) -> Self {
        Self { clause, span, sentence, hidden: None, detail: None }
    }
}

/// Adds a match to a list. A few bytes of text make a finding a hundred times their size, so past [`limits::FINDINGS`]
/// the list takes only one more match of each clause, which says so.
pub fn add_within_limit<M: BorrowMut<Match>>(list: &mut Vec<M>, mut found: M) {
    if let Some(past_limit) = list.get(limits::FINDINGS..) {
        let found = found.borrow_mut();
        if past_limit.iter().any(|kept| kept.borrow().clause == found.clause) {
            return;
        }
        found.detail = Some(format!("more like it are not listed, past the limit of {} findings", limits::FINDINGS));
    }
    list.push(found);
}

/// As much of `text` as a finding quotes.
pub fn cut(text: &str) -> &str {
    &text[..text.floor_char_boundary(QUOTED)]
}

/// Hidden text, or if it is long its start and its end, with a mark that counts what lies between them.
pub(super) fn shortened(text: &str) -> Cow<'_, str> {
    if text.len() <= UNBROKEN {
        return text.into();
    }
    let (head, tail) = (cut(text), text.ceil_char_boundary(text.len() - QUOTED));
    let left_out = count(text[head.len()..tail].chars().count(), "character");
    format!("{head}[… {left_out} left out …]{}", &text[tail..]).into()
}

/// Hidden text in which the `words` that made a finding are always shown, whatever is left out around them.
pub(super) fn shortened_around(text: &str, words: Range<usize>) -> String {
    [&text[..words.start], &text[words.clone()], &text[words.end..]].map(shortened).concat()
}

impl Match {
    /// Takes over what `other` found hidden, when this match is to stand for both.
    pub fn keep_hidden_text_of(&mut self, other: &mut Self) {
        const MORE: &str = " [… more hidden text left out …]";
        match (&mut self.hidden, other.hidden.take()) {
            (None, theirs) => self.hidden = theirs,
            (Some(ours), Some(theirs)) if self.span != other.span && !ours.text.ends_with(MORE) => {
                ours.text +=
                    &if ours.text.len() > UNBROKEN { MORE.to_owned() } else { format!(" […] {}", theirs.text) };
            }
            _ => {}
        }
    }
}
