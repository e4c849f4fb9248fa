//! Checks parsed packs and adds them to a catalog.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_saphyr::{Location, Spanned};

use super::{
    Builtin, Catalog, ClassId, Clause, PackError, PackText, Place, Sequence, Sign, Step, Target, Trait, Trigger,
    pack::{self, Pack, Term, Terms},
    spelling::{self, FORMS},
};
use crate::model::Rule;

/// The gap between two terms of a `sentence` that states none.
const DEFAULT_GAP: u8 = 3;

/// Where in the pack, and what is wrong.
type Fault = (Location, String);

impl Catalog {
    /// Adds packs. They may use and extend each other's words and signals, and those already here.
    pub fn with_packs(self, texts: &[PackText]) -> Result<Self, PackError> {
        let packs = texts.iter().map(Pack::parse).collect::<Result<Vec<_>, _>>()?;
        let ids = self.rules.iter().map(|rule| rule.id.clone()).collect();
        let mut compiler = Compiler { catalog: self, terms: FxHashMap::default(), ids };
        for pass in [Compiler::declare, Compiler::define] {
            for (pack, text) in packs.iter().zip(texts) {
                pass(&mut compiler, pack).map_err(|(at, message)| PackError::new(text, Some(at), message))?;
            }
        }
        compiler.catalog.vocabulary.finish();
        Ok(compiler.catalog)
    }
}

struct Compiler {
    catalog: Catalog,
    /// The class made for each term that is more than one class's name.
    terms: FxHashMap<String, ClassId>,
    ids: FxHashSet<String>,
}

impl Compiler {
    fn declare(&mut self, pack: &Pack) -> Result<(), Fault> {
        let vocabulary = &mut self.catalog.vocabulary;
        for (name, words) in &pack.words {
            if Builtin::NAMES.contains(&name.as_str()) {
                return Err((words.referenced, format!("the scanner fills `${name}`, so a pack cannot")));
            }
            if !vocabulary.names.contains_key(name) {
                // The classes of its verb forms follow a named class directly.
                let class = vocabulary.new_class();
                vocabulary.includes[class as usize] = FORMS.iter().map(|_| vocabulary.new_class()).collect();
                vocabulary.names.insert(name.clone(), class);
            }
        }
        for (name, clauses) in &pack.signals {
            if Trait::NAMES.contains(&name.as_str()) {
                return Err((clauses.referenced, format!("the scanner works out `{name}`, so a pack cannot")));
            }
            if !self.catalog.signals.contains(name) {
                self.catalog.signals.push(name.clone());
            }
        }
        Ok(())
    }

    fn define(&mut self, pack: &Pack) -> Result<(), Fault> {
        for (name, words) in &pack.words {
            let class = self.catalog.vocabulary.names[name];
            for entry in words
                .value
                .0
                .iter()
                .flat_map(|line| spelling::split(line, ','))
                .filter(|entry| !entry.trim().is_empty())
            {
                self.add_entry(entry.trim(), class, true).map_err(|message| (words.referenced, message))?;
            }
        }
        for (name, clauses) in &pack.signals {
            let target =
                Target::Signal(self.catalog.signals.iter().position(|known| known == name).unwrap_or_default());
            for clause in &clauses.value.0 {
                if clause.fact.is_some()
                    || clause.foreign.is_some()
                    || !clause.when.is_empty()
                    || !clause.if_not.is_empty()
                {
                    return Err((clauses.referenced, "a signal cannot use `fact`, `foreign`, `if` or `if_not`".into()));
                }
                self.add_clause(clause, target, None, clauses.referenced)?;
            }
        }
        pack.rules.iter().try_for_each(|rule| self.add_rule(rule))
    }

