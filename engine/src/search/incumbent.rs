//! The best solution and the best bound so far, which several searches improve in turn.

use super::shortest::Shortest;
use crate::provenance::{Algorithm, Provenance};
use crate::vector::Vector;
use crate::wiring::Costs;

pub(crate) struct Incumbent<Solution> {
    pub solution: Solution,
    /// `usize::MAX` while there is no solution.
    pub cost: usize,
    /// No solution costs less. `usize::MAX` means that there is none.
    pub lower_bound: usize,
    /// The methods that have improved either.
    pub provenance: Provenance,
}

impl<Solution> Incumbent<Solution> {
    pub fn new(solution: Solution, cost: usize) -> Self {
        Self { solution, cost, lower_bound: 0, provenance: Provenance::default() }
    }

    /// Takes a solution if it is cheaper.
    pub fn offer(&mut self, solution: Solution, cost: usize, found_by: Algorithm) {
        if cost < self.cost {
            (self.solution, self.cost) = (solution, cost);
            self.provenance.add(found_by);
        }
    }

    /// Notes that every solution that costs less than `bound` has been offered.
    pub fn raise(&mut self, bound: usize, proven_by: Algorithm) {
        if bound.min(self.cost) > self.lower_bound {
            self.lower_bound = bound.min(self.cost);
            self.provenance.add(proven_by);
        }
    }

    /// Takes whatever another search of the same coset has found better.
    pub fn take_in(&mut self, other: Self) {
        if other.cost < self.cost {
            (self.solution, self.cost) = (other.solution, other.cost);
        }
        self.lower_bound = self.lower_bound.max(other.lower_bound);
        self.provenance.add(other.provenance);
    }

    pub fn is_proven(&self) -> bool {
        self.lower_bound >= self.cost
    }
}

impl Incumbent<Vector> {
    /// Offers the first of the cheapest presses that a search has met, if it has met any.
    pub(super) fn offer_first(&mut self, found: &Shortest, costs: &Costs, found_by: Algorithm) {
        if let Some(presses) = found.first(costs) {
            self.offer(presses.clone(), found.cost, found_by);
        }
    }
}
