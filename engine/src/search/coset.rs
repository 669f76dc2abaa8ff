//! The searches of a coset that is too large to walk. `solver/route/stages.rs` gives each its turns.
//!
//! Which suits a coset depends on the position: a short answer falls to the subsets, a long one to branch and bound,
//! and the local search finds good solutions for both to prune by.

use std::cell::LazyCell;
use std::sync::{Arc, OnceLock};

use fearless_simd::Level;

use super::branch::{Relabelling, TwoStates};
use super::bundles::Bundles;
use super::incumbent::Incumbent;
use super::local::{LocalSearch, least_cost};
use super::parts::Parts;
use super::shortest::Shortest;
use super::structure::{Allowance, Structure};
use super::subsets::{self, Subsets};
use super::switches::Switches;
use super::walk;
use crate::algebra::Group;
use crate::budget::{Budget, Deadline};
use crate::calibration::THREADS;
use crate::calibration::branch::{GAIN_OF_BUNDLES, GAIN_OVER_WALK};
use crate::calibration::stages::*;
use crate::provenance::Algorithm;
use crate::vector::Vector;
use crate::wiring::{Matrix, Motion};

/// A group of moves with many quiet patterns, and what the searches of all its cosets share.
#[derive(Debug)]
pub(crate) struct LargeGroup {
    group: Arc<Group>,
    matrix: Arc<Matrix>,
    /// What each search is estimated to take to prove a typical answer.
    branching_nanos: f64,
    subsets_nanos: f64,
    structure: Option<Box<dyn Structure>>,
    // Each is prepared for the first position that needs it.
    two_states: Option<TwoStates>,
    bundles: OnceLock<Bundles>,
    subsets: OnceLock<Subsets>,
}

/// The ways to swap a group's moves about that keep a coset, but for the identity.
type Symmetries<'a> = LazyCell<Vec<Relabelling>, Box<dyn FnOnce() -> Vec<Relabelling> + 'a>>;

/// One coset, with how far each search of it has come.
pub(crate) struct OpenCoset<'a> {
    pub best: Incumbent<Vector>,
    large: &'a LargeGroup,
    budget_nanos: f64,
    local: Option<LocalSearch<'a>>,
    /// Every set of fewer moves than this has been tried.
    subset_size: usize,
    symmetries: Symmetries<'a>,
}

impl LargeGroup {
    pub fn new(group: &Arc<Group>, matrix: &Arc<Matrix>, budget: &Budget) -> Self {
        let two_states = TwoStates::new(group);
        let gain = if two_states.is_some() { GAIN_OVER_WALK } else { GAIN_OF_BUNDLES };
        let branching_nanos = walk::nanos(&group.patterns.rows, &group.costs) / gain;
        let is_slow = branching_nanos > budget.thresholds.structure_above_nanos;
        Self {
            structure: is_slow.then(|| structure(group, matrix, budget)).flatten(),
            group: group.clone(),
            matrix: matrix.clone(),
            branching_nanos,
            subsets_nanos: subsets_nanos(group),
            two_states,
            bundles: OnceLock::new(),
            subsets: OnceLock::new(),
        }
    }

    /// The estimated time to prove a typical answer.
    pub fn nanos(&self) -> f64 {
        self.branching_nanos.min(self.subsets_nanos).min(self.structure_nanos())
    }

    fn structure_nanos(&self) -> f64 {
        self.structure.as_ref().map_or(f64::INFINITY, |structure| structure.nanos())
    }

    /// Pruning cannot be foreseen, so with more than two states a walk that ends in time is not given up for it.
    pub fn is_worth_leaving(&self, walk_nanos: f64) -> bool {
        self.two_states.is_some() || self.subsets_nanos.min(self.structure_nanos()) <= walk_nanos
    }

