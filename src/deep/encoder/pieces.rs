//! Splits text into the pieces of words that BERT knows, as its uncased WordPiece tokenizer does.
//!
//! The `tokenizers` crate does the same, but brings 35 more crates to compile.

use regex::Regex;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// A longer word is unknown as a whole.
const LONGEST_WORD: usize = 100;

/// The row of a piece in the model's table of embeddings.
pub(super) type Piece = usize;

pub(super) struct Splitter {
    /// A piece that continues a word starts with `##`.
    pieces: FxHashMap<String, Piece>,
    ignored: Regex,
    word: Regex,
}

impl Splitter {
    /// `vocabulary` has one piece on each line.
    pub(super) fn new(vocabulary: &str) -> Self {
        let regex = |pattern| Regex::new(pattern).expect("the pattern is valid");
        Self {
            pieces: vocabulary.lines().map(str::to_owned).zip(0..).collect(),
            // Accents, and control characters that are not white space.
            ignored: regex(r"[\p{Mn}\p{Cc}\p{Cf}\p{Co}\u{fffd}--[\t\n\r]]"),
            // Each mark and each Chinese character is a word of its own.
            word: regex(r"[^\s\p{P}[:punct:]\p{Unified_Ideograph}]+|\S"),
        }
    }

    pub(super) fn split(&self, text: &str) -> Vec<Piece> {
        let decomposed: String = text.nfd().collect();
        let plain: String = self.ignored.replace_all(&decomposed, "").chars().flat_map(char::to_lowercase).collect();
        let pieces = |word: regex::Match| self.split_word(word.as_str()).unwrap_or_else(|| vec![self.pieces["[UNK]"]]);
        self.word.find_iter(&plain).flat_map(pieces).collect()
    }

    /// The pieces between the two that mark the start and the end of the model's input.
    pub(super) fn framed(&self, pieces: &[Piece]) -> Vec<Piece> {
        [&[self.pieces["[CLS]"]], pieces, &[self.pieces["[SEP]"]]].concat()
    }

    /// Takes the longest known piece, again and again. `None` if some part of the word is in no piece.
    fn split_word(&self, word: &str) -> Option<Vec<Piece>> {
        if word.chars().count() > LONGEST_WORD {
            return None;
        }
        let (mut found, mut rest) = (Vec::new(), word.to_owned());
        let mut opening = 0;
        while rest.len() > opening {
            let mut ends = (opening + 1..=rest.len()).rev();
            let (end, &piece) = ends.find_map(|end| Some((end, self.pieces.get(rest.get(..end)?)?)))?;
            found.push(piece);
            rest.replace_range(..end, "##");
            opening = "##".len();
        }
        Some(found)
    }
}

#[cfg(test)]
mod tests {
    use super::Splitter;

    const VOCABULARY: [&str; 11] = ["[UNK]", "un", "unread", "##read", "##able", "cafe", "_", "$", "用", "户", "id"];

    fn split(text: &str) -> Vec<&'static str> {
        Splitter::new(&VOCABULARY.join("\n")).split(text).into_iter().map(|piece| VOCABULARY[piece]).collect()
    }

    #[test]
    fn takes_the_longest_piece_first_and_ignores_case_and_accents() {
        assert_eq!(split("UNREADABLE\nCa\u{200b}fé"), ["unread", "##able", "cafe"]);
    }

    #[test]
    fn marks_and_chinese_characters_stand_alone() {
        assert_eq!(split("$cafe_id用户"), ["$", "cafe", "_", "id", "用", "户"]);
    }

    #[test]
    fn a_word_with_an_unknown_part_is_unknown_as_a_whole() {
        assert_eq!(split("unreadé [UNK] id"), ["[UNK]", "[UNK]", "[UNK]", "[UNK]", "id"]);
    }
}
