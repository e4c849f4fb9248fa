//! The files that a program needs in order to run: itself, its interpreter and their libraries.

use std::{
    env,
    ffi::OsStr,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use super::holds_home;

/// What every program needs.
pub(super) const SYSTEM: &str = "/usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /etc/resolv.conf /opt /proc /sys /snap \
    /nix/store /gnu/store /run/current-system /var/cache/fontconfig /var/lib/ca-certificates";

/// Where version managers keep the programs behind their shims: the variable that names the folder, its usual place
/// in the home folder, and the part of it that a server may read.
pub(super) const VERSION_MANAGERS: [(&str, &str, &str); 6] = [
    ("ASDF_DATA_DIR", ".asdf", ""),
    ("MISE_DATA_DIR", ".local/share/mise", ""),
    ("PYENV_ROOT", ".pyenv", ""),
    ("RUSTUP_HOME", ".rustup", ""),
    ("UV_PYTHON_INSTALL_DIR", ".local/share/uv/python", ""),
    ("VOLTA_HOME", ".volta", "tools"),
];

const SCRIPT_EXTENSIONS: [&str; 10] = ["js", "mjs", "cjs", "ts", "py", "rb", "php", "jar", "dll", "sh"];
const PROJECT_FILES: [&str; 5] = ["package.json", "pyproject.toml", "deno.json", "Gemfile", "composer.json"];
/// A longer chain of links and interpreters is a loop.
const STEPS: usize = 8;

/// Collects the files and folders of installations.
pub(super) struct Installation<'a> {
    /// The folders of `PATH`.
    search: &'a [PathBuf],
    pub paths: Vec<PathBuf>,
}

impl<'a> Installation<'a> {
    /// Starts with the programs on `PATH`, since a server may run any of them.
    pub fn new(search: &'a [PathBuf]) -> Self {
        let mut installation = Self { search, paths: Vec::new() };
        for folder in search {
            installation.add_folder(folder);
            installation.add_prefix_of(folder);
        }
        installation
    }

    /// Adds a program as a command names it, from the working folder `folder`.
    pub fn add_program(&mut self, program: &OsStr, folder: &Path) {
        let mut next = self.find(Path::new(program), folder);
        for _ in 0..STEPS {
            let Some(file) = next.filter(|file| file.is_file()) else { return };
            self.add_surroundings(&file);
            next = match fs::read_link(&file) {
                Ok(target) => file.parent().and_then(|parent| with_real_folder(&parent.join(target))),
                Err(_) => {
                    self.paths.push(file.clone());
                    interpreter(&file).and_then(|interpreter| self.find(&interpreter, folder))
                }
            };
        }
    }

    /// Adds what a file in an argument needs beside it, if it is a program or a script.
    pub fn add_if_code(&mut self, file: &Path) {
        if file.parent().is_some_and(|folder| folder.ends_with("bin") || folder.ends_with(".bin")) {
            self.add_program(file.as_os_str(), file);
        }
        if is_script(file)
            && let Some(file) = file.canonicalize().ok().filter(|file| file.is_file())
        {
            self.add_surroundings(&file);
            let folders = || file.ancestors().skip(1).take_while(|folder| !holds_home(folder));
            let project = folders().find(|folder| PROJECT_FILES.iter().any(|name| folder.join(name).is_file()));
            project.or(file.parent()).into_iter().for_each(|folder| self.add_folder(folder));
            // Node looks for packages in every folder above.
            self.paths.extend(file.ancestors().skip(1).map(|folder| folder.join("node_modules")));
        }
    }

    fn find(&self, program: &Path, folder: &Path) -> Option<PathBuf> {
        let file = match program.components().count() {
            1 => self.search.iter().map(|folder| folder.join(program)).find(|file| file.is_file())?,
            _ => folder.join(program),
        };
        with_real_folder(&file)
    }

    fn add_surroundings(&mut self, file: &Path) {
        if let Some(packages) = file.ancestors().filter(|folder| folder.ends_with("node_modules")).last() {
            self.paths.push(packages.to_owned());
        } else if let Some(folder) = file.parent() {
            self.add_prefix_of(folder);
        }
    }

    /// Adds what belongs to a `bin` folder. Not all that lies beside it does: `~/.local/share` is no library.
    fn add_prefix_of(&mut self, folder: &Path) {
        let Some(prefix) = folder.parent().filter(|_| folder.ends_with("bin")) else { return };
        self.paths.extend(["bin", "lib", "lib64", "libexec", "pyvenv.cfg"].map(|part| prefix.join(part)));
        if prefix.join("conda-meta").is_dir() || prefix.join("Cellar").is_dir() {
            self.add_folder(prefix);
        }
        // A virtual environment whose interpreter is a copy names the original here.
        let settings = fs::read_to_string(prefix.join("pyvenv.cfg")).unwrap_or_default();
        let base = settings.lines().find_map(|line| Path::new(line.strip_prefix("home = ")?).parent());
        self.paths.extend(base.map(|base| base.join("lib")));
    }

    fn add_folder(&mut self, folder: &Path) {
        if !holds_home(folder) && folder != env::temp_dir() {
            self.paths.push(folder.to_owned());
        }
    }
}

pub(super) fn is_script(file: &Path) -> bool {
    file.extension().is_some_and(|given| SCRIPT_EXTENSIONS.iter().any(|known| given == *known))
}

/// The path with every link resolved but the last.
fn with_real_folder(file: &Path) -> Option<PathBuf> {
    Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
}

/// The program that the `#!` line of a script names.
fn interpreter(script: &Path) -> Option<PathBuf> {
    let mut start = [0; 256];
    let length = File::open(script).ok()?.read(&mut start).ok()?;
    let text = String::from_utf8_lossy(start[..length].strip_prefix(b"#!")?);
    let mut words = text.lines().next()?.split_whitespace();
    words.find(|word| !word.ends_with("/env") && !word.starts_with('-')).map(PathBuf::from)
}
