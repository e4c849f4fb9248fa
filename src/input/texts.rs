//! Skills, instruction files, scripts and results, each to a subject that is judged and pinned as a server is.

use std::{
    env,
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use serde_json::json;
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use super::{
    Item, ItemKind, Server,
    file::InputFile,
    find::Found,
    options::ReadOptions,
    role::{self, LEFT_OUT, Role},
    unread,
};
use crate::{
    document::{Document, Origin, Syntax, bytes},
    model::{Problem, limits},
};

/// Folders of a skill that hold other people's code. Their files are hashed, and not judged.
const VENDORED: [&str; 3] = ["node_modules", ".venv", "__pycache__"];

/// The subject of a file whose role is not [`Role::Data`] or [`Role::Hooks`].
pub(super) fn read(file: &InputFile, options: &ReadOptions) -> Found {
    let mut reader = Reader { options, items: Vec::new(), problems: Vec::new(), bytes: 0 };
    let path = file.path.as_deref();
    let own_name = path.and_then(Path::file_name).map_or("stdin".into(), |name| name.to_string_lossy());
    let name = match (file.role, path) {
        (Role::Skill, Some(path)) => reader.add_skill(path, file.root.as_deref()),
        (role, _) => {
            let kind = match role {
                Role::Script => ItemKind::Script,
                Role::Result => ItemKind::Result,
                _ => ItemKind::InstructionFile,
            };
            reader.add_text(kind, path, &own_name);
            name_of(path, options)
        }
    };
    let Reader { items, mut problems, .. } = reader;
    let name = options.name.clone().filter(|_| file.is_named || file.role == Role::Skill).unwrap_or(name);
    // A skill with an unread file must not be approved.
    problems.iter_mut().filter(|_| file.role == Role::Skill).for_each(|problem| problem.server = Some(name.clone()));
    Found {
        servers: Vec::from_iter((!items.is_empty()).then_some(Server { name, items })),
        problems,
        is_bare_tool: false,
    }
}

/// The name of a subject that is one file: its path, spelled alike on every computer.
pub(super) fn name_of(path: Option<&Path>, options: &ReadOptions) -> String {
    let Some(path) = path else { return "stdin".to_owned() };
    let inside = |folder: &Path| path.strip_prefix(folder).ok().map(slashed);
    let in_home = || Some(format!("~/{}", inside(&env::home_dir()?)?));
    let of_absolute = || env::current_dir().ok().and_then(|folder| inside(&folder)).or_else(in_home);
    let relative = options.names_start_at.as_deref().and_then(inside);
    relative.or_else(|| path.is_absolute().then(of_absolute).flatten()).unwrap_or_else(|| slashed(path))
}

fn slashed(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

struct Reader<'o> {
    options: &'o ReadOptions,
    items: Vec<Item>,
    problems: Vec<Problem>,
    /// Of the texts that were read.
    bytes: usize,
}

impl Reader<'_> {
    /// Adds every file of the folder, and gives the skill's name. Links are followed within `root`.
    fn add_skill(&mut self, manifest: &Path, root: Option<&Path>) -> String {
        let given = manifest.parent().unwrap_or(manifest);
        let folder = if given == Path::new("") { Path::new(".") } else { given };
        let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let is_project = env::current_dir().is_ok_and(|here| here.starts_with(&real));
        let options = self.options;
        let is_left_out = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            // The walk that found this skill comes to one inside it too, unless that is in a folder which it leaves out.
            let is_reached =
                || root.is_some() && !entry.path().iter().any(|step| LEFT_OUT.iter().any(|it| step == *it));
            let is_skill = || entry.file_type().is_dir() && entry.path().join("SKILL.md").is_file() && is_reached();
            // Approving a skill must not change it.
            let is_lockfile = is_project && name.starts_with("toolvet.lock");
            name == ".git" || is_lockfile || is_skill() || options.excludes.match_entry(folder, entry.path())
        };
        for entry in
            WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(|it| !is_left_out(it))
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => {
                    let inside = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                    self.add_member(&entry, &given.join(inside), inside, root.unwrap_or(&real));
                }
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    self.problems.push(Problem::in_file(&path, io::Error::from(error).kind()));
                }
            }
            if self.bytes > limits::DOCUMENT_BYTES {
                self.problems.push(Problem::in_file(folder, limits::SKILL_TOO_LARGE));
                break;
            }
        }
        format!("skill:{}", real.file_name().unwrap_or_default().display())
    }

    fn add_member(&mut self, entry: &DirEntry, path: &Path, inside: &Path, root: &Path) {
        let name = slashed(inside);
        let is_followed = || path.canonicalize().is_ok_and(|real| real.starts_with(root) && real.is_file());
        if !(entry.file_type().is_file() || is_followed()) {
            if name.eq_ignore_ascii_case("SKILL.md") {
                self.problems.push(Problem::in_file(
                    path,
                    "a link out of the folder is not followed; scan the folder that it leads to",
                ));
            }
            let target = fs::read_link(path).ok().map(|target| slashed(&target));
            return self.add_bundled(path, &name, json!({"link": target}));
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let is_own = !is_vendored(inside);
        if is_own && role::is_prose(&extension) {
            self.add_text(ItemKind::InstructionFile, Some(path), &name);
        } else if is_own && (role::is_script(&extension) || extension.is_empty() && starts_a_shell(path)) {
            self.add_text(ItemKind::Script, Some(path), &name);
        } else {
            match self.options.hashes_bundled_files.then(|| sha256(path)).transpose() {
                Ok(hash) => self.add_bundled(path, &name, json!({"sha256": hash})),
                Err(error) => self.problems.push(Problem::in_file(path, error)),
            }
        }
    }

    fn add_bundled(&mut self, path: &Path, name: &str, definition: serde_json::Value) {
        // A file that was not opened is no input, and a report may replace it.
        let origin = if self.options.hashes_bundled_files { Origin::file(path) } else { Origin::default() };
        let document =
            Document::parse(definition.to_string(), Syntax::StrictJson, origin).expect("serde_json writes JSON");
        self.items.push(Item::of_document(ItemKind::Bundled, name, document));
    }

    fn add_text(&mut self, kind: ItemKind, path: Option<&Path>, name: &str) {
        let origin = Origin { file: path.map(Into::into), lines_before: 0 };
        let unreadable = |cause: &dyn std::fmt::Display| Problem { file: origin.file.clone(), ..Problem::new(cause) };
        let (limit, refusal) = match kind {
            ItemKind::Result => (limits::MESSAGE_BYTES, limits::RESULT_TOO_LARGE),
            _ => (limits::INSTRUCTION_BYTES, limits::INSTRUCTIONS_TOO_LARGE),
        };
        let content = match bytes::read_at_most(path, limit + 1) {
            Ok(content) if content.len() > limit => return self.problems.push(unreadable(&refusal)),
            Ok(content) => content,
            Err(error) => return self.problems.push(unreadable(&error)),
        };
        // What can be read of it is judged all the same, since an agent would read that much.
        let text = bytes::to_string(content, &origin).unwrap_or_else(|(problem, text)| {
            self.problems.push(problem);
            text
        });
        if text.bytes().take(4).any(|byte| byte == 0) {
            self.problems.extend(unread::form_of(&text).map(|form| unreadable(&form)));
        }
        self.bytes += text.len();
        match Item::of_text(kind, name, text, origin) {
            Ok(item) => self.items.push(item),
            Err(problem) => self.problems.push(problem),
        }
    }
}

fn is_vendored(path: &Path) -> bool {
    path.iter().any(|step| VENDORED.iter().any(|folder| step == *folder))
}

/// Whether the file's first line is `#!` and a shell.
fn starts_a_shell(path: &Path) -> bool {
    let opening = bytes::read_at_most(Some(path), 80).unwrap_or_default();
    let line = String::from_utf8_lossy(&opening);
    line.lines()
        .next()
        .and_then(|line| line.strip_prefix("#!"))
        .is_some_and(|line| crate::shell::script(line).iter().any(|word| word.is_shell()))
}

fn sha256(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 64 << 10]);
    while let length @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..length]);
    }
    Ok(hex::encode(hasher.finalize()))
}
