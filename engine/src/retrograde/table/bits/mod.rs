//! The search by depth with one bit for each entry, so that one instruction tries a move on hundreds of positions.
//!
//! A round asks every entry that is not reached whether some move leads to one that is. So its time does not depend on
//! how many it finds, and it suits rules whose distances are short.

mod kernel;

mod tiling;

mod links;

mod rounds;

#[cfg(test)]
mod tests;

use fearless_simd::Level;
use rustc_hash::FxHashSet;

use super::space::StateSpace;
use super::{Distances, Fill, Table, TablePlan};
use crate::budget::{Budget, SolveError, Work};
use crate::calibration::bits::*;
use crate::method::{Estimated, Terms};
use crate::provenance::Algorithm;
use crate::random::Random;
use crate::retrograde::tally::{HARDEST, Tally};
use crate::wiring::StateGraph;
use kernel::BLOCK_BITS;
use links::{Link, Links};
use rounds::Rounds;
use tiling::Tiling;

/// The greatest distance that a byte holds. A rule that goes further is left to the search of one entry at a time.
const MOST_ROUNDS: u8 = u8::MAX - 1;

#[derive(Debug)]
pub(crate) struct BitSearch {
    tiling: Tiling,
    level: Level,
    /// About how many links there are in all.
    links: f64,
    /// The work of counting. Keeping the distances takes more.
    counting: Work,
}

pub(super) fn offer(space: &StateSpace, terms: Terms) -> Result<Box<dyn Fill>, SolveError> {
    Ok(Box::new(BitSearch::new(space, terms)?))
}

impl BitSearch {
    pub fn new(space: &StateSpace, Terms { budget, nanos_to_beat, .. }: Terms) -> Result<Self, SolveError> {
        let wiring = &space.wiring;
        if wiring.costs.highest_price() > 1 {
            return Err(SolveError::Method("a table of bits needs every move to cost 1"));
        }
        let moves = wiring.moves() as f64;
        if SETTING_UP + moves * SETTING_UP_PER_MOVE > nanos_to_beat {
            return Err(SolveError::Method("a table of bits is for more positions"));
        }
        budget.admit_preparation(wiring.machine_bytes() + moves * BYTES_PER_MOVE)?;
        if is_narrow(space) {
            return Err(SolveError::Method("a table of bits needs short distances"));
        }
        Ok(Self::with(Tiling::new(space, LONGEST_TILE)?, Level::new()))
    }

    fn with(tiling: Tiling, level: Level) -> Self {
        const SAMPLES: usize = 8;
        let (space, tiles, blocks) = (&tiling.space, tiling.tiles() as f64, tiling.blocks() as f64);
        let mut random = Random::new(0);
        let mut links_of_some_tile = || {
            let first = tiling.first_states(random.below_u64(tiling.tiles()));
            links::choices(&tiling, &first).map(|choice| tiling.most_displacements(choice.case)).sum::<f64>()
        };
        let links = tiles * (0..SAMPLES).map(|_| links_of_some_tile()).sum::<f64>() / SAMPLES as f64;
        let cases = tiling.moves.iter().map(Vec::len).sum::<usize>() as f64;
        let planning = SETTING_UP + cases * (tiling.len as f64 * MASK_PER_ENTRY + tiles * TRYING_A_CASE) + links * LINK;

        let digits = space.index.digits().unwrap_or_default();
        let rounds = ROUNDS_PER_STEP * digits.iter().map(|digit| f64::from(digit.radix - 1)).sum::<f64>();
        let bitmap_bytes = tiles * blocks * BLOCK_BITS as f64 / 8.0;
        let pass = if bitmap_bytes > BYTES_IN_CACHE { FAR_PASS } else { NEAR_PASS };
        let searching = rounds.min(MOST_ROUNDS.into()) * blocks * (links * pass + tiles * BLOCK);

        let bitmaps = if space.wiring.avoided.is_empty() { 2.0 } else { 3.0 };
        let bytes = bitmaps * bitmap_bytes + links * size_of::<Link>() as f64 + tiles * BYTES_PER_TILE;
        let counting = Work { nanos: planning + space.marking_nanos() + searching, bytes };
        Self { tiling, level, links, counting }
    }

