//! The one table of MCP clients: where each keeps its servers, and how it differs from the others.
//!
//! Each client has a sample config in `tests/fixtures/clients`.

use std::path::{Path, PathBuf};

use super::{pattern::Pattern, placeholders::Dialect};

/// A program that starts MCP servers from a config file.
#[derive(Debug, PartialEq, Eq)]
pub struct Client {
    /// Its name.
    pub name: &'static str,
    /// Whether it puts the server's name before each tool's by itself.
    pub prefixes_tools: bool,
    /// The key under which it lists servers.
    pub(super) section: &'static str,
    /// The placeholders that it fills.
    pub(super) dialect: Dialect,
    /// Its configs, each a [`Pattern`].
    configs: &'static [&'static str],
    /// The files and folders that hold its instructions, skills and hooks.
    instructions: &'static [&'static str],
}

const USUAL: Client = Client {
    name: "",
    prefixes_tools: false,
    section: "mcpServers",
    dialect: Dialect::Braces,
    configs: &[],
    instructions: &[],
};

const CLAUDE_CODE: &str = "Claude Code";

/// Every client that `--installed` looks for.
pub static CLIENTS: &[Client] = &[
    Client {
        name: "Claude Desktop",
        dialect: Dialect::Literal,
        configs: &[
            "APP/Claude/claude_desktop_config.json",
            "$LOCALAPPDATA/Packages/Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json",
            "**/claude_desktop_config.json",
        ],
        ..USUAL
    },
    Client {
        name: CLAUDE_CODE,
        prefixes_tools: true,
        configs: &[
            "~/.claude.json",
            "$CLAUDE_CONFIG_DIR/.claude.json",
            "./.mcp.json",
            "/etc/claude-code/managed-mcp.json",
            "/Library/Application Support/ClaudeCode/managed-mcp.json",
            "C:/Program Files/ClaudeCode/managed-mcp.json",
            "~/.claude/plugins/cache/*/*/*/.mcp.json",
            "~/.claude/plugins/cache/*/*/*/.claude-plugin/plugin.json",
            "$CLAUDE_CONFIG_DIR/plugins/cache/*/*/*/.mcp.json",
            "$CLAUDE_CONFIG_DIR/plugins/cache/*/*/*/.claude-plugin/plugin.json",
            "**/.claude-plugin/plugin.json",
        ],
        instructions: &[
            "~/.claude/CLAUDE.md",
            "~/.claude/settings.json",
            "~/.claude/skills/*",
            "~/.claude/commands",
            "~/.claude/agents",
            "~/.claude/rules",
            "~/.claude/hooks",
            "~/.claude/output-styles",
            "~/.claude/plugins/cache",
            "$CLAUDE_CONFIG_DIR/CLAUDE.md",
            "$CLAUDE_CONFIG_DIR/settings.json",
            "$CLAUDE_CONFIG_DIR/skills/*",
            "$CLAUDE_CONFIG_DIR/commands",
            "$CLAUDE_CONFIG_DIR/agents",
            "$CLAUDE_CONFIG_DIR/plugins/cache",
            "./CLAUDE*.md",
            "./.claude/CLAUDE.md",
            "./.claude/settings*.json",
            "./.claude/skills/*",
            "./.claude/commands",
            "./.claude/agents",
            "./.claude/rules",
            "./.claude/hooks",
        ],
        ..USUAL
    },
    Client {
        name: "Cursor",
        configs: &["~/.cursor/mcp.json", "./.cursor/mcp.json"],
        instructions: &[
            "~/.cursor/skills/*",
            "~/.cursor/rules",
            "~/.cursor/commands",
            "~/.cursor/hooks*",
            "./.cursor",
            "./.cursorrules",
        ],
        ..USUAL
    },
    Client {
        name: "VS Code",
        prefixes_tools: true,
        section: "servers",
        configs: &[
            "APP/Code/User/mcp.json",
            "APP/Code/User/profiles/*/mcp.json",
            "APP/Code - Insiders/User/mcp.json",
            "APP/Code - Insiders/User/profiles/*/mcp.json",
            "./.vscode/mcp.json",
        ],
        instructions: &["APP/Code/User/prompts", "./.github"],
        ..USUAL
    },
    Client {
        name: "Windsurf",
        dialect: Dialect::Files,
        configs: &["~/.codeium/windsurf/mcp_config.json"],
        instructions: &[
            "~/.codeium/windsurf/memories/global_rules.md",
            "~/.codeium/windsurf/skills/*",
            "~/.codeium/windsurf/hooks.json",
            "./.windsurf",
            "./.windsurfrules",
        ],
        ..USUAL
    },
    Client {
        name: "Gemini CLI",
        prefixes_tools: true,
        dialect: Dialect::Shell,
        configs: &[
            "~/.gemini/settings.json",
            "$GEMINI_CLI_HOME/.gemini/settings.json",
            "./.gemini/settings.json",
            "/etc/gemini-cli/settings.json",
            "/Library/Application Support/GeminiCli/settings.json",
            "C:/ProgramData/gemini-cli/settings.json",
            "~/.gemini/extensions/*/gemini-extension.json",
            "$GEMINI_CLI_HOME/.gemini/extensions/*/gemini-extension.json",
            "**/gemini-extension.json",
        ],
        instructions: &[
            "~/.gemini/GEMINI.md",
            "~/.gemini/settings.json",
            "~/.gemini/skills/*",
            "~/.gemini/commands",
            "~/.gemini/agents",
            "~/.gemini/extensions/*",
            "$GEMINI_CLI_HOME/.gemini",
            "./GEMINI.md",
            "./.gemini",
        ],
        ..USUAL
    },
    Client {
        name: "Codex",
        prefixes_tools: true,
        section: "mcp_servers",
        dialect: Dialect::Literal,
        configs: &["~/.codex/config.toml", "$CODEX_HOME/config.toml", "./.codex/config.toml"],
        instructions: &[
            "~/.codex/AGENTS*.md",
            "~/.codex/hooks.json",
            "~/.codex/skills/*",
            "~/.codex/prompts",
            "~/.agents/skills/*",
            "$CODEX_HOME/AGENTS*.md",
            "$CODEX_HOME/skills/*",
            "./AGENTS*.md",
            "./.agents",
            "./.codex",
        ],
    },
    Client {
        name: "Zed",
        section: "context_servers",
        configs: &["XDG/zed/settings.json", "APP/Zed/settings.json", "./.zed/settings.json"],
        ..USUAL
    },
    Client {
        name: "Cline",
        configs: &[
            "~/.cline/data/settings/cline_mcp_settings.json",
            "APP/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json",
            "**/cline_mcp_settings.json",
        ],
        instructions: &["~/.cline/skills/*", "./.cline", "./.clinerules"],
        ..USUAL
    },
    Client {
        name: "Roo Code",
        configs: &[
            "APP/Code/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json",
            "./.roo/mcp.json",
        ],
        instructions: &["~/.roo", "./.roo", "./.roorules"],
        ..USUAL
    },
    Client {
        name: "Copilot CLI",
        configs: &["~/.copilot/mcp-config.json", "$COPILOT_HOME/mcp-config.json", "./.github/mcp.json"],
        instructions: &[
            "~/.copilot/copilot-instructions.md",
            "~/.copilot/skills/*",
            "~/.copilot/agents",
            "$COPILOT_HOME/skills/*",
            "$COPILOT_HOME/agents",
        ],
        ..USUAL
    },
    Client {
        name: "OpenCode",
        prefixes_tools: true,
        section: "mcp",
        dialect: Dialect::Curly,
        configs: &["XDG/opencode/opencode.json*", "./.opencode/opencode.json*", "./opencode.json*"],
        instructions: &["XDG/opencode", "./.opencode"],
    },
    Client {
        name: "Continue",
        configs: &["~/.continue/config.yaml", "~/.continue/mcpServers/*", "./.continue/mcpServers/*"],
        instructions: &["~/.continue/rules", "./.continue"],
        ..USUAL
    },
    Client {
        name: "Kiro",
        configs: &["~/.kiro/settings/mcp.json", "./.kiro/settings/mcp.json"],
        instructions: &["~/.kiro/steering", "./.kiro"],
        ..USUAL
    },
    Client {
        name: "Goose",
        prefixes_tools: true,
        section: "extensions",
        configs: &["XDG/goose/config.yaml", "APP/Block/goose/config/config.yaml"],
        instructions: &["XDG/goose/.goosehints", "XDG/goose/skills/*", "./.goosehints"],
        ..USUAL
    },
    Client {
        name: "Amp",
        section: "amp.mcpServers",
        configs: &["XDG/amp/settings.json*", "./.amp/settings.json*"],
        instructions: &["XDG/amp/AGENTS.md", "XDG/agents/skills/*"],
        ..USUAL
    },
];

