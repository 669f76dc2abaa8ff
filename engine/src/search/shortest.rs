//! Keeps the cheapest of many press vectors.

use crate::vector::Vector;
use crate::wiring::Costs;

/// The cheapest of the presses offered so far: their cost, their number and the first few.
#[derive(Debug)]
pub(crate) struct Shortest {
    pub cost: usize,
    pub count: u64,
    keep: usize,
    /// These include the first `keep` in playing order.
    kept: Vec<Vector>,
}

/// What a search below some cost has come to.
pub(super) struct Outcome {
    /// The cheapest presses that it found, if it found any.
    pub better: Option<Vector>,
    /// Whether it had time to see everything.
    pub is_complete: bool,
}

impl Shortest {
    /// Keeps the first `keep` in playing order, and at least one.
    pub fn new(keep: usize) -> Self {
        Self { cost: usize::MAX, count: 0, keep: keep.max(1), kept: Vec::new() }
    }

    #[inline(always)]
    pub fn offer(&mut self, presses: &Vector, costs: &Costs) {
        let cost = costs.of(presses);
        if cost <= self.cost {
            self.add(cost, 1, [presses.clone()], costs);
        }
    }

    /// Takes in what another search has found.
    pub fn merge(mut self, other: Self, costs: &Costs) -> Self {
        if other.cost <= self.cost {
            self.add(other.cost, other.count, other.kept, costs);
        }
        self
    }

    /// Adds `count` finds that cost no more than the known ones, with the first few of them.
    fn add(&mut self, cost: usize, count: u64, first: impl IntoIterator<Item = Vector>, costs: &Costs) {
        if cost < self.cost {
            self.cost = cost;
            self.count = 0;
            self.kept.clear();
        }
        self.count += count;
        self.kept.extend(first);
        // Sorting only when the list has doubled spreads that work over many offers.
        if self.kept.len() / 2 >= self.keep {
            self.trim(costs);
        }
    }

    fn trim(&mut self, costs: &Costs) {
        self.kept.sort_unstable_by(|a, b| costs.playing_order(a, b));
        self.kept.truncate(self.keep);
    }

    /// Those that were kept, in playing order.
    pub fn into_sorted(mut self, costs: &Costs) -> Vec<Vector> {
        self.trim(costs);
        self.kept
    }

    pub fn first(&self, costs: &Costs) -> Option<&Vector> {
        self.kept.iter().min_by(|a, b| costs.playing_order(a, b))
    }

    pub fn into_first(self, costs: &Costs) -> Vector {
        self.into_sorted(costs).swap_remove(0)
    }
}
