//! Proven bounds on the greatest distance, where there are too many positions to count.

use crate::algebra::{Class, Group};
use crate::budget::{Budget, SolveError};
use crate::calibration::bounds::{CLIMBING, TRY, TRY_PER_GOAL};
use crate::random::Random;
use crate::search::walk;
use crate::vector::Vector;
use crate::wiring::System;

/// What is known of the greatest distance in one group.
pub(super) struct Extreme {
    pub low: usize,
    pub high: usize,
    /// Presses whose position is exactly `low` from a goal. There is at least one.
    pub presses: Vec<Vector>,
}

/// `share` is this group's part of the work that is allowed for climbing.
pub(super) fn extreme(group: &Group, share: f64, budget: &Budget) -> Result<Extreme, SolveError> {
    budget.monitor.check()?;
    let classes = group.classes();
    let mean = if group.goal_offsets.is_empty() { mean_cost(&classes) } else { mean_cost(&group.classes_under(&[])) };
    let high = mean.min(group.dearest_reduced());
    let nanos = CLIMBING.min(budget.nanos()) * share;
    let hardest = climb(group, balanced_presses(group, &classes), high, nanos, budget)?;
    Ok(Extreme { low: group.costs.of(&hardest), high, presses: vec![hardest] })
}

/// Presses that no quiet pattern can shorten. A pattern turns a whole class alike, so if some members hold every
/// amount once, they still do afterwards, and cost the same.
fn balanced_presses(group: &Group, classes: &[Class]) -> Vector {
    let mut presses = group.no_presses();
    for class in classes {
        for members in class.members.chunks_exact(group.modulus as usize) {
            for (&member, amount) in members.iter().zip(0..) {
                presses.add_at(member, amount);
            }
        }
    }
    presses
}

/// The greatest mean cost of a coset. Its cheapest member costs no more than its mean, so this bounds every distance.
fn mean_cost(classes: &[Class]) -> usize {
    let Some(modulus) = classes.first().map(|class| class.column.modulus()) else { return 0 };
    let mut mean_times_modulus = 0u64;
    for class in classes {
        // Over a coset, a member takes equally often each amount that leaves its remainder by the stride.
        let stride = class.stride();
        let total_for = |remainder: u32| {
            let amounts = (remainder..modulus).step_by(stride as usize);
            amounts.map(|amount| class.dial.cost(amount) as u64).sum::<u64>()
        };
        let greatest_total = (0..stride).map(total_for).max().unwrap_or(0);
        mean_times_modulus += class.members.len() as u64 * greatest_total * u64::from(stride);
    }
    (mean_times_modulus / u64::from(modulus)) as usize
}

/// The distance of the position that `presses` solve.
fn distance(group: &Group, presses: &Vector) -> usize {
    let to_each_goal = group.goal_offsets.iter().map(|offset| presses.plus(offset)).chain([presses.clone()]);
    let cheapest = to_each_goal.map(|start| walk::first(&group.patterns.rows, start, &group.costs));
    cheapest.map(|presses| group.costs.of(&presses)).min().unwrap_or(0)
}

/// Adds presses to a shortest solution for as long as it stays one. Where none can be added, it takes a few back.
fn climb(group: &Group, start: Vector, high: usize, nanos: f64, budget: &Budget) -> Result<Vector, SolveError> {
    const STEPS_BACK: usize = 3;
    let costs = &group.costs;
    let goals = (1 + group.goal_offsets.len()) as f64;
    let nanos_per_try = TRY + (TRY_PER_GOAL + walk::nanos(&group.patterns.rows, costs)) * goals;
    let mut tries_left = (nanos / nanos_per_try) as usize;

    let mut random = Random::new(0);
    let mut moves: Vec<usize> = (0..group.moves.len()).collect();
    let mut best = start.clone();
    let mut presses = start;
    while tries_left > 0 && costs.of(&best) < high {
        let cost_before = costs.of(&presses);
        for &at in random.choose(&mut moves, tries_left) {
            budget.monitor.check()?;
            tries_left -= 1;
            let mut further = presses.clone();
            further.add_at(at, 1);
            let cost = costs.of(&further);
            if cost > costs.of(&presses) && distance(group, &further) == cost {
                presses = further;
            }
        }
        if costs.of(&presses) > costs.of(&best) {
            best = presses.clone();
        }
        if costs.of(&presses) == cost_before {
            // Any part of a shortest solution is a shortest solution too, so this needs no test.
            let mut pressed: Vec<usize> = presses.support().collect();
            for &at in random.choose(&mut pressed, STEPS_BACK) {
                presses.set(at, costs.dial(at).one_press_less(presses.get(at)));
            }
        }
    }
    Ok(best)
}

/// A position and its distance, found with no use of the quiet patterns. It undoes moves that are as wide and as cheap
/// as any, and that do not overlap. No cheaper presses could change so many cells.
pub(super) fn scattered(system: &System) -> (Vector, usize) {
    /// The most cells of other goals that are compared, which takes a few hundredths of a second.
    const MOST_COMPARISONS: usize = 20_000_000;
    let (first_goal, other_goals) = (&system.goals[0], &system.goals[1..]);
    let (widest, price) = (system.widest_move(), system.costs.lowest_price(system.moves()));
    let most_presses = MOST_COMPARISONS / (widest * other_goals.len()).max(1);
    let mut position = first_goal.clone();
    let mut presses = 0;
    // For each other goal, how many cells of the position differ from it.
    let mut differences: Vec<usize> = other_goals.iter().map(|goal| goal.minus(first_goal).support().count()).collect();
    for index in 0..system.moves() {
        let hits = system.hits(index);
        // Moves that have lines cross each other.
        if system.has_lines() {
            break;
        }
        let is_clear = || hits.iter().all(|hit| position.get(hit.cell()) == first_goal.get(hit.cell()));
        if hits.len() != widest || system.costs.dial(index).cost(1) != price || !is_clear() {
            continue;
        }
        system.turn(&mut position, index, -1);
        for (goal, difference) in other_goals.iter().zip(&mut differences) {
            let differing =
                |from: &Vector| hits.iter().filter(|hit| from.get(hit.cell()) != goal.get(hit.cell())).count();
            *difference = *difference + differing(&position) - differing(first_goal);
        }
        if presses == most_presses || differences.iter().any(|&difference| difference <= presses * widest) {
            system.press(&mut position, index, 1);
            break;
        }
        presses += 1;
    }
    if presses > 0 {
        return (position, presses * price);
    }
    // Where the widest moves are not the cheapest, one of the cheapest is still a shortest solution.
    for index in (0..system.moves()).filter(|&index| system.costs.dial(index).cost(1) == price).take(system.goals.len())
    {
        let mut before = first_goal.clone();
        system.turn(&mut before, index, -1);
        if !system.goals.contains(&before) {
            return (before, price);
        }
    }
    (position, 0)
}
