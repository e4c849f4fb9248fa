//! The packages and images that a command fetches, as far as its words tell.

use super::word::{Joint, Word};

/// Code that is fetched when a command runs.
pub struct Package<'w> {
    /// Where from: `npm`, `pypi`, `oci`, `go`, `nuget`, `jsr`, or a `server.json`'s own word.
    pub registry: &'w str,
    /// Its name and any version, as they are written.
    pub name: &'w str,
    /// The version or hash, if it is written apart from the name.
    pub version: Option<&'w str>,
    /// The index of the word that names it.
    pub word: usize,
}

/// Commands that fetch and run a package: their words, their registry, and the options that name the package.
const RUNNERS: [(&[&str], &str, &[&str]); 17] = [
    (&["npx"], "npm", &["-p", "--package"]),
    (&["pnpx"], "npm", &["--package"]),
    (&["bunx"], "npm", &["-p", "--package"]),
    (&["bun", "x"], "npm", &["-p", "--package"]),
    (&["npm", "exec"], "npm", &["--package"]),
    (&["pnpm", "dlx"], "npm", &["--package"]),
    (&["yarn", "dlx"], "npm", &["-p", "--package"]),
    (&["uvx"], "pypi", &["--from"]),
    (&["uv", "tool", "run"], "pypi", &["--from"]),
    (&["pipx", "run"], "pypi", &["--spec"]),
    (&["docker", "run"], "oci", &[]),
    (&["docker", "container", "run"], "oci", &[]),
    (&["podman", "run"], "oci", &[]),
    (&["nerdctl", "run"], "oci", &[]),
    (&["go", "run"], "go", &[]),
    (&["dnx"], "nuget", &[]),
    (&["deno", "run"], "jsr", &[]),
];

/// Whether this option of a runner takes the next word as its value.
fn takes_value(registry: &str, option: &str) -> bool {
    let listed = |options: &str| options.split(' ').any(|known| known == option);
    match registry {
        "oci" if option.starts_with("--") => !listed(
            "--rm --interactive --tty --init --privileged --read-only --detach --quiet --publish-all --no-healthcheck --replace",
        ),
        "oci" => option.len() == 2 && !listed("-i -t -d -q -P"),
        "pypi" => listed(
            "-p --python -w --with --with-requirements --with-editable -i --index --index-url --extra-index-url --default-index -c --constraints --env-file --directory --project --prerelease --pip-args --exclude-newer --cache-dir",
        ),
        _ => listed(
            "--registry --prefix --cache --loglevel --userconfig --node-options -c --call -w --workspace --source --config",
        ),
    }
}

/// A command that fetches and runs a package.
pub struct Runner<'w> {
    /// Its program, as it is written.
    pub program: &'w str,
    /// The words between that and the package, as in `pnpm dlx`.
    pub subcommand: &'static [&'static str],
    /// As in [`Package::registry`].
    pub registry: &'static str,
}

/// What these words fetch each time that they run.
pub fn packages<'w>(words: &'w [Word]) -> Vec<Package<'w>> {
    fetches(words).flat_map(|(_, packages)| packages).collect()
}

/// The runners among these words that fetch something.
pub fn runners<'w>(words: &'w [Word]) -> impl Iterator<Item = Runner<'w>> {
    let of_packages = fetches(words).filter(|(_, packages)| !packages.is_empty()).map(|(runner, _)| runner);
    // `uv run` installs a project's dependencies first.
    let uv = words.iter().find(|word| word.is_program(&["uv"]));
    of_packages.chain(uv.map(|word| Runner { program: &word.text, subcommand: &["tool", "run"], registry: "pypi" }))
}

