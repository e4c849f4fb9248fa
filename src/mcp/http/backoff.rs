//! Pauses between attempts.

use std::time::Duration;

const FIRST: Duration = Duration::from_millis(25);
const LONGEST: Duration = Duration::from_secs(5);
/// How long a request waits for a server to come back.
const PATIENCE: Duration = Duration::from_secs(20);

/// Each pause is about twice the last.
#[derive(Default)]
pub(super) struct Backoff {
    waited: Duration,
}

impl Backoff {
    pub(super) fn is_spent(&self) -> bool {
        self.waited >= PATIENCE
    }

    pub(super) async fn wait(&mut self) {
        let pause = self.waited.clamp(FIRST, LONGEST);
        // Guards that lost a server together should not all come back together.
        let share = f64::from(getrandom::u32().unwrap_or_default()) / f64::from(u32::MAX);
        let pause = pause.mul_f64(0.75 + share / 2.0);
        self.waited += pause;
        tokio::time::sleep(pause).await;
    }
}
