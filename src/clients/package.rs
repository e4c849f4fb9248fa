//! The packages and images that a launch fetches, as far as its words tell.

use super::{Declared, Target};
use crate::{document::Node, secrets::launch as masking};

/// One word of a command line. A script given to a shell counts as several.
#[derive(Clone, Copy)]
pub struct Word<'d> {
    /// Its text, without quotes.
    pub text: &'d str,
    /// The string that holds it.
    pub node: Node<'d>,
}

impl<'d> Word<'d> {
    /// The words of a shell script, roughly.
    pub fn split(node: Node<'d>) -> Vec<Self> {
        let parts = node.text().split(|c: char| c.is_whitespace() || "\"';&|".contains(c));
        parts.filter(|text| !text.is_empty()).map(|text| Self { text, node }).collect()
    }

    /// The program that it would name: no folder, no Windows extension, in lower case.
    pub fn program(self) -> String {
        let file = self.text.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
        [".exe", ".cmd", ".bat"].iter().find_map(|extension| file.strip_suffix(extension)).unwrap_or(&file).to_owned()
    }
}

/// Code that is fetched when the server starts.
pub struct Package<'d> {
    /// Where from: `npm`, `pypi`, `oci`, `go`, `nuget`, `jsr`, or a `server.json`'s own word.
    pub registry: &'d str,
    /// Its name and any version, as they are written.
    pub word: Word<'d>,
    /// The version, if it is written apart from the name.
    pub version: Option<&'d str>,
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

impl<'d> Declared<'d> {
    /// The words of the command line, or of a package's arguments.
    pub fn words(&self) -> Vec<Word<'d>> {
        let nodes = match &self.target {
            Target::Command(nodes) | Target::Package { arguments: nodes, .. } => nodes.as_slice(),
            &Target::Url(node) => return vec![Word { text: node.text(), node }],
        };
        let mut words: Vec<Word> = Vec::new();
        for &node in nodes {
            // A path may hold spaces, and so may a whole command line that was put under `command`.
            if words.last().map_or(!node.text().contains(['/', '\\']) || nodes.len() == 1, |word| {
                masking::is_script_option(word.text)
            }) {
                words.extend(Word::split(node));
            } else {
                words.push(Word { text: node.text(), node });
            }
        }
        words
    }

    /// What it fetches at every start.
    pub fn packages(&self) -> Vec<Package<'d>> {
        if let Target::Package { registry, identifier, version, .. } = self.target {
            let word = Word { text: identifier.text(), node: identifier };
            return vec![Package { registry, word, version: version.map(Node::text) }];
        }
        let words = self.words();
        let (mut packages, mut rest) = (Vec::new(), words.as_slice());
        while let [first, after @ ..] = rest {
            let program = first.program();
            let starts = |runner: &[&str]| {
                runner[0] == program
                    && runner[1..].iter().copied().eq(after.iter().take(runner.len() - 1).map(|word| word.text))
            };
            rest = match RUNNERS.iter().find(|(runner, ..)| starts(runner)) {
                Some(&(runner, registry, naming)) => fetched(&rest[runner.len()..], registry, naming, &mut packages),
                None => after,
            };
        }
        packages.retain(Package::is_remote);
        packages
    }
}

/// Adds what one runner's arguments fetch, and gives the words after the package.
fn fetched<'w, 'd>(
    mut words: &'w [Word<'d>],
    registry: &'d str,
    naming: &[&str],
    packages: &mut Vec<Package<'d>>,
) -> &'w [Word<'d>] {
    let mut is_named = false;
    while let [word, rest @ ..] = words {
        words = rest;
        let (option, attached) = word
            .text
            .split_once('=')
            .map_or((word.text, None), |(option, text)| (option, Some(Word { text, ..*word })));
        if !option.starts_with('-') {
            packages.extend((!is_named).then_some(Package { registry, word: *word, version: None }));
            break;
        } else if matches!(option, "--no" | "--no-install" | "--offline") {
            is_named = true;
        } else if naming.contains(&option) || takes_value(registry, option) {
            let value = attached.or_else(|| words.split_off_first().copied());
            if let Some(word) = value.filter(|_| naming.contains(&option)) {
                packages.push(Package { registry, word, version: None });
                is_named = true;
            }
        }
    }
    words
}

impl Package<'_> {
    fn is_remote(&self) -> bool {
        let text = self.word.text;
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
        let text = self.word.text;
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
        // A bundle is a file, which its own hash covers.
        let is_bundle = self.registry == "mcpb";
        has_hash || is_bundle || inline.map(|(_, version)| version).into_iter().chain(self.version).any(is_exact)
    }
}
