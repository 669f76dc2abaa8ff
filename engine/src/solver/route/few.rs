//! A search for a solution of a few presses, which the searches of a vast coset may miss.

use std::time::Duration;

use super::attempt::Attempt;
use super::query::Query;
use crate::calibration::stages::*;
use crate::provenance::Algorithm;
use crate::search::{Allowance, few};
use crate::solver::solution::Solution;

/// A brief search, whose work does not depend on the clock.
pub(super) fn glance(query: &Query, attempt: &mut Attempt) {
    search(query, GLANCE_FOR_FEW_PRESSES, query.deadline().left(), attempt);
}

/// A search for a share of the time that is left, and at most `most_nanos`.
pub(super) fn look(query: &Query, most_nanos: f64, attempt: &mut Attempt) {
    let left = query.deadline().left().as_nanos() as f64;
    let [of_a_short_time, of_a_long_time] = SHARES_FOR_FEW_PRESSES.map(|share| share * left);
    let nanos = of_a_short_time.min(LONG_LOOK_FOR_FEW_PRESSES).max(of_a_long_time).min(most_nanos);
    search(query, nanos, Duration::from_nanos(nanos as u64), attempt);
}

fn search(query: &Query, nanos: f64, time: Duration, attempt: &mut Attempt) {
    let &Query { problem, position, budget, .. } = query;
    let Ok(linear) = problem.linear() else { return };
    let known_bound = attempt.lower_bound();
    let allowance = Allowance {
        deadline: query.deadline().within(time),
        nanos,
        bytes: budget.room(),
        ceiling: attempt.cost(),
        report: &|cost, bound| budget.monitor.report_best(cost, bound.max(known_bound)),
    };
    let Some(found) = few::search(linear.system(), &linear.projection.apply(position), allowance) else { return };
    let solution = Solution::from_dials(&linear.wiring, position, &found.solution);
    attempt.best.offer(Some(solution), found.cost, Algorithm::FewPresses);
    attempt.best.raise(found.lower_bound, Algorithm::FewPresses);
    attempt.has_a_lucky_find = true;
}
