//! Child processes, and making sure that they end with all their descendants.

use std::{
    io,
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus},
    sync::{Arc, Mutex, Weak},
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::mutex::lock;

/// How long a server has between being asked to end and being killed.
const TERMINATION: Duration = Duration::from_millis(500);

static STARTED: Mutex<Vec<Weak<Process>>> = Mutex::new(Vec::new());

/// A child that leads a process group or job of its own.
pub(crate) struct Process(Mutex<Life>);

enum Life {
    Running(Box<dyn ChildWrapper>),
    Ended(Option<ExitStatus>),
}

pub(crate) type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

impl Process {
    /// On Linux the child dies with the calling thread, and so also when this program is killed outright.
    /// `confine` comes last, since a confined child could no longer set that up.
    pub(crate) fn spawn(
        command: Command,
        confine: impl FnOnce(&mut Command) -> io::Result<()>,
    ) -> io::Result<(Arc<Self>, Pipes)> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::std::PropagateThreadDeath::new(nix::sys::signal::SIGKILL as i32)?);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        // Held from before the start, so that an interrupt cannot miss the child.
        let mut started = lock(&STARTED);
        let mut child = command.spawn_with(|command| confine(command).and_then(|()| command.spawn()))?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let process = Arc::new(Self(Mutex::new(Life::Running(child))));
        started.retain(|process| process.strong_count() > 0);
        started.push(Arc::downgrade(&process));
        Ok((process, pipes))
    }

    /// Waits at most `patience` for the child itself to exit.
    pub(crate) fn exits_within(&self, patience: Duration) -> bool {
        let start = Instant::now();
        loop {
            match &mut *lock(&self.0) {
                Life::Running(child) => match child.inner_mut().try_wait() {
                    Ok(None) => {}
                    _ => return true,
                },
                Life::Ended(_) => return true,
            }
            if start.elapsed() >= patience {
                return false;
            }
            thread::sleep((start.elapsed() / 8).clamp(Duration::from_micros(200), Duration::from_millis(50)));
        }
    }

    fn ask_to_end(&self) {
        #[cfg(unix)]
        if let Life::Running(child) = &*lock(&self.0) {
            let _ = child.signal(nix::sys::signal::SIGTERM as i32);
        }
    }

    pub(crate) fn kill(&self) -> Option<ExitStatus> {
        let mut life = lock(&self.0);
        let status = match &mut *life {
            Life::Running(child) => {
                let _ = child.start_kill();
                // The child may have left its group.
                let _ = child.inner_mut().start_kill();
                child.wait().ok()
            }
            Life::Ended(status) => *status,
        };
        *life = Life::Ended(status);
        status
    }

    /// Gives it `grace` to exit by itself, then asks its group to end, then kills the group.
    pub(crate) fn stop(&self, grace: Duration) -> Option<ExitStatus> {
        if !self.exits_within(grace) {
            self.ask_to_end();
            self.exits_within(TERMINATION);
        }
        self.kill()
    }
}

/// Ends every child. No other can start for as long as the result is kept.
pub(crate) fn end_all() -> impl Sized {
    let started = lock(&STARTED);
    let running: Vec<_> = started.iter().filter_map(Weak::upgrade).collect();
    let deadline = Instant::now() + TERMINATION;
    running.iter().for_each(|process| process.ask_to_end());
    for process in &running {
        process.exits_within(deadline.saturating_duration_since(Instant::now()));
        process.kill();
    }
    started
}

/// Returns once no interrupt is being handled, which is never if one is: the handler ends the program.
pub(crate) fn yield_to_interrupt() {
    drop(lock(&STARTED));
}
