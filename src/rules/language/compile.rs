//! Checks parsed packs and adds them to the compiled rules.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde_saphyr::{Location, Spanned};

use super::{
    builtin::{Builtin, BuiltinSignal},
    classes::Classes,
    compiled::{Clause, Compiled, LARGEST_GAP, Sequence, Target, Trigger, compile_regex},
    error::{Fault, PackError, PackText, unknown},
    fact::Fact,
    members::Members,
    order::{self, Named},
    pack::{self, Names, Pack, Terms},
    place::Place,
    sequences::{Sequences, orders, patterns_in},
    spelling,
    vocabulary::ClassId,
    written::{Part, Written, WrittenClause},
};
use crate::model::{Examples, Rule};

/// The gap between two terms of a `sentence` that states none.
const DEFAULT_GAP: u8 = 3;
/// Patterns that each use the one before twice would otherwise double in size at every step.
const MOST_SEQUENCES_IN_PATTERN: usize = 200;

/// Adds packs to what is already compiled. They may use each other's names, and those that are already there.
pub fn compile(compiled: Compiled, written: Written, texts: &[PackText]) -> Result<(Compiled, Written), PackError> {
    let packs = texts.iter().map(|text| Ok((Pack::parse(text)?, text))).collect::<Result<Vec<_>, _>>()?;
    let Compiled { rules, signals, clauses, vocabulary, .. } = compiled;
    let ids = rules.iter().map(|rule| rule.id.clone()).collect();
    let mut compiler = Compiler { rules, signals, clauses, classes: Classes::new(vocabulary), written, ids };

    // Each pass needs only what the passes before it made, so the order of the packs does not matter.
    packs.iter().try_for_each(|(pack, text)| compiler.declare(pack).map_err(in_pack(text)))?;
    compiler.add_patterns(&packs)?;
    compiler.add_groups_of_places(&packs)?;
    packs.iter().try_for_each(|(pack, text)| compiler.define(pack).map_err(in_pack(text)))?;

    let Compiler { rules, signals, clauses, classes, mut written, .. } = compiler;
    let (vocabulary, terms) = classes.finish();
    written.terms.extend(terms);
    let members = Members::new(&vocabulary, &clauses);
    Ok((Compiled { rules, signals, clauses, vocabulary, members }, written))
}

struct Compiler {
    rules: Vec<Arc<Rule>>,
    signals: Vec<String>,
    clauses: Vec<Clause>,
    classes: Classes,
    written: Written,
    ids: FxHashSet<String>,
}

impl Compiler {
    /// Makes the names of a pack's word classes and signals known.
    fn declare(&mut self, pack: &Pack) -> Result<(), Fault> {
        for (name, words) in &pack.words {
            self.classes.declare(name).map_err(|message| (words.referenced, message))?;
        }
        for (name, clauses) in &pack.signals {
            if BuiltinSignal::named().any(|(known, _)| known == name) {
                return Err((clauses.referenced, format!("the scanner works out `{name}`, so a pack cannot")));
            }
            if !self.signals.contains(name) {
                self.signals.push(name.clone());
            }
        }
        Ok(())
    }

    /// A pattern takes the place of a built-in one of its name, so that a new built-in pattern breaks no pack.
    fn add_patterns(&mut self, packs: &[(Pack, &PackText)]) -> Result<(), PackError> {
        let mut patterns = Vec::new();
        for (pack, text) in packs {
            for (name, Spanned { value, referenced, .. }) in &pack.patterns {
                patterns.push(Named { name, value, pack: text, at: *referenced, uses: patterns_in(value).collect() });
            }
        }
        for Named { name, value, pack, at, .. } in order::by_use("pattern", &patterns)? {
            let sequences = merged(&self.parts(value, 0).map_err(in_pack(pack))?);
            if !(1..=MOST_SEQUENCES_IN_PATTERN).contains(&sequences.len()) {
                let message = format!("the pattern `{name}` needs from 1 to {MOST_SEQUENCES_IN_PATTERN} sequences");
                return Err(PackError::new(pack, Some(*at), message));
            }
            self.written.patterns.insert((*name).to_owned(), sequences);
        }
        Ok(())
    }

