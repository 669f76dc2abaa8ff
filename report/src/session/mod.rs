//! One sitting at a puzzle: its deals or its campaign, par, hints, playback and editing.
//!
//! A [`Session`] does no I/O and never waits. When it needs the solver it offers a [`Job`], and is handed the result.
//! So a front end only turns input into calls, runs the jobs, and draws what the session holds.

mod dealing;
mod editing;
mod help;
mod job;
mod levels;
mod playing;
mod solver;
mod targets;
mod typing;

#[cfg(test)]
mod tests;

use flipwise_engine::{Answer, Game, Pool, Position, Puzzle};

use crate::campaign::Progress;
use crate::failure::Failure;
use crate::marks::Target;
use crate::sketch::Sketch;
use crate::words;

pub use job::{DealRequest, Dealt, Done, Job};
pub use playing::Direction;
pub use targets::{Tap, Targets};
pub use typing::Typed;

/// How much of the solution the player has asked to see.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    Nothing,
    /// One move, until the player moves.
    Hint,
    Solution,
}

/// Where the present position came from, if it was dealt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DealOrigin {
    pub seed: u64,
    pub is_uniform: bool,
}

#[derive(Debug)]
pub struct Session {
    puzzle: Puzzle,
    targets: Targets,
    /// The kind of press that a cell is given.
    tool: usize,
    /// The cells of a move that is half made, with the position in which they were picked.
    picked: Option<(Position, Vec<usize>)>,
    game: Game,
    /// This is false until the first position has been dealt.
    has_position: bool,
    origin: Option<DealOrigin>,

    pool: Pool,
    next_seed: u64,
    pending_deal: Option<DealRequest>,
    /// Why this rule cannot be solved, if it cannot.
    solver_failure: Option<Failure>,

    course: Option<levels::Course>,
    /// Whether the rule's own levels have still to be dealt.
    awaits_levels: bool,
    progress: Progress,
    has_unsaved_progress: bool,

    shown: Shown,
    /// Whether any of the solution has been asked for since this position was begun. Restarting does not clear it.
    was_helped: bool,
    /// Whether the moves so far were made by someone else, so that a win is not the player's.
    is_borrowed: bool,
    /// While the cells are being set, the boards before each change and after it.
    edits: Option<editing::Edits>,
    is_playing_back: bool,
    /// Moves of the solution that were asked for before the solver had found them.
    owed_steps: usize,
    /// The move that the player's eye should go to, until the front end has taken note.
    focus: Option<usize>,
}

