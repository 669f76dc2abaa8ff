//! A game in progress: its history, and what is known of the way from here.

use std::ops::RangeInclusive;

use crate::budget::SolveError;
use crate::ids::MoveId;
use crate::position::Position;
use crate::puzzle::{MoveError, Puzzle};
use crate::solver::{Answer, Proof, Solver};
use crate::wiring::StateGraph;

/// One game. It keeps a solution while the player follows it, so hints cost one solve and agree
/// with each other.
///
/// ```
/// use flipwise_engine::{Game, Pattern, Rule, Solver, Toggle};
///
/// let puzzle = Rule::grid(3, 3).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
/// let solver = Solver::new(&puzzle);
/// let mut game = Game::new(&puzzle, puzzle.parse_position("on")?);
/// game.solve(&solver)?;
/// while let Some(hint) = game.hint() {
///     game.press(hint)?;
/// }
/// assert!(game.is_won());
/// assert_eq!(game.moves_made(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    puzzle: Puzzle,
    start: Position,
    position: Position,
    played: Vec<usize>,
    /// The position before each played move, where moves have cases. Any other move can be taken back.
    earlier: Vec<Position>,
    undone: Vec<usize>,
    at_start: Option<Answer>,
    from_here: Option<Answer>,
    /// How many positions of the game, from the start on, are known to be solvable.
    known_solvable: usize,
    /// After how many moves it is known to have had no solution, if it is. Every later position has none either.
    lost_after: Option<usize>,
}

impl Game {
    /// A game from `start`.
    pub fn new(puzzle: &Puzzle, start: Position) -> Self {
        Self {
            puzzle: puzzle.clone(),
            position: start.clone(),
            start,
            played: Vec::new(),
            earlier: Vec::new(),
            undone: Vec::new(),
            at_start: None,
            from_here: None,
            known_solvable: 0,
            lost_after: None,
        }
    }

    /// Where it began.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where it is now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves have been made and not undone.
    pub fn moves_made(&self) -> usize {
        self.played.len()
    }

    /// The moves that have been made and not undone.
    pub fn played(&self) -> &[usize] {
        &self.played
    }

    /// What those moves cost together. This is what par is measured in.
    pub fn cost(&self) -> usize {
        self.played.iter().map(|&index| self.puzzle.cost(index)).sum()
    }

    /// Whether the position is a goal.
    pub fn is_won(&self) -> bool {
        self.puzzle.is_won(&self.position)
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If there is no such move, or it is not allowed now.
    pub fn press(&mut self, index: usize) -> Result<(), MoveError> {
        self.play(index)?;
        self.undone.clear();
        Ok(())
    }

    fn play(&mut self, index: usize) -> Result<(), MoveError> {
        let before = self.position.clone();
        self.puzzle.press(&mut self.position, index)?;
        self.earlier.extend(self.puzzle.wiring().has_cases().then_some(before));
        self.played.push(index);
        self.from_here = self.from_here.take().and_then(|answer| self.answer_after(answer, index));
        if self.hint().is_some() || self.is_won() {
            self.known_solvable = self.moves_made() + 1;
        }
        Ok(())
    }

    /// What still holds of `answer` once a move has been made.
    fn answer_after(&self, answer: Answer, index: usize) -> Option<Answer> {
        let Some(lower_bound) = answer.lower_bound() else {
            // No move leads from an unsolvable position to a solvable one, but a parity counts the swaps of just one.
            return Some(answer).filter(|answer| !matches!(answer, Answer::Impossible(Proof::Parity(_))));
        };
        let price = self.puzzle.cost(index);
        let rest = answer.solution()?.clone().after(MoveId::new(index), price)?;
        Some(Answer::bounded_by(rest, lower_bound.saturating_sub(price)))
    }

    /// Takes back the last move, and returns it.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::grid(3, 3).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// let mut game = Game::new(&puzzle, puzzle.parse_position("on")?);
    /// game.press(4)?;
    /// assert_eq!((game.undo(), game.undo()), (Some(4), None));
    /// assert_eq!((game.redo(), game.moves_made()), (Some(4), 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<usize> {
        let index = self.played.pop()?;
        let only_origin = || self.puzzle.wiring().origins(MoveId::new(index), &self.position.0).next().map(Position);
        self.position = self.earlier.pop().or_else(only_origin)?;
        self.undone.push(index);
        self.known_solvable = self.known_solvable.min(self.moves_made() + 1);
        self.lost_after = self.lost_after.filter(|&moves| moves <= self.played.len());
        self.from_here = match self.from_here.take() {
            // No move changes an invariant, so taking one back does not either.
            proof @ Some(Answer::Impossible(Proof::Invariants(_))) => proof,
            _ if self.position == self.start => self.at_start.clone(),
            _ => None,
        };
        Some(index)
    }

