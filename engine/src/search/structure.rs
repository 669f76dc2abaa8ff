//! What the searches that rest on some structure of the quiet patterns have in common.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::incumbent::Incumbent;
use super::shortest::Shortest;
use crate::budget::Deadline;
use crate::vector::Vector;

/// What one search is given for one turn at one coset.
#[derive(Clone, Copy)]
pub(crate) struct Allowance<'a> {
    pub deadline: Deadline<'a>,
    /// Work that cannot stop halfway is begun only if its estimate is within this.
    pub nanos: f64,
    /// The memory that it may fill, and must give back.
    pub bytes: usize,
    /// Presses that cost this much would lose to the solution of another goal. So they need not be looked for, and the
    /// coset is settled once its bound is this high.
    pub ceiling: usize,
    /// Is told the best cost and the bound, as they improve.
    pub report: &'a (dyn Fn(usize, usize) + Sync),
}

/// A search that only some groups allow, and that is then far quicker than branch and bound.
pub(super) trait Structure: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The estimated time to prove a typical answer.
    fn nanos(&self) -> f64;

    /// Raises the bound of a coset, in far less time than a search takes.
    fn bound(&self, _best: &mut Incumbent<Vector>, _: Allowance) {}

    /// Improves the solution and the bound of a coset. If it gets to the end, it has met all the cheapest presses, and
    /// gives their number and the first `keep`.
    fn search(&self, best: &mut Incumbent<Vector>, keep: usize, allowance: Allowance) -> Option<Shortest>;
}

/// Checks a structure's search of one coset against the walk, and that a ceiling gives a bound in its place.
#[cfg(test)]
pub(super) fn check_against_the_walk(structure: &dyn Structure, group: &crate::algebra::Group, start: &Vector) {
    const KEEP: usize = 5;
    let (budget, costs) = (crate::Budget::default(), &group.costs);
    let walked = super::walk::shortest(&group.patterns.rows, start.clone(), KEEP, costs);
    let allowance = Allowance::ample(&budget);

    let mut best = Incumbent::new(start.clone(), costs.of(start));
    let found = structure.search(&mut best, KEEP, allowance).unwrap();
    assert_eq!((best.cost, best.lower_bound, found.count), (walked.cost, walked.cost, walked.count));

    let mut bounded = Incumbent::new(start.clone(), costs.of(start));
    structure.bound(&mut bounded, allowance);
    assert!(bounded.lower_bound <= walked.cost);
    structure.search(&mut bounded, 1, Allowance { ceiling: walked.cost, ..allowance });
    assert_eq!(bounded.lower_bound, walked.cost);
    assert_eq!(found.into_sorted(costs), walked.into_sorted(costs));
}

#[cfg(test)]
impl<'a> Allowance<'a> {
    pub fn ample(budget: &'a crate::Budget) -> Self {
        let deadline = budget.deadline();
        Self { deadline, nanos: 1e12, bytes: budget.room(), ceiling: usize::MAX, report: &|_, _| () }
    }
}
