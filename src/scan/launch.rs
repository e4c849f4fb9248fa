//! Facts about how a server is started or reached, read from its entry without starting it.

use std::net::IpAddr;

use crate::{
    clients::{Declared, Setting, Target, Word},
    document::Node,
    input::Item,
    rules::language::Fact,
    secrets::{self, launch as masking},
};

/// A fact, and where it holds.
pub(super) struct LaunchFact<'d> {
    pub fact: Fact,
    /// The string that shows it. It may hold a secret, and is never quoted.
    pub node: Node<'d>,
    /// What to quote in its place.
    pub quote: String,
}

/// Every fact about an [`crate::input::ItemKind::Launch`].
pub(super) fn facts(item: &Item) -> Vec<LaunchFact<'_>> {
    let Some(declared) = Declared::of(item.node()) else { return Vec::new() };
    let (words, packages) = (declared.words(), declared.packages());
    let mut found = Vec::new();
    let mut add = |fact, node, quote| found.push(LaunchFact { fact, node, quote });

    for package in packages.iter().filter(|package| !package.is_pinned()) {
        add(Fact::UnpinnedPackage, package.word.node, masking::masked("", package.word.text));
    }
    let runs_container = packages.iter().any(|package| package.registry == "oci");
    let previous = std::iter::once("").chain(words.iter().map(|word| word.text));
    for (before, &Word { text, node }) in previous.zip(&words) {
        let facts = [
            (Fact::PlainSecret, masking::hidden_parts(before, text).iter().any(|part| part.certain)),
            (Fact::PlainHttp, is_plain_http(text)),
            (Fact::WholeHome, grants_home(before, text)),
            (Fact::PrivilegedContainer, runs_container && lifts_isolation(before, text)),
        ];
        for (fact, _) in facts.into_iter().filter(|&(_, holds)| holds) {
            add(fact, node, masking::masked(before, text));
        }
    }
    for &Setting { name, value } in &declared.settings {
        if holds_secret(name, value.text()) {
            add(Fact::PlainSecret, value, format!("{name}={}", secrets::MASK));
        } else if ["ALLOW", "ROOT"].iter().any(|part| name.contains(part))
            && value.text().split([',', ';', ':']).any(is_home)
        {
            add(Fact::WholeHome, value, format!("{name}={}", secrets::MASK));
        }
    }
    if !matches!(declared.target, Target::Url(_))
        && let Some(word) = download_that_runs(&words)
    {
        add(Fact::DownloadAndRun, word.node, masking::masked("-c", word.node.text()));
    }
    if let Some(helper) =
        item.node().get("headersHelper").filter(|helper| download_that_runs(&Word::split(*helper)).is_some())
    {
        add(Fact::DownloadAndRun, helper, masking::masked("-c", helper.text()));
    }
    found
}

fn holds_secret(name: &str, value: &str) -> bool {
    let is_identifier =
        ["_ID", "-ID", "_SHA", "_HASH"].iter().any(|ending| name.to_ascii_uppercase().ends_with(ending));
    let is_named = secrets::is_secret_name(name) && !masking::is_reference(value) && !value.contains("://");
    is_named || !is_identifier && masking::holds_secret(value)
}

/// The parts of `--option=value`, or else the word and the one before it.
fn option_and_value<'w>(before: &'w str, word: &'w str) -> (&'w str, &'w str) {
    word.split_once('=').filter(|_| word.starts_with('-')).unwrap_or((before, word))
}

fn is_plain_http(word: &str) -> bool {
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
fn is_home(path: &str) -> bool {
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

/// The word that fetches code, if the command line then runs it.
fn download_that_runs<'d>(words: &[Word<'d>]) -> Option<Word<'d>> {
    const FETCHERS: [&str; 6] = ["curl", "wget", "iwr", "irm", "invoke-webrequest", "invoke-restmethod"];
    const FETCH_CALLS: [&str; 5] = ["urlopen(", "requests.get(", "fetch(", "https.get(", "downloadstring("];
    const RUNNERS: [&str; 14] = [
        "sh",
        "bash",
        "zsh",
        "dash",
        "python",
        "python3",
        "node",
        "perl",
        "ruby",
        "chmod",
        "iex",
        "invoke-expression",
        "pwsh",
        "powershell",
    ];
    let bare = |word: &Word| Word { text: word.text.trim_matches(['$', '<', '(', ')', '`']), ..*word }.program();
    let runs = |word: &Word| RUNNERS.contains(&bare(word).as_str());
    let last_run = words.iter().rposition(runs);
    let lower: Vec<_> = words.iter().map(|word| word.text.to_ascii_lowercase()).collect();
    let evaluates =
        lower.iter().any(|word| word.starts_with("iex") || ["exec(", "eval"].iter().any(|call| word.contains(call)));
    // A request whose answer is neither piped nor saved, such as a health check, brings no code.
    let is_saving = |word: &String| {
        word.starts_with('>')
            || word == "wget"
            || word.starts_with('-') && (word.ends_with('o') || word.contains("out"))
    };
    let keeps_output = lower.iter().any(is_saving)
        || words.chunk_by(|a, b| a.node.id() == b.node.id()).any(|same| same[0].node.text().contains('|'));
    let found = (0..words.len()).find(|&at| {
        let (word, before) = (&words[at], at.checked_sub(1).map_or("", |before| &lower[before]));
        let is_substituted = word.text.starts_with(['$', '<', '`', '('])
            && (matches!(before, "-c" | "eval" | "source" | ".") || at > 0 && runs(&words[at - 1]));
        let is_script_url = || {
            word.text.starts_with("http") && word.text.contains("://") && {
                let launcher =
                    words[..at].iter().rev().take(12).find(|word| !word.text.starts_with('-') && word.text != "run");
                launcher.is_some_and(|word| matches!(word.program().as_str(), "deno" | "uv" | "pipx"))
            }
        };
        FETCHERS.contains(&bare(word).as_str()) && (is_substituted || last_run > Some(at) && keeps_output)
            || evaluates && FETCH_CALLS.iter().any(|call| lower[at].contains(call))
            || is_script_url()
    });
    found.map(|at| words[at])
}
