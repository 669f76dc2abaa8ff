//! Timing and peak memory.

use std::process::{Command, Stdio};
use std::time::Instant;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

#[derive(Clone, Copy)]
pub struct Run {
    pub seconds: f64,
    /// Known for a whole process, on Linux.
    pub peak_bytes: Option<u64>,
}

pub fn timed(work: impl FnOnce()) -> Run {
    let start = Instant::now();
    work();
    Run { seconds: start.elapsed().as_secs_f64(), peak_bytes: None }
}

pub fn flipwise(arguments: &str) -> Run {
    expecting("", arguments)
}

/// Runs the program, and checks that it succeeds and prints `wanted`.
pub fn expecting(wanted: &str, arguments: &str) -> Run {
    // A child's peak counts its parent's memory, so GNU time is put between where there is one.
    let has_time = cfg!(target_os = "linux") && std::path::Path::new("/usr/bin/time").exists();
    let prefix = if has_time { &["/usr/bin/time", "--format=%M"][..] } else { &[] };
    let words: Vec<&str> =
        prefix.iter().copied().chain([env!("CARGO_BIN_EXE_flipwise")]).chain(arguments.split(' ')).collect();
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(ROOT).stdin(Stdio::null());
    let start = Instant::now();
    let output = command.output().expect("the program starts");
    let (seconds, errors) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains(wanted),
        "{arguments}: {errors}"
    );
    let kilobytes = errors.lines().last().and_then(|line| line.parse::<u64>().ok());
    Run { seconds, peak_bytes: kilobytes.map(|kilobytes| 1024 * kilobytes) }
}

/// The least time and the greatest peak of each, over interleaved rounds.
pub fn best_of<const N: usize>(rounds: usize, runs: [&dyn Fn() -> Run; N]) -> [Run; N] {
    let mut best = [Run { seconds: f64::INFINITY, peak_bytes: None }; N];
    for _ in 0..rounds {
        for (best, run) in best.iter_mut().zip(runs.map(|run| run())) {
            *best = Run { seconds: best.seconds.min(run.seconds), peak_bytes: best.peak_bytes.max(run.peak_bytes) };
        }
    }
    best
}

pub fn row(name: &str, run: Run, remark: &str) {
    let time = if run.seconds < 1.0 { format!("{:.1} ms", run.seconds * 1e3) } else { format!("{:.2} s", run.seconds) };
    let peak = run.peak_bytes.map(|bytes| format!("{:.0} MB", bytes as f64 / 1e6)).unwrap_or_default();
    println!("  {name:<50} {time:>9} {peak:>7}  {remark}");
}

/// A row with its ratio to the plain search.
pub fn against(name: &str, run: Run, plain: Run) {
    row(name, run, &format!("{:.3} plain searches", run.seconds / plain.seconds));
}
