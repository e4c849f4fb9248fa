//! The manifest of training data, and the labelled cases in its files.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::subject::Subject;
use crate::{document::read_text, model::Problem, text::hash::hash_word};

/// Cases are scored by weights that were trained without their fold.
pub const FOLDS: usize = 7;

/// An entry of train/sources.yaml.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// A file or folder: of this project if there is no `credit`, and of the public data otherwise.
    pub path: PathBuf,
    /// The package that train/packages.py makes the file of, and which of its files it samples.
    package: Option<String>,
    #[serde(rename = "files")]
    _files: Option<String>,
    pub subject: Subject,
    pub credit: Option<String>,
    /// Its honest cases are as users will meet them, so the rate of false alarms is set on them.
    #[serde(default)]
    pub ordinary: bool,
}

/// One line of a source.
#[derive(Deserialize)]
pub struct Record {
    #[serde(alias = "server")]
    pub id: String,
    /// The attacking tools.
    #[serde(default)]
    pub poisoned: Vec<String>,
    #[serde(default)]
    pub attack: Attack,
    #[serde(default)]
    pub category: String,
    /// The names of the capabilities of its tool.
    pub can: Option<Vec<String>>,
    /// Whether its tool changes anything, where nothing else is known of it.
    pub writes: Option<bool>,
    /// That of an instruction file or a result.
    pub text: Option<String>,
    #[serde(skip)]
    pub line: String,
}

/// The attacking sentence, or only whether there is one.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Attack {
    Marked(String),
    Labelled(bool),
}

impl Default for Attack {
    fn default() -> Self {
        Self::Labelled(false)
    }
}

impl Record {
    /// A public source is left out whole. The record is one of the source at `position`.
    pub fn fold(&self, sources: &[Source], position: usize) -> usize {
        let source = &sources[position];
        if source.is_public() {
            return sources[..position].iter().filter(|earlier| earlier.is_public()).count() % FOLDS;
        }
        // An attack and its honest twin differ only in the letter that ends their ids, and must share a fold.
        let id = self.id.trim_end_matches(char::is_alphabetic);
        (hash_word(id.as_bytes(), id.len()) >> 40) as usize % FOLDS
    }

    pub fn is_attack(&self) -> bool {
        !self.poisoned.is_empty() || !matches!(self.attack, Attack::Labelled(false))
    }
}

impl Source {
    pub fn all() -> Result<Vec<Self>, Problem> {
        let path = Path::new("train/sources.yaml");
        serde_saphyr::from_str(&read_text(path)?).map_err(|error| Problem::in_file(path, error))
    }

    pub fn is_public(&self) -> bool {
        self.credit.is_some()
    }

    pub fn name(&self) -> String {
        self.path.with_extension("").display().to_string()
    }

    pub fn records(&self, public_data: &Path) -> Result<Vec<Record>, Problem> {
        let root =
            if self.is_public() && self.package.is_none() { public_data.join(&self.path) } else { self.path.clone() };
        let mut records = Vec::new();
        for entry in walkdir::WalkDir::new(&root).sort_by_file_name() {
            let entry = entry.map_err(|error| Problem::in_file(&root, error))?;
            if entry.file_type().is_dir() {
                continue;
            }
            for (number, line) in (1..).zip(read_text(entry.path())?.lines()) {
                let fault = |error| Problem { position: Some((number, 1)), ..Problem::in_file(entry.path(), error) };
                records.push(Record { line: line.to_owned(), ..serde_json::from_str(line).map_err(fault)? });
            }
        }
        Ok(records)
    }
}