    fn add_rule(&mut self, rule: &pack::Rule) -> Result<(), Fault> {
        let Spanned { value: id, referenced: at, .. } = &rule.id;
        let fault = match () {
            () if id.is_empty() || !id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-_.".contains(&byte)) => {
                "must be made of letters, digits and `/-_.`"
            }
            () if !self.ids.insert(id.clone()) => "is already defined",
            () if [&rule.summary, &rule.why, &rule.fix].iter().any(|text| text.trim().is_empty()) => {
                "needs a `summary`, a `why` and a `fix`"
            }
            () if rule.clauses.value.0.is_empty() => "has an empty `match`",
            () if rule.examples.flags.is_empty() || rule.examples.passes.is_empty() => {
                "needs an example that it flags and one that it passes"
            }
            () => "",
        };
        if !fault.is_empty() {
            return Err((*at, format!("rule `{id}` {fault}")));
        }
        for clause in &rule.clauses.value.0 {
            self.add_clause(clause, Target::Rule(self.catalog.rules.len()), Some(rule), rule.clauses.referenced)?;
        }
        self.catalog.rules.push(Arc::new(Rule {
            id: id.clone(),
            severity: rule.severity,
            summary: rule.summary.trim().to_owned(),
            why: rule.why.trim().to_owned(),
            fix: rule.fix.trim().to_owned(),
            references: rule.references.clone(),
            examples: rule.examples.clone(),
        }));
        Ok(())
    }

    fn add_clause(
        &mut self,
        clause: &pack::Clause,
        target: Target,
        rule: Option<&pack::Rule>,
        at: Location,
    ) -> Result<(), Fault> {
        let at = clause.sentence.first().map_or(at, |term| term.referenced);
        let sequences = self.sequences(&clause.sentence, clause.within.unwrap_or(DEFAULT_GAP))?;
        let needed = rule.and_then(|rule| rule.at_least);
        check(clause, &sequences, rule).map_err(|message| (at, message.to_owned()))?;
        if let Some(regex) = &clause.regex
            && let Err(error) = super::compile_regex(&regex.value)
        {
            let cause = error.to_string();
            let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
            return Err((regex.referenced, format!("bad regex: {cause}")));
        }
        let (mut unless, mut when_not) = (self.sequences(&clause.unless, 0)?, self.signals(&clause.if_not)?);
        if let Some(rule) = rule {
            unless.extend(self.sequences(&rule.unless, 0)?);
            when_not.extend(self.signals(&rule.if_not)?);
        }
        let foreign = clause.foreign.as_ref().map(|term| self.term(&term.value).map_err(|why| (term.referenced, why)));
        let places = if clause.places.is_empty() { !Place::ToolNames.bit() } else { place_bits(&clause.places) };
        let weight = clause.weight.unwrap_or(1);
        let compiled = Clause {
            target,
            trigger: match clause.fact {
                Some(fact) => Trigger::Fact(fact),
                None if clause.any_order => Trigger::Words(sequences.iter().flat_map(|steps| orders(steps)).collect()),
                None => Trigger::Words(sequences),
            },
            places: places & !place_bits(&clause.not_in),
            foreign: foreign.transpose()?,
            with: self.sequences(&clause.with, 0)?,
            unless,
            regex: clause.regex.as_ref().map(|regex| regex.value.clone()),
            when: self.signals(&clause.when)?,
            when_not,
            sign: clause.sign.clone().zip(needed).map(|(name, needed)| Sign { name, weight, needed }),
        };
        self.catalog.clauses.push(compiled);
        Ok(())
    }

    fn signals(&self, names: &[Spanned<String>]) -> Result<Vec<usize>, Fault> {
        let known = &self.catalog.signals;
        let number = |name: &Spanned<String>| {
            let unknown =
                || (name.referenced, format!("unknown signal `{}`{}", name.value, suggestion(&name.value, known)));
            known.iter().position(|signal| *signal == name.value).ok_or_else(unknown)
        };
        names.iter().map(number).collect()
    }

    fn sequences(&mut self, terms: &Terms, gap: u8) -> Result<Vec<Sequence>, Fault> {
        if !matches!(terms.first(), None | Some(Spanned { value: Term::Sequence(_), .. })) {
            return Ok(vec![self.sequence(terms, gap)?]);
        }
        let inner = |term: &Spanned<Term>| match &term.value {
            Term::Sequence(inner) if !inner.is_empty() => self.sequence(inner, gap),
            _ => Err((term.referenced, "expected a list of terms, like the entries before".into())),
        };
        terms.iter().map(inner).collect()
    }

    fn sequence(&mut self, terms: &Terms, default_gap: u8) -> Result<Sequence, Fault> {
        let (mut steps, mut gap) = (Vec::new(), None);
        for (position, term) in terms.iter().enumerate() {
            match &term.value {
                Term::Words(words) => {
                    let context = words.strip_prefix('^').filter(|_| position == 0 && terms.len() > 1);
                    let class = self.term(context.unwrap_or(words)).map_err(|message| (term.referenced, message))?;
                    steps.push(Step { class, gap: gap.take().unwrap_or(default_gap), is_context: context.is_some() });
                }
                Term::Gap(words) if gap.is_none() && position > 0 && position + 1 < terms.len() => gap = Some(*words),
                Term::Gap(_) => {
                    return Err((
                        term.referenced,
                        "a gap goes between two terms; put quotes around a number that is a word".into(),
                    ));
                }
                Term::Sequence(_) => return Err((term.referenced, "expected a term, like the entries before".into())),
            }
        }
        Ok(steps)
    }

    fn term(&mut self, term: &str) -> Result<ClassId, String> {
        if let Some(name) = term.strip_prefix('$').filter(|name| !name.contains('|')) {
            return self.class(name);
        }
        if let Some(&class) = self.terms.get(term) {
            return Ok(class);
        }
        let class = self.catalog.vocabulary.new_class();
        spelling::split(term, '|').try_for_each(|entry| self.add_entry(entry.trim(), class, false))?;
        self.terms.insert(term.to_owned(), class);
        Ok(class)
    }

    /// The class `name` or `name.form`.
    fn class(&self, name: &str) -> Result<ClassId, String> {
        let names = &self.catalog.vocabulary.names;
        let (name, form) = name.split_once('.').map_or((name, None), |(name, form)| (name, Some(form)));
        let class = names.get(name).filter(|_| !name.is_empty());
        let class = *class.ok_or_else(|| format!("unknown word class `${name}`{}", suggestion(name, names.keys())))?;
        match form.map(|form| FORMS.iter().position(|known| *known == form)) {
            None => Ok(class),
            Some(Some(form)) if has_forms(class) => Ok(form_of(class, form)),
            Some(_) => Err(format!("`${name}` has no such form; a pack's class has .{}", FORMS.join(", ."))),
        }
    }

    fn add_entry(&mut self, entry: &str, class: ClassId, is_named: bool) -> Result<(), String> {
        if let Some(name) = entry.strip_prefix('$') {
            let other = self.class(name)?;
            if other == Builtin::Match as ClassId {
                return Err("`$match` is a term of its own, and cannot be one choice of several".into());
            }
            let includes = &mut self.catalog.vocabulary.includes;
            includes[class as usize].push(other);
            if is_named && has_forms(other) && !name.contains('.') {
                (0..FORMS.len()).for_each(|form| includes[form_of(class, form) as usize].push(form_of(other, form)));
            }
            return Ok(());
        }
        for (phrase, form) in spelling::expand(entry)? {
            let class = form.filter(|_| is_named).map_or(class, |form| form_of(class, form));
            self.catalog.vocabulary.add(&phrase, class).map_err(|cause| format!("`{entry}`: {cause}"))?;
        }
        Ok(())
    }
}

