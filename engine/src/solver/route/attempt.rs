//! What the stages of solving one position share: the best solution, the bound, and the searches that are under way.

use super::open::{Best, OpenSearch};
use super::query::Query;
use crate::budget::{Budget, Deadline, SolveError};
use crate::method::Estimated;
use crate::provenance::Provenance;
use crate::search::{Allowance, Incumbent, OpenCoset};
use crate::solver::answer::{Answer, Solutions};
use crate::solver::problem::Problem;
use crate::solver::solution::Solution;
use crate::vector::Vector;

/// A method for whole positions. Its work is that of proving the first answer.
pub(super) trait Route: Estimated {
    /// Does now whatever all positions share.
    fn prepare(&self, _: &Problem, _: &Budget) -> Result<(), SolveError> {
        Ok(())
    }

    /// Whether a few positions may well be answered without that preparation.
    fn may_go_unprepared(&self) -> bool {
        false
    }

    fn reads_the_clock(&self) -> bool {
        false
    }

    /// Whether any position takes only a few words of arithmetic.
    fn is_instant(&self) -> bool {
        false
    }

    /// A solution with its bound, or `None` if there is none. This is for a route that opens no search.
    fn solve(&self, _: &Query) -> Result<Option<Answer>, SolveError> {
        Err(SolveError::Method("it only begins a search"))
    }

    /// Gives an attempt its answer, or opens the searches that the later stages carry on.
    fn begin<'a>(&'a self, query: Query<'a>, attempt: &mut Attempt<'a>) -> Result<(), SolveError> {
        attempt.take_in(self.solve(&query)?);
        Ok(())
    }

    /// Counts the shortest solutions, and lists the first `keep`.
    fn all(&self, _: &Query, _keep: usize) -> Result<Solutions, SolveError> {
        Err(SolveError::Method("it finds only one solution"))
    }
}

/// The presses that reach one goal, while the cosets of some of their groups are still being searched.
pub(super) struct OpenGoal<'a> {
    pub cosets: Vec<OpenCoset<'a>>,
    /// The cost of the presses outside those.
    pub settled_cost: usize,
    /// Without all the quiet patterns, the bounds of the cosets say nothing of the goal's.
    pub has_all_patterns: bool,
    /// A bound that holds all the same.
    pub covering_bound: usize,
    /// The whole solution, given the presses of each coset.
    pub assemble: Assemble<'a>,
}

type Assemble<'a> = Box<dyn FnOnce(Vec<Vector>) -> Solution + 'a>;

impl OpenGoal<'_> {
    fn cost(&self) -> usize {
        self.settled_cost + self.cosets.iter().map(|coset| coset.best.cost).sum::<usize>()
    }

    fn bound_of_cosets(&self) -> usize {
        self.settled_cost + self.cosets.iter().map(|coset| coset.best.lower_bound).sum::<usize>()
    }

    fn lower_bound(&self) -> usize {
        self.covering_bound.max(if self.has_all_patterns { self.bound_of_cosets() } else { 0 })
    }

    fn into_solution(self) -> Solution {
        let mut provenance = Provenance::default();
        self.cosets.iter().for_each(|coset| provenance.add(coset.best.provenance));
        (self.assemble)(self.cosets.into_iter().map(|coset| coset.best.solution).collect()).found_by(provenance)
    }
}

/// The time that one stage has, and the estimate that work which cannot stop halfway must be within.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    pub deadline: Deadline<'a>,
    pub nanos: f64,
}

pub(super) struct Attempt<'a> {
    pub best: Best,
    pub goals: Vec<OpenGoal<'a>>,
    pub search: Option<Box<dyn OpenSearch + 'a>>,
    /// Whether the best solution came by luck. No search then needs to find those that tie with it.
    pub has_a_lucky_find: bool,
    /// The least bound among the goals that the route has answered for.
    bound_of_answers: usize,
}

impl<'a> Attempt<'a> {
    pub fn new() -> Self {
        Self {
            best: Incumbent::new(None, usize::MAX),
            goals: Vec::new(),
            search: None,
            has_a_lucky_find: false,
            bound_of_answers: usize::MAX,
        }
    }

    /// Takes the answer for some of the goals. Of equally cheap solutions it keeps the first by its moves.
    pub fn take_in(&mut self, answer: Option<Answer>) {
        let (solution, lower_bound) = match answer {
            Some(Answer::Shortest(solution)) => (solution, usize::MAX),
            Some(Answer::BestFound { solution, lower_bound }) => (solution, lower_bound),
            _ => return,
        };
        self.bound_of_answers = self.bound_of_answers.min(lower_bound);
        if self.best.solution.as_ref().is_none_or(|best| solution.playing_order(best).is_lt()) {
            self.best.cost = solution.cost;
            self.best.solution = Some(solution);
        }
    }

