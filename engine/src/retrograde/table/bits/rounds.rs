//! The rounds of a search with one bit for each entry. Each reads one bitmap, and writes the other.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::kernel::{BLOCK_BITS, TileRound};
use super::links::Links;
use super::tiling::Tiling;
use crate::budget::{Budget, Meter, SolveError};

/// The tiles that one thread takes between looks at the monitor.
const TILES_IN_A_TASK: usize = 8;

/// A bit for each entry, with each tile padded to whole blocks.
struct Bitmap {
    bytes: Vec<u8>,
    /// The byte at which the first tile begins. It is the first of a cache line, and has a block to spare before it.
    start: usize,
    tile_len: usize,
    tile_bytes: usize,
}

impl Bitmap {
    const CACHE_LINE: usize = 64;
    const MARGIN: usize = BLOCK_BITS / 8 + Self::CACHE_LINE;

    fn new(tiling: &Tiling, budget: &Budget) -> Result<Self, SolveError> {
        let tile_bytes = tiling.blocks() * BLOCK_BITS / 8;
        let bytes = budget.allocate(tiling.tiles() * tile_bytes as u64 + 3 * Self::MARGIN as u64, || 0u8)?;
        let start = Self::MARGIN + bytes.as_ptr().addr().wrapping_neg() % Self::CACHE_LINE;
        Ok(Self { bytes, start, tile_len: tiling.len, tile_bytes })
    }

    fn start_of(&self, tile: usize) -> usize {
        self.start + tile * self.tile_bytes
    }

    fn tile(&self, tile: usize) -> &[u8] {
        &self.bytes[self.start_of(tile)..][..self.tile_bytes]
    }

    /// Sets the bit of an entry, and says whether it was clear.
    fn set(&mut self, entry: usize) -> bool {
        let (start, within) = (self.start_of(entry / self.tile_len), entry % self.tile_len);
        let (byte, bit) = (&mut self.bytes[start + within / 8], 1 << (within % 8));
        let was_clear = *byte & bit == 0;
        *byte |= bit;
        was_clear
    }
}

pub(super) struct Rounds<'a> {
    tiling: &'a Tiling,
    links: Links,
    level: Level,
    avoided: Option<Bitmap>,
    /// All that is within the present distance, and all that is nearer.
    reached: Bitmap,
    nearer: Bitmap,
    pub distance: u8,
    /// For each tile, how many entries are at the present distance, and how many are nearer.
    pub newest: Vec<u32>,
    older: Vec<u32>,
    /// The distance of each entry, unless they are only counted.
    pub distances: Vec<u8>,
}

impl<'a> Rounds<'a> {
    /// Begins with the goals.
    pub fn new(
        tiling: &'a Tiling,
        links: Links,
        level: Level,
        mut distances: Vec<u8>,
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let (space, tiles) = (&tiling.space, tiling.tiles() as usize);
        let (mut reached, mut newest) = (Bitmap::new(tiling, budget)?, vec![0; tiles]);
        space.each_goal(budget, |entry| {
            newest[entry / tiling.len] += u32::from(reached.set(entry));
            distances.get_mut(entry).into_iter().for_each(|distance| *distance = 0);
        })?;
        let mut avoided = None;
        if !space.wiring.avoided.is_empty() {
            let avoided = avoided.insert(Bitmap::new(tiling, budget)?);
            space.index.each_matching(&space.wiring.avoided, &budget.monitor, |entry| _ = avoided.set(entry))?;
        }
        let (nearer, older) = (Bitmap::new(tiling, budget)?, vec![0; tiles]);
        Ok(Self { tiling, links, level, avoided, reached, nearer, distance: 0, newest, older, distances })
    }

    /// Goes one distance further.
    pub fn advance(&mut self, meter: &Meter) -> Result<(), SolveError> {
        let Self { tiling, links, level, avoided, reached, nearer, distance, newest, older, distances } = self;
        *distance += 1;
        older.iter_mut().zip(&*newest).for_each(|(older, newest)| *older += newest);
        let (earlier, tile_bytes) = (std::mem::replace(newest, vec![0; older.len()]), reached.tile_bytes);

        let run_task = |task: usize, found: &mut [u32], next: &mut [u8], distances: &mut [u8]| {
            let (mut passes, mut distances) = (Vec::new(), distances.chunks_mut(tiling.len));
            for (tile, (found, next)) in
                (task * TILES_IN_A_TASK..).zip(found.iter_mut().zip(next.chunks_mut(tile_bytes)))
            {
                let distances = distances.next().unwrap_or_default();
                passes.clear();
                if (older[tile] as usize) < tiling.len {
                    // Only a tile that has gained entries can give this one more.
                    let live = links.of(tile).iter().filter(|link| earlier[link.target as usize] > 0);
                    passes.extend(
                        live.map(|link| (&links.passes[link.pass as usize], reached.start_of(link.target as usize))),
                    );
                }
                // The two bitmaps already agree on a tile that gained nothing in the last round.
                if passes.is_empty() && earlier[tile] == 0 {
                    continue;
                }
                let step = TileRound {
                    reached: &reached.bytes,
                    start: reached.start_of(tile),
                    passes: &passes,
                    masks: &links.masks,
                    avoided: avoided.as_ref().map(|avoided| avoided.tile(tile)),
                    distance: *distance,
                };
                *found = dispatch!(*level, simd => step.make(simd, next, distances));
            }
            meter.advance(found.iter().sum::<u32>() as usize)
        };
        let next = nearer.bytes[nearer.start..].chunks_mut(TILES_IN_A_TASK * tile_bytes);
        let distances =
            distances.chunks_mut(TILES_IN_A_TASK * tiling.len).chain(std::iter::repeat_with(Default::default));
        let tasks = Vec::from_iter(newest.chunks_mut(TILES_IN_A_TASK).zip(next).zip(distances).enumerate());
        tasks
            .into_par_iter()
            .try_for_each(|(task, ((found, next), distances))| run_task(task, found, next, distances))?;
        std::mem::swap(reached, nearer);
        Ok(())
    }

    /// The entries of some tiles that are at the present distance, in order.
    pub fn newest_entries(&self, tiles: usize) -> impl Iterator<Item = usize> {
        let of_tile = move |tile: usize| {
            let differences =
                self.reached.tile(tile).iter().zip(self.nearer.tile(tile)).map(|(now, before)| now ^ before);
            let bytes = (tile * self.tiling.len..).step_by(8).zip(differences).filter(|&(_, byte)| byte != 0);
            bytes.flat_map(|(first, byte)| (0..8).filter(move |bit| byte >> bit & 1 == 1).map(move |bit| first + bit))
        };
        (0..tiles).filter(|&tile| self.newest[tile] > 0).flat_map(of_tile)
    }
}