    /// Whether there is an undone move to make again.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Makes the last undone move again, and returns it.
    pub fn redo(&mut self) -> Option<usize> {
        let index = self.undone.pop()?;
        self.play(index).ok().map(|()| index)
    }

    /// Goes back to the start. The moves can be redone.
    pub fn restart(&mut self) {
        while self.undo().is_some() {}
    }

    /// The answer for the start, which sets par, if it is known.
    pub fn par(&self) -> Option<&Answer> {
        self.at_start.as_ref()
    }

    /// The answer for the present position, if it is known.
    pub fn way(&self) -> Option<&Answer> {
        self.from_here.as_ref()
    }

    /// The next move of [`Self::way`], if it has one.
    pub fn hint(&self) -> Option<usize> {
        self.way()?.solution()?.moves().next()
    }

    /// Finds [`Self::way`] if it is not known.
    ///
    /// # Errors
    /// If the solver fails, or is another puzzle's.
    pub fn solve(&mut self, solver: &Solver) -> Result<&Answer, SolveError> {
        if solver.puzzle().wiring().difference(self.puzzle.wiring()).is_some() {
            return Err(SolveError::ForeignPosition);
        }
        if self.from_here.is_none() {
            self.learn(&self.position.clone(), solver.solve(&self.position)?);
        }
        Ok(self.from_here.as_ref().expect("the answer was just learnt"))
    }

    /// Takes the answer for `position` from this puzzle's solver that ran elsewhere, such as on another thread.
    /// It is ignored unless that is the start, the present position, or the one [in doubt](Self::in_doubt).
    #[doc(hidden)]
    pub fn learn(&mut self, position: &Position, answer: Answer) {
        self.learn_whether_solvable(position, answer.solution().is_some());
        if *position == self.start {
            self.at_start.get_or_insert_with(|| answer.clone());
        }
        if *position == self.position {
            self.from_here.get_or_insert(answer);
        }
    }

    /// The same where only that much was asked.
    #[doc(hidden)]
    pub fn learn_whether_solvable(&mut self, position: &Position, is_solvable: bool) {
        // A game may come back to a position, so it can be more than one of these.
        for moves in [self.moves_made(), 0].into_iter().chain(self.moves_in_doubt()) {
            if self.position_after(moves) != *position {
                continue;
            }
            if is_solvable {
                self.known_solvable = self.known_solvable.max(moves + 1);
            } else {
                self.lost_after = Some(self.lost_after.map_or(moves, |known| known.min(moves)));
            }
        }
    }

    /// In a dead end, the fewest and the most moves that may have to be undone to get out of it. The two are the same
    /// once no position is [in doubt](Self::in_doubt). A game that never had a solution is in no dead end.
    #[doc(hidden)]
    pub fn moves_to_undo(&self) -> Option<RangeInclusive<usize>> {
        let last_solvable = self.known_solvable.checked_sub(1)?;
        Some(self.moves_made() + 1 - self.lost_after?..=self.moves_made() - last_solvable)
    }

    /// The next position to ask about, to find whether the game is in a dead end, and where that began.
    #[doc(hidden)]
    pub fn in_doubt(&self) -> Option<Position> {
        self.moves_in_doubt().map(|moves| self.position_after(moves))
    }

    fn moves_in_doubt(&self) -> Option<usize> {
        let first_unknown = self.known_solvable;
        match self.lost_after {
            _ if !self.puzzle.is_ordered() => None,
            Some(lost) => (first_unknown < lost).then_some(first_unknown.midpoint(lost)),
            None => (first_unknown <= self.moves_made()).then_some(self.moves_made()),
        }
    }

    fn position_after(&self, moves: usize) -> Position {
        if moves == self.moves_made() {
            return self.position.clone();
        }
        let mut position = self.start.clone();
        self.played[..moves].iter().for_each(|&index| self.puzzle.wiring().make(&mut position.0, MoveId::new(index)));
        position
    }
}
