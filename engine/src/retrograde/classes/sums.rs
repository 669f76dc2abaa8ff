//! What the class walk has counted.
//!
//! The walk does not go through the last class. At each node it only notes how many of that class could follow, and
//! the ways to choose them are multiplied in once, at the end.

use std::ops::{AddAssign, Mul};

use num_bigint::BigUint;

use super::Classes;
use crate::retrograde::tally::Deepest;

/// A number of press sets.
pub(super) trait Total:
    Clone
    + Default
    + Send
    + Into<BigUint>
    + TryFrom<BigUint>
    + for<'a> AddAssign<&'a Self>
    + for<'a> Mul<&'a Self, Output = Self>
{
}
impl Total for u128 {}
impl Total for BigUint {}

/// Numbers of press sets, indexed by their number of ties. Index 0 collects what is not to be counted.
#[derive(Clone, Default)]
pub(super) struct ByTies<N>(Vec<N>);

impl<N: Total> ByTies<N> {
    #[inline(always)]
    pub fn add(&mut self, ties: usize, count: &N) {
        if self.0.len() <= ties {
            self.0.resize(ties + 1, N::default());
        }
        self.0[ties] += count;
    }

    fn add_all(&mut self, other: &Self) {
        for (ties, count) in other.0.iter().enumerate() {
            self.add(ties, count);
        }
    }

    fn add_multiple(&mut self, other: &Self, factor: &N) {
        for (ties, count) in other.0.iter().enumerate() {
            self.add(ties, &(count.clone() * factor));
        }
    }

    /// A position was met once for each of its ties.
    fn into_positions(self, scale: &BigUint) -> BigUint {
        self.0.into_iter().enumerate().skip(1).map(|(ties, count)| count.into() * scale / ties).sum()
    }
}

pub(super) struct Sums<N> {
    /// For each class, the ways to press so many of its moves.
    pub binomials: Vec<Vec<N>>,
    /// At `presses * row_len + c`: the nodes with that many presses, after which any fewer than `c` of the last class
    /// may follow without a new tie.
    pub below: Vec<ByTies<N>>,
    /// Likewise, the nodes after which exactly `c` use up some slack, with the ties that this makes.
    pub exactly: Vec<ByTies<N>>,
    pub row_len: usize,
    /// The numbers pressed in each class, for the hardest positions.
    pub deepest: Deepest<Vec<usize>>,
}

fn binomials<N: Total>(size: usize) -> Vec<N> {
    let mut row = Vec::with_capacity(size + 1);
    let mut ways = BigUint::from(1u8);
    for chosen in 0..=size {
        row.push(N::try_from(ways.clone()).ok().expect("the type was chosen to fit"));
        ways = ways * (size - chosen) / (chosen + 1);
    }
    row
}

impl<N: Total> Sums<N> {
    pub fn new(walk: &Classes) -> Self {
        let last_size = walk.size(walk.classes.len() - 1);
        let (rows, row_len) = (walk.group.moves.len() - last_size + 1, last_size + 2);
        let empty = vec![ByTies::default(); rows * row_len];
        let binomials = (0..walk.classes.len()).map(|class| binomials(walk.size(class))).collect();
        Self { binomials, below: empty.clone(), exactly: empty, row_len, deepest: Deepest::new() }
    }

    pub fn append(mut self, later: Self) -> Self {
        let ours = self.below.iter_mut().chain(&mut self.exactly);
        for (ours, theirs) in ours.zip(later.below.iter().chain(&later.exactly)) {
            ours.add_all(theirs);
        }
        self.deepest.append(later.deepest);
        self
    }

    /// The positions at each distance times `scale`, and the numbers pressed in each class for the hardest.
    pub fn finish(self, scale: &BigUint) -> (Vec<BigUint>, Vec<Vec<usize>>) {
        let last_binomials = &self.binomials[self.binomials.len() - 1];
        let rows = self.below.chunks(self.row_len).zip(self.exactly.chunks(self.row_len));
        let mut by_distance = vec![ByTies::<N>::default(); rows.len() + self.row_len];
        for (presses, (below, exactly)) in rows.enumerate() {
            // Going down from the whole class, ever more nodes have room for that many.
            let mut with_room = ByTies::default();
            for (more, ways) in last_binomials.iter().enumerate().rev() {
                with_room.add_all(&below[more + 1]);
                by_distance[presses + more].add_multiple(&with_room, ways);
                by_distance[presses + more].add_multiple(&exactly[more], ways);
            }
        }
        (by_distance.into_iter().map(|counts| counts.into_positions(scale)).collect(), self.deepest.found)
    }
}
