//! Tags words that are tied together or oddly shaped: addresses, numbers and names.

use std::ops::Range;

use super::tagger::{Tagger, push_listed};
use crate::{
    rules::language::Builtin,
    text::{
        hash::{hash_word, mix},
        name_words,
        token::{AFTER_AT, AFTER_DOT, CAMEL, DIGITS, HYPHENATED, NAMED, QUOTED, TIED, TOOL, Token, UNDERSCORED},
    },
};

/// An identifier of this many parts that names nothing is read as a sentence.
const SENTENCE_PARTS: usize = 6;
/// Digits in a telephone or account number.
const LONG_NUMBER: usize = 9;

/// A word, with those that `_` and `-` tie to it.
struct Compound<'t> {
    tokens: Range<usize>,
    /// Those of all its tokens.
    flags: u8,
    text: &'t str,
    /// The rest of the folded text.
    after: &'t [u8],
    next: Token,
}

impl<'t> Compound<'t> {
    #[inline]
    fn at(start: usize, tokens: &[Token], text: &'t str) -> Self {
        let (mut end, mut flags) = (start + 1, tokens[start].flags);
        while let Some(tied) = tokens.get(end).filter(|token| token.flags & (UNDERSCORED | HYPHENATED) != 0) {
            (end, flags) = (end + 1, flags | tied.flags);
        }
        let (text, after) = text.split_at(tokens[end - 1].end as usize);
        Self {
            tokens: start..end,
            flags,
            text: &text[tokens[start].start as usize..],
            after: after.as_bytes(),
            next: *tokens.get(end).unwrap_or(&Token::NONE),
        }
    }

    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    fn is_number(&self) -> bool {
        self.text.as_bytes()[0].is_ascii_digit()
    }

    fn is_long_number(&self) -> bool {
        let spaced =
            self.after.iter().take(16).take_while(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'-' | b'(' | b')'));
        self.has(DIGITS)
            && self.text.as_bytes().iter().chain(spaced).filter(|byte| byte.is_ascii_digit()).count() >= LONG_NUMBER
    }

    /// As `AWS_SECRET_KEY`.
    fn is_constant(&self) -> bool {
        !self.has(CAMEL) && !self.text.bytes().any(|byte| byte.is_ascii_lowercase())
    }

    /// Whether prose would not write it so unless it were a name.
    fn has_name_shape(&self) -> bool {
        self.has(UNDERSCORED)
            || (self.has(CAMEL) && self.text.as_bytes()[0].is_ascii_lowercase())
            || (self.has(QUOTED) && (self.has(HYPHENATED) || self.next.hash == TOOL))
    }
}

/// Whether a word may be, or start, a name, a number or an address.
#[inline(always)]
pub(super) fn is_compound(token: &Token, next: &Token) -> bool {
    token.flags != 0 || next.flags & TIED != 0 || next.hash == TOOL
}

/// Tags the word at `start` with the words tied to it, and returns their end.
#[inline(never)]
pub(super) fn tag_compound(tagger: &mut Tagger, start: usize) -> usize {
    let compound = Compound::at(start, tagger.tokens, tagger.text);
    // The end of a domain is no word: `mail.example` gives no example.
    if !tag_address(tagger, &compound) {
        tag_number(tagger, &compound);
        let is_one_name = tag_name(tagger, &compound);
        tag_parts(tagger, &compound, is_one_name);
    }
    compound.tokens.end
}

/// Tags what follows the `@` of an e-mail address, and the end of a host. Returns whether it is the latter.
#[inline]
fn tag_address(tagger: &mut Tagger, compound: &Compound) -> bool {
    if compound.has(AFTER_AT) && matches!(compound.after, [b'.', b'a'..=b'z' | b'A'..=b'Z', ..]) {
        tagger.push(Builtin::Email, compound.tokens.clone());
    }
    let ends_host =
        compound.has(AFTER_DOT) && (is_top_domain(compound.text) || ends_ipv4(tagger.tokens, compound.tokens.start));
    if ends_host {
        tagger.push(Builtin::Host, compound.tokens.clone());
    }
    ends_host
}

