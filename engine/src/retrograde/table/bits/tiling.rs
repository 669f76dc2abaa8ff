//! Cuts a table into *tiles*: runs of entries that differ only in their lowest digits.
//!
//! A move takes each tile to one other tile, and moves the entries within it in a way that many tiles share.

use super::kernel::{BLOCK_BITS, Displacement};
use crate::budget::SolveError;
use crate::ids::{CellId, MoveId};
use crate::retrograde::table::index::{Digit, Index};
use crate::retrograde::table::lattice::LatticeIndex;
use crate::retrograde::table::space::StateSpace;
use crate::wiring::{Case, Condition, StateGraph, StateSet, Write};

#[derive(Debug)]
pub(super) struct Tiling {
    pub space: StateSpace,
    /// The entries of one tile.
    pub len: usize,
    /// The digits that number the entries within a tile, and those that number the tiles.
    low: Vec<Digit>,
    high: Vec<Digit>,
    /// For each slot, what a step of each low digit adds to it. It is empty for a slot that is the same all over a tile.
    steps: Vec<Vec<u8>>,
    /// The cases of each move. Their writes reach every digit that changes.
    pub moves: Vec<Vec<Case>>,
}

impl Tiling {
    pub fn new(space: &StateSpace, longest_tile: usize) -> Result<Self, SolveError> {
        let (wiring, index) = (&space.wiring, &space.index);
        let mut low = index.digits().ok_or(SolveError::Method("a table of bits needs each digit to be a cell"))?;
        let boards = index.boards().min(longest_tile as u64);
        let high = low.split_off(low.partition_point(|digit| digit.place * u64::from(digit.radix) <= boards));
        let len = low.iter().map(|digit| digit.radix as usize).product();

        let first = index.position(0);
        let units = Vec::from_iter(low.iter().map(|digit| index.position_at(digit.place)));
        let steps_of = |slot: usize| {
            let size = wiring.sizes().of(slot);
            let steps =
                Vec::from_iter(units.iter().map(|unit| ((unit.get(slot) + size - first.get(slot)) % size) as u8));
            if steps.iter().any(|&step| step != 0) { steps } else { Vec::new() }
        };
        let cases_of = |id: MoveId| match index {
            Index::Lattice(lattice) => vec![as_a_case(lattice, id)],
            Index::Slots(_) => wiring.cases(id).to_vec(),
        };
        let (steps, moves) = ((0..wiring.cells()).map(steps_of).collect(), wiring.move_ids().map(cases_of).collect());
        let tiling = Self { space: space.clone(), len, low, high, steps, moves };

        let splits_a_tile = |write: &Write| digit_of(&tiling.high, write.cell).is_some() && tiling.varies(write.source);
        if tiling.moves.iter().flatten().flat_map(|case| &case.writes).any(splits_a_tile) {
            return Err(SolveError::Method("a table of bits needs each move to keep neighbouring entries together"));
        }
        Ok(tiling)
    }

    pub fn tiles(&self) -> u64 {
        self.space.index.len() / self.len as u64
    }

    /// The blocks of one tile. The last may be padded.
    pub fn blocks(&self) -> usize {
        self.len.div_ceil(BLOCK_BITS)
    }

    /// Whether a slot has different states within one tile.
    pub fn varies(&self, slot: CellId) -> bool {
        !self.steps[slot.index()].is_empty()
    }

    /// The states at the first entry of a tile.
    pub fn first_states(&self, tile: u64) -> Vec<u8> {
        self.space.index.position_at(tile * self.len as u64).to_bytes()
    }

    /// Whether some entry of the tile that begins with `first` may meet these conditions.
    pub fn may_meet(&self, conditions: &[Condition], first: &[u8]) -> bool {
        conditions.iter().all(|each| self.varies(each.cell) || each.admits(first[each.cell.index()].into()))
    }

