//! Replaces a file whole, or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

/// A file that takes its place on [`Self::commit`]. After a failure, a full disk or a kill, the old file is still there.
///
/// An existing file keeps its owner and permissions, and a link keeps pointing at it. A device or pipe is written in place.
#[derive(Debug)]
pub struct AtomicFile {
    out: BufWriter<File>,
    /// The temporary name and the final one.
    rename: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Starts a new `path`.
    pub fn create(path: &Path) -> io::Result<Self> {
        let buffered = |file| BufWriter::with_capacity(1 << 16, file);
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self { out: buffered(File::options().write(true).open(path)?), rename: None });
        }
        let target = if old.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
        let folder = target.parent().unwrap_or(&target);
        // `create_new` gives the mode that the umask asks for, where a temporary file would get 0600.
        let fresh = tempfile::Builder::new().prefix(".toolvet-").make_in(folder, |path| File::create_new(path))?;
        let (file, temporary) = fresh.into_parts();
        if let Some(old) = old {
            #[cfg(unix)]
            keep_owner(&file, &old);
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { out: buffered(file), rename: Some((temporary, target)) })
    }

    /// Puts what was written in place.
    pub fn commit(self) -> io::Result<()> {
        self.commit_if(|| true).map(drop)
    }

    /// Puts what was written in place if `is_wanted` holds at the last moment, and says whether it did.
    pub fn commit_if(self, is_wanted: impl FnOnce() -> bool) -> io::Result<bool> {
        let file = self.out.into_inner().map_err(io::IntoInnerError::into_error)?;
        if let Some((temporary, target)) = self.rename {
            file.sync_all()?;
            drop(file);
            if !is_wanted() {
                return Ok(false);
            }
            temporary.persist(target)?;
        }
        Ok(true)
    }

    /// Replaces `path` with `content`.
    pub fn write(path: &Path, content: &[u8]) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(content)?;
        file.commit()
    }
}

/// Under `sudo`, the new file would be root's. Anyone else can at most keep the group.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_write_keeps_the_old_file_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        AtomicFile::write(&path, b"old").unwrap();
        AtomicFile::create(&path).unwrap().write_all(&[b'x'; 1 << 20]).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_write_that_is_no_longer_wanted_keeps_the_old_file() {
        let old = tempfile::NamedTempFile::new().unwrap();
        let mut file = AtomicFile::create(old.path()).unwrap();
        file.write_all(b"new").unwrap();
        assert!(!file.commit_if(|| false).unwrap());
        assert_eq!(fs::read(old.path()).unwrap(), b"");
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_stay() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&real, &link).unwrap();
        AtomicFile::write(&link, b"new").unwrap();
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o600);
    }
}
