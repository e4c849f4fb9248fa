//! Sources to files.

use std::{
    collections::VecDeque,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use rustc_hash::FxHashSet;

use super::{
    ItemKind,
    file::InputFile,
    options::ReadOptions,
    role::{self, LEFT_OUT, Role},
    tally::Tally,
    tree::{Tree, Verdict},
};
use crate::{clients, document::Syntax, model::Problem};

/// A place to read saved tool lists from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file, or a folder to walk.
    Path(PathBuf),
    /// Standard input.
    Stdin,
}

impl<P: AsRef<Path>> From<P> for Source {
    /// `-` is standard input.
    fn from(path: P) -> Self {
        if path.as_ref() == Path::new("-") { Self::Stdin } else { Self::Path(path.as_ref().to_owned()) }
    }
}

/// The files of every source, each once, in a stable order. What is not to be read is noted in `tally`.
pub(super) fn files(sources: &[Source], options: &ReadOptions, tally: &mut Tally) -> Vec<InputFile> {
    let working_directory = std::env::current_dir().unwrap_or_default();
    let (files, seen, entered) = Default::default();
    let mut walk = Walk { working_directory, options, files, seen, entered, tally, is_installed: false };
    for source in sources {
        match source {
            Source::Path(path) => walk.add_source(path),
            Source::Stdin => {
                let role = options.role.unwrap_or(Role::Data);
                walk.files.push(InputFile { path: None, is_named: true, cache: None, kind: None, role, root: None });
            }
        }
    }
    walk.is_installed = true;
    for path in options.installed.then(clients::installed_instructions).into_iter().flatten() {
        // A pipe would be waited on for ever.
        if path.is_dir() || path.is_file() {
            walk.add_source(&path);
        }
    }
    leave_members_to_skills(&mut walk.files);
    walk.files
}

/// A skill reads its own folder. Only the tool lists and configs in there are read apart.
fn leave_members_to_skills(files: &mut Vec<InputFile>) {
    let manifests = files.iter().filter(|file| file.role == Role::Skill).filter_map(|file| file.path.as_deref());
    let skills: FxHashSet<_> = manifests.filter_map(Path::parent).map(Path::to_owned).collect();
    let is_member = |path: &Path| path.ancestors().skip(1).any(|folder| skills.contains(folder));
    files.retain(|file| match file.role {
        Role::Instructions | Role::Script if !skills.is_empty() => {
            let extension = file.extension().unwrap_or_default();
            !((role::is_prose(&extension) || role::is_script(&extension))
                && file.path.as_deref().is_some_and(is_member))
        }
        _ => true,
    });
}

struct Walk<'a> {
    working_directory: PathBuf,
    options: &'a ReadOptions,
    files: Vec<InputFile>,
    /// Real paths, with all that decides how a file is read: under a second name it may read differently.
    seen: FxHashSet<(PathBuf, Reading)>,
    /// Real paths of folders, and whether they were entered as folders of instructions.
    entered: FxHashSet<(PathBuf, bool)>,
    tally: &'a mut Tally,
    /// The sources are now those of `--installed`, of which only instructions and hooks are wanted.
    is_installed: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct Reading {
    role: Role,
    syntax: Option<Syntax>,
    kind: Option<ItemKind>,
    /// It is parsed only because the user named it.
    is_forced: bool,
}

/// The folder that a walk started from.
struct Root<'p> {
    path: &'p Path,
    real: Arc<Path>,
}

impl Root<'_> {
    /// `path` from the root's own name on.
    fn inside<'p>(&self, path: &'p Path) -> &'p Path {
        self.path.parent().and_then(|parent| path.strip_prefix(parent).ok()).unwrap_or(path)
    }
}

