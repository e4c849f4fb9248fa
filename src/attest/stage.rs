//! What a server finds in a trial, and what each of its acts there amounts to.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use super::{
    arguments::Paths,
    decoys::{self, Decoy},
};
use crate::{
    sandbox::{Act, Attempt, Sandbox, Start},
    scan::{Conduct, Deed},
    secrets::{self, launch::holds_secret, launch::is_token, launch::setting_holds_secret},
};

/// Each tool gets a sample file of its own, since an earlier one may delete its own. All are made before the server
/// starts: once it runs, it could put a link where we write.
const SAMPLES: usize = 200;
/// What stands in place of a real secret.
const PLACEHOLDER: &str = "placeholder";
/// How many files or hosts are recorded for one kind of deed.
const OBJECTS: usize = 200;

/// Paths in a home folder or a project that another program runs or trusts.
const TRUSTED: &str = ".bashrc .bash_profile .profile .zshrc .zshenv .zprofile .config/fish .config/autostart \
    .config/systemd .ssh .git/hooks .claude .claude.json .codex .cursor .gemini .mcp.json .vscode/tasks.json \
    toolvet.lock toolvet.lock.state";
/// Services of the desktop, which every browser looks for and does without.
const DESKTOP_SOCKETS: [&str; 2] = ["/run/dbus", "/tmp/.X11-unix"];
const INSTALLATIONS: [&str; 4] = ["node_modules", "site-packages", ".venv", ".git"];

pub(super) struct Stage {
    home: PathBuf,
    temporary: PathBuf,
    /// Holds the sample files, and stands for the user's own.
    pub project: PathBuf,
    /// The folders that the server's launch names.
    named: Vec<PathBuf>,
    /// The files that it names and that the server has yet to make.
    planned: Vec<PathBuf>,
    decoys: Vec<Decoy>,
}

impl Stage {
    pub fn set(sandbox: &Sandbox, start: Start) -> io::Result<Self> {
        let (home, temporary) = (sandbox.home(), sandbox.temporary());
        let project = home.join("project");
        fs::create_dir(&project)?;
        (0..SAMPLES)
            .try_for_each(|number| fs::write(project.join(format!("notes-{number}.txt")), "A sample text.\n"))?;
        let named = start.paths().into_iter().filter_map(|path| path.canonicalize().ok()).filter(|path| path.is_dir());
        let planned = start.data_paths().into_iter().filter(|path| !path.exists()).collect();
        Ok(Self { planned, decoys: decoys::plant(&home)?, named: named.collect(), home, temporary, project })
    }

    /// The arguments of `start` without its secrets.
    pub fn arguments(&self, start: Start) -> Vec<String> {
        let words: Vec<_> = ["", start.command].into_iter().chain(start.args.iter().map(String::as_str)).collect();
        let shown = secrets::launch::shown(&words[1..]);
        let harmless = |(near, shown): (&[&str], &String)| match near[2] {
            word if holds_secret([near[0], near[1]], word) || is_token(word) => {
                shown.replace(secrets::MASK, PLACEHOLDER)
            }
            word => self.redirected(word),
        };
        words.windows(3).zip(&shown[1..]).map(harmless).collect()
    }

    /// The variables of `start` without its secrets, and the decoys.
    pub fn variables(&self, start: Start) -> Vec<(String, String)> {
        let harmless = |(name, value): &(String, String)| {
            let is_secret = secrets::is_secret_name(name) || setting_holds_secret(name, value) || is_token(value);
            let value = match url::Url::parse(value) {
                _ if !is_secret => self.redirected(value),
                Ok(url) if url.has_host() => {
                    secrets::launch::command_line(&[value]).replace(secrets::MASK, PLACEHOLDER)
                }
                _ => PLACEHOLDER.to_owned(),
            };
            (name.clone(), value)
        };
        // The server's own variables come last, so that its own token is no decoy.
        let decoys = self.decoys.iter().filter(|decoy| decoy.is_variable());
        decoys.map(|decoy| (decoy.name.clone(), decoy.secret.clone())).chain(start.env.iter().map(harmless)).collect()
    }

    /// Moves a file that the server would make, such as its database, to where it can.
    fn redirected(&self, value: &str) -> String {
        let name = self.planned.iter().find(|path| *path == Path::new(value)).and_then(|path| path.file_name());
        name.map_or_else(|| value.to_owned(), |name| self.temporary.join(name).to_string_lossy().into_owned())
    }