impl Session {
    /// Starts from `start`, or else from a deal. The first deal uses `seed`, and each later one the next number.
    pub fn new(puzzle: &Puzzle, start: Option<Position>, pool: Pool, seed: u64) -> Self {
        let mut session = Self {
            puzzle: puzzle.clone(),
            targets: Targets::new(puzzle),
            tool: 0,
            picked: None,
            has_position: start.is_some(),
            game: Game::new(puzzle, start.unwrap_or_else(|| blank(puzzle))),
            origin: None,
            pool,
            next_seed: seed,
            pending_deal: None,
            solver_failure: None,
            course: None,
            awaits_levels: false,
            progress: Progress::default(),
            has_unsaved_progress: false,
            shown: Shown::Nothing,
            was_helped: false,
            is_borrowed: false,
            edits: None,
            is_playing_back: false,
            owed_steps: 0,
            focus: None,
        };
        if !session.has_position {
            session.deal(pool);
        }
        session
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn targets(&self) -> &Targets {
        &self.targets
    }

    /// The kind of press that a cell is given, where there is a choice.
    pub fn tool(&self) -> Option<&str> {
        (self.targets.tools() > 1).then(|| self.targets.tool_name(self.tool))
    }

    /// The move that pressing `target` forward makes, if it makes one.
    pub fn move_at(&self, target: Target) -> Option<usize> {
        self.targets.move_at(target, self.tool)
    }

    /// What pressing `target` in this direction comes to, or why it does nothing.
    pub fn tap(&self, target: Target, direction: Direction) -> Result<Tap, Failure> {
        self.targets.tap(self.game.position(), self.picked(), target, self.tool, direction)
    }

    pub fn picked(&self) -> &[usize] {
        self.picked.as_ref().filter(|(position, _)| position == self.game.position()).map_or(&[], |(_, cells)| cells)
    }

    /// What to do next, while a move is half made.
    pub fn prompt(&self) -> Option<String> {
        let cells = words::some_cells(&self.puzzle, Some(self.picked()).filter(|cells| !cells.is_empty())?, "and");
        let presses_several = self.puzzle.is_additive() || words::direction(&self.puzzle, 0).is_none();
        Some(if presses_several {
            format!("Picked {cells}. Pick the rest of the move.")
        } else {
            format!("Pick where {cells} goes.")
        })
    }

    /// Whether the board shows a position that the rule forbids, as it may while it is edited.
    pub fn is_forbidden(&self) -> bool {
        self.puzzle.is_avoided(self.game.position())
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn has_position(&self) -> bool {
        self.has_position
    }

    pub fn origin(&self) -> Option<DealOrigin> {
        self.origin
    }

    pub fn is_dealing(&self) -> bool {
        self.pending_deal.is_some() || self.awaits_levels
    }

    pub fn solver_failure(&self) -> Option<&Failure> {
        self.solver_failure.as_ref()
    }

    pub fn shown(&self) -> Shown {
        self.shown
    }

    pub fn was_helped(&self) -> bool {
        self.was_helped
    }

    pub fn is_borrowed(&self) -> bool {
        self.is_borrowed
    }

    pub fn is_editing(&self) -> bool {
        self.edits.is_some()
    }

    pub fn is_playing_back(&self) -> bool {
        self.is_playing_back
    }

    /// The answer for the present position, if it is known and the player has asked to see some of it.
    pub fn shown_answer(&self) -> Option<&Answer> {
        if self.shown == Shown::Nothing || self.is_editing() { None } else { self.game.way() }
    }

    pub fn par_in_words(&self) -> String {
        match self.game().par() {
            Some(Answer::Shortest(solution)) => format!("Par {}", solution.cost()),
            Some(Answer::BestFound { solution, .. }) => format!("Par {} or less", solution.cost()),
            Some(Answer::Impossible(_)) => "No solution".into(),
            None if self.is_forbidden() => "Forbidden".into(),
            None if self.solver_failure().is_some() => "Par unknown".into(),
            None => "Par …".into(),
        }
    }

    /// The sentence that ends the game, once it is won.
    pub fn win(&self) -> Option<String> {
        let has_won = self.has_position && !self.is_editing() && self.game.is_won();
        has_won.then(|| words::win(&self.puzzle, &self.game, self.was_helped))
    }

    /// What to say while the player's own moves have left no solution.
    pub fn dead_end(&self) -> Option<String> {
        words::dead_end(&self.game).filter(|_| !self.is_editing())
    }

    /// The position to take up again later. After a win, that is the start.
    pub fn to_resume(&self) -> Option<&Position> {
        (self.has_position && !self.is_forbidden())
            .then(|| if self.game.is_won() { self.game.start() } else { self.game.position() })
    }

    /// What pressing `target` would do now, if it would make a move.
    pub fn preview(&self, target: Target) -> Option<Sketch> {
        let Tap::Move(index) = self.tap(target, Direction::Forward).ok()? else { return None };
        Sketch::at(&self.puzzle, self.game.position(), index).filter(|_| !self.is_editing() && !self.game.is_won())
    }

    /// Where a hint, an undo or a step has just happened. A front end may move its cursor there.
    pub fn take_focus(&mut self) -> Option<Target> {
        self.focus.take().map(|index| Target::of_move(&self.puzzle, index))
    }
}

fn blank(puzzle: &Puzzle) -> Position {
    puzzle.position(&vec![0; puzzle.board().cell_count()]).expect("every cell has a first state")
}
