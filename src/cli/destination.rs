//! Where a report goes: standard output, or a file that is replaced only once the report is whole.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;

use super::progress;
use crate::atomic::AtomicFile;

pub(super) enum Destination {
    Stdout(BufWriter<io::Stdout>),
    /// Nothing is written yet. No temporary file lies about meanwhile, for a walk to count or Ctrl-C to leave behind.
    Pending(PathBuf),
    File(PathBuf, AtomicFile),
    /// The reader has left, as `head` does. The run goes on unheard, so that its exit status stays true.
    Closed,
}

impl Destination {
    pub(super) fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        // Creating a file now shows at once whether it can be written.
        Ok(match Self::create(path)? {
            Self::File(path, _) if path.is_file() || !path.exists() => Self::Pending(path),
            ready => ready,
        })
    }

    /// Writes all of `bytes` at once.
    pub(super) fn write_whole(path: Option<&Path>, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let mut destination = Self::create(path)?;
        destination.write(|out| out.write_all(bytes.as_ref()))?;
        destination.close()
    }

    fn create(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self::Stdout(BufWriter::new(io::stdout())));
        };
        let file = AtomicFile::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self::File(path.to_owned(), file))
    }

    pub(super) fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
        let result = match self {
            // A reader downstream gets each server's lines as soon as they are known.
            Self::Stdout(out) => {
                if out.get_ref().is_terminal() {
                    progress::clear();
                }
                write(out).and_then(|()| out.flush())
            }
            Self::Pending(path) => {
                *self = Self::create(Some(path))?;
                return self.write(write);
            }
            Self::File(_, out) => write(out),
            Self::Closed => Ok(()),
        };
        self.check(result)
    }

    /// Writes text with ANSI styles, which only a terminal gets to see.
    pub(super) fn write_styled(&mut self, styled: &str) -> anyhow::Result<()> {
        match self {
            Self::Stdout(_) if anstream::stdout().current_choice() != anstream::ColorChoice::Never => {
                self.write(|_| anstream::stdout().write_all(styled.as_bytes()))
            }
            _ => self.write(|out| write!(out, "{}", anstream::adapter::strip_str(styled))),
        }
    }

    pub(super) fn close(mut self) -> anyhow::Result<()> {
        self.write(|_| Ok(()))?;
        let Self::File(path, out) = self else { return Ok(()) };
        out.commit().with_context(|| format!("cannot write {}", path.display()))
    }

    fn check(&mut self, result: io::Result<()>) -> anyhow::Result<()> {
        match (result, &*self) {
            (Err(error), _) if error.kind() == io::ErrorKind::BrokenPipe => {
                *self = Self::Closed;
                Ok(())
            }
            (result, Self::File(path, _)) => result.with_context(|| format!("cannot write {}", path.display())),
            (result, _) => result.context("cannot write the report"),
        }
    }
}
