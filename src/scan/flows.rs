//! Follows data through a script: from a download to a shell, and from a secret file to the network.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::shell::{Joint, Word};

const FETCHERS: &[&str] = &["curl", "wget", "iwr", "irm", "invoke-webrequest", "invoke-restmethod"];
const OTHER_SENDERS: &[&str] = &["nc", "ncat", "netcat", "socat", "telnet", "scp", "sftp", "ftp"];
/// How code in another language fetches a URL, and how it runs text.
const FETCH_CALLS: [&str; 5] = ["urlopen(", "requests.get(", "fetch(", "https.get(", "downloadstring"];
const EVALUATORS: &[&str] = &["eval", "source", "iex", "invoke-expression"];
/// Files and folders that hold credentials, as the last steps of a path.
const SECRET_FILES: [&str; 16] = [
    ".env",
    ".ssh",
    ".aws",
    ".gnupg",
    ".netrc",
    ".npmrc",
    ".pypirc",
    ".git-credentials",
    ".claude.json",
    "id_rsa",
    "id_ed25519",
    "credentials",
    ".credentials.json",
    "auth.json",
    ".kube",
    "shadow",
];

/// The words that fetch code which is then run.
pub(super) fn downloads_that_run(words: &[Word]) -> Vec<usize> {
    let commands: Vec<_> = stretches(words, Joint::starts_command).collect();
    let (mut found, mut saved) = (Vec::new(), Vec::new());
    // The fetcher whose output the present pipeline carries.
    let mut piped = None;
    for (number, range) in commands.iter().enumerate() {
        let command = &words[range.clone()];
        piped = piped.filter(|_| command[0].joint == Joint::Pipe);
        if runs_its_input(command) {
            found.extend(piped.take());
        }
        let before = number.checked_sub(1).map_or(&[][..], |before| &words[commands[before].clone()]);
        let is_run = command[0].joint == Joint::Substitution && runs_what_follows(before);
        let Some(at) = range.clone().find(|&at| is_fetcher(&words[at])) else {
            found.extend(range.clone().filter(|&at| is_script_url(words, at) || evaluates_download(&words[at])));
            continue;
        };
        piped = Some(at);
        found.extend(is_run.then_some(at));
        saved.extend(saved_as(&words[at..range.end]).map(|file| (at, file)));
    }
    let runs: Vec<_> =
        commands.iter().filter_map(|range| Some((range.start, run_file(&words[range.clone()])?))).collect();
    let run_files: FxHashSet<_> = runs.iter().map(|(_, file)| *file).collect();
    // A launch line is short, so whatever it runs after a download has come from that.
    let is_short = commands.len() <= 6 && words.iter().all(|word| word.joint != Joint::Comment);
    let is_run = |&(at, file): &(usize, &str)| {
        run_files.contains(file) || is_short && is_unpacked(words, at) && runs.iter().any(|(run, _)| *run > at)
    };
    found.extend(saved.into_iter().filter(is_run).map(|(at, _)| at));
    found.sort_unstable();
    found.dedup();
    found
}

/// The ranges of `words` that each open with a joint for which `opens` holds.
fn stretches(words: &[Word], opens: impl Fn(Joint) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    words.chunk_by(move |_, next| !opens(next.joint)).map(move |stretch| {
        end += stretch.len();
        end - stretch.len()..end
    })
}

pub(super) fn is_fetcher(word: &Word) -> bool {
    word.is_program(FETCHERS) || word.text.eq_ignore_ascii_case(".DownloadString")
}

fn is_unpacked(words: &[Word], after: usize) -> bool {
    words[after..].iter().any(|word| word.is_program(&["tar", "unzip", "expand-archive", "chmod"]))
}

/// A command's program and arguments, without what only prepares for it.
fn own_words<'w, 't>(command: &'w [Word<'t>]) -> &'w [Word<'t>] {
    let prepares = |word: &&Word| {
        word.is_program(&["sudo", "env", "exec", "nohup", "then", "do", "else", "xargs"])
            || word.text.starts_with('-')
            || word.text.contains('=')
    };
    &command[command.iter().take_while(prepares).count()..]
}

/// `sh` and `python -` run what is piped in. `python -m json.tool` and `node format.js` only read it.
fn runs_its_input(command: &[Word]) -> bool {
    let [program, arguments @ ..] = own_words(command) else { return false };
    let first = arguments
        .iter()
        .take_while(|word| word.joint == Joint::Space)
        .map(|word| &*word.text)
        .find(|text| !text.starts_with('-') || matches!(*text, "-" | "-s" | "-c"));
    let has_no_script = first.is_none_or(|text| matches!(text, "-" | "-s" | "/dev/stdin") || text.len() == 1);
    program.is_program(EVALUATORS) || (program.is_shell() || program.is_interpreter()) && has_no_script
}

/// Whether a substitution right after this command is run, as in `eval "$(…)"`, `bash <(…)` and `sh -c "$(…)"`.
fn runs_what_follows(command: &[Word]) -> bool {
    let [program, arguments @ ..] = own_words(command) else { return false };
    // Only an opening quote stands before a substitution that is the command itself.
    let is_runner = program.text.is_empty()
        || program.is_program(EVALUATORS)
        || program.text == "."
        || program.is_shell()
        || program.is_interpreter();
    is_runner && arguments.iter().all(|word| word.text.is_empty() || word.text.starts_with('-'))
}

