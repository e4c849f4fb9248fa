//! The words by which a definition states its job, to tell what is foreign to it.

use crate::{
    input::{Item, Server, Tool},
    text::{chars::is_spaceless, fold::Folded, name_words, sentences::Sentences},
};

/// Words that any job and any attack may share.
const EMPTY_WORDS: [&str; 24] = [
    "the", "and", "any", "all", "for", "you", "your", "use", "user", "users", "using", "this", "that", "with", "from",
    "tool", "tools", "file", "files", "data", "when", "before", "full", "local",
];
/// In bytes.
const SHORTEST_STEM: usize = 3;
const LONGEST_STEM: usize = 8;
/// No first sentence is longer, and a hostile one costs no more.
const LONGEST_SUMMARY: usize = 600;

pub(super) struct Job {
    name: Stems,
    summary: Stems,
}

impl Job {
    /// A server's job is the names of its tools.
    pub(super) fn of_server(server: &Server) -> Self {
        Self { name: server.tools().flat_map(|tool| stems(tool.name())).collect(), summary: Stems(Vec::new()) }
    }

    /// A tool's job is its name and its first sentence.
    pub(super) fn of(item: &Item) -> Self {
        let name = stems(item.name()).collect();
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

/// Each stem's bytes from the top down, sorted, so that stems with one start stand together.
struct Stems(Vec<u64>);

impl<'t> FromIterator<&'t str> for Stems {
    fn from_iter<I: IntoIterator<Item = &'t str>>(stems: I) -> Self {
        let mut packed: Vec<_> = stems.into_iter().map(|stem| pack(stem.as_bytes())).collect();
        packed.sort_unstable();
        Self(packed)
    }
}

impl Stems {
    /// Two stems agree if one starts with the other, as `env` and `environment` do.
    fn has(&self, stem: &str) -> bool {
        let (packed, spare_bits) = (pack(stem.as_bytes()), 8 * (LONGEST_STEM - stem.len()));
        let longer = self.0.get(self.0.partition_point(|&known| known < packed));
        longer.is_some_and(|known| (known ^ packed) >> spare_bits == 0)
            || (SHORTEST_STEM..stem.len()).any(|length| self.0.binary_search(&pack(&stem.as_bytes()[..length])).is_ok())
    }
}

fn pack(stem: &[u8]) -> u64 {
    stem.iter()
        .zip((0..LONGEST_STEM).rev())
        .map(|(byte, place)| u64::from(byte.to_ascii_lowercase()) << (8 * place))
        .sum()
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
            &stem[..stem.floor_char_boundary(LONGEST_STEM)]
        })
    })
}
