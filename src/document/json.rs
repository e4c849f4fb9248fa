//! JSON to a tree: jiter reads it, after jsonc-parser has found any comments and trailing commas.

use std::{borrow::Cow, ops::Range};

use jiter::{Jiter, JiterError, Peek};
use jsonc_parser::{Scanner, ScannerOptions, tokens::Token};

use super::{Builder, Fault, Kind, Tree};

pub(super) fn parse_strict(source: &str) -> Result<Tree, Fault> {
    Reader::new(source, source)
        .values(false)
        .or_else(|_| Reader::new(source, &without_surrogates(source)).values(false))
}

pub(super) fn parse(source: &str) -> Result<Tree, Fault> {
    Reader::new(source, source).values(true).or_else(|_| {
        let masked = without_comments(&without_surrogates(source));
        if masked.trim_ascii().is_empty() {
            return Ok(Builder::new(source).finish());
        }
        Reader::new(source, &masked).values(true).map_err(|fault| explained(fault, source))
    })
}

/// Names the cause of the faults that Python and chat windows leave in saved JSON.
fn explained(fault: Fault, source: &str) -> Fault {
    let is_at = |word| source.get(fault.at..).is_some_and(|rest| rest.starts_with(word));
    if ["NaN", "Infinity", "-Infinity"].into_iter().any(is_at) {
        Fault::new(fault.at, "invalid JSON: it has no NaN or Infinity; write a number or null")
    } else if is_at("```") {
        Fault::new(fault.at, "invalid JSON: remove the Markdown code fence")
    } else {
        fault
    }
}

/// Both libraries refuse the lone surrogates that JavaScript writes. They only find where the strings are, so they can
/// read a copy of the same length that has none.
fn without_surrogates(source: &str) -> Cow<'_, str> {
    ["\\ud", "\\uD"].into_iter().fold(Cow::Borrowed(source), |text, half| {
        if text.contains(half) { Cow::Owned(text.replace(half, "\\u1")) } else { text }
    })
}

/// A copy with blanks for comments and trailing commas, up to the first fault.
fn without_comments(source: &str) -> String {
    let mut masked = source.as_bytes().to_vec();
    let mut scanner = Scanner::new(source, &ScannerOptions::default());
    let (mut follows_value, mut comma) = (false, None);
    while let Ok(Some(token)) = scanner.scan() {
        let span = scanner.token_start()..scanner.token_end();
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => {
                masked[span].fill(b' ');
                continue;
            }
            Token::CloseBrace | Token::CloseBracket if let Some(at) = comma => masked[at] = b' ',
            _ => {}
        }
        comma = (follows_value && token == Token::Comma).then_some(scanner.token_start());
        follows_value = !matches!(token, Token::OpenBrace | Token::OpenBracket | Token::Comma | Token::Colon);
    }
    String::from_utf8(masked).expect("whole characters were blanked")
}

impl From<JiterError> for Fault {
    fn from(error: JiterError) -> Self {
        Self::new(error.index, format_args!("invalid JSON: {}", error.error_type))
    }
}

struct Reader<'s> {
    jiter: Jiter<'s>,
    /// What jiter reads.
    read: &'s str,
    builder: Builder<'s>,
    /// The first backslash that no string has taken yet: one search serves many strings.
    backslash: usize,
}

impl<'s> Reader<'s> {
    fn new(source: &'s str, read: &'s str) -> Self {
        Self {
            jiter: Jiter::new(read.as_bytes()),
            read,
            builder: Builder::new(source),
            backslash: backslash(source, 0),
        }
    }

    fn values(mut self, allows_several: bool) -> Result<Tree, Fault> {
        loop {
            let next = self.jiter.peek()?;
            self.value(next)?;
            if !allows_several || self.read.as_bytes()[self.jiter.current_index()..].trim_ascii_start().is_empty() {
                self.jiter.finish()?;
                return Ok(self.builder.finish());
            }
        }
    }

    #[inline(always)]
    fn value(&mut self, peek: Peek) -> Result<(), Fault> {
        if peek != Peek::String {
            return self.other_value(peek);
        }
        let span = span_in(self.read, self.jiter.known_bytes()?);
        self.string(span)
    }

