//! Fitting a request to a position that brings its own board, and saying a rule in terms of a pattern.

use flipwise_engine::{Board, Place, Position, Puzzle, Rule, Size, Turn, Wrap};

use crate::failure::Result;
use crate::request::{RuleRequest, SizeChoice};
use crate::source::{Shape, Source};

const PATTERNS: [&str; 7] = ["plus", "diagonal", "king", "knight", "row-and-column", "bishop", "queen"];

/// The board of a pattern that is given neither a size nor a position.
const USUAL_SIZE: Size = Size { rows: 5, columns: 5 };

impl RuleRequest {
    /// This rule on the board of a position that was read with this shape.
    pub fn of_shape(&self, read_by: &Puzzle, shape: &Shape) -> Self {
        let mut request = self.on_board(shape.size, shape.holes.iter().copied());
        if !self.is_a_pattern() && self.size.is_none() && shape.size == read_by.board().size() {
            request.size = None;
        }
        if shape.states != read_by.states() {
            (request.states, request.colors) = (Some(shape.states), None);
        }
        request
    }

    /// Reads a position on whatever board it has, and gives the request that fits it.
    pub fn read_own_board(&self, text: &str) -> Result<(Self, Position)> {
        let source = Source::of(&Self { size: Some(SizeChoice::FromPosition), ..self.clone() })?;
        let read_by = source.puzzle_for_reading()?;
        let entry = source.with_its_boards(read_by.read_positions(text.as_bytes())?.own_shapes()).only();
        Ok((self.of_shape(&read_by, &Shape::of_entry(&entry)), entry.position?))
    }

    /// The request of a link, made definite. A game of Flip in place of the position is the rule too, and a board
    /// that has no size takes that of the position. Gives the position that is still to be read, if there is one.
    pub fn fitted_to<'a>(&self, position: Option<&'a str>) -> Result<(Self, Option<&'a str>)> {
        let takes_size = self.size.map_or(self.is_a_pattern(), |size| size == SizeChoice::FromPosition);
        Ok(match position.filter(|text| !text.trim().is_empty()) {
            Some(game) if Rule::is_flip_game(game) => (Self::named(game.trim()), None),
            Some(text) if takes_size => (self.read_own_board(text)?.0, Some(text)),
            None if takes_size && self.is_a_pattern() => {
                (Self { size: Some(SizeChoice::Fixed(USUAL_SIZE)), ..self.clone() }, None)
            }
            text => (self.clone(), text),
        })
    }

    /// The same puzzle in terms of a pattern, if it is one. Only a pattern's board can be given holes.
    pub fn as_pattern(&self, puzzle: &Puzzle) -> Option<Self> {
        if self.is_a_pattern() {
            return Some(self.clone());
        }
        let (board, looks) = (puzzle.board(), puzzle.looks());
        let is_plain = !puzzle.is_ordered() && !puzzle.has_costs() && puzzle.turn(0) == Turn::Forward;
        if !is_plain || !board.is_grid() || board.is_hexagonal() || puzzle.move_count() != board.cell_count() {
            return None;
        }
        let symbols = Vec::from_iter((0..puzzle.states()).map(|state| puzzle.symbol(state as u8).to_owned()));
        let are_numbers = symbols.iter().enumerate().all(|(state, symbol)| *symbol == state.to_string());
        let pictured = || puzzle.partial_goals().iter().map(|goal| puzzle.format_partial(goal)).collect();
        let plain = Self {
            goal: goal_word(puzzle).map_or_else(pictured, |word| vec![word.into()]),
            states: Some(puzzle.states()),
            symbols: (!are_numbers).then_some(symbols),
            wrap: Some(wrap_of(puzzle)),
            colors: looks.colors.as_ref().map(|colours| colours.iter().copied().map(in_css).collect()),
            ..Self::default().on_board(board.size(), holes_of(board))
        };
        let has_same_moves =
            |other: Puzzle| (0..puzzle.move_count()).all(|index| puzzle.steps(index) == other.steps(index));
        let mut patterns = PATTERNS.into_iter().map(|name| Self { rule: Some(name.into()), ..plain.clone() });
        patterns.find(|request| Source::of(request).and_then(|source| source.puzzle()).is_ok_and(has_same_moves))
    }
}

pub fn in_css([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Every square of a rectangle, in reading order.
pub fn squares(size: Size) -> impl Iterator<Item = Place> {
    (0..size.rows).flat_map(move |row| (0..size.columns).map(move |column| Place { row, column }))
}

pub fn holes_of(board: &Board) -> impl Iterator<Item = Place> {
    squares(board.size()).filter(|&place| board.cell_at(place).is_none())
}

/// A position or a goal as it is typed, with `?` for a cell that has no state.
pub fn written(puzzle: &Puzzle, states: &[Option<u8>]) -> Result<String> {
    let position = puzzle.position(&Vec::from_iter(states.iter().map(|state| state.unwrap_or(0))))?;
    if states.iter().all(Option::is_some) {
        let text = puzzle.format_position(&position);
        return Ok(text.trim_end_matches(&crate::words::tokens(puzzle, &position)).trim_end().into());
    }
    let mark = |cell: Option<usize>| cell.map_or("_", |cell| states[cell].map_or("?", |state| puzzle.symbol(state)));
    let row = |row: usize| Vec::from_iter(puzzle.board().row(row).map(mark)).join(" ");
    Ok(Vec::from_iter((0..puzzle.board().size().rows).map(row)).join("/"))
}

pub fn wrap_of(puzzle: &Puzzle) -> Wrap {
    match puzzle.board().wraps() {
        [false, false] => Wrap::None,
        [false, true] => Wrap::Horizontal,
        [true, false] => Wrap::Vertical,
        [true, true] => Wrap::Torus,
    }
}

/// The one word for the goals, if there is one.
pub fn goal_word(puzzle: &Puzzle) -> Option<&'static str> {
    let (goals, cells) = (puzzle.partial_goals(), 0..puzzle.board().cell_count());
    let is_all = |goal: usize, state: &dyn Fn(usize) -> usize| {
        cells.clone().all(|cell| goals[goal].get(cell).map(usize::from) == Some(state(cell)))
    };
    let is_uniform = |goal: usize| goals[goal].get(0).is_some_and(|first| is_all(goal, &|_| first.into()));
    match goals.len() {
        1 if is_all(0, &|_| 0) => Some("off"),
        1 if is_all(0, &|cell| puzzle.states_of(cell) - 1) => Some("on"),
        len if len == puzzle.states() && (0..len).all(is_uniform) => Some("uniform"),
        _ => None,
    }
}
