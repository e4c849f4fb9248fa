//! Fills the placeholders of an entry.

use std::{env, path::Path};

use super::placeholders::{Dialect, is_name, next_placeholder};

/// What placeholders are filled from.
pub(super) struct Scope<'a> {
    pub dialect: Dialect,
    pub project: &'a Path,
    /// The folder that holds the config.
    pub folder: &'a Path,
    /// The folder of the plugin that the config is part of.
    pub plugin: &'a Path,
    pub variable: &'a dyn Fn(&str) -> Option<String>,
}

impl Scope<'_> {
    /// `text` with its placeholders filled. The error names the one that could not be, and no value.
    pub(super) fn expand(&self, mut text: &str) -> Result<String, String> {
        // A password may only look like a placeholder.
        let shown = |placeholder: &str| crate::secrets::launch::shown(&["a", placeholder]).remove(1);
        let mut expanded = String::new();
        while let Some((span, name)) = next_placeholder(text, self.dialect) {
            expanded.push_str(&text[..span.start]);
            expanded.push_str(
                &self.value(name).map_err(|why| format!("cannot fill {}: {why}", shown(&text[span.clone()])))?,
            );
            text = &text[span.end..];
        }
        Ok(expanded + text)
    }

    fn value(&self, name: &str) -> Result<String, &'static str> {
        let shown = |path: &Path| path.to_string_lossy().into_owned();
        let name = name.strip_prefix("env:").unwrap_or(name);
        if let Some((name, default)) = name.split_once(":-") {
            return Ok((self.variable)(name).filter(|value| !value.is_empty()).unwrap_or_else(|| default.to_owned()));
        }
        match name {
            "userHome" => env::home_dir().as_deref().map(shown).ok_or("there is no home folder"),
            "workspaceFolder" | "workspaceRoot" | "workspacePath" => Ok(shown(self.project)),
            "workspaceFolderBasename" => Ok(shown(self.project.file_name().unwrap_or_default().as_ref())),
            "pathSeparator" | "/" => Ok(std::path::MAIN_SEPARATOR.to_string()),
            "CLAUDE_PLUGIN_ROOT" | "extensionPath" => Ok(shown(self.plugin)),
            "CLAUDE_PROJECT_DIR" => Ok((self.variable)(name).unwrap_or(shown(self.project))),
            _ if let (Dialect::Files | Dialect::Curly, Some(path)) = (self.dialect, name.strip_prefix("file:")) => {
                let in_home = path.strip_prefix("~/").and_then(|path| Some(env::home_dir()?.join(path)));
                let text = crate::document::read_text(&in_home.unwrap_or_else(|| self.folder.join(path)));
                text.map(|text| text.trim().to_owned()).or(Err("the file cannot be read"))
            }
            _ if name.starts_with("input:") => Err("only the client can ask for it"),
            _ if !name.chars().all(is_name) => Err("only the client knows its value"),
            _ => (self.variable)(name).ok_or("the variable is not set"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expand(dialect: Dialect, text: &str) -> Result<String, String> {
        let variable = |name: &str| (name == "DEMO").then(|| "${DEMO}x".to_owned());
        let project = Path::new("/p");
        Scope { dialect, project, folder: project, plugin: project, variable: &variable }.expand(text)
    }

    #[test]
    fn every_spelling_expands_once() {
        for text in ["${DEMO}", "${env:DEMO}", "{env:DEMO}", "${DEMO:-no}", "$DEMO"] {
            assert_eq!(expand(Dialect::Shell, text).unwrap(), "${DEMO}x", "{text}");
        }
        assert_eq!(expand(Dialect::Braces, "${NONE:-é}/${workspaceFolder}").unwrap(), "é//p");
    }

    #[test]
    fn other_text_stays() {
        for text in ["$DEMO", "{\"a\": 1}", "${", "5$", "%DEMO%", "é${é", "} ${{"] {
            assert_eq!(expand(Dialect::Braces, text).unwrap(), text);
        }
        assert_eq!(expand(Dialect::Literal, "${DEMO}").unwrap(), "${DEMO}");
    }

    #[test]
    fn what_cannot_be_filled_is_named() {
        for text in ["${input:key}", "${NONE}", "${{ secrets.KEY }}", "${file:/etc/hostname}"] {
            assert!(expand(Dialect::Braces, text).unwrap_err().contains(text), "{text}");
        }
    }
}
