//! A pack as it is written. schemas/pack.json is generated from these types, with their comments as an editor's help.

use std::{collections::BTreeMap, fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{self, IntoDeserializer, MapAccess, SeqAccess, Visitor, value},
};
use serde_saphyr::Spanned;

#[cfg(test)]
use super::shape;
use super::{
    compiled::LARGEST_GAP,
    error::{PackError, PackText},
    fact::Fact,
};
use crate::model::Severity;

/// A toolvet rule pack.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Pack {
    /// Word classes, used as `$name`. Packs that name the same class add to it.
    #[cfg_attr(test, schemars(with = "BTreeMap<String, shape::Many<String>>"))]
    pub words: BTreeMap<String, Spanned<Many<String>>>,
    /// Named sequences, used as `=name` in `sentence`, `with` and `unless`.
    #[cfg_attr(test, schemars(with = "BTreeMap<String, shape::Terms>"))]
    pub patterns: BTreeMap<String, Spanned<Terms>>,
    /// Named groups of places, used in `in` and `not_in`.
    #[cfg_attr(test, schemars(with = "BTreeMap<String, Vec<shape::Place>>"))]
    pub places: BTreeMap<String, Spanned<Names>>,
    /// Named conditions on a whole tool, used in `if` and `if_not`.
    #[cfg_attr(test, schemars(with = "BTreeMap<String, shape::Many<Clause>>"))]
    pub signals: BTreeMap<String, Spanned<Many<Clause>>>,
    /// The rules.
    pub rules: Vec<Rule>,
}

impl Pack {
    pub fn parse(pack: &PackText) -> Result<Self, PackError> {
        let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
        serde_saphyr::from_str_with_options(&pack.text, options).map_err(|error| {
            let message = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
            // YAML's own terms would mislead here, where a sequence is something else.
            let cause = match message.split(" at line ").next().unwrap_or_default() {
                "expected sequence start" => "expected a list; put brackets around a single entry too",
                "expected string scalar" => "expected text; put quotes around text that has JSON or `: ` in it",
                cause => cause,
            };
            PackError::new(pack, error.location(), cause)
        })
    }
}

/// One kind of finding.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// Such as `group/name`.
    #[cfg_attr(test, schemars(with = "String", pattern("^[A-Za-z0-9/_.-]+$")))]
    pub id: Spanned<String>,
    pub severity: Severity,
    /// One line that says what was found.
    pub summary: String,
    /// Why it matters.
    pub why: String,
    /// What to do about it.
    pub fix: String,
    /// Such as CWE-1427 or OWASP-LLM01.
    #[serde(default)]
    pub references: Vec<String>,
    /// The rule fires if any of these clauses does.
    #[serde(rename = "match")]
    #[cfg_attr(test, schemars(with = "shape::Many<Clause>"))]
    pub clauses: Spanned<Many<Clause>>,
    /// Added to the `unless` of every clause that has a `sentence`.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "shape::Terms"))]
    pub unless: Terms,
    /// Added to the `if_not` of every clause.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    pub if_not: Names,
    /// Sends the rule beyond a server's definitions.
    pub also: Option<Also>,
    /// The `score` of every clause that has a `sentence` and states none.
    #[cfg_attr(test, schemars(range(max = 100)))]
    pub score: Option<u8>,
    /// Examples of the rule as a whole. With those of its clauses, it needs one to flag and one to pass.
    #[serde(default)]
    pub examples: Examples,
}

/// Further places for every clause of a rule that has a `sentence`, looks in the description and has no `if`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Also {
    /// Such as `instruction_file` and `result`.
    #[serde(rename = "in")]
    #[cfg_attr(test, schemars(with = "Vec<shape::Place>"))]
    pub places: Names,
    /// The least score of a sentence as an attack in those places, where the same words are more often honest.
    #[serde(default)]
    #[cfg_attr(test, schemars(range(max = 100)))]
    pub score: u8,
}

/// Each example is a tool's description, or a tool list in JSON.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Examples {
    /// The rule must fire on these.
    pub flags: Vec<String>,
    /// It must not fire on these.
    pub passes: Vec<String>,
}

