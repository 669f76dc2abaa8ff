//! Branch and bound for the shortest solution in a huge two-state coset.
//!
//! Each class of moves has a *balance*: its unpressed moves less its pressed ones. Adding a quiet pattern negates the
//! balances of the classes that it holds, and a solution is shortest where the sum of all balances is greatest.
//!
//! At best every balance would be positive, which gives the first bound. Each fork of the search tree then decides one
//! parity of the patterns that are added. That fixes the relative sign of some pairs of classes, so their balances
//! merge into one. Whatever cancels in a merge is lost for good, and raises the bound.

mod branching;
mod kernel;
mod orbits;
mod tree;
mod visitors;

use std::sync::{Arc, OnceLock};

use super::incumbent::Incumbent;
use super::shortest::{Outcome, Shortest};
use crate::algebra::Group;
use crate::budget::Deadline;
use crate::calibration::stages::SHARE_OF_PLANNING;
use crate::provenance::Algorithm;
use crate::vector::Vector;
use branching::Branching;
use tree::{Found, Tree};

pub(crate) use orbits::Relabelling;

/// A set of quiet patterns is held as the bits of a `u128`.
const MOST_PATTERNS: usize = 128;

#[derive(Debug)]
pub(super) struct TwoStates {
    group: Arc<Group>,
    /// It is planned for the first position, and kept for the rest.
    branching: OnceLock<Branching>,
}

impl TwoStates {
    /// `None` unless there are two states, and few enough quiet patterns.
    pub fn new(group: &Arc<Group>) -> Option<Self> {
        let serves = group.modulus == 2 && group.patterns.rows.len() <= MOST_PATTERNS;
        // Twice the greatest cost must fit in a lane.
        let fits = group.moves.len().saturating_mul(group.costs.highest_price()) < 1 << 29;
        (serves && fits).then(|| Self { group: group.clone(), branching: OnceLock::new() })
    }

    /// `None` if there is no time to plan the forks.
    fn tree<'a>(&'a self, start: &'a Vector, deadline: Deadline) -> Option<Tree<'a>> {
        let branching = match self.branching.get() {
            Some(branching) => branching,
            None => {
                let planned = Branching::new(&self.group, deadline.share(SHARE_OF_PLANNING))?;
                self.branching.get_or_init(|| planned)
            }
        };
        Some(Tree::new(&self.group, branching, start))
    }

    /// The shortest solution, or the best found by the deadline. `report` is told each better cost, with the bound.
    /// If the `least` cost is known, it finds the same solution sooner.
    pub fn shortest(
        &self,
        start: &Vector,
        least: Option<usize>,
        report: &(dyn Fn(usize, usize) + Sync),
        deadline: Deadline,
    ) -> Option<Found> {
        Some(self.tree(start, deadline)?.shortest(least, report, deadline))
    }

    /// Searches all that costs less than `ceiling`.
    pub fn below(&self, start: &Vector, ceiling: usize, deadline: Deadline) -> Option<Outcome> {
        Some(self.tree(start, deadline)?.below(ceiling, deadline))
    }

    /// The shortest solutions, given their cost. `None` if the deadline comes first.
    pub fn all(&self, start: &Vector, cost: usize, keep: usize, deadline: Deadline) -> Option<Shortest> {
        self.tree(start, deadline)?.all(cost, keep, deadline)
    }

    /// Searches the solutions that one symmetry keeps.
    pub fn symmetric(&self, symmetry: &Relabelling, best: &mut Incumbent<Vector>, deadline: Deadline) {
        orbits::search_symmetric(&self.group, symmetry, best, deadline);
    }

    /// Searches one solution of each set that the symmetries map to each other.
    pub fn orbits(&self, symmetries: &[Relabelling], best: &mut Incumbent<Vector>, deadline: Deadline) {
        if orbits::search_orbits(&self.group, symmetries, best, deadline) {
            best.raise(usize::MAX, Algorithm::Symmetry);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::algebra::Echelon;
    use crate::budget::Budget;
    use crate::random::Random;
    use crate::search::walk;
    use crate::testing::{random_costs, random_group};

    #[test]
    fn branching_agrees_with_a_walk_of_the_coset() {
        let (mut random, budget) = (Random::new(13), Budget { time: Duration::MAX, ..Budget::default() });
        let deadline = budget.deadline();
        let shapes = [(1, 2, 5), (3, 6, 4), (8, 20, 3), (15, 30, 1), (22, 60, 5), (9, 30, 2000)];
        for (rows, classes, members) in shapes.repeat(12) {
            let mut group = random_group(&mut random, 2, rows, classes, members);
            if rows < 20 {
                group.costs = random_costs(&mut random, &group);
            }
            let start = random.vector(2, group.moves.len());
            let walked = walk::shortest(&group.patterns.rows, start.clone(), 9, &group.costs);
            let plan = Branching::new(&group, deadline).unwrap();
            let search = Tree::new(&group, &plan, &start);

            let found = search.shortest(None, &|_, _| (), deadline);
            assert_eq!(search.shortest(Some(walked.cost), &|_, _| (), deadline).presses, found.presses);
            assert_eq!((group.costs.of(&found.presses), found.lower_bound), (walked.cost, walked.cost));
            assert!(group.patterns.reduce(found.presses.minus(&start)).is_zero());
            let all = search.all(walked.cost, 9, deadline).unwrap();
            assert_eq!(all.count, walked.count);
            assert_eq!(all.into_sorted(&group.costs), walked.into_sorted(&group.costs));

            let hurried = search.shortest(None, &|_, _| (), deadline.share(1e-13));
            assert!((hurried.lower_bound..=group.costs.of(&hurried.presses)).contains(&found.lower_bound));
        }
    }

    #[test]
    fn one_part_of_each_orbit_holds_a_shortest_solution() {
        let (mut random, budget) = (Random::new(14), Budget { time: Duration::MAX, ..Budget::default() });
        for order in [2, 3, 4, 6].repeat(30) {
            // Turning all the moves by a share of the way round keeps the patterns, and moves the start by one of them.
            let moves = 12 * order;
            let symmetries: Vec<Relabelling> =
                (1..order).map(|turn| (0..moves).map(|at| (at + 12 * turn) % moves).collect()).collect();
            let seeds = [(); 3].map(|()| random.vector(2, moves));
            let symmetric = random.vector(2, 12).select(&Vec::from_iter((0..moves).map(|at| at % 12)));
            let start = symmetric.plus(&seeds[0]);
            let images = seeds
                .iter()
                .flat_map(|seed| symmetries.iter().map(|symmetry| seed.select(symmetry)).chain([seed.clone()]));
            let patterns = Echelon::of(images.chain([Vector::from_fn(2, moves, |_| 1)]));
            let group = Group {
                modulus: 2,
                moves: (0..moves).collect(),
                costs: Default::default(),
                patterns,
                goal_offsets: Vec::new(),
            };

            let mut best = Incumbent::new(start.clone(), start.weight());
            if random.below(2) == 0 {
                orbits::search_symmetric(&group, &symmetries[0], &mut best, budget.deadline()).unwrap();
            }
            assert!(orbits::search_orbits(&group, &symmetries, &mut best, budget.deadline()));
            assert!(group.patterns.reduce(best.solution.minus(&start)).is_zero());
            assert_eq!(best.cost, walk::shortest(&group.patterns.rows, start.clone(), 1, &group.costs).cost);
        }
    }
}
