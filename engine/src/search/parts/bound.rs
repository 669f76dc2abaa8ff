//! A bound from small parts: no solution costs less than the cheapest words of all the parts together.

use fearless_simd::Level;
use rayon::prelude::*;

use super::cheapest::Order;
use super::listing::{self, Listing, Part};
use super::partitions::Blocks;
use crate::algebra::Group;
use crate::budget::Deadline;
use crate::vector::Vector;

/// With this many at the least cost, or fewer, a list holds them all. With more, it is empty and ends at that cost.
const FEW_WORDS: usize = 8;

pub(super) struct Bound<'a> {
    /// The time that a part may take for each of its moves. One that would take longer is parted again.
    pub nanos_per_move: f64,
    pub deadline: Deadline<'a>,
}

impl Bound<'_> {
    /// A cost that the coset of `presses` is not below. `moves` are the group's own, as the partitions number them.
    pub fn of(&self, group: &Group, presses: &Vector, moves: &[usize], partitions: &[Blocks]) -> usize {
        let Some((blocks, finer)) = partitions.split_first() else { return 0 };
        let of_block = |members: Vec<usize>| {
            self.deadline.check().ok()?;
            let part = group.restricted_to(members, usize::MAX)?;
            if listing::nanos(&part) > self.nanos_per_move * part.moves.len() as f64 && !finer.is_empty() {
                let own_moves = Vec::from_iter(part.moves.iter().map(|&at| moves[at]));
                return Some(self.of(&part, &presses.select(&part.moves), &own_moves, finer));
            }
            self.least_cost(part, presses)
        };
        blocks.part(moves).into_par_iter().filter_map(of_block).sum()
    }

    fn least_cost(&self, part: Group, presses: &Vector) -> Option<usize> {
        if listing::nanos(&part) > self.deadline.left().as_nanos() as f64 {
            return None;
        }
        let part = Part::new(part);
        let mut listing = Listing::new(&part, presses);
        listing
            .list(Order { needed_below: 0, wanted: FEW_WORDS, most: usize::MAX }, Level::new(), self.deadline)
            .ok()?;
        Some(listing.least_cost() as usize)
    }
}