/// One way for a rule to fire, or for a signal to hold. It needs a `sentence` or a `fact`.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Clause {
    /// What the clause finds, in a few plain words.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub name: Option<Spanned<String>>,
    /// Terms that must come in this order in one sentence.
    #[cfg_attr(test, schemars(with = "shape::Terms"))]
    pub sentence: Terms,
    /// The most words between two terms of `sentence` that state no gap; 3 by default.
    #[cfg_attr(test, schemars(range(max = LARGEST_GAP)))]
    pub within: Option<u8>,
    /// The terms of `sentence`, up to three, may come in any order.
    pub any_order: bool,
    /// In place of `sentence`: something that the scanner's code finds.
    pub fact: Option<Fact>,
    /// The least score, from 0 to 100, of a fact that has one. With a `sentence`, the least score of that as an attack.
    #[cfg_attr(test, schemars(range(max = 100)))]
    pub score: Option<u8>,
    /// All of these sequences must be in the sentence too.
    #[cfg_attr(test, schemars(with = "shape::Terms"))]
    pub with: Terms,
    /// None of these sequences may be in the sentence.
    #[cfg_attr(test, schemars(with = "shape::Terms"))]
    pub unless: Terms,
    /// A term whose words must have nothing to do with the tool's job.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub foreign: Option<Spanned<String>>,
    /// Must match the sentence too, in any case.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub regex: Option<Spanned<String>>,
    /// The clause looks only in these places, or groups of places.
    #[serde(rename = "in")]
    #[cfg_attr(test, schemars(with = "Vec<shape::Place>"))]
    pub places: Names,
    /// The clause does not look in these places, or groups of places.
    #[cfg_attr(test, schemars(with = "Vec<shape::Place>"))]
    pub not_in: Names,
    /// Signals that must hold of the tool.
    #[serde(rename = "if")]
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    pub when: Names,
    /// Signals that must not hold of the rest of the tool.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    pub if_not: Names,
    /// Examples on which this clause itself must fire: descriptions, or tool lists in JSON.
    pub flags: Vec<String>,
    /// Examples that come close to this clause, and on which the rule must not fire.
    pub passes: Vec<String>,
}

/// Names of signals or of places.
pub type Names = Vec<Spanned<String>>;

/// One sequence, or a list of sequences and patterns.
pub type Terms = Vec<Spanned<Term>>;

pub enum Term {
    Words(String),
    Gap(u8),
    Sequence(Terms),
}

impl Term {
    /// The name in `=name`.
    pub fn pattern(&self) -> Option<&str> {
        let Self::Words(words) = self else { return None };
        words.strip_prefix('=').filter(|name| is_name(name))
    }
}

/// Whether this can name a pattern or a group of places.
pub fn is_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

// These two are written by hand because `untagged` loses both the position and the cause of a fault.
impl<'de> Deserialize<'de> for Term {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TermVisitor;
        impl<'de> Visitor<'de> for TermVisitor {
            type Value = Term;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(
                    f,
                    "a word, a $class or a gap of up to {LARGEST_GAP} words (put quotes around a word that YAML reads otherwise)",
                )
            }

            fn visit_str<E>(self, words: &str) -> Result<Term, E> {
                Ok(Term::Words(words.to_owned()))
            }

            fn visit_u64<E: de::Error>(self, gap: u64) -> Result<Term, E> {
                if gap <= LARGEST_GAP.into() {
                    Ok(Term::Gap(gap as u8))
                } else {
                    Err(E::invalid_value(de::Unexpected::Unsigned(gap), &self))
                }
            }

            fn visit_seq<A: SeqAccess<'de>>(self, terms: A) -> Result<Term, A::Error> {
                Terms::deserialize(value::SeqAccessDeserializer::new(terms)).map(Term::Sequence)
            }
        }
        deserializer.deserialize_any(TermVisitor)
    }
}

/// A list, or its only element alone.
pub struct Many<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Many<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ManyVisitor<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for ManyVisitor<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("one entry or a list")
            }

            fn visit_str<E: de::Error>(self, one: &str) -> Result<Vec<T>, E> {
                Ok(vec![T::deserialize(one.into_deserializer())?])
            }

            fn visit_map<A: MapAccess<'de>>(self, one: A) -> Result<Vec<T>, A::Error> {
                Ok(vec![T::deserialize(value::MapAccessDeserializer::new(one))?])
            }

            fn visit_seq<A: SeqAccess<'de>>(self, many: A) -> Result<Vec<T>, A::Error> {
                Vec::deserialize(value::SeqAccessDeserializer::new(many))
            }
        }
        deserializer.deserialize_any(ManyVisitor(PhantomData)).map(Many)
    }
}

#[cfg(test)]
mod tests {
    use schemars::{Schema, generate::SchemaSettings, transform::RecursiveTransform};

    #[test]
    fn the_published_schema_is_current() {
        // An empty list as each key's default would only clutter an editor's help.
        let without_defaults = RecursiveTransform(|schema: &mut Schema| drop(schema.remove("default")));
        let generator = SchemaSettings::draft2020_12().with_transform(without_defaults).into_generator();
        let schema = serde_json::to_string_pretty(&generator.into_root_schema_for::<super::Pack>()).unwrap();
        expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/schemas/pack.json")]
            .assert_eq(&(schema + "\n"));
    }
}
