//! The lockfile on disk.

mod abridged;

use std::{
    collections::BTreeMap,
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use jiff::{SignedDuration, Timestamp};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{
    Decision, Definition, Form, Lockfile, Pin, PinnedServer, Signature,
    lockfile::{PINNED, noun},
};
use crate::{
    atomic::AtomicFile,
    document::{self, Document, Origin, Syntax, layout},
    input::ItemKind,
    model::{Problem, limits},
    sandbox::Access,
};

/// Covers the layout below and the canonical form. Version 1 is the same without `updated`, `forms`, `denied` and `sandbox`.
const VERSION: u32 = 2;

/// `P` holds the pins of one server.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<P> {
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    updated: Option<Timestamp>,
    servers: Vec<StoredServer<P>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredServer<P> {
    server: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    launch: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forms: Vec<Form>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    denied: BTreeMap<String, Signature>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sandbox: Option<Access>,
    pins: P,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct StoredPin<D> {
    kind: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    sha256: String,
    reviewer: String,
    approved: Timestamp,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    decision: Option<Decision>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exposed_as: Option<String>,
    definition: D,
}

/// The per-user lockfile, which `wrap` writes by default.
pub fn default_lockfile() -> Result<PathBuf, Problem> {
    let folders = etcetera::choose_base_strategy().map_err(Problem::new)?;
    Ok(folders.config_dir().join("toolvet").join("toolvet.lock"))
}

impl Lockfile {
    /// Reads a lockfile, and checks every hash against its definition.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::read_part(path, None)
    }

    /// With `only`, every other server is left without its pins, which is many times faster.
    pub(crate) fn read_part(path: &Path, only: Option<&str>) -> Result<Self, Problem> {
        Self::read_seeing(path, only, &mut |_| ())
    }

    /// As [`Self::read_part`]. `see` gets every byte of the file that the result was read from.
    pub(crate) fn read_seeing(path: &Path, only: Option<&str>, see: &mut dyn FnMut(&[u8])) -> Result<Self, Problem> {
        /// A smaller file is parsed in no time, and so is checked whole.
        const LARGE: u64 = 1 << 20;
        let mut read = || {
            let file = fs::File::open(path)?;
            let (size, mut file) = (file.metadata()?.len(), file.take(limits::DOCUMENT_BYTES as u64 + 1));
            let mut bytes = Vec::new();
            match only.filter(|_| size > LARGE) {
                Some(name) => bytes = abridged::read(&mut file, name, see)?,
                None => file.read_to_end(&mut bytes).map(|_| see(&bytes))?,
            }
            if file.limit() == 0 { Err(std::io::Error::other(limits::DOCUMENT_TOO_LARGE)) } else { Ok(bytes) }
        };
        let bytes = read().map_err(|error| Problem::in_file(path, error))?;
        let text = document::decode(&bytes, path)?;
        only.map_or_else(|| Self::parse(&text), |name| Self::parse_for(&text, name)).map_err(|cause| {
            // Only a reading of the whole file has the right line numbers.
            let exact = only.and_then(|_| Self::read(path).err());
            exact.unwrap_or_else(|| Problem::in_file(path, format_args!("not a usable lockfile: {cause}")))
        })
    }

    /// Whether the file at `path` is meant as a lockfile, by its name or by how it starts.
    pub(crate) fn is_at(path: &Path) -> bool {
        let mut start = Vec::new();
        // A pipe can be read only once.
        if path.is_file() && fs::File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start)).is_ok() {
            // This also drops a byte-order mark, and the zeros of UTF-16.
            start.retain(u8::is_ascii_graphic);
            let has = |part: &str| memchr::memmem::find(&start, part.as_bytes()).is_some();
            let is_empty = start.ends_with(br#""servers":[]}"#);
            return path.extension().is_some_and(|it| it == "lock")
                || start.starts_with(br#"{"version":"#) && (has(r#""pins":["#) || has(r#""forms":["#) || is_empty);
        }
        false
    }

    /// As [`Self::read`], but a file that does not exist is an empty lockfile.
    pub(crate) fn read_or_empty(path: &Path) -> Result<Self, Problem> {
        if matches!(path.try_exists(), Ok(false)) { Ok(Self::default()) } else { Self::read(path) }
    }

    /// Changes the lockfile at `path` while no other process can. The file is replaced whole or not at all, and is
    /// left alone if it cannot be read, if `edit` fails or if nothing changes.
    pub(crate) fn update<T>(path: &Path, edit: impl FnOnce(&mut Self) -> Result<T, Problem>) -> Result<T, Problem> {
        let failed = |error| Problem::in_file(path, format_args!("cannot write the lockfile: {error}"));
        let _turn = wait_for_turn(path).map_err(failed)?;
        let old = Self::read_or_empty(path)?;
        let mut new = old.clone();
        let outcome = edit(&mut new)?;
        if new != old {
            let now = Timestamp::from_second(Timestamp::now().as_second()).ok();
            new.updated = now.max(old.updated.and_then(|last| last.checked_add(SignedDuration::from_secs(1)).ok()));
            let text = new.to_json();
            if text.len() > limits::DOCUMENT_BYTES {
                return Err(Problem::in_file(path, "the lockfile would be larger than the limit of 1 GiB"));
            }
            AtomicFile::write(path, text.as_bytes()).map_err(failed)?;
        }
        Ok(outcome)
    }

    /// Reads the text of a lockfile.
    pub fn parse(text: &str) -> Result<Self, String> {
        File::<Vec<StoredPin<&RawValue>>>::parse(text)?.check(|_, pins| Ok(pins))
    }

    fn parse_for(text: &str, name: &str) -> Result<Self, String> {
        File::<&RawValue>::parse(text)?.check(|server, pins| match server == name {
            true => serde_json::from_str(pins.get()).map_err(|error| format!("in its pins: {error}")),
            false => Ok(Vec::new()),
        })
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let servers = self.servers.iter().map(|(name, server)| StoredServer {
            server: name.clone(),
            launch: server.launch.clone(),
            forms: server.forms.clone(),
            denied: server.denied.clone(),
            sandbox: server.sandbox.clone(),
            pins: server.pins.iter().map(StoredPin::of).collect::<Vec<_>>(),
        });
        let file = File { version: VERSION, updated: self.updated, servers: servers.collect() };
        layout::indent(&serde_json::to_string(&file).expect("definitions are JSON"))
    }
}

/// Holds off other writers until the result is dropped. The lockfile itself cannot serve: it is replaced.
fn wait_for_turn(lockfile: &Path) -> std::io::Result<fs::File> {
    let real = fs::canonicalize(lockfile).or_else(|_| std::path::absolute(lockfile))?;
    let folder = real.parent().unwrap_or(&real);
    fs::create_dir_all(folder)?;
    // Windows cannot lock a folder.
    let turn =
        if cfg!(windows) { fs::File::create(real.with_added_extension("turn")) } else { fs::File::open(folder) }?;
    turn.lock()?;
    Ok(turn)
}

impl<'t, P: Deserialize<'t> + Send> File<P> {
    fn parse(text: &'t str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let file = serde_json::from_str::<Self>(text);
        let version = file
            .as_ref()
            .map(|file| file.version)
            .or_else(|_| serde_json::from_str(text).map(|Versioned { version }| version));
        if let Some(version) = version.ok().filter(|version| !(1..=VERSION).contains(version)) {
            return Err(format!("it has version {version}, and this toolvet reads versions 1 and {VERSION}"));
        }
        file.map_err(|error| error.to_string())
    }

    /// `pins_of` gives the pins of the named server.
    fn check(
        self,
        pins_of: impl Fn(&str, P) -> Result<Vec<StoredPin<&'t RawValue>>, String> + Sync,
    ) -> Result<Lockfile, String> {
        let check = |StoredServer { server, launch, forms, denied, sandbox, pins }: StoredServer<P>| {
            let pins = pins_of(&server, pins).and_then(|pins| pins.into_iter().map(StoredPin::check).collect());
            let mut pins: Vec<_> = pins.map_err(|cause| format!("server {server}: {cause}"))?;
            pins.retain(|pin| !(pin.kind == ItemKind::Tool && denied.contains_key(&pin.name)));
            pins.sort_by(|a, b| a.order().cmp(&b.order()));
            pins.dedup_by(|a, b| a.order() == b.order());
            Ok((server, PinnedServer { launch, forms, denied, sandbox, pins }))
        };
        let mut lockfile = Lockfile { updated: self.updated, ..Lockfile::default() };
        for (name, server) in self.servers.into_par_iter().map(check).collect::<Result<Vec<_>, String>>()? {
            if lockfile.servers.insert(name.clone(), server).is_some() {
                return Err(format!("server {name} is listed twice"));
            }
        }
        Ok(lockfile)
    }
}

impl StoredPin<&RawValue> {
    /// A reviewer reads the definition, so a hash that belongs to another must not pass.
    fn check(self) -> Result<Pin, String> {
        let Self { kind, name, sha256, reviewer, approved, reason, decision, exposed_as, definition } = self;
        let (kind, noun) =
            *PINNED.iter().find(|(_, noun)| *noun == kind).ok_or_else(|| format!("unknown kind {kind}"))?;
        let definition = definition_with(&sha256, kind, definition.get())
            .ok_or_else(|| format!("{noun} {name}: the definition does not match its sha256"))?;
        Ok(Pin { kind, name, sha256, reviewer, approved, reason, decision, exposed_as, definition })
    }
}

fn definition_with(sha256: &str, kind: ItemKind, json: &str) -> Option<Definition> {
    // As written, nearly every definition differs from its canonical form by white space alone.
    let unindented = layout::compact(json).map(Definition::trusted);
    let reread = || {
        Some(Definition::of(kind, Document::parse(json.to_owned(), Syntax::StrictJson, Origin::default()).ok()?.root()))
    };
    let matches = |definition: &Definition| definition.sha256() == sha256;
    unindented.filter(matches).or_else(|| reread().filter(matches))
}

impl<'p> StoredPin<&'p Definition> {
    fn of(pin: &'p Pin) -> Self {
        Self {
            kind: noun(pin.kind).to_owned(),
            name: pin.name.clone(),
            sha256: pin.sha256.clone(),
            reviewer: pin.reviewer.clone(),
            approved: pin.approved,
            reason: pin.reason.clone(),
            decision: pin.decision,
            exposed_as: pin.exposed_as.clone(),
            definition: &pin.definition,
        }
    }
}