    fn add_groups_of_places(&mut self, packs: &[(Pack, &PackText)]) -> Result<(), PackError> {
        let mut groups = Vec::new();
        for (pack, text) in packs {
            for (name, Spanned { value, referenced, .. }) in &pack.places {
                if Place::bits_named(name).is_some() {
                    let message = format!("`{name}` is a place, so a group of places needs another name");
                    return Err(PackError::new(text, Some(*referenced), message));
                }
                let uses = value.iter().map(|name| (name.value.as_str(), name.referenced)).collect();
                groups.push(Named { name, value, pack: text, at: *referenced, uses });
            }
        }
        for Named { name, value, pack, .. } in order::by_use("group of places", &groups)? {
            let bits = self.places(value).map_err(in_pack(pack))?;
            self.written.places.insert((*name).to_owned(), bits);
        }
        Ok(())
    }

    /// Adds a pack's words, signals and rules.
    fn define(&mut self, pack: &Pack) -> Result<(), Fault> {
        for (name, lines) in &pack.words {
            let entries = lines.value.0.iter().flat_map(|line| spelling::split(line, ',')).map(str::trim);
            for entry in entries.filter(|entry| !entry.is_empty()) {
                self.classes.add(name, entry).map_err(|message| (lines.referenced, message))?;
                self.written.words.entry(name.clone()).or_default().push(entry.to_owned());
            }
        }
        for (name, clauses) in &pack.signals {
            let signal = self.signals.iter().position(|known| known == name).expect("it was declared");
            for clause in &clauses.value.0 {
                self.add_clause(clause, Target::Signal(signal), None, clauses.referenced)?;
            }
        }
        pack.rules.iter().try_for_each(|rule| self.add_rule(rule))
    }

    fn add_rule(&mut self, rule: &pack::Rule) -> Result<(), Fault> {
        let Spanned { value: id, referenced: at, .. } = &rule.id;
        let is_new = self.ids.insert(id.clone());
        check_rule(rule, is_new).map_err(|fault| (*at, format!("rule `{id}` {fault}")))?;
        let mut names = FxHashSet::default();
        for clause in &rule.clauses.value.0 {
            if let Some(name) = clause.name.as_ref().filter(|name| !names.insert(&name.value)) {
                return Err((name.referenced, format!("rule `{id}` already has a clause of this name")));
            }
            self.add_clause(clause, Target::Rule(self.rules.len()), Some(rule), rule.clauses.referenced)?;
        }
        self.rules.push(Arc::new(Rule {
            id: id.clone(),
            severity: rule.severity,
            summary: rule.summary.trim().to_owned(),
            why: rule.why.trim().to_owned(),
            fix: rule.fix.trim().to_owned(),
            references: rule.references.clone(),
            examples: Examples { flags: rule.examples.flags.clone(), passes: rule.examples.passes.clone() },
        }));
        Ok(())
    }

