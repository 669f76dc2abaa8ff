//! Random positions, uniform over what was asked for.
//!
//! A seed must deal the same positions in every release. So the order in which random numbers are drawn here is
//! frozen, and so is the choice among the ways of drawing, which is in [`frozen`].

mod amounts;
mod dealer;
mod from_table;
mod frozen;
mod goals;
mod levels;
mod pack;
mod pool;
mod presses;
mod rejection;
mod shuffle;
mod sieve;
mod sources;
mod space;
mod walks;

use num_bigint::BigUint;

use crate::position::Position;
use crate::retrograde::SlotIndex;
use crate::solver::Solver;
use crate::vector::Vector;
use crate::wiring::{Additive, StateGraph, Wiring};
use dealer::Dealer;
use frozen::TableSize;
use goals::GoalSampler;

pub use pool::{DealError, Pool};
pub use sieve::Pack;

/// Distinct random positions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deal {
    /// The positions, in the order drawn.
    pub positions: Vec<Position>,
    /// False for an ordered rule too large for its table, which is dealt by random backward moves, and for symmetric
    /// levels so rare that they had to be made by symmetric presses.
    pub is_uniform: bool,
}

impl Solver {
    /// Deals `count` distinct positions, uniform over `pool`. A seed gives the same deal on every platform.
    ///
    /// ```
    /// use flipwise_engine::{Pattern, Pool, Rule, Solver, Toggle};
    ///
    /// let puzzle = Rule::grid(4, 4).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// let solver = Solver::new(&puzzle);
    /// for level in solver.deal(Pool::AtDistance(5), 10, 2024)?.positions {
    ///     assert_eq!(solver.solve(&level)?.solution().map(|solution| solution.len()), Some(5));
    /// }
    /// assert!(solver.deal(Pool::AtDistance(8), 1, 2024).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the pool is too small, or its positions cannot be found within the budget.
    pub fn deal(&self, pool: Pool, count: usize, seed: u64) -> Result<Deal, DealError> {
        from_pool(&mut Dealer::new(&self.timed(), pool, count, seed))
    }
}

impl Deal {
    fn new(positions: Vec<Vector>, is_uniform: bool) -> Self {
        Self { positions: positions.into_iter().map(Position).collect(), is_uniform }
    }
}

fn from_pool(dealer: &mut Dealer) -> Result<Deal, DealError> {
    let (solver, wiring, pool) = (dealer.solver, dealer.wiring(), dealer.pool);
    let mut is_uniform = true;
    let positions = match wiring.commuting() {
        _ if pool == Pool::Any => any(dealer)?,
        Some(rule) if rule.is_basic() && dealer.sieve.is_none() => basic(dealer, &rule)?,
        Some(rule) => order_free(dealer, &rule)?,
        None if wiring.has_cases() && TableSize::of(wiring) == TableSize::Large => {
            is_uniform = false;
            walks::deal(dealer)?
        }
        None if pool == Pool::Solvable && TableSize::of(wiring) == TableSize::Large => {
            is_uniform = false;
            dealer.draw_all(|random| Ok(Some(presses::scramble(wiring, random))))?
        }
        None => from_table::deal(dealer, solver.table()?)?,
    };
    Ok(Deal::new(positions, is_uniform))
}

fn any(dealer: &mut Dealer) -> Result<Vec<Vector>, DealError> {
    let wiring = dealer.wiring();
    if wiring.has_cases() {
        if wiring.goals.iter().all(|goal| goal.is_whole()) && wiring.avoided.is_empty() && wiring.tokens.is_empty() {
            dealer.check_enough(SlotIndex::arrangements(wiring) - wiring.goals.len())?;
        }
        return dealer.draw_all(|random| {
            Ok(Some(walks::shuffled(wiring, random)).filter(|position| !wiring.is_avoided(position)))
        });
    }
    if let Some(open) = open_positions(wiring) {
        dealer.check_enough(open)?;
    }
    dealer.draw_all(|random| Ok(Some(random.position(wiring.sizes())).filter(|position| !wiring.is_avoided(position))))
}

/// How many positions are neither won nor avoided, where that is quick to tell.
fn open_positions(wiring: &Wiring) -> Option<BigUint> {
    const MOST_COMPARISONS: usize = 1 << 22;
    let sizes = wiring.sizes();
    if wiring.avoided.is_empty() && wiring.goals.iter().all(|goal| goal.is_whole()) {
        return Some(sizes.positions() - wiring.goals.len());
    }
    let most = MOST_COMPARISONS / (wiring.goals.len() + wiring.avoided.len());
    let positions = usize::try_from(sizes.positions()).ok().filter(|&positions| positions <= most)?;
    let is_open = |&number: &usize| {
        let position = sizes.position_numbered(number as u64);
        !wiring.is_won(&position) && !wiring.is_avoided(&position)
    };
    Some((0..positions).filter(is_open).count().into())
}

/// Any rule whose moves commute, unless its deal is frozen.
fn order_free(dealer: &mut Dealer, wiring: &Additive) -> Result<Vec<Vector>, DealError> {
    let (solver, pool) = (dealer.solver, dealer.pool);
    if TableSize::of(wiring) == TableSize::Small {
        return from_table::deal(dealer, solver.table()?);
    }
    if let Some(distance) = pool.distance() {
        return rejection::deal(dealer, wiring, distance);
    }
    let (sampler, prime_powers) = (GoalSampler::new(&solver.reach_of_goals()?), wiring.sizes().prime_powers());
    dealer.draw_all(|random| {
        let goal = sampler.draw(random);
        let mut position = goals::complete(wiring, &wiring.goals[goal], random);
        goals::turn_at_random(wiring, &prime_powers, &mut position, random);
        if goal > 0 && solver.goal_in_reach(&position)? != Some(goal) {
            return Ok(None);
        }
        dealer::keep_if_wanted(solver, pool, position)
    })
}

fn basic(dealer: &mut Dealer, wiring: &Additive) -> Result<Vec<Vector>, DealError> {
    let (solver, pool) = (dealer.solver, dealer.pool);
    if pool != Pool::Solvable && TableSize::of(wiring) == TableSize::Small {
        return from_table::deal(dealer, solver.table()?);
    }
    let reduction = solver.reduction()?;
    let origins: Vec<&Vector> =
        reduction.goals_by_component(&solver.budget().monitor)?.iter().map(|goals| goals[0]).collect();
    dealer.check_enough(reduction.reach() * origins.len() - wiring.goals.len())?;
    if let Some(distance) = pool.distance() {
        return rejection::deal(dealer, wiring, distance);
    }
    // Components are equally large, and each position of one comes from equally many press sets. So random presses
    // from a random component are uniform.
    dealer.draw_all(|random| {
        let origin = origins[random.below(origins.len())];
        let presses = random.vector(wiring.modulus(), wiring.moves());
        dealer::keep_if_wanted(solver, pool, wiring.matrix().before(origin, &presses))
    })
}
