//! The edges of the state graph, a whole tile at a time.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::kernel::{BLOCK_BITS, Block, Displacement, NO_ENTRIES, Pass};
use super::tiling::Tiling;
use crate::budget::{Budget, SolveError};
use crate::wiring::{Case, Condition};

/// Some of the entries of a tile lead to those of the tile `target`, as a pass says.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub target: u32,
    pub pass: u32,
}

pub(super) struct Links {
    links: Vec<Link>,
    /// Where the links of each tile begin, and where the last end.
    starts: Vec<usize>,
    pub passes: Vec<Pass>,
    /// The different blocks that the masks of the passes are made of.
    pub masks: Vec<Block>,
}

/// One case of a move, as it is made in one tile.
pub(super) struct Choice<'a> {
    pub case: &'a Case,
    /// The earlier cases of its move that some entries of the tile make instead.
    rivals: Vec<&'a Case>,
}

/// The cases that some entries of the tile that begins with `first` may make.
pub(super) fn choices<'a>(tiling: &'a Tiling, first: &'a [u8]) -> impl Iterator<Item = Choice<'a>> {
    let of_move = move |cases: &'a Vec<Case>| {
        let (mut rivals, mut is_taken) = (Vec::new(), false);
        cases.iter().filter(move |case| tiling.may_meet(&case.conditions, first)).filter_map(move |case| {
            let is_made = !is_taken && tiling.may_meet(&case.limits, first);
            let choice = is_made.then(|| Choice { case, rivals: rivals.clone() });
            is_taken |= !case.conditions.iter().any(|condition| tiling.varies(condition.cell));
            rivals.extend((cases.len() > 1).then_some(case));
            choice
        })
    };
    tiling.moves.iter().flat_map(of_move)
}

impl Choice<'_> {
    /// All that its passes depend on, so that the tiles with the same key can share them.
    fn write_key(&self, tiling: &Tiling, first: &[u8], key: &mut Vec<usize>) {
        key.clear();
        for case in self.rivals.iter().copied().chain([self.case]) {
            key.push(std::ptr::from_ref(case).addr());
            let asked = case.conditions.iter().chain(&case.limits).map(|condition| condition.cell);
            key.extend(asked.filter(|&slot| tiling.varies(slot)).map(|slot| usize::from(first[slot.index()])));
        }
        key.extend(tiling.low_writes(self.case).map(|(write, _)| usize::from(first[write.source.index()])));
    }

    /// For each entry of the tile, whether it makes this case.
    fn takers(&self, tiling: &Tiling, first: &[u8]) -> Vec<bool> {
        let meeting = |conditions: &mut dyn Iterator<Item = &Condition>| {
            let mut meets = vec![true; tiling.len];
            for condition in conditions.filter(|condition| tiling.varies(condition.cell)) {
                let admitted: [bool; 256] = std::array::from_fn(|state| condition.admits(state as u32));
                for (meets, state) in meets.iter_mut().zip(tiling.states(condition.cell, first)) {
                    *meets &= admitted[usize::from(state)];
                }
            }
            meets
        };
        let mut takers = meeting(&mut self.case.conditions.iter().chain(&self.case.limits));
        for rival in &self.rivals {
            takers
                .iter_mut()
                .zip(meeting(&mut rival.conditions.iter()))
                .for_each(|(takes, is_lost)| *takes &= !is_lost);
        }
        takers
    }

    /// Each way in which it moves entries within their tile, with a bit for each entry that moves so.
    fn displacements(&self, tiling: &Tiling, first: &[u8]) -> Vec<(Displacement, Vec<Block>)> {
        let (takers, no_entries) = (self.takers(tiling, first), vec![Block::EMPTY; tiling.blocks()]);
        if let Some(flip) = tiling.flip_of(self.case) {
            return vec![(flip, takers.chunks(BLOCK_BITS).map(Block::from_bits).collect())];
        }
        let mut gains = vec![0; tiling.len];
        for (write, place) in tiling.low_writes(self.case) {
            let states = tiling.states(write.cell, first).into_iter().zip(tiling.states(write.source, first));
            for (gain, (before, source)) in gains.iter_mut().zip(states) {
                *gain += (i32::from(write.through[usize::from(source)]) - i32::from(before)) * place;
            }
        }
        let mut masks = BTreeMap::new();
        for entry in (0..tiling.len).filter(|&entry| takers[entry]) {
            masks.entry(gains[entry]).or_insert_with(|| no_entries.clone())[entry / BLOCK_BITS].set(entry % BLOCK_BITS);
        }
        masks.into_iter().map(|(gain, mask)| (Displacement::Shift(gain), mask)).collect()
    }
}

impl Links {
    /// Fails if they outgrow the budget. How many masks differ cannot be foreseen.
    pub fn new(tiling: &Tiling, expected_links: usize, budget: &Budget) -> Result<Self, SolveError> {
        let mut all =
            Self { links: Vec::with_capacity(expected_links), starts: vec![0], passes: Vec::new(), masks: Vec::new() };
        let mut mask_numbers = FxHashMap::from_iter([(Block::EMPTY, NO_ENTRIES)]);
        let (mut known_passes, mut key) = (FxHashMap::<Vec<usize>, Range<u32>>::default(), Vec::new());
        for tile in 0..tiling.tiles() as usize {
            budget.monitor.check()?;
            let first = tiling.first_states(tile as u64);
            for choice in choices(tiling, &first) {
                choice.write_key(tiling, &first, &mut key);
                if !known_passes.contains_key(&key) {
                    known_passes
                        .insert(key.clone(), all.add_passes(choice.displacements(tiling, &first), &mut mask_numbers));
                    budget.admit_preparation(all.bytes(tiling, mask_numbers.len()))?;
                }
                let target = tiling.tile_after(choice.case, tile, &first) as u32;
                all.links.extend(known_passes[&key].clone().map(|pass| Link { target, pass }));
            }
            all.starts.push(all.links.len());
        }
        all.masks = vec![Block::EMPTY; mask_numbers.len()];
        mask_numbers.into_iter().for_each(|(mask, number)| all.masks[number as usize] = mask);
        Ok(all)
    }

    fn add_passes(
        &mut self,
        displacements: Vec<(Displacement, Vec<Block>)>,
        numbers: &mut FxHashMap<Block, u32>,
    ) -> Range<u32> {
        let start = self.passes.len() as u32;
        for (displacement, mask) in displacements {
            let mut number_of = |block: Block| {
                let next = numbers.len() as u32;
                *numbers.entry(block).or_insert(next)
            };
            self.passes.push(Pass { displacement, masks: mask.into_iter().map(&mut number_of).collect() });
        }
        start..self.passes.len() as u32
    }

    /// While they are made, the masks are also the keys of a hash table, which may be half empty and is copied to grow.
    fn bytes(&self, tiling: &Tiling, masks: usize) -> f64 {
        const COPIES_OF_A_MASK: usize = 4;
        let of_a_pass = size_of::<Pass>() + size_of::<u32>() * tiling.blocks();
        (COPIES_OF_A_MASK * masks * size_of::<Block>() + self.passes.len() * of_a_pass) as f64
    }

    #[inline]
    pub fn of(&self, tile: usize) -> &[Link] {
        &self.links[self.starts[tile]..self.starts[tile + 1]]
    }
}
