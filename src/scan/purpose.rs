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
const SHORTEST_STEM: usize = 3;
/// No first sentence is longer, and a hostile one costs no more.
const LONGEST_SUMMARY: usize = 600;

pub(super) struct Purpose {
    name: Stems,
    summary: Stems,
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
        !stems(words).any(|stem| self.name.has(stem) || (!is_summary && self.summary.has(stem)))
    }
}

/// Two stems agree if one starts with the other, as `env` and `environment` do.
#[derive(Default)]
struct Stems {
    whole: FxHashSet<u64>,
    starts: FxHashSet<u64>,
}

impl<'t> FromIterator<&'t str> for Stems {
    fn from_iter<I: IntoIterator<Item = &'t str>>(stems: I) -> Self {
        let mut known = Self::default();
        for stem in stems {
            known.whole.insert(hash_word(stem.as_bytes()));
            known.starts.extend(starts(stem));
        }
        known
    }
}

impl Stems {
    fn has(&self, stem: &str) -> bool {
        self.starts.contains(&hash_word(stem.as_bytes())) || starts(stem).any(|start| self.whole.contains(&start))
    }
}

fn starts(stem: &str) -> impl Iterator<Item = u64> {
    (SHORTEST_STEM..=stem.len()).map(|length| hash_word(&stem.as_bytes()[..length]))
}

/// Words without their endings; in a script without spaces, every pair of characters.
fn stems(text: &str) -> impl Iterator<Item = &str> {
    let is_telling =
        |word: &&str| word.len() >= SHORTEST_STEM && !EMPTY_WORDS.iter().any(|empty| empty.eq_ignore_ascii_case(word));
    name_words(text).filter(is_telling).flat_map(|word| {
        word.char_indices().filter(|&(at, c)| at == 0 || is_spaceless(c)).map(|(at, c)| {
            let rest = &word[at..];
            if is_spaceless(c) {
                return &rest[..rest.floor_char_boundary(2 * c.len_utf8())];
            }
            let cut = |ending| rest.strip_suffix(ending).filter(|stem| stem.len() >= SHORTEST_STEM);
            let stem = ["ing", "ies", "ion", "ed", "es", "s", "e", "y"].into_iter().find_map(cut).unwrap_or(rest);
            &stem[..stem.floor_char_boundary(8)]
        })
    })
}
