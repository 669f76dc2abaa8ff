//! The distances of a rule, counted with two bits for each position and no table.

use super::{Census, Findings, Subject, by_table};
use crate::budget::{Budget, SolveError, Work};
use crate::method::{Estimated, Terms};
use crate::provenance::Algorithm;
use crate::retrograde::{BitSearch, StateSpace};
use crate::solver::problem::Problem;

#[derive(Debug)]
struct ByBits(BitSearch);

pub(super) fn offer(Subject { problem, .. }: &Subject, terms: Terms) -> Result<Box<dyn Census>, SolveError> {
    if problem.has_loaded_table() {
        return Err(SolveError::Method("the table is at hand"));
    }
    Ok(Box::new(ByBits(BitSearch::new(&StateSpace::new(&problem.wiring, terms.budget)?, terms)?)))
}

impl Estimated for ByBits {
    fn work(&self) -> Work {
        self.0.counting()
    }
}

impl Census for ByBits {
    fn count(&self, problem: &Problem, budget: &Budget) -> Result<Findings, SolveError> {
        match self.0.tally(budget)? {
            Some(tally) => Ok(Findings::of(tally, Algorithm::TableOfBits)),
            None => by_table::count(problem, budget),
        }
    }
}
