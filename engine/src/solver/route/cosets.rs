//! Solutions without a table: one solution by elimination, and then the cheapest in its coset.

use std::sync::Arc;

use num_bigint::BigUint;

use super::words::InWords;
use super::{Query, Route, Wanted, symmetric};
use crate::algebra::{Echelon, Group};
use crate::budget::{Budget, Deadline, SolveError, Work};
use crate::calibration::THREADS;
use crate::count::Count;
use crate::method::{Estimated, Method, Terms, choose};
use crate::search::{self, Found, Quest, Relabelling, SEARCHES, Search, walk};
use crate::solver::answer::{Answer, Solutions};
use crate::solver::linear::{Linear, Reduced};
use crate::solver::solution::Solution;
use crate::vector::Vector;
use crate::wiring::{Costs, System};

#[derive(Debug)]
struct Cosets {
    linear: Arc<Linear>,
    is_basic: bool,
    reduced: Arc<Reduced>,
    shape: Shape,
    in_words: Option<InWords>,
    /// A forced sweep must walk everything, so it is refused where that takes too long.
    is_forced: bool,
}

#[derive(Debug)]
enum Shape {
    /// There are so few quiet patterns that they are all walked together.
    Whole(Echelon),
    /// Each group is searched on its own. If some patterns are missing, for this reason, no search proves anything.
    Split { groups: Vec<SearchedGroup>, missing_patterns: Option<SolveError> },
}

#[derive(Debug)]
struct SearchedGroup {
    group: Arc<Group>,
    search: Box<dyn Search>,
}

/// The cheapest presses to one goal: how many there are, and the first few in playing order.
struct Ties {
    count: BigUint,
    /// There is at least one.
    first: Vec<Vector>,
}

/// Repeated moves make more solutions, so counting those needs the reduction of all the moves.
pub(super) fn offer(linear: &Arc<Linear>, wanted: Wanted, terms: Terms) -> Result<Box<dyn Route>, SolveError> {
    let reduced = match wanted {
        Wanted::One => linear.distinct(terms.budget)?,
        Wanted::All => linear.full(terms.budget)?,
    };
    Ok(Box::new(Cosets::new(linear, reduced, terms)?))
}

impl Cosets {
    fn new(linear: &Arc<Linear>, reduced: &Arc<Reduced>, terms: Terms) -> Result<Self, SolveError> {
        let system = &reduced.reduction.system;
        let (patterns, missing_patterns) = reduced.reduction.affordable_patterns(terms.budget)?;
        let is_short = walk::nanos(&patterns.rows, &system.costs) <= terms.budget.thresholds.split_above_nanos;
        let shape = if missing_patterns.is_none() && is_short {
            Shape::Whole(patterns)
        } else {
            let groups = Group::split(system, &patterns, &[]);
            Shape::Split { groups: choose_searches(groups, system, terms)?, missing_patterns }
        };
        let (is_basic, is_forced) = (linear.wiring.is_basic(), terms.method != Method::Auto);
        let in_words = match &shape {
            Shape::Whole(patterns) => InWords::new(linear, reduced, patterns),
            Shape::Split { .. } => None,
        };
        Ok(Self { linear: linear.clone(), is_basic, reduced: reduced.clone(), shape, in_words, is_forced })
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

    #[inline(always)]
    fn answer(&self, start: &Vector, best: BestGoal) -> Option<Answer> {
        let (goal, Found { presses, lower_bound }) = best.0?;
        Some(Answer::bounded_by(self.solution(start, presses, goal), lower_bound))
    }

    fn system(&self) -> &System {
        &self.reduced.reduction.system
    }

    /// Each goal in reach of `position`, with some presses that lead to it.
    #[inline]
    fn starts<'a>(&'a self, position: &'a Vector) -> impl Iterator<Item = (&'a Vector, Vector)> {
        let reduction = &self.reduced.reduction;
        reduction.system.goals.iter().filter_map(|goal| Some((goal, reduction.presses(position, goal)?)))
    }