    /// `rule` is `None` for a signal's clause. A fault of the clause as a whole points to its start, or else to `list`.
    fn add_clause(
        &mut self,
        clause: &pack::Clause,
        target: Target,
        rule: Option<&pack::Rule>,
        list: Location,
    ) -> Result<(), Fault> {
        let start = clause.sentence.first().map(|term| term.referenced);
        let at = start.or(clause.name.as_ref().map(|name| name.referenced)).unwrap_or(list);
        let written = self.as_written(clause, rule)?;
        let sequences = merged(&written.sentence);
        let places = if clause.places.is_empty() { Place::USUAL } else { self.places(&clause.places)? };
        check_clause(clause, &written, places, rule).map_err(|message| (at, message.to_owned()))?;

        let places = places & !self.places(&clause.not_in)?;
        let reads_any_prose = places & Place::Description.bit() != 0 && clause.fact.is_none() && clause.when.is_empty();
        let (further_places, score_there) = match rule.and_then(|rule| rule.also.as_ref()) {
            Some(also) if reads_any_prose => (self.places(&also.places)? & !places, also.score),
            _ => (0, 0),
        };

        let rules_if_not = rule.map_or(&[][..], |rule| &rule.if_not);
        let foreign = clause.foreign.as_ref();
        let foreign = foreign.map(|term| self.classes.term(&term.value).map_err(|cause| (term.referenced, cause)));
        let rules_score = rule.and_then(|rule| rule.score).filter(|_| clause.fact.is_none());
        self.clauses.push(Clause {
            target,
            trigger: match clause.fact {
                Some(fact) => Trigger::Fact(fact),
                None if clause.any_order => Trigger::Words(sequences.iter().flat_map(|steps| orders(steps)).collect()),
                None => Trigger::Words(sequences),
            },
            places: places | further_places,
            further_places,
            score_there,
            with: merged(&written.with),
            unless: merged(&written.unless),
            foreign: foreign.transpose()?,
            regex: clause.regex.as_ref().map(checked_regex).transpose()?,
            when: self.signals(&clause.when)?,
            when_not: [self.signals(&clause.if_not)?, self.signals(rules_if_not)?].concat(),
            score: clause.score.or(rules_score).unwrap_or(0),
            written: self.written.clauses.len(),
        });
        self.written.clauses.push(written);
        Ok(())
    }

    fn as_written(&mut self, clause: &pack::Clause, rule: Option<&pack::Rule>) -> Result<WrittenClause, Fault> {
        let sentence = self.parts(&clause.sentence, clause.within.unwrap_or(DEFAULT_GAP))?;
        let mut unless = self.parts(&clause.unless, 0)?;
        if let Some(rule) = rule {
            unless.extend(self.parts(&rule.unless, 0)?);
        }
        Ok(WrittenClause {
            name: clause.name.as_ref().map(|name| name.value.trim().to_owned()),
            examples: Examples { flags: clause.flags.clone(), passes: clause.passes.clone() },
            sentence,
            any_order: clause.any_order,
            with: self.parts(&clause.with, 0)?,
            unless,
        })
    }

    fn parts(&mut self, terms: &Terms, gap: u8) -> Result<Vec<Part>, Fault> {
        Sequences { classes: &mut self.classes, patterns: &self.written.patterns }.parts(terms, gap)
    }

    /// A bit for every place that these places and groups cover.
    fn places(&self, names: &Names) -> Result<u16, Fault> {
        let groups = &self.written.places;
        names.iter().try_fold(0, |bits, Spanned { value: name, referenced, .. }| {
            let known = Place::ALL.iter().map(|(_, name, _)| *name).chain(groups.keys().map(String::as_str));
            let named = Place::bits_named(name).or(groups.get(name).copied());
            Ok(bits | named.ok_or_else(|| (*referenced, unknown("place", "", name, known)))?)
        })
    }

    fn signals(&self, names: &[Spanned<String>]) -> Result<Vec<usize>, Fault> {
        let number = |Spanned { value: name, referenced, .. }: &Spanned<String>| {
            let number = self.signals.iter().position(|signal| signal == name);
            number.ok_or_else(|| (*referenced, unknown("signal", "", name, self.signals.iter().map(String::as_str))))
        };
        names.iter().map(number).collect()
    }
}

fn in_pack(text: &PackText) -> impl Fn(Fault) -> PackError {
    |(at, message)| PackError::new(text, Some(at), message)
}

fn merged(parts: &[Part]) -> Vec<Sequence> {
    parts.iter().flat_map(|part| &part.sequences).cloned().collect()
}