    pub fn counting(&self) -> Work {
        self.counting
    }

    /// Counts the entries at each distance, and keeps no table. `None` if the search gives up.
    pub fn tally(&self, budget: &Budget) -> Result<Option<Tally>, SolveError> {
        let index = &self.tiling.space.index;
        let tiles_of_boards = (index.boards() / self.tiling.len as u64) as usize;
        let (mut counts, mut hardest) = (Vec::new(), Vec::new());
        let note = |rounds: &Rounds| {
            let count: u64 = rounds.newest[..tiles_of_boards].iter().copied().map(u64::from).sum();
            counts.push(index.copies() * count);
            if count > 0 {
                hardest = rounds.newest_entries(tiles_of_boards).take(HARDEST).collect();
            }
        };
        let finished = self.search(Vec::new(), self.counting, budget, note)?;
        Ok(finished.map(|_| Tally::new(counts, hardest.into_iter().map(|entry| index.position(entry)).collect())))
    }

    /// Shows each round to `note`, and fills in `distances` unless that is empty. `None` if the rounds run out, or the
    /// masks outgrow the memory.
    fn search(
        &self,
        distances: Vec<u8>,
        work: Work,
        budget: &Budget,
        mut note: impl FnMut(&Rounds),
    ) -> Result<Option<Vec<u8>>, SolveError> {
        let entries = self.tiling.space.index.len();
        if usize::try_from(entries).is_err() || u32::try_from(self.tiling.tiles()).is_err() {
            return Err(SolveError::Allocation(work.bytes as u64));
        }
        let meter = budget.monitor.meter(work.nanos, entries);
        let links = match Links::new(&self.tiling, self.links as usize, &budget.holding(work.bytes)) {
            Err(SolveError::Memory { .. }) => return Ok(None),
            links => links?,
        };
        let mut rounds = Rounds::new(&self.tiling, links, self.level, distances, budget)?;
        while rounds.newest.iter().any(|&count| count > 0) {
            if rounds.distance == MOST_ROUNDS {
                return Ok(None);
            }
            note(&rounds);
            rounds.advance(&meter)?;
        }
        Ok(Some(rounds.distances))
    }
}

impl Estimated for BitSearch {
    fn work(&self) -> Work {
        let entries = self.tiling.space.index.len() as f64;
        Work { nanos: self.counting.nanos + entries * KEEPING_A_DISTANCE, bytes: self.counting.bytes + entries }
    }
}

impl Fill for BitSearch {
    fn fill(&self, space: StateSpace, budget: &Budget) -> Result<Table, SolveError> {
        let unreached = budget.allocate(space.index.len(), || u8::MAX)?;
        if let Some(distances) = self.search(unreached, self.work(), budget, |_| ())? {
            return Ok(Table::new(space, Distances::Narrow(distances), Algorithm::TableOfBits));
        }
        TablePlan::plain(space, budget)?.build(budget)
    }
}

/// Whether the positions that follow one stay few for many moves, as on a long path.
fn is_narrow(space: &StateSpace) -> bool {
    const POSITIONS: usize = 100;
    const ROUNDS: usize = 24;
    let start = space.index.position_at(Random::new(0).below_u64(space.index.len()));
    let (mut seen, mut newest) = (FxHashSet::from_iter([start.clone()]), vec![start]);
    for _ in 0..ROUNDS {
        let following = newest.iter().flat_map(|position| space.wiring.successors(position)).map(|edge| edge.position);
        newest = following.filter(|position| seen.insert(position.clone())).take(POSITIONS).collect();
        if newest.is_empty() || seen.len() >= POSITIONS {
            return false;
        }
    }
    true
}
