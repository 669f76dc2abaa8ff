//! The entries from which one move leads to a given one.

use super::index::LatticeIndex;
use super::shift::ShiftingMove;
use crate::calibration::table::*;
use crate::ids::MoveId;
use crate::retrograde::table::edges::Predecessors;
use crate::state::{Mask, State};
use crate::wiring::{ConditionMasks, Ends, StateGraph};

/// The estimated time to find and look up all the predecessors of one entry.
pub(crate) fn nanos_per_entry(index: &LatticeIndex) -> f64 {
    let wiring = &index.rule;
    let moves = wiring.moves() as f64;
    let lookup = if index.len() > ENTRIES_IN_CACHE { FAR_LOOKUP } else { NEAR_LOOKUP };
    if Flips::serve(index) || Slides::serve(index) {
        return BY_DEPTH + lookup * moves;
    }
    let decoding = index.basis.rows.len() as f64 * (DIGIT + DIGIT_PER_CELL * wiring.cells() as f64);
    let hits = wiring.matrix().total_hits() as f64 * moves / wiring.dials().max(1) as f64;
    decoding + moves * (UNDO + lookup) + UNDO_PER_HIT * hits
}

/// With two states, a move is one XOR on the entry.
pub(crate) struct Flips {
    flips: Vec<usize>,
    conditions: Option<Conditions>,
}

/// What it takes to ask which moves were allowed, on a board whose positions are words.
struct Conditions {
    moves: Vec<(Mask, ConditionMasks)>,
    /// The position at the first entry of each component.
    origins: Vec<State>,
    /// The bits of an entry below its component's number.
    rank: usize,
    /// For each byte of an entry and each value of it, the cells that differ from the origin.
    by_byte: Vec<[Mask; 256]>,
}

impl Conditions {
    fn new(index: &LatticeIndex, masks: &[Mask]) -> Self {
        let wiring = &index.rule;
        let word = |entry: usize| index.position(entry as u64).word().expect("a board with masks is a word");
        let (rank, component_len) = (index.basis.rows.len(), index.component_len());
        let changes =
            |byte: usize| std::array::from_fn(|value| Mask(word((value << (8 * byte)) % component_len) ^ word(0)));
        let guarded = |id| (masks[wiring.numbering.press(id).dial], ConditionMasks::new(wiring.conditions(id)));
        Self {
            moves: wiring.move_ids().map(guarded).collect(),
            origins: (0..index.origins.len()).map(|component| State(word(component * component_len))).collect(),
            rank,
            by_byte: (0..rank.div_ceil(8)).map(changes).collect(),
        }
    }

    #[inline(always)]
    fn state_at(&self, entry: usize) -> State {
        let mut state = self.origins[entry >> self.rank];
        for (changes, byte) in self.by_byte.iter().zip(entry.to_le_bytes()) {
            state = state.press(changes[usize::from(byte)]);
        }
        state
    }
}

impl Flips {
    pub fn serve(LatticeIndex { rule, .. }: &LatticeIndex) -> bool {
        if rule.is_ordered() { rule.matrix().masks().is_some() } else { rule.modulus() == 2 }
    }

    pub fn new(index: &LatticeIndex) -> Self {
        let masks = index.rule.matrix().masks().filter(|_| index.rule.is_ordered());
        let flips = index.rule.move_ids().map(|id| index.flips(id)).collect();
        Self { flips, conditions: masks.map(|masks| Conditions::new(index, masks)) }
    }
}

impl Predecessors for Flips {
    #[inline(always)]
    fn each(&self, entry: usize, mut visit: impl FnMut(usize, MoveId)) {
        let Some(conditions) = &self.conditions else {
            for (at, flips) in self.flips.iter().enumerate() {
                visit(entry ^ flips, MoveId::new(at));
            }
            return;
        };
        let state = conditions.state_at(entry);
        for (at, (flips, &(mask, needs))) in self.flips.iter().zip(&conditions.moves).enumerate() {
            // A move that was not allowed visits the entry itself. That costs less than a branch on it, which the
            // processor could not predict.
            let was_allowed = needs.hold(state.press(mask));
            visit(entry ^ (flips * usize::from(was_allowed)), MoveId::new(at));
        }
    }
}