    fn other_value(&mut self, peek: Peek) -> Result<(), Fault> {
        let (read, start) = (self.read, self.jiter.current_index());
        let kind = match peek {
            Peek::Object => {
                self.builder.open(Kind::Object, start)?;
                let mut key = self.jiter.next_object_bytes()?.map(|key| span_in(read, key));
                while let Some(span) = key {
                    self.string(span)?;
                    let value = self.jiter.peek()?;
                    self.value(value)?;
                    key = self.jiter.next_key_bytes()?.map(|key| span_in(read, key));
                }
                self.builder.close(self.jiter.current_index());
                return Ok(());
            }
            Peek::Array => {
                self.builder.open(Kind::Array, start)?;
                let mut element = self.jiter.known_array()?;
                while let Some(value) = element {
                    self.value(value)?;
                    element = self.jiter.array_step()?;
                }
                self.builder.close(self.jiter.current_index());
                return Ok(());
            }
            Peek::Null => self.jiter.known_null().map(|()| Kind::Null)?,
            Peek::True | Peek::False => self.jiter.known_bool(peek).map(|_| Kind::Bool)?,
            _ => self.jiter.known_number_bytes(peek).map(|_| Kind::Number)?,
        };
        self.builder.push(kind, false, start..self.jiter.current_index());
        Ok(())
    }

    #[inline(always)]
    fn string(&mut self, span: Range<usize>) -> Result<(), Fault> {
        if self.backslash >= span.end {
            self.builder.push(Kind::String, false, span);
            return Ok(());
        }
        self.backslash = backslash(self.builder.source, span.end);
        unescape(&mut self.builder, span)
    }
}

fn backslash(source: &str, from: usize) -> usize {
    memchr::memchr(b'\\', &source.as_bytes()[from..]).map_or(usize::MAX, |at| from + at)
}

fn span_in(source: &str, part: &[u8]) -> Range<usize> {
    let start = part.as_ptr().addr() - source.as_ptr().addr();
    start..start + part.len()
}

/// Our own unescaping, because libraries neither keep offsets nor accept lone surrogates.
fn unescape(builder: &mut Builder, span: Range<usize>) -> Result<(), Fault> {
    let (source, tree) = (&builder.source[..span.end], &mut builder.tree);
    let unit = |at: usize| {
        let digits = source.get(at..at + 6)?.strip_prefix("\\u")?;
        digits.chars().try_fold(0, |unit, digit| Some(unit << 4 | digit.to_digit(16)? as u16))
    };
    let (start, mut at) = (tree.decoded.len(), span.start);
    tree.decoded.reserve(span.len() + 1);
    while at < span.end {
        tree.to_source.anchor(tree.decoded.len(), at);
        if source.as_bytes()[at] != b'\\' {
            let end = backslash(source, at).min(span.end);
            tree.decoded.push_str(&source[at..end]);
            at = end;
            continue;
        }
        let (c, length) = match source.as_bytes().get(at + 1) {
            Some(b'n') => ('\n', 2),
            Some(b't') => ('\t', 2),
            Some(b'r') => ('\r', 2),
            Some(b'b') => ('\x08', 2),
            Some(b'f') => ('\x0c', 2),
            Some(&plain @ (b'"' | b'\\' | b'/')) => (plain as char, 2),
            _ => {
                let first = unit(at).ok_or_else(|| Fault::new(at, "invalid JSON: invalid escape"))?;
                let units = std::iter::once(first).chain(std::iter::once_with(|| unit(at + 6)).flatten());
                match char::decode_utf16(units).next() {
                    Some(Ok(c)) => (c, 6 * c.len_utf16()),
                    _ => {
                        tree.lone_surrogates.push((tree.decoded.len() as u32, first));
                        (char::REPLACEMENT_CHARACTER, 6)
                    }
                }
            }
        };
        tree.decoded.push(c);
        at += length;
    }
    builder.push_decoded(Kind::String, start, span.end);
    Ok(())
}
