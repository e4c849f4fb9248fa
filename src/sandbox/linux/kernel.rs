//! The calls to the kernel for which no library has a safe form. All of toolvet's `unsafe` is in this file.
#![allow(unsafe_code)]

use std::{
    io::{self, IoSlice},
    mem::MaybeUninit,
    os::{
        fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd},
        unix::{net::UnixStream, process::CommandExt},
    },
    process::Command,
};

use rustix::{
    net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg},
    process::{Resource, Rlimit, setrlimit},
    thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs},
};

/// What a new process takes on before it runs the server's program.
pub struct Restrictions {
    pub ruleset: OwnedFd,
    pub filter: Vec<libc::sock_filter>,
    pub file_size: Option<u64>,
    /// Gets the process's id and the filter's [`Listener`].
    pub supervisor: UnixStream,
}

/// Has the child of `command` restrict itself. If any step fails, so does the start.
pub fn restrict(command: &mut Command, restrictions: Restrictions) {
    // SAFETY: Between fork and exec, only what is safe in a signal handler may run. `apply` makes system calls on
    // values that were built before the fork, and neither allocates nor locks.
    unsafe { command.pre_exec(move || restrictions.apply()) };
}

impl Restrictions {
    fn apply(&self) -> io::Result<()> {
        set_no_new_privs(true)?;
        let none = CapabilitySet::empty();
        set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
        if self.file_size.is_some() {
            setrlimit(Resource::Fsize, Rlimit { current: self.file_size, maximum: self.file_size })?;
        }
        // SAFETY: It takes numbers only, and closes nothing before exec. A file or socket that we inherited would
        // otherwise be the server's too.
        checked(unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) })?;
        // SAFETY: It takes numbers only. The library's own form uses the ruleset up, which this closure cannot.
        checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.ruleset.as_raw_fd(), 0) })?;

        let program = libc::sock_fprog { len: self.filter.len() as u16, filter: self.filter.as_ptr().cast_mut() };
        let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
        // SAFETY: The kernel only reads `program` and the filter, and both outlive the call.
        let listener = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) };
        // SAFETY: The call has just made this descriptor, so nothing else owns it.
        let listener = unsafe { OwnedFd::from_raw_fd(checked(listener)? as i32) };

        let (passed, mut space) = ([listener.as_fd()], [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))]);
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&passed));
        let id = std::process::id().to_ne_bytes();
        sendmsg(&self.supervisor, &[IoSlice::new(&id)], &mut control, SendFlags::NOSIGNAL)?;
        Ok(())
    }
}

/// Where the system calls arrive that the filter hands to us. See seccomp_unotify(2).
pub struct Listener(pub OwnedFd);

impl Listener {
    /// Asks the kernel to run caller and supervisor in turn on one core, which is several times as fast. Kernels
    /// before 6.6 refuse, and that does no harm.
    pub fn take_turns(&self) {
        const SYNC_WAKE_UP: libc::c_ulong = 1;
        // SAFETY: This request takes a number, and no pointer.
        unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, SYNC_WAKE_UP) };
    }

    pub fn receive(&self) -> io::Result<libc::seccomp_notif> {
        let data = libc::seccomp_data { nr: 0, arch: 0, instruction_pointer: 0, args: [0; 6] };
        self.control(libc::SECCOMP_IOCTL_NOTIF_RECV, libc::seccomp_notif { id: 0, pid: 0, flags: 0, data })
    }

    /// Whether the caller still waits, so that its process id has not passed to another process.
    pub fn is_waiting(&self, id: u64) -> bool {
        self.control(libc::SECCOMP_IOCTL_NOTIF_ID_VALID, id).is_ok()
    }

    pub fn answer(&self, answer: libc::seccomp_notif_resp) -> io::Result<()> {
        self.control(libc::SECCOMP_IOCTL_NOTIF_SEND, answer).map(drop)
    }

    /// Answers with a copy of `file`, as if the call had opened it.
    pub fn answer_with(&self, id: u64, file: BorrowedFd, newfd_flags: u32) -> io::Result<()> {
        let (flags, srcfd) = (libc::SECCOMP_ADDFD_FLAG_SEND as u32, file.as_raw_fd() as u32);
        let addition = libc::seccomp_notif_addfd { id, flags, srcfd, newfd: 0, newfd_flags };
        self.control(libc::SECCOMP_IOCTL_NOTIF_ADDFD, addition).map(drop)
    }

    fn control<T>(&self, request: libc::Ioctl, mut value: T) -> io::Result<T> {
        // SAFETY: Each caller above pairs a request with the plain structure that the kernel reads or fills for it.
        checked(unsafe { libc::ioctl(self.0.as_raw_fd(), request, &raw mut value) }.into())?;
        Ok(value)
    }
}

fn checked(result: libc::c_long) -> io::Result<libc::c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
