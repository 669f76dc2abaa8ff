//! The search tree of one position, shared out among threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::{Level, dispatch, i16x16, i32x16};
use rayon::prelude::*;

use super::branching::Branching;
use super::kernel::{self, Interrupted, Leaf, Root, Visitor};
use super::visitors::{BestLeaf, Collecting, Dive, Improving};
use crate::algebra::Group;
use crate::budget::Deadline;
use crate::calibration::stages::SHARE_OF_BRANCHING;
use crate::search::shortest::{Outcome, Shortest};
use crate::vector::Vector;

/// The bound rises to the best length in about this many steps, each a search of its own.
const BOUND_STEPS: usize = 64;

/// Some presses, and a cost that nothing in their coset is below.
pub(in crate::search) struct Found {
    pub presses: Vector,
    pub lower_bound: usize,
}

pub(super) struct Tree<'a> {
    group: &'a Group,
    start: &'a Vector,
    root: Root<'a>,
    /// The cost of pressing every move. A *length* here is a cost.
    dearest: usize,
}

impl<'a> Tree<'a> {
    pub fn new(group: &'a Group, branching: &'a Branching, start: &'a Vector) -> Self {
        let price = |at: usize| group.costs.dial(at).price as i32;
        let balance =
            |members: &Vec<usize>| members.iter().map(|&at| price(at) * (1 - 2 * start.get(at) as i32)).sum::<i32>();
        let dearest = (0..start.len()).map(price).sum::<i32>() as usize;
        let balances: Vec<i32> = branching.classes.iter().map(balance).collect();
        // The length of a solution is half of what the sum of its balances leaves of the moves.
        let greatest_sum: usize = balances.iter().map(|balance| balance.unsigned_abs() as usize).sum();
        let bound = (dearest - greatest_sum) / 2;
        Self { group, start, root: Root { branching, balances, bound }, dearest }
    }

    /// Searches all that is shorter than `ceiling`.
    pub fn below(&self, ceiling: usize, deadline: Deadline) -> Outcome {
        let (spacing, length) = (self.group.spacing(), self.group.costs.of(self.start));
        // The incumbent must have the parity of the solutions.
        let known = ceiling.min(length + 1);
        let best = BestLeaf::new(known + (known + length) % spacing, spacing, &|_| ());
        let tasks = self.tasks_by_promise(&best, deadline);
        let visitor = |rank: usize| Improving { best: &best, rank: rank + 1, ceiling };
        let is_complete = tasks.len() == self.root.tasks() && self.explore_all(&tasks, visitor, deadline).is_ok();
        Outcome { better: best.leaf().map(|leaf| self.presses(leaf)), is_complete }
    }

    /// The shortest solution, or the best found by the deadline.
    pub fn shortest(&self, least: Option<usize>, report: &(dyn Fn(usize, usize) + Sync), deadline: Deadline) -> Found {
        let (spacing, costs) = (self.group.spacing(), &self.group.costs);
        let report_length = |length: usize| report(length, self.root.bound);
        let mut best = BestLeaf::new(costs.of(self.start), spacing, &report_length);
        best.least = least.unwrap_or(0);
        let finding = deadline.share(SHARE_OF_BRANCHING);
        let tasks = self.tasks_by_promise(&best, finding);

        // Searches all that is shorter than both `ceiling` and the best, and says whether it finished.
        let search_below = |ceiling: usize, deadline: Deadline| {
            let visitor = |rank: usize| Improving { best: &best, rank: rank + 1, ceiling };
            tasks.len() == self.root.tasks() && self.explore_all(&tasks, visitor, deadline).is_ok()
        };
        let is_proven = search_below(least.map_or(usize::MAX, |least| least + 1), finding);
        let mut lower_bound = if is_proven { best.length() } else { self.root.bound };
        let step = (best.length() - self.root.bound).div_ceil(BOUND_STEPS);
        while lower_bound < best.length() && search_below(lower_bound + step, deadline) {
            lower_bound += step;
        }

        let presses = best.leaf().map_or_else(|| self.start.clone(), |leaf| self.presses(leaf));
        let lower_bound = lower_bound.min(costs.of(&presses));
        let up_to_parity = (costs.of(&presses) - lower_bound) % spacing;
        Found { lower_bound: lower_bound + up_to_parity, presses }
    }

    /// Makes one greedy descent in each task, and offers the best of them. Returns the tasks that were reached in
    /// time, with the most promising first.
    fn tasks_by_promise(&self, best: &BestLeaf, deadline: Deadline) -> Vec<usize> {
        let dive_into = |task| {
            let mut dive = Dive::default();
            self.explore(task, &mut dive, deadline).ok()?;
            Some((dive.leaf?, task))
        };
        let mut dives: Vec<(Leaf, usize)> = (0..self.root.tasks()).into_par_iter().filter_map(dive_into).collect();
        dives.sort_unstable();
        if let Some(&(leaf, _)) = dives.first() {
            best.offer(leaf, 0);
        }
        dives.into_iter().map(|(_, task)| task).collect()
    }

    /// The shortest solutions, given that they are no longer than `length`. `None` if the deadline comes first.
    pub fn all(&self, length: usize, keep: usize, deadline: Deadline) -> Option<Shortest> {
        let found = Mutex::new(Shortest::new(keep));
        let collect = |leaf: Leaf| {
            let presses = self.presses(leaf);
            found.lock().expect("no thread panics with the lock").offer(&presses, &self.group.costs);
        };
        let tasks: Vec<usize> = (0..self.root.tasks()).collect();
        self.explore_all(&tasks, |_| Collecting { length, collect: &collect }, deadline).ok()?;
        found.into_inner().ok()
    }

    /// Threads take the tasks strictly in order, so that the promising ones come first. A task's place in that order
    /// is its *rank*.
    fn explore_all<V: Visitor>(
        &self,
        tasks: &[usize],
        visitor_for_rank: impl Fn(usize) -> V + Sync,
        deadline: Deadline,
    ) -> Result<(), Interrupted> {
        let next_rank = AtomicUsize::new(0);
        (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
            loop {
                let rank = next_rank.fetch_add(1, Relaxed);
                let Some(&task) = tasks.get(rank) else { return Ok(()) };
                self.explore(task, &mut visitor_for_rank(rank), deadline)?;
            }
        })
    }

    fn explore(&self, task: usize, visitor: &mut dyn Visitor, deadline: Deadline) -> Result<(), Interrupted> {
        let root = &self.root;
        // The kernel keeps bounds doubled, so that it never has to halve a balance.
        if 2 * self.dearest <= i16::MAX as usize {
            dispatch!(Level::new(), simd => kernel::explore::<_, i16x16<_>>(simd, root, task, visitor, deadline))
        } else {
            dispatch!(Level::new(), simd => kernel::explore::<_, i32x16<_>>(simd, root, task, visitor, deadline))
        }
    }

    fn presses(&self, leaf: Leaf) -> Vector {
        let chosen = self.root.branching.patterns_chosen_by(leaf.decisions);
        let mut presses = self.start.clone();
        for (at, pattern) in self.group.patterns.vectors().enumerate() {
            presses.add_scaled(pattern, (chosen >> at) as u32 & 1);
        }
        presses
    }
}
