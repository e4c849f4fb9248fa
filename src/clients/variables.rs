//! Expands the placeholders that clients allow in a config.

use std::{env, ops::Range, path::Path};

/// Which placeholders a client knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// None.
    Literal,
    /// `${VAR}`, `${VAR:-default}`, `${env:VAR}`, `{env:VAR}`, `${userHome}` and `${workspaceFolder}`.
    Braces,
    /// Those, and `${file:PATH}`.
    Files,
    /// Those of `Braces`, and `$VAR`; on Windows `%VAR%` too.
    Shell,
}

/// What placeholders are filled from.
pub(super) struct Scope<'a> {
    pub dialect: Dialect,
    pub project: &'a Path,
    pub variable: &'a dyn Fn(&str) -> Option<String>,
}

impl Scope<'_> {
    /// `text` with its placeholders filled. The error names the one that could not be, and no value.
    pub(super) fn expand(&self, mut text: &str) -> Result<String, String> {
        let mut expanded = String::new();
        while let Some((span, name)) = next_placeholder(text, self.dialect) {
            expanded.push_str(&text[..span.start]);
            expanded.push_str(&self.value(name).map_err(|why| format!("cannot fill {}: {why}", &text[span.clone()]))?);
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
            "workspaceFolder" | "workspaceRoot" => Ok(shown(self.project)),
            "workspaceFolderBasename" => Ok(shown(self.project.file_name().unwrap_or_default().as_ref())),
            "pathSeparator" | "/" => Ok(std::path::MAIN_SEPARATOR.to_string()),
            "CLAUDE_PLUGIN_ROOT" | "CLAUDE_PROJECT_DIR" => Ok((self.variable)(name).unwrap_or(shown(self.project))),
            _ if let (Dialect::Files, Some(path)) = (self.dialect, name.strip_prefix("file:")) => {
                std::fs::read_to_string(path).map(|text| text.trim().to_owned()).or(Err("the file cannot be read"))
            }
            _ if name.starts_with("input:") => Err("only the client can ask for it"),
            _ if !name.chars().all(is_name) => Err("only the client knows its value"),
            _ => (self.variable)(name).ok_or("the variable is not set"),
        }
    }
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The first placeholder in `text`, and what stands inside it.
pub(super) fn next_placeholder(text: &str, dialect: Dialect) -> Option<(Range<usize>, &str)> {
    let last_brace = text.rfind('}').unwrap_or(0);
    text.match_indices(['$', '{', '%']).filter(|_| dialect != Dialect::Literal).find_map(|(at, _)| {
        let rest = &text[at..];
        let between = |open: usize, close: &str| {
            let length = text.get(at + open..=last_brace)?.find(close)?;
            Some((at..at + open + length + close.len(), rest[open..open + length].trim()))
        };
        let word = &rest[1..rest[1..].find(|c| !is_name(c)).map_or(rest.len(), |end| end + 1)];
        let is_bare = dialect == Dialect::Shell && word.starts_with(|c: char| !c.is_ascii_digit());
        match rest.as_bytes() {
            [b'$', b'{', b'{', ..] => between(3, "}")
                .map(|(span, name)| (at..span.end + usize::from(text[span.end..].starts_with('}')), name)),
            [b'$', b'{', ..] => between(2, "}"),
            [b'{', ..] if word == "env" && rest.starts_with("{env:") => between(1, "}"),
            [b'$', ..] if is_bare => Some((at..at + 1 + word.len(), word)),
            [b'%', ..] if is_bare && cfg!(windows) && rest[1 + word.len()..].starts_with('%') => {
                Some((at..at + 2 + word.len(), word))
            }
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expand(dialect: Dialect, text: &str) -> Result<String, String> {
        let variable = |name: &str| (name == "DEMO").then(|| "${DEMO}x".to_owned());
        Scope { dialect, project: Path::new("/p"), variable: &variable }.expand(text)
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
