//! Descendants that left their server's process group, as a daemon does. Only Linux lets us find them.

#[cfg(target_os = "linux")]
mod linux {
    use std::{fs, sync::Mutex};

    use nix::{
        errno::Errno,
        sys::{
            prctl, signal,
            wait::{Id, WaitPidFlag, waitid, waitpid},
        },
        unistd::Pid,
    };

    use crate::mutex::lock;

    /// While orphans are adopted: the children that were there before, such as a shell's from before `exec`.
    static SPARED: Mutex<Option<Vec<Pid>>> = Mutex::new(None);

    pub(crate) fn adopt() {
        *lock(&SPARED) = prctl::set_child_subreaper(true).ok().map(|()| children());
    }

    /// Lets a child that is no server finish its work.
    pub(crate) fn spare(child: u32) {
        lock(&SPARED).iter_mut().for_each(|spared| spared.push(Pid::from_raw(child.cast_signed())));
    }

    pub(crate) fn kill() {
        let mut adopted = lock(&SPARED);
        let Some(spared) = adopted.take() else { return };
        loop {
            // Killing a child makes its own children ours. One that runs as another user is beyond us.
            let killed = |&child: &Pid| !spared.contains(&child) && signal::kill(child, signal::SIGKILL).is_ok();
            if children().into_iter().filter(killed).filter_map(|child| waitpid(child, None).ok()).count() == 0 {
                break;
            }
        }
        let _ = prctl::set_child_subreaper(false);
    }

    fn children() -> Vec<Pid> {
        if waitid(Id::All, WaitPidFlag::WEXITED | WaitPidFlag::WNOHANG | WaitPidFlag::WNOWAIT) == Err(Errno::ECHILD) {
            return Vec::new();
        }
        let child = |entry: fs::DirEntry| {
            let pid = entry.file_name().to_str()?.parse().ok()?;
            let stat = fs::read(entry.path().join("stat")).ok()?;
            let parent: u32 = String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split(' ').nth(2)?.parse().ok()?;
            (parent == std::process::id()).then(|| Pid::from_raw(pid))
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}

#[cfg(target_os = "linux")]
pub(super) use linux::{adopt, kill, spare};

#[cfg(not(target_os = "linux"))]
pub(super) fn adopt() {}

#[cfg(not(target_os = "linux"))]
pub(super) fn kill() {}

#[cfg(not(target_os = "linux"))]
pub(super) fn spare(_child: u32) {}

/// Runs `work`, and lets no process that it starts survive it or an interrupt. It takes over signals and kills every
/// new child of this process, so it is for a program's main thread, while nothing else starts children.
pub fn leaving_no_process<T>(work: impl FnOnce() -> T) -> T {
    super::end_servers_on_interrupt();
    adopt();
    let outcome = work();
    crate::process::yield_to_interrupt();
    kill();
    outcome
}
