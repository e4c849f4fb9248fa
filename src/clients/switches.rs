//! Lists outside an entry that keep its client from starting it.

use std::{
    env,
    path::{Path, PathBuf},
};

use rustc_hash::FxHashMap;

use super::{entry::Entry, pattern::Pattern, plugins, table};
use crate::document::{self, Document, Node, Origin, Syntax};

const CLAUDE_STATE: [&str; 2] = ["~/.claude.json", "$CLAUDE_CONFIG_DIR/.claude.json"];
const CLAUDE_SETTINGS: [&str; 2] = ["~/.claude/settings.json", "$CLAUDE_CONFIG_DIR/settings.json"];

/// The files that hold such lists, each read once. One that cannot be read turns nothing off.
#[derive(Default)]
pub(super) struct Switches(FxHashMap<PathBuf, Option<Document>>);

impl Switches {
    pub(super) fn turn_off(&mut self, entry: &Entry) -> bool {
        let (name, root) = (entry.key().text(), entry.document().root());
        if entry.client == table::claude_code() {
            return self.claude_code_turns_off(entry);
        }
        // Gemini CLI.
        let list = |key| root.get("mcp").and_then(|mcp| mcp.get(key)).filter(|list| list.elements().next().is_some());
        lists(list("excluded"), name) || list("allowed").is_some_and(|allowed| !lists(Some(allowed), name))
    }

    fn claude_code_turns_off(&mut self, entry: &Entry) -> bool {
        let Some(file) = entry.file().and_then(|file| std::path::absolute(file).ok()) else { return false };
        let (name, plugin) = (entry.key().text(), plugins::installed(&file));
        let is_shared = file.ends_with(".mcp.json") && plugin.is_none();
        let folder = file.parent().filter(|_| is_shared).map(Path::to_owned);
        let project = entry.project.clone().or(folder).or_else(|| env::current_dir().ok()).unwrap_or_default();

        let existing = |patterns: [&'static str; 2]| patterns.into_iter().flat_map(|it| Pattern::new(it).existing());
        let own = ["settings.json", "settings.local.json"].map(|file| project.join(".claude").join(file));
        let settings: Vec<_> = existing(CLAUDE_SETTINGS).chain(own).collect();
        let states: Vec<_> = existing(CLAUDE_STATE).collect();
        for path in settings.iter().chain(&states) {
            self.0.entry(path.clone()).or_insert_with(|| parse(path));
        }
        let root = |path: &PathBuf| self.0[path].as_ref().map(Document::root);
        // Claude Code writes a project's path with forward slashes.
        let key = project.to_string_lossy().replace('\\', "/");
        let of_project = states.iter().filter_map(root).chain([entry.document().root()]);
        let of_project = of_project.filter_map(|state| state.get("projects")?.get(&key));
        let scopes: Vec<_> = settings.iter().filter_map(root).chain(of_project).collect();

        let is_listed = |key, name: &str| scopes.iter().any(|scope| lists(scope.get(key), name));
        let Some((id, folder)) = plugin else {
            return is_listed("disabledMcpServers", name) || is_shared && is_listed("disabledMcpjsonServers", name);
        };
        let is_on = scopes.iter().rev().find_map(|scope| scope.get("enabledPlugins")?.get(&id)?.as_bool());
        let plugin_name = id.split('@').next().unwrap_or_default();
        is_on != Some(true)
            || folder.join(".orphaned_at").exists()
            || is_listed("disabledMcpServers", &format!("plugin:{plugin_name}:{name}"))
    }
}

fn lists(list: Option<Node>, name: &str) -> bool {
    list.is_some_and(|list| list.elements().any(|listed| listed.is(name)))
}

fn parse(path: &Path) -> Option<Document> {
    Document::parse(document::read_text(path).ok()?, Syntax::Json, Origin::default()).ok()
}
