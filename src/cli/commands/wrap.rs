//! `toolvet wrap` and `toolvet unwrap`

use std::{
    io::{self, IsTerminal},
    path::{self, Path, PathBuf},
};

use anyhow::{Context, ensure};
use rayon::prelude::*;

use crate::cli::{
    approval::{Outcome, ReviewerArgs, Sitting},
    confinement::SandboxArgs,
    filter::ServerFilter,
    live,
    managed::ManagedArgs,
    packs::PackArgs,
    terminal,
};
use crate::{
    clients::{
        self, Configs, Entry, Launched,
        wrap::{self, Guard},
    },
    managed::{Approvals, Refusal},
    mcp,
    model::{Problem, wording::count},
    pin::{self, Extent},
    report::Status,
    text::visible,
};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("configs").required(true).multiple(true).args(["config", "installed"]))]
pub struct ConfigArgs {
    /// This client config (repeatable)
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
    /// Every client config on this computer
    #[arg(long)]
    installed: bool,
    #[command(flatten)]
    servers: ServerFilter,
    /// Answer prompts with yes; it never overrides a high finding
    #[arg(long, short)]
    yes: bool,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  toolvet wrap --config ~/.cursor/mcp.json
  toolvet wrap --installed --reviewer kim")]
pub struct Args {
    #[command(flatten)]
    configs: ConfigArgs,
    /// The lockfile that the guards read [default: toolvet/toolvet.lock in your config folder]
    #[arg(long, value_name = "FILE")]
    lock: Option<PathBuf>,
    /// Have the guards apply these rules to calls
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// Under a company's list, also guard the servers that are not on it, so that they no longer start
    #[arg(long)]
    block: bool,
    #[command(flatten)]
    managed: ManagedArgs,
    #[command(flatten)]
    patience: live::TimeoutArgs,
    #[command(flatten)]
    sandbox: SandboxArgs,
    #[command(flatten)]
    reviewer: ReviewerArgs,
    #[command(flatten)]
    packs: PackArgs,
}

/// An entry that is to get a guard.
struct Candidate {
    entry: Entry,
    /// The server's name among the approvals.
    name: String,
    has_tools: bool,
    trial: Trial,
}

pub fn wrap(args: Args) -> anyhow::Result<Status> {
    let (managed, _) = args.managed.policy(args.policy.as_deref())?;
    ensure!(managed.is_some() || !args.block, "--block needs a company's list, and there is no managed.toml");
    let own = path::absolute(args.lock.clone().map_or_else(pin::default_lockfile, Ok)?)?;
    let approvals = Approvals { managed, own };
    approvals.read()?;
    let own_path = wrap::own_path().context("cannot tell where toolvet is installed")?;
    let (program, lockfile, options) =
        (unicode(&own_path)?, unicode(&approvals.own)?, guard_options(&args, &approvals)?);
    let Configs { mut entries, problems, .. } = args.configs.read()?;
    let mut run = Run::new(&problems);
    entries.retain(|entry| {
        match wrap::obstacle(entry) {
            _ if entry.guarded => say_of(entry, "guarded already."),
            Some(why) => say_of(entry, &format!("unguarded: {why}.")),
            None => return true,
        }
        false
    });

    let guard = |run: &mut Run, candidates: &[Candidate]| {
        let try_out = |Candidate { entry, name, has_tools, trial }: &Candidate| {
            let guard = Guard { program: &program, lockfile: &lockfile, name, options: &options };
            match trial {
                Trial::Run => wrap::wrap(entry, &guard, *has_tools, args.patience.timeout),
                Trial::Skip => wrap::untried(entry, &guard),
            }
        };
        let outcomes: Vec<_> = mcp::leaving_no_process(|| candidates.par_iter().with_max_len(1).map(try_out).collect());
        let mut edits = Vec::new();
        for (Candidate { entry, .. }, outcome) in candidates.iter().zip(outcomes) {
            match outcome {
                Ok(text) => edits.push((entry, text)),
                Err(why) => {
                    run.is_incomplete = true;
                    say_of(entry, &format!("unguarded: {why}."));
                }
            }
        }
        if args.reviewer.details {
            show_edits(&edits);
        }
        // Whoever approved a server has asked for its guard, and the old file is kept.
        edits.chunk_by(is_same_file).for_each(|of_file| run.write(of_file, "Guarded"));
    };
    let decided = decided_by_company(&mut entries, &approvals, args.block, &mut run)?;
    guard(&mut run, &decided);
    let approved = review(entries, &approvals, &args, &mut run)?;
    guard(&mut run, &approved);
    Ok(Status::of(run.is_incomplete, run.is_refused))
}

/// Whether the new entry is started before it is written.
enum Trial {
    Run,
    Skip,
}

fn guard_options(args: &Args, approvals: &Approvals) -> anyhow::Result<Vec<String>> {
    let stand_in = approvals.managed.as_ref().filter(|it| it.is_stand_in()).map(|it| &it.file);
    let mut options = Vec::new();
    for (option, file) in [("--policy", args.policy.as_ref()), ("--managed", stand_in)] {
        if let Some(file) = file {
            options.extend([option.to_owned(), unicode(&path::absolute(file)?)?]);
        }
    }
    Ok(options)
}

/// Takes out the entries that the user has no say in. Gives those that get a guard.
fn decided_by_company(
    entries: &mut Vec<Entry>,
    approvals: &Approvals,
    block: bool,
    run: &mut Run,
) -> anyhow::Result<Vec<Candidate>> {
    let Some(managed) = &approvals.managed else { return Ok(Vec::new()) };
    let (allowlist, mut candidates) = (approvals.allowlist()?, Vec::new());
    for entry in std::mem::take(entries) {
        let launched = Launched::of(entry.node()).unwrap_or_default();
        let name = allowlist.name_for(&entry.name, &launched).unwrap_or(&entry.name).to_owned();
        match Refusal::of(&allowlist, &name, &launched) {
            // A URL's entry changes so much that it is tried. Nothing is started in a folder that nobody has agreed to.
            None if launched.words.first().is_some_and(|word| word.contains("://")) => {
                candidates.push(Candidate { entry, name, has_tools: false, trial: Trial::Run });
            }
            None => candidates.push(Candidate { entry, name, has_tools: false, trial: Trial::Skip }),
            Some(Refusal::Unapproved) if managed.personal_approvals && !block => entries.push(entry),
            Some(refusal) if block => {
                say_of(&entry, &format!("it will not start, since {refusal}."));
                candidates.push(Candidate { entry, name, has_tools: false, trial: Trial::Skip });
            }
            Some(refusal) => {
                run.is_refused = true;
                say_of(&entry, &format!("unguarded, since by the company's list {refusal}."));
            }
        }
    }
    Ok(candidates)
}

/// Starts each server and takes the user through its approval. Gives those that are approved.
fn review(entries: Vec<Entry>, approvals: &Approvals, args: &Args, run: &mut Run) -> anyhow::Result<Vec<Candidate>> {
    let scanner = args.packs.scanner()?;
    let captured = live::capture_entries(entries, &args.sandbox, false, args.configs.yes, args.patience.timeout)?;
    run.complain(&captured.problems);
    let (mut approved, mut all_started) = (Vec::new(), captured.started.iter());
    let confiner = args.sandbox.confiner(&scanner, &approvals.own);
    for (entry, capture) in captured.entries {
        let started = capture.as_ref().and_then(|_| all_started.next());
        let (servers, problems) =
            live::Live { entries: vec![(entry.clone(), capture)], ..Default::default() }.into_servers();
        run.complain(&problems);
        let Some(mut server) = servers.into_iter().next().filter(|_| started.is_some() && problems.is_empty()) else {
            say_of(&entry, "unguarded: it could not be read.");
            continue;
        };
        let lockfile = approvals.read()?;
        lockfile.give_free_name(&mut server);
        if server.name != entry.name {
            say_of(&entry, &format!("other tools are approved under its name, so it is pinned as {}.", server.name));
        }
        let (reviewer, yes) = (&args.reviewer, args.configs.yes);
        let confinement = confiner.choose(&server, started, lockfile.servers.get(&server.name));
        let sitting = Sitting {
            approvals,
            lockfile: &lockfile,
            scanner: &scanner,
            reviewer,
            extent: Extent::Whole,
            decisions: &[],
            denied: &[],
            confinements: &confinement.into_iter().map(|it| (server.name.clone(), it)).collect(),
            yes,
            are_live: true,
        };
        if sitting.review(std::slice::from_ref(&server))? == [Outcome::Refused] {
            run.is_refused = true;
            say_of(&entry, "unguarded: it was not approved.");
        } else {
            approved.push(Candidate {
                entry,
                has_tools: server.tool_count() > 0,
                name: server.name,
                trial: Trial::Run,
            });
        }
    }
    Ok(approved)
}

pub fn unwrap(args: ConfigArgs) -> anyhow::Result<Status> {
    let Configs { mut entries, problems, .. } = args.read()?;
    let mut run = Run::new(&problems);
    entries.retain(|entry| entry.guarded);
    if entries.is_empty() {
        terminal::to_stdout("No server is guarded.");
    }
    let mut edits = Vec::new();
    for entry in &entries {
        match wrap::unwrap(entry) {
            Some(text) => edits.push((entry, text)),
            None => run.complain(&[entry.problem("this entry cannot be rewritten; edit it by hand")]),
        }
    }
    for of_file in edits.chunk_by(is_same_file) {
        show_edits(of_file);
        let file =
            of_file[0].0.file().map(|file| visible(&file.display().to_string()).into_owned()).unwrap_or_default();
        if args.yes
            || io::stdin().is_terminal() && terminal::choose(&format!("Write {file}? [y]es, [N]o"), &["yes"]).is_some()
        {
            run.write(of_file, "Unguarded");
        } else {
            run.is_refused = true;
            terminal::to_stderr(format_args!("{file} is unchanged: the edit needs a yes at a terminal, or --yes."));
        }
    }
    Ok(Status::of(run.is_incomplete, run.is_refused))
}

impl ConfigArgs {
    fn read(&self) -> anyhow::Result<Configs> {
        let mut configs = clients::read_each(&self.config, self.installed);
        if let Some(problem) = self.servers.unmet(configs.entries.iter().map(|entry| &entry.name)).pop() {
            return Err(problem.into());
        }
        configs.entries.retain(|entry| self.servers.wants(&entry.name));
        ensure!(!configs.entries.is_empty() || !configs.problems.is_empty(), "no client config names a server");
        Ok(configs)
    }
}

fn unicode(path: &Path) -> anyhow::Result<String> {
    path.to_str().map(str::to_owned).with_context(|| format!("a config cannot hold the path {}", path.display()))
}

fn say_of(entry: &Entry, what: &str) {
    let file = entry.file().map(|file| file.display().to_string()).unwrap_or_default();
    terminal::to_stdout(visible(&format!("{} in {file}: {what}", entry.name)));
}

/// An entry, and its new text.
type Edit<'e> = (&'e Entry, String);

