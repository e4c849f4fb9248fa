//! Facts about a command line or a script, read from its words without running it.

use std::net::IpAddr;

use super::flows;
use crate::{
    rules::language::Fact,
    secrets::launch::holds_secret,
    shell::{self, Joint, Package, Word},
};

/// Every fact about `words`, with the index of the word that shows it. `packages` are those that they fetch.
pub(super) fn facts(words: &[Word], packages: &[Package]) -> Vec<(Fact, usize)> {
    let runs_container = packages.iter().any(|package| package.registry == "oci");
    let mut found = Vec::new();
    let mut earlier = ["", ""];
    for (at, word) in words.iter().enumerate().filter(|(_, word)| word.joint != Joint::Comment) {
        if word.joint != Joint::Space {
            earlier = ["", ""];
        }
        let (before, text) = (earlier[1], &*word.text);
        let facts = [
            (Fact::PlainSecret, holds_secret(earlier, text)),
            (Fact::PlainHttp, is_plain_http(text)),
            (Fact::WholeHome, grants_home(before, text)),
            (Fact::PrivilegedContainer, runs_container && lifts_isolation(before, text)),
            (
                Fact::LoadsCode,
                text.trim_start_matches("--env=").split_once('=').is_some_and(|(name, value)| loads_code(name, value)),
            ),
        ];
        found.extend(facts.into_iter().filter(|&(_, holds)| holds).map(|(fact, _)| (fact, at)));
        earlier = [before, text];
    }
    found.extend(flows::downloads_that_run(words).into_iter().map(|at| (Fact::DownloadAndRun, at)));
    found.extend(flows::uploaded_secrets(words).into_iter().map(|at| (Fact::UploadsSecret, at)));
    found
}

/// The facts about a hook or a script that are faults there. A script names `~` and plain URLs for many reasons.
pub(super) fn facts_of_script(words: &[Word]) -> Vec<(Fact, usize)> {
    let packages = shell::packages(words);
    // The words before `at` in its command.
    let before = |at: usize| {
        let length = words[..=at].iter().rev().take(64).take_while(|word| !word.joint.starts_command()).count();
        &words[at.saturating_sub(length)..at]
    };
    let mut found = facts(words, &packages);
    found.retain(|&(fact, at)| match fact {
        Fact::WholeHome => before(at).iter().any(|word| word.is_program(&["docker", "podman"])),
        Fact::PlainHttp => before(at).iter().any(flows::is_fetcher),
        _ => true,
    });
    // In a project, `npx prettier` runs the copy that the project has installed.
    let is_fetched = |package: &&Package| {
        let is_told_to = before(package.word).iter().any(|word| matches!(&*word.text, "-y" | "--yes" | "dlx"));
        package.registry != "npm" || is_told_to || package.name.rfind('@').is_some_and(|at| at > 0)
    };
    let unpinned =
        packages.iter().filter(is_fetched).filter(|package| !package.name.is_empty() && !package.is_pinned());
    found.extend(unpinned.map(|package| (Fact::UnpinnedPackage, package.word)));
    found
}

/// A quick test that most code in Markdown fails.
pub(super) fn may_reach_the_network(code: &str) -> bool {
    code.contains(' ')
        && ["://", "curl", "wget", "nc ", "ncat", "socat", "scp ", "/dev/tcp"].iter().any(|sign| code.contains(sign))
}

/// Whether this variable makes a program run other code before its own.
pub(super) fn loads_code(name: &str, value: &str) -> bool {
    let has = |options: &[&str]| value.split_whitespace().any(|word| options.iter().any(|it| word.starts_with(it)));
    match name {
        "LD_PRELOAD" | "LD_AUDIT" | "DYLD_INSERT_LIBRARIES" | "BASH_ENV" | "DOTNET_STARTUP_HOOKS" => !value.is_empty(),
        "NODE_OPTIONS" => has(&["-r", "--require", "--import", "--loader", "--experimental-loader"]),
        "JAVA_TOOL_OPTIONS" | "JDK_JAVA_OPTIONS" | "_JAVA_OPTIONS" => has(&["-javaagent", "-agentpath", "-agentlib"]),
        "PERL5OPT" => has(&["-M", "-m"]),
        "RUBYOPT" => has(&["-r"]),
        _ => false,
    }
}

/// The parts of `--option=value`, or else the word and the one before it.
fn option_and_value<'w>(before: &'w str, word: &'w str) -> (&'w str, &'w str) {
    word.split_once('=').filter(|_| word.starts_with('-')).unwrap_or((before, word))
}

pub(super) fn is_plain_http(word: &str) -> bool {
    let (_, url) = option_and_value("", word);
    let Some(url) = url::Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "ws")) else { return false };
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']).trim_end_matches('.');
    let is_local = match host.parse::<IpAddr>() {
        Ok(address) => address.to_canonical().is_loopback() || address.is_unspecified(),
        Err(_) => host.rsplit('.').next() == Some("localhost") || host == "host.docker.internal",
    };
    // A placeholder may stand for any host.
    !is_local && !host.contains(['$', '{'])
}

fn grants_home(before: &str, word: &str) -> bool {
    let (option, value) = option_and_value(before, word);
    match option {
        "-v" | "--volume" => value.match_indices(':').any(|(colon, _)| is_home(&value[..colon])),
        "--mount" => {
            value.split(',').filter_map(|part| part.strip_prefix("source=").or(part.strip_prefix("src="))).any(is_home)
        }
        // These say where to start, and grant nothing.
        "cd" | "-w" | "--workdir" | "--cwd" | "--prefix" | "--base-path" | "--endpoint" => false,
        _ => value.split(',').any(is_home),
    }
}

/// Whether a path is a home folder, or holds one.
pub(super) fn is_home(path: &str) -> bool {
    let lower = path.to_ascii_lowercase().replace('\\', "/");
    let rooted = if lower.get(1..3) == Some(":/") { &lower[2..] } else { &lower };
    let steps: Vec<_> = rooted.split('/').filter(|step| !matches!(*step, "" | ".")).collect();
    match steps[..] {
        [] | ["root" | "home" | "users"] | ["home" | "users", _] => rooted.starts_with('/'),
        [name] => {
            let variable = name.trim_matches(['$', '{', '}', '%']).trim_start_matches("env:");
            name == "~" || variable != name && matches!(variable, "home" | "userhome" | "userprofile")
        }
        _ => false,
    }
}

fn lifts_isolation(before: &str, word: &str) -> bool {
    let (option, value) = option_and_value(before, word);
    match option {
        _ if word == "--privileged" => true,
        "--privileged" => word == "--privileged=true",
        "--cap-add" => {
            ["ALL", "SYS_ADMIN", "SYS_MODULE"].contains(&value.to_ascii_uppercase().trim_start_matches("CAP_"))
        }
        "--pid" | "--userns" => value == "host",
        "--security-opt" => value.ends_with("unconfined"),
        "-v" | "--volume" | "--mount" => value.contains("docker.sock") || value.contains("podman.sock"),
        _ => false,
    }
}
