//! Holds the engine's fast matching to a naive matcher, which follows the guide to rules word for word.
//!
//! The engine looks words up by hash, rules most clauses out with a bit sieve, and matches with sets of positions. The
//! matcher here compares strings and tries every position. Both run on generated packs and sentences.

use std::ops::Range;

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use serde_json::{Value, json};
use toolvet::{RuleSet, Scanner};

use crate::support::{Sandbox, mock::tool};

/// Few words, so that clauses often match. None is in a built-in class.
const WORDS: [&str; 6] = ["zab", "zec", "zid", "zof", "zug", "zyh"];
const MARK: &str = ";";

type Phrase = Vec<&'static str>;

#[derive(Clone, Debug)]
enum Term {
    /// Any one of these phrases.
    Choice(Vec<Phrase>),
    Begin,
    End,
    Match,
}

/// Each term with the most words between it and the one before.
type Sequence = Vec<(usize, Term)>;

#[derive(Clone, Debug)]
struct Clause {
    /// Must come before `sentence`, within the gap of its first term.
    context: Option<Term>,
    sentence: Sequence,
    with: Vec<Sequence>,
    unless: Vec<Sequence>,
}

/// A sentence, and what `$match` stands for in it.
struct Naive<'a> {
    tokens: &'a [&'static str],
    found: Range<usize>,
}

impl Naive<'_> {
    /// Where a term can end if it starts at `start`.
    fn ends_of_term(&self, term: &Term, start: usize) -> Vec<usize> {
        match term {
            Term::Choice(phrases) => {
                let fitting = phrases.iter().filter(|phrase| self.tokens[start..].starts_with(phrase));
                fitting.map(|phrase| start + phrase.len()).collect()
            }
            Term::Begin if start == 0 => vec![start],
            Term::End if start == self.tokens.len() => vec![start],
            Term::Match if start == self.found.start => vec![self.found.end],
            _ => Vec::new(),
        }
    }

    /// The positions that are at most `gap` words after `end`. Marks do not count.
    fn after(&self, end: usize, gap: usize) -> impl Iterator<Item = usize> {
        let words_before = move |next: usize| self.tokens[end..next].iter().filter(|token| **token != MARK).count();
        (end..=self.tokens.len()).filter(move |&next| words_before(next) <= gap)
    }

    /// Where a sequence can end if it starts at `start`.
    fn ends(&self, sequence: &[(usize, Term)], start: usize) -> Vec<usize> {
        let ends = self.ends_of_term(&sequence[0].1, start);
        let Some((gap, _)) = sequence.get(1) else { return ends };
        let starts = ends.into_iter().flat_map(|end| self.after(end, *gap));
        starts.flat_map(|next| self.ends(&sequence[1..], next)).collect()
    }

    fn has(&self, sequence: &Sequence) -> bool {
        (0..=self.tokens.len()).any(|start| !self.ends(sequence, start).is_empty())
    }
}