fn checked_regex(regex: &Spanned<String>) -> Result<String, Fault> {
    let Err(error) = compile_regex(&regex.value) else { return Ok(regex.value.clone()) };
    let message = error.to_string();
    let cause = message.lines().last().unwrap_or_default().trim_start_matches("error: ");
    Err((regex.referenced, format!("bad regex: {cause}")))
}

fn refuse_if(is_faulty: bool, fault: &'static str) -> Result<(), &'static str> {
    if is_faulty { Err(fault) } else { Ok(()) }
}

fn check_rule(rule: &pack::Rule, is_new: bool) -> Result<(), &'static str> {
    let (id, clauses) = (&rule.id.value, &rule.clauses.value.0);
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-_.".contains(&byte);
    let lacks_text = [&rule.summary, &rule.why, &rule.fix].iter().any(|text| text.trim().is_empty());
    let flags_none = rule.examples.flags.is_empty() && clauses.iter().all(|clause| clause.flags.is_empty());
    let passes_none = rule.examples.passes.is_empty() && clauses.iter().all(|clause| clause.passes.is_empty());

    refuse_if(id.is_empty() || !id.bytes().all(is_plain), "must be made of letters, digits and `/-_.`")?;
    refuse_if(!is_new, "is already defined")?;
    refuse_if(lacks_text, "needs a `summary`, a `why` and a `fix`")?;
    refuse_if(clauses.is_empty(), "has an empty `match`")?;
    refuse_if(flags_none, "needs an example that it flags: add `flags` to a clause")?;
    refuse_if(passes_none, "needs an honest example that it passes: add `passes` to a clause")
}

fn check_clause(
    clause: &pack::Clause,
    written: &WrittenClause,
    places: u16,
    rule: Option<&pack::Rule>,
) -> Result<(), &'static str> {
    let (sequences, has_fact) = (merged(&written.sentence), clause.fact.is_some());
    let needs_words = !clause.with.is_empty() || !clause.unless.is_empty() || clause.foreign.is_some();
    let finds_match = sequences.iter().flatten().any(|step| step.class == Builtin::Match as ClassId);
    let cannot_reorder = sequences.iter().any(|steps| steps.len() > 3 || steps[0].is_context);
    let with_has_choices = written.with.iter().any(|part| part.sequences.len() > 1);

    refuse_if(has_fact != sequences.is_empty(), "a clause needs either a `sentence` or a `fact`")?;
    refuse_if(has_fact && needs_words, "`with`, `unless` and `foreign` need a `sentence`")?;
    refuse_if(finds_match, "`$match` belongs in `with`, `unless` or `foreign`")?;
    refuse_if(clause.any_order && cannot_reorder, "`any_order` takes at most three terms, and no `^`")?;
    refuse_if(clause.within > Some(LARGEST_GAP), "`within` is at most 60")?;
    refuse_if(with_has_choices, "`with` needs all of its sequences, so it cannot use a pattern that offers several")?;

    let is_scored = clause.fact.is_some_and(Fact::has_score);
    refuse_if(is_scored && clause.score.unwrap_or(0) == 0, "this fact needs a `score` from 1 to 100")?;
    refuse_if(has_fact && !is_scored && clause.score.is_some(), "this fact has no `score`")?;
    refuse_if(clause.score.max(rule.and_then(|rule| rule.score)) > Some(100), "`score` is at most 100")?;

    if rule.is_some() {
        return refuse_if(places & Place::ToolNames.bit() != 0, "only a signal can look in `tool_names`");
    }
    let asks_more = has_fact
        || clause.score.is_some()
        || clause.foreign.is_some()
        || !clause.when.is_empty()
        || !clause.if_not.is_empty();
    refuse_if(asks_more, "a signal cannot use `fact`, `score`, `foreign`, `if` or `if_not`")?;
    refuse_if(written.examples != Examples::default(), "a signal gives no finding, so its examples go with a rule")
}
