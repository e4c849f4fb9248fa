//! From where a runner such as `npx` fetches a server's package.

use std::{env, fs};

use super::{Registries, Start, probe::Probe, registries::Endpoint};
use crate::shell;

/// What it takes to open one kind of registry.
struct Registry {
    kind: &'static str,
    /// The variables with which a user chooses another than the runner's own.
    variables: &'static [&'static str],
    /// Well-known packages to ask the runner for, each with the number of hosts that fetching it takes.
    samples: &'static [(&'static str, usize)],
}

const REGISTRIES: [Registry; 5] = [
    // Without `@latest` it would run the copy that is installed.
    Registry { kind: "npm", variables: &["npm_config_registry", "NPM_CONFIG_REGISTRY"], samples: &[("npm@latest", 1)] },
    Registry {
        kind: "pypi",
        variables: &["UV_DEFAULT_INDEX", "UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL", "PIP_INDEX_URL"],
        // The index, and the host of the files.
        samples: &[("wheel", 2)],
    },
    // The proxy, and the database of checksums.
    Registry { kind: "go", variables: &["GOPROXY"], samples: &[("github.com/google/uuid@latest", 2)] },
    Registry { kind: "jsr", variables: &[], samples: &[("jsr:@std/path", 1), ("npm:npm", 1)] },
    Registry { kind: "nuget", variables: &[], samples: &[("dotnetsay", 1)] },
];

/// How the runners in a server's command get its package.
pub(super) struct Fetching {
    pub registries: Registries,
    /// The user's choice of registry, which a runner would not find in the server's own home folder.
    pub variables: Vec<(String, String)>,
}

impl Fetching {
    pub fn of(start: Start) -> Self {
        let line = start.line();
        let words = shell::words(&line);
        let (mut chosen, mut variables, mut probes) = (Vec::new(), Vec::new(), Vec::new());
        for runner in shell::runners(&words) {
            let Some(registry) = REGISTRIES.iter().find(|registry| registry.kind == runner.registry) else { continue };
            probes.extend(registry.samples.iter().map(|&(sample, hosts)| Probe::new(start, &runner, sample, hosts)));
            for (name, url) in registry.variables.iter().filter_map(|&name| Some((name, setting(name)?))) {
                let Ok(parsed) = url::Url::parse(&url) else { continue };
                chosen.extend(parsed.host_str().map(str::to_owned).zip(parsed.port_or_known_default()));
                let is_secret = parsed.password().is_some() || !parsed.username().is_empty();
                if !is_secret && start.env.iter().all(|(given, _)| !given.eq_ignore_ascii_case(name)) {
                    variables.push((name.to_owned(), url));
                }
            }
        }
        let usual = move || -> Vec<Endpoint> { probes.iter().flat_map(Probe::hosts).collect() };
        Self { registries: Registries::new(chosen, usual), variables }
    }
}

/// The user's own setting only: a host that an entry names needs a grant like any other.
fn setting(variable: &str) -> Option<String> {
    env::var(variable).ok().or_else(|| from_npmrc(variable))
}

/// The setting in `~/.npmrc` for which `variable` stands.
fn from_npmrc(variable: &str) -> Option<String> {
    let key = variable.strip_prefix("npm_config_")?;
    let settings = fs::read_to_string(env::home_dir()?.join(".npmrc")).ok()?;
    let (_, value) = settings.lines().filter_map(|line| line.split_once('=')).rfind(|(name, _)| name.trim() == key)?;
    Some(value.trim().to_owned())
}
