//! Puts the entries of word lists and terms into classes.

use rustc_hash::FxHashMap;

use super::{
    builtin::Builtin,
    error::unknown,
    spelling::{self, FORMS},
    vocabulary::{ClassId, Vocabulary},
};

/// A vocabulary while packs add to it.
pub(super) struct Classes {
    vocabulary: Vocabulary,
    /// The class made for each term that is more than one class's name.
    made: FxHashMap<String, ClassId>,
}

impl Classes {
    pub(super) fn new(vocabulary: Vocabulary) -> Self {
        Self { vocabulary, made: FxHashMap::default() }
    }

    /// The vocabulary, and the term that each class without a name was made for.
    pub(super) fn finish(mut self) -> (Vocabulary, impl Iterator<Item = (ClassId, String)>) {
        self.vocabulary.finish();
        (self.vocabulary, self.made.into_iter().map(|(term, class)| (class, term)))
    }

    /// Makes a name known, so that any pack can use it before its entries are added.
    pub(super) fn declare(&mut self, name: &str) -> Result<(), String> {
        if Builtin::NAMES.contains(&name) {
            return Err(format!("the scanner fills `${name}`, so a pack cannot"));
        }
        let vocabulary = &mut self.vocabulary;
        if !vocabulary.names.contains_key(name) {
            // The classes of its verb forms follow a named class directly.
            let class = vocabulary.new_class();
            vocabulary.includes[class as usize] = FORMS.iter().map(|_| vocabulary.new_class()).collect();
            vocabulary.names.insert(name.to_owned(), class);
        }
        Ok(())
    }

    /// Adds an entry to a declared class.
    pub(super) fn add(&mut self, name: &str, entry: &str) -> Result<(), String> {
        self.add_entry(entry, self.vocabulary.names[name], true)
    }

    /// The class of a term: one class's name, or entries joined by `|`.
    pub(super) fn term(&mut self, term: &str) -> Result<ClassId, String> {
        if let Some(name) = term.strip_prefix('$').filter(|name| !name.contains('|')) {
            return self.class(name);
        }
        if let Some(&class) = self.made.get(term) {
            return Ok(class);
        }
        let class = self.vocabulary.new_class();
        spelling::split(term, '|').try_for_each(|entry| self.add_entry(entry.trim(), class, false))?;
        self.made.insert(term.to_owned(), class);
        Ok(class)
    }

    /// The class `name` or `name.form`.
    fn class(&self, name: &str) -> Result<ClassId, String> {
        let names = &self.vocabulary.names;
        let (name, form) = name.split_once('.').map_or((name, None), |(name, form)| (name, Some(form)));
        let class = names.get(name).filter(|_| !name.is_empty());
        let class = *class.ok_or_else(|| unknown("word class", "$", name, names.keys().map(String::as_str)))?;
        match form.map(|form| FORMS.iter().position(|known| *known == form)) {
            None => Ok(class),
            Some(Some(form)) if has_forms(class) => Ok(form_of(class, form)),
            Some(_) => Err(format!("`${name}` has no such form; a pack's class has .{}", FORMS.join(", ."))),
        }
    }

    /// Only a class that `is_named` keeps the forms of its verbs apart, since only a name can ask for one.
    fn add_entry(&mut self, entry: &str, class: ClassId, is_named: bool) -> Result<(), String> {
        if let Some(name) = entry.strip_prefix('$') {
            let other = self.class(name)?;
            if other == Builtin::Match as ClassId {
                return Err("`$match` is a term of its own, and cannot be one choice of several".into());
            }
            let includes = &mut self.vocabulary.includes;
            includes[class as usize].push(other);
            if is_named && has_forms(other) && !name.contains('.') {
                (0..FORMS.len()).for_each(|form| includes[form_of(class, form) as usize].push(form_of(other, form)));
            }
            return Ok(());
        }
        for (phrase, form) in spelling::expand(entry)? {
            let class = form.filter(|_| is_named).map_or(class, |form| form_of(class, form));
            self.vocabulary.add(&phrase, class).map_err(|cause| format!("`{entry}`: {cause}"))?;
        }
        Ok(())
    }
}

fn has_forms(class: ClassId) -> bool {
    class as usize >= Builtin::NAMES.len()
}

fn form_of(class: ClassId, form: usize) -> ClassId {
    class + 1 + form as ClassId
}
