//! One line on a terminal that shows how far a long run has come.

use std::{
    io::{self, IsTerminal},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// Work that is done sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

/// There is one terminal, and any thread may have news for it.
static LINE: Mutex<Line> = Mutex::new(Line { servers: 0, sentences: 0, quiet_since: None, bar: None });

struct Line {
    servers: u64,
    sentences: u64,
    /// When the first work was counted after the line was last cleared.
    quiet_since: Option<Instant>,
    bar: Option<ProgressBar>,
}

/// Counts a server that was read.
pub fn server() {
    count(|line| line.servers += 1);
}

/// Counts a sentence that got a second opinion.
#[cfg(feature = "deep")]
pub fn sentence() {
    count(|line| line.sentences += 1);
}

/// Takes the line away, so that something else can be printed. It comes back if the work goes on.
pub fn clear() {
    let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    line.quiet_since = None;
    if let Some(bar) = line.bar.take() {
        bar.finish_and_clear();
    }
}

fn count(add: impl FnOnce(&mut Line)) {
    let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    add(&mut line);
    if line.quiet_since.get_or_insert_with(Instant::now).elapsed() < PATIENCE || !io::stderr().is_terminal() {
        return;
    }
    let counts = [(line.servers, "servers read"), (line.sentences, "second opinions")];
    let parts =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{} {what}", HumanCount(*count)));
    let style = || ProgressStyle::with_template("{spinner} {msg} ({elapsed})").expect("the template is valid");
    let bar = line.bar.get_or_insert_with(|| ProgressBar::new_spinner().with_style(style()).with_elapsed(PATIENCE));
    bar.set_message(parts.collect::<Vec<_>>().join(", "));
    bar.tick();
}