    /// The coset of `start`, with a first bound from what its classes must cost.
    pub fn open<'a>(
        &'a self,
        start: Vector,
        symmetries: impl FnOnce() -> Vec<Relabelling> + 'a,
        budget: &Budget,
        deadline: Deadline,
    ) -> OpenCoset<'a> {
        let cost = self.group.costs.of(&start);
        let mut best = Incumbent::new(start, cost);
        if !deadline.passed() || self.group.moves.len() <= MOST_MOVES_WHEN_LATE {
            let classes = self.group.classes_under(&[]);
            best.raise(classes.iter().map(|class| least_cost(class, &best.solution)).sum(), Algorithm::Elimination);
        }
        let symmetries = Symmetries::new(Box::new(symmetries));
        OpenCoset { best, large: self, budget_nanos: budget.nanos(), local: None, subset_size: 0, symmetries }
    }

    fn subsets(&self) -> Option<&Subsets> {
        let Self { group, matrix, .. } = self;
        let is_small = group.moves.len() <= MOST_MOVES_IN_SUBSETS && !matrix.has_lines();
        is_small.then(|| self.subsets.get_or_init(|| Subsets::new(matrix, group.moves.clone(), group.costs.clone())))
    }

    /// `None` if there is no time to plan them.
    fn bundles(&self, deadline: Deadline) -> Option<&Bundles> {
        if let Some(bundles) = self.bundles.get() {
            return Some(bundles);
        }
        let planned = Bundles::new(&self.group, deadline)?;
        Some(self.bundles.get_or_init(|| planned))
    }

    /// What the presses of the group do to the cells.
    fn effect(&self, presses: &Vector) -> Vector {
        let mut all = self.matrix.no_presses();
        all.add_spread(presses, &self.group.moves);
        self.matrix.effect_of(&all)
    }
}

fn structure(group: &Arc<Group>, matrix: &Matrix, budget: &Budget) -> Option<Box<dyn Structure>> {
    match Switches::new(group, Level::new()) {
        Some(switches) => Some(Box::new(switches)),
        None => Some(Box::new(Parts::new(group, matrix, budget)?)),
    }
}

/// Where a solution costs just its number of moves, the sets are tried up to the size at which they can reach everything.
fn subsets_nanos(group: &Group) -> f64 {
    const LARGEST_SET: usize = 64;
    let (moves, amounts) = (group.moves.len(), f64::from(group.modulus - 1));
    let turns_freely = |at: usize| matches!(group.costs.dial(at).motion, Motion::Any { .. }) || group.modulus == 2;
    if group.costs.highest_price() > group.costs.lowest_price(moves) || !(0..moves).all(turns_freely) {
        return f64::INFINITY;
    }
    let effects: f64 = group.free_values().into_iter().map(f64::from).product();
    let (mut size, mut reached) = (0, 1.0);
    while reached < effects && size < (moves / 2).min(LARGEST_SET) {
        reached *= amounts * (moves - size) as f64 / (size + 1) as f64;
        size += 1;
    }
    if reached < effects || effects.is_infinite() {
        return f64::INFINITY;
    }
    subsets::nanos(group.modulus, moves, size + 1) / THREADS
}

/// Which searches are worth a turn.
impl OpenCoset<'_> {
    pub fn is_settled(&self, ceiling: usize) -> bool {
        self.best.lower_bound >= self.best.cost.min(ceiling)
    }

    pub fn has_two_states(&self) -> bool {
        self.large.two_states.is_some()
    }

    /// Branch and bound picks its own solution among equals, and users may have kept that. So it goes first and alone,
    /// unless it would take very long, or far longer than the subsets.
    pub fn suits_branching_alone(&self) -> bool {
        let longest = self.budget_nanos.min(LONGEST_ALONE).min(self.large.subsets_nanos * GAIN_TO_LEAVE_BRANCHING);
        self.has_two_states() && self.large.branching_nanos <= longest
    }

    /// Branching sometimes prunes far better than was foreseen, so it has a brief try before a long search by structure.
    pub fn has_a_quick_structure(&self) -> bool {
        self.large.structure_nanos() <= QUICK_STRUCTURE
    }

    pub fn has_a_slow_structure(&self) -> bool {
        self.large.structure.is_some() && !self.has_a_quick_structure()
    }

    pub fn branching_may_prove(&self) -> bool {
        self.may_end_in_time(self.large.branching_nanos)
    }

    /// The symmetries divide the work of branching by their number.
    pub fn orbits_may_prove(&self) -> bool {
        let nanos = || self.large.branching_nanos / (self.symmetries.len() + 1) as f64;
        self.has_two_states() && !self.symmetries.is_empty() && self.may_end_in_time(nanos())
    }

    pub fn is_symmetric_beyond_proof(&self) -> bool {
        self.has_two_states() && !self.symmetries.is_empty() && !self.orbits_may_prove()
    }

    fn may_end_in_time(&self, nanos: f64) -> bool {
        nanos <= WORTH_TRYING * self.budget_nanos
    }
}

