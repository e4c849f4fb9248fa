//! Learns which hosts a runner such as `npx` fetches from, by watching it try.
//!
//! The runner is asked for a well-known package in an empty sandbox, and is ended at the first host that it is denied.
//! Nothing of the server or its entry takes part, so they cannot choose the host.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{Arc, mpsc},
    time::Duration,
};

use sha2::{Digest, Sha256};

use super::{
    Access, Act, Attempt, Reach, Registries, Start, environment,
    installation::SYSTEM,
    plan::Plan,
    reach::{is_within, version_managers},
    registries::Endpoint,
    system,
};
use crate::{atomic::AtomicFile, folders, process::Process, shell::Runner};

/// Where in the home folder runners install themselves, besides the folders of version managers.
const INSTALLED: &str = ".local/bin .cargo/bin .bun/bin .deno/bin .dotnet .nvm .local/share/fnm .local/share/pnpm";
/// With these a runner asks no question, and turns to no host but its registry.
const QUIET: [(&str, &str); 5] = [
    ("npm_config_yes", "true"),
    ("UV_PYTHON_DOWNLOADS", "never"),
    ("DENO_NO_UPDATE_CHECK", "1"),
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DO_NOT_TRACK", "1"),
];
const PATIENCE: Duration = Duration::from_secs(20);
const REMEMBERED: Duration = Duration::from_hours(7 * 24);
const HTTPS: u16 = 443;

/// One question to one runner.
pub(super) struct Probe {
    /// The runner's file name.
    name: PathBuf,
    args: Vec<String>,
    /// The folders in which the entry would look for it, and its working folder.
    offered: Vec<PathBuf>,
    working_folder: PathBuf,
    /// How many hosts a fetch takes.
    count: usize,
}

impl Probe {
    pub fn new(start: Start, runner: &Runner, sample: &str, count: usize) -> Self {
        let program = Path::new(runner.program);
        let search = start.variable("PATH").unwrap_or_default();
        Self {
            name: program.file_name().unwrap_or_default().into(),
            args: runner.subcommand.iter().chain([&sample]).map(|&word| word.to_owned()).collect(),
            offered: program.parent().map(Path::to_owned).into_iter().chain(env::split_paths(&search)).collect(),
            working_folder: start.folder(),
            count,
        }
    }

    /// The hosts, or as many as the runner gave away. A whole answer is remembered where no server can change it.
    pub fn hosts(&self) -> Vec<Endpoint> {
        let search = self.trusted_folders();
        let Some(program) = search.iter().map(|folder| folder.join(&self.name)).find(|file| file.is_file()) else {
            return Vec::new();
        };
        let id = Sha256::new().chain_update(program.as_os_str().as_encoded_bytes()).chain_update(self.args.join(" "));
        let file = folders::own_state().map(|state| state.join("registries").join(hex::encode(&id.finalize()[..8])));
        if let Some(hosts) = file.as_deref().ok().and_then(recall) {
            return hosts;
        }
        let mut hosts = Vec::new();
        while hosts.len() < self.count {
            let Ok(Some(host)) = self.next_host(&program, &search, &hosts) else { return hosts };
            hosts.push(host);
        }
        // If it cannot be kept, the next start asks again.
        let _ = file.and_then(|file| remember(&file, &hosts));
        hosts
    }

    /// The folders from which a runner may be asked. A program that an entry brings along would name any host.
    fn trusted_folders(&self) -> Vec<PathBuf> {
        let home = env::home_dir().into_iter();
        let installed = home.flat_map(|home| INSTALLED.split_whitespace().map(move |folder| home.join(folder)));
        let installed = installed.chain(version_managers().map(|(_, folder, _)| folder));
        let installed: Vec<_> = installed.filter_map(|folder| folder.canonicalize().ok()).collect();
        // A project may lie in `/opt` or `/usr`.
        let system = SYSTEM.split_whitespace().filter(|folder| !self.working_folder.starts_with(folder));
        let trusted: Vec<_> = system.map(PathBuf::from).chain(installed).collect();
        let offered = self.offered.iter().filter_map(|folder| folder.canonicalize().ok());
        let own = env::var_os("PATH").unwrap_or_default();
        let own = env::split_paths(&own).filter(|folder| folder.has_root());
        offered.filter(|folder| is_within(folder, &trusted)).chain(own).collect()
    }

    /// The first host that the runner is denied when it can reach the `known` ones.
    fn next_host(&self, program: &Path, search: &[PathBuf], known: &[Endpoint]) -> io::Result<Option<Endpoint>> {
        let scratch = tempfile::Builder::new().prefix("toolvet-").tempdir()?;
        let home = scratch.path().canonicalize()?;
        let search = env::join_paths(search).map_err(io::Error::other)?;
        let variables = [("PATH".to_owned(), search.to_string_lossy().into_owned())];
        let start = Start { command: &program.to_string_lossy(), args: &self.args, env: &variables, cwd: Some(&home) };
        let mut command = Command::new(program);
        command.args(&self.args).current_dir(&home).env_clear().env("PATH", search).envs(QUIET);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        environment::prepare(&mut command, start, &home, &home);

        let mut reach = Reach::of(start, &Access::default());
        reach.write.push(home.clone());
        let (report, denied) = mpsc::channel();
        let plan = Plan {
            reach,
            hosts: Vec::new(),
            registries: Arc::new(Registries::new(known.to_vec(), Vec::new)),
            is_trial: false,
            observer: Some(Arc::new(move |attempt| host_of(attempt).into_iter().for_each(|it| drop(report.send(it))))),
        };
        let (runner, _) = Process::spawn(command, |command| system::confine(command, plan))?;
        // The channel closes when the runner's last process has ended.
        let host = denied.recv_timeout(PATIENCE).ok();
        runner.kill();
        Ok(host)
    }
}

fn host_of(attempt: Attempt) -> Option<Endpoint> {
    match attempt.act {
        // A name without a dot is the computer's own.
        Act::LookUp(name) => name.contains('.').then_some((name, HTTPS)),
        Act::Connect(to) => Some((to.ip().to_string(), to.port())),
        _ => None,
    }
}

fn recall(file: &Path) -> Option<Vec<Endpoint>> {
    fs::metadata(file).ok()?.modified().ok()?.elapsed().ok().filter(|age| *age < REMEMBERED)?;
    serde_json::from_slice(&fs::read(file).ok()?).ok()
}

fn remember(file: &Path, hosts: &[Endpoint]) -> io::Result<()> {
    file.parent().map(fs::create_dir_all).transpose()?;
    AtomicFile::write(file, &serde_json::to_vec(hosts)?)
}