impl Client {
    /// The client that a file belongs to, by its path.
    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let path = std::path::absolute(path).ok().filter(|path| has_config_extension(path))?;
        CLIENTS.iter().find(|client| client.configs().any(|pattern| pattern.matches(&path)))
    }

    fn configs(&self) -> impl Iterator<Item = Pattern> {
        self.configs.iter().copied().map(Pattern::new)
    }
}

pub(super) fn claude_code() -> Option<&'static Client> {
    CLIENTS.iter().find(|client| client.name == CLAUDE_CODE)
}

fn has_config_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["json", "jsonc", "yaml", "yml", "toml"].iter().any(|known| found == *known))
}

/// The folder that a project's config belongs to; `None` for a user's or the system's.
#[cfg(feature = "live")]
pub(super) fn project_of(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let (own, global): (Vec<_>, Vec<_>) = CLIENTS.iter().flat_map(Client::configs).partition(|it| it.is_in_project());
    if global.iter().any(|pattern| pattern.is_exactly(&path)) {
        return None;
    }
    let known = own.iter().find(|pattern| pattern.matches(&path));
    path.ancestors().nth(known.map_or(1, |pattern| pattern.depth())).map(Path::to_owned)
}

/// The configs that exist for this user and the current folder.
pub(super) fn installed_configs() -> impl Iterator<Item = PathBuf> {
    CLIENTS.iter().flat_map(Client::configs).flat_map(Pattern::existing).filter(|path| has_config_extension(path))
}

