//! Numbers the positions that a table has to hold.

use std::sync::Arc;

use num_bigint::BigUint;

use super::lattice::LatticeIndex;
use super::slots::SlotIndex;
use crate::budget::{Budget, Monitor, SolveError};
use crate::partial::PartialPosition;
use crate::sizes::Sizes;
use crate::vector::Vector;
use crate::wiring::Wiring;

#[derive(Clone, Debug)]
pub(crate) enum Index {
    /// Only the positions that have the pieces of some goal. This is for a rule that has cases.
    Slots(SlotIndex),
    /// Only the positions that the steps of an additive rule can take to a goal.
    Lattice(LatticeIndex),
}

/// A digit of an entry that is just the state of one slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Digit {
    pub slot: usize,
    pub radix: u32,
    /// What one step of it adds to the entry.
    pub place: u64,
}

impl Index {
    /// Fails quickly where the entries are far too many for any table.
    pub fn new(wiring: &Arc<Wiring>, budget: &Budget) -> Result<Self, SolveError> {
        match wiring.additive().filter(|_| !wiring.has_cases()) {
            Some(rule) => LatticeIndex::new(rule, budget).map(Self::Lattice),
            None => SlotIndex::new(wiring, budget).map(Self::Slots),
        }
    }

    pub fn lattice(&self) -> Option<&LatticeIndex> {
        if let Self::Lattice(lattice) = self { Some(lattice) } else { None }
    }

    pub fn sizes(&self) -> &Sizes {
        match self {
            Self::Slots(slots) => slots.wiring.sizes(),
            Self::Lattice(lattice) => &lattice.basis.sizes,
        }
    }

    /// How many entries there are. This may be more than memory can hold, and more than a `usize`.
    pub fn len(&self) -> u64 {
        match self {
            Self::Slots(slots) => slots.len(),
            Self::Lattice(lattice) => lattice.len(),
        }
    }

    /// How many entries are boards with nothing used. They come first, and only they are counted or dealt.
    pub fn boards(&self) -> u64 {
        if let Self::Slots(slots) = self { slots.boards() } else { self.len() }
    }

    /// The digits from the lowest, if a move can change nothing else of an entry.
    pub(super) fn digits(&self) -> Option<Vec<Digit>> {
        let (of_boards, counters): (Vec<usize>, _) = match self {
            Self::Slots(slots) => (slots.plain_digits()?.collect(), slots.wiring.counters()),
            Self::Lattice(LatticeIndex { basis, .. }) => {
                (basis.rows.iter().map(|row| (row.lead() == 1).then_some(row.pivot)).collect::<Option<_>>()?, 0..0)
            }
        };
        let digit = |next_place: &mut u64, slot: usize| {
            let (radix, place) = (self.sizes().of(slot), *next_place);
            *next_place *= u64::from(radix);
            Some(Digit { slot, radix, place })
        };
        Some(of_boards.into_iter().scan(1, digit).chain(counters.rev().scan(self.boards(), digit)).collect())
    }

    /// The cells that no goal and no condition looks at. Positions that differ only there share an entry.
    pub fn ignored(&self) -> &[usize] {
        self.lattice().map_or(&[], |lattice| &lattice.ignored)
    }

    /// How many positions share each entry.
    pub fn copies(&self) -> BigUint {
        let folded = self.lattice().map_or(1u8.into(), |lattice| lattice.folds.size());
        folded * self.sizes().settings_of(self.ignored().iter().copied())
    }

    /// The entry of a position, if it has one. This and all that follows are only for an index whose table is in memory.
    pub fn locate(&self, position: &Vector) -> Option<usize> {
        match self {
            Self::Slots(slots) => slots.locate(&position.to_bytes()),
            Self::Lattice(lattice) => lattice.locate(position),
        }
    }

    /// One of the positions at `entry`.
    pub fn position(&self, entry: usize) -> Vector {
        self.position_at(entry as u64)
    }

    /// The same for a table that may be too large to hold.
    pub fn position_at(&self, entry: u64) -> Vector {
        match self {
            Self::Slots(slots) => {
                let mut states = vec![0; slots.wiring.cells()];
                slots.lay(entry, &mut states);
                slots.wiring.position_of(&states)
            }
            Self::Lattice(lattice) => lattice.position(entry),
        }
    }

    /// Visits each entry that one of `partials` matches, perhaps more than once.
    pub fn each_matching(
        &self,
        partials: &[PartialPosition],
        monitor: &Monitor,
        mut visit: impl FnMut(usize),
    ) -> Result<(), SolveError> {
        if self.completions(partials) > self.len() as f64 {
            for entry in 0..self.len() as usize {
                monitor.check()?;
                let position = self.position(entry);
                if partials.iter().any(|partial| partial.matches(&position)) {
                    visit(entry);
                }
            }
            return Ok(());
        }
        for partial in partials {
            let free: Vec<usize> = self.free_cells(partial).collect();
            let mut position = partial.states().clone();
            // The free cells turn like the wheels of an odometer, until all are back where they began.
            let turns_on = |position: &mut Vector, cell: usize| {
                self.sizes().advance(position, cell, 1);
                position.get(cell) != partial.states().get(cell)
            };
            loop {
                monitor.check()?;
                self.locate(&position).into_iter().for_each(&mut visit);
                if !free.iter().any(|&cell| turns_on(&mut position, cell)) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Roughly how many positions `partials` match, leaving the ignored cells aside.
    pub fn completions(&self, partials: &[PartialPosition]) -> f64 {
        let of_one = |partial: &PartialPosition| {
            let free = self.free_cells(partial);
            free.map(|cell| f64::from(self.sizes().of(cell))).product::<f64>()
        };
        partials.iter().map(of_one).sum()
    }

    fn free_cells<'a>(&'a self, partial: &'a PartialPosition) -> impl Iterator<Item = usize> {
        partial.free_cells().filter(|cell| self.ignored().binary_search(cell).is_err())
    }
}
