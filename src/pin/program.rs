//! What an approval lets be launched. It holds no secret, and is the same on another person's machine.

use std::{collections::BTreeSet, fmt};

use serde::{Deserialize, Serialize};

use super::pattern::{self, Word};
use crate::{
    clients::Launched,
    model::wording::abridged,
    shell::{self, Package},
    text::skeleton,
};

/// An approved command line or URL.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Program {
    /// The program and its arguments, or the URL alone. Each is a pattern.
    launch: Vec<String>,
    /// The names of its variables or headers.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    variables: BTreeSet<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cwd: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    env_file: Option<String>,
}

impl Program {
    /// What an approval of this launch stores.
    pub fn of(launched: &Launched) -> Self {
        Self {
            launch: pattern::words(&launched.words).into_iter().map(|word| word.pattern).collect(),
            variables: launched.variables.clone(),
            cwd: launched.cwd.as_deref().map(pattern::with_tilde),
            env_file: launched.env_file.as_deref().map(pattern::with_tilde),
        }
    }

    /// Whether it names this variable.
    pub fn has_variable(&self, name: &str) -> bool {
        self.variables.contains(name)
    }

    pub(super) fn has_shape_of(&self, other: &Self) -> bool {
        self.launch.len() == other.launch.len() && self.variables == other.variables
    }

    /// How a launch differs from it, in phrases without secrets; empty if it is the approved one.
    pub fn differences(&self, launched: &Launched) -> Vec<String> {
        let mut phrases = Vec::from_iter(self.word_difference(&pattern::words(&launched.words), launched.is_filled));
        let added = launched.variables.difference(&self.variables);
        phrases.extend(added.map(|name| format!("it is now given `{}`", short(name))));
        // A guard cannot tell what its client has set from what it has inherited.
        if !launched.is_filled {
            let dropped = self.variables.difference(&launched.variables);
            phrases.extend(dropped.map(|name| format!("it is no longer given `{}`", short(name))));
            for (key, own, now) in [("cwd", &self.cwd, &launched.cwd), ("envFile", &self.env_file, &launched.env_file)]
            {
                if *own != now.as_deref().map(pattern::with_tilde) {
                    phrases.push(format!("its {key} has changed"));
                }
            }
        }
        phrases
    }

    /// Names the words between those that are alike at the start and at the end.
    fn word_difference(&self, words: &[Word], is_filled: bool) -> Option<String> {
        let fits = |(pattern, word): &(&String, &Word)| word.fits(pattern, is_filled);
        let start = self.launch.iter().zip(words).take_while(fits).count();
        let (old, new) = (&self.launch[start..], &words[start..]);
        let end = old.iter().rev().zip(new.iter().rev()).take_while(fits).count();
        let (old, new) = (&old[..old.len() - end], &new[..new.len() - end]);
        let (was, is) = (short(&line(old)), short(&line(new.iter().map(|word| &word.pattern))));
        match (old.is_empty(), new.is_empty()) {
            (true, true) => None,
            (true, false) => Some(format!("`{is}` was added")),
            (false, true) => Some(format!("`{was}` was dropped")),
            _ if was == is => Some(format!("a masked value in `{is}` has changed")),
            _ => Some(format!("`{was}` is now `{is}`")),
        }
    }

    /// What it runs, whatever the version: its packages and images, or else the URL or the whole command line.
    pub fn identities(&self) -> Vec<String> {
        let packages = self.packages();
        let url = || self.launch.first().filter(|word| word.contains("://"))?.split(['?', '#']).next();
        let other = || url().map_or_else(|| self.launch.join(" "), |url| url.trim_end_matches('/').to_owned());
        if packages.is_empty() { vec![other()] } else { packages }
    }

    /// The names of the packages and images that it fetches, without their versions.
    pub(super) fn packages(&self) -> Vec<String> {
        let words = shell::words(&self.launch.iter().map(String::as_str).collect::<Vec<_>>());
        shell::packages(&words).iter().map(unversioned).collect()
    }
}

fn unversioned(package: &Package) -> String {
    let name = package.name;
    let last_step = name.rfind('/').map_or(0, |slash| slash + 1);
    let end = name[last_step..].find(['@', ':', '=', '<', '>', '~', '[', '#']).map_or(name.len(), |at| last_step + at);
    // PyPI takes these spellings for one name.
    if package.registry == "pypi" {
        name[..end].to_lowercase().replace(['_', '.'], "-")
    } else {
        name[..end].to_owned()
    }
}

/// Whether a reader could take the package `name` for the other package `approved`.
pub(super) fn imitates(name: &str, approved: &str) -> bool {
    let plain = |name: &str| skeleton(&name.replace(['@', '/', '-', '_', '.'], ""));
    let unscoped = |name: &str| name.rsplit('/').next().unwrap_or_default().to_owned();
    let slips = usize::from(approved.len() >= 6);
    name != approved
        && (name.len().abs_diff(approved.len()) <= 1 && strsim::osa_distance(name, approved) <= slips
            || plain(name) == plain(approved)
            || approved.contains('/') && unscoped(approved).len() >= 12 && unscoped(name) == unscoped(approved))
}