/// The files and folders of instructions, skills and hooks that exist for this user and the current folder.
pub fn installed_instructions() -> impl Iterator<Item = PathBuf> {
    CLIENTS.iter().flat_map(|client| client.instructions).flat_map(|pattern| Pattern::new(pattern).existing())
}

#[cfg(all(test, feature = "live"))]
mod tests {
    use std::{fs, sync::Arc};

    use super::*;
    use crate::{
        document::{Document, Origin, Syntax},
        mcp::Launch,
    };

    /// Each sample has a server `local` and, if the client has any such, one `remote`. Both get `KEY=demo`.
    #[test]
    fn each_clients_sample_is_read_as_the_client_reads_it() {
        for client in CLIENTS {
            let path = client.configs[0].replace('*', "");
            let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/clients");
            let sample = sample
                .join(client.name.to_lowercase().replace(' ', "-"))
                .with_extension(path.rsplit('.').next().unwrap());
            let (text, syntax) = (fs::read_to_string(&sample).unwrap(), Syntax::of_file(&sample).unwrap());
            let document = Arc::new(Document::parse(text, syntax, Origin::file(path.as_ref())).unwrap());
            assert!(document.root().get(client.section).is_some(), "{}", client.name);
            let found = crate::clients::entries(&document);
            assert_eq!(found.problems, []);
            let mut launches = Vec::new();
            for entry in found.entries.iter().filter(|entry| entry.enabled) {
                let launch = entry.launch_with(&|name| (name == "DEMO").then(|| "demo".to_owned())).unwrap();
                let (Launch::Stdio { env: settings, .. } | Launch::Remote { headers: settings, .. }) = &launch;
                assert_eq!((entry.client, &settings[..]), (Some(client), &[("KEY".into(), "demo".into())][..]));
                launches.push(format!("{}: {}", entry.name, launch.summary()));
            }
            let expected = ["local: notes --port 80", "remote: https://notes.example/mcp"];
            assert_eq!(launches, expected[..if client.name == "Claude Desktop" { 1 } else { 2 }], "{}", client.name);
        }
    }
}