    fn search_groups(
        &self,
        groups: &[SearchedGroup],
        has_all_patterns: bool,
        query: &Query,
    ) -> Result<Option<Answer>, SolveError> {
        let (system, deadline) = (self.system(), query.deadline());
        let position = self.linear.projection.apply(query.position);
        let starts: Vec<_> = self.starts(&position).collect();
        let mut searches_left = starts.len() * groups.iter().filter(|each| each.search.always_answers()).count();
        let (mut best, mut goals_left) = (BestGoal::default(), starts.len());
        for (goal, mut presses) in starts {
            goals_left -= 1;
            let known = best.0.as_ref().map(|(_, found)| (system.costs.of(&found.presses), found.lower_bound));
            let (known_cost, known_bound) = known.unwrap_or((usize::MAX, usize::MAX));
            // The groups that are still to be searched may cost nothing.
            let mut cost = system.costs.of(&presses);
            let mut lower_bound =
                cost - groups.iter().map(|each| each.group.costs.of(&each.group.part_of(&presses))).sum::<usize>();
            for SearchedGroup { group, search } in groups {
                let start = group.part_of(&presses);
                cost -= group.costs.of(&start);
                let report = |own_cost: usize, own_bound: usize| {
                    let bound =
                        if has_all_patterns && goals_left == 0 { known_bound.min(lower_bound + own_bound) } else { 0 };
                    query.budget.monitor.report_best(known_cost.min(cost + own_cost), bound);
                };
                let quest = Quest {
                    start: &start,
                    // Each search that reads the clock gets an equal share of the time that is left.
                    deadline: deadline.share(1.0 / searches_left.max(1) as f64),
                    pointless_from: if has_all_patterns {
                        known_cost.saturating_add(1).saturating_sub(lower_bound)
                    } else {
                        usize::MAX
                    },
                    symmetries: &|| {
                        if has_all_patterns {
                            self.symmetries(group, &goal.minus(&position), query)
                        } else {
                            Vec::new()
                        }
                    },
                    report: &report,
                };
                searches_left -= usize::from(search.always_answers());
                let found = search.shortest(&quest, query.budget)?;
                (cost, lower_bound) = (cost + group.costs.of(&found.presses), lower_bound + found.lower_bound);
                group.set_part(&mut presses, &found.presses);
            }
            if lower_bound < cost || !has_all_patterns {
                lower_bound =
                    covering_bound(system, &position, goal).max(if has_all_patterns { lower_bound } else { 0 });
            }
            best.offer(goal, Found { presses, lower_bound }, &system.costs);
        }
        Ok(self.answer(query.position, best))
    }

    fn symmetries(&self, group: &Group, effect: &Vector, query: &Query) -> Vec<Relabelling> {
        let of_board =
            self.linear.projection.is_identity().then(|| query.problem.symmetries(query.budget).ok()?.listed());
        symmetric::relabellings(of_board.flatten().unwrap_or_default(), self.system(), group, effect)
    }