    /// The state of one slot at each entry of the tile that begins with `first`.
    pub fn states(&self, slot: CellId, first: &[u8]) -> Vec<u8> {
        let (size, steps) = (self.space.wiring.sizes().of(slot.index()) as u16, &self.steps[slot.index()]);
        let mut states = Vec::with_capacity(self.len);
        states.push(first[slot.index()]);
        for (at, digit) in self.low.iter().enumerate() {
            let (step, place) = (u16::from(steps.get(at).copied().unwrap_or(0)), digit.place as usize);
            for _ in 1..digit.radix {
                let end = states.len();
                states.extend_from_within(end - place..);
                for state in &mut states[end..] {
                    let sum = u16::from(*state) + step;
                    *state = if sum < size { sum } else { sum - size } as u8;
                }
            }
        }
        states
    }

    /// The tile to which a case takes this one.
    pub fn tile_after(&self, case: &Case, tile: usize, first: &[u8]) -> usize {
        let gain = |write: &Write| {
            let (before, after) = (first[write.cell.index()], write.through[usize::from(first[write.source.index()])]);
            Some((i64::from(after) - i64::from(before)) * digit_of(&self.high, write.cell)?.place as i64)
        };
        (tile as i64 + case.writes.iter().filter_map(gain).sum::<i64>() / self.len as i64) as usize
    }

    /// The writes that move an entry within its tile, each with the place of its digit.
    pub fn low_writes<'a>(&'a self, case: &'a Case) -> impl Iterator<Item = (&'a Write, i32)> {
        case.writes.iter().filter_map(|write| Some((write, digit_of(&self.low, write.cell)?.place as i32)))
    }

    /// The one displacement of a case that inverts the same low bits of every entry for which it is allowed.
    pub fn flip_of(&self, case: &Case) -> Option<Displacement> {
        if self.low.iter().any(|digit| digit.radix != 2) {
            return None;
        }
        let flips = |(write, place): (&Write, i32)| {
            let changes = self.allowed(case, write.cell).iter().map(|state| state ^ write.through[usize::from(state)]);
            let change = (write.source == write.cell).then(|| StateSet::from_iter(changes))?.only()?;
            Some(usize::from(change) * place as usize)
        };
        self.low_writes(case).map(flips).sum::<Option<usize>>().map(Displacement::Flip)
    }

    /// At most how many displacements a case has. A digit that wraps round goes up for some entries, and down for others.
    pub fn most_displacements(&self, case: &Case) -> f64 {
        if self.flip_of(case).is_some() {
            return 1.0;
        }
        let gains = |(write, _): (&Write, i32)| {
            let before = self.allowed(case, write.cell);
            if write.source != write.cell {
                return f64::from(2 * self.space.wiring.sizes().of(write.cell.index()) - 1);
            }
            let gain = |state: u8| i16::from(write.through[usize::from(state)]) - i16::from(state);
            let mut gains = Vec::from_iter(before.iter().map(gain));
            gains.sort_unstable();
            gains.dedup();
            gains.len() as f64
        };
        self.low_writes(case).map(gains).product::<f64>().min(2.0 * self.len as f64)
    }

    fn allowed(&self, case: &Case, slot: CellId) -> StateSet {
        let conditions = case.conditions.iter().chain(&case.limits).filter(|condition| condition.cell == slot);
        let states = StateSet::below(self.space.wiring.sizes().of(slot.index())).iter();
        states.filter(|&state| conditions.clone().all(|condition| condition.admits(state.into()))).collect()
    }
}

fn digit_of(digits: &[Digit], slot: CellId) -> Option<&Digit> {
    digits.iter().find(|digit| digit.slot == slot.index())
}

/// A move that only adds, as it acts on the digits of an entry.
fn as_a_case(index: &LatticeIndex, id: MoveId) -> Case {
    let effect = index.fold(index.rule.effect(id));
    let write = |slot: usize| {
        let (cell, size) = (CellId::new(slot), index.rule.sizes().of(slot));
        Write {
            cell,
            source: cell,
            through: (0..size).map(|state| ((state + effect.get(slot)) % size) as u8).collect(),
        }
    };
    let changed = index.basis.rows.iter().map(|row| row.pivot).filter(|&slot| effect.get(slot) != 0);
    Case { conditions: index.rule.conditions(id).collect(), limits: Vec::new(), writes: changed.map(write).collect() }
}