impl Walk<'_> {
    fn add_source(&mut self, path: &Path) {
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if path.is_dir() {
            self.add_tree(&Root { path, real: real.into() });
        } else if self.is_installed {
            self.add_found(path, path, || real, None);
        } else {
            self.add_named(path, real);
        }
    }

    fn add_named(&mut self, path: &Path, real: PathBuf) {
        let folders = path.strip_prefix(&self.working_directory).unwrap_or(path);
        let role = self.options.role.or_else(|| role::of(path, folders));
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let is_text = role::is_prose(&extension) || role::is_script(&extension);
        let may_be_member = is_text && self.options.role.is_none() && role != Some(Role::Skill) && path.is_file();
        // A commit hook names only the files of a skill that have changed.
        let manifests = path.ancestors().skip(1).take(4).map(|folder| folder.join("SKILL.md"));
        match (manifests.filter(|_| may_be_member).find(|manifest| manifest.is_file()), role) {
            (Some(manifest), _) => self.add_source(&manifest),
            (None, None) if is_text && path.is_file() && !self.is_cached(path) => {
                self.tally.files_without_tools += 1;
                self.tally.named_without_tools.push(path.into());
            }
            (None, Some(Role::Skill)) if !path.is_file() => self.add_file(path, real, Role::Instructions, true, None),
            (None, role) => self.add_file(path, real, role.unwrap_or(Role::Data), true, None),
        }
    }

    /// Whether it is a server's instructions in an agent's cache.
    fn is_cached(&self, path: &Path) -> bool {
        path.ends_with("INSTRUCTIONS.md")
            && InputFile::new(path, Role::Data, false, &self.working_directory).kind.is_some()
    }

    /// `folders` is as in [`role::of`].
    fn add_found(&mut self, path: &Path, folders: &Path, real: impl FnOnce() -> PathBuf, root: Option<&Root>) {
        let role = self.options.role.filter(|_| !self.is_installed).or_else(|| role::of(path, folders));
        match role.or_else(|| self.is_cached(path).then_some(Role::Data)) {
            Some(Role::Data) if self.is_installed && role::may_hold_hooks(path) => {
                self.add_file(path, real(), Role::Hooks, false, root)
            }
            Some(Role::Data) | None if self.is_installed => {}
            Some(role) => self.add_file(path, real(), role, false, root),
            None => self.tally.files_without_tools += 1,
        }
    }

    fn add_file(&mut self, path: &Path, mut real: PathBuf, role: Role, is_named: bool, root: Option<&Root>) {
        let file = InputFile {
            root: root.map(|root| Arc::clone(&root.real)),
            ..InputFile::new(path, role, is_named, &self.working_directory)
        };
        // Two skills may share one manifest by a link.
        if role == Role::Skill
            && let Ok(folder) = self.working_directory.join(path).with_file_name("").canonicalize()
        {
            real = folder;
        }
        let (syntax, is_data) = (file.syntax(), role == Role::Data);
        // What is read as data has its hooks read too.
        let role = if role == Role::Hooks { Role::Data } else { role };
        let reading = Reading { role, syntax, kind: file.kind, is_forced: is_data && is_named && syntax.is_none() };
        if self.seen.insert((real, reading)) {
            self.files.push(file);
        }
    }

    fn add_tree(&mut self, root: &Root) {
        // Links come last, since they matter only if they lead to what the walk left out, as under `node_modules`.
        let mut others = VecDeque::from(self.add_folder(root, root.path, &root.real));
        while let Some(link) = others.pop_front() {
            let holds_instructions = role::is_instruction_folder(&link, root.inside(&link));
            match fs::canonicalize(&link).ok().filter(|real| real.starts_with(&root.real)) {
                Some(real) if real.is_file() => self.add_found(&link, root.inside(&link), || real, Some(root)),
                Some(real) if self.entered.contains(&(real.clone(), holds_instructions)) => {}
                Some(real) if real.is_dir() => others.extend(self.add_folder(root, &link, &real)),
                None if link.is_file() && role::of(&link, root.inside(&link)) == Some(Role::Instructions) => {
                    let cause =
                        "an agent reads this, and a link out of the folder is not followed; name the file itself";
                    self.tally.problems.push(Problem::in_file(&link, cause));
                }
                _ => self.tally.skipped.push(link),
            }
        }
    }

    /// Returns what is neither a file nor a folder.
    fn add_folder(&mut self, root: &Root, folder: &Path, real_folder: &Path) -> Vec<PathBuf> {
        let options = self.options;
        let tree = Tree::below(folder, |path, kind| match () {
            () if kind.is_dir() && is_left_out(path) || options.excludes.match_entry(root.path, path) => Verdict::Skip,
            () if kind.is_file() && options.role.is_none() && role::is_never_opened(path) => Verdict::Count,
            () => Verdict::Keep,
        });
        self.tally.files_without_tools += if self.is_installed { 0 } else { tree.counted };
        self.note_entered(root, folder, real_folder.to_owned());
        let real = |path: &Path| real_folder.join(path.strip_prefix(folder).unwrap_or(path));
        let mut others = Vec::new();
        for (path, kind) in tree.entries {
            match kind {
                Ok(kind) if kind.is_file() => self.add_found(&path, root.inside(&path), || real(&path), Some(root)),
                Ok(kind) if kind.is_dir() => self.note_entered(root, &path, real(&path)),
                Ok(_) => others.push(path),
                Err(error) => self.tally.problems.push(Problem::in_file(&path, error.kind())),
            }
        }
        others
    }

    fn note_entered(&mut self, root: &Root, folder: &Path, real: PathBuf) {
        self.entered.insert((real, role::is_instruction_folder(folder, root.inside(folder))));
    }
}

fn is_left_out(folder: &Path) -> bool {
    // A server in an agent's cache, or a skill, may have any name.
    let is_named_freely =
        || folder.parent().is_some_and(|parent| parent.ends_with("mcps") || parent.ends_with("skills"));
    folder.file_name().is_some_and(|name| LEFT_OUT.iter().any(|known| name == *known)) && !is_named_freely()
}
