//! Threads, memory and time, and the progress bar.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use flipwise_engine::{Budget, Monitor};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::arguments::Effort;
use crate::failure::{Failure, Result};

pub const FOR_A_POSITION: Duration = Duration::from_secs(10);
pub const FOR_A_RULE: Duration = flipwise_report::analysing::USUAL_TIME;
pub const FOR_A_DATABASE: Duration = Duration::from_secs(600);

impl Effort {
    /// Starts the threads, and gives the budget with `time` as its default.
    pub fn start(&self, time: Duration) -> Result<Budget> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.build_global().map_err(|error| {
            Failure::new(format!("threads cannot be started: {error}")).with_help("lower --threads")
        })?;
        let mut budget = Budget::default();
        budget.time = self.time_limit.unwrap_or(time);
        budget.memory = self.memory.map_or_else(usual_memory, |size| size.as_u64());
        Ok(budget)
    }
}

/// The limit on memory, unless another is given.
pub fn usual_memory() -> u64 {
    memory_present().map_or(Budget::default().memory, |bytes| bytes / 2)
}

/// The least of the machine's memory, the container's limit and the process's own.
fn memory_present() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let container = sysinfo::get_current_pid().ok().and_then(|pid| {
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[pid]),
            false,
            ProcessRefreshKind::nothing().without_tasks(),
        );
        Some(system.process(pid)?.cgroup_limits()?.total_memory)
    });
    // One more thread waits for signals.
    [Some(system.total_memory()), container, own_memory_limit(rayon::current_num_threads() + 1)]
        .into_iter()
        .flatten()
        .filter(|&bytes| bytes > 0)
        .min()
}

/// The GNU C library reserves this much for each thread's heap, wherever there is room for it.
#[cfg(unix)]
const ARENA: u64 = 64 << 20;

/// Under a low `ulimit -v`, the last heap that fits may leave room for nothing else. Their number can be set only before
/// the program starts, so it starts again. If that fails, it goes on as it is.
#[cfg(unix)]
pub fn restart_with_fewer_heaps() {
    use rustix::process::{Resource, getrlimit};
    use std::os::unix::process::CommandExt;
    const SETTING: &str = "MALLOC_ARENA_MAX";
    let (Some(limit), None, Ok(program)) =
        (getrlimit(Resource::As).current, std::env::var_os(SETTING), std::env::current_exe())
    else {
        return;
    };
    let heaps = (limit / (4 * ARENA)).max(1).to_string();
    let _ = std::process::Command::new(program).args(std::env::args_os().skip(1)).env(SETTING, heaps).exec();
}

#[cfg(not(unix))]
pub fn restart_with_fewer_heaps() {}

/// The lesser of `ulimit -d`, and `ulimit -v` less the addresses that so many threads take.
#[cfg(unix)]
pub fn own_memory_limit(threads: usize) -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let addresses =
        getrlimit(Resource::As).current.map(|limit| limit.saturating_sub(ARENA * threads as u64).max(limit / 4));
    addresses.into_iter().chain(getrlimit(Resource::Data).current).min()
}

#[cfg(not(unix))]
pub fn own_memory_limit(_: usize) -> Option<u64> {
    None
}

/// Runs `work`, with a progress bar on a terminal once it has taken a while.
/// Anything printed meanwhile must go through [`ProgressBar::suspend`].
pub fn with_progress<T>(monitor: &Monitor, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar = ProgressBar::hidden();
    if !std::io::stderr().is_terminal() {
        return work(&bar);
    }
    let style = |template| ProgressStyle::with_template(template).expect("the template is valid");
    let (finished, wait) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let bar = &bar;
        scope.spawn(move || {
            let mut pause = Duration::from_millis(500);
            while wait.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                pause = Duration::from_millis(100);
                let (done, expected) = (monitor.done(), monitor.expected());
                // A search has no known length.
                let is_measured = done + Duration::from_millis(1) < expected;
                bar.set_style(style(if is_measured {
                    "{bar:32} {percent:>3}%  {eta} left  {wide_msg}"
                } else {
                    "{spinner} working for {elapsed}  {wide_msg}"
                }));
                if let Some((cost, bound)) = monitor.best() {
                    bar.set_message(format!("best so far {cost}, at least {bound}; Ctrl-C stops"));
                }
                bar.set_length(expected.as_millis() as u64);
                bar.set_position(done.as_millis() as u64);
                if bar.is_hidden() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let _finished = finished;
        work(bar)
    })
}
