//! The one interface of all methods, and the one chooser among them.
//!
//! Each kind of task, such as searching a group or filling a table, has a list of [`Candidate`]s and a trait for
//! running them. Asked for an offer, a method either says why it cannot serve or returns itself, ready to run and
//! with an estimate of its work. So a new method is one module, and one line in a list.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::budget::{Budget, SolveError, Work};

/// A way of working. Proven solutions and counts are the same by every method that can serve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Whichever is estimated to take least time.
    #[default]
    Auto,
    /// A table filled one distance at a time. It serves every rule whose table fits.
    Depth,
    /// One move at a time, in blocks. It serves order-free rules.
    Sweep,
    /// Counting by classes of moves. It analyses order-free rules with two states.
    Classes,
}

/// What every method says of itself once it has agreed to serve.
///
/// A [`Solver`](crate::Solver) holds methods, and it was released with all of these bounds.
pub(crate) trait Estimated: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// What it would take to prove its result.
    fn work(&self) -> Work;

    /// Whether it gives a result even when it has less time than that, such as its best so far and a bound.
    fn always_answers(&self) -> bool {
        false
    }
}

/// One line in a list of methods.
pub(crate) struct Candidate<Task, Runner: ?Sized> {
    pub offer: fn(&Task, Terms) -> Result<Box<Runner>, SolveError>,
    /// Besides [`Method::Auto`], the choices under which it is asked.
    pub forced_by: &'static [Method],
}

/// What a method is told when it is asked for an offer.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub budget: &'a Budget,
    pub method: Method,
    /// An offer that takes no longer than this is accepted without asking the rest.
    pub good_enough_nanos: f64,
    /// The time of the best admitted offer so far. A method may decline if its own estimate would take longer.
    pub nanos_to_beat: f64,
}

impl<'a> Terms<'a> {
    pub fn new(budget: &'a Budget, method: Method) -> Self {
        Self { budget, method, good_enough_nanos: 0.0, nanos_to_beat: f64::INFINITY }
    }

    pub fn content_with(self, good_enough_nanos: f64) -> Self {
        Self { good_enough_nanos, ..self }
    }
}

/// How an offer stands with the budget, best first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Standing {
    Admitted,
    BestEffort,
    Refused,
}

/// Asks each candidate in turn, and returns the quickest that the budget admits. Failing that, it is the quickest that
/// always answers, and failing that the quickest of all, whose work the caller will find refused.
///
/// # Errors
/// If none serves. The reason is the first that names a limit, or else the first of all.
pub(crate) fn choose<Task, Runner: Estimated + ?Sized>(
    candidates: &[Candidate<Task, Runner>],
    task: &Task,
    mut terms: Terms,
) -> Result<Box<Runner>, SolveError> {
    let mut best: Option<((Standing, f64), Box<Runner>)> = None;
    let mut reasons = Vec::new();
    for candidate in candidates {
        if terms.method != Method::Auto && !candidate.forced_by.contains(&terms.method) {
            continue;
        }
        let runner = match (candidate.offer)(task, terms) {
            Ok(runner) => runner,
            Err(SolveError::Cancelled) => return Err(SolveError::Cancelled),
            Err(reason) => {
                reasons.push(reason);
                continue;
            }
        };
        let work = runner.work();
        if work.nanos <= terms.good_enough_nanos && work.bytes <= terms.budget.memory as f64 {
            return Ok(runner);
        }
        let standing = if terms.budget.admit(work).is_ok() {
            terms.nanos_to_beat = terms.nanos_to_beat.min(work.nanos);
            Standing::Admitted
        } else if runner.always_answers() {
            Standing::BestEffort
        } else {
            Standing::Refused
        };
        let rank = (standing, work.nanos);
        if best.as_ref().is_none_or(|(best_rank, _)| rank < *best_rank) {
            best = Some((rank, runner));
        }
    }
    if let Some((_, runner)) = best {
        return Ok(runner);
    }
    let names_a_limit = |reason: &&SolveError| !matches!(reason, SolveError::Method(_));
    let reason = reasons.iter().find(names_a_limit).or(reasons.first());
    Err(reason.cloned().unwrap_or(SolveError::Method("it does not do this kind of work")))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// An offer of this many nanoseconds, and whether it always answers.
    #[derive(Debug, PartialEq)]
    struct Fixed(u32, bool);

    impl Estimated for Fixed {
        fn work(&self) -> Work {
            Work::time(self.0.into())
        }

        fn always_answers(&self) -> bool {
            self.1
        }
    }

    const CANDIDATES: [Candidate<(), Fixed>; 4] = [
        Candidate { offer: |(), _| Err(SolveError::Method("never")), forced_by: &[Method::Classes] },
        Candidate { offer: |(), _| Ok(Box::new(Fixed(90, true))), forced_by: &[] },
        Candidate { offer: |(), _| Ok(Box::new(Fixed(50, false))), forced_by: &[Method::Depth] },
        Candidate { offer: |(), _| Ok(Box::new(Fixed(20, false))), forced_by: &[Method::Depth] },
    ];

    fn chosen(nanos: u64, method: Method, good_enough_nanos: f64) -> Result<u32, SolveError> {
        let budget = Budget { time: Duration::from_nanos(nanos), ..Budget::default() };
        Ok(choose(&CANDIDATES, &(), Terms::new(&budget, method).content_with(good_enough_nanos))?.0)
    }

    #[test]
    fn the_quickest_admitted_offer_wins_and_then_one_that_always_answers() {
        assert_eq!(chosen(100, Method::Auto, 0.0), Ok(20));
        assert_eq!(chosen(100, Method::Auto, 60.0), Ok(50));
        assert_eq!(chosen(10, Method::Auto, 0.0), Ok(90));
        assert_eq!(chosen(10, Method::Depth, 0.0), Ok(20));
        assert_eq!(chosen(100, Method::Classes, 0.0), Err(SolveError::Method("never")));
    }
}
