//! Calls on files. Landlock decides most of them, and we only watch; it tells nobody but root what it denies.

use std::{
    fs,
    os::unix::{ffi::OsStrExt, fs::MetadataExt},
    path::{Path, PathBuf},
};

use libc::*;
use rustix::{
    fs::{AtFlags, CWD, Mode, OFlags, Timespec, Timestamps},
    io::{Errno, Result},
};

use super::{
    paths::DEVICES,
    request::{Held, Request},
};
use crate::sandbox::{Act, plan::Plan};

/// What a call does to a path.
#[derive(Clone, Copy)]
pub enum Effect {
    /// It depends on the flags in this argument.
    Open(usize),
    Run,
    Make,
    Remove,
    /// Make it, or change it if it exists.
    Replace,
}

/// The argument that holds a path's folder, if any; the one that holds the path; and what happens to it.
type Operand = (Option<usize>, usize, Effect);

const RENAME: &[Operand] = &[(Some(0), 1, Effect::Remove), (Some(2), 3, Effect::Replace)];

/// The calls that are watched, and then go on.
pub const WATCHED: &[(c_long, &[Operand])] = &[
    (SYS_openat, &[(Some(0), 1, Effect::Open(2))]),
    (SYS_execve, &[(None, 0, Effect::Run)]),
    (SYS_execveat, &[(Some(0), 1, Effect::Run)]),
    (SYS_mkdirat, &[(Some(0), 1, Effect::Make)]),
    (SYS_mknodat, &[(Some(0), 1, Effect::Make)]),
    (SYS_symlinkat, &[(Some(1), 2, Effect::Make)]),
    (SYS_linkat, &[(Some(2), 3, Effect::Make)]),
    (SYS_unlinkat, &[(Some(0), 1, Effect::Remove)]),
    (SYS_renameat, RENAME),
    (SYS_renameat2, RENAME),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, &[(None, 0, Effect::Open(1))]),
    #[cfg(target_arch = "x86_64")]
    (SYS_creat, &[(None, 0, Effect::Replace)]),
    #[cfg(target_arch = "x86_64")]
    (SYS_mkdir, &[(None, 0, Effect::Make)]),
    #[cfg(target_arch = "x86_64")]
    (SYS_symlink, &[(None, 1, Effect::Make)]),
    #[cfg(target_arch = "x86_64")]
    (SYS_link, &[(None, 1, Effect::Make)]),
    #[cfg(target_arch = "x86_64")]
    (SYS_unlink, &[(None, 0, Effect::Remove)]),
    #[cfg(target_arch = "x86_64")]
    (SYS_rmdir, &[(None, 0, Effect::Remove)]),
    #[cfg(target_arch = "x86_64")]
    (SYS_rename, &[(None, 0, Effect::Remove), (None, 1, Effect::Replace)]),
];

/// The calls that Landlock does not guard on every kernel, and that we make in the caller's place.
pub const PERFORMED: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_utimensat,
    SYS_truncate,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// Reports what a call is about to do.
pub fn watch(request: &Request, operands: &[Operand], plan: &Plan) {
    for &(folder, path, effect) in operands {
        let Ok(path) = request.path(path) else { continue };
        let flags = match effect {
            Effect::Open(index) => request.number(index),
            Effect::Run => O_RDONLY,
            Effect::Make => O_WRONLY | O_CREAT | O_EXCL,
            Effect::Remove => O_WRONLY | O_NOFOLLOW,
            Effect::Replace => O_WRONLY | O_CREAT | O_NOFOLLOW,
        };
        let writes = flags & (O_ACCMODE | O_CREAT) != O_RDONLY;
        if flags & O_PATH != 0 || !plan.is_trial && is_plainly_allowed(&path, writes, plan) {
            continue;
        }
        let Some((path, exists)) = resolve(&request.locate(folder, path), flags & O_NOFOLLOW == 0) else { continue };
        let allowed = if writes { plan.reach.writes(&path) } else { plan.reach.reads(&path) };
        let act = match (effect, writes, exists) {
            _ if DEVICES.map(Path::new).contains(&&*path) => continue,
            (_, true, _) if is_optional(&path) => continue,
            (Effect::Run, _, true) => Act::Run(path),
            // In a trial it also tells what a server was looking for.
            (Effect::Open(_), false, _) if exists || plan.is_trial && !allowed => Act::Read(path),
            (_, true, true) if flags & O_EXCL == 0 => Act::Change(path),
            (_, true, false) if flags & O_CREAT != 0 => Act::Create(path),
            // The call fails for a reason of its own.
            _ => continue,
        };
        plan.report(act, allowed);
    }
}

