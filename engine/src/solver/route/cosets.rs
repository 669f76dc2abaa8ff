//! Solutions without a table: one solution by elimination, and then the cheapest in its coset.

use std::sync::Arc;

use num_bigint::BigUint;

use super::attempt::{Attempt, OpenGoal, Route};
use super::query::Query;
use super::{stages, symmetric};
use crate::algebra::{Echelon, Group};
use crate::budget::{Budget, SolveError, Work};
use crate::calibration::THREADS;
use crate::calibration::preparation::REPLAY_PER_HIT;
use crate::count::Count;
use crate::method::{Candidate, Estimated, Method, Terms, choose};
use crate::provenance::Algorithm;
use crate::search::{LargeGroup, Relabelling, Shortest, walk};
use crate::solver::answer::{Answer, Solutions};
use crate::solver::linear::{Linear, Reduced};
use crate::solver::solution::Solution;
use crate::vector::Vector;
use crate::wiring::{Matrix, System};

/// How many of the shortest solutions a route is for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Wanted {
    One,
    All,
}

#[derive(Debug)]
struct Cosets {
    linear: Arc<Linear>,
    is_basic: bool,
    reduced: Arc<Reduced>,
    /// The quiet patterns, if they are so few that they are all walked together. There are then no groups.
    few_patterns: Option<Echelon>,
    groups: Vec<SearchedGroup>,
    /// Why some patterns are missing, if they are. No search proves anything then.
    missing_patterns: Option<SolveError>,
    /// A forced sweep must walk everything, so it is refused where that takes too long.
    is_forced: bool,
}

#[derive(Debug)]
struct SearchedGroup {
    group: Arc<Group>,
    /// `None` if its cosets are walked.
    large: Option<LargeGroup>,
}

/// The cheapest presses to one goal: how many there are, and the first few in playing order.
struct Ties {
    count: BigUint,
    /// There is at least one.
    first: Vec<Vector>,
}

struct GroupTask {
    group: Arc<Group>,
    matrix: Arc<Matrix>,
}

const GROUP_SEARCHES: [Candidate<GroupTask, SearchedGroup>; 2] =
    [Candidate::new(offer_walk, &[Method::Sweep]), Candidate::new(offer_stages, &[])];

fn offer_walk(GroupTask { group, .. }: &GroupTask, terms: Terms) -> Result<Box<SearchedGroup>, SolveError> {
    let nanos = walk::nanos(&group.patterns.rows, &group.costs);
    if nanos > terms.budget.thresholds.walk_up_to_nanos {
        return Err(terms.budget.decline(nanos / THREADS, "prove a solution shortest among so many"));
    }
    Ok(Box::new(SearchedGroup { group: group.clone(), large: None }))
}

fn offer_stages(GroupTask { group, matrix }: &GroupTask, terms: Terms) -> Result<Box<SearchedGroup>, SolveError> {
    let large = LargeGroup::new(group, matrix, terms.budget);
    if !large.is_worth_leaving(terms.nanos_to_beat) {
        return Err(SolveError::Method("a walk is surer"));
    }
    Ok(Box::new(SearchedGroup { group: group.clone(), large: Some(large) }))
}

impl Estimated for SearchedGroup {
    fn work(&self) -> Work {
        let walking = || walk::nanos(&self.group.patterns.rows, &self.group.costs) / THREADS;
        Work::time(self.large.as_ref().map_or_else(walking, LargeGroup::nanos))
    }

    fn always_answers(&self) -> bool {
        self.large.is_some()
    }
}

impl SearchedGroup {
    /// The cheapest of this group's part of `presses`, and the first `keep` of them.
    fn walk(&self, presses: &Vector, keep: usize, budget: &Budget) -> Result<Shortest, SolveError> {
        let Group { patterns, costs, .. } = &*self.group;
        walk::shortest_in_pieces(&patterns.rows, self.group.part_of(presses), keep, costs, budget)
    }

    /// The same by whichever search suits the group.
    fn all(&self, presses: &Vector, keep: usize, query: &Query) -> Result<Shortest, SolveError> {
        let (budget, deadline) = (query.budget, query.deadline());
        let Some(large) = &self.large else { return self.walk(presses, keep, budget) };
        let mut coset = large.open(self.group.part_of(presses), Vec::new, budget, deadline);
        stages::settle(&mut coset, budget, deadline);
        let all = coset.all(keep, budget, deadline);
        budget.monitor.check_cancelled()?;
        all.ok_or(SolveError::Unfinished(budget.time))
    }
}

