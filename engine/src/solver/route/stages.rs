//! The stages of solving one position, in the order in which they are tried.
//!
//! They share the best solution and the bound, and end as soon as the two meet. The first stages are tried once. The
//! rest then take turns, for longer in each round, until the time is up. The shares of time are in `calibration.rs`.

use web_time::Instant;

use super::attempt::{Attempt, Route, Slot};
use super::open::{Best, OpenSearch};
use super::query::Query;
use super::{few, nearby, short};
use crate::budget::{Budget, Deadline, SolveError};
use crate::calibration::stages::*;
use crate::method::Method;
use crate::search::{Allowance, OpenCoset};
use crate::solver::answer::Answer;

enum Stage<'a> {
    Position(fn(&mut StagedSearch<'a>) -> Result<(), SolveError>),
    /// A search of each open coset that suits it.
    Coset(Time, fn(&OpenCoset<'a>) -> bool, fn(&mut OpenCoset<'a>, Allowance)),
    /// A search of the whole position for a short answer, which takes its own share of the time.
    FewPresses(Time),
    /// A part of the search of an ordered rule.
    Ordered(Time, fn(&mut dyn OpenSearch, &mut Best, Deadline)),
}

#[derive(Clone, Copy)]
enum Time {
    /// Once, with this share of the time that is left.
    Share(f64),
    /// Once, briefly.
    Brief,
    /// In each round, for so many turns.
    Turns(u32),
    /// In each round, until it has done its own amount of work.
    Unclocked,
    /// In each round, for as long as that has taken so far.
    AsLongAgain,
}

fn stages<'a>() -> [Stage<'a>; 23] {
    use Stage::{Coset, FewPresses, Ordered, Position};
    use Time::{AsLongAgain, Brief, Share, Turns, Unclocked};
    let always = |_: &OpenCoset| true;
    [
        Position(StagedSearch::look_for_a_short_answer),
        Position(StagedSearch::take_a_sure_route),
        Position(StagedSearch::search_nearby),
        Position(StagedSearch::glance_for_few_presses),
        Position(StagedSearch::take_an_unsure_route),
        Coset(Share(1.0), OpenCoset::suits_branching_alone, OpenCoset::branch_alone),
        Coset(Share(1.0), always, OpenCoset::search_locally_at_first),
        Coset(Share(1.0), always, OpenCoset::try_subsets_at_first),
        Coset(Share(SHARE_OF_A_STRUCTURE), OpenCoset::has_a_quick_structure, OpenCoset::search_by_structure),
        Coset(Brief, OpenCoset::has_two_states, OpenCoset::branch),
        Coset(Share(SHARE_OF_A_STRUCTURE), OpenCoset::has_a_slow_structure, OpenCoset::search_by_structure),
        FewPresses(Share(1.0)),
        Coset(Share(SHARE_WITHOUT_ORBITS), OpenCoset::is_symmetric_beyond_proof, OpenCoset::search_symmetric),
        Coset(Share(SHARE_BEFORE_ORBITS), OpenCoset::orbits_may_prove, OpenCoset::search_symmetric),
        Coset(Share(SHARE_OF_ORBITS), OpenCoset::orbits_may_prove, OpenCoset::search_orbits),
        Coset(Share(SHARE_OF_BRANCHING), OpenCoset::branching_may_prove, OpenCoset::branch),
        Coset(Turns(1), always, OpenCoset::search_locally),
        Coset(Turns(2), always, OpenCoset::try_subsets),
        Coset(Turns(1), always, OpenCoset::branch),
        Coset(Turns(1), always, OpenCoset::branch_for_a_bound),
        Ordered(Unclocked, |search, best, deadline| search.find(best, deadline)),
        Ordered(Unclocked, |search, best, deadline| search.prove(best, deadline)),
        Ordered(AsLongAgain, |search, best, deadline| search.shorten(best, deadline)),
    ]
}

/// The route that was chosen for all the positions of a problem.
#[derive(Debug)]
pub(super) struct ChosenRoute {
    pub route: Box<dyn Route>,
    /// The estimated time to prove one answer.
    pub nanos: f64,
    /// Whether it proves every answer so soon that no other stage could help.
    pub is_quick: bool,
}

type Choose<'a> = &'a dyn Fn() -> Result<&'a ChosenRoute, SolveError>;

