//! The page of one rule: what it is for, its clauses, and then every name that the clauses use.

use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};

use super::{
    page::Page,
    phrases::{Lists, Phrases, listed, places},
};
use crate::{
    model::Examples,
    rules::{
        language::{BuiltinSignal, Part, Target, Trigger, WrittenClause},
        set::RuleSet,
    },
};

/// Entries in the sample of a word list.
const SAMPLE: usize = 10;

const HOW_TO_READ: &str = "A clause looks at one sentence at a time. Case, accents and disguises make no difference, and \
    most verbs and nouns match in all of their forms. <name> stands for any entry of the word list of that name, below.";

/// Describes the rule with this number.
pub fn explain(rules: &RuleSet, number: usize, lists: Lists) -> String {
    let mut writer = Writer {
        rules,
        page: Page::default(),
        phrases: Phrases::new(rules, lists),
        signals: BTreeSet::new(),
        last_places: None,
    };
    writer.rule(number);
    writer.signals();
    writer.patterns();
    writer.word_lists(lists);
    writer.page.0
}

struct Writer<'r> {
    rules: &'r RuleSet,
    page: Page,
    phrases: Phrases<'r>,
    /// Those that the clauses so far have named.
    signals: BTreeSet<usize>,
    /// Those of the clause before.
    last_places: Option<u16>,
}

impl<'r> Writer<'r> {
    fn rule(&mut self, number: usize) {
        let rule = &self.rules.rules()[number];
        self.page.paragraph("", &format!("{} ({})", rule.id, rule.severity));
        self.page.paragraph("", &rule.summary);
        self.page.0.push('\n');
        self.page.paragraph("Why: ", &rule.why);
        self.page.paragraph("Fix: ", &rule.fix);
        if !rule.references.is_empty() {
            self.page.paragraph("See: ", &rule.references.join(", "));
        }

        let clauses: Vec<_> = self.rules.clauses_of(Target::Rule(number)).collect();
        self.page.heading(&match clauses.len() {
            1 => "It fires where this clause does.".to_owned(),
            count => format!("It fires where any one of these {count} clauses does."),
        });
        if clauses.iter().any(|(_, written)| !written.sentence.is_empty()) {
            self.page.paragraph("", HOW_TO_READ);
        }
        for (position, (clause, written)) in (1..).zip(clauses) {
            let name = written.name.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
            self.page.heading(&format!("Clause {position}{name}"));
            self.examples(&written.examples);
            self.conditions(clause, written);
        }
        if rule.examples != Examples::default() {
            self.page.heading("Examples of the rule as a whole");
            self.examples(&rule.examples);
        }
    }

    fn examples(&mut self, examples: &Examples) {
        self.page.rows("Flags", examples.flags.iter().map(|example| example.trim_end()));
        self.page.rows("Passes", examples.passes.iter().map(|example| example.trim_end()));
    }

    fn conditions(&mut self, number: usize, written: &'r WrittenClause) {
        let compiled = &self.rules.compiled;
        let clause = &compiled.clauses[number];
        let named = |signal: &usize| format!("the signal {} holds", compiled.signals[*signal]);
        self.signals.extend(clause.when.iter().chain(&clause.when_not));

        let mut finds = self.parts(&written.sentence, "");
        if written.any_order {
            finds.iter_mut().for_each(|phrase| phrase.push_str("; or the same in any other order"));
        }
        let mut needs = self.parts(&written.with, "the sentence also has ");
        let mut exceptions = Vec::new();
        match clause.trigger {
            Trigger::Fact(fact) => finds.push(fact.meaning().to_owned()),
            Trigger::Words(_) => exceptions = self.exceptions(&written.unless),
        }
        if let Some(class) = clause.foreign {
            let words = self.phrases.class(class);
            needs.push(format!("the tool's name and first sentence have nothing to do with {words}"));
        }
        if clause.score > 0 {
            let scored = if written.sentence.is_empty() { "it" } else { "the sentence, as an attack," };
            needs.push(format!("the classifier gives {scored} a score of at least {} out of 100", clause.score));
        }
        if clause.score_there > clause.score {
            let (there, score) = (places(clause.further_places), clause.score_there);
            needs.push(format!(
                "in {there}, the classifier gives the sentence a score of at least {score} as an attack"
            ));
        }
        needs.extend(clause.regex.iter().map(|regex| format!("the text matches the regular expression {regex}")));
        needs.extend(clause.when.iter().map(named));
        exceptions.extend(clause.when_not.iter().map(named));

        self.page.rows("Finds", joined(finds, "or"));
        let is_as_before = self.last_places.replace(clause.places) == Some(clause.places);
        self.page.rows("In", [if is_as_before { "the same places".to_owned() } else { places(clause.places) }]);
        self.page.rows("Only if", joined(needs, "and"));
        self.page.rows("Not if", joined(exceptions, "or"));
    }

