//! The sandbox on Linux, which needs no privilege, daemon or namespace.

mod calls;
pub mod dns;
mod files;
mod filter;
mod kernel;
mod limits;
mod network;
mod paths;
mod request;
mod supervisor;

use std::{fs, io, os::unix::net::UnixStream, process::Command, sync::LazyLock, thread};

use rustix::process::{self, PidfdFlags, PidfdGetfdFlags};

use super::{attempt::TRIAL_BYTES, plan::Plan};

/// Why this computer cannot confine a server; `None` if it can.
pub fn obstacle() -> Option<&'static str> {
    static OBSTACLE: LazyLock<Option<&str>> = LazyLock::new(|| {
        let yama = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
        if !paths::is_supported() {
            Some("the sandbox needs Linux 5.19 or later with Landlock switched on")
        } else if matches!(yama.trim(), "2" | "3") {
            Some("kernel.yama.ptrace_scope is above 1, so toolvet cannot see what a server connects to")
        } else if !can_borrow_sockets() {
            Some("the system call pidfd_getfd is forbidden here, as it is in many containers")
        } else {
            None
        }
    });
    *OBSTACLE
}

fn can_borrow_sockets() -> bool {
    use std::os::fd::AsRawFd;
    let own = process::pidfd_open(process::getpid(), PidfdFlags::empty());
    own.and_then(|own| process::pidfd_getfd(&own, own.as_raw_fd(), PidfdGetfdFlags::empty())).is_ok()
}

pub(super) fn confine(command: &mut Command, plan: Plan) -> io::Result<()> {
    confine_with(command, plan, paths::scopes_signals())
}

fn confine_with(command: &mut Command, plan: Plan, landlock_scopes_signals: bool) -> io::Result<()> {
    if let Some(reason) = obstacle() {
        return Err(io::Error::other(reason));
    }
    let (ours, theirs) = UnixStream::pair()?;
    let restrictions = kernel::Restrictions {
        ruleset: paths::ruleset(&plan.reach, landlock_scopes_signals).map_err(io::Error::other)?,
        filter: filter::compile(&calls::rules(&plan, landlock_scopes_signals)),
        file_size: plan.is_trial.then_some(TRIAL_BYTES),
        supervisor: theirs,
    };
    // It must run before the start, since starting the program is already a call that waits for it.
    thread::Builder::new().name("sandbox".into()).spawn(move || supervisor::run(&ours, plan))?;
    kernel::restrict(command, restrictions);
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::process::Stdio;

    use super::*;
    use crate::sandbox::{Access, Reach, Registries, Start};

    #[test]
    fn signals_stay_inside_where_landlock_cannot_see_to_it() {
        if let Some(reason) = obstacle() {
            return eprintln!("skipped: {reason}");
        }
        let succeeds = |script: &str| {
            let reach = Reach::of(Start { command: "sh", args: &[], env: &[], cwd: None }, &Access::default());
            let registries = Registries::new(Vec::new(), Vec::new).into();
            let plan = Plan { reach, hosts: Vec::new(), registries, is_trial: false, observer: None };
            let mut command = Command::new("sh");
            confine_with(command.args(["-c", script]).stderr(Stdio::null()), plan, false).unwrap();
            command.status().unwrap().success()
        };
        assert!(succeeds("sleep 60 & kill $!"));
        assert!(!succeeds("kill -0 $PPID"));
    }
}
