//! Runs work without the GIL, and stops it on Ctrl-C.
//!
//! Python handles a signal only on its main thread, and only when asked. So the work goes to other threads, and the
//! caller's does nothing but wait and ask.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use flipwise_engine::Monitor;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long Ctrl-C may go unnoticed.
const INTERRUPT_LATENCY: Duration = Duration::from_millis(50);

/// Thread pools that no call is using, each with the process that made it. A call has one to itself, so that it never
/// waits behind another. The GIL is held whenever this is locked, so no fork can copy it locked.
static IDLE: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());

fn take_pool() -> PyResult<ThreadPool> {
    let mut idle = IDLE.lock().expect("no thread panics with the lock");
    while let Some((process, pool)) = idle.pop() {
        if process == std::process::id() {
            return Ok(pool);
        }
        // A fork, as `multiprocessing` makes, has none of its parent's threads. So it cannot even tell them to end.
        std::mem::forget(pool);
    }
    ThreadPoolBuilder::new().build().map_err(|error| PyOSError::new_err(format!("threads cannot be started: {error}")))
}

pub fn run<T: Send>(py: Python, work: impl FnOnce(&Monitor) -> T + Send) -> PyResult<T> {
    let (pool, monitor) = (take_pool()?, &Monitor::default());
    let outcome = py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        // The scope ends only when the work has, and passes on any panic of it.
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(monitor))));
            loop {
                match receiver.recv_timeout(INTERRUPT_LATENCY) {
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| monitor.cancel())?
                    }
                    result => return Ok(result.ok()),
                }
            }
        })
    });
    IDLE.lock().expect("no thread panics with the lock").push((std::process::id(), pool));
    outcome.map(|result: Option<T>| result.expect("only a panic leaves no result"))
}
