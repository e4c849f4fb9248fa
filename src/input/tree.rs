//! Lists all that lies below a folder, on all threads.

use std::{
    fs::{self, FileType},
    io,
    path::{Path, PathBuf},
};

use rayon::prelude::*;

/// What is to be done with an entry.
pub(super) enum Verdict {
    /// It is listed and, if it is a folder, entered.
    Keep,
    /// It is only counted.
    Count,
    Skip,
}

#[derive(Default)]
pub(super) struct Tree {
    /// By name, each folder before what it holds. A folder that cannot be read stands a second time, with the error.
    pub entries: Vec<(PathBuf, io::Result<FileType>)>,
    pub counted: usize,
}

impl Tree {
    /// Links are not followed. It goes level by level, so that no depth of folders can use up the stack.
    pub(super) fn below(root: &Path, judge: impl Fn(&Path, FileType) -> Verdict + Sync) -> Self {
        let (mut tree, mut folders) = (Self::default(), vec![root.to_owned()]);
        while !folders.is_empty() {
            let level: Vec<_> = folders.par_drain(..).map(|folder| Self::of_folder(folder, &judge)).collect();
            for Self { entries, counted } in level {
                let inner = entries.iter().filter(|(_, kind)| kind.as_ref().is_ok_and(FileType::is_dir));
                folders.extend(inner.map(|(path, _)| path.clone()));
                tree.entries.extend(entries);
                tree.counted += counted;
            }
        }
        tree.entries.par_sort_by(|(a, _), (b, _)| a.cmp(b));
        tree
    }

    fn of_folder(folder: PathBuf, judge: impl Fn(&Path, FileType) -> Verdict) -> Self {
        let mut tree = Self::default();
        if let Err(error) = fs::read_dir(&folder).and_then(|mut all| all.try_for_each(|it| tree.add(it?, &judge))) {
            tree.entries.push((folder, Err(error)));
        }
        tree
    }

    fn add(&mut self, entry: fs::DirEntry, judge: impl Fn(&Path, FileType) -> Verdict) -> io::Result<()> {
        let (path, kind) = (entry.path(), entry.file_type()?);
        match judge(&path, kind) {
            Verdict::Keep => self.entries.push((path, Ok(kind))),
            Verdict::Count => self.counted += 1,
            Verdict::Skip => {}
        }
        Ok(())
    }
}
