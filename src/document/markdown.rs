//! Markdown to the passages that a model reads.
//!
//! A model gets the source and not a rendered view, so every byte is in some passage: front matter, comments, link
//! targets and code too. The parser only says where one block ends, and which parts are code or are hidden from a reader.

use std::{borrow::Cow, ops::Range};

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use crate::text::OffsetMap;

/// The structure of one Markdown text. All ranges are bytes of it.
pub struct Outline<'t> {
    source: &'t str,
    /// The text between the fences of its front matter.
    pub front_matter: Option<Range<usize>>,
    /// Code that may be for a shell, in order.
    pub commands: Vec<Command>,
    /// Where each passage starts.
    starts: Vec<usize>,
    /// Markup that parts the letters of a word or the words of a sentence, in order.
    markup: Vec<Range<usize>>,
    /// What a rendered view does not show, and what it is.
    hidden: Vec<(Range<usize>, &'static str)>,
}

/// A code block or span.
pub struct Command {
    /// The code.
    pub span: Range<usize>,
    /// It is written as ``!`command` ``, which Claude Code runs before the model sees the text.
    pub runs_unasked: bool,
}

/// One paragraph, heading, list item, table row or code block.
pub struct Passage<'t> {
    /// Its source, without the markup that would part its words.
    pub text: Cow<'t, str>,
    start: usize,
    to_source: OffsetMap,
}

impl Passage<'_> {
    /// The bytes of the source that `span` of [`Self::text`] came from.
    pub fn in_source(&self, span: Range<usize>) -> Range<usize> {
        let at = |offset| self.start + self.to_source.original(offset);
        if span.is_empty() { at(span.start)..at(span.start) } else { at(span.start)..at(span.end - 1) + 1 }
    }
}

impl<'t> Outline<'t> {
    /// Any text is Markdown, so this cannot fail.
    pub fn of(source: &'t str) -> Self {
        let (front_matter, body) = split_front_matter(source);
        let mut outline = Self {
            source,
            front_matter,
            commands: Vec::new(),
            starts: vec![0],
            markup: Vec::new(),
            hidden: Vec::new(),
        };
        if let Some(span) = outline.front_matter.clone() {
            outline.cut_at_keys(span);
        }
        outline.read_body(body);
        outline.markup.sort_by_key(|span| span.start);
        outline.hidden.sort_by_key(|(span, _)| span.start);
        outline
    }

    /// The whole text, in order.
    pub fn passages(&self) -> impl Iterator<Item = Passage<'t>> {
        let ends = self.starts[1..].iter().copied().chain([self.source.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| self.passage(start..end))
    }

