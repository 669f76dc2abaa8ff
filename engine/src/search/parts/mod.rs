//! Proofs by parts of low rank.
//!
//! On some sets of moves, the quiet patterns have only about half their rank, so the presses there can be only a few
//! *words*. A cheap solution is cheap on its best two such parts, and those fix the rest. So it is found among the pairs
//! of cheap words, which are about as many as the square root of the coset. This is a relative of the
//! Brouwer–Zimmermann algorithm for the distance of a code.

mod partitions;
mod words;

mod cheapest;

mod transform;

mod listing;

mod bound;
mod plan;

mod join;

mod rounds;

#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::incumbent::Incumbent;
use super::shortest::Shortest;
use super::structure::{Allowance, Structure};
use super::walk;
use crate::algebra::Group;
use crate::budget::Budget;
use crate::calibration::THREADS;
use crate::calibration::parts::*;
use crate::provenance::Algorithm;
use crate::sizes::is_prime;
use crate::vector::Vector;
use crate::wiring::Matrix;
use bound::Bound;
use listing::Part;
use partitions::Blocks;
use plan::Split;
use rounds::Lists;

/// So many partitions are tried for a split. Some patterns need the second before the rank falls.
const PARTITIONS_FOR_A_SPLIT: usize = 2;

/// With fewer moves for each quiet pattern, no part can have a rank far below its size.
const LEAST_MOVES_FOR_A_PATTERN: usize = 3;

/// Costs are added up in an `i32`, with room to spare.
const DEAREST: usize = 1 << 28;

#[derive(Debug)]
pub(super) struct Parts {
    group: Arc<Group>,
    /// Each is finer than the last.
    partitions: Vec<Blocks>,
    /// `None` if the parts give only a bound.
    split: Option<Split>,
}

impl Parts {
    /// `None` unless the group falls into parts, and looking for them takes far less than a walk.
    pub fn new(group: &Arc<Group>, matrix: &Matrix, budget: &Budget) -> Option<Self> {
        let dearest = group.moves.len().saturating_mul(group.costs.highest_price() * group.modulus as usize);
        let has_low_rank = LEAST_MOVES_FOR_A_PATTERN * group.patterns.rows.len() <= group.moves.len();
        if !is_prime(group.modulus) || !has_low_rank || matrix.has_lines() || dearest >= DEAREST {
            return None;
        }
        let walking = walk::nanos(&group.patterns.rows, &group.costs);
        let patience = (SHARE_OF_A_WALK * walking).clamp(LEAST_PLANNING, MOST_PLANNING);
        let products = (patience / PRODUCT) as usize;
        let bytes = matrix.total_hits() as f64 * BYTES_PER_HIT + matrix.moves() as f64 * BYTES_PER_MOVE;
        if products < matrix.total_hits() || budget.admit_preparation(bytes + pattern_bytes(group)).is_err() {
            return None;
        }
        let partitions = partitions::find(matrix, &group.moves, products);
        let may_split = (group.moves.len() * group.patterns.rows.len()) as f64 * PLANNING_PER_ENTRY <= patience;
        let tried = partitions.iter().take(if may_split { PARTITIONS_FOR_A_SPLIT } else { 0 });
        let split = tried.filter_map(|blocks| Split::new(group, blocks)).next();
        (!partitions.is_empty()).then(|| Self { group: group.clone(), partitions, split })
    }
}

/// The parts hold a copy of the quiet patterns between them, and another while they are made.
fn pattern_bytes(group: &Group) -> f64 {
    2.0 * (group.patterns.rows.len() * Vector::footprint(group.modulus, group.moves.len())) as f64
}

impl Structure for Parts {
    fn nanos(&self) -> f64 {
        let size = self.group.patterns.rough_size();
        self.split.as_ref().map_or(f64::INFINITY, |split| (split.listing_nanos() + split.joining_nanos(size)) / THREADS)
    }

    fn bound(&self, best: &mut Incumbent<Vector>, Allowance { deadline, nanos, .. }: Allowance) {
        let (moves, nanos) = (self.group.moves.len(), SHARE_OF_A_BOUND * nanos.min(self.nanos()).min(LONGEST_BOUND));
        if nanos < LEAST_BOUND {
            return;
        }
        let deadline = deadline.share(0.25).within(Duration::from_nanos(LONGEST_BOUND as u64));
        let bound = Bound { nanos_per_move: THREADS * nanos / moves as f64, deadline };
        best.raise(
            bound.of(&self.group, &best.solution, &Vec::from_iter(0..moves), &self.partitions),
            Algorithm::Parts,
        );
    }

    /// Each round lists all the solutions up to some cost, and so proves a bound if there are none.
    fn search(&self, best: &mut Incumbent<Vector>, keep: usize, allowance: Allowance) -> Option<Shortest> {
        let Allowance { deadline, nanos, bytes, ceiling, report } = allowance;
        let split = self.split.as_ref().filter(|split| split.listing_nanos() / THREADS <= WORTH_LISTING * nanos)?;
        let (costs, spacing) = (&self.group.costs, self.group.spacing());
        let bytes = bytes.checked_sub(split.parts.iter().map(Part::bytes).sum())?;
        let mut lists = Lists::new(split, &best.solution, bytes, deadline);
        while best.lower_bound < ceiling {
            let wanted = lists.limit_after(best.lower_bound).min(ceiling - 1).min(best.cost);
            let limit = wanted + (best.cost - wanted) % spacing;
            best.raise(lists.list(limit).ok()?, Algorithm::Parts);
            if best.lower_bound > limit {
                continue;
            }
            let found = Mutex::new(Shortest::new(keep));
            let outcome = lists.join(limit, &|row, cost| {
                let mut found = found.lock().expect("no thread panics with the lock");
                if cost <= found.cost {
                    found.offer(&lists.presses(row), costs);
                }
            });
            let found = found.into_inner().expect("no thread panics with the lock");
            best.offer_first(&found, costs, Algorithm::Parts);
            outcome.ok()?;
            best.raise(limit + spacing, Algorithm::Parts);
            if found.count > 0 {
                return Some(found);
            }
            report(best.cost, best.lower_bound);
        }
        None
    }
}
