//! Plain text in labelled, wrapped paragraphs.

use unicode_width::UnicodeWidthStr;

use crate::text::visible;

const WIDTH: usize = 100;

/// Text for a terminal. Whatever is added is escaped, since a pack may be hostile too.
#[derive(Default)]
pub(super) struct Page(pub String);

impl Page {
    /// Starts a section, after an empty line.
    pub(super) fn heading(&mut self, text: &str) {
        self.0.push('\n');
        self.paragraph("", text);
    }

    /// Writes `label` and then `text`, whose further lines stand under its first.
    pub(super) fn paragraph(&mut self, label: &str, text: &str) {
        let (label, text) = (visible(label), visible(text));
        let margin = label.width();
        let mut column = margin;
        self.0.push_str(&label);
        for (position, word) in text.split(' ').enumerate() {
            if position > 0 && column + 1 + word.width() > WIDTH {
                self.0.push('\n');
                self.0.push_str(&" ".repeat(margin));
                column = margin;
            } else if position > 0 {
                self.0.push(' ');
                column += 1;
            }
            self.0.push_str(word);
            column += word.width();
        }
        self.0.push('\n');
    }

    /// Writes a paragraph for each text, indented, with `label` before the first.
    pub(super) fn rows(&mut self, label: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        for (position, text) in texts.into_iter().enumerate() {
            self.paragraph(&format!("   {:10} ", if position == 0 { label } else { "" }), text.as_ref());
        }
    }
}