    /// The cost of the best solution so far, which may still be in an open goal.
    pub fn cost(&self) -> usize {
        self.goals.iter().map(OpenGoal::cost).fold(self.best.cost, usize::min)
    }

    /// The best bound so far.
    pub fn lower_bound(&self) -> usize {
        let of_goals = self.goals.iter().map(OpenGoal::lower_bound).min().unwrap_or(0).min(self.bound_of_answers);
        self.best.lower_bound.max(of_goals).min(self.cost())
    }

    /// Whether some search could still improve the solution or the bound.
    pub fn is_searching(&self) -> bool {
        let is_open = self.search.as_ref().is_some_and(|search| !search.is_spent());
        !self.best.is_proven() && (is_open || self.open_cosets().next().is_some())
    }

    /// The cost above which a coset cannot give the best solution, nor one that ties with it.
    fn ceiling(&self, goal: usize, coset: usize) -> usize {
        let own = &self.goals[goal];
        if !own.has_all_patterns {
            return usize::MAX;
        }
        let rivals = self.goals.iter().enumerate().filter(|&(other, _)| other != goal);
        let above_the_best = self.best.cost.saturating_add(usize::from(!self.has_a_lucky_find));
        let ceiling = rivals.map(|(_, rival)| rival.cost() + 1).fold(above_the_best, usize::min);
        ceiling.saturating_sub(own.bound_of_cosets() - own.cosets[coset].best.lower_bound)
    }

    /// The numbers of each goal and coset that is not settled.
    fn open_cosets(&self) -> impl Iterator<Item = (usize, usize)> {
        let all = self.goals.iter().enumerate().flat_map(|(goal, own)| (0..own.cosets.len()).map(move |at| (goal, at)));
        all.filter(|&(goal, coset)| !self.goals[goal].cosets[coset].is_settled(self.ceiling(goal, coset)))
    }

    /// Gives each open coset that `suits` a search an equal share of its time.
    pub fn search_cosets(
        &mut self,
        suits: fn(&OpenCoset<'a>) -> bool,
        search: fn(&mut OpenCoset<'a>, Allowance),
        Slot { deadline, nanos }: Slot,
        budget: &Budget,
    ) {
        let open: Vec<_> = self.open_cosets().filter(|&(goal, coset)| suits(&self.goals[goal].cosets[coset])).collect();
        for (done, &(goal, coset)) in open.iter().enumerate() {
            let ceiling = self.ceiling(goal, coset);
            let (own, best) = (&self.goals[goal], &self.goals[goal].cosets[coset].best);
            let (other_cost, other_bound) = (own.cost() - best.cost, own.bound_of_cosets() - best.lower_bound);
            let rivals = self.goals.iter().enumerate().filter(|&(other, _)| other != goal).map(|(_, rival)| rival);
            let rival_cost = rivals.clone().map(OpenGoal::cost).fold(self.best.cost, usize::min);
            let rival_bound = if own.has_all_patterns {
                rivals.map(OpenGoal::lower_bound).fold(self.best.cost, usize::min)
            } else {
                own.covering_bound
            };
            let report = |cost: usize, bound: usize| {
                budget.monitor.report_best(rival_cost.min(other_cost + cost), rival_bound.min(other_bound + bound));
            };
            let coset = &mut self.goals[goal].cosets[coset];
            if !coset.is_settled(ceiling) && !deadline.passed() {
                let deadline = deadline.share_among(open.len() - done);
                search(coset, Allowance { deadline, nanos, bytes: budget.room(), ceiling, report: &report });
                report(coset.best.cost, coset.best.lower_bound);
            }
        }
    }

    /// Ends the searches of the cosets, and takes in what they and the route have proven for all the goals together.
    pub fn close_goals(&mut self) {
        let least_cost = self.goals.iter().map(OpenGoal::cost).min();
        for goal in std::mem::take(&mut self.goals) {
            self.bound_of_answers = self.bound_of_answers.min(goal.lower_bound());
            if Some(goal.cost()) == least_cost {
                self.take_in(Some(Answer::Shortest(goal.into_solution())));
            }
        }
        // An open search answers for no goal by itself, and raises the bound as it goes.
        if self.search.is_none() {
            self.best.lower_bound = self.best.lower_bound.max(self.bound_of_answers.min(self.best.cost));
        }
    }

    /// The best solution with its bound, or `None` if there is none to give.
    pub fn into_answer(self) -> Option<Answer> {
        let Incumbent { solution, lower_bound, provenance, .. } = self.best;
        Some(Answer::bounded_by(solution?.found_by(provenance), lower_bound))
    }
}
