//! The distances of a rule, counted with two bits for each position and no table.

use std::sync::Arc;

use super::{Census, Findings, Subject, by_table};
use crate::budget::{Budget, SolveError, Work};
use crate::method::{Estimated, Terms};
use crate::provenance::Algorithm;
use crate::retrograde::{BitSearch, StateSpace};
use crate::solver::problem::Problem;
use crate::wiring::Wiring;

#[derive(Debug)]
struct ByBits(BitSearch);

pub(super) fn offer(Subject { problem, .. }: &Subject, terms: Terms) -> Result<Box<dyn Census>, SolveError> {
    if problem.has_loaded_table() {
        return Err(SolveError::Method("the table is at hand"));
    }
    let search = |wiring: &Arc<Wiring>| BitSearch::new(&StateSpace::new(wiring, terms.budget)?, terms);
    let in_short_form = problem.wiring.in_short_form().and_then(|short_form| search(&short_form).ok());
    Ok(Box::new(ByBits(in_short_form.map_or_else(|| search(&problem.wiring), Ok)?)))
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
