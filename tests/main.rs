//! The program, run as its users run it.

mod bad_input;
mod campaigns;
mod commands;
mod compatibility;
mod designers;
mod files;
mod known_answers;
mod learning;
mod manual;
mod own_snapshots;
mod packs;
mod pictures;
mod pipe;
mod program;
mod research;
mod screenshots;
mod snapshots;
#[cfg(unix)]
mod terminal;
#[cfg(target_os = "linux")]
mod unix;
mod words;