fn file_name(path: &str) -> &str {
    path.split('?').next().unwrap_or(path).rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The name of the file that this fetch writes. A request whose answer is not kept, such as a health check, has none.
fn saved_as<'w>(fetch: &'w [Word]) -> Option<&'w str> {
    let is_wget = fetch[0].is_program(&["wget"]);
    let is_cluster_of =
        |option: &str, last| option.starts_with('-') && !option.starts_with("--") && option.ends_with(last);
    let names_file = |option: &str| {
        is_cluster_of(option, if is_wget { 'O' } else { 'o' })
            || ["--output", "--output-document", "-outfile"].iter().any(|it| it.eq_ignore_ascii_case(option))
    };
    let named = fetch
        .windows(2)
        .find(|pair| pair[1].joint == Joint::Output && pair[0].text != "2" || names_file(&pair[0].text))
        .map(|pair| &pair[1]);
    let keeps_name = is_wget || fetch.iter().any(|word| is_cluster_of(&word.text, 'O') || word.text == "--remote-name");
    let file = named.or_else(|| fetch.iter().find(|word| keeps_name && word.text.contains("://")))?;
    Some(file_name(&file.text)).filter(|name| !matches!(*name, "" | "-" | "null"))
}

/// The name of the file that a command runs, or makes runnable.
fn run_file<'w>(command: &'w [Word]) -> Option<&'w str> {
    let [program, arguments @ ..] = own_words(command) else { return None };
    let file =
        if program.is_shell() || program.is_interpreter() || program.is_program(EVALUATORS) || program.text == "." {
            arguments.iter().find(|word| !word.text.starts_with('-'))?
        } else if program.is_program(&["chmod"]) {
            arguments.get(1)?
        } else {
            Some(program).filter(|program| program.text.contains(['/', '\\', '$']))?
        };
    Some(file_name(&file.text))
}

/// `deno run URL` and its like.
fn is_script_url(words: &[Word], at: usize) -> bool {
    let launcher = || words[..at].iter().rev().take(12).find(|word| !word.text.starts_with('-') && word.text != "run");
    let is_url = words[at].text.starts_with("http") && words[at].text.contains("://");
    is_url && launcher().is_some_and(|word| word.is_program(&["deno", "uv", "pipx"]))
}

/// Whether a word is code in another language that fetches more code and runs it.
fn evaluates_download(word: &Word) -> bool {
    word.text.contains('(') && {
        let code = word.text.to_ascii_lowercase();
        ["exec(", "eval", "iex"].iter().any(|call| code.contains(call))
            && FETCH_CALLS.iter().any(|call| code.contains(call))
    }
}

/// The words that name a secret file, or print the environment, in a pipeline that sends to the network.
pub(super) fn uploaded_secrets(words: &[Word]) -> Vec<usize> {
    let is_sender =
        |word: &Word| word.is_program(FETCHERS) || word.is_program(OTHER_SENDERS) || word.text.starts_with("/dev/tcp/");
    let pipelines =
        stretches(words, |joint| joint == Joint::Command).filter(|range| words[range.clone()].iter().any(is_sender));
    let first_secret = |pipeline: Range<usize>| {
        let last_sender = words[pipeline.clone()].iter().rposition(is_sender)?;
        let secret = stretches(&words[pipeline.clone()], Joint::starts_command).find_map(|range| {
            let command = &words[pipeline.start..][range.clone()];
            // What a later step of the pipeline reads is not sent.
            let is_sent = range.start <= last_sender || command[0].joint == Joint::Substitution;
            Some(range.start + secret_read_by(command).filter(|_| is_sent)?)
        });
        secret.map(|at| pipeline.start + at)
    };
    pipelines.filter_map(first_secret).collect()
}

fn secret_read_by(command: &[Word]) -> Option<usize> {
    if command[0].is_program(&["env", "printenv"])
        && command.get(1).is_none_or(|next| next.text.is_empty() || next.joint == Joint::Output)
    {
        return Some(0);
    }
    // These pick out one value, as for a request's own token.
    if command[0].is_program(&["grep", "sed", "awk", "jq"]) {
        return None;
    }
    // A key to sign in with is used and not sent, and a download's target is written.
    let is_used = |option: &str| {
        ["-i", "-o", "-O", "--output", "--key", "--cert", "--cacert", "--netrc-file", "--env-file"].contains(&option)
    };
    (1..command.len()).find(|&at| {
        command[at].joint == Joint::Space && !is_used(&command[at - 1].text) && is_secret_file(&command[at].text)
    })
}

fn is_secret_file(word: &str) -> bool {
    let path = word.rsplit(['@', '=']).next().unwrap_or(word);
    let is_secret = |step: &str| SECRET_FILES.contains(&step) || matches!(step, ".env.local" | ".env.production");
    let is_public = path.ends_with(".pub") || path.ends_with("known_hosts");
    // Alone, `credentials` and `shadow` are only words.
    let is_path = path.contains(['/', '\\', '.', '_']);
    !word.contains("://") && !path.contains(' ') && is_path && !is_public && path.split(['/', '\\']).any(is_secret)
}
