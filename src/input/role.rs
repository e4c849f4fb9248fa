//! What a file is to an agent, by its path.

use std::{ffi::OsStr, path::Path};

/// Folders that a walk does not enter.
pub(super) const LEFT_OUT: [&str; 3] = [".git", "node_modules", "target"];
/// Files that agents read as instructions, in any folder.
const NAMES: [&str; 12] = [
    "agents.md",
    "agents.override.md",
    "claude.md",
    "claude.local.md",
    "gemini.md",
    "copilot-instructions.md",
    "global_rules.md",
    ".cursorrules",
    ".windsurfrules",
    ".clinerules",
    ".roorules",
    ".goosehints",
];
const ENDINGS: [&str; 5] = [".instructions.md", ".prompt.md", ".agent.md", ".chatmode.md", ".mdc"];
/// Folders in which any Markdown is read.
const FOLDERS: [&str; 3] = ["commands", "agents", ".clinerules"];
/// The folders of clients, and the starts of the names of those in them that hold instructions.
const CLIENT_FOLDERS: [&str; 9] =
    [".claude", ".cursor", ".windsurf", ".roo", ".kiro", ".continue", ".codex", ".opencode", ".gemini"];
const INSIDE_CLIENTS: [&str; 7] = ["rules", "workflows", "steering", "prompts", "output-styles", "agent", "command"];

/// How a file is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It may hold tool lists, launch entries or hooks.
    Data,
    /// Only its hooks are read.
    Hooks,
    /// It is the `SKILL.md` that stands for its whole folder.
    Skill,
    /// It is text that an agent follows.
    Instructions,
    /// It is a shell script.
    Script,
    /// It is what a tool has answered.
    Result,
}

/// The role of the file at `path`. `folders` is the part of the path whose folders count: a repository is not made of
/// instructions because it lies in a folder `agents`. `None` for source code and media, which are never opened.
pub(super) fn of(path: &Path, folders: &Path) -> Option<Role> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_known = || NAMES.contains(&&*name) || ENDINGS.iter().any(|ending| name.ends_with(ending));
    let is_placed = || is_instruction_folder(path.parent().unwrap_or(path), folders.parent().unwrap_or(folders));
    match extension {
        _ if is_code_or_media(extension) => None,
        _ if name == "skill.md" => Some(Role::Skill),
        _ if is_known() => Some(Role::Instructions),
        "md" | "mdx" | "markdown" => is_placed().then_some(Role::Instructions),
        "txt" if is_placed() && has_client_folder(path) => Some(Role::Instructions),
        "toml" if path.ancestors().any(|folder| folder.ends_with(".gemini/commands")) => Some(Role::Instructions),
        _ if is_script(extension) => is_hook_script(path).then_some(Role::Script),
        "" if path.parent().is_some_and(|folder| folder.ends_with(".clinerules/hooks")) => Some(Role::Script),
        _ => Some(Role::Data),
    }
}

/// Whether Markdown in this folder is read. `folders` is as in [`of`].
pub(super) fn is_instruction_folder(folder: &Path, folders: &Path) -> bool {
    let is_inside =
        |step: &OsStr| INSIDE_CLIENTS.iter().any(|start| step.as_encoded_bytes().starts_with(start.as_bytes()));
    folders.iter().any(|step| FOLDERS.iter().any(|known| step == *known))
        || folder.iter().zip(folder.iter().skip(1)).any(|(outer, inner)| is_client_folder(outer) && is_inside(inner))
}

fn is_client_folder(step: &OsStr) -> bool {
    CLIENT_FOLDERS.iter().any(|known| step == *known)
}

pub(super) fn has_client_folder(path: &Path) -> bool {
    path.iter().any(|step| is_client_folder(step) || step == ".clinerules")
}

/// Git has `hooks` folders too, so this takes one of a client or of a plugin.
fn is_hook_script(path: &Path) -> bool {
    let folder = path.ancestors().skip(1).take(2).find(|folder| folder.ends_with("hooks"));
    folder.is_some_and(|folder| {
        let owner = folder.parent().and_then(Path::file_name);
        owner.is_some_and(|owner| is_client_folder(owner) || owner == ".github") || folder.join("hooks.json").is_file()
    })
}

/// Whether clients read hooks from a file of this name.
pub(super) fn may_hold_hooks(path: &Path) -> bool {
    let names = ["settings.json", "settings.local.json", "hooks.json", "plugin.json"];
    names.iter().any(|name| path.ends_with(name))
        || path.extension().is_some_and(|it| it == "json")
            && path.parent().is_some_and(|folder| folder.ends_with("hooks"))
}

pub(crate) fn is_script(extension: &str) -> bool {
    matches!(extension, "sh" | "bash" | "zsh" | "ps1")
}

pub(crate) fn is_prose(extension: &str) -> bool {
    matches!(extension, "md" | "mdx" | "mdc" | "markdown" | "txt" | "rst")
}

/// Most files of a repository are code or media. Opening each to see whether it starts like JSON would take most of a scan.
pub(super) fn is_never_opened(path: &Path) -> bool {
    path.extension().and_then(OsStr::to_str).is_some_and(is_code_or_media)
}

#[rustfmt::skip]
fn is_code_or_media(extension: &str) -> bool {
    matches!(
        extension,
        "c" | "h" | "cc" | "cpp" | "hpp" | "cs" | "go" | "rs" | "java" | "kt" | "scala" | "swift" | "m" | "dart" | "py" | "pyi"
        | "pyc" | "rb" | "php" | "pl" | "lua" | "js" | "mjs" | "cjs" | "jsx" | "ts" | "mts" | "cts" | "tsx" | "vue" | "svelte"
        | "map" | "css" | "scss" | "less" | "html" | "xml" | "svg" | "sql" | "proto" | "rst" | "s" | "asm" | "o" | "a" | "so"
        | "dll" | "exe" | "class" | "jar" | "wasm" | "png" | "jpg" | "jpeg" | "gif" | "webp" | "ico" | "pdf" | "mp3" | "mp4"
        | "ttf" | "otf" | "woff" | "woff2"
    )
}
