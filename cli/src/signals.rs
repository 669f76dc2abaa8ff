//! What happens on Ctrl-C, or when the program is told to end.
//!
//! The program tidies up and then ends *by the signal*, as any Unix tool does, so that a shell's loop ends too.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use flipwise_engine::Monitor;

/// The shell's status for a program that Ctrl-C ended.
pub const STATUS: u8 = 130;

type CleanUp = Box<dyn Fn() + Send>;

struct Handlers {
    /// The first Ctrl-C only cancels this work, so that its finished results can be kept.
    cancel: Option<Monitor>,
    /// The first Ctrl-C hurries this, if it has a solution to show by then.
    hurry: Option<Monitor>,
    clean_ups: Vec<CleanUp>,
}

static HANDLERS: Mutex<Handlers> = Mutex::new(Handlers { cancel: None, hurry: None, clean_ups: Vec::new() });

/// No handler is installed until there is something to tidy.
fn handlers() -> MutexGuard<'static, Handlers> {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(platform::install);
    HANDLERS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn cancel_first(monitor: &Monitor) {
    handlers().cancel = Some(monitor.clone());
}

pub fn hurry_first(monitor: &Monitor) {
    handlers().hurry = Some(monitor.clone());
}

/// Ends what [`hurry_first`] began, and returns whether a Ctrl-C came meanwhile.
pub fn was_hurried() -> bool {
    handlers().hurry.take().is_none()
}

/// Makes something that must not be left behind. No signal ends the program between making it and noting its clean-up.
pub fn with_clean_up<T, E>(make: impl FnOnce() -> Result<(T, CleanUp), E>) -> Result<T, E> {
    let mut handlers = handlers();
    let (made, clean_up) = make()?;
    handlers.clean_ups.push(clean_up);
    Ok(made)
}

pub fn before_exit(clean_up: impl Fn() + Send + 'static) {
    handlers().clean_ups.push(Box::new(clean_up));
}

/// Ends the program as Ctrl-C would have, had it not been caught.
pub fn end_as_interrupted() -> ! {
    handlers().end(platform::INTERRUPT)
}

fn receive(signal: i32) {
    let mut handlers = handlers();
    match (handlers.cancel.take(), handlers.hurry.take()) {
        (Some(monitor), _) if signal == platform::INTERRUPT => monitor.cancel(),
        (_, Some(monitor)) if signal == platform::INTERRUPT && monitor.best().is_some() => monitor.hurry(),
        _ => handlers.end(signal),
    }
}

impl Handlers {
    fn end(&self, signal: i32) -> ! {
        for clean_up in &self.clean_ups {
            clean_up();
        }
        platform::raise(signal);
        std::process::exit(STATUS.into())
    }
}

pub use platform::{exit_on_abort, ignore_file_size_limit};

#[cfg(unix)]
mod platform {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use signal_hook::consts::{SIGABRT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    pub const INTERRUPT: i32 = SIGINT;

    /// If this fails the program just ends on a signal, which loses nothing but tidiness.
    pub fn install() {
        // `nohup` and a shell's `&` start a program with some signals ignored, and they must stay so.
        let ignored = ignored_signals().unwrap_or(0);
        let wanted =
            [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(move |signal| ignored >> (signal - 1) & 1 == 0);
        let (sender, installed) = std::sync::mpsc::channel();
        // Signals are caught only from the thread that handles them, so that none is caught if it cannot start.
        let listener = std::thread::Builder::new().spawn(move || {
            let signals = Signals::new(wanted);
            let _ = sender.send(());
            if let Ok(mut signals) = signals {
                signals.forever().for_each(super::receive);
            }
        });
        if listener.is_ok() {
            let _ = installed.recv();
        }
    }

    /// One bit for each signal, from 1. Asking the system directly would take unsafe code.
    fn ignored_signals() -> Option<u64> {
        let mask = match std::fs::read_to_string("/proc/self/status") {
            Ok(status) => status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.to_owned(),
            Err(_) => {
                let words = ["-o", "sigignore=", "-p", &std::process::id().to_string()];
                String::from_utf8(std::process::Command::new("ps").args(words).output().ok()?.stdout).ok()?
            }
        };
        u64::from_str_radix(mask.trim(), 16).ok()
    }

    pub fn raise(signal: i32) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }

    /// A file that grows past its limit then gives an error, and not a signal.
    pub fn ignore_file_size_limit() {
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    }

    /// Rust names a failed allocation and then aborts. This makes that an ordinary exit with `status`.
    pub fn exit_on_abort(status: i32) {
        let _ = signal_hook::flag::register_conditional_shutdown(SIGABRT, status, Arc::new(AtomicBool::new(true)));
    }
}

#[cfg(not(unix))]
mod platform {
    pub const INTERRUPT: i32 = 2;

    pub fn install() {
        let _ = ctrlc::set_handler(|| super::receive(INTERRUPT));
    }

    pub fn raise(_: i32) {}

    pub fn ignore_file_size_limit() {}

    pub fn exit_on_abort(_: i32) {}
}
