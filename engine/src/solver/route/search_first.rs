//! A search before a table that takes seconds to fill. It is often done far sooner, but cannot say so in advance.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::attempt::{Attempt, Route};
use super::open::Best;
use super::query::Query;
use super::{descent, unindexed};
use crate::budget::{Budget, SolveError, Work};
use crate::method::{Estimated, Method, Terms};
use crate::solver::problem::Problem;

#[derive(Debug)]
struct SearchFirst {
    by_table: Box<dyn Route>,
    /// The time that the searches of all positions have left between them. After that the table is filled.
    nanos_left: AtomicU64,
}

/// The route by table. Where moves only add, the search seldom ends with a proof, so it does not come first.
pub(super) fn offer(problem: &Problem, terms: Terms) -> Result<Box<dyn Route>, SolveError> {
    let by_table = descent::offer_for_one(problem, terms)?;
    let (nanos, thresholds) = (by_table.work().nanos, &terms.budget.thresholds);
    if nanos < thresholds.search_first_above_nanos || problem.relaxation.is_some() || terms.method != Method::Auto {
        return Ok(by_table);
    }
    // The searches must leave the table its time.
    let search_nanos = (thresholds.share_before_a_table * nanos).min(terms.budget.nanos() - nanos);
    Ok(Box::new(SearchFirst { by_table, nanos_left: (search_nanos as u64).into() }))
}

impl Estimated for SearchFirst {
    fn work(&self) -> Work {
        self.by_table.work()
    }
}

impl Route for SearchFirst {
    fn prepare(&self, problem: &Problem, budget: &Budget) -> Result<(), SolveError> {
        self.by_table.prepare(problem, budget)
    }

    fn may_go_unprepared(&self) -> bool {
        true
    }

    /// So positions take turns, and no two of them fill the table at once.
    fn reads_the_clock(&self) -> bool {
        true
    }

    fn begin<'a>(&'a self, query: Query<'a>, attempt: &mut Attempt<'a>) -> Result<(), SolveError> {
        let (began, time) = (Instant::now(), Duration::from_nanos(self.nanos_left.load(Relaxed)));
        if !time.is_zero() && !query.problem.has_built_table() {
            let proven = search(query.due_by(query.deadline().within(time)))?;
            let spent = began.elapsed().as_nanos() as u64;
            self.nanos_left.update(Relaxed, Relaxed, |left| left.saturating_sub(spent));
            if let Some(best) = proven {
                attempt.best = best;
                return Ok(());
            }
        }
        self.by_table.begin(query, attempt)
    }
}

/// What a search has found by the query's deadline, if that is proven. It keeps nothing, so that the table has room.
fn search(query: Query) -> Result<Option<Best>, SolveError> {
    let (route, deadline) =
        (unindexed::offer(query.problem, Terms::new(query.budget, Method::Auto))?, query.deadline());
    let mut attempt = Attempt::new();
    if route.begin(query, &mut attempt).is_ok()
        && let Some(mut search) = attempt.search.take()
    {
        while !attempt.best.is_proven() && !search.is_spent() && !deadline.passed() {
            search.find(&mut attempt.best, deadline);
            if !attempt.best.is_proven() {
                search.prove(&mut attempt.best, deadline);
            }
        }
    }
    query.budget.monitor.check_cancelled()?;
    Ok(attempt.best.is_proven().then_some(attempt.best))
}
