//! What the engine finds.

use std::{borrow::BorrowMut, ops::Range};

use crate::model::{Hidden, limits};

/// Bytes that a finding quotes of the offending words.
const QUOTED: usize = 360;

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