    fn ties(&self, start: Vector, keep: usize, budget: &Budget, deadline: Deadline) -> Result<Ties, SolveError> {
        let costs = &self.system().costs;
        let groups = match &self.shape {
            Shape::Whole(patterns) => {
                let shortest = walk::shortest(&patterns.rows, start, keep, costs);
                return Ok(Ties { count: shortest.count.into(), first: shortest.into_sorted(costs) });
            }
            Shape::Split { groups, missing_patterns: None } => groups,
            Shape::Split { missing_patterns: Some(reason), .. } => return Err(reason.clone()),
        };
        let keep = keep.max(1);
        let mut ties = Ties { count: BigUint::from(1u8), first: vec![start.clone()] };
        for SearchedGroup { group, search } in groups {
            let shortest = search.all(&group.part_of(&start), keep, budget, deadline)?;
            ties.count *= shortest.count;
            // Each solution so far goes with each of this group's. The pair of the i-th and the j-th sorts after all
            // the other pairs up to those ranks, so it can be among the first `keep` only if i × j is at most that.
            let mut combined = Vec::new();
            for (own, rank) in shortest.into_sorted(&group.costs).iter().zip(1..) {
                for mut presses in ties.first.iter().take(keep / rank).cloned() {
                    group.set_part(&mut presses, own);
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
    let with_search = |group: Group| {
        let cosets = search::Cosets { group: Arc::new(group), matrix: system.matrix.clone() };
        Ok(SearchedGroup { search: choose(&SEARCHES, &cosets, terms)?, group: cosets.group })
    };
    groups.into_iter().map(with_search).collect()
}

/// A cost that no solution to this goal is below.
fn covering_bound(system: &System, position: &Vector, goal: &Vector) -> usize {
    let wrong_cells = position.minus(goal).support().count();
    system.costs.to_cover(wrong_cells, system.widest_move(), system.moves())
}

/// The best solution among the goals so far. Its bound is the lowest of any of them.
#[derive(Default)]
struct BestGoal<'a>(Option<(&'a Vector, Found)>);

impl<'a> BestGoal<'a> {
    #[inline]
    fn offer(&mut self, goal: &'a Vector, found: Found, costs: &Costs) {
        let Some((best_goal, best)) = &mut self.0 else {
            self.0 = Some((goal, found));
            return;
        };
        best.lower_bound = best.lower_bound.min(found.lower_bound);
        let by_cost = costs.of(&found.presses).cmp(&costs.of(&best.presses));
        if by_cost.then_with(|| costs.playing_order(&found.presses, &best.presses)).is_lt() {
            *best_goal = goal;
            best.presses = found.presses;
        }
    }
}

impl Estimated for Cosets {
    fn work(&self) -> Work {
        let per_goal = match &self.shape {
            Shape::Whole(patterns) => walk::nanos(&patterns.rows, &self.system().costs),
            Shape::Split { groups, missing_patterns: None } => groups.iter().map(|each| each.search.work().nanos).sum(),
            Shape::Split { .. } => f64::INFINITY,
        };
        Work::time(per_goal * self.system().goals.len() as f64)
    }

    fn always_answers(&self) -> bool {
        !self.is_forced
    }
}

impl Route for Cosets {
    fn reads_the_clock(&self) -> bool {
        match &self.shape {
            Shape::Whole(_) => false,
            Shape::Split { groups, .. } => groups.iter().any(|each| each.search.always_answers()),
        }
    }

    fn solve(&self, query: &Query) -> Result<Option<Answer>, SolveError> {
        if let (Some(in_words), Some(position)) = (&self.in_words, query.position.word()) {
            return Ok(in_words.solve(position));
        }
        let patterns = match &self.shape {
            Shape::Whole(patterns) => patterns,
            Shape::Split { groups, missing_patterns } => {
                return self.search_groups(groups, missing_patterns.is_none(), query);
            }
        };
        let costs = &self.system().costs;
        let position = self.linear.projection.apply(query.position);
        let mut best = BestGoal::default();
        for (goal, start) in self.starts(&position) {
            let presses = walk::first(&patterns.rows, start, costs);
            best.offer(goal, Found { lower_bound: costs.of(&presses), presses }, costs);
        }
        Ok(self.answer(query.position, best))
    }

    fn all(&self, query: &Query, keep: usize) -> Result<Solutions, SolveError> {
        let (costs, deadline) = (&self.system().costs, query.deadline());
        let mut least_cost = usize::MAX;
        let mut count = BigUint::ZERO;
        let position = self.linear.projection.apply(query.position);
        let mut first: Vec<(Vector, &Vector)> = Vec::new();
        for (goal, start) in self.starts(&position) {
            let ties = self.ties(start, keep, query.budget, deadline)?;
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
        let first = first.into_iter().map(|(presses, goal)| self.solution(query.position, presses, goal));
        Ok(Solutions { count: Count(count), first: first.collect() })
    }
}