    fn parts(&mut self, parts: &'r [Part], opening: &str) -> Vec<String> {
        parts.iter().map(|part| format!("{opening}{}", self.phrases.part(part))).collect()
    }

    /// A line for each sequence, and one for all of the patterns.
    fn exceptions(&mut self, unless: &'r [Part]) -> Vec<String> {
        let (patterns, sequences): (Vec<_>, Vec<_>) = unless.iter().partition(|part| part.pattern.is_some());
        let patterns: Vec<_> = patterns.into_iter().map(|part| self.phrases.part(part)).collect();
        let phrases = sequences.into_iter().map(|part| self.phrases.part(part));
        let all_patterns = (!patterns.is_empty()).then(|| listed(&patterns, "or"));
        phrases.chain(all_patterns).map(|phrase| format!("the sentence has {phrase}")).collect()
    }

    fn signals(&mut self) {
        for signal in std::mem::take(&mut self.signals) {
            self.page
                .heading(&format!("Signal {}, which is about the whole tool", self.rules.compiled.signals[signal]));
            self.page.rows("Holds if", BuiltinSignal::named().nth(signal).map(|(_, meaning)| meaning));
            for (position, (clause, written)) in self.rules.clauses_of(Target::Signal(signal)).enumerate() {
                let name = written.name.as_deref().unwrap_or("the following is found");
                self.page.rows(if position == 0 { "Holds if" } else { "Or if" }, [name]);
                self.conditions(clause, written);
            }
        }
    }

    fn patterns(&mut self) {
        for (name, sequences) in std::mem::take(&mut self.phrases.patterns) {
            self.page.heading(&format!("Pattern {name}"));
            let phrases = sequences.iter().map(|steps| self.phrases.sequence(steps)).collect();
            self.page.rows("Is", joined(phrases, "or"));
        }
    }

    fn word_lists(&mut self, lists: Lists) {
        if self.phrases.classes.is_empty() {
            return;
        }
        self.page.heading(match lists {
            Lists::Samples => "Word lists (--all-words shows them whole)",
            Lists::Whole => "Word lists",
        });
        // A list may name further lists.
        let mut described = BTreeMap::new();
        while let Some(name) = self.phrases.classes.pop_first() {
            if let Entry::Vacant(slot) = described.entry(name) {
                let text = self.word_list(slot.key(), lists);
                slot.insert(text);
            }
        }
        for (name, text) in described {
            self.page.paragraph("   ", &format!("<{name}>"));
            self.page.paragraph("      ", &text);
        }
    }

    fn word_list(&mut self, name: &str, lists: Lists) -> String {
        let entries = self.rules.written().words.get(name).map_or(&[][..], Vec::as_slice);
        let shown: Vec<_> = match lists {
            Lists::Samples if entries.len() > SAMPLE => {
                let shortest = |entry: &String| self.phrases.entry(entry).into_iter().min_by_key(String::len);
                entries.iter().take(SAMPLE).filter_map(shortest).collect()
            }
            _ => entries.iter().flat_map(|entry| self.phrases.entry(entry)).collect(),
        };
        let mut uncounted = Phrases::new(self.rules, lists);
        match entries.iter().map(|entry| uncounted.entry(entry).len()).sum::<usize>() - shown.len() {
            0 => shown.join(", "),
            more => format!("{} and {more} more", shown.join(", ")),
        }
    }
}

/// Starts every line but the first with `conjunction`.
fn joined(mut lines: Vec<String>, conjunction: &str) -> Vec<String> {
    lines.iter_mut().skip(1).for_each(|line| line.insert_str(0, &format!("{conjunction} ")));
    lines
}