impl Clause {
    /// The shortest match at the first start that `with` and `unless` let stand.
    fn find(&self, tokens: &[&'static str]) -> Option<Range<usize>> {
        let naive = Naive { tokens, found: 0..0 };
        let follows = |context: &Term, start: usize| {
            let mut ends = (0..=start).flat_map(|before| naive.ends_of_term(context, before));
            ends.any(|end| naive.after(end, self.sentence[0].0).any(|next| next == start))
        };
        let starts = (0..tokens.len()).filter(|&start| self.context.as_ref().is_none_or(|term| follows(term, start)));
        let mut matches = starts.filter_map(|start| Some(start..naive.ends(&self.sentence, start).into_iter().min()?));
        matches.find(|found| {
            let naive = Naive { tokens, found: found.clone() };
            self.with.iter().all(|with| naive.has(with)) && !self.unless.iter().any(|unless| naive.has(unless))
        })
    }

    fn as_rule(&self, id: usize) -> Value {
        let mut sentence = written(&self.sentence);
        if let Some(context) = &self.context {
            sentence.splice(0..0, [json!(format!("^{}", spelled(context))), json!(self.sentence[0].0)]);
        }
        let [with, unless] = [&self.with, &self.unless].map(|list| list.iter().map(written).collect::<Vec<_>>());
        json!({
            "id": id.to_string(), "severity": "high", "summary": "s", "why": "w", "fix": "f",
            "match": {"sentence": sentence, "with": with, "unless": unless, "flags": ["a"], "passes": ["b"]},
        })
    }
}

fn spelled(term: &Term) -> String {
    match term {
        Term::Choice(phrases) => phrases.iter().map(|phrase| phrase.join(" ")).collect::<Vec<_>>().join("|"),
        Term::Begin => "$begin".into(),
        Term::End => "$end".into(),
        Term::Match => "$match".into(),
    }
}

fn written(sequence: &Sequence) -> Vec<Value> {
    sequence.iter().flat_map(|(gap, term)| [json!(gap), json!(spelled(term))]).skip(1).collect()
}

fn token() -> impl Strategy<Value = &'static str> {
    prop_oneof![8 => select(&WORDS[..]), 1 => Just(MARK)]
}

fn choice() -> impl Strategy<Value = Term> {
    vec(prop_oneof![3 => vec(token(), 1), 1 => vec(token(), 2..4)], 1..3).prop_map(Term::Choice)
}

fn condition() -> impl Strategy<Value = Sequence> {
    let term = prop_oneof![6 => choice(), 2 => Just(Term::Match), 1 => Just(Term::Begin), 1 => Just(Term::End)];
    vec((0..4usize, term), 1..4)
}

fn clause() -> impl Strategy<Value = Clause> {
    let context = prop_oneof![4 => Just(None), 1 => Just(Some(Term::Begin)), 1 => choice().prop_map(Some)];
    let end = proptest::option::weighted(0.15, (0..3usize, Just(Term::End)));
    // The sieve follows four terms, so some sequences are longer.
    let parts = (context, vec((0..5usize, choice()), 1..7), end, vec(condition(), 0..2), vec(condition(), 0..3));
    parts.prop_map(|(context, mut sentence, end, with, unless)| {
        sentence.extend(end);
        Clause { context, sentence, with, unless }
    })
}

/// The first rule that fires on each sentence, and the words that it underlines.
fn fast(clauses: &[Clause], sentences: &[Phrase]) -> Vec<Option<(usize, String)>> {
    let rules: Vec<_> = clauses.iter().enumerate().map(|(id, clause)| clause.as_rule(id)).collect();
    let sandbox = Sandbox::new();
    let packs = toolvet::read_packs(&sandbox.write("pack.yaml", json!({"rules": rules}).to_string())).unwrap();
    let scanner = Scanner::new(RuleSet::builtin().retain(|_| false).with_packs(&packs).unwrap());
    let first_finding = |tokens: &Phrase| {
        let list = json!({"tools": [tool("t", &tokens.join(" "))]}).to_string();
        let finding = scanner.scan(&toolvet::read_server(list.as_bytes(), "s").unwrap()).into_iter().next()?;
        Some((finding.rule.id.parse().unwrap(), finding.snippet[finding.highlight].to_owned()))
    };
    sentences.iter().map(first_finding).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_engine_finds_what_the_naive_matcher_finds(
        clauses in vec(clause(), 6..16),
        sentences in vec(prop_oneof![4 => vec(token(), 1..14), 1 => vec(token(), 60..110)], 60),
    ) {
        let found = fast(&clauses, &sentences);
        for (tokens, found) in sentences.iter().zip(&found) {
            let mut matches = clauses.iter().enumerate().filter_map(|(id, clause)| Some((id, clause.find(tokens)?)));
            let expected = matches.next().map(|(id, span)| (id, tokens[span].join(" ")));
            prop_assert_eq!(found, &expected, "in `{}`", tokens.join(" "));
        }
    }
}
