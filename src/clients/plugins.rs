//! Claude Code's plugins and Gemini CLI's extensions, which bring configs of their own.

use std::path::Path;

/// The folder of the plugin or extension that a config is part of.
pub(super) fn root_of(config: &Path) -> Option<&Path> {
    let is_root =
        |folder: &&Path| folder.join(".claude-plugin").is_dir() || folder.join("gemini-extension.json").is_file();
    // A config lies at most a few folders deep in its plugin.
    config.ancestors().skip(1).take(3).find(is_root)
}

/// `plugin@marketplace`, if the config is in Claude Code's cache of installed plugins, and the plugin's folder there.
pub(super) fn installed(config: &Path) -> Option<(String, &Path)> {
    let is_version = |folder: &&Path| folder.ancestors().nth(3).is_some_and(|cache| cache.ends_with("plugins/cache"));
    let folder = config.ancestors().skip(1).find(is_version)?;
    let name = |steps| folder.ancestors().nth(steps)?.file_name()?.to_str();
    Some((format!("{}@{}", name(1)?, name(2)?), folder))
}