/// Where the ends stop, no digit ever wraps round, so a move adds a fixed number to the entry.
pub(crate) struct Slides {
    /// What undoing each move adds. A loss is a gain that wraps round.
    gains: Vec<usize>,
    /// The cells are taken a few at a time. For each way to set those, a bit for each move that may have led there.
    possible_moves: Vec<Vec<u64>>,
}

impl Slides {
    /// The most ways to set the cells that are looked up together.
    const MOST_SETTINGS: usize = 4096;

    pub fn serve(index: &LatticeIndex) -> bool {
        index.rule.ends == Ends::Stop && index.is_complete() && index.rule.moves() <= 64
    }

    pub fn new(index: &LatticeIndex) -> Self {
        let (wiring, undoings) = (&index.rule, Digits::new(index).moves);
        let all_moves = u64::MAX >> (64 - undoings.len());
        let mut possible_moves = vec![vec![all_moves]];
        let mut place_values = Vec::new();
        let mut place_value = 1usize;
        for (cell, size) in wiring.sizes().iter().enumerate() {
            if possible_moves[possible_moves.len() - 1].len() * size as usize > Self::MOST_SETTINGS {
                possible_moves.push(vec![all_moves]);
            }
            let earlier_cells = possible_moves.pop().expect("there is always a list");
            let mut with_this_cell = Vec::new();
            for state in 0..size {
                let possible = undoings.iter().enumerate().filter(|(_, undoing)| undoing.allows_state(cell, state));
                let moves: u64 = possible.map(|(at, _)| 1 << at).sum();
                with_this_cell.extend(earlier_cells.iter().map(|earlier| earlier & moves));
            }
            possible_moves.push(with_this_cell);
            place_values.push(place_value);
            place_value *= size as usize;
        }
        let gain = |id: MoveId| {
            let changes = wiring.steps(id).into_iter();
            changes.fold(0usize, |gain, (cell, step)| {
                gain.wrapping_sub(place_values[cell.index()].wrapping_mul(step as usize))
            })
        };
        Self { gains: wiring.move_ids().map(gain).collect(), possible_moves }
    }
}

impl Predecessors for Slides {
    #[inline(always)]
    fn each(&self, entry: usize, mut visit: impl FnMut(usize, MoveId)) {
        let (mut moves, mut digits) = (u64::MAX, entry);
        for by_setting in &self.possible_moves {
            moves &= by_setting[digits % by_setting.len()];
            digits /= by_setting.len();
        }
        while moves != 0 {
            let at = moves.trailing_zeros() as usize;
            visit(entry.wrapping_add(self.gains[at]), MoveId::new(at));
            moves &= moves - 1;
        }
    }
}

/// With any number of states, a move changes some digits of the entry.
pub(crate) struct Digits<'a> {
    index: &'a LatticeIndex,
    moves: Vec<ShiftingMove>,
}

impl<'a> Digits<'a> {
    pub fn new(index: &'a LatticeIndex) -> Self {
        Self { index, moves: index.rule.move_ids().map(|id| ShiftingMove::backwards(index, id)).collect() }
    }

    /// The memory that the moves take, which matters only where they turn by any amount.
    pub fn bytes(index: &LatticeIndex) -> f64 {
        let states_of_pivots: f64 = index.basis.rows.iter().map(|row| f64::from(index.basis.sizes.of(row.pivot))).sum();
        size_of::<u64>() as f64 * index.rule.moves() as f64 * states_of_pivots
    }
}

impl Predecessors for Digits<'_> {
    fn each(&self, entry: usize, mut visit: impl FnMut(usize, MoveId)) {
        let position = self.index.position(entry as u64);
        for undoing in &self.moves {
            undoing.apply(entry, &position).into_iter().for_each(|before| visit(before, undoing.id));
        }
    }
}
