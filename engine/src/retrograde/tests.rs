//! The counts that use symmetry, against the sweep without it, on codes with planted symmetries.

use std::sync::Arc;

use super::{GroupCount, Tally, balances, classes, sweep};
use crate::algebra::{Echelon, Group};
use crate::budget::Budget;
use crate::calibration::Thresholds;
use crate::method::{Method, Terms};
use crate::random::Random;
use crate::search::walk;
use crate::vector::Vector;
use crate::wiring::{Costs, Dial, Turn};

/// The classes stand in rows. Turning all the rows by one place keeps the code, and so may swapping the first two.
fn planted(random: &mut Random, modulus: u32, most_moves: usize, most_members: usize) -> Group {
    let (width, is_swapped) = (2 + random.below(3), random.below(2) == 0);
    let mut class_of = Vec::new();
    let (mut costs, mut rows) = (Costs::default(), 0);
    let has_costs = random.below(3) == 0;
    let (mut members, mut dial) = (1, Dial::UNIT);
    loop {
        if !(is_swapped && rows == 1) {
            members = 1 + random.below(most_members);
            let turn = [Turn::Forward, Turn::Both, Turn::Any][random.below(3)];
            dial = if has_costs { Dial::new(1 + random.below(2) as u32, turn, modulus) } else { Dial::UNIT };
        }
        if rows >= 2 && class_of.len() + width * members > most_moves {
            break;
        }
        for class in (rows * width..(rows + 1) * width).flat_map(|class| vec![class; members]) {
            costs.set(class_of.len(), dial);
            class_of.push(class);
        }
        rows += 1;
    }
    let swap = |row: usize| if row < 2 && is_swapped { 1 - row } else { row };
    let images = |seed: Vector| -> Vec<Vector> {
        let image = |turn: usize, swaps: bool| {
            let moved = |class: &usize| if swaps { swap(class / width) } else { class / width } * width + (class + turn) % width;
            seed.select(&Vec::from_iter(class_of.iter().map(moved)))
        };
        (0..width).flat_map(|turn| [image(turn, false), image(turn, true)]).collect()
    };
    let everywhere = Vector::from_fn(modulus, class_of.len(), |_| 1);
    let seed = random.vector(modulus, rows * width).times([1, 1, 1, modulus / 2][random.below(4)]);
    let patterns = Echelon::of(images(seed).into_iter().chain([everywhere]));
    let mut goal_offsets = if random.below(4) == 0 { images(random.vector(modulus, rows * width)) } else { Vec::new() };
    goal_offsets =
        goal_offsets.into_iter().map(|offset| patterns.reduce(offset)).filter(|offset| !offset.is_zero()).collect();
    goal_offsets.sort_by(Vector::lexicographic_order);
    goal_offsets.dedup();
    Group { modulus, moves: (0..class_of.len()).collect(), costs, patterns, goal_offsets }
}

/// Checks the whole count, and the same count in two parts. Returns its signature.
fn check(count: &dyn GroupCount, group: &Group, expected: &Tally, budget: &Budget) -> String {
    let plan = count.plan(budget).unwrap();
    let (meter, middle) = (budget.monitor.meter(0.0, 1), plan.len() / 2);
    let parts = [0..middle, middle..plan.len()].into_iter().filter(|tasks| !tasks.is_empty());
    let in_parts = parts.map(|tasks| plan.count(tasks, &meter).unwrap()).fold(Tally::default(), Tally::append);
    let [whole, in_parts] = [plan.count_all(budget).unwrap(), in_parts.divided_by(&plan.times_counted())];
    assert_eq!((&whole.counts, &in_parts.counts), (&expected.counts, &expected.counts), "{group:?}");
    assert!(!whole.hardest.is_empty() && whole.hardest == in_parts.hardest);
    for presses in whole.hardest {
        let starts = group.goal_offsets.iter().map(|offset| presses.plus(offset)).chain([presses.clone()]);
        let distances = starts.map(|start| walk::shortest(&group.patterns.rows, start, 1, &group.costs).cost);
        assert_eq!(distances.min(), Some(expected.counts.len() - 1), "{group:?}");
    }
    plan.signature()
}

#[test]
fn counts_by_symmetry_agree_with_the_plain_sweep() {
    let mut random = Random::new(17);
    let budget =
        Budget { thresholds: Thresholds { symmetry_above_nanos: -1.0, ..Thresholds::default() }, ..Budget::default() };
    let terms = Terms::new(&budget, Method::Auto);
    let (mut by_heads, mut by_symmetric_balances) = (0, 0);
    for (modulus, moves, members) in
        [(2, 22, 1), (2, 24, 2), (2, 26, 3), (2, 26, 3), (3, 12, 1), (4, 9, 1), (6, 8, 1)].repeat(30)
    {
        let group = Arc::new(planted(&mut random, modulus, moves, members));
        if group.patterns.rough_size() > 1e4 {
            continue;
        }
        let expected = sweep::offer(&group, terms).unwrap().count(&budget).unwrap();
        if let Ok(count) = sweep::heads::offer(&group, terms) {
            check(&*count, &group, &expected, &budget);
            by_heads += 1;
        }
        if let Ok(count) = balances::offer(&group, terms) {
            by_symmetric_balances += usize::from(check(&*count, &group, &expected, &budget).contains("], ["));
        }
        if let Ok(count) = classes::offer(&group, terms) {
            check(&*count, &group, &expected, &budget);
        }
    }
    assert!(by_heads > 60 && by_symmetric_balances > 30, "{by_heads} {by_symmetric_balances}");
}
