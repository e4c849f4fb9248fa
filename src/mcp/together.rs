//! Captures many servers side by side.

use std::time::Duration;

use rayon::prelude::*;

use super::{Capture, Launch, capture, leaving_no_process};
use crate::model::Problem;

/// How many servers run at one time.
const CONCURRENT_SERVERS: usize = 32;

/// The [`capture`] of each named server, in order. `timeout` is for each, and no process is left when this returns.
pub fn capture_all(servers: &[(&str, &Launch)], timeout: Duration) -> Result<Vec<Result<Capture, Problem>>, Problem> {
    // These threads only wait, so the number of cores and --jobs do not matter.
    let threads = servers.len().clamp(1, CONCURRENT_SERVERS);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(Problem::new)?;
    let each = || servers.par_iter().with_max_len(1).map(|(name, launch)| capture(name, launch, timeout)).collect();
    Ok(leaving_no_process(|| pool.install(each)))
}
