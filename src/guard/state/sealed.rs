//! Text that a person must be able to read exactly, and that may hold a password.
//!
//! It is kept as two files, each of which alone is random bytes: a one-time pad in the system's temporary folder, and
//! the text under that pad in the state. So a copy of the state, in a backup or a support bundle, holds nothing.

use std::{
    fs,
    path::{Path, PathBuf},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use crate::model::Problem;

const PAD_PREFIX: &str = "toolvet-pad-";

/// One half of a text, and where the other is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sealed {
    half: String,
    pad: PathBuf,
}

impl Sealed {
    /// Writes a pad, which only its owner can read.
    #[cfg(feature = "live")]
    pub(super) fn new(text: &str) -> std::io::Result<Self> {
        let mut bytes = vec![0; text.len()];
        getrandom::fill(&mut bytes).map_err(|error| std::io::Error::other(error.to_string()))?;
        let mut pad = tempfile::Builder::new().prefix(PAD_PREFIX).tempfile()?;
        std::io::Write::write_all(&mut pad, &bytes)?;
        bytes.iter_mut().zip(text.bytes()).for_each(|(pad, byte)| *pad ^= byte);
        Ok(Self { half: STANDARD.encode(bytes), pad: pad.keep()?.1 })
    }

    /// The text.
    pub fn open(&self) -> Result<String, Problem> {
        let open = || {
            let (mut bytes, pad) = (STANDARD.decode(&self.half).ok()?, fs::read(self.pad()?).ok()?);
            bytes.iter_mut().zip(&pad).for_each(|(byte, pad)| *byte ^= pad);
            String::from_utf8(bytes).ok().filter(|text| text.len() == pad.len())
        };
        open().ok_or_else(|| Problem::new("it can no longer be read, since its key has gone from the temporary folder"))
    }

    /// Makes the text unreadable for good.
    pub(super) fn destroy(&self) {
        let _ = self.pad().map(fs::remove_file);
    }

    /// A file of the state may have come with a cloned repository, so it cannot name just any file.
    fn pad(&self) -> Option<&Path> {
        let is_pad = self.pad.file_name()?.to_str()?.starts_with(PAD_PREFIX) && self.pad.is_file();
        is_pad.then_some(&self.pad)
    }
}
