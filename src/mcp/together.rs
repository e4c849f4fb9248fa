//! Runs many servers side by side.

use rayon::prelude::*;

use super::leaving_no_process;
use crate::model::Problem;

/// How many servers run at one time.
const CONCURRENT_SERVERS: usize = 32;

/// Gives what `run` makes of each server, in order. No process is left when this returns.
pub fn side_by_side<S: Send, T: Send>(servers: Vec<S>, run: impl Fn(S) -> T + Sync) -> Result<Vec<T>, Problem> {
    // These threads only wait, so the number of cores and --jobs do not matter.
    let threads = servers.len().clamp(1, CONCURRENT_SERVERS);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(Problem::new)?;
    Ok(leaving_no_process(|| pool.install(|| servers.into_par_iter().with_max_len(1).map(&run).collect())))
}
