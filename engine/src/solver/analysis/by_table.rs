//! The distances of any rule, read off its table.

use super::{Census, Findings, Subject};
use crate::budget::{Budget, SolveError, Work};
use crate::method::{Estimated, Method, Terms};
use crate::solver::problem::Problem;

#[derive(Debug)]
struct ByTable(Work);

pub(super) fn offer(subject: &Subject, terms: Terms) -> Result<Box<dyn Census>, SolveError> {
    if terms.method == Method::Sweep && terms.nanos_to_beat.is_finite() {
        return Err(SolveError::Method("a forced sweep uses a table only where its blocks are out of reach"));
    }
    Ok(Box::new(ByTable(subject.problem.plan_table(terms)?.work())))
}

impl Estimated for ByTable {
    fn work(&self) -> Work {
        self.0
    }
}

impl Census for ByTable {
    fn count(&self, problem: &Problem, budget: &Budget) -> Result<Findings, SolveError> {
        count(problem, budget)
    }
}

pub(super) fn count(problem: &Problem, budget: &Budget) -> Result<Findings, SolveError> {
    let table = problem.table(budget)?;
    Ok(Findings::of(table.tally(), table.filled_by))
}
