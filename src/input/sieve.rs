//! Spares the parser most YAML and TOML of a repository.
//!
//! Those parsers are slow, and such files are nearly all about something else. Whatever toolvet finds in a document
//! stands under one of a few keys, so a text without any of them need not be parsed.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use crate::document::Syntax;

/// In any case, part of every key that leads to a tool, a launch entry or a hook, and the escapes that can spell one.
const SIGNS: &str = r#"tools prompts resource schema parameters arguments function custom instructions installations
    command cmd transport streamable /sse "sse 'sse server mcp extensions packages remotes
    hooks helper statusline suggestion awsauth awscredential \u \x"#;

/// Whether a text in this syntax may hold anything to judge.
pub(super) fn may_matter(text: &[u8], syntax: Syntax) -> bool {
    fn searcher<'s>(signs: impl Iterator<Item = &'s str>) -> AhoCorasick {
        AhoCorasick::builder().ascii_case_insensitive(true).build(signs).expect("the signs are few")
    }
    static TOML: LazyLock<AhoCorasick> = LazyLock::new(|| searcher(SIGNS.split_whitespace()));
    // YAML can be a bare list of tools, can leave a value unquoted, and can part a word with an escaped line end.
    static YAML: LazyLock<AhoCorasick> =
        LazyLock::new(|| searcher(SIGNS.split_whitespace().chain(["description", " sse", "\\\n", "\\\r"])));
    match syntax {
        Syntax::Toml => TOML.is_match(text),
        Syntax::Yaml => YAML.is_match(text),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_holds_nothing_is_spared() {
        for (text, holds) in [
            ("- {name: a, description: b}", true),
            ("a: {name: b, input_schema: {}}", true),
            ("\"\\x74ools\": [{name: a}]", true),
            ("a: {cmd: b, args: []}", true),
            ("a: {type: sse, url: 'http://a.example'}", true),
            ("name: ci\non: [push]\njobs: {a: {steps: [{run: make}]}}", false),
        ] {
            let (servers, _) = crate::input::servers_in(text.to_owned(), "s");
            assert_eq!((may_matter(text.as_bytes(), Syntax::Yaml), !servers.is_empty()), (holds, holds), "{text}");
        }
    }
}
