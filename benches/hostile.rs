//! Scans hostile input at full size, under a cap of 2 GB and 10 seconds: `cargo bench --bench hostile [-- NAME…]`.
//!
//! It needs `sh`, and Linux for the peak memory. It fails if any case does.

#[path = "../tests/it/hostile/cases.rs"]
mod cases;
#[path = "support/memory.rs"]
mod memory;

use std::{
    env, fs,
    path::Path,
    process::{Command, ExitCode},
    thread,
    time::{Duration, Instant},
};

use cases::{CASES, Case};

const COUNT: usize = 100_000;
const PATIENCE: Duration = Duration::from_secs(10);
const CAPPED: &str = r#"ulimit -v 2000000 && exec "$0" scan input --together --format "$1" >report 2>&1"#;

fn main() -> ExitCode {
    let wanted: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut all_held = true;
    println!("{:32} {:8} {:>7} {:>7} {:>9}  outcome", "case", "format", "seconds", "peak MB", "report MB");
    for case in CASES.iter().filter(|case| wanted.is_empty() || wanted.iter().any(|word| case.name.contains(word))) {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join("input");
        fs::create_dir(&input).unwrap();
        (case.write)(&input, COUNT);
        all_held &= case.formats().iter().all(|format| holds(case, format, folder.path()));
    }
    if all_held { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn holds(case: &Case, format: &str, folder: &Path) -> bool {
    let (start, mut peak) = (Instant::now(), 0);
    let mut command = Command::new("sh");
    let mut child =
        command.args(["-c", CAPPED, env!("CARGO_BIN_EXE_toolvet"), format]).current_dir(folder).spawn().unwrap();
    while child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
        peak = memory::peak_kilobytes(child.id()).unwrap_or(peak);
        thread::sleep(Duration::from_millis(2));
    }
    let elapsed = start.elapsed();
    child.kill().unwrap();
    let status = child.wait().unwrap().code();
    let report = fs::read(folder.join("report")).unwrap();
    let held = status == Some(case.status) && memchr::memmem::find(&report, case.says.as_bytes()).is_some();
    let outcome = match status {
        Some(1) if held => "found".to_owned(),
        _ if held => "refused".to_owned(),
        _ if elapsed >= PATIENCE => "FAILED: too slow".to_owned(),
        _ => format!("FAILED: status {status:?}, {:.80?}", String::from_utf8_lossy(&report[..report.len().min(80)])),
    };
    let (seconds, megabytes) = (elapsed.as_secs_f64(), report.len() as f64 / 1e6);
    println!("{:32} {format:8} {seconds:7.2} {:7} {megabytes:9.1}  {outcome}", case.name, peak / 1000);
    held
}
