//! Keeps each login in a file of its own, sealed with a key that is in the system's keyring if there is one.
//!
//! The tokens themselves are not in the keyring: Windows has no room for them, and a file can be locked, replaced in one
//! step and watched cheaply.

use std::{
    env,
    fs::{self, DirBuilder, File},
    io::{self, Write},
    path::PathBuf,
    time::SystemTime,
};

use aws_lc_rs::aead::{AES_256_GCM, Aad, Nonce, RandomizedNonceKey};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Challenge, Hosted, Login, keyring};

const VERSION: u32 = 1;

/// The folder of all logins. No variable moves it, since clients start a guard without the user's variables.
pub fn folder() -> io::Result<PathBuf> {
    let state = if cfg!(windows) { r"AppData\Local" } else { ".local/state" };
    Ok(etcetera::home_dir().map_err(io::Error::other)?.join(state).join("toolvet").join("logins"))
}

/// The place of one server's login.
#[derive(Clone)]
pub(in crate::mcp) struct Store {
    /// A hash of the server's address, which may hold a secret.
    pub(super) name: String,
    file: PathBuf,
}

/// Differs whenever the login has been replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::mcp) struct Stamp(Option<SystemTime>, u64);

/// The key of a sealed login. `None` for a plain one.
pub(super) struct Key(Option<Vec<u8>>);

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Content {
    Plain(Box<Login>),
    Sealed { nonce: String, data: String },
}

impl Store {
    pub(in crate::mcp) fn of(server: &Hosted) -> Result<Self, String> {
        Self::named(&hex::encode(&Sha256::digest(server.address())[..16]))
    }

    pub(super) fn named(name: &str) -> Result<Self, String> {
        let folder = folder().map_err(|error| format!("logins have no folder: {error}"))?;
        Ok(Self { name: name.to_owned(), file: folder.join(name).with_extension("json") })
    }

    /// `None` if there is no login.
    pub(in crate::mcp) fn stamp(&self) -> Option<Stamp> {
        let file = fs::metadata(&self.file).ok()?;
        #[cfg(unix)]
        let identity = std::os::unix::fs::MetadataExt::ino(&file);
        #[cfg(not(unix))]
        let identity = file.len();
        Some(Stamp(file.modified().ok(), identity))
    }

    pub(in crate::mcp) fn read(&self) -> Result<Option<Login>, String> {
        Ok(self.open()?.map(|(login, _)| login))
    }

    pub(super) fn open(&self) -> Result<Option<(Login, Key)>, String> {
        let bytes = match fs::read(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            outcome => outcome.map_err(|error| self.failed(error))?,
        };
        let damaged = || format!("the login in {} is damaged, or from a newer toolvet", self.file.display());
        let stored = serde_json::from_slice(&bytes).ok().filter(|stored: &Stored| stored.version == VERSION);
        match stored.ok_or_else(damaged)?.content {
            Content::Plain(login) => Ok(Some((*login, Key(None)))),
            Content::Sealed { nonce, data } => {
                let key = self.key_in_keyring().ok_or(
                    "the system's keyring is locked or out of reach (with TOOLVET_KEYRING=off, a login does without it)",
                )?;
                Ok(Some((self.unseal(&key, &nonce, &data).ok_or_else(damaged)?, Key(Some(key)))))
            }
        }
    }

    /// The key for a new login: from the keyring, if there is one that works.
    pub(super) fn new_key(&self) -> Key {
        let create = || {
            let mut key = [0; 32];
            getrandom::fill(&mut key).ok()?;
            keyring::set(&self.name, &hex::encode(key))?;
            self.key_in_keyring()
        };
        Key(if is_keyring_wanted() { self.key_in_keyring().or_else(create) } else { None })
    }

    fn key_in_keyring(&self) -> Option<Vec<u8>> {
        hex::decode(keyring::get(&self.name)?.trim()).ok().filter(|key| key.len() == AES_256_GCM.key_len())
    }

    /// The caller holds [`Self::lock`].
    pub(super) fn write(&self, login: &Login, key: &Key) -> Result<(), String> {
        let content = match &key.0 {
            Some(key) => self.seal(key, login).ok_or("the login cannot be encrypted")?,
            None => Content::Plain(Box::new(login.clone())),
        };
        self.replace("json", &Stored { version: VERSION, content }).map_err(|error| self.failed(error))
    }

    fn seal(&self, key: &[u8], login: &Login) -> Option<Content> {
        let (key, mut data) = (RandomizedNonceKey::new(&AES_256_GCM, key).ok()?, serde_json::to_vec(login).ok()?);
        let nonce = key.seal_in_place_append_tag(Aad::from(&self.name), &mut data).ok()?;
        Some(Content::Sealed { nonce: hex::encode(nonce.as_ref()), data: hex::encode(data) })
    }

    fn unseal(&self, key: &[u8], nonce: &str, data: &str) -> Option<Login> {
        let (key, mut data) = (RandomizedNonceKey::new(&AES_256_GCM, key).ok()?, hex::decode(data).ok()?);
        let nonce = Nonce::try_assume_unique_for_key(&hex::decode(nonce).ok()?).ok()?;
        serde_json::from_slice(key.open_in_place(nonce, Aad::from(&self.name), &mut data).ok()?).ok()
    }

    pub(super) fn remove(&self) -> Result<(), String> {
        fs::remove_file(&self.file).map_err(|error| self.failed(error))?;
        if is_keyring_wanted() {
            keyring::forget(&self.name);
        }
        self.forget_challenge();
        Ok(())
    }

    /// Keeps other processes from changing the login until the file is dropped, or this process dies.
    pub(super) fn lock(&self) -> Result<File, String> {
        let lock = || {
            self.create_folder()?;
            let file = File::create(self.file.with_extension("lock"))?;
            file.lock().map(|()| file)
        };
        lock().map_err(|error| self.failed(error))
    }

    /// Leaves a server's demand for the next login, so that the command to run need not repeat the server's words.
    pub(in crate::mcp) fn note_challenge(&self, challenge: &Challenge) {
        if self.noted_challenge().as_ref() != Some(challenge) {
            let _ = self.replace("wanted", challenge);
        }
    }

    pub(super) fn noted_challenge(&self) -> Option<Challenge> {
        serde_json::from_slice(&fs::read(self.file.with_extension("wanted")).ok()?).ok()
    }

    pub(super) fn note_address(&self, address: &str) -> io::Result<()> {
        self.replace("address", &address)
    }

    pub(super) fn noted_address(&self) -> Option<String> {
        serde_json::from_slice(&fs::read(self.file.with_extension("address")).ok()?).ok()
    }

    pub(super) fn forget_challenge(&self) {
        let _ = fs::remove_file(self.file.with_extension("wanted"));
    }

    /// Only its owner can read a temporary file, whatever the umask.
    fn replace(&self, extension: &str, content: &impl Serialize) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(self.create_folder()?)?;
        file.write_all(&serde_json::to_vec(content)?)?;
        file.as_file().sync_all()?;
        file.persist(self.file.with_extension(extension)).map(drop).map_err(|failure| failure.error)
    }

    fn create_folder(&self) -> io::Result<PathBuf> {
        let (folder, mut builder) = (folder()?, DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder).map(|()| folder)
    }

    fn failed(&self, error: io::Error) -> String {
        format!("cannot use {}: {error}", self.file.display())
    }
}

impl Key {
    pub(super) fn is_in_keyring(&self) -> bool {
        self.0.is_some()
    }
}

fn is_keyring_wanted() -> bool {
    env::var_os("TOOLVET_KEYRING").is_none_or(|value| value != "off")
}
