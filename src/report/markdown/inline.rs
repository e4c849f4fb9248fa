//! Hostile text inside a line of Markdown.
//!
//! Backslashes are not enough: GitHub turns addresses, `@names` and `#1` into links after it has parsed the Markdown.
//! It leaves code spans alone, so those are the escape. The text has already been made one visible line.

/// A code span that holds exactly `text`.
pub(super) fn code(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    // Parsers give up on very long delimiters, and would then read the text as Markdown.
    if longest_run > 8 {
        return code(&text.replace('`', "<U+0060>"));
    }
    let ticks = "`".repeat(longest_run + 1);
    let is_stripped = text.starts_with(' ') && text.ends_with(' ') && !text.trim_matches(' ').is_empty();
    let pad = if longest_run > 0 || is_stripped { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

/// A sentence in which each word that Markdown or GitHub could act on is a code span.
pub(super) fn words(text: &str) -> String {
    let is_plain = |word: &str| {
        let lower = word.to_ascii_lowercase();
        let is_issue = lower.split("gh-").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let is_link = word.contains("://") || lower.contains("www.") || is_issue;
        let may_be_emoji = word.matches(':').count() > 1;
        !is_link && !may_be_emoji && word.chars().all(|c| !c.is_ascii_punctuation() || ".,;:'\"()-/?%".contains(c))
    };
    let word = |word: &str| {
        let (body, end) = word.split_at(word.trim_end_matches(['.', ',', ';', ':']).len());
        let quoted = body.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).filter(|it| !it.is_empty());
        if is_plain(word) { word.to_owned() } else { code(quoted.unwrap_or(body)) + end }
    };
    text.split(' ').filter(|word| !word.is_empty()).map(word).collect::<Vec<_>>().join(" ")
}

/// One row of a table. A bar would end its cell even inside a code span, and parsers differ on how to escape it.
pub(super) fn row(cells: impl IntoIterator<Item = String>) -> String {
    cells.into_iter().map(|cell| format!("| {} ", cell.replace('|', "<U+007C>"))).collect::<String>() + "|\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_span_cannot_be_closed_from_inside() {
        assert_eq!(code("a `` <b>"), "``` a `` <b> ```");
        assert_eq!(code(" a "), "`  a  `");
    }

    #[test]
    fn only_active_words_become_code() {
        assert_eq!(words("Ask @all, see https://a.example (now)."), "Ask `@all`, see `https://a.example` (now).");
        assert_eq!(words("GH-1 is high-end :skull:"), "`GH-1` is high-end `:skull`:");
        assert_eq!(words("new parameter `note`; ![x](y)"), "new parameter `note`; `![x](y)`");
    }
}
