//! One path that holds either a lockfile or saved tool lists, as `diff` and `--reference` take it.

use std::{fs::File, io, path::Path};

use super::overwrite::OutputFiles;
use crate::{
    input::{self, ReadOptions, Server, Source, Tally},
    model::Problem,
    pin::Lockfile,
};

pub struct Saved {
    pub servers: Vec<Server>,
    pub tally: Tally,
    pub lockfile: Option<Lockfile>,
}

impl Saved {
    pub fn read(path: &Path, options: &ReadOptions) -> Result<Self, Problem> {
        if Lockfile::is_at(path) {
            let (lockfile, tally) = (Lockfile::read(path)?, Tally { files: 1, ..Tally::default() });
            return Ok(Self { servers: lockfile.to_servers(), tally, lockfile: Some(lockfile) });
        }
        let (servers, tally) = input::read_all(&[Source::from(&path.to_owned())], options);
        Ok(Self { servers, tally, lockfile: None })
    }

    /// A trusted set must be read whole, or imitations of the rest would pass.
    pub fn read_trusted(path: &Path) -> Result<Self, Problem> {
        let read = |path: &Path| {
            let saved = Self::read(path, &ReadOptions::default())?;
            let is_empty = saved.servers.is_empty() && saved.lockfile.is_none();
            let nothing = is_empty.then(|| Problem::in_file(path, "no server to use as a reference"));
            saved.tally.problems.first().cloned().or(nothing).map_or(Ok(saved), Err)
        };
        if path.is_file() || path.is_dir() || path == Path::new("-") {
            return read(path);
        }
        // A pipe can be read only once, and it takes a first look to know a lockfile.
        let copied = tempfile::NamedTempFile::new()
            .and_then(|mut copy| io::copy(&mut File::open(path)?, &mut copy).map(|_| copy))
            .map_err(|error| Problem::in_file(path, error))?;
        read(copied.path()).map_err(|problem| Problem { file: Some(path.into()), ..problem })
    }

    /// Fails if a report would take the place of a file that this was read from.
    pub fn unless_overwritten_by(self, outputs: &OutputFiles) -> anyhow::Result<Self> {
        self.servers.iter().try_for_each(|server| outputs.refuse_overwriting_origin(server))?;
        outputs.refuse_overwriting(self.tally.problems.iter().filter_map(|problem| problem.file.as_ref()))?;
        Ok(self)
    }
}
