//! The thread that answers the system calls which the filter hands over. If it ends, they all fail.

use std::{
    io::IoSliceMut,
    mem::MaybeUninit,
    os::unix::net::UnixStream,
    sync::Arc,
    thread,
};

use rustix::{
    event::{PollFd, PollFlags, poll},
    io::Errno,
    net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg},
};

use super::{
    calls::{FORKS, SIGNALS},
    files,
    kernel::Listener,
    limits::Limits,
    network::Network,
    request::{Request, status},
};
use crate::sandbox::plan::Plan;

/// How many connections may be under way, and datagram sockets open, at one time. Each takes a thread.
const NETWORK_THREADS: usize = 512;

/// Waits for the server's first process, and serves until its last has ended.
pub fn run(from_child: &UnixStream, plan: Plan) {
    let Some((first_process, listener)) = receive_listener(from_child) else { return };
    listener.take_turns();
    let (plan, listener) = (Arc::new(plan), Arc::new(listener));
    let network = Arc::new(Network::new(Arc::clone(&plan)));
    let mut limits = plan.is_trial.then(|| Limits::enforce(first_process, Arc::clone(&plan)));
    while has_callers(&listener) {
        let Some(request) = Request::receive(&listener) else { continue };
        let call = request.call();
        if let Some((_, operands)) = files::WATCHED.iter().find(|(watched, _)| *watched == call) {
            files::watch(&request, operands, &plan);
            request.proceed();
        } else if files::PERFORMED.contains(&call) {
            let outcome = files::perform(&request, &plan);
            request.finish(outcome);
        } else if FORKS.contains(&call) {
            let allowed = limits.as_mut().is_none_or(Limits::count_fork);
            if allowed { request.proceed() } else { request.finish(Err(Errno::AGAIN)) }
        } else if SIGNALS.contains(&call) {
            let allowed = stays_inside(&request, first_process);
            if allowed { request.proceed() } else { request.finish(Err(Errno::PERM)) }
        } else {
            serve_network(request, &network);
        }
    }
}

fn receive_listener(from_child: &UnixStream) -> Option<(i32, Listener)> {
    let (mut id, mut space) = ([0; 4], [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))]);
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let receive = || recvmsg(from_child, &mut [IoSliceMut::new(&mut id)], &mut control, RecvFlags::CMSG_CLOEXEC);
    rustix::io::retry_on_intr(receive).ok()?;
    let RecvAncillaryMessage::ScmRights(mut passed) = control.drain().next()? else { return None };
    Some((i32::from_ne_bytes(id), Listener(passed.next()?)))
}

/// Waits for a call, and gives `false` once no process is left that could make one.
fn has_callers(listener: &Listener) -> bool {
    let mut waited = [PollFd::new(&listener.0, PollFlags::IN)];
    rustix::io::retry_on_intr(|| poll(&mut waited, None)).is_ok() && waited[0].revents() != PollFlags::HUP
}

/// These calls can take long, and the server's other threads must not wait for them.
fn serve_network(request: Request, network: &Arc<Network>) {
    if Arc::strong_count(network) > NETWORK_THREADS {
        return request.finish(Err(Errno::NOBUFS));
    }
    let network = Arc::clone(network);
    thread::spawn(move || {
        let outcome = match request.call() {
            libc::SYS_socket => return network.serve_datagrams(request),
            libc::SYS_connect => network.connect(&request),
            libc::SYS_listen => network.listen(&request),
            _ => Err(Errno::NOSYS),
        };
        request.finish(outcome);
    });
}

/// Whether the target of a signal, as `kill` takes it, descends from the server's first process. A group counts as
/// its leader does, and 0 is the caller's own group.
fn stays_inside(request: &Request, first_process: i32) -> bool {
    let process = match request.number(0) {
        -1 => None,
        0 => status(request.thread(), "NSpgid"),
        target => status(target.saturating_abs(), "Tgid"),
    };
    std::iter::successors(process, |&process| status(process, "PPid")).any(|process| process == first_process)
}