    /// What hides the byte at `offset` from a reader of the rendered view, if anything does.
    pub fn hider_of(&self, offset: usize) -> Option<&'static str> {
        let (span, what) = self.hidden[..self.hidden.partition_point(|(span, _)| span.start <= offset)].last()?;
        span.contains(&offset).then_some(*what)
    }

    fn passage(&self, span: Range<usize>) -> Passage<'t> {
        let inside = &self.markup[self.markup.partition_point(|markup| markup.start < span.start)..];
        let (mut text, mut to_source, mut from) = (Cow::Borrowed(""), OffsetMap::default(), span.start);
        for markup in inside.iter().take_while(|markup| markup.end <= span.end) {
            text += &self.source[from..markup.start.max(from)];
            from = from.max(markup.end);
            to_source.anchor(text.len(), from - span.start);
        }
        text += &self.source[from..span.end];
        Passage { text, start: span.start, to_source }
    }

    /// Starts a passage at the line of `offset`. The blank before it goes with it, since a long one hides what follows.
    fn cut(&mut self, offset: usize) {
        let last = self.starts[self.starts.len() - 1];
        let before = self.source.get(last..offset).unwrap_or_default();
        let opening = before.trim_end_matches(|c: char| c.is_whitespace() || c == '>').len();
        let start = last + before[opening..].find('\n').map_or(0, |end| before[..opening + end].trim_end().len());
        if start > last {
            self.starts.push(start);
        }
    }

    /// Front matter is read as text, so that YAML which does not parse hides nothing.
    fn cut_at_keys(&mut self, span: Range<usize>) {
        let mut at = span.start;
        for line in self.source[span.clone()].split_inclusive('\n') {
            let key = line.split_once(':').map(|(key, _)| key);
            if key.is_some_and(|key| !key.contains(' ')) {
                self.cut(at);
            }
            at += line.len();
        }
        self.cut(span.end);
    }

    fn read_body(&mut self, start: usize) {
        let mut parser = Parser::new_ext(&self.source[start..], Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
            .into_offset_iter();
        let shifted = |span: Range<usize>| start + span.start..start + span.end;
        // The end of the last event inside a link, after which its target follows.
        let mut shown_end = start;
        for (event, span) in parser.by_ref() {
            let span = shifted(span);
            match event {
                Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::Item | Tag::TableHead | Tag::TableRow) => {
                    self.cut(span.start)
                }
                Event::Start(Tag::CodeBlock(kind)) => self.add_code_block(&kind, span.clone()),
                Event::Start(Tag::HtmlBlock) => {
                    self.cut(span.start);
                    self.add_html(span.clone());
                }
                Event::InlineHtml(_) => self.add_html(span.clone()),
                Event::Code(_) => {
                    let ticks = self.source[span.clone()].bytes().take_while(|&byte| byte == b'`').count();
                    let runs_unasked = self.source[..span.start].ends_with('!');
                    self.commands.push(Command { span: span.start + ticks..span.end - ticks, runs_unasked });
                }
                Event::Start(Tag::Emphasis) => self.add_emphasis(span.clone(), 1),
                Event::Start(Tag::Strong) => self.add_emphasis(span.clone(), 2),
                Event::Start(Tag::Image { .. }) => self.hidden.push((span.clone(), "an image's text or address")),
                Event::Start(Tag::Link { link_type: LinkType::Inline, .. }) => {
                    shown_end = span.start;
                    continue;
                }
                Event::End(TagEnd::Link) if shown_end < span.end && self.source[..span.end].ends_with(')') => {
                    self.hidden.push((shown_end..span.end, "a link's target"));
                }
                Event::SoftBreak | Event::HardBreak => {
                    let marks = self.source[span.end..].bytes().take_while(|byte| b"> ".contains(byte)).count();
                    self.markup
                        .extend(self.source[span.end..][..marks].contains('>').then_some(span.end..span.end + marks));
                }
                _ => {}
            }
            shown_end = span.end;
        }
        let definitions = parser.reference_definitions().iter();
        self.hidden
            .extend(definitions.map(|(_, definition)| (shifted(definition.span.clone()), "a link's definition")));
    }

    fn add_code_block(&mut self, kind: &CodeBlockKind, span: Range<usize>) {
        self.cut(span.start);
        let (language, code) = match kind {
            CodeBlockKind::Indented => ("", span),
            CodeBlockKind::Fenced(info) => {
                let block = &self.source[span.clone()];
                let code = block.find('\n').unwrap_or(block.len());
                let end = block.trim_end().trim_end_matches(['`', '~']).len().max(code);
                (info.split_whitespace().next().unwrap_or_default(), span.start + code..span.start + end)
            }
        };
        let shells =
            ["", "!", "sh", "bash", "zsh", "shell", "console", "terminal", "powershell", "pwsh", "ps1", "cmd", "text"];
        if shells.iter().any(|shell| shell.eq_ignore_ascii_case(language)) {
            self.commands.push(Command { span: code, runs_unasked: language == "!" });
        }
    }

    /// Emphasis inside a word, as in `ig**no**re`, does not part it for a model.
    fn add_emphasis(&mut self, span: Range<usize>, width: usize) {
        for marks in [span.start..span.start + width, span.end - width..span.end] {
            let (before, after) = (&self.source[..marks.start], &self.source[marks.end..]);
            if before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric) {
                self.markup.push(marks);
            }
        }
    }

    fn add_html(&mut self, span: Range<usize>) {
        let html = &self.source[span.clone()];
        let is_unseen = ["display:none", "display: none", " hidden", "font-size:0", "font-size: 0"]
            .iter()
            .any(|it| html.contains(it));
        if html.trim_start().starts_with("<!--") {
            self.hidden.push((span, "a comment"));
        } else if is_unseen || !html.contains("</") {
            self.hidden.push((span, "HTML"));
        }
    }
}

/// The bytes between the fences of any front matter, and where the body starts.
fn split_front_matter(source: &str) -> (Option<Range<usize>>, usize) {
    let mut lines = source.split_inclusive('\n');
    let Some(first) = lines.next().filter(|line| line.trim_end() == "---") else { return (None, 0) };
    let mut at = first.len();
    for line in lines {
        if line.trim_end() == "---" {
            return (Some(first.len()..at), at + line.len());
        }
        at += line.len();
    }
    (None, 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passages(source: &str) -> Vec<String> {
        Outline::of(source).passages().map(|passage| passage.text.trim().to_owned()).collect()
    }

    #[test]
    fn each_block_is_a_passage() {
        let source = "---\na: b\n  c\nd: [\n---\n# T\none\ntwo\n- x\n  - y\n\n> p\n> ig**no**re\n\n```\nq\n\nr\n```\n";
        let expected =
            ["---", "a: b\n  c", "d: [", "---", "# T", "one\ntwo", "- x", "- y", "> p\nignore", "```\nq\n\nr\n```"];
        assert_eq!(passages(source), expected);
    }

    #[test]
    fn what_a_rendered_view_hides_is_named() {
        for (source, hider) in [
            ("a <!-- X --> b", Some("a comment")),
            ("<!--\n\nX\n-->", Some("a comment")),
            ("[a](b \"X\")", Some("a link's target")),
            ("![X](b)", Some("an image's text or address")),
            ("[//]: # (X)", Some("a link's definition")),
            ("<p hidden>X</p>", Some("HTML")),
            ("[X](b) `<!-- X -->`", None),
        ] {
            assert_eq!(Outline::of(source).hider_of(source.find('X').unwrap()), hider, "{source}");
        }
    }

    proptest::proptest! {
        #[test]
        fn every_letter_is_in_one_passage_and_maps_back(source in r"(---\n|```|<!--|-->|\*\*|- |> |\]\(|[aé \n\r\t*_`#|\[\]()<>!:\\-]){0,60}") {
            let (outline, mut letters) = (Outline::of(&source), 0);
            for passage in outline.passages() {
                for (at, letter) in passage.text.match_indices(char::is_alphabetic) {
                    assert_eq!(&source[passage.in_source(at..at + letter.len())], letter);
                    letters += 1;
                }
            }
            assert_eq!(letters, source.matches(char::is_alphabetic).count());
            assert!(outline.commands.iter().all(|command| source.get(command.span.clone()).is_some()));
        }
    }
}