/// Repeated moves make more solutions, so counting those needs the reduction of all the moves.
pub(super) fn offer(linear: &Arc<Linear>, wanted: Wanted, terms: Terms) -> Result<Box<dyn Route>, SolveError> {
    let reduced = match wanted {
        Wanted::One => linear.distinct(terms.budget)?,
        Wanted::All => linear.full(terms.budget)?,
    };
    let system = &reduced.reduction.system;
    let (patterns, missing_patterns) = reduced.reduction.affordable_patterns(terms.budget)?;
    let is_short = walk::nanos(&patterns.rows, &system.costs) <= terms.budget.thresholds.split_above_nanos;
    let (few_patterns, groups) = if missing_patterns.is_none() && is_short {
        (Some(patterns), Vec::new())
    } else {
        (None, choose_searches(Group::split(system, &patterns, &[]), system, terms)?)
    };
    Ok(Box::new(Cosets {
        linear: linear.clone(),
        is_basic: linear.wiring.is_basic(),
        reduced: reduced.clone(),
        few_patterns,
        groups,
        missing_patterns,
        is_forced: terms.method != Method::Auto,
    }))
}

/// Walks the short groups, and gives each long one the best search for an equal share of the time.
fn choose_searches(groups: Vec<Group>, system: &System, terms: Terms) -> Result<Vec<SearchedGroup>, SolveError> {
    let (budget, thresholds, goals) = (terms.budget, terms.budget.thresholds, system.goals.len());
    let walks: Vec<f64> = groups.iter().map(|group| walk::nanos(&group.patterns.rows, &group.costs)).collect();

    // A walk cannot stop early, so even the short ones must fit in the budget together.
    let short_walks: f64 = walks.iter().filter(|&&nanos| nanos <= thresholds.search_above_nanos).sum();
    let all_fit = short_walks * goals as f64 <= budget.nanos();
    let longest_short_walk = if all_fit { thresholds.search_above_nanos } else { thresholds.split_above_nanos };
    let long_walks = walks.iter().filter(|&&nanos| nanos > longest_short_walk).count();

    let share = budget.share(long_walks * goals);
    let terms = Terms::new(&share, terms.method).content_with(longest_short_walk / THREADS);
    let tasks = groups.into_iter().map(|group| GroupTask { group: Arc::new(group), matrix: system.matrix.clone() });
    tasks.map(|task| Ok(*choose(&GROUP_SEARCHES, &task, terms)?)).collect()
}

impl Cosets {
    fn system(&self) -> &System {
        &self.reduced.reduction.system
    }

    /// The moves that make up some presses of the system, from the whole position `start`.
    #[inline(always)]
    fn solution(&self, start: &Vector, presses: Vector, goal: &Vector) -> Solution {
        let presses = self.reduced.restore(presses);
        if self.is_basic {
            let cost = presses.weight();
            return Solution::from_presses(presses, cost, goal);
        }
        Solution::from_dials(&self.linear.wiring, start, &presses)
    }

    /// Each goal in reach of `position`, with some presses that lead to it.
    #[inline]
    fn starts<'a>(
        &'a self,
        position: &Vector,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<(&'a Vector, Vector), SolveError>> {
        let reduction = &self.reduced.reduction;
        let start = move |(at, goal)| {
            budget.monitor.check_goal(at).map(|()| Some((goal, reduction.presses(position, goal)?))).transpose()
        };
        reduction.system.goals.iter().enumerate().filter_map(start)
    }

    /// Makes some presses the cheapest that walking can.
    #[inline]
    fn walked(&self, mut presses: Vector, budget: &Budget) -> Result<Vector, SolveError> {
        if let Some(patterns) = &self.few_patterns {
            return Ok(walk::first(&patterns.rows, presses, &self.system().costs));
        }
        for each in self.groups.iter().filter(|each| each.large.is_none()) {
            let cheapest = each.walk(&presses, 1, budget)?.into_first(&each.group.costs);
            each.group.set_part(&mut presses, &cheapest);
        }
        Ok(presses)
    }