fn is_same_file((one, _): &Edit, (other, _): &Edit) -> bool {
    one.file() == other.file()
}

fn show_edits(edits: &[Edit]) {
    for (entry, text) in edits {
        say_of(entry, "this is the edit:");
        terminal::to_stdout(visible(&format!("  - {}", wrap::outline(&wrap::text_of(entry)))));
        terminal::to_stdout(visible(&format!("  + {}", wrap::outline(text))));
    }
}

#[derive(Default)]
struct Run {
    is_incomplete: bool,
    is_refused: bool,
}

impl Run {
    fn new(problems: &[Problem]) -> Self {
        let mut run = Self::default();
        run.complain(problems);
        run
    }

    fn complain(&mut self, problems: &[Problem]) {
        problems.iter().for_each(terminal::complain);
        self.is_incomplete |= !problems.is_empty();
    }

    /// Writes the edits of one file.
    fn write(&mut self, edits: &[Edit], verb: &str) {
        let Some(file) = edits.first().and_then(|(entry, _)| entry.file()) else { return };
        let shown = visible(&file.display().to_string()).into_owned();
        match wrap::rewrite(&file, edits) {
            Ok(backup) => terminal::to_stdout(format_args!(
                "{verb} {} in {shown}. The old file is {}. Restart the client.",
                count(edits.len(), "server"),
                visible(&backup.display().to_string())
            )),
            Err(problem) => self.complain(&[problem]),
        }
    }
}
