//! The keys under which results are saved. They depend only on what decides a game, so renaming a rule, or changing
//! its symbols or its looks, loses nothing. They are part of the formats of progress and of snapshots, and must never change.

use flipwise_engine::{Ends, Position, Puzzle};
use sha2::{Digest, Sha256};

/// The hash is cut to this many bytes.
const KEY_BYTES: usize = 8;

#[derive(Default)]
struct Key(Sha256);

impl Key {
    /// Each list ends with a number that none holds, so that no two series of lists give the same bytes.
    fn add(&mut self, numbers: impl IntoIterator<Item = usize>) {
        for number in numbers.into_iter().map(|number| number as u64).chain([u64::MAX]) {
            self.0.update(number.to_le_bytes());
        }
    }

    fn finish(self) -> String {
        self.0.finalize()[..KEY_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

pub(crate) fn of_puzzle(puzzle: &Puzzle) -> String {
    let (mut key, cells) = (Key::default(), puzzle.board().cell_count());
    key.add((0..cells).map(|cell| puzzle.states_of(cell)));
    key.add([usize::from(puzzle.ends() == Ends::Stop), puzzle.move_count(), puzzle.partial_goals().len()]);
    for index in 0..puzzle.move_count() {
        let steps = puzzle.steps(index).into_iter();
        key.add(steps.flat_map(|(cell, step)| [cell, usize::from(step < 0), step.unsigned_abs() as usize]));
        key.add(puzzle.conditions(index).flat_map(|(cell, is_lit)| [cell, usize::from(is_lit)]));
        key.add([puzzle.cost(index)]);
    }
    for partial in puzzle.partial_goals().iter().chain(puzzle.avoided()) {
        key.add((0..cells).map(|cell| partial.get(cell).map_or(0, |state| usize::from(state) + 1)));
    }
    if !crate::sketch::are_all_plain(puzzle) {
        add_cases(&mut key, puzzle);
    }
    key.finish()
}

fn add_cases(key: &mut Key, puzzle: &Puzzle) {
    let numbers = |slots: &[usize], states: &[u8]| {
        Vec::from_iter(slots.iter().copied().chain(states.iter().map(|&state| state.into())))
    };
    for index in 0..puzzle.move_count() {
        for effect in puzzle.effects(index) {
            key.add([index, effect.needs.len(), effect.limits.len()]);
            effect.needs.iter().chain(&effect.limits).for_each(|(slot, states)| key.add(numbers(&[*slot], states)));
            effect.writes.iter().for_each(|(slot, source, through)| key.add(numbers(&[*slot, *source], through)));
        }
    }
    key.add(puzzle.uses().iter().map(|uses| uses.least.into()));
    key.add(puzzle.walker().and_then(|slot| puzzle.partial_goals()[0].get(slot)).map(usize::from));
}

pub(crate) fn of_position(position: &Position) -> String {
    let mut key = Key::default();
    key.add(position.iter().map(usize::from));
    key.finish()
}