/// The searches.
impl OpenCoset<'_> {
    fn offer(&mut self, presses: Vector, found_by: Algorithm) {
        let cost = self.large.group.costs.of(&presses);
        self.best.offer(presses, cost, found_by);
    }

    /// A quick structure tells it the least cost, and leaves it only to pick among the solutions that tie.
    pub fn branch_alone(&mut self, allowance: Allowance) {
        let Some(search) = &self.large.two_states else { return };
        let mut by_structure = Incumbent::new(self.best.solution.clone(), self.best.cost);
        let structure = self.large.structure.as_ref().filter(|_| self.has_a_quick_structure());
        let at_any_cost =
            Allowance { ceiling: usize::MAX, deadline: allowance.deadline.share(SHARE_OF_A_STRUCTURE), ..allowance };
        let cheapest = structure.and_then(|structure| structure.search(&mut by_structure, 1, at_any_cost));
        if cheapest.as_ref().is_none_or(|cheapest| cheapest.count > 1) {
            let least = cheapest.map(|cheapest| cheapest.cost);
            if let Some(found) = search.shortest(&self.best.solution, least, allowance.report, allowance.deadline) {
                self.offer(found.presses, Algorithm::BranchAndBound);
                self.best.raise(found.lower_bound, Algorithm::BranchAndBound);
            }
        }
        self.best.take_in(by_structure);
    }

    pub fn search_by_structure(&mut self, allowance: Allowance) {
        let Some(structure) = &self.large.structure else { return };
        structure.bound(&mut self.best, allowance);
        (allowance.report)(self.best.cost, self.best.lower_bound);
        if self.is_settled(allowance.ceiling) {
            return;
        }
        // The first of the cheapest in playing order is the same on every machine, as one that came by luck is not.
        if let Some(cheapest) = structure.search(&mut self.best, 1, allowance) {
            self.best.solution = cheapest.into_first(&self.large.group.costs);
        }
    }

    /// A fixed number of rounds, so that an answer that is soon proven is the same everywhere.
    pub fn search_locally_at_first(&mut self, allowance: Allowance) {
        let Group { patterns, costs, .. } = &*self.large.group;
        let round_nanos = walk::nanos(&patterns.rows[..1], costs) * (patterns.rows.len() + WALKS_IN_A_ROUND) as f64;
        self.search_locally_for(FIRST_ROUNDS.min(1 + (FIRST_ROUNDS_NANOS / round_nanos) as usize), allowance.deadline);
    }

    pub fn search_locally(&mut self, allowance: Allowance) {
        self.search_locally_for(usize::MAX, allowance.deadline);
    }

    fn search_locally_for(&mut self, rounds: usize, deadline: Deadline) {
        let local = self.local.get_or_insert_with(|| LocalSearch::new(&self.large.group, &self.best.solution));
        let found = local.improve(self.best.solution.clone(), rounds, deadline);
        self.offer(found, Algorithm::LocalSearch);
    }

    /// They get all the time if they are the likeliest proof, and else only the small sets are tried.
    pub fn try_subsets_at_first(&mut self, allowance: Allowance) {
        let LargeGroup { subsets_nanos, branching_nanos, .. } = *self.large;
        let are_likeliest = subsets_nanos < branching_nanos && self.may_end_in_time(subsets_nanos);
        let nanos = if are_likeliest { allowance.nanos } else { FIRST_TURN.as_nanos() as f64 };
        self.try_subsets(Allowance { nanos, ..allowance });
    }

    /// Tries each further size of set whose estimate is within the allowance.
    pub fn try_subsets(&mut self, Allowance { deadline, nanos, ceiling, report, .. }: Allowance) {
        let Some(subsets) = self.large.subsets() else { return };
        let effect = self.large.effect(&self.best.solution);
        while !self.is_settled(ceiling) && subsets.nanos(self.subset_size) / THREADS <= nanos {
            let enough = self.best.lower_bound.max(subsets.least_cost(self.subset_size));
            let Ok(found) = subsets.of_size(&effect, self.subset_size, 1, Some(enough), deadline) else { return };
            if found.count > 0 {
                self.offer(found.into_first(&self.large.group.costs), Algorithm::Subsets);
            }
            self.subset_size += 1;
            self.best.raise(subsets.least_cost(self.subset_size), Algorithm::Subsets);
            report(self.best.cost, self.best.lower_bound);
        }
    }

    /// Searches the solutions that some symmetry keeps.
    pub fn search_symmetric(&mut self, Allowance { deadline, .. }: Allowance) {
        let Some(search) = &self.large.two_states else { return };
        for (done, symmetry) in self.symmetries.iter().enumerate() {
            search.symmetric(symmetry, &mut self.best, deadline.share_among(self.symmetries.len() - done));
        }
    }

    pub fn search_orbits(&mut self, Allowance { deadline, .. }: Allowance) {
        let Some(search) = &self.large.two_states else { return };
        search.orbits(&self.symmetries, &mut self.best, deadline);
    }

    pub fn branch(&mut self, allowance: Allowance) {
        self.branch_below(allowance.ceiling, allowance.deadline);
    }

    /// Searches below ever higher costs. Each search that ends is a proven bound.
    pub fn branch_for_a_bound(&mut self, allowance: Allowance) {
        while !self.is_settled(allowance.ceiling) {
            let step = (self.best.cost - self.best.lower_bound).div_ceil(BOUND_STEPS);
            if !self.branch_below(self.best.lower_bound + step, allowance.deadline) {
                return;
            }
        }
    }

    /// Searches all that costs less than both `ceiling` and the best. Returns whether it finished.
    fn branch_below(&mut self, ceiling: usize, deadline: Deadline) -> bool {
        let (large, start, ceiling) = (self.large, &self.best.solution, ceiling.min(self.best.cost));
        let outcome = match &large.two_states {
            Some(search) => search.below(start, ceiling, deadline),
            None => large.bundles(deadline).map(|bundles| bundles.below(&large.group, start, ceiling, deadline)),
        };
        let Some(outcome) = outcome else { return false };
        outcome.better.into_iter().for_each(|presses| self.offer(presses, Algorithm::BranchAndBound));
        if outcome.is_complete {
            self.best.raise(ceiling, Algorithm::BranchAndBound);
        }
        outcome.is_complete
    }

    /// Counts the cheapest presses, and keeps the first `keep`. `None` if the deadline comes first.
    pub fn all(&self, keep: usize, budget: &Budget, deadline: Deadline) -> Option<Shortest> {
        let (large, start, cost) = (self.large, &self.best.solution, self.best.cost);
        if !self.best.is_proven() {
            return None;
        }
        let by_subsets = |subsets: &Subsets| {
            let sizes = 1..=(cost / subsets.least_cost(1)).min(large.group.moves.len());
            let nanos = sizes.map(|size| subsets.nanos(size)).sum::<f64>() / THREADS;
            if nanos >= large.branching_nanos.min(large.structure_nanos()) || !self.may_end_in_time(nanos) {
                return None;
            }
            subsets.all(&[large.effect(start)], keep, |_| true, deadline.share(SHARE_TO_COUNT_BY_SUBSETS)).ok()?.pop()
        };
        let by_structure = || {
            let mut best = Incumbent { lower_bound: cost, ..Incumbent::new(start.clone(), cost) };
            let allowance = Allowance {
                deadline,
                nanos: budget.nanos(),
                bytes: budget.room(),
                ceiling: usize::MAX,
                report: &|_, _| (),
            };
            large.structure.as_ref()?.search(&mut best, keep, allowance)
        };
        large.subsets().and_then(by_subsets).or_else(by_structure).or_else(|| match &large.two_states {
            Some(search) => search.all(start, cost, keep, deadline),
            None => large.bundles(deadline)?.all(&large.group, start, cost, keep, deadline),
        })
    }
}
