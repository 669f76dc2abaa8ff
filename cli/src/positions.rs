//! From arguments, files, standard input or a deal to positions.

use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use flipwise_engine::{Budget, Position, PositionError, PositionReader, Puzzle, Remedy};
use flipwise_report::pack::Shelf;
use flipwise_report::source::{Shape, Source};

use crate::arguments::{Input, looks_like_an_option};
use crate::failure::{Failure, Result};
use crate::pictures::{self, Pictured};
use crate::rules;

/// One position that the user gave.
pub struct Given {
    pub puzzle: Puzzle,
    pub position: Position,
    pub label: Option<String>,
    /// The picture that it was read from, if it was.
    pub pictured: Option<Pictured>,
}

/// A given position may have set the size. A dealt one has the rule's own.
pub fn puzzle_for(given: Option<&Given>, source: &Source) -> Result<Puzzle> {
    given.map_or_else(|| source.puzzle(), |given| Ok(given.puzzle.clone()))
}

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(rules::open(path)?) })
}

impl Input {
    pub fn is_given(&self) -> bool {
        self.position.is_some() || self.file.is_some()
    }

    /// The positions of the argument, the file, or else piped input, as `puzzle` reads them.
    fn reader(&self, source: &Source, puzzle: &Puzzle) -> Result<PositionReader<'static>> {
        let input: Box<dyn Read + Send> = match (&self.position, &self.file) {
            (Some(first), _) => Box::new(Cursor::new(
                [first].into_iter().chain(&self.more_words).cloned().collect::<Vec<_>>().join(" "),
            )),
            (None, Some(path)) => open(path)?,
            (None, None) if io::stdin().is_terminal() => return Err(no_position()),
            (None, None) => Box::new(io::stdin()),
        };
        let mut reader = puzzle.read_positions(input).map_err(|error| self.failure(error, puzzle))?;
        reader = reader.own_shapes().spelling(self.layout.notation.in_engine());
        if let Some(field) = &self.layout.field {
            reader = reader.field(field);
        }
        Ok(source.with_its_boards(reader))
    }

    /// The levels of a pack, each read by its own rule.
    pub fn levels(&self, shelf: &Arc<Shelf>) -> Result<PositionReader<'static>> {
        let (source, puzzle) = shelf.first_to_read();
        Ok(shelf.attend(self.reader(&source, &puzzle)?))
    }

    pub fn one(&self, source: &Source, budget: &Budget) -> Result<Given> {
        if let Some(states) = source.own_states.as_ref().filter(|_| !self.is_given()) {
            let puzzle = source.puzzle()?;
            return Ok(Given { position: puzzle.position(states)?, puzzle, label: None, pictured: None });
        }
        let mut puzzle = source.puzzle_for_reading()?;
        let corners = self.layout.framing.corners;
        if let Some(path) = self.file.as_deref().filter(|path| pictures::is_picture(path)) {
            let pictured = Pictured::read(path, source, &puzzle, corners, budget)?;
            let typed = Self { position: Some(pictured.text.clone()), ..Self::default() };
            let given = typed.one(&pictured.source, budget)?;
            return Ok(Given { pictured: Some(pictured), ..given });
        } else if corners.is_some() {
            return Err(Failure::new("--corners is for a picture").with_help("give one with --file"));
        }
        let entry = self.reader(source, &puzzle)?.only();
        let shape = Shape::of_entry(&entry);
        let position = entry.position.map_err(|error| self.failure(error, &puzzle))?;
        if shape != Shape::read_by(&puzzle) || source.takes_size_from_position() {
            puzzle = source.puzzle_of_shape(&puzzle, &shape)?;
        }
        Ok(Given { puzzle, position, label: entry.label, pictured: None })
    }

    fn failure(&self, error: PositionError, puzzle: &Puzzle) -> Failure {
        match (&self.position, &self.file) {
            (Some(word), _) if looks_like_an_option(word) => {
                Failure::new(format!("`{word}` is neither an option nor a position"))
                    .with_help("--help lists the options")
            }
            (Some(word), _) if Path::new(word).is_file() => file_for_a_position(word, puzzle),
            (None, Some(path)) if path != Path::new("-") => Failure::from(error).about(path.display()),
            (None, None) if error.line().is_none() && error.remedy().is_none() => {
                Failure::from(error).with_help(WAYS_TO_GIVE)
            }
            _ => error.into(),
        }
    }
}

/// Advises `--file`, unless the file is of a kind that it would not read either.
fn file_for_a_position(path: &str, puzzle: &Puzzle) -> Failure {
    let first = open(Path::new(path))
        .ok()
        .filter(|_| !pictures::is_picture(Path::new(path)))
        .and_then(|file| puzzle.read_positions(file).ok()?.next());
    match first.map(|entry| entry.position) {
        Some(Err(error)) if error.line().is_none() && !matches!(error.remedy(), Some(Remedy::Size | Remedy::Field)) => {
            Failure::from(error).about(path)
        }
        _ => Failure::new(format!("`{path}` is a file, not a position")).with_help(format!("use --file {path}")),
    }
}

const WAYS_TO_GIVE: &str = "type one, such as 110/010/001, or use --file PATH or --random";

fn no_position() -> Failure {
    Failure::new("no position was given").with_help(WAYS_TO_GIVE)
}
