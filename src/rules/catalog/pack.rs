//! A pack as it is written. These types mirror schemas/pack.json.

use std::{collections::BTreeMap, fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{self, IntoDeserializer, MapAccess, SeqAccess, Visitor, value},
};
use serde_saphyr::Spanned;

use super::{Fact, PackError, PackText, Place};
use crate::model::{Examples, Severity};

/// The most words that may stand between two terms.
pub const LARGEST_GAP: u8 = 60;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pack {
    pub words: BTreeMap<String, Spanned<Many<String>>>,
    pub signals: BTreeMap<String, Spanned<Many<Clause>>>,
    pub rules: Vec<Rule>,
}

impl Pack {
    pub fn parse(pack: &PackText) -> Result<Self, PackError> {
        let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
        serde_saphyr::from_str_with_options(&pack.text, options).map_err(|error| {
            let message = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
            PackError::new(pack, error.location(), message.split(" at line ").next().unwrap_or_default())
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub id: Spanned<String>,
    pub severity: Severity,
    pub summary: String,
    pub why: String,
    pub fix: String,
    #[serde(default)]
    pub references: Vec<String>,
    #[serde(rename = "match")]
    pub clauses: Spanned<Many<Clause>>,
    /// Applies to every clause, as does `if_not`.
    #[serde(default)]
    pub unless: Terms,
    #[serde(default)]
    pub if_not: Vec<Spanned<String>>,
    pub at_least: Option<u8>,
    pub examples: Examples,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clause {
    pub sign: Option<String>,
    pub weight: Option<u8>,
    pub sentence: Terms,
    pub within: Option<u8>,
    pub any_order: bool,
    pub fact: Option<Fact>,
    pub with: Terms,
    pub unless: Terms,
    pub foreign: Option<Spanned<String>>,
    pub regex: Option<Spanned<String>>,
    #[serde(rename = "in")]
    pub places: Vec<Place>,
    pub not_in: Vec<Place>,
    #[serde(rename = "if")]
    pub when: Vec<Spanned<String>>,
    pub if_not: Vec<Spanned<String>>,
}

/// One sequence, or a list of them.
pub type Terms = Vec<Spanned<Term>>;

pub enum Term {
    Words(String),
    Gap(u8),
    Sequence(Terms),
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
