//! The distance of every position that can reach a goal.

mod edges;
mod lattice;
mod slots;

mod index;

mod space;

mod by_cost;
mod by_depth;
mod by_move;

mod bits;

use std::sync::OnceLock;

use rayon::prelude::*;

use super::tally::{HARDEST, Tally};
use crate::budget::{Budget, SolveError, Work};
use crate::method::{Candidate, Estimated, Method, Terms, choose};
use crate::provenance::Algorithm;
use crate::vector::Vector;

pub(crate) use bits::BitSearch;
pub(crate) use index::Index;
pub(crate) use lattice::LatticeIndex;
pub(crate) use slots::SlotIndex;
pub(crate) use space::{StateSpace, Successors};

const FILLS: [Candidate<StateSpace, dyn Fill>; 4] = [
    Candidate::new(by_move::offer, &[Method::Sweep]),
    Candidate::new(by_depth::offer, &[Method::Depth]),
    Candidate::new(by_cost::offer, &[Method::Depth]),
    Candidate::new(bits::offer, &[Method::Depth]),
];

/// These take one entry at a time, and are what the others are checked against.
const PLAIN_FILLS: [Candidate<StateSpace, dyn Fill>; 2] =
    [Candidate::new(by_depth::offer, &[]), Candidate::new(by_cost::offer, &[])];

/// Up to this many entries at one distance are listed. More are found again by a scan of the table.
fn few_among(entries: usize) -> usize {
    (entries / 1024).max(256)
}

/// An order in which to work out the distances.
trait Fill: Estimated {
    fn fill(&self, space: StateSpace, budget: &Budget) -> Result<Table, SolveError>;
}

/// A table with its order of work chosen, but with nothing allocated.
#[derive(Debug)]
pub(crate) struct TablePlan {
    space: StateSpace,
    fill: Box<dyn Fill>,
}

impl TablePlan {
    pub fn new(space: StateSpace, terms: Terms) -> Result<Self, SolveError> {
        let fill = choose(&FILLS, &space, Terms::new(terms.budget, terms.method))?;
        Ok(Self { space, fill })
    }

    pub fn plain(space: StateSpace, budget: &Budget) -> Result<Self, SolveError> {
        let fill = choose(&PLAIN_FILLS, &space, Terms::new(budget, Method::Auto))?;
        Ok(Self { space, fill })
    }

    pub fn work(&self) -> Work {
        self.fill.work()
    }

    /// Fills the table, if the budget admits that.
    pub fn build(self, budget: &Budget) -> Result<Table, SolveError> {
        budget.admit(self.work())?;
        self.fill.fill(self.space, budget)
    }
}

/// One distance an entry. The greatest value of the type marks a position that reaches no goal.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Distances {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl Distances {
    #[inline]
    pub fn get(&self, entry: usize) -> Option<usize> {
        match self {
            Self::Narrow(all) => (all[entry] != u8::MAX).then(|| all[entry].into()),
            Self::Wide(all) => (all[entry] != u32::MAX).then(|| all[entry] as usize),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Table {
    pub space: StateSpace,
    pub distances: Distances,
    pub filled_by: Algorithm,
    histogram: OnceLock<Vec<u64>>,
}

impl Table {
    pub fn new(space: StateSpace, distances: Distances, filled_by: Algorithm) -> Self {
        Self { space, distances, filled_by, histogram: OnceLock::new() }
    }

    pub fn distance(&self, position: &Vector) -> Option<usize> {
        self.distances.get(self.space.index.locate(position)?)
    }

    /// How many entries there are. They fit in memory, so their number fits in a `usize`.
    pub fn len(&self) -> usize {
        self.space.index.len() as usize
    }

    /// How many of them are [boards](Index::boards). All that follows is about those alone.
    pub fn boards(&self) -> usize {
        self.space.index.boards() as usize
    }

    /// The entries whose distance is wanted, in order.
    pub fn entries(&self, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        (0..self.boards()).filter(move |&entry| self.distances.get(entry).is_some_and(&is_wanted))
    }

    /// How many entries there are at each distance.
    pub fn histogram(&self) -> &[u64] {
        // Counting runs on all threads, which may call this meanwhile, so no lock is held for it.
        self.histogram.get().unwrap_or_else(|| {
            let counts = self.count_by_distance();
            self.histogram.get_or_init(|| counts)
        })
    }

    /// The entries at one distance, in order.
    pub fn entries_at(&self, distance: usize) -> Box<dyn Iterator<Item = usize> + '_> {
        match (&self.distances, u8::try_from(distance)) {
            (Distances::Narrow(bytes), Ok(byte)) if byte != u8::MAX => {
                Box::new(memchr::memchr_iter(byte, &bytes[..self.boards()]))
            }
            _ => Box::new(self.entries(move |own| own == distance)),
        }
    }

    fn count_by_distance(&self) -> Vec<u64> {
        if let Distances::Narrow(bytes) = &self.distances {
            return histogram_of_bytes(&bytes[..self.boards()]);
        }
        let mut counts = Vec::new();
        for distance in (0..self.boards()).filter_map(|entry| self.distances.get(entry)) {
            counts.resize(counts.len().max(distance + 1), 0);
            counts[distance] += 1;
        }
        counts
    }

    pub fn tally(&self) -> Tally {
        let counts = self.histogram();
        let deepest = self.entries_at(counts.len().saturating_sub(1));
        let hardest = deepest.take(HARDEST).map(|entry| self.space.index.position(entry)).collect();
        let positions_per_entry = self.space.index.copies();
        Tally::new(counts.iter().map(|&count| &positions_per_entry * count), hardest)
    }
}

fn histogram_of_bytes(distances: &[u8]) -> Vec<u64> {
    let count_chunk = |chunk: &[u8]| {
        let mut counts = [0u64; 256];
        for &distance in chunk {
            counts[usize::from(distance)] += 1;
        }
        counts
    };
    let add = |a: [u64; 256], b: [u64; 256]| std::array::from_fn(|distance| a[distance] + b[distance]);
    let totals = distances.par_chunks(1 << 18).map(count_chunk).reduce(|| [0; 256], add);
    let reached = &totals[..usize::from(u8::MAX)];
    let len = reached.iter().rposition(|&count| count > 0).map_or(0, |greatest| greatest + 1);
    reached[..len].to_vec()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::testing::random_wiring;

    #[test]
    fn every_order_fills_the_same_table() {
        let (mut random, budget) = (Random::new(6), Budget::default());
        for _ in 0..200 {
            let mut wiring = random_wiring(&mut random, 2, 14, 20);
            let other = random.vector(2, wiring.cells());
            if other != *wiring.goals[0].states() {
                std::sync::Arc::get_mut(&mut wiring).unwrap().goals.push(other.into());
            }
            let space = StateSpace::new(&wiring, &budget).unwrap();
            let fill = |method| {
                TablePlan::new(space.clone(), Terms::new(&budget, method)).unwrap().build(&budget).unwrap().distances
            };
            let plain = TablePlan::plain(space.clone(), &budget).unwrap().build(&budget).unwrap().distances;
            assert_eq!(fill(Method::Sweep), plain);
            assert_eq!(fill(Method::Depth), plain);
            let by_cost = by_cost::offer(&space, Terms::new(&budget, Method::Auto)).unwrap();
            assert_eq!(by_cost.fill(space.clone(), &budget).unwrap().distances, plain);
        }
    }
}
