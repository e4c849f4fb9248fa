//! Which system calls are refused and which go to the supervisor: the ways out that Landlock leaves open.

use libc::*;

use super::{
    files,
    filter::{
        Rule, Test,
        Verdict::{self, Allow, Return, Supervise},
    },
};
use crate::sandbox::plan::Plan;

/// The bits of a socket's type that are no flags.
const SOCKET_TYPE: c_int = 0xf;
/// Requests that libc does not name. Each makes another process the one that a socket signals.
const F_SETOWN_EX: c_int = 15;
const FIOSETOWN: c_int = 0x8901;
const SIOCSPGRP: c_int = 0x8902;

pub const SIGNALS: [c_long; 5] = [SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];
pub const FORKS: &[c_long] = cfg_select! {
    target_arch = "x86_64" => &[SYS_clone, SYS_fork, SYS_vfork],
    _ => &[SYS_clone],
};

#[derive(Default)]
struct Rules(Vec<Rule>);

impl Rules {
    fn add(&mut self, calls: &[c_long], tests: &[Test], verdict: Verdict) {
        self.0.extend(calls.iter().map(|&call| Rule { call, tests: tests.to_vec(), verdict }));
    }
}

fn masked(argument: u32, mask: c_int, value: c_int) -> Test {
    Test { argument, mask: mask as u32, value: value as u32 }
}

fn equals(argument: u32, value: c_int) -> Test {
    masked(argument, !0, value)
}

fn has(argument: u32, flag: c_int) -> Test {
    masked(argument, flag, flag)
}

pub fn rules(plan: &Plan, landlock_scopes_signals: bool) -> Vec<Rule> {
    let mut rules = Rules::default();
    for_files(&mut rules, plan.observer.is_some());
    for_network(&mut rules);
    for_processes(&mut rules, landlock_scopes_signals);
    if plan.is_trial {
        rules.add(&[SYS_clone], &[has(0, CLONE_THREAD)], Allow);
        rules.add(FORKS, &[], Supervise);
        // All stay in one process group, so that one signal ends them.
        rules.add(&[SYS_setsid, SYS_setpgid], &[], Return(0));
    }
    rules.0
}

fn for_files(rules: &mut Rules, is_observed: bool) {
    // Before Linux 6.2, Landlock lets a file be emptied that may not be written.
    let empties = |argument| [masked(argument, O_ACCMODE | O_TRUNC, O_TRUNC)];
    let empties_unopened = |argument| [has(argument, O_ACCMODE | O_TRUNC)];
    rules.add(&[SYS_openat], &empties(2), Return(EACCES));
    rules.add(&[SYS_openat], &empties_unopened(2), Return(EACCES));
    #[cfg(target_arch = "x86_64")]
    {
        rules.add(&[SYS_open], &empties(1), Return(EACCES));
        rules.add(&[SYS_open], &empties_unopened(1), Return(EACCES));
        rules.add(&[SYS_chown, SYS_lchown], &[], Return(0));
        rules.add(&[SYS_utime, SYS_utimes, SYS_futimesat], &[], Return(ENOSYS));
    }
    if is_observed {
        rules.add(&files::WATCHED.iter().map(|&(call, ..)| call).collect::<Vec<_>>(), &[], Supervise);
    }
    // Landlock does not guard a file's mode, times, owner or attributes.
    rules.add(files::PERFORMED, &[], Supervise);
    rules.add(&[SYS_fchown, SYS_fchownat], &[], Return(0));
    rules.add(&[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr], &[], Return(EOPNOTSUPP));
    rules.add(&[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr], &[], Return(EOPNOTSUPP));
    rules.add(&[SYS_ioctl], &[equals(1, FS_IOC_SETFLAGS as c_int)], Return(EPERM));
    // These take their arguments where a filter cannot see them. Programs fall back on the older calls.
    rules.add(&[SYS_openat2, SYS_clone3, SYS_io_uring_setup], &[], Return(ENOSYS));
}

fn for_network(rules: &mut Rules) {
    let of_type = |kind| masked(1, SOCKET_TYPE, kind);
    // A datagram socket can send to any address without connecting, so the server never gets a real one.
    for kind in [SOCK_STREAM, SOCK_SEQPACKET] {
        rules.add(&[SYS_socket, SYS_socketpair], &[equals(0, AF_UNIX), of_type(kind)], Allow);
    }
    for family in [AF_INET, AF_INET6] {
        for protocol in [0, IPPROTO_TCP] {
            rules.add(&[SYS_socket], &[equals(0, family), of_type(SOCK_STREAM), equals(2, protocol)], Allow);
        }
        rules.add(&[SYS_socket], &[equals(0, family), of_type(SOCK_DGRAM)], Supervise);
    }
    rules.add(&[SYS_socket], &[equals(0, AF_NETLINK), equals(2, NETLINK_ROUTE)], Allow);
    rules.add(&[SYS_socket, SYS_socketpair], &[], Return(EACCES));
    // glibc gives up a look-up unless it can set these on the socket that stands in for a datagram socket.
    rules.add(&[SYS_setsockopt], &[equals(1, SOL_IP), equals(2, IP_RECVERR)], Return(0));
    rules.add(&[SYS_setsockopt], &[equals(1, SOL_IPV6), equals(2, IPV6_RECVERR)], Return(0));

    rules.add(&[SYS_connect, SYS_listen], &[], Supervise);
    // TCP Fast Open connects without `connect`.
    rules.add(&[SYS_sendto, SYS_sendmmsg], &[has(3, MSG_FASTOPEN)], Return(EOPNOTSUPP));
    rules.add(&[SYS_sendmsg], &[has(2, MSG_FASTOPEN)], Return(EOPNOTSUPP));
}

fn for_processes(rules: &mut Rules, landlock_scopes_signals: bool) {
    let refused = Return(EPERM);
    rules.add(&[SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_getfd], &[], refused);
    rules.add(&[SYS_keyctl, SYS_add_key, SYS_request_key, SYS_syslog], &[], refused);
    rules.add(&[SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_fanotify_init, SYS_setns], &[], refused);
    rules.add(&[SYS_unshare, SYS_clone], &[has(0, CLONE_NEWUSER)], refused);
    // Memory and queues that any process of the user can name.
    rules.add(&[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_mq_open, SYS_mq_unlink], &[], refused);
    rules.add(&[SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl], &[], refused);
    rules.add(&[SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl], &[], refused);
    // Typing into the user's terminal.
    for request in [TIOCSTI, TIOCLINUX] {
        rules.add(&[SYS_ioctl], &[equals(1, request as c_int)], refused);
    }
    // The limits of another process.
    rules.add(&[SYS_prlimit64], &[equals(0, 0)], Allow);
    rules.add(&[SYS_prlimit64], &[], refused);

    if !landlock_scopes_signals {
        rules.add(&SIGNALS, &[], Supervise);
        rules.add(&[SYS_pidfd_send_signal], &[], Return(ENOSYS));
        for (call, request) in [(SYS_fcntl, F_SETOWN), (SYS_fcntl, F_SETOWN_EX)] {
            rules.add(&[call], &[equals(1, request)], refused);
        }
        for request in [FIOSETOWN, SIOCSPGRP] {
            rules.add(&[SYS_ioctl], &[equals(1, request)], refused);
        }
    }
}