/// Each runner among these words, with what it fetches.
fn fetches<'w>(words: &'w [Word]) -> impl Iterator<Item = (Runner<'w>, Vec<Package<'w>>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while let [first, after @ ..] = &words[at..] {
            let starts = |runner: &[&str]| {
                first.is_program(&runner[..1])
                    && after.iter().take(runner.len() - 1).map(|word| &*word.text).eq(runner[1..].iter().copied())
            };
            if let Some(&(runner, registry, naming)) = RUNNERS.iter().find(|(runner, ..)| starts(runner)) {
                let mut packages = Vec::new();
                at = fetched(words, at + runner.len(), registry, naming, &mut packages);
                packages.retain(Package::is_remote);
                return Some((Runner { program: &first.text, subcommand: &runner[1..], registry }, packages));
            }
            at += 1;
        }
        None
    })
}

/// Adds what the arguments of one runner fetch. They start at `at`; gives the index of the word after the package.
fn fetched<'w>(
    words: &'w [Word],
    mut at: usize,
    registry: &'w str,
    naming: &[&str],
    packages: &mut Vec<Package<'w>>,
) -> usize {
    let argument = |at: usize| words.get(at).filter(|word| !word.joint.starts_command()).map(|word| &*word.text);
    let mut is_named = false;
    while let Some(text) = argument(at) {
        let (option, attached) = text.split_once('=').map_or((text, None), |(option, value)| (option, Some(value)));
        if !option.starts_with('-') {
            packages.extend((!is_named).then_some(Package { registry, name: text, version: None, word: at }));
            return at + 1;
        } else if matches!(option, "--no" | "--no-install" | "--offline") {
            is_named = true;
        } else if naming.contains(&option) || takes_value(registry, option) {
            at += usize::from(attached.is_none() && argument(at + 1).is_some());
            if let Some(name) = attached.or(argument(at)).filter(|_| naming.contains(&option)) {
                packages.push(Package { registry, name, version: None, word: at });
                is_named = true;
            }
            at = after_substitutions(words, at);
        }
        at += 1;
    }
    at
}

/// The index of the last piece of the argument at `at`, which goes on after a `$(pwd)` in it.
fn after_substitutions(words: &[Word], at: usize) -> usize {
    let is_substituted = |at: usize| words.get(at).is_some_and(|word| word.joint == Joint::Substitution);
    let inner = if is_substituted(at + 1) { at + 1 } else { return at };
    let is_glued = words.get(inner + 1).is_some_and(|next| next.start == words[inner].span().end + 1);
    inner + usize::from(is_glued)
}

impl Package<'_> {
    fn is_remote(&self) -> bool {
        let text = self.name;
        let is_path =
            text.starts_with(['.', '/', '~', '$', '%']) || text.starts_with("file:") || text.get(1..2) == Some(":");
        match self.registry {
            "go" => text.contains('@'),
            "jsr" => text.starts_with("jsr:") || text.starts_with("npm:"),
            _ => !is_path,
        }
    }

    /// Whether it names one version, commit or digest, so that a new release does not run unasked.
    pub fn is_pinned(&self) -> bool {
        let text = self.name;
        let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let is_exact = |version: &str| {
            let release = version.trim_start_matches(['v', '=']).split(['-', '+']).next().unwrap_or_default();
            match self.registry {
                // To npm, `1.2` is a range.
                "npm" | "jsr" => release.split('.').count() == 3 && release.split('.').all(is_number),
                _ => {
                    release.starts_with(|c: char| c.is_ascii_digit())
                        && !version.contains(['*', ',', ' '])
                        && !release.ends_with(".x")
                }
            }
        };
        let has_hash = text
            .split(['@', '#', ':', '/', '='])
            .any(|part| part.len() >= 40 && part.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let inline = match self.registry {
            "oci" => text.rsplit('/').next().and_then(|image| image.split_once(':')),
            _ => text.split_once("==").or_else(|| text.rsplit_once('@')),
        };
        // A bundle is a file that its host can replace, so only its hash pins it.
        if self.registry == "mcpb" {
            return self.version.is_some();
        }
        has_hash || inline.map(|(_, version)| version).into_iter().chain(self.version).any(is_exact)
    }
}
