//! The words by which a definition states its job, to tell what is foreign to it.

use rustc_hash::FxHashSet;

use crate::{
    input::{Item, ItemKind, Server, Tool},
    text::{
        fold::{Folded, is_spaceless},
        name_words,
        tokens::{Sentences, hash_word},
    },
};

/// Words that any job and any attack may share.
const EMPTY_WORDS: [&str; 24] = [
    "the", "and", "any", "all", "for", "you", "your", "use", "user", "users", "using", "this", "that", "with", "from",
    "tool", "tools", "file", "files", "data", "when", "before", "full", "local",
];
/// No first sentence is longer, and a hostile one costs no more.
const LONGEST_SUMMARY: usize = 600;

pub(super) struct Purpose {
    name: FxHashSet<u64>,
    summary: FxHashSet<u64>,
}

impl Purpose {
    /// A tool's job is its name and its first sentence. A server's is the names of its tools.
    pub(super) fn of(item: &Item, server: &Server) -> Self {
        let is_servers_text = matches!(item.kind, ItemKind::Instructions | ItemKind::Description | ItemKind::Title);
        let name = if is_servers_text {
            server.tools().flat_map(|tool| stems(tool.name())).collect()
        } else {
            stems(item.name()).collect()
        };
        let (description, mut folded, mut tokens) = (Tool::new(item).description(), Folded::default(), Vec::new());
        folded.prose(&description[..description.floor_char_boundary(LONGEST_SUMMARY)]);
        Sentences::new(&folded).next(&mut tokens);
        Self { name, summary: stems(&folded.text()[..tokens.last().map_or(0, |last| last.end as usize)]).collect() }
    }

    /// Whether none of `words` is in the job. The first sentence cannot excuse itself.
    pub(super) fn lacks(&self, words: &str, is_summary: bool) -> bool {
        !stems(words).any(|stem| self.name.contains(&stem) || (!is_summary && self.summary.contains(&stem)))
    }
}

/// A word's first four letters; in a script without spaces, every pair of characters.
fn stems(text: &str) -> impl Iterator<Item = u64> {
    let is_telling = |word: &&str| word.len() >= 3 && !EMPTY_WORDS.iter().any(|empty| empty.eq_ignore_ascii_case(word));
    name_words(text).filter(is_telling).flat_map(|word| {
        let starts = word.char_indices().filter(|&(at, c)| at == 0 || is_spaceless(c));
        starts.map(|(at, c)| {
            let length: usize = word[at..].chars().take(if is_spaceless(c) { 2 } else { 4 }).map(char::len_utf8).sum();
            let stem = &word.as_bytes()[at..at + length];
            // "key" and "keys", "env" and "envs".
            hash_word(stem.strip_suffix(b"s").unwrap_or(stem))
        })
    })
}
