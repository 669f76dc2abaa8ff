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

    fn count(&self, budget: &Budget) -> Result<Tally, SolveError> {
        self.plan(budget)?.count_all(budget)
    }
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
