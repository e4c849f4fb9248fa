//! The one table of MCP clients: where each keeps its servers, and how it differs from the others.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use super::variables::Dialect;

/// A program that starts MCP servers from a config file.
#[derive(Debug, PartialEq, Eq)]
pub struct Client {
    /// Its name.
    pub name: &'static str,
    /// Whether it puts the server's name before each tool's by itself.
    pub prefixes_tools: bool,
    /// The placeholders that it expands.
    pub(super) dialect: Dialect,
    /// A last part of `*` stands for every file in the folder.
    files: &'static [(Base, &'static str)],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Base {
    Home,
    /// The platform's folder for application settings.
    App,
    /// `$XDG_CONFIG_HOME` or `~/.config`, on every platform.
    Xdg,
    Project,
    /// The folder that this variable names.
    Variable(&'static str),
    /// Folders on Linux, macOS and Windows.
    System([&'static str; 3]),
}

use Base::{App, Home, Project, System, Variable, Xdg};

const fn client(name: &'static str, files: &'static [(Base, &'static str)]) -> Client {
    Client { name, prefixes_tools: false, dialect: Dialect::Braces, files }
}

const fn prefixing(name: &'static str, files: &'static [(Base, &'static str)]) -> Client {
    Client { prefixes_tools: true, ..client(name, files) }
}

const CLAUDE_CODE: Base =
    System(["/etc/claude-code", "/Library/Application Support/ClaudeCode", r"C:\Program Files\ClaudeCode"]);
const GEMINI: Base =
    System(["/etc/gemini-cli", "/Library/Application Support/GeminiCli", r"C:\ProgramData\gemini-cli"]);

/// Every client that `--installed` looks for.
pub static CLIENTS: [Client; 12] = [
    Client { dialect: Dialect::Literal, ..client("Claude Desktop", &[(App, "Claude/claude_desktop_config.json")]) },
    prefixing("Claude Code", &[(Home, ".claude.json"), (Project, ".mcp.json"), (CLAUDE_CODE, "managed-mcp.json")]),
    client("Cursor", &[(Home, ".cursor/mcp.json"), (Project, ".cursor/mcp.json")]),
    prefixing("VS Code", &[(App, "Code/User/mcp.json"), (Project, ".vscode/mcp.json")]),
    Client { dialect: Dialect::Files, ..client("Windsurf", &[(Home, ".codeium/windsurf/mcp_config.json")]) },
    Client {
        dialect: Dialect::Shell,
        ..prefixing(
            "Gemini CLI",
            &[(Home, ".gemini/settings.json"), (Project, ".gemini/settings.json"), (GEMINI, "settings.json")],
        )
    },
    prefixing(
        "Codex",
        &[(Home, ".codex/config.toml"), (Variable("CODEX_HOME"), "config.toml"), (Project, ".codex/config.toml")],
    ),
    client("Zed", &[(Xdg, "zed/settings.json"), (App, "Zed/settings.json"), (Project, ".zed/settings.json")]),
    client("Cline", &[(App, "Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json")]),
    client("Copilot CLI", &[(Home, ".copilot/mcp-config.json")]),
    prefixing(
        "OpenCode",
        &[
            (Xdg, "opencode/opencode.json"),
            (Xdg, "opencode/opencode.jsonc"),
            (Project, "opencode.json"),
            (Project, "opencode.jsonc"),
        ],
    ),
    client(
        "Continue",
        &[(Home, ".continue/config.yaml"), (Home, ".continue/mcpServers/*"), (Project, ".continue/mcpServers/*")],
    ),
];

impl Client {
    /// The client that a file belongs to, by its path.
    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let path = std::path::absolute(path).ok()?;
        CLIENTS.iter().find(|client| client.files.iter().any(|&(base, file)| is_at(&path, base, file)))
    }
}

fn is_at(path: &Path, base: Base, file: &str) -> bool {
    match (base, file.strip_suffix("/*")) {
        (_, Some(folder)) => path.parent().is_some_and(|parent| parent.ends_with(folder)),
        (Variable(_) | System(_), _) => base.folder().is_some_and(|folder| folder.join(file) == path),
        (App, _) if !file.ends_with("/mcp.json") && !file.ends_with("/settings.json") => {
            path.file_name() == Path::new(file).file_name()
        }
        _ => path.ends_with(file),
    }
}

/// The folder that a project's config belongs to; `None` for a user's or the system's.
pub(super) fn project_of(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let files = || CLIENTS.iter().flat_map(|client| client.files);
    let is_global = |&(base, file): &(Base, &str)| base != Project && base.files(file).contains(&path);
    if files().any(is_global) {
        return None;
    }
    let known = files().find(|&&(base, file)| base == Project && is_at(&path, base, file));
    path.ancestors().nth(known.map_or(1, |(_, file)| file.split('/').count())).map(Path::to_owned)
}

pub(super) fn installed_files() -> Vec<PathBuf> {
    let mut seen = rustc_hash::FxHashSet::default();
    let candidates = CLIENTS.iter().flat_map(|client| client.files).flat_map(|&(base, file)| base.files(file));
    // A file that cannot be examined is kept, so that reading it reports why.
    let is_absent = |error: &std::io::Error| {
        matches!(error.kind(), std::io::ErrorKind::NotFound | std::io::ErrorKind::NotADirectory)
    };
    candidates.filter(|path| fs::canonicalize(path).map_or_else(|e| !is_absent(&e), |real| seen.insert(real))).collect()
}

impl Base {
    fn folder(self) -> Option<PathBuf> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        match self {
            Home => env::home_dir(),
            App if cfg!(windows) => variable("APPDATA"),
            App if cfg!(target_os = "macos") => Some(env::home_dir()?.join("Library/Application Support")),
            App | Xdg => variable("XDG_CONFIG_HOME").or_else(|| Some(env::home_dir()?.join(".config"))),
            Project => env::current_dir().ok(),
            Variable(name) => variable(name),
            System([.., windows]) if cfg!(windows) => Some(windows.into()),
            System([_, macos, _]) if cfg!(target_os = "macos") => Some(macos.into()),
            System([linux, ..]) => Some(linux.into()),
        }
    }

    fn files(self, file: &str) -> Vec<PathBuf> {
        let Some(base) = self.folder() else { return Vec::new() };
        let Some(folder) = file.strip_suffix("/*") else { return vec![base.join(file)] };
        let listed = fs::read_dir(base.join(folder)).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_config = |path: &PathBuf| path.extension().is_some_and(|e| e == "json" || e == "yaml" || e == "yml");
        let mut files: Vec<_> = listed.filter(is_config).collect();
        files.sort();
        files
    }
}
