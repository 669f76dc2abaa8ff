//! `apply`.

use std::path::Path;

use flipwise_engine::{Budget, Rule};
use flipwise_report::records::ApplyRecord;
use flipwise_report::{solving, typed_moves};

use super::TEXT_OR_JSON;
use crate::arguments::{Apply, Format, Input};
use crate::failure::{Failure, Result, Status, note};
use crate::output::Output;
use crate::positions::{self, Given};
use crate::render::json;
use crate::render::text::Text;
use crate::rules;

pub fn run(options: &Apply) -> Result<Status> {
    let format = options.destination.format(TEXT_OR_JSON)?;
    let inputs = [Some(&options.rule), options.file.as_ref(), options.moves_file.as_ref()];
    let mut output =
        Output::open(options.destination.output.as_deref(), inputs.into_iter().flatten().map(AsRef::as_ref))?;
    let source = rules::load(&options.rule, &options.overrides)?;

    // Where a file or a game ID gives the position, the first word is already a move.
    let is_move = |word: &String| {
        source.puzzle().is_ok_and(|puzzle| word.split_whitespace().all(|name| puzzle.find_move(name).is_ok()))
    };
    let first_move = options
        .position
        .as_ref()
        .filter(|word| options.file.is_some() || (source.own_states.is_some() && is_move(word)));
    let input = Input {
        position: options.position.clone().filter(|_| first_move.is_none()),
        file: options.file.clone(),
        layout: options.layout.clone(),
        ..Input::default()
    };
    let Given { puzzle, position: start, .. } = input.one(&source, &Budget::default())?;

    let from_file = options.moves_file.as_deref().map(read_moves).transpose()?;
    let names =
        first_move.into_iter().chain(&options.moves).chain(&from_file).flat_map(|words| words.split_whitespace());
    let moves = typed_moves::read(&puzzle, names)?;
    let position = solving::after(&puzzle, &start, &moves)?;
    let steps = options.steps.then(|| solving::steps(&puzzle, &start, &moves)).transpose()?;

    let has_colour = output.has_colour();
    let mut text = Text::new(&mut output, has_colour);
    match (format, &steps) {
        (Format::Json, _) => json::line(&mut output, ApplyRecord::new(&puzzle, &position, steps.as_deref()))?,
        (_, Some(steps)) => {
            text.line("Start:")?;
            text.position(&puzzle, &start)?;
            text.gap()?;
            text.steps(&puzzle, steps)?;
        }
        (_, None) => text.line(&puzzle.format_position(&position))?,
    }
    output.finish()?;
    if format == Format::Text && puzzle.is_won(&position) {
        note("Solved.");
    }
    Ok(Status::Done)
}

/// A file of moves may be saved in any way that a rule file may.
fn read_moves(path: &Path) -> Result<String> {
    Rule::read_text(positions::open(path)?).map_err(|error| Failure::new(error).about(path.display()))
}
