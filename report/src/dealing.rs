//! A dealt position, with what a designer is told of it.

use flipwise_engine::{Answer, Pack, Pool, Position, Risk, SolveError, Solver};
use rayon::prelude::*;

use crate::risks::{DeadEnds, Order};

pub struct DealtLevel<'a> {
    pub position: &'a Position,
    /// `None` where it is not needed, or the rule is too large to solve.
    pub answer: Option<Answer>,
    pub risk: Option<Risk>,
}

pub fn levels<'a>(
    solver: &Solver,
    positions: &'a [Position],
    are_solved: bool,
    dead_ends: DeadEnds,
) -> Result<Vec<DealtLevel<'a>>, SolveError> {
    let level = |position: &'a Position| {
        solver.budget().monitor.check()?;
        let answer = are_solved.then(|| solver.solve(position)).transpose()?;
        Ok(DealtLevel { position, answer, risk: dead_ends.risk(solver, position)? })
    };
    // A search uses all the threads, and races the clock. The chances are worked out by one thread at a time.
    if !are_solved || solver.searches() || dead_ends.are_sought(solver) {
        positions.iter().map(level).collect()
    } else {
        positions.par_iter().map(level).collect()
    }
}

pub fn pool(is_any: bool, is_unique: bool, moves: Option<usize>) -> Pool {
    match (is_any, is_unique) {
        (true, _) => Pool::Any,
        (false, true) => moves.map_or(Pool::Unique, Pool::UniqueAtDistance),
        (false, false) => moves.map_or(Pool::Solvable, Pool::AtDistance),
    }
}

/// To filter or to order by risk is to ask for it.
pub fn dead_ends(pack: &Pack, order: Option<Order>, is_asked_for: bool) -> DeadEnds {
    DeadEnds::of_a_level(is_asked_for || order.is_some() || pack.asks_about_risk())
}
