//! Reads an entry that starts `toolvet guard`, so that every command sees the server behind it.

use super::{Declared, Setting, Target};
use crate::document::Node;

/// The options of a guard's command line.
pub(super) struct Guarded<'d> {
    /// The server's name in the lockfile.
    pub name: Option<&'d str>,
    /// The server behind it; `None` if only the guard itself can tell.
    pub inner: Option<Declared<'d>>,
}

impl<'d> Guarded<'d> {
    /// `None` if the entry starts anything else.
    pub(super) fn of(outer: &Declared<'d>) -> Option<Self> {
        let Target::Command(words) = &outer.target else { return None };
        let [program, subcommand, rest @ ..] = words.as_slice() else { return None };
        let file = program.text().rsplit(['/', '\\']).next()?;
        if !file.starts_with("toolvet") || subcommand.text() != "guard" {
            return None;
        }
        let (options, command) = rest.split_at(rest.iter().position(|word| word.text() == "--").unwrap_or(rest.len()));
        let values =
            |option: &'static str| options.windows(2).filter(move |pair| pair[0].text() == option).map(|pair| pair[1]);
        let variable =
            |name: &str| outer.settings.iter().find(|setting| setting.name == name).map(|setting| setting.value);
        let inner = || {
            if values("--env").chain(values("--header")).next().is_some() {
                return None;
            }
            if command.len() > 1 {
                return Some(Declared {
                    target: Target::Command(command[1..].to_vec()),
                    settings: outer.settings.clone(),
                });
            }
            let url = values("--url").next().or_else(|| variable(values("--url-env").next()?.text()))?;
            let headers = values("--header-env").map(|header| {
                let (name, source) = header.text().split_once('=')?;
                Some(Setting { name, value: variable(source)? })
            });
            Some(Declared { target: Target::Url(url), settings: headers.collect::<Option<_>>()? })
        };
        Some(Self { name: values("--name").next().map(Node::text), inner: inner() })
    }
}
