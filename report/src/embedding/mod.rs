//! What the Python and JavaScript packages call. A call takes JSON and gives the command line's record, so a package
//! only turns values into JSON and back.

mod stated;
mod wording;

mod options;

mod calls;

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use flipwise_engine::{Budget, Method, Position, Puzzle, Solver};
use serde_json::Value;

use crate::failure::{Failure, Result};
use crate::request::RuleRequest;
use crate::solving::{SolveRequest, Solving};
use crate::source::{Shape, Source};
use options::{Opening, parse};

pub use wording::{Keywords, message};

/// Solvers for more boards than this are not kept.
const MOST_BOARDS: usize = 64;

/// Finds the rule that a name or a path stands for.
pub type Finder = fn(&str, &RuleRequest) -> Result<Source>;

/// A rule with its solvers, which keep what they have prepared from one call to the next.
pub struct OpenPuzzle {
    source: Source,
    read_by: Puzzle,
    budget: Budget,
    time_to_analyse: Duration,
    /// A rule that takes its board from each position has none of its own.
    own: Result<Arc<Solver>>,
    by_board: Mutex<HashMap<Shape, Arc<Solver>>>,
}

impl OpenPuzzle {
    /// `memory` is the limit unless the arguments give one.
    pub fn open(arguments: &str, find: Finder, memory: u64) -> Result<Self> {
        let opening: Opening = parse(arguments)?;
        let source = stated::source(&opening.rule, opening.request()?, find)?;
        let (read_by, time_limit) = (source.puzzle_for_reading()?, opening.time_limit()?);
        let mut budget = Budget::default();
        (budget.time, budget.memory) = (time_limit.unwrap_or(budget.time), opening.memory()?.unwrap_or(memory));
        let own = if source.takes_size_from_position() { source.puzzle() } else { Ok(read_by.clone()) };
        Ok(Self {
            own: own.map(|puzzle| Arc::new(Solver::with(&puzzle, budget.clone(), Method::Auto))),
            time_to_analyse: time_limit.unwrap_or(crate::analysing::USUAL_TIME),
            by_board: Mutex::default(),
            source,
            read_by,
            budget,
        })
    }

    /// The answer, if it is sure to take no time, so that a caller need not prepare to be interrupted.
    #[inline]
    pub fn solve_at_once(&self, text: &str) -> Option<Solving<'_>> {
        let solver = self.own.as_ref().ok().filter(|solver| solver.is_instant())?;
        let solved = SolveRequest::default().solve(solver, solver.puzzle().parse_position(text).ok()?).ok()?;
        Some(Solving::of(solved))
    }

    /// A position, as text or as rows of states, with the solver of its board.
    fn read(&self, given: &Value) -> Result<(Arc<Solver>, Position)> {
        let text = match (given, &self.source.own_states) {
            (Value::Null, Some(states)) => return Ok((self.own.clone()?, self.read_by.position(states)?)),
            (Value::String(text), _) => text.clone(),
            (Value::Array(_), _) => given.to_string(),
            _ => return Err(Failure::new("a position is text, such as 110/010/001, or a list of rows")),
        };
        if let Ok(solver) = &self.own {
            return Ok((solver.clone(), solver.puzzle().parse_position(&text)?));
        }
        let entry = self.source.with_its_boards(self.read_by.read_positions(text.as_bytes())?).only();
        let (shape, position) = (Shape::of_entry(&entry), entry.position?);
        let mut solvers = self.by_board.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(solver) = solvers.get(&shape) {
            return Ok((solver.clone(), position));
        }
        if solvers.len() == MOST_BOARDS {
            solvers.clear();
        }
        let puzzle = self.source.puzzle_of_shape(&self.read_by, &shape)?;
        let solver = Arc::new(Solver::with(&puzzle, self.budget.clone(), Method::Auto));
        solvers.insert(shape, solver.clone());
        Ok((solver, position))
    }
}
