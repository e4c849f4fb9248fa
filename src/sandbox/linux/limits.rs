//! Ends a server in a trial that starts too many processes or fills its folders.

use std::{
    path::PathBuf,
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process_group};
use walkdir::WalkDir;

use crate::sandbox::{
    Act,
    attempt::{TRIAL_BYTES, TRIAL_PROCESSES},
    plan::Plan,
};

const PAUSE: Duration = Duration::from_millis(50);
/// Even an empty file costs about this much.
const SMALLEST_FILE: u64 = 4096;

pub struct Limits {
    group: i32,
    plan: Arc<Plan>,
    forks: usize,
    /// Dropping it ends the thread that measures the folders.
    _measuring: mpsc::Sender<()>,
}

impl Limits {
    pub fn enforce(group: i32, plan: Arc<Plan>) -> Self {
        let ((measuring, ended), shared) = (mpsc::channel(), Arc::clone(&plan));
        thread::spawn(move || {
            let (mut pause, mut is_full) = (PAUSE, false);
            while ended.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout) {
                if is_full {
                    return end(group, &shared, Act::Fill);
                }
                let start = Instant::now();
                is_full = is_over_limit(&shared.reach.write);
                // Measuring a large package cache must not take the processor from the server.
                pause = if is_full { Duration::ZERO } else { PAUSE.max(2 * start.elapsed()) };
            }
        });
        Self { group, plan, forks: 0, _measuring: measuring }
    }

    /// Whether one more process may start.
    pub fn count_fork(&mut self) -> bool {
        self.forks += 1;
        if self.forks > TRIAL_PROCESSES {
            end(self.group, &self.plan, Act::Fork);
        }
        self.forks <= TRIAL_PROCESSES
    }
}

fn end(group: i32, plan: &Plan, reason: Act) {
    plan.report(reason, false);
    let _ = Pid::from_raw(group).map(|group| kill_process_group(group, Signal::KILL));
}

fn is_over_limit(folders: &[PathBuf]) -> bool {
    let entries = folders.iter().flat_map(WalkDir::new).flatten();
    let mut total = 0;
    entries.filter_map(|entry| entry.metadata().ok()).any(|file| {
        total += file.len().max(SMALLEST_FILE);
        total >= TRIAL_BYTES
    })
}