/// One position on its way through the stages.
pub(super) struct StagedSearch<'a> {
    query: Query<'a>,
    /// Choosing may take long the first time, so a stage asks only when it must.
    choose: Choose<'a>,
    choice: Option<Result<&'a ChosenRoute, SolveError>>,
    /// The time for a look that comes even before the choice, where short answers are the rule.
    first_look_nanos: Option<f64>,
    attempt: Attempt<'a>,
    has_searched_nearby: bool,
    /// Any solution will do, so the search ends with its first.
    pub is_content_with_any: bool,
    /// Why the route has given nothing.
    failure: Option<SolveError>,
}

impl<'a> StagedSearch<'a> {
    pub fn new(query: Query<'a>, choose: Choose<'a>, first_look_nanos: Option<f64>) -> Self {
        Self {
            query,
            choose,
            choice: None,
            first_look_nanos,
            attempt: Attempt::new(),
            has_searched_nearby: false,
            is_content_with_any: false,
            failure: None,
        }
    }

    /// A solution with its bound, or `None` if there is none.
    pub fn run(mut self) -> Result<Option<Answer>, SolveError> {
        let (budget, deadline) = (self.query.budget, self.query.deadline());
        for stage in &stages() {
            if let (Stage::Position(run), false) = (stage, self.attempt.best.is_proven()) {
                run(&mut self)?;
            }
        }
        if self.attempt.is_searching() {
            let (long_search, attempt) = (self.long_search_ahead(), &mut self.attempt);
            take_turns(budget, deadline, |stage, slot| {
                match (stage, &mut attempt.search) {
                    (&Stage::Coset(_, suits, search), _) => attempt.search_cosets(suits, search, slot, budget),
                    (Stage::FewPresses(_), _) if let Some(nanos) = long_search => {
                        few::look(&self.query, SHARE_OF_A_LONG_ROUTE * nanos, attempt);
                    }
                    (Stage::Ordered(_, part), Some(search)) => {
                        part(&mut **search, &mut attempt.best, slot.deadline);
                        if attempt.best.solution.is_some() {
                            budget.monitor.report_best(attempt.best.cost, attempt.best.lower_bound);
                        }
                    }
                    _ => {}
                }
                attempt.is_searching() && !(self.is_content_with_any && attempt.best.solution.is_some())
            });
            budget.monitor.report_best(0, 0);
            budget.monitor.check_cancelled()?;
            if attempt.search.as_ref().is_some_and(|search| search.is_spent()) {
                self.failure = Some(SolveError::Outgrown(budget.memory));
            }
        }
        // A route that failed has left no goal, and closing none would pass for a proof.
        if !self.attempt.goals.is_empty() {
            self.attempt.close_goals();
        }
        // A route that was thought sure has run out of time after all.
        if !self.attempt.best.is_proven() && !self.has_searched_nearby && !self.is_forced() {
            nearby::search(&self.query, &mut self.attempt.best);
        }
        let is_proven = self.attempt.best.is_proven();
        match self.attempt.into_answer() {
            None if !is_proven => Err(self.failure.unwrap_or(SolveError::Unfinished(budget.time))),
            answer => Ok(answer),
        }
    }

