//! Random rules for the unit tests.

pub(crate) mod rewriting;
mod writer;

use std::sync::Arc;

use fearless_simd::Level;

use crate::algebra::{Echelon, Group, Reduction};
use crate::random::Random;
use crate::sizes::Sizes;
use crate::vector::Vector;
use crate::wiring::{Condition, Costs, Dial, Dials, Ends, Handling, System, Turn, Wiring};

/// Sparse moves, each allowed at any time and costing one, and one random goal.
pub(crate) fn random_wiring(random: &mut Random, modulus: u32, most_cells: usize, most_moves: usize) -> Arc<Wiring> {
    let cells = 1 + random.below(most_cells);
    let mut dials = Dials::wrapping(modulus, cells);
    for _ in 0..=random.below(most_moves) {
        let (mut all, count) = ((0..cells).collect::<Vec<_>>(), 1 + random.below(4));
        let changed = random.choose(&mut all, count).to_vec();
        let steps: Vec<_> = changed.into_iter().map(|cell| (cell, random.below(modulus as usize) as i64)).collect();
        dials.push(&steps, [], Handling::PLAIN);
    }
    Wiring::aiming_at(dials, [random.vector(modulus, cells)])
}

/// Sparse moves, of which one in three needs some cell to be lit or unlit.
pub(crate) fn random_guarded_wiring(random: &mut Random, sizes: Sizes, ends: Ends, count: usize) -> Arc<Wiring> {
    let (cells, goal) = (sizes.cells, random.position(&sizes));
    let mut dials = Dials::new(sizes, ends);
    for dial in 0..count {
        let mut all: Vec<usize> = (0..cells).collect();
        let changed = random.choose(&mut all, 1 + dial % 3).to_vec();
        let steps: Vec<_> = changed.into_iter().map(|cell| (cell, random.below(5) as i64 - 2)).collect();
        let condition = Condition::lit_or_unlit(random.below(cells), random.below(2) == 0);
        let turn = [Turn::Forward, Turn::Both][random.below(2)];
        dials.push(&steps, Some(condition).filter(|_| dial % 3 == 0), Handling { turn, price: 1 });
    }
    Wiring::aiming_at(dials, [goal])
}

/// Every width of vector that this processor has, and none at all.
pub(crate) fn levels() -> Vec<Level> {
    let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels
        .extend(Level::new().as_sse4_2().map(Level::Sse4_2).into_iter().chain(Level::new().as_avx2().map(Level::Avx2)));
    levels
}

/// A random wiring as a system, with random costs.
pub(crate) fn random_system(random: &mut Random, modulus: u32, most_cells: usize, most_moves: usize) -> System {
    let system = random_wiring(random, modulus, most_cells, most_moves).additive().unwrap().system();
    System { costs: costs_of(random, modulus, system.moves()), ..system }
}

/// A group with up to `rows` random patterns, in which each of `classes` columns has a few moves.
pub(crate) fn random_group(
    random: &mut Random,
    modulus: u32,
    rows: usize,
    classes: usize,
    most_members: usize,
) -> Group {
    let class_of: Vec<usize> = (0..classes).flat_map(|class| vec![class; 1 + random.below(most_members)]).collect();
    let mut pattern = |_| random.vector(modulus, classes).times([1, 1, 1, 2][random.below(4)]).select(&class_of);
    let everywhere = Vector::from_fn(modulus, class_of.len(), |_| 1);
    let patterns = Echelon::of((1..rows).map(&mut pattern).chain([everywhere]));
    let moves = (0..class_of.len()).collect();
    Group { modulus, moves, costs: Costs::default(), patterns, goal_offsets: Vec::new() }
}

/// Costs for the moves of `group`. One time in three they are all one, which takes the fast paths.
pub(crate) fn random_costs(random: &mut Random, group: &Group) -> Costs {
    costs_of(random, group.modulus, group.moves.len())
}

fn costs_of(random: &mut Random, modulus: u32, moves: usize) -> Costs {
    let mut costs = Costs::default();
    if random.below(3) > 0 {
        for index in 0..moves {
            let turn = [Turn::Forward, Turn::Both, Turn::Any][random.below(3)];
            costs.set(index, Dial::new([1, 1, 2, 5][random.below(4)], turn, modulus));
        }
    }
    costs
}

/// The equations of a rule, and its group of moves with the most quiet patterns.
pub(crate) fn largest_group(toml: &str) -> (System, Option<Group>) {
    let (puzzle, budget) = (crate::Rule::from_toml(toml).unwrap().compile().unwrap(), crate::Budget::default());
    let system = puzzle.wiring().additive().unwrap().system();
    let reduction = Reduction::new(system.clone(), || (0..system.cells).collect(), &budget).unwrap();
    let groups = Group::split(&system, &reduction.affordable_patterns(&budget).unwrap().0, &[]);
    (system, groups.into_iter().max_by_key(|group| group.patterns.rows.len()))
}
