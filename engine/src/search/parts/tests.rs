//! The transform and the proofs by parts, against walks.

use super::cheapest::{Cheapest, Order};
use super::listing::Listing;
use super::transform::Transform;
use super::*;
use crate::random::Random;
use crate::search::structure::check_against_the_walk;
use crate::testing::{largest_group, levels, random_costs, random_group};

#[test]
fn the_transform_lists_what_a_walk_does_at_every_width_of_vector() {
    let (mut random, budget) = (Random::new(41), Budget::default());
    for rank in [1, 2, 5, 9, 12, 13, 14, 15, 16, 17, 18, 19] {
        let mut group = random_group(&mut random, 2, rank, 4 * rank, 3);
        group.costs = random_costs(&mut random, &group);
        let (origin, part) = (group.patterns.reduce(random.vector(2, group.moves.len())), Part::new(group));
        let order = Order { needed_below: 0, wanted: 300, most: usize::MAX };
        let cheapest = || Cheapest::new(order, u32::MAX);
        let walked = Listing::new(&part, &origin).walk(cheapest(), budget.deadline()).unwrap();
        for level in levels() {
            let listed = Transform::new(&part.group, &origin).list(cheapest(), level, budget.deadline()).unwrap();
            let [mut ours, mut theirs] = [listed.words, walked.words.clone()];
            for words in [&mut ours, &mut theirs] {
                words.retain(|word| word.cost < listed.unlisted.min(walked.unlisted));
                words.sort();
            }
            assert!(ours == theirs && !ours.is_empty(), "{rank} {level:?}");
        }
    }
}

/// Boards of many shapes, of which some have parts of low rank.
fn rules() -> Vec<String> {
    let mut rules = Vec::new();
    for (states, most_side) in [(2, 24), (3, 18), (5, 10)] {
        for pattern in ["plus", "diagonal", "king", "knight"] {
            for wrap in ["none", "horizontal", "torus"] {
                for (rows, columns) in (4..most_side).flat_map(|side| [(side, side), (side, 2 * side + 1)]) {
                    let board = format!("[board]\nrows = {rows}\ncolumns = {columns}\nwrap = '{wrap}'");
                    rules.push(format!("states = {states}\n{board}\n[toggle]\npattern = '{pattern}'"));
                }
            }
        }
    }
    rules
}

#[test]
fn the_parts_prove_what_a_walk_finds() {
    let (mut random, budget, mut splits) = (Random::new(42), Budget::default(), [0; 6]);
    for toml in rules() {
        let (system, Some(mut group)) = largest_group(&toml) else { continue };
        if !(16.0..=1e5).contains(&group.patterns.rough_size()) {
            continue;
        }
        group.costs = random_costs(&mut random, &group);
        let group = Arc::new(group);
        let Some(parts) = Parts::new(&group, &system, &budget).filter(|parts| parts.split.is_some()) else { continue };
        splits[group.modulus as usize] += 1;
        // A position that is all alike has many ties, and one near a goal has words that are far cheaper than the rest.
        let (modulus, moves) = (group.modulus, group.moves.len());
        let all_alike = Vector::from_fn(modulus, moves, |_| 1);
        let near = Vector::from_fn(modulus, moves, |_| u32::from(random.below(8) == 0));
        for start in [random.vector(modulus, moves), all_alike, group.patterns.reduce(near)] {
            check_against_the_walk(&parts, &group, &start);
        }
    }
    assert!(splits[2] > 20 && splits[3] > 8 && splits[5] > 8, "{splits:?}");
}

#[test]
fn small_parts_give_a_bound_that_is_near_the_answer() {
    let (system, group) = largest_group("[board]\nrows = 39\ncolumns = 39\n[toggle]\npattern = 'plus'");
    let (group, budget) = (Arc::new(group.unwrap()), Budget::default());
    let (parts, start) = (Parts::new(&group, &system, &budget).unwrap(), Random::new(43).vector(2, group.moves.len()));
    let mut best = Incumbent::new(start.clone(), start.weight());
    parts.search(&mut best, 1, Allowance::ample(&budget)).unwrap();

    let bound_with = |nanos_per_move: f64| {
        let bound = Bound { nanos_per_move, deadline: budget.deadline() };
        bound.of(&group, &start, &Vec::from_iter(0..group.moves.len()), &parts.partitions)
    };
    let [of_the_finest, of_the_coarsest] = [0.0, f64::INFINITY].map(bound_with);
    assert!(of_the_finest < of_the_coarsest && (9 * best.cost / 10..=best.cost).contains(&of_the_coarsest));
}

#[test]
fn lists_that_outgrow_their_memory_end_the_search_with_a_true_bound() {
    let (system, group) = largest_group("[board]\nrows = 39\ncolumns = 39\n[toggle]\npattern = 'plus'");
    let (group, budget) = (Arc::new(group.unwrap()), Budget::default());
    let (parts, start) = (Parts::new(&group, &system, &budget).unwrap(), Random::new(44).vector(2, group.moves.len()));
    let of_sums: usize = parts.split.as_ref().unwrap().parts.iter().map(Part::bytes).sum();
    let [cramped, roomy] = [of_sums + 2000, usize::MAX].map(|bytes| {
        let mut best = Incumbent::new(start.clone(), start.weight());
        parts.search(&mut best, 1, Allowance { bytes, ..Allowance::ample(&budget) });
        best
    });
    assert!(roomy.is_proven() && cramped.lower_bound < roomy.cost);
}
