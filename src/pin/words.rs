//! The word diff of two texts.
//!
//! A diff costs the square of its tokens. So texts with too many words are compared by sentence first, and what is
//! still too long is shown as replaced whole: coarser, and still complete.

use std::mem::take;

use similar::{Algorithm, DiffTag};

/// What happened to a run of words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// It is in both texts.
    Same,
    /// It is in the old text only.
    Removed,
    /// It is in the new text only.
    Added,
}

pub(super) fn diff(old: &str, new: &str) -> Vec<(Edit, String)> {
    let mut runs = Runs::default();
    runs.compare(old, new, &[words, sentences]);
    runs.end_edit();
    runs.done
}

/// Cuts a text into tokens, and stops after the given number.
type Cutter = fn(&str, usize) -> Vec<&str>;

/// Scripts from U+2E80 on are written without spaces.
fn is_letter(c: char) -> bool {
    (c.is_alphanumeric() || c == '_') && c < '\u{2e80}'
}

/// Words, and each other character by itself.
fn words(text: &str, most: usize) -> Vec<&str> {
    let pieces = text.split_inclusive(|c| !is_letter(c));
    let tokens =
        pieces.flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches(|c| !is_letter(c)).len())));
    tokens.filter(|token| !token.is_empty()).take(most).collect()
}

fn sentences(text: &str, most: usize) -> Vec<&str> {
    text.split_inclusive(['.', '。', '\n']).take(most).collect()
}

/// The bytes of whole words that two texts start with, and those that they then end with.
fn common_ends(old: &str, new: &str) -> (usize, usize) {
    let equal = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let head = old[..old.floor_char_boundary(equal)].trim_end_matches(is_letter).len();
    let equal = old[head..].bytes().rev().zip(new[head..].bytes().rev()).take_while(|(a, b)| a == b).count();
    (head, old[old.ceil_char_boundary(old.len() - equal)..].trim_start_matches(is_letter).len())
}

#[derive(Default)]
struct Runs {
    done: Vec<(Edit, String)>,
    removed: String,
    added: String,
}

impl Runs {
    /// Uses the first of `cutters` that gives few enough tokens, and those before it on what that finds changed.
    fn compare(&mut self, old: &str, new: &str, cutters: &[Cutter]) {
        let (head, tail) = common_ends(old, new);
        self.keep(&old[..head]);
        let (before, after) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
        let most = (200 + (25 * (before.len() + after.len())).isqrt()).min(2000);
        let cut = cutters.iter().map(|cutter| [before, after].map(|text| cutter(text, most)));
        match cut.enumerate().find(|(_, sides)| sides.iter().all(|tokens| tokens.len() < most)) {
            None => self.replace(before, after),
            Some((coarseness, [before, after])) => {
                for op in similar::capture_diff_slices(Algorithm::Myers, &before, &after) {
                    let (before, after) = (before[op.old_range()].concat(), after[op.new_range()].concat());
                    match op.tag() {
                        DiffTag::Equal => self.keep(&before),
                        _ if coarseness == 0 => self.replace(&before, &after),
                        _ => self.compare(&before, &after, &cutters[..coarseness]),
                    }
                }
            }
        }
        self.keep(&old[old.len() - tail..]);
    }

    fn replace(&mut self, old: &str, new: &str) {
        // Edits that only a space keeps apart become one, so that a new phrase reads as a phrase.
        if self.done.len() > 1 && self.done.pop_if(|(edit, text)| *edit == Edit::Same && text == " ").is_some() {
            for (kind, side) in [(Edit::Added, &mut self.added), (Edit::Removed, &mut self.removed)] {
                *side = self.done.pop_if(|(edit, _)| *edit == kind).map_or(String::new(), |(_, text)| text) + " ";
            }
        }
        self.removed += old;
        self.added += new;
    }

    fn keep(&mut self, text: &str) {
        if !text.is_empty() {
            self.end_edit();
            match self.done.last_mut() {
                Some((Edit::Same, run)) => run.push_str(text),
                _ => self.done.push((Edit::Same, text.to_owned())),
            }
        }
    }

    fn end_edit(&mut self) {
        let edits = [(Edit::Removed, take(&mut self.removed)), (Edit::Added, take(&mut self.added))];
        self.done.extend(edits.into_iter().filter(|(_, text)| !text.is_empty()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edits(old: &str, new: &str) -> Vec<String> {
        diff(old, new).into_iter().filter(|(edit, _)| *edit != Edit::Same).map(|(_, text)| text).collect()
    }

    #[test]
    fn a_new_phrase_is_one_edit() {
        assert_eq!(edits("Adds two small numbers.", "Adds three big numbers."), ["two small", "three big"]);
    }

    #[test]
    fn small_edits_in_a_long_text_stay_small() {
        let middle: String = (0..500).map(|number| format!("Field {number} is optional. ")).collect();
        let (old, new) = (format!("Reads it. {middle}Never writes."), format!("Sends it. {middle}Always writes."));
        assert_eq!(edits(&old, &new), ["Reads", "Sends", "Never", "Always"]);
    }

    #[test]
    fn past_the_limit_both_texts_are_shown_whole() {
        let (old, new) = ("a b ".repeat(9000) + "a", "b a ".repeat(9000) + "b");
        assert_eq!(edits(&old, &new), [old, new]);
    }
}
