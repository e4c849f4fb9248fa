//! The files of the base model: what they must hold, and where they are kept.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};

use crate::model::Problem;

/// Its authors publish it under the Apache License 2.0.
pub(super) const REPOSITORY: &str = "sentence-transformers/all-MiniLM-L6-v2";
/// The adapter was trained on this revision, and fits no other weights.
pub(super) const REVISION: &str = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";

/// One file of the base model.
pub struct Pinned {
    pub name: &'static str,
    pub size: u64,
    sha256: &'static str,
}

/// The pieces of words that the model knows, and then its weights.
pub const FILES: [Pinned; 2] = [
    Pinned {
        name: "vocab.txt",
        size: 231_508,
        sha256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
    },
    Pinned {
        name: "model.safetensors",
        size: 90_868_376,
        sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    },
];

/// Where `model fetch` puts the files, unless it is given a folder.
pub fn default_folder() -> Result<PathBuf, Problem> {
    let folders = etcetera::choose_base_strategy().map_err(Problem::new)?;
    Ok(folders.cache_dir().join("toolvet").join("all-MiniLM-L6-v2"))
}

impl Pinned {
    /// Its bytes, if `folder` has exactly the pinned ones.
    pub(super) fn read(&self, folder: &Path) -> Result<Vec<u8>, Problem> {
        let (path, mut bytes) = (folder.join(self.name), Vec::with_capacity(self.size as usize + 1));
        match File::open(&path).and_then(|file| file.take(self.size + 1).read_to_end(&mut bytes)) {
            Ok(_) if self.is(&bytes) => Ok(bytes),
            Ok(_) => Err(Problem::in_file(&path, format!("this file is damaged, or is not that of {REPOSITORY}"))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(Problem::in_file(&path, "--deep needs this file of its model, and it is missing"))
            }
            Err(error) => Err(Problem::in_file(&path, error)),
        }
    }

    pub(super) fn is(&self, bytes: &[u8]) -> bool {
        bytes.len() as u64 == self.size && hex::encode(Sha256::digest(bytes)) == self.sha256
    }
}
