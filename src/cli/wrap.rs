//! `toolvet wrap` and `toolvet unwrap`

use std::{
    env,
    io::{self, IsTerminal},
    path::{self, Path, PathBuf},
};

use anyhow::{Context, ensure};

use super::{
    approval::{Outcome, ReviewerArgs, Sitting},
    filter::ServerFilter,
    live,
    packs::PackArgs,
    terminal,
};
use crate::{
    clients::{
        self, Configs, Entry,
        wrapping::{self, Guard},
    },
    document::Syntax,
    input::Server,
    model::{Problem, wording::count},
    pin::{self, Extent, Lockfile, Snapshot},
    report::Status,
    secrets,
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
    #[command(flatten)]
    patience: live::TimeoutArgs,
    #[command(flatten)]
    reviewer: ReviewerArgs,
    #[command(flatten)]
    packs: PackArgs,
}

pub fn wrap(args: Args) -> anyhow::Result<Status> {
    let scanner = args.packs.scanner()?;
    let path = path::absolute(args.lock.clone().map_or_else(pin::default_lockfile, Ok)?)?;
    let (program, lockfile_path) = (unicode(&own_path()?)?, unicode(&path)?);
    Lockfile::read_or_empty(&path)?;
    let Configs { mut entries, problems, .. } = args.configs.read()?;
    let mut run = Run::new(&problems);
    entries.retain(|entry| {
        let obstacle = wrapping::obstacle(entry).or((!entry.enabled).then_some("it is disabled"));
        match obstacle {
            _ if entry.guarded => say_of(entry, "guarded already."),
            Some(why) => say_of(entry, &format!("unguarded: {why}.")),
            None => return true,
        }
        false
    });

    let captured = live::capture_entries(entries, args.configs.yes, args.patience.timeout)?;
    run.complain(&captured.problems);
    let mut approved = Vec::new();
    for (entry, capture) in captured.entries {
        let is_captured = capture.is_some();
        let (servers, problems) =
            live::Live { entries: vec![(entry.clone(), capture)], ..Default::default() }.into_servers();
        run.complain(&problems);
        let Some(mut server) = servers.into_iter().next().filter(|_| is_captured && problems.is_empty()) else {
            say_of(&entry, "unguarded: it could not be read.");
            continue;
        };
        let lockfile = Lockfile::read_or_empty(&path)?;
        take_free_name(&lockfile, &mut server);
        let (reviewer, yes) = (&args.reviewer, args.configs.yes);
        let sitting = Sitting {
            path: &path,
            lockfile: &lockfile,
            scanner: &scanner,
            reviewer,
            extent: Extent::Whole,
            decisions: &[],
            yes,
            are_live: true,
        };
        if sitting.review(std::slice::from_ref(&server))? == [Outcome::Refused] {
            run.is_refused = true;
            say_of(&entry, "unguarded: it was not approved.");
        } else {
            approved.push((entry, server.name));
        }
    }

    for of_file in approved.chunk_by(|(a, _), (b, _)| a.file() == b.file()) {
        let guard = |name| Guard { program: &program, lockfile: &lockfile_path, name };
        let syntax = of_file[0].0.file().map_or(Syntax::Json, |file| clients::syntax_of(&file));
        if syntax == Syntax::Json {
            let edits = of_file.iter().map(|(entry, name)| (entry, wrapping::wrap(entry, &guard(name))));
            run.edit(edits.collect(), args.configs.yes, "Guarded");
            continue;
        }
        for (entry, name) in of_file {
            say_of(entry, "unguarded until you paste this in place of its command and args, or its url and headers:");
            let lines = wrapping::to_paste(entry, &guard(name), syntax == Syntax::Toml).unwrap_or_default();
            lines.iter().for_each(|line| terminal::to_stdout(format_args!("  {}", visible(line))));
            if lines.iter().any(|line| line.contains(secrets::MASK)) {
                terminal::to_stdout(format_args!("  {}", secrets::FILL_IN));
            }
        }
    }
    Ok(Status::of(run.is_incomplete, run.is_refused))
}

pub fn unwrap(args: ConfigArgs) -> anyhow::Result<Status> {
    let Configs { mut entries, problems, .. } = args.read()?;
    let mut run = Run::new(&problems);
    entries.retain(|entry| entry.guarded);
    if entries.is_empty() {
        terminal::to_stdout("No server is guarded.");
    }
    for of_file in entries.chunk_by(|a, b| a.file() == b.file()) {
        run.edit(of_file.iter().map(|entry| (entry, wrapping::unwrap(entry))).collect(), args.yes, "Unguarded");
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

/// Two configs may give one name to different servers, and neither must lose its pins.
fn take_free_name(lockfile: &Lockfile, server: &mut Server) {
    let (name, launch) = (server.name.clone(), Snapshot::of(server).launch().unwrap_or_default());
    for number in 2.. {
        let is_another = |pinned: &pin::PinnedServer| pinned.has_other_launch(&launch);
        if !lockfile.servers.get(&server.name).is_some_and(is_another) || lockfile.compare(server).is_empty() {
            return;
        }
        server.name = format!("{name}-{number}");
    }
}

/// This program, by its link on the `PATH` if it has one: a package manager moves the file itself at every upgrade.
fn own_path() -> anyhow::Result<PathBuf> {
    let real = env::current_exe().context("cannot tell where toolvet is installed")?;
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let mut links = folders.iter().filter(|folder| folder.is_absolute()).map(|folder| folder.join("toolvet"));
    Ok(links.find(|link| link.canonicalize().is_ok_and(|target| target == real)).unwrap_or(real))
}

fn unicode(path: &Path) -> anyhow::Result<String> {
    path.to_str().map(str::to_owned).with_context(|| format!("a config cannot hold the path {}", path.display()))
}

fn say_of(entry: &Entry, what: &str) {
    let file = entry.file().map(|file| file.display().to_string()).unwrap_or_default();
    terminal::to_stdout(visible(&format!("{} in {file}: {what}", entry.name)));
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

    /// Shows the new text of some entries of one file, asks, and writes it.
    fn edit(&mut self, edits: Vec<(&Entry, Option<String>)>, yes: bool, verb: &str) {
        let mut possible = Vec::new();
        for (entry, text) in edits {
            let Some(text) = text else {
                self.complain(&[entry.problem("this entry cannot be rewritten; edit it by hand")]);
                continue;
            };
            say_of(entry, "this is the edit:");
            terminal::to_stdout(visible(&format!("  - {}", wrapping::outline(entry.source()))));
            terminal::to_stdout(visible(&format!("  + {}", wrapping::outline(&text))));
            possible.push((entry, text));
        }
        let Some(file) = possible.first().and_then(|(entry, _)| entry.file()) else { return };
        let shown = visible(&file.display().to_string()).into_owned();
        let question = format!("Write {shown}? [y]es, [N]o");
        if !(yes || io::stdin().is_terminal() && terminal::choose(&question, &["yes"]).is_some()) {
            self.is_refused = true;
            return terminal::to_stderr(format_args!(
                "{shown} is unchanged: the edit needs a yes at a terminal, or --yes."
            ));
        }
        match clients::rewrite(&file, &possible) {
            Ok(backup) => terminal::to_stdout(format_args!(
                "{verb} {} in {shown}. The old file is {}. Restart the client.",
                count(possible.len(), "server"),
                visible(&backup.display().to_string())
            )),
            Err(problem) => self.complain(&[problem]),
        }
    }
}