/// Whether it is a write that programs try as a matter of course and do without: Python's for every module, a shell's
/// to the terminal, and a browser's to the settings of its processes.
fn is_optional(path: &Path) -> bool {
    path.iter().any(|part| part == "__pycache__") || path == "/dev/tty" || path.starts_with("/proc")
}

/// The quick test that nearly every call passes. It trusts the path's spelling, so a denial behind a link that leads
/// out of a granted folder is not reported. Landlock denies it all the same.
fn is_plainly_allowed(path: &Path, writes: bool, plan: &Plan) -> bool {
    let path = path.as_os_str().as_bytes();
    let holds = |folder: &PathBuf| {
        path.strip_prefix(folder.as_os_str().as_bytes()).is_some_and(|rest| matches!(rest, [] | [b'/', ..]))
    };
    let reach = &plan.reach;
    let is_left_out = |granted: &PathBuf| reach.except.iter().any(|out| holds(out) && !granted.starts_with(out));
    (reach.write.iter().any(holds) || !writes && reach.read.iter().any(|folder| holds(folder) && !is_left_out(folder)))
        && !path.windows(3).any(|part| part == b"/..")
}

/// The real path, and whether something is there. `None` for a pipe, or if not even the folder exists.
fn resolve(path: &Path, follow_link: bool) -> Option<(PathBuf, bool)> {
    let found = match Held::open(path, follow_link) {
        Ok(file) => (file.real_path, true),
        Err(_) => (Held::open(path.parent()?, true).ok()?.real_path.join(path.file_name()?), false),
    };
    found.0.has_root().then_some(found)
}

/// Sets a file's mode, times or length, if the server may write to it.
pub fn perform(request: &Request, plan: &Plan) -> Result<()> {
    let at = |folder, path| request.path(path).map(|path| request.locate(folder, path));
    let call = request.call();
    let (path, value) = match call {
        _ if call == SYS_fchmod => (request.link(Some(0)), 1),
        _ if call == SYS_utimensat && request.argument(1) == 0 => (request.link(Some(0)), 2),
        _ if call == SYS_utimensat || call == SYS_fchmodat => (at(Some(0), 1)?, 2),
        _ => (at(None, 0)?, 1),
    };
    let file = Held::open(&path, call != SYS_utimensat || request.number(3) & AT_SYMLINK_NOFOLLOW == 0)?;
    // Without the bits that would run a program with its owner's rights.
    let mode = request.number(value) as u32 & 0o1777;
    // Packages make sure in this way that their own programs can run.
    let sets_mode = ![SYS_utimensat, SYS_truncate].contains(&call);
    if sets_mode && fs::metadata(file.handle()).is_ok_and(|now| now.mode() & 0o7777 == mode) {
        return Ok(());
    }
    if !file.real_path.has_root() || !plan.report(Act::Change(file.real_path.clone()), plan.reach.writes(&file.real_path))
    {
        return Err(Errno::ACCESS);
    }
    if call == SYS_utimensat {
        rustix::fs::utimensat(CWD, file.handle(), &times(request, value)?, AtFlags::empty())
    } else if call == SYS_truncate {
        fs::metadata(file.handle()).ok().filter(fs::Metadata::is_file).ok_or(Errno::INVAL)?;
        let opened = rustix::fs::open(file.handle(), OFlags::WRONLY | OFlags::CLOEXEC, Mode::empty())?;
        rustix::fs::ftruncate(opened, request.argument(value))
    } else {
        rustix::fs::chmod(file.handle(), Mode::from_raw_mode(mode))
    }
}

fn times(request: &Request, index: usize) -> Result<Timestamps> {
    let numbers = match request.argument(index) {
        0 => vec![0, UTIME_NOW, 0, UTIME_NOW],
        _ => request.bytes(index, 32)?.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes)).collect(),
    };
    let [accessed, accessed_ns, changed, changed_ns] = numbers[..] else { return Err(Errno::FAULT) };
    Ok(Timestamps {
        last_access: Timespec { tv_sec: accessed, tv_nsec: accessed_ns },
        last_modification: Timespec { tv_sec: changed, tv_nsec: changed_ns },
    })
}
