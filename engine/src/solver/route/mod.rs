//! The ways from a position to its solutions. One *route* is chosen for all the positions of a problem, and it is one
//! of the [`stages`] that each position goes through.

mod open;
mod query;

mod few;
mod informed;
mod nearby;
mod packing;
mod paths;
mod short;
mod steered;
mod symmetric;

mod attempt;

mod stages;

mod cosets;
mod descent;
mod frontiers;
mod residues;
mod unindexed;
mod words;

mod aims;
mod search_first;

use super::answer::{Answer, Solutions};
use super::lazy::Lazy;
use super::problem::Problem;
use super::solution::Solution;
use crate::budget::{Budget, SolveError};
use crate::method::{Candidate, Method, Terms, choose};
use crate::vector::Vector;
use attempt::Route;
use cosets::Wanted;
use query::Query;
use stages::{ChosenRoute, StagedSearch};

const TO_ONE_SOLUTION: [Candidate<Problem, dyn Route>; 3] = [
    Candidate::new(|problem, terms| aims::offer(problem, Wanted::One, terms), &[Method::Sweep]),
    Candidate::new(search_first::offer, &[Method::Depth, Method::Sweep]),
    Candidate::new(unindexed::offer, &[]),
];

const TO_ALL_SOLUTIONS: [Candidate<Problem, dyn Route>; 2] = [
    Candidate::new(|problem, terms| aims::offer(problem, Wanted::All, terms), &[]),
    Candidate::new(descent::offer, &[]),
];

/// Chooses the routes of one problem on first use, and keeps them.
#[derive(Debug, Default)]
pub(super) struct Router {
    to_one: Lazy<ChosenRoute>,
    to_all: Lazy<Box<dyn Route>>,
    to_fewest_runs: descent::Descent,
    first_look_nanos: Option<f64>,
}

impl Router {
    /// For a problem whose answers are mostly short. It looks for one for this long before it prepares anything.
    pub fn looking_first(nanos: f64) -> Self {
        Self { first_look_nanos: Some(nanos), ..Self::default() }
    }

    #[inline]
    fn to_one(&self, problem: &Problem, budget: &Budget) -> Result<&ChosenRoute, SolveError> {
        self.to_one.get_or_prepare(|| {
            let route = match problem.method {
                // With a table that has been loaded there is nothing to choose.
                _ if problem.has_loaded_table() => Box::new(descent::Descent::default()),
                Method::Classes => {
                    return Err(SolveError::Method("counting by class analyses a rule, but does not solve a position"));
                }
                method => choose_route(&TO_ONE_SOLUTION, problem, Terms::new(budget, method))?,
            };
            let nanos = route.work().nanos;
            let is_quick =
                nanos <= budget.thresholds.look_first_above_nanos && nanos.is_finite() && !route.reads_the_clock();
            Ok(ChosenRoute { route, nanos, is_quick })
        })
    }

    /// The estimated time to prove one answer.
    pub fn nanos(&self, problem: &Problem, budget: &Budget) -> f64 {
        self.to_one(problem, budget).map_or(f64::INFINITY, |choice| choice.nanos)
    }

    #[inline]
    pub fn is_instant(&self) -> bool {
        self.to_one.get().is_some_and(|choice| choice.route.is_instant())
    }

    pub fn prepare(&self, problem: &Problem, budget: &Budget) -> Result<(), SolveError> {
        self.to_one(problem, budget)?.route.prepare(problem, budget)
    }

    pub fn may_go_unprepared(&self, problem: &Problem, budget: &Budget) -> Result<bool, SolveError> {
        Ok(self.to_one(problem, budget)?.route.may_go_unprepared())
    }

    pub fn reads_the_clock(&self, problem: &Problem, budget: &Budget) -> bool {
        self.to_one(problem, budget).is_ok_and(|choice| choice.route.reads_the_clock())
    }

    /// A solution with its bound, or `None` if there is none.
    #[inline]
    pub fn solve(&self, problem: &Problem, position: &Vector, budget: &Budget) -> Result<Option<Answer>, SolveError> {
        let query = Query::new(problem, position, budget);
        match self.to_one.get() {
            // Every other stage would be passed over, and merely setting them up takes longer than a small position.
            Some(choice) if choice.is_quick && self.first_look_nanos.is_none() => {
                choice.route.solve(&query).or_else(|_| self.solve_by_stages(query, false))
            }
            _ => self.solve_by_stages(query, false),
        }
    }

    /// Whether there is a solution. It ends with the first that it finds.
    pub fn finds_any(&self, problem: &Problem, position: &Vector, budget: &Budget) -> Result<bool, SolveError> {
        Ok(self.solve_by_stages(Query::new(problem, position, budget), true)?.is_some())
    }

    #[cold]
    fn solve_by_stages(&self, query: Query, is_content_with_any: bool) -> Result<Option<Answer>, SolveError> {
        let budget = &query.budget.timed();
        let choose = || self.to_one(query.problem, budget);
        let query = Query::new(query.problem, query.position, budget).due_by(budget.deadline());
        let mut search = StagedSearch::new(query, &choose, self.first_look_nanos);
        search.is_content_with_any = is_content_with_any;
        search.run()
    }

    /// Counts the shortest solutions, and lists the first `keep`.
    pub fn all(
        &self,
        problem: &Problem,
        position: &Vector,
        keep: usize,
        budget: &Budget,
    ) -> Result<Solutions, SolveError> {
        let terms = Terms::new(budget, Method::Auto);
        match self.to_all.get_or_prepare(|| choose_route(&TO_ALL_SOLUTIONS, problem, terms)) {
            Ok(route) => {
                let _excuse =
                    (!route.reads_the_clock() && route.work().nanos <= budget.nanos()).then(|| budget.monitor.excuse());
                route.all(&Query::new(problem, position, budget), keep)
            }
            Err(refusal) => problem.refuse_unless_ruled_out(refusal, position, budget).map(|()| Solutions::default()),
        }
    }

    /// Among the shortest solutions of a solvable position of an ordered rule, the first with the fewest runs.
    pub fn fewest_runs(&self, problem: &Problem, position: &Vector, budget: &Budget) -> Result<Solution, SolveError> {
        self.to_fewest_runs.fewest_runs(&Query::new(problem, position, budget))
    }
}

fn choose_route(
    candidates: &[Candidate<Problem, dyn Route>],
    problem: &Problem,
    terms: Terms,
) -> Result<Box<dyn Route>, SolveError> {
    let route = choose(candidates, problem, terms.content_with(terms.budget.thresholds.table_above_nanos))?;
    if !route.always_answers() {
        terms.budget.admit(route.work())?;
    }
    Ok(route)
}