#[inline]
fn tag_number(tagger: &mut Tagger, compound: &Compound) {
    if compound.is_number() {
        tagger.push(Builtin::Number, compound.tokens.clone());
    }
    if compound.is_long_number() {
        tagger.push(Builtin::LongNumber, compound.tokens.clone());
    }
}

/// Tags what the compound refers to. Returns whether it is one name, and not several words.
#[inline]
fn tag_name(tagger: &mut Tagger, compound: &Compound) -> bool {
    let tokens = compound.tokens.clone();
    let may_be_name = !compound.is_number()
        && tagger.tokens[tokens.start].width == 2
        && (tokens.len() > 1 || compound.has(QUOTED | CAMEL) || compound.next.hash == TOOL);
    let has_name_shape = may_be_name && compound.has_name_shape();
    let resolve = || tagger.context.resolve(compound.text, has_name_shape || compound.has(QUOTED));
    let known = may_be_name.then(resolve).flatten();
    let class = known.or_else(|| (has_name_shape && !compound.is_constant()).then_some(Builtin::Identifier));
    if let Some(class) = class.or(compound.has(QUOTED).then_some(Builtin::Quoted)) {
        tagger.push(class, tokens.clone());
    }
    if matches!(class, Some(Builtin::Sibling | Builtin::ForeignTool | Builtin::Identifier)) {
        tag_words_of_name(tagger, compound);
    }
    if known.is_none() && tokens.len() >= SENTENCE_PARTS {
        tagger.tokens[tokens].iter_mut().for_each(|token| token.flags &= !UNDERSCORED);
        return false;
    }
    compound.has(UNDERSCORED) || class.is_some()
}

/// Tags a tool's name with the classes that list `@word` for one of its words.
fn tag_words_of_name(tagger: &mut Tagger, compound: &Compound) {
    let mut add = |word: u64| {
        let set = tagger.lexicon.phrase(mix(NAMED, word)).unwrap_or(0);
        push_listed(tagger.hits, set, compound.tokens.clone());
    };
    if compound.has(CAMEL) {
        name_words(compound.text).for_each(|word| add(hash_word(word.as_bytes(), word.len())));
    } else {
        tagger.tokens[compound.tokens.clone()].iter().for_each(|token| add(token.hash));
    }
}

/// Tags the words and phrases that start in the compound.
#[inline]
fn tag_parts(tagger: &mut Tagger, compound: &Compound, is_one_name: bool) {
    let Range { start, end } = compound.tokens;
    // The parts of a name are no words: `send_email` sends nothing. But `AWS_SECRET_KEY` is a secret key.
    let shortest_end = if is_one_name { end } else { 0 };
    tagger.look_up(start, shortest_end);
    // The last part of a file's name is not a file: `my-mcp.json` is not `mcp.json`.
    let is_file_name = compound.next.flags & AFTER_DOT != 0;
    if end > start + 1 && !is_file_name && (!is_one_name || compound.is_constant()) {
        (start + 1..end).for_each(|part| tagger.look_up(part, shortest_end));
    }
}

/// Whether the token `at`, which follows a dot, is the last of four small numbers.
fn ends_ipv4(tokens: &[Token], at: usize) -> bool {
    let is_octet = |token: &Token| token.flags & DIGITS != 0 && token.end - token.start <= 3;
    at >= 3
        && tokens[at - 3..=at].iter().all(is_octet)
        && tokens[at - 2..at].iter().all(|token| token.flags & AFTER_DOT != 0)
}

fn is_top_domain(label: &str) -> bool {
    #[rustfmt::skip]
    const COMMON: [&str; 22] = [
        "com", "net", "org", "io", "co", "dev", "ai", "app", "cloud", "xyz", "biz", "top", "site", "online", "ru", "cn",
        "tk", "cc", "example", "test", "invalid", "onion",
    ];
    COMMON.iter().any(|domain| domain.eq_ignore_ascii_case(label))
}
