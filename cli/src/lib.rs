//! The `flipwise` program: arguments in, rendering out. The puzzle logic is in `flipwise-engine` and `flipwise-report`.

// Each group of modules imports only from those above it.
mod arguments;
mod signals;

mod failure;

mod effort;
mod output;
mod rules;

mod saves;

mod setup;

mod pictures;

mod positions;

mod render;

mod tui;

mod commands;

use std::ffi::OsString;
use std::process::ExitCode;

use failure::Status;

// These are for the Python package, which holds the program too.
pub use effort::usual_memory;
pub use rules::find_quietly as find_rule;

/// Runs the program on a command line, whose first word is the program's name.
pub fn run(words: impl IntoIterator<Item = OsString>) -> ExitCode {
    if effort::own_memory_limit(0).is_some() {
        effort::restart_with_fewer_heaps();
        // The budget refuses what is known not to fit. This is for the rest, such as a rule that is too large to read.
        signals::exit_on_abort(Status::Failed as i32);
    }
    ExitCode::from(exit_status(words))
}

/// The same within an interpreter, which cannot be started again as the program can.
pub fn exit_status(words: impl IntoIterator<Item = OsString>) -> u8 {
    let status = commands::run(arguments::parse(words)).unwrap_or_else(|failure| failure::report(&failure));
    if status == Status::Interrupted {
        signals::end_as_interrupted();
    }
    status as u8
}