    /// The search for one goal, from presses that have been walked.
    fn open<'a>(&'a self, query: Query<'a>, goal: &'a Vector, mut presses: Vector) -> OpenGoal<'a> {
        let (system, has_all_patterns) = (self.system(), self.missing_patterns.is_none());
        let effect = goal.minus(&self.linear.projection.apply(query.position));
        let large_groups = || self.groups.iter().filter_map(|each| Some((&each.group, each.large.as_ref()?)));
        let open = |(group, large): (&'a Arc<Group>, &'a LargeGroup)| {
            let effect = effect.clone();
            let symmetries =
                move || if has_all_patterns { self.symmetries(group, &effect, &query) } else { Vec::new() };
            large.open(group.part_of(&presses), symmetries, query.budget, query.deadline())
        };
        let cosets: Vec<_> = large_groups().map(open).collect();
        OpenGoal {
            settled_cost: system.costs.of(&presses) - cosets.iter().map(|coset| coset.best.cost).sum::<usize>(),
            cosets,
            has_all_patterns,
            covering_bound: system.costs.to_cover(effect.support().count(), system.widest_move(), system.moves()),
            assemble: Box::new(move |parts| {
                large_groups().zip(parts).for_each(|((group, _), part)| group.set_part(&mut presses, &part));
                self.solution(query.position, presses, goal).found_by(Algorithm::Elimination)
            }),
        }
    }

    fn symmetries(&self, group: &Group, effect: &Vector, query: &Query) -> Vec<Relabelling> {
        let is_of_cells = self.linear.projection.is_identity();
        let of_board = is_of_cells.then(|| query.problem.symmetries(query.budget).ok()).flatten();
        let maps = of_board.and_then(|symmetries| symmetries.listed()).unwrap_or_default();
        symmetric::relabellings(maps, self.system(), group, effect)
    }

    fn ties(&self, start: Vector, keep: usize, query: &Query) -> Result<Ties, SolveError> {
        let costs = &self.system().costs;
        if let Some(reason) = &self.missing_patterns {
            return Err(reason.clone());
        }
        if let Some(patterns) = &self.few_patterns {
            let shortest = walk::shortest(&patterns.rows, start, keep, costs);
            return Ok(Ties { count: shortest.count.into(), first: shortest.into_sorted(costs) });
        }
        let keep = keep.max(1);
        let mut ties = Ties { count: BigUint::from(1u8), first: vec![start.clone()] };
        for each in &self.groups {
            let shortest = each.all(&start, keep, query)?;
            ties.count *= shortest.count;
            // Each solution so far goes with each of this group's. The pair of the i-th and the j-th sorts after all
            // the other pairs up to those ranks, so it can be among the first `keep` only if i × j is at most that.
            let mut combined = Vec::new();
            for (own, rank) in shortest.into_sorted(&each.group.costs).iter().zip(1..) {
                for mut presses in ties.first.iter().take(keep / rank).cloned() {
                    each.group.set_part(&mut presses, own);
                    combined.push(presses);
                }
            }
            combined.sort_unstable_by(|a, b| costs.playing_order(a, b));
            combined.truncate(keep);
            ties.first = combined;
        }
        Ok(ties)
    }
}

impl Estimated for Cosets {
    fn work(&self) -> Work {
        let per_goal = match &self.few_patterns {
            _ if self.missing_patterns.is_some() => f64::INFINITY,
            Some(patterns) => walk::nanos(&patterns.rows, &self.system().costs),
            None => self.groups.iter().map(|each| each.work().nanos).sum(),
        };
        // Every goal needs a chase. The first is too little beside the elimination to count.
        let (goals, chase) = (self.system().goals.len() as f64, REPLAY_PER_HIT * self.system().total_hits() as f64);
        Work::time(per_goal * goals + if self.reduced.reduction.is_chased() { chase * (goals - 1.0) } else { 0.0 })
    }

    fn always_answers(&self) -> bool {
        !self.is_forced
    }
}

impl Route for Cosets {
    fn reads_the_clock(&self) -> bool {
        self.groups.iter().any(|each| each.large.is_some())
    }

    fn solve(&self, query: &Query) -> Result<Option<Answer>, SolveError> {
        let costs = &self.system().costs;
        let mut best: Option<(Vector, &Vector)> = None;
        for start in self.starts(&self.linear.projection.apply(query.position), query.budget) {
            let (goal, start) = start?;
            let presses = self.walked(start, query.budget)?;
            let order = |known: &Vector| {
                costs.of(&presses).cmp(&costs.of(known)).then_with(|| costs.playing_order(&presses, known))
            };
            if best.as_ref().is_none_or(|(known, _)| order(known).is_lt()) {
                best = Some((presses, goal));
            }
        }
        let solution = best.map(|(presses, goal)| self.solution(query.position, presses, goal));
        Ok(solution.map(|solution| Answer::Shortest(solution.found_by(Algorithm::Walk))))
    }

    fn begin<'a>(&'a self, query: Query<'a>, attempt: &mut Attempt<'a>) -> Result<(), SolveError> {
        if self.missing_patterns.is_none() && !self.reads_the_clock() {
            attempt.take_in(self.solve(&query)?);
            return Ok(());
        }
        for start in self.starts(&self.linear.projection.apply(query.position), query.budget) {
            let (goal, start) = start?;
            attempt.goals.push(self.open(query, goal, self.walked(start, query.budget)?));
        }
        Ok(())
    }

    fn all(&self, query: &Query, keep: usize) -> Result<Solutions, SolveError> {
        let costs = &self.system().costs;
        let query = if self.reads_the_clock() { query.due_by(query.deadline()) } else { *query };
        let mut least_cost = usize::MAX;
        let mut count = BigUint::ZERO;
        let mut first: Vec<(Vector, &Vector)> = Vec::new();
        for start in self.starts(&self.linear.projection.apply(query.position), query.budget) {
            let (goal, start) = start?;
            let ties = self.ties(start, keep, &query)?;
            let cost = costs.of(&ties.first[0]);
            if cost < least_cost {
                least_cost = cost;
                count = BigUint::ZERO;
                first.clear();
            }
            if cost == least_cost {
                count += ties.count;
                first.extend(ties.first.into_iter().map(|presses| (presses, goal)));
                first.sort_by(|(a, _), (b, _)| costs.playing_order(a, b));
                first.truncate(keep);
            }
        }
        let solution = |(presses, goal)| self.solution(query.position, presses, goal).found_by(Algorithm::Elimination);
        Ok(Solutions { count: Count(count), first: first.into_iter().map(solution).collect() })
    }
}
