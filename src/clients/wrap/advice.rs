//! What to change by hand in an entry of a TOML or YAML config.

use super::{
    editor::quoted,
    guard::{Guard, URL_VARIABLE, header_variable, remote_options},
};
use crate::{
    clients::{Declared, Entry, Target, declared::URL_KEYS},
    document::Syntax,
    secrets::{MASK, launch},
};

/// Keys that a client refuses on an entry with a command.
const REMOTE_KEYS: [&str; 5] =
    ["headers", "http_headers", "env_http_headers", "bearer_token_env_var", "requestOptions"];

/// A change to one entry.
pub struct Advice {
    /// The keys to take out.
    pub removed: Vec<String>,
    /// The lines to put in, with secrets masked.
    pub added: Vec<String>,
}

/// A key's value as it would be written, and as it may be shown.
enum Value {
    One(String),
    List(Vec<(String, String)>),
    Variables(Vec<(String, String, String)>),
}

/// The whole new entry as JSON, and the change that leads to it.
pub(super) fn of(entry: &Entry, guard: &Guard) -> Option<(String, Advice)> {
    let (node, added) = (entry.node(), added(entry, guard)?);
    let is_remote = matches!(Declared::of(node)?.target, Target::Url(_));
    let is_removed = |key: &str| {
        added.iter().any(|(new, _)| *new == key) || is_remote && (URL_KEYS.contains(&key) || REMOTE_KEYS.contains(&key))
    };
    let (removed, kept): (Vec<_>, Vec<_>) = node.entries().partition(|(key, _)| is_removed(key.text()));
    let mut members: Vec<_> = added.iter().map(|(key, value)| format!("{}: {}", quoted(key), value.json())).collect();
    for (key, value) in kept {
        let mut member = quoted(key.text()) + ": ";
        value.write_json(&mut member);
        members.push(member);
    }
    let is = if entry.syntax() == Syntax::Toml { " = " } else { ": " };
    let advice = Advice {
        removed: removed.iter().map(|(key, _)| key.text().to_owned()).collect(),
        added: added.iter().map(|(key, value)| format!("{key}{is}{}", value.shown(is))).collect(),
    };
    Some((format!("{{{}}}", members.join(", ")), advice))
}

fn added(entry: &Entry, guard: &Guard) -> Option<Vec<(&'static str, Value)>> {
    let (node, mut words) = (entry.node(), guard.opening(entry));
    let Declared { target, settings, passed } = Declared::of(node)?;
    // Goose has its own words.
    let is_goose = node.get("cmd").or(node.get("uri")).is_some();
    let [command, env, env_vars] = if is_goose { ["cmd", "envs", "env_keys"] } else { ["command", "env", "env_vars"] };
    let openly = |word: String| (word.clone(), word);
    let mut keys = vec![(command, Value::One(words.remove(0)))];
    match target {
        Target::Command(own) => {
            let own: Vec<_> = own.iter().map(|word| word.text()).collect();
            let pairs = own.iter().map(|word| (*word).to_owned()).zip(launch::shown(&own));
            keys.push((
                "args",
                Value::List(words.into_iter().chain(["--".to_owned()]).map(openly).chain(pairs).collect()),
            ));
        }
        Target::Url(url) => {
            let (options, is_private) = remote_options(url.text(), settings.iter().map(|header| header.name));
            words.extend(options);
            words.extend(passed.iter().flat_map(|header| match header.is_bearer {
                true => ["--bearer-env".to_owned(), header.variable.to_owned()],
                false => ["--header-env".to_owned(), format!("{}={}", header.name, header.variable)],
            }));
            keys.push(("args", Value::List(words.into_iter().map(openly).collect())));
            let url = is_private
                .then(|| (URL_VARIABLE.to_owned(), url.text().to_owned(), launch::command_line(&[url.text()])));
            let headers = settings.iter().enumerate();
            let headers =
                headers.map(|(index, it)| (header_variable(index), it.value.text().to_owned(), MASK.to_owned()));
            let variables: Vec<_> = url.into_iter().chain(headers).collect();
            keys.extend((!variables.is_empty()).then_some((env, Value::Variables(variables))));
            let names: Vec<_> = passed.iter().map(|header| openly(header.variable.to_owned())).collect();
            keys.extend((!names.is_empty()).then_some((env_vars, Value::List(names))));
            keys.extend(node.get("type").map(|_| ("type", Value::One("stdio".to_owned()))));
        }
        Target::Package { .. } | Target::Provided => return None,
    }
    Some(keys)
}

impl Value {
    fn json(&self) -> String {
        match self {
            Self::One(text) => quoted(text),
            Self::List(words) => list(words.iter().map(|(word, _)| word)),
            Self::Variables(all) => {
                table(all.iter().map(|(name, value, _)| format!("{}: {}", quoted(name), quoted(value))))
            }
        }
    }

    /// JSON's strings and lists are TOML and YAML too. `is` stands between a key and its value.
    fn shown(&self, is: &str) -> String {
        match self {
            Self::One(text) => quoted(text),
            Self::List(words) => list(words.iter().map(|(_, shown)| shown)),
            Self::Variables(all) => table(all.iter().map(|(name, _, shown)| format!("{name}{is}{}", quoted(shown)))),
        }
    }
}

fn list<'w>(words: impl Iterator<Item = &'w String>) -> String {
    format!("[{}]", words.map(|word| quoted(word)).collect::<Vec<_>>().join(", "))
}

fn table(members: impl Iterator<Item = String>) -> String {
    format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
}
