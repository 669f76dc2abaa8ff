//! One module for each command, or for a few small ones.

mod analyze;
mod apply;
mod authoring;
mod batch;
mod database;
mod draw;
mod export;
mod generate;
mod learn;
mod line_mode;
mod packaging;
mod play;
mod read;
mod sizes;
mod snapshot;
mod solve;

use std::time::Duration;

use crate::arguments::{Arguments, Command, Database, Destination, Format};
use crate::effort::{FOR_A_DATABASE, FOR_A_POSITION, FOR_A_RULE};
use crate::failure::{self, Flags, Result, Status};
use crate::render::json;

use flipwise_report::records::FailureRecord;

const TEXT_OR_JSON: &[Format] = &[Format::Text, Format::Json];

pub fn run(Arguments { command, effort }: Arguments) -> Result<Status> {
    let outcome = match &command {
        Command::Solve(options) if options.sizes.sizes.is_some() => sizes::run(options, &effort.start(FOR_A_POSITION)?),
        Command::Solve(options) if options.batch => batch::run(options, &effort.start(FOR_A_POSITION)?),
        Command::Solve(options) => solve::run(options, &effort.start(FOR_A_POSITION)?),
        Command::Read(options) => read::run(options, &effort.start(FOR_A_POSITION)?),
        Command::Learn(options) => learn::run(options, &effort.start(FOR_A_POSITION)?),
        Command::Analyze(options) if options.work.is_some() => analyze::run(options, &effort.start(Duration::MAX)?),
        Command::Analyze(options) => analyze::run(options, &effort.start(FOR_A_RULE)?),
        Command::Play(options) => play::run(options, &effort.start(FOR_A_POSITION)?),
        Command::Generate(options) => generate::run(options, &effort.start(FOR_A_POSITION)?),
        Command::Draw(options) => draw::run(options),
        Command::Export(options) => export::run(options, &effort.start(FOR_A_RULE)?),
        Command::Apply(options) => apply::run(options),
        Command::Database(options) => database::run(options, &effort.start(FOR_A_DATABASE)?),
        Command::List(destination) => authoring::list(destination),
        Command::Show(options) => authoring::show(options),
        Command::Check(options) => authoring::check(options),
        Command::Snapshot(options) => snapshot::run(options, &effort.start(FOR_A_POSITION)?),
        Command::New(options) => authoring::new(options),
        Command::Schema(saved) => packaging::schema(saved),
        Command::Completions { shell, saved } => packaging::completions(*shell, saved),
        Command::Man(saved) => packaging::man(saved),
    };
    // A program that waits for JSON gets its error as JSON too.
    if let (Err(failure), true) = (&outcome, prints_json(&command))
        && failure::status_of(failure) == Status::Failed
    {
        let _ = json::line(&mut std::io::stdout(), FailureRecord::new(failure, &Flags));
    }
    outcome
}

fn prints_json(command: &Command) -> bool {
    let destination = match command {
        Command::Solve(options) => &options.destination,
        Command::Read(options) => &options.destination,
        Command::Learn(options) => &options.destination,
        Command::Analyze(options) => &options.destination,
        Command::Generate(options) => &options.destination,
        Command::Apply(options) => &options.destination,
        Command::Export(options) => &options.destination,
        Command::Show(options) => &options.destination,
        Command::Database(Database::Verify { destination, .. }) => destination,
        Command::Database(Database::Build { format, .. }) => return *format == Some(Format::Json),
        _ => return false,
    };
    matches!(destination, Destination { format: Some(Format::Json), output: None, .. })
}
