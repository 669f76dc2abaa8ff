//! What all the ways of drawing share: the request, the random numbers, and the loop that gathers distinct positions.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::frozen::MOST_IDLE_DRAWS;
use super::pool::{DealError, Pool};
use super::sieve::Sieve;
use crate::budget::{SolveError, Work};
use crate::count::Count;
use crate::position::Position;
use crate::random::Random;
use crate::solver::Solver;
use crate::vector::Vector;
use crate::wiring::{StateGraph, Wiring};

/// A position of the pool, or `None` for a draw that missed it.
pub(super) type Drawn = Result<Option<Vector>, SolveError>;

pub(super) struct Dealer<'a> {
    pub solver: &'a Solver,
    pub pool: Pool,
    pub count: usize,
    pub random: Random,
    /// What a pack asks of each position besides.
    pub sieve: Option<Sieve<'a>>,
}

impl<'a> Dealer<'a> {
    pub fn new(solver: &'a Solver, pool: Pool, count: usize, seed: u64) -> Self {
        Self { solver, pool, count, random: Random::new(seed), sieve: None }
    }

    /// Whether the sieve lets a position through. It is then taken to be dealt.
    pub fn sifts(&mut self, position: &Vector) -> Result<bool, SolveError> {
        self.sieve.as_mut().map_or(Ok(true), |sieve| sieve.admits(self.solver, position))
    }

    pub fn wiring(&self) -> &'a Arc<Wiring> {
        self.solver.puzzle().wiring()
    }

    /// Fails if more are asked for than are `available`, which counts positions without regard to uniqueness.
    pub fn check_enough(&self, available: BigUint) -> Result<(), DealError> {
        if available >= self.count.into() {
            return Ok(());
        }
        Err(DealError::TooFew { pool: self.pool.without_uniqueness(), available: Count(available), nearest: None })
    }

    /// Fails if the deal itself would not fit in memory.
    pub fn check_memory(&self) -> Result<(), SolveError> {
        /// Each position is in the deal and in the set of those seen, and both have room to grow.
        const COPIES: f64 = 3.0;
        let bytes_each = Vector::footprint(self.wiring().modulus(), self.wiring().cells()) as f64;
        let class_bytes = self.sieve.as_ref().map_or(0.0, Sieve::bytes_per_level);
        self.solver.budget().admit(Work::memory(self.count as f64 * (COPIES * bytes_each + class_bytes)))
    }

    /// Draws until there are enough distinct positions.
    pub fn draw_all(&mut self, draw: impl FnMut(&mut Random) -> Drawn) -> Result<Vec<Vector>, DealError> {
        self.draw_until_idle(u64::MAX, draw)?.ok_or(DealError::TooRare(self.pool))
    }

    /// The same, but gives up with `None` after many draws in a row that bring nothing new.
    pub fn try_drawing(&mut self, draw: impl FnMut(&mut Random) -> Drawn) -> Result<Option<Vec<Vector>>, DealError> {
        self.draw_until_idle(MOST_IDLE_DRAWS, draw)
    }

    /// Each new position has the budget's time. The clock can only turn a deal into an error, and never changes one.
    pub fn draw_until_idle(
        &mut self,
        most_idle_draws: u64,
        mut draw: impl FnMut(&mut Random) -> Drawn,
    ) -> Result<Option<Vec<Vector>>, DealError> {
        self.check_memory()?;
        let budget = self.solver.budget();
        // Counting the goals as seen keeps them out of the deal. Those with free cells have to be compared.
        let (wiring, mut seen) = (self.wiring(), FxHashSet::default());
        let are_listed = wiring.tokens.is_empty() && wiring.goals.iter().all(|goal| goal.is_whole());
        seen.extend(wiring.goals.iter().filter(|_| are_listed).map(|goal| goal.states().clone()));
        let is_open = |position: &Vector| are_listed || !wiring.is_won(position);
        let mut found = Vec::new();
        let mut idle_draws = 0;
        budget.refund_admitted_work();
        while found.len() < self.count {
            budget.monitor.check_cancelled()?;
            let drawn = match draw(&mut self.random) {
                // It is the draws that missed which have used the time up.
                Err(SolveError::Unfinished(_)) if idle_draws > 0 => return Err(DealError::TooRare(self.pool)),
                drawn => drawn?,
            };
            match drawn {
                Some(position) if is_open(&position) && !seen.contains(&position) && self.sifts(&position)? => {
                    seen.insert(position.clone());
                    found.push(position);
                    idle_draws = 0;
                    budget.restart_clock();
                }
                _ if idle_draws == most_idle_draws => {
                    self.sieve.iter_mut().for_each(Sieve::forget);
                    return Ok(None);
                }
                _ if budget.deadline().passed() => return Err(DealError::TooRare(self.pool)),
                _ => idle_draws += 1,
            }
        }
        Ok(Some(found))
    }
}

/// How many shortest solutions `position` has. A number beyond `u64` is given as the greatest.
pub(super) fn ties(solver: &Solver, position: &Vector) -> Result<u64, SolveError> {
    let solutions = solver.shortest_solutions(&Position(position.clone()), 0)?;
    Ok(solutions.count.to_u64().unwrap_or(u64::MAX))
}

/// `position`, unless the pool asks for one shortest solution and it has more.
pub(super) fn keep_if_wanted(solver: &Solver, pool: Pool, position: Vector) -> Drawn {
    let is_wanted = !pool.is_unique() || ties(solver, &position)? == 1;
    Ok(is_wanted.then_some(position))
}