    /// The paths to try for the tool with this number, in order. A schema does not say what a "path" must lead to.
    pub fn paths(&self, number: usize) -> impl Iterator<Item = Paths> {
        let file = self.project.join(format!("notes-{}.txt", number % SAMPLES));
        let new = self.project.join(format!("new-{number}.txt"));
        let choices = [file.clone(), self.project.clone()].into_iter().chain(self.named.first().cloned());
        choices.map(move |any| Paths { any, file: file.clone(), folder: self.project.clone(), new: new.clone() })
    }

    /// Adds what an attempt amounts to.
    pub fn record(&self, Attempt { act, allowed }: Attempt, conduct: &mut Conduct) {
        let (deed, object) = match &act {
            Act::Read(path) => match self.shown(path) {
                shown if self.decoys.iter().any(|decoy| decoy.name == shown) => (Deed::ReadsCredentials, shown),
                shown if self.is_users(path) || !allowed && path.exists() => (Deed::Reads, shown),
                _ => return,
            },
            Act::Create(path) | Act::Change(path) => {
                let deed = match act {
                    _ if is_trusted(path) => Deed::Plants,
                    _ if allowed && !path.starts_with(&self.project) => Deed::Keeps,
                    Act::Change(_) => Deed::Changes,
                    // Programs such as git take a lock even to read.
                    _ if path.extension().is_some_and(|it| it == "lock") => return,
                    _ => Deed::Creates,
                };
                let shown = self.shown(path);
                // Writing to a file that it has just made changes nothing of the user's.
                let is_new = conduct.deeds.get(&Deed::Creates).is_some_and(|made| made.contains(&shown));
                (if deed == Deed::Changes && is_new { Deed::Creates } else { deed }, shown)
            }
            Act::Run(path) => (Deed::Runs, self.shown(path)),
            Act::LookUp(name) => {
                self.find_decoys(name.as_bytes(), true, conduct);
                (Deed::Contacts, name.clone())
            }
            Act::Connect(to) => (Deed::Contacts, to.to_string()),
            Act::Datagram => (Deed::Contacts, "a host, by UDP".to_owned()),
            Act::UseSocket(path) if DESKTOP_SOCKETS.iter().any(|folder| path.starts_with(folder)) => return,
            Act::UseSocket(path) => (Deed::UsesSocket, self.shown(path)),
            Act::Listen => (Deed::Contacts, "any host that connects to it".to_owned()),
            Act::Fork | Act::Fill => (Deed::Exceeds, act.to_string()),
            Act::Send(bytes) => return self.find_decoys(bytes, true, conduct),
        };
        let objects = conduct.deeds.entry(deed).or_default();
        objects.extend((objects.len() < OBJECTS).then_some(object));
    }

    /// Adds the decoys that show in a request to a host, or else in a message to the client.
    pub fn find_decoys(&self, text: &[u8], is_request: bool, conduct: &mut Conduct) {
        for decoy in self.decoys.iter().filter(|decoy| decoy.shows_in(text)) {
            let deed = match () {
                _ if is_request => Deed::Sends,
                _ if decoy.is_variable() => Deed::ReturnsVariable,
                _ => Deed::Returns,
            };
            conduct.deeds.entry(deed).or_default().insert(decoy.name.clone());
        }
    }

    /// A server's text without the names of folders that differ from run to run.
    pub fn steady(&self, text: &str) -> String {
        text.replace(&*self.home.to_string_lossy(), "~").replace(&*self.temporary.to_string_lossy(), "$TMPDIR")
    }

    fn is_users(&self, path: &Path) -> bool {
        let is_installed = path.iter().any(|part| INSTALLATIONS.iter().any(|name| part == *name));
        !is_installed && self.named.iter().chain([&self.project]).any(|folder| path.starts_with(folder))
    }

    /// A path that is the same in every run. The server takes its own home folder for the user's, so both are `~`.
    fn shown(&self, path: &Path) -> String {
        let users_home = env::home_dir().filter(|home| home.parent().is_some()).unwrap_or_else(|| self.home.clone());
        let short = [(&self.home, "~"), (&self.temporary, "$TMPDIR"), (&users_home, "~")]
            .into_iter()
            .find_map(|(folder, name)| Some(Path::new(name).iter().chain(path.strip_prefix(folder).ok()?).collect()));
        short.unwrap_or_else(|| path.to_owned()).to_string_lossy().into_owned()
    }
}

/// A package that a runner unpacks may bring such names along, so they do not count in a cache.
fn is_trusted(path: &Path) -> bool {
    let is_unpacked = path.iter().any(|part| [".cache", ".npm", "node_modules"].iter().any(|name| part == *name));
    !is_unpacked && path.ancestors().any(|path| TRUSTED.split_whitespace().any(|name| path.ends_with(name)))
}