fn check(clause: &pack::Clause, sequences: &[Sequence], rule: Option<&pack::Rule>) -> Result<(), &'static str> {
    let counts_signs = rule.is_some_and(|rule| rule.at_least.is_some());
    let uses_words =
        !clause.with.is_empty() || !clause.unless.is_empty() || clause.foreign.is_some() || clause.sign.is_some();
    Err(match () {
        () if clause.fact.is_some() != sequences.is_empty() => "a clause needs either a `sentence` or a `fact`",
        () if clause.fact.is_some() && uses_words => "`with`, `unless`, `foreign` and `sign` need a `sentence`",
        () if sequences.iter().flatten().any(|step| step.class == Builtin::Match as ClassId) => {
            "`$match` belongs in `with`, `unless` or `foreign`"
        }
        () if clause.any_order && sequences.iter().any(|steps| steps.len() > 3 || steps[0].is_context) => {
            "`any_order` takes at most three terms, and no `^`"
        }
        () if clause.within > Some(pack::LARGEST_GAP) => "`within` is at most 60",
        () if rule.is_some() && clause.places.contains(&Place::ToolNames) => "only a signal can look in `tool_names`",
        () if !counts_signs && (clause.sign.is_some() || clause.weight.is_some()) => {
            "`sign` and `weight` need a rule with `at_least`"
        }
        () if counts_signs && clause.sign.is_none() => "every clause of a rule with `at_least` needs a `sign`",
        () => return Ok(()),
    })
}

fn place_bits(places: &[Place]) -> u16 {
    let summary = places.contains(&Place::Description).then_some(&Place::Summary);
    places.iter().chain(summary).fold(0, |bits, place| bits | place.bit())
}

fn has_forms(class: ClassId) -> bool {
    class as usize >= Builtin::NAMES.len()
}

fn form_of(class: ClassId, form: usize) -> ClassId {
    class + 1 + form as ClassId
}

/// The steps in every order. The gaps stay where they are.
fn orders(steps: &[Step]) -> Vec<Sequence> {
    let arrangements: &[&[usize]] = match steps.len() {
        1 => &[&[0]],
        2 => &[&[0, 1], &[1, 0]],
        _ => &[&[0, 1, 2], &[0, 2, 1], &[1, 0, 2], &[1, 2, 0], &[2, 0, 1], &[2, 1, 0]],
    };
    let arrange = |order: &&[usize]| {
        order.iter().zip(steps).map(|(&from, step)| Step { class: steps[from].class, ..*step }).collect()
    };
    arrangements.iter().map(arrange).collect()
}

fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a String>) -> String {
    let distances =
        known.into_iter().filter(|known| !known.is_empty()).map(|known| (strsim::osa_distance(name, known), known));
    distances
        .min()
        .filter(|(distance, _)| *distance <= 2)
        .map_or_else(String::new, |(_, known)| format!("; did you mean `{known}`?"))
}
