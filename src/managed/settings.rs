//! `managed.toml`, and the allowlist that it names.

use std::{
    env, fs,
    path::{self, Path, PathBuf},
    sync::mpsc,
    thread,
};

use serde::Deserialize;

use super::{newest, signers};
use crate::{
    document::{self, Origin},
    model::Problem,
    pin::Lockfile,
};

/// What a company has set for every user of a computer. All paths are absolute.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Managed {
    /// The file that this was read from.
    #[serde(skip)]
    pub file: PathBuf,
    /// The company's lockfile, which no command writes.
    pub allowlist: PathBuf,
    /// The keys of which one must have signed the allowlist.
    pub signers: Option<PathBuf>,
    /// Rules for the calls of every guard.
    pub policy: Option<PathBuf>,
    /// Whether a user's own lockfile may add other servers.
    #[serde(default)]
    pub personal_approvals: bool,
}

impl Managed {
    /// Where the system's file is.
    pub fn system_file() -> PathBuf {
        let folder = match env::consts::OS {
            "macos" => "/Library/Application Support",
            // Not from a variable, since a user can set those.
            "windows" => r"C:\ProgramData",
            _ => "/etc",
        };
        Path::new(folder).join("toolvet").join("managed.toml")
    }

    /// The system's settings or, where there are none, those in `stand_in`.
    pub fn find(stand_in: Option<&Path>) -> Result<Option<Self>, Problem> {
        let system = Self::system_file();
        // A file that cannot be looked at, or a link that leads nowhere, is not the same as none.
        let is_absent = fs::symlink_metadata(&system).is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound);
        if is_absent { stand_in } else { Some(system.as_path()) }.map(Self::read).transpose()
    }

    pub(super) fn read(file: &Path) -> Result<Self, Problem> {
        let text = document::read_text(file)?;
        let mut managed: Self = toml::from_str(&text).map_err(|error| {
            Problem::at(Origin::file(file).locate(&text, error.span().unwrap_or_default()), error.message())
        })?;
        managed.file = path::absolute(file).map_err(|error| Problem::in_file(file, error))?;
        let folder = managed.file.parent().unwrap_or(file).to_owned();
        let paths = std::iter::once(&mut managed.allowlist).chain(&mut managed.signers).chain(&mut managed.policy);
        paths.for_each(|path| *path = folder.join(&path));
        Ok(managed)
    }

    /// Whether it was given in place of the system's file, so that another command must be given it too.
    pub fn is_stand_in(&self) -> bool {
        self.file != Self::system_file()
    }

    /// Every file that bears on what is approved.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let signing = self.signers.iter().flat_map(|signers| [signers.clone(), self.signature()]);
        [self.file.clone(), self.allowlist.clone()].into_iter().chain(signing).collect()
    }

    fn signature(&self) -> PathBuf {
        self.allowlist.with_added_extension("sig")
    }

    /// The allowlist, if it can be trusted. With `only`, all other servers are left without their pins.
    pub(super) fn read_allowlist(&self, only: Option<&str>) -> Result<Lockfile, Problem> {
        let Some(signers) = &self.signers else { return Lockfile::read_part(&self.allowlist, only) };
        let distrusted =
            |cause: String| Problem::in_file(&self.allowlist, format_args!("it approves nothing: {cause}"));
        // It is read once, so that what is used is what was signed. Hashing takes longest, and has its own thread.
        let (sender, pieces) = mpsc::sync_channel(256);
        let (signed, parsed) = thread::scope(|scope| {
            let signed = scope.spawn(|| signers::verify(pieces.into_iter(), &self.signature(), signers));
            let parsed =
                Lockfile::read_seeing(&self.allowlist, only, &mut move |piece| drop(sender.send(piece.to_vec())));
            (signed.join().expect("checking a signature does not panic"), parsed)
        });
        fs::metadata(&self.allowlist).map_err(|error| Problem::in_file(&self.allowlist, error))?;
        signed.map_err(distrusted)?;
        let allowlist = parsed?;
        newest::advance(&self.allowlist, allowlist.updated).map_err(distrusted)?;
        Ok(allowlist)
    }
}