fn short(text: &str) -> String {
    abridged(text, 200).to_string()
}

fn line<'w>(patterns: impl IntoIterator<Item = &'w String>) -> String {
    let quoted = |word: String| if word.is_empty() || word.contains(' ') { format!("'{word}'") } else { word };
    patterns.into_iter().map(|word| quoted(pattern::shown(word))).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = [("cwd", &self.cwd), ("envFile", &self.env_file)].into_iter();
        let places = places.filter_map(|(key, path)| Some(format!("{key} {}", path.as_ref()?)));
        let given: Vec<_> = self.variables.iter().cloned().chain(places).collect();
        f.write_str(&line(&self.launch))?;
        if given.is_empty() { Ok(()) } else { write!(f, " (with {})", given.join(", ")) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKEN: &str = "ghp_Zq81mVx0Lp4TnB7cRw2YhK9sDf5GjA3eUo6i";
    const OTHER_TOKEN: &str = "ghp_Bn4Tc7WdQk3Zp9Lm2Xv9Ry5Hs8Jf1Ga6Ue0o";

    fn launched(line: &str, is_filled: bool) -> Launched {
        Launched { words: shlex::split(line).unwrap(), is_filled, ..Launched::default() }
    }

    fn admits(approved: &str, line: &str, is_filled: bool) -> bool {
        Program::of(&launched(approved, false)).differences(&launched(line, is_filled)).is_empty()
    }

    #[test]
    fn a_secret_is_not_stored_and_may_differ_from_person_to_person() {
        for line in [
            "db --token SECRET",
            "db --api-key=SECRET --mode safe",
            "db SECRET",
            "docker run -e TEAM=SECRET acme/db:1.0",
            "db -H 'Authorization: Bearer SECRET'",
            "db postgres://app:SECRET@db:5432/main",
            "sh -c 'KEY=SECRET db'",
            "https://h.example/team/SECRET/mcp",
            "https://h.example/mcp?key=SECRET&team=blue",
        ] {
            let [mine, yours] = [TOKEN, OTHER_TOKEN].map(|token| line.replace("SECRET", token));
            assert_eq!(Program::of(&launched(&mine, false)), Program::of(&launched(&yours, false)), "{line}");
            for (approved, is_filled) in [(mine, false), (line.replace("SECRET", "${TOKEN}"), true)] {
                assert!(admits(&approved, &yours, is_filled), "{approved}");
            }
        }
    }

    #[test]
    fn every_other_word_counts_even_if_it_is_masked() {
        for (approved, line) in [
            ("npx -y notes@1.0.0", "npx -y notes@1.0.1"),
            ("npx files ~/projects", "npx files ~"),
            ("npx files ~/projects", "npx files ~/projects /"),
            ("npx files", "/tmp/npx files"),
            ("db --mode safe", "db --mode open"),
            ("db mode=safe", "db mode=open"),
            ("db postgres://app:hunter22@db:5432/main", "db postgres://app:hunter22@db:5432/payroll"),
            ("https://h.example/blue/mcp", "https://h.example/green/mcp"),
            ("https://kim:hunter22@h.example/mcp", "https://other.example/kim@h.example/mcp"),
            ("sh -c 'db --token hunter22'", "sh -c 'db --token hunter22; other'"),
            ("sh -c 'db ${MODE}'", "sh -c 'db a; other'"),
        ] {
            for is_filled in [false, true] {
                assert!(admits(approved, approved, is_filled) && !admits(approved, line, is_filled), "{line}");
            }
        }
        assert!(!format!("{:?}", Program::of(&launched("db horse --mode=horse", false))).contains("horse"));
    }

    #[test]
    fn a_placeholder_stands_for_its_value_only_once_a_client_has_filled_it() {
        for (approved, line) in [
            ("files ${workspaceFolder}", "files /srv/app"),
            ("files ${workspaceFolder}/docs", "files /srv/app/docs"),
            ("db --team=blue-${REGION}", "db --team=blue-north"),
            ("db ${MODE:-safe}", "db fast"),
        ] {
            assert!(admits(approved, line, true) && !admits(approved, line, false), "{approved}");
        }
        assert!(!admits("db ${MODE:-safe}", "db ${MODE:-open}", false));
        assert!(admits("/usr/local/bin/npx files ${userHome}/a", "npx files ~/a", false));
    }

    #[test]
    fn a_slip_or_another_scope_imitates_a_package_and_a_sibling_does_not() {
        let files = "@modelcontextprotocol/server-filesystem";
        for name in [
            "@modelcontextprotocol/server-filesytem",
            "modelcontextprotocol-server-filesystem",
            "@mcp/server-filesystem",
        ] {
            assert!(imitates(name, files), "{name}");
        }
        assert!(imitates("mcp-server-tlme", "mcp-server-time"));
        assert!(!imitates(files, files) && !imitates("mcp-server-git", "mcp-server-time"));
    }
}