    fn choice(&mut self) -> Result<&'a ChosenRoute, SolveError> {
        self.choice.get_or_insert_with(self.choose).clone()
    }

    /// A method that is forced gets no help from the others.
    fn is_forced(&self) -> bool {
        self.query.problem.method != Method::Auto
    }

    fn has_a_sure_route(&mut self) -> bool {
        let nanos_allowed = self.query.budget.nanos();
        self.choice().is_ok_and(|choice| choice.nanos <= nanos_allowed)
    }

    fn look_for_a_short_answer(&mut self) -> Result<(), SolveError> {
        let Query { problem, budget, .. } = self.query;
        let nanos = self.first_look_nanos.or_else(|| {
            let route_nanos = self.choice().ok()?.nanos;
            let is_long = route_nanos > budget.thresholds.look_first_above_nanos && !problem.has_built_table();
            is_long.then(|| (SHARE_OF_A_LOOK * route_nanos).min(LONGEST_LOOK))
        });
        if let Some(nanos) = nanos.filter(|_| !self.is_forced()) {
            short::look(&self.query, nanos, &mut self.attempt.best);
        }
        Ok(())
    }

    fn take_a_sure_route(&mut self) -> Result<(), SolveError> {
        let _excuse = self.has_a_sure_route().then(|| self.query.budget.monitor.excuse());
        if self.has_a_sure_route() || self.choice().is_err() { self.take_the_route() } else { Ok(()) }
    }

    /// It needs no preparation, so it serves where the route is refused, or may search until the time is up.
    fn search_nearby(&mut self) -> Result<(), SolveError> {
        if !self.is_forced() && (self.failure.is_some() || !self.has_a_sure_route()) {
            self.has_searched_nearby = true;
            nearby::search(&self.query, &mut self.attempt.best);
        }
        Ok(())
    }

    /// The time of the search that lies ahead, if that is long. A search for a few presses proves too little for others.
    fn long_search_ahead(&mut self) -> Option<f64> {
        let route_nanos = self.choice().map_or(f64::INFINITY, |choice| choice.nanos);
        let is_unanswered = self.failure.is_some() || self.attempt.is_searching() || !self.has_a_sure_route();
        let is_long = route_nanos >= self.query.budget.thresholds.few_presses_above_nanos;
        (is_unanswered && is_long && !self.is_forced()).then_some(route_nanos)
    }

    /// Where the route is refused, no later stage comes. The refusal must not be long in coming, either.
    fn glance_for_few_presses(&mut self) -> Result<(), SolveError> {
        match self.long_search_ahead() {
            Some(_) if self.failure.is_some() => few::look(&self.query, LOOK_BEFORE_A_REFUSAL, &mut self.attempt),
            Some(_) => few::glance(&self.query, &mut self.attempt),
            None => {}
        }
        self.query.budget.monitor.check_cancelled()
    }

    fn take_an_unsure_route(&mut self) -> Result<(), SolveError> {
        if self.has_a_sure_route() || self.choice().is_err() { Ok(()) } else { self.take_the_route() }
    }

    fn take_the_route(&mut self) -> Result<(), SolveError> {
        let Query { problem, position, budget, .. } = self.query;
        let outcome = match self.choice() {
            Ok(choice) => choice.route.begin(self.query, &mut self.attempt),
            Err(refusal) => problem.refuse_unless_ruled_out(refusal, position, budget),
        };
        match outcome {
            Err(error @ (SolveError::Cancelled | SolveError::DamagedTable)) => return Err(error),
            Err(failure) => (self.attempt.goals, self.failure) = (Vec::new(), Some(failure)),
            Ok(()) if self.attempt.is_searching() => {}
            Ok(()) => self.attempt.close_goals(),
        }
        Ok(())
    }
}

/// Gives each stage that searches its time, round after round, until `run` says that there is no more to do.
fn take_turns<'a>(budget: &Budget, deadline: Deadline, mut run: impl FnMut(&Stage<'a>, Slot) -> bool) {
    let mut turn = FIRST_TURN;
    for round in 0.. {
        let mut round_began = None;
        for stage in &stages() {
            let (Stage::Coset(time, ..) | Stage::FewPresses(time) | Stage::Ordered(time, _)) = stage else { continue };
            let recurs = !matches!(time, Time::Share(_) | Time::Brief);
            if recurs && round_began.is_none() {
                round_began = Some(Instant::now());
                turn = turn.min(deadline.left() / TURNS_IN_A_ROUND).max(SHORTEST_TURN);
            }
            let own_deadline = match *time {
                _ if round > 0 && !recurs => continue,
                Time::Share(share) => deadline.share(share),
                Time::Brief => deadline.share(SHARE_OF_A_BRIEF_TRY).within(BRIEF_TRY),
                Time::Turns(turns) => deadline.within(turns * turn),
                Time::Unclocked => deadline,
                Time::AsLongAgain => deadline.within(round_began.map_or(turn, |began| began.elapsed()).max(FIRST_TURN)),
            };
            let nanos = if recurs { turn.as_nanos() as f64 } else { budget.nanos() };
            if deadline.passed() || !run(stage, Slot { deadline: own_deadline, nanos }) {
                return;
            }
        }
        turn *= GROWTH;
    }
}

/// Searches one coset by itself, until its cheapest presses are proven or the time is up.
pub(super) fn settle(coset: &mut OpenCoset, budget: &Budget, deadline: Deadline) {
    take_turns(budget, deadline, |stage, Slot { deadline, nanos }| {
        if let Stage::Coset(_, suits, search) = stage
            && !coset.best.is_proven()
            && suits(coset)
        {
            search(coset, Allowance { deadline, nanos, bytes: budget.room(), ceiling: usize::MAX, report: &|_, _| () });
        }
        !coset.best.is_proven()
    });
}
