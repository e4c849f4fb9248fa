//! One system call that waits for the supervisor's answer.
//!
//! The caller's other threads can change its memory and descriptors at any time. So a call whose safety depends on
//! either is never let through: the supervisor makes it itself, on its own copy of what it has checked.

use std::{
    ffi::OsString,
    fs,
    io::IoSliceMut,
    os::{
        fd::{AsRawFd, BorrowedFd, OwnedFd},
        unix::ffi::OsStringExt,
    },
    path::PathBuf,
    sync::Arc,
};

use nix::sys::uio::{RemoteIoVec, process_vm_readv};
use rustix::{
    io::{Errno, Result},
    process::{Pid, PidfdFlags, PidfdGetfdFlags, pidfd_getfd, pidfd_open},
};

use super::kernel::Listener;

/// Most paths are shorter, and reading less is quicker.
const SHORT_PATH: usize = 256;

pub struct Request {
    listener: Arc<Listener>,
    notice: libc::seccomp_notif,
}

impl Request {
    pub fn receive(listener: &Arc<Listener>) -> Option<Self> {
        listener.receive().ok().map(|notice| Self { listener: Arc::clone(listener), notice })
    }

    pub fn call(&self) -> libc::c_long {
        self.notice.data.nr.into()
    }

    /// The id of the calling thread.
    pub fn thread(&self) -> i32 {
        self.notice.pid as i32
    }

    pub fn argument(&self, index: usize) -> u64 {
        self.notice.data.args[index]
    }

    /// An argument of the type `int`.
    pub fn number(&self, index: usize) -> i32 {
        self.argument(index) as i32
    }

    /// Up to `length` bytes from where an argument points: fewer if the caller's memory ends there.
    pub fn bytes(&self, index: usize, length: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        let there = RemoteIoVec { base: self.argument(index) as usize, len: length };
        let caller = nix::unistd::Pid::from_raw(self.thread());
        let read = process_vm_readv(caller, &mut [IoSliceMut::new(&mut bytes)], &[there]);
        bytes.truncate(read.map_err(|error| Errno::from_raw_os_error(error as i32))?);
        Ok(bytes)
    }

    /// The path to which an argument points.
    pub fn path(&self, index: usize) -> Result<PathBuf> {
        for length in [SHORT_PATH, libc::PATH_MAX as usize] {
            let mut bytes = self.bytes(index, length)?;
            if let Some(end) = memchr::memchr(0, &bytes) {
                bytes.truncate(end);
                return Ok(OsString::from_vec(bytes).into());
            }
        }
        Err(Errno::NAMETOOLONG)
    }

    /// The link in `/proc` to the caller's descriptor in an argument, or else to its working folder.
    pub fn link(&self, descriptor: Option<usize>) -> PathBuf {
        match descriptor.map(|index| self.number(index)) {
            None | Some(libc::AT_FDCWD) => format!("/proc/{}/cwd", self.thread()).into(),
            Some(number) => format!("/proc/{}/fd/{number}", self.thread()).into(),
        }
    }

    /// A path of the caller's as we can follow it. A relative one starts from [`Self::link`].
    pub fn locate(&self, descriptor: Option<usize>, path: PathBuf) -> PathBuf {
        match path.strip_prefix("/proc/self") {
            Ok(rest) => PathBuf::from(format!("/proc/{}", self.thread())).join(rest),
            Err(_) if path.as_os_str().is_empty() => self.link(descriptor),
            Err(_) => self.link(descriptor).join(path),
        }
    }

    /// A copy of the caller's descriptor in an argument.
    pub fn descriptor(&self, index: usize) -> Result<OwnedFd> {
        let process = status(self.thread(), "Tgid").and_then(Pid::from_raw).ok_or(Errno::SRCH)?;
        let copy = pidfd_getfd(pidfd_open(process, PidfdFlags::empty())?, self.number(index), PidfdGetfdFlags::empty());
        if self.listener.is_waiting(self.notice.id) { copy } else { Err(Errno::SRCH) }
    }

    /// Lets the kernel make the call, under Landlock's rules.
    pub fn proceed(self) {
        self.respond(0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32);
    }

    /// Ends the call with this outcome, in the kernel's place.
    pub fn finish(self, outcome: Result<()>) {
        self.respond(outcome.err().map_or(0, |error| -error.raw_os_error()), 0);
    }

    /// Ends the call by giving the caller a copy of `file`.
    pub fn finish_with(self, file: BorrowedFd, close_on_exec: bool) {
        let flags = if close_on_exec { libc::O_CLOEXEC as u32 } else { 0 };
        if self.listener.answer_with(self.notice.id, file, flags).is_err() {
            self.finish(Err(Errno::MFILE));
        }
    }

    fn respond(self, error: i32, flags: u32) {
        // It fails only if the caller has been killed.
        let _ = self.listener.answer(libc::seccomp_notif_resp { id: self.notice.id, val: 0, error, flags });
    }
}

/// A number from the kernel's description of a process or thread.
pub fn status(id: i32, key: &str) -> Option<i32> {
    let status = fs::read(format!("/proc/{id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    status.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(':')?.split_whitespace().next()?.parse().ok())
}

/// A file that is held by a descriptor, so that no rename or link can put another in its place.
pub struct Held {
    file: OwnedFd,
    /// Where it lay when it was opened.
    pub real_path: PathBuf,
}

impl Held {
    pub fn open(path: &std::path::Path, follow_link: bool) -> Result<Self> {
        use rustix::fs::{Mode, OFlags, open};
        let flags = OFlags::PATH | OFlags::CLOEXEC | if follow_link { OFlags::empty() } else { OFlags::NOFOLLOW };
        let mut held = Self { file: open(path, flags, Mode::empty())?, real_path: PathBuf::new() };
        held.real_path = fs::read_link(held.handle()).map_err(|_| Errno::NOENT)?;
        Ok(held)
    }

    /// A path that leads to this very file.
    pub fn handle(&self) -> PathBuf {
        format!("/proc/self/fd/{}", self.file.as_raw_fd()).into()
    }
}
