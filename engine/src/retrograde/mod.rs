//! Retrograde analysis: working back from the goals, in each of its orders of work.
//!
//! [`Table`] holds every distance and is the reference. The [counts](COUNTS) are shortcuts to its totals for linear
//! rules. They work on the presses of one [`Group`], and never on cells.

mod balances;
mod classes;
mod histogram;
mod sweep;
mod table;
mod tally;

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::algebra::Group;
use crate::budget::{Budget, Meter, SolveError};
use crate::method::{Candidate, Estimated, Method};
use crate::provenance::Algorithm;
use crate::vector::Vector;

pub(crate) use table::{
    BitSearch, Distances, Index, LatticeIndex, SlotIndex, StateSpace, Successors, Table, TablePlan,
};
pub(crate) use tally::{HARDEST, Tally};

pub(crate) const COUNTS: [Candidate<Arc<Group>, dyn GroupCount>; 4] = [
    Candidate::new(sweep::offer, &[Method::Sweep]),
    Candidate::new(classes::offer, &[Method::Classes]),
    Candidate::new(balances::offer, &[Method::Classes]),
    Candidate::new(sweep::heads::offer, &[Method::Sweep]),
];

/// What a count declines to do.
pub(crate) const TASK_IN_WORDS: &str = "count so many positions";

/// A count of the cosets of one group, by the cost of their cheapest presses.
pub(crate) trait GroupCount: Estimated {
    fn algorithm(&self) -> Algorithm;

    /// The plan depends on nothing but the group, so that machines can share its tasks.
    fn plan(&self, budget: &Budget) -> Result<Box<dyn Tasks + '_>, SolveError>;

    /// The same plan, where what is slow to make of it may be kept between runs.
    fn plan_with(&self, _: &dyn PlanKeeper, budget: &Budget) -> Result<Box<dyn Tasks + '_>, SolveError> {
        self.plan(budget)
    }

    fn count(&self, budget: &Budget) -> Result<Tally, SolveError> {
        self.plan(budget)?.count_all(budget)
    }
}

/// A setting of the first moves of a count, which are its *head*, and how many settings it stands for.
#[derive(Debug)]
pub(crate) struct Start {
    pub presses: Vector,
    pub weight: BigUint,
}

/// Keeps the starts of one group's count. They depend on the steps by which the head grew, which are lists of moves.
pub(crate) trait PlanKeeper {
    fn load(&self, steps: &[Vec<usize>]) -> Result<Option<Vec<Start>>, SolveError>;

    fn save(&self, steps: &[Vec<usize>], starts: &[Start]) -> Result<(), SolveError>;
}

/// A count as numbered tasks, whose tallies add up.
pub(crate) trait Tasks: Sync {
    fn len(&self) -> u64;

    /// The estimated time of them all.
    fn nanos(&self) -> f64;

    /// Two plans for one group have the same tasks if this and their length are the same.
    fn signature(&self) -> String;

    /// How often all the tasks together count each position.
    fn times_counted(&self) -> BigUint {
        1u8.into()
    }

    /// Advances the meter by one step for each task.
    fn count(&self, tasks: Range<u64>, meter: &Meter) -> Result<Tally, SolveError>;

    fn count_all(&self, budget: &Budget) -> Result<Tally, SolveError> {
        let tally = self.count(0..self.len(), &budget.monitor.meter(self.nanos(), self.len()))?;
        Ok(tally.divided_by(&self.times_counted()))
    }
}
